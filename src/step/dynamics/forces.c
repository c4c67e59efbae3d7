#include "step/dynamics/forces.h"

vec crm_attraction(const crm_state *state, vec at, double r) {
    vec period = crm_period(&state->settings);
    vec sum = {0, 0};
    for (size_t i = 0; i < state->attractors.count; i++) {
        const carom_attractor *attractor = &state->attractors.items[i].def;
        vec towards = vec_nearest_image(vec_sub(attractor->at, at), period);
        double square = vec_dot(towards, towards);
        if (attractor->range == 0 || square <= attractor->range * attractor->range) {
            double softening = greater(attractor->softening, r);
            square += softening * softening;
            sum = vec_step(sum, towards, attractor->strength / (square * sqrt(square)));
        }
    }
    return sum;
}
