/* When a circle is still, and when it has been so for long enough to sleep. */
#ifndef CRM_ISLANDS_SLEEP_H
#define CRM_ISLANDS_SLEEP_H

#include "step/continuous/contacts/floats.h"

enum {
    CRM_PILE = 8 /* bodies in an island */
};

/* Whether a circle that nothing pulls has as good as stopped: drag will let it go no further than
 * CRM_SLOP. */
static inline bool crm_has_stopped(double drag, vec v, double r) {
    return vec_span(v) <= CRM_SLOP * r * drag;
}

/* The same for a circle in flight in any medium. */
static inline bool crm_rests_in(const crm_medium *medium, const crm_circle *circle) {
    if (medium->floor.g > 0) {
        return vec_is_zero(circle->v) && crm_stays_put(medium, circle);
    }
    return circle->growth == 0 && vec_is_zero(vec_step(medium->pull, medium->wind, medium->drag)) &&
           crm_has_stopped(medium->drag, circle->v, circle->r);
}

/* A body's `sleep_timer` at the step's end, where it has this flight. */
static inline float crm_sleep_timer(const crm_island *island, uint32_t body,
                                    const crm_flight *flight) {
    const crm_context *context = island->context;
    const crm_circles *all = &context->state->circles;
    const crm_body *own = &island->bodies.items[body];
    if (own->reborn != CRM_NOBODY || crm_growth(island, body) != 0) {
        return 0;
    }
    double r = crm_radius(island, body), speed = vec_span(flight->v);
    const crm_medium *medium = context->varied ? &island->media.items[body].medium : NULL;
    if (medium && own->regime == CRM_FLYING) {
        crm_circle circle = {
            .v = flight->v, .r = r, .spin = own->rim / r, .roll = island->media.items[body].roll};
        return crm_rests_in(medium, &circle) ? CRM_SETTLED : 0;
    }
    bool pulled = medium ? crm_weight(island, body) > 0 : !vec_is_zero(own->pull);
    if (pulled &&
        (own->regime == CRM_FLYING ||
         speed * speed >= CRM_STILL_IN_A_PILE * CRM_STILL_IN_A_PILE * own->characteristic)) {
        return 0;
    }
    double moved = vec_span(crm_island_offset(island, flight->at, all->at[own->slot]));
    if (!pulled) {
        double drag = medium ? medium->drag : context->state->settings.drag;
        bool stopped = crm_has_stopped(drag, flight->v, r) &&
                       moved <= speed * context->dt + 1e-2 * CRM_SLOP * r;
        return stopped ? CRM_SETTLED : 0;
    }
    bool piled = island->bodies.count >= CRM_PILE;
    double characteristic = sqrt(own->characteristic);
    double still = (piled ? CRM_STILL_IN_A_PILE : CRM_STILL) * characteristic;
    /* However slow a belt is, a body that it carries is not still. */
    for (uint32_t i = 0; context->features & CRM_USES_BELTS && i < own->parts.count; i++) {
        const crm_near_part *near = &crm_parts_of(island, body)[i];
        double belt = fabs(near->part->fixture->def.surface_speed);
        still = near->touching && belt > 0 ? lesser(still, CRM_STILL_IN_A_PILE * belt) : still;
    }
    double radii = characteristic * context->dt / r;
    /* A ball that starts down the gentlest slope is slow, but gaining. In a pile that may be a
     * tremor, so it only stops the timer. */
    bool gaining = speed - vec_span(all->v[own->slot]) > (piled ? 0.03 : 0.01) * still * radii;
    if (gaining && !piled) {
        return 0;
    }
    double wait = piled ? CRM_TIME_TO_SLEEP_IN_A_PILE : CRM_TIME_TO_SLEEP;
    /* A spin that nothing slows may go on in its sleep. */
    bool is_still = speed < still && moved < 2 * still * context->dt &&
                    fabs(own->rim - all->spin[own->slot] * r) < 4 * still * radii;
    if (medium && medium->floor.g > 0) {
        is_still &= vec_span(island->media.items[body].roll) < still &&
                    (medium->floor.spinning == 0 || fabs(own->rim) < still);
    }
    return is_still ? (float)lesser(all->sleep_timer[own->slot] + (gaining ? 0 : radii / wait),
                                    CRM_SETTLED)
                    : 0;
}

#endif
