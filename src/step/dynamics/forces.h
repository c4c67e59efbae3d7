/* Gravity and attractors. */
#ifndef CRM_STEP_FORCES_H
#define CRM_STEP_FORCES_H

#include "store/state.h"

vec crm_attraction(const crm_state *state, vec at, double r);

/* A circle's acceleration, which is held constant through a step. */
static inline vec crm_acceleration(const crm_state *state, vec at, vec v, double r, double scale) {
    vec pull = state->settings.gravity;
    if (state->attractors.count) {
        pull = vec_add(pull, crm_attraction(state, vec_step(at, v, 0.5 * state->settings.dt), r));
    }
    return vec_scale(pull, scale);
}

#endif
