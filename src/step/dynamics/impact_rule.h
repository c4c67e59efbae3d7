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
