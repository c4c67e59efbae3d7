/* What an impact does, in both steppings and both regimes. Speeds are relative. */
#ifndef CRM_DYNAMICS_IMPACT_RULE_H
#define CRM_DYNAMICS_IMPACT_RULE_H

#include "store/state.h"

/* m r^2 / I */
static inline double crm_per_inertia(const carom_settings *settings) {
    return settings->solid == CAROM_SOLID_SPHERE ? 2.5 : 2;
}

static inline double crm_pair_restitution(const carom_material *a, const carom_material *b,
                                          double speed) {
    return lesser(crm_restitution(a, speed), crm_restitution(b, speed));
}

/* The change in the centres' sliding speed that friction makes, beside a change in normal speed.
 * It stops at rolling. */
static inline double crm_friction_change(double slip, double friction, double normal_change,
                                         double per_inertia) {
    return clamp(-slip / (1 + per_inertia), -friction * normal_change, friction * normal_change);
}

/* An impact's friction has a level part, along left(normal), and with roll an upright part. The
 * floor takes the upright impulse, so that changes only the roll. */
typedef struct crm_tangent_impulse {
    double level, upright;
} crm_tangent_impulse;

/* The upright slip at a contact, from the sum of the two rolls. A fixture has none. */
static inline double crm_upright_slip(vec rolls, vec normal) {
    return vec_dot(rolls, normal);
}

/* The changes of speed that friction makes: against the whole slip, and at most `most` together.
 * Neither part goes past the end of its own slip. `give` is how much the level slip changes for
 * each unit: 1 + per_inertia, and more against a hinge. */
static inline crm_tangent_impulse crm_tangent_impulse_of(crm_tangent_impulse slip, double most,
                                                         double give, double per_inertia) {
    double whole = vec_length((vec){slip.level, slip.upright});
    double share = slip.upright == 0 || whole == 0 ? 1 : fabs(slip.level) / whole;
    double level = clamp(-slip.level / give, -most * share, most * share);
    double left = sqrt(greater(most * most - level * level, 0));
    return (crm_tangent_impulse){level, clamp(-slip.upright / per_inertia, -left, left)};
}

/* A circle's roll after its share of the upright change. Both circles take the same normal. */
static inline vec crm_roll_after_friction(vec roll, vec normal, double upright,
                                          double per_inertia) {
    return vec_step(roll, normal, upright * per_inertia);
}

/* An impact on a fixture that turns freely about its pivot. */
typedef struct crm_hinge_impact {
    double normal; /* the circle's change of speed along the normal */
    crm_tangent_impulse tangent;
    double spin; /* the fixture's change of spin */
} crm_hinge_impact;

/* `arm` goes from the pivot to the point of contact, `yield` is the circle's mass over the
 * fixture's inertia, and `rigid` is the change that a fixed surface would make. The normal impulse
 * acts first, and friction on the slip that it leaves, so that neither can add energy. */
static inline crm_hinge_impact crm_hinge_impact_of(vec arm, vec normal, double yield, double rigid,
                                                   crm_tangent_impulse slip, double friction,
                                                   double per_inertia) {
    double lever = vec_cross(arm, normal);
    double level_lever = vec_dot(arm, normal);
    double change = rigid / (1 + yield * lever * lever);
    slip.level += yield * lever * level_lever * change;
    crm_tangent_impulse tangent = crm_tangent_impulse_of(
        slip, friction * change, 1 + per_inertia + yield * level_lever * level_lever, per_inertia);
    return (crm_hinge_impact){change, tangent,
                              -yield * (lever * change + level_lever * tangent.level)};
}

static inline double crm_kick(const carom_material *material, double speed) {
    return speed > material->kick_above ? material->kick : 0;
}

/* A circle's velocity once a fixture has damped and kicked it, after the bounce. */
static inline vec crm_damp_and_kick(const carom_material *material, vec v, vec surface, vec normal,
                                    double kick) {
    if (material->damping != 1) {
        v = vec_step(surface, vec_sub(v, surface), material->damping);
    }
    return kick == 0 ? v : vec_step(v, normal, kick);
}

#endif
