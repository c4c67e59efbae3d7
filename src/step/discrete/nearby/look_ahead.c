#include "step/discrete/nearby/look_ahead.h"

#include "base/maths.h"

enum {
    SAMPLE = 128
};

/* Far above what the steps of the longest flight can gather, as a share of the sizes involved. */
static const double rounding = 1e-12;

double crm_drag_factor(const carom_settings *settings) {
    return crm_exp(-settings->drag * settings->dt);
}

crm_typical crm_look_ahead_begin(crm_look_ahead *flight, const crm_state *state) {
    const carom_settings *settings = &state->settings;
    const crm_circles *all = &state->circles;
    flight->gravity = settings->gravity;
    flight->period = crm_period(settings);
    flight->dt = settings->dt;
    flight->drag_factor = crm_drag_factor(settings);
    flight->extent =
        vec_is_zero(flight->period) ? 0 : vec_span(settings->min) + vec_span(settings->max);

    size_t stride = all->count / SAMPLE + 1;
    size_t taken = (all->count + stride - 1) / stride;
    double share = 1 / (double)taken;
    vec v = {0, 0};
    double scale = 0;
    for (size_t slot = 0; slot < all->count; slot += stride) {
        v = vec_step(v, all->v[slot], share);
        scale += all->gravity_scale[slot] * share;
    }
    crm_typical typical = {0};
    for (size_t slot = 0; slot < all->count; slot += stride) {
        typical.r += all->r[slot] * share;
        typical.speed += vec_length(vec_sub(all->v[slot], v)) * share;
        typical.acceleration += fabs(all->gravity_scale[slot] - scale) * share;
    }
    typical.acceleration *= vec_length(settings->gravity);
    flight->frame.at = (vec){0, 0};
    flight->frame.v = v;
    flight->frame.gravity_scale = scale;
    return typical;
}

void crm_look_ahead_tabulate(crm_look_ahead *flight, int32_t horizon) {
    double kept = 1;
    flight->coast[0] = flight->fall[0] = flight->lean[0] = flight->sag[0] = 0;
    for (int32_t span = 1; span < horizon; span++) {
        kept *= flight->drag_factor;
        flight->coast[span] = flight->coast[span - 1] + kept * flight->dt;
        flight->fall[span] = flight->fall[span - 1] + flight->coast[span] * flight->dt;
        double lean = flight->coast[span] > 0 ? flight->fall[span] / flight->coast[span] : 0;
        double sag = 0;
        for (int32_t n = 1; n < span; n++) {
            sag = greater(sag, fabs(flight->fall[n] - lean * flight->coast[n]));
        }
        flight->lean[span] = lean;
        flight->sag[span] = sag;
    }
}

void crm_look_ahead_advance(crm_look_ahead *flight) {
    vec v = vec_step(flight->frame.v, flight->gravity, flight->frame.gravity_scale * flight->dt);
    flight->frame.v = vec_scale(v, flight->drag_factor);
    flight->frame.at = vec_step(flight->frame.at, flight->frame.v, flight->dt);
}

/* One path as seen from another: within `doubt` of at + coast[n] * heading. */
typedef struct track {
    vec at, heading;
    double doubt;
} track;

static inline track track_between(const crm_look_ahead *flight, const crm_circles *all,
                                  uint32_t slot, vec at, vec v, const double *gravity_scale,
                                  int32_t span) {
    track seen = {vec_sub(all->at[slot], at), vec_sub(all->v[slot], v), 0};
    double size = vec_span(all->at[slot]) + vec_span(at) + flight->extent +
                  (vec_span(all->v[slot]) + vec_span(v)) * flight->coast[span];
    double pull = vec_span(flight->gravity);
    if (pull > 0) {
        double own = all->gravity_scale[slot];
        double excess = own - *gravity_scale;
        seen.heading = vec_step(seen.heading, flight->gravity, excess * flight->lean[span]);
        seen.doubt = pull * fabs(excess) * flight->sag[span];
        size += pull * (fabs(own) + fabs(*gravity_scale)) * flight->fall[span];
    }
    seen.doubt += rounding * size;
    return seen;
}

crm_disc crm_look_ahead_sweep(const crm_look_ahead *flight, const crm_state *state, uint32_t slot,
                              int32_t span) {
    track seen = track_between(flight, &state->circles, slot, flight->frame.at, flight->frame.v,
                               &flight->frame.gravity_scale, span);
    vec half_way = vec_scale(seen.heading, 0.5 * flight->coast[span]);
    return (crm_disc){crm_wrap(&state->settings, vec_add(seen.at, half_way)),
                      state->circles.r[slot] * (1 + rounding) + vec_length(half_way) + seen.doubt};
}

crm_disc crm_look_ahead_observe(const crm_look_ahead *flight, const carom_settings *settings,
                                vec at, double r) {
    double size = r + vec_span(at) + vec_span(flight->frame.at) + flight->extent;
    return (crm_disc){crm_wrap(settings, vec_sub(at, flight->frame.at)), r + rounding * size};
}

/* The first step that has coasted at least this far; span + 1 if none has. */
static int32_t step_reaching(const crm_look_ahead *flight, double coast, int32_t span) {
    int32_t step = 0;
    for (int32_t stride = CRM_LONGEST_LOOK_AHEAD; stride; stride /= 2) {
        int32_t probe = step + stride - 1;
        step += stride & -((probe <= span) & (flight->coast[probe < span ? probe : span] < coast));
    }
    return step;
}

static bool nears_next_image(double offset, double way, double period) {
    return (period > 0) & (fabs(offset) + way >= period);
}

crm_window crm_look_ahead_window(const crm_look_ahead *flight, const crm_circles *all, uint32_t a,
                                 uint32_t b, int32_t span) {
    const crm_window always = {0, span};
    const crm_window never = {0, -1};
    track seen = track_between(flight, all, a, all->at[b], all->v[b], &all->gravity_scale[b], span);
    vec offset = vec_nearest_image(seen.at, flight->period);
    double reach = (all->r[a] + all->r[b]) * (1 + 1e-6) + seen.doubt;
    double way = vec_span(seen.heading) * flight->coast[span];
    if (nears_next_image(offset.x, way + reach, flight->period.x) ||
        nears_next_image(offset.y, way + reach, flight->period.y)) {
        return always;
    }
    double per_speed_squared = 1 / greater(vec_dot(seen.heading, seen.heading), 1e-200);
    double closest = -vec_dot(offset, seen.heading) * per_speed_squared;
    vec gap = vec_step(offset, seen.heading, clamp(closest, 0, flight->coast[span]));
    if (vec_dot(gap, gap) > reach * reach) {
        return never;
    }
    vec aside = vec_step(offset, seen.heading, closest);
    double half = sqrt((reach * reach - vec_dot(aside, aside)) * per_speed_squared);
    if (way < 1e-3 * reach || !(half < INFINITY)) {
        return always;
    }
    return (crm_window){step_reaching(flight, closest - half, span),
                        step_reaching(flight, closest + half, span) - 1};
}
