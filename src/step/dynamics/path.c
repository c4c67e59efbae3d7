#include "step/dynamics/path.h"

/* Of drag times a span. An impact inside a span is then timed to under 1% of the span. */
#define MOST_DECAY (1.0 / 16)

enum {
    MOST_SPANS = 1024,
    SERIES_TERMS = 12
};

/* 2 (e^-z - 1 + z) / z^2, whose closed form cancels for small z. */
static double pull_share(double z) {
    if (z > 4 * MOST_DECAY) {
        return 2 * (crm_exp(-z) - 1 + z) / z / z;
    }
    double sum = 1;
    for (int term = SERIES_TERMS; term > 2; term--) {
        sum = 1 - z * (1.0 / term) * sum;
    }
    return sum;
}

double crm_drag_speed_in(double decay) {
    return decay > 4 * MOST_DECAY ? (1 - crm_exp(-decay)) / decay
                                  : 1 - 0.5 * decay * pull_share(decay);
}

crm_drag crm_drag_over(double decay, double time) {
    double pull_in = pull_share(decay), speed_in = crm_drag_speed_in(decay);
    double speed_out = crm_exp(-decay) / speed_in;
    return (crm_drag){1, speed_in, pull_in, speed_out, (speed_in / pull_in - speed_out) * time};
}

static crm_drag drag_over(double drag, double dt) {
    if (drag == 0) {
        return CRM_NO_DRAG;
    }
    double spans = clamp(ceil(drag * dt / MOST_DECAY), 1, MOST_SPANS);
    crm_drag over = crm_drag_over(drag * dt / spans, dt / spans);
    over.spans = (uint32_t)spans;
    return over;
}

crm_field crm_field_in_one_span(crm_field field) {
    const carom_settings *settings = &field.state->settings;
    if (field.drag.spans > 1) {
        field.drag = crm_drag_over(settings->drag * settings->dt, settings->dt);
    }
    return field;
}

crm_field crm_field_of(const crm_state *state) {
    const carom_settings *settings = &state->settings;
    bool attracts = state->attractors.count > 0;
    return (crm_field){.state = state,
                       .gravity = settings->gravity,
                       .drag = drag_over(settings->drag, settings->dt),
                       .attracts = attracts,
                       .pulls = attracts || !vec_is_zero(settings->gravity),
                       .drags = settings->drag != 0};
}
