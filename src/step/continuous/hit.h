/* What impacts between circles and on fixtures share. Each ends in a bounce or a resting contact.
 */
#ifndef CRM_CONTINUOUS_HIT_H
#define CRM_CONTINUOUS_HIT_H

#include "step/continuous/contacts.h"
#include "step/continuous/forecast.h"

/* An impact on a resting contact costs this much of the group's bound on work, since a blow to a
 * pile brings on a storm of them, and loses little by being cut short. */
enum {
    CRM_OVERRUN_WORK = 16
};

/* Notes how closely this impact follows the body's last. */
static inline void crm_count_rattles(const crm_group *group, crm_body *body,
                                     crm_approach *approach) {
    double gap = (group->now - body->last_impact) * approach->speed;
    body->rattles = gap < CRM_RATTLE_GAP * approach->r ? body->rattles + 1 : 0;
    body->jams = gap < CRM_JAM_GAP * approach->r ? body->jams + 1 : 0;
    body->last_impact = group->now;
    body->backing = body->rattles ? body->backing : (vec){0, 0};
    approach->rattles = body->rattles > approach->rattles ? body->rattles : approach->rattles;
    approach->jams = body->jams > approach->jams ? body->jams : approach->jams;
}

/* The rest of an approach. `pull` and `gained` are the first body's less the second's. */
static inline void crm_weigh_approach(crm_group *group, crm_approach *approach,
                                      const crm_body *smaller, vec normal, vec pull, vec gained) {
    approach->closing -= vec_dot(pull, normal);
    if (!vec_is_zero(gained)) {
        approach->gained = -vec_dot(gained, normal);
        approach->closing = greater(approach->closing, approach->gained / group->substep_length);
    }
    if (approach->rattles > CRM_RATTLES_TO_REST) {
        crm_group_choose_substeps(group);
        approach->guard = crm_guard_speed(smaller->pace, smaller->r, group->substep_length);
    }
}

/* The change in sliding speed that friction can make, for a change in normal speed. */
static inline double crm_grip(const crm_group *group, double sliding, double friction,
                              double change) {
    return clamp(-sliding / (1 + group->setting->per_inertia), -friction * change,
                 friction * change);
}

static inline void crm_apply_impulse(const crm_group *group, crm_kinetics *k, vec normal,
                                     double push, double drag) {
    k->v = vec_step(vec_step(k->v, normal, push), vec_left(normal), drag);
    k->rim -= drag * group->setting->per_inertia;
}

static inline void crm_note_hit(crm_group *group, uint32_t body) {
    group->bodies.items[body].hit_in = group->substep;
    crm_forecast_changed(group, body);
}

#endif
