/* Where circles that nothing disturbs will be in the coming discrete steps.
 *
 * After n steps a circle has moved by coast[n] * velocity + fall[n] * acceleration. Over a span of
 * m steps, that lies within sag[m] * |acceleration| of coast[n] * (velocity + lean[m] *
 * acceleration), which is a straight line. Every bound here allows for rounding. */
#ifndef CRM_STEP_NEARBY_FLIGHT_H
#define CRM_STEP_NEARBY_FLIGHT_H

#include "store/state.h"

#define CRM_LONGEST_FLIGHT 64

typedef struct crm_flight {
    vec gravity, period;
    double dt, drag_factor;
    double extent; /* of the wrapped sides, whose rounding error a centre can pick up */
    double coast[CRM_LONGEST_FLIGHT], fall[CRM_LONGEST_FLIGHT];
    double lean[CRM_LONGEST_FLIGHT], sag[CRM_LONGEST_FLIGHT];
    /* An observer who drifts and falls with the crowd, and so sees it move little. */
    struct {
        vec at, v;
        double gravity_scale;
    } frame;
} crm_flight;

typedef struct crm_disc {
    vec at;
    double r;
} crm_disc;

/* The steps from now, both included; none if last < first. */
typedef struct crm_window {
    int32_t first, last;
} crm_window;

/* A typical circle, by a sample. Its speed and acceleration are as the observer sees them. */
typedef struct crm_typical {
    double r, speed, acceleration;
} crm_typical;

static inline void crm_prefetch_flight(const crm_circles *all, size_t slot) {
    __builtin_prefetch(&all->at[slot]);
    __builtin_prefetch(&all->v[slot]);
    __builtin_prefetch(&all->r[slot]);
}

double crm_drag_factor(const carom_settings *settings);

/* Starts the observer at the origin. */
crm_typical crm_flight_begin(crm_flight *flight, const crm_state *state);
/* Prepares for spans of fewer than this many steps. */
void crm_flight_tabulate(crm_flight *flight, int32_t horizon);
/* Moves the observer on by a step. */
void crm_flight_advance(crm_flight *flight);

/* A disc that, as the observer sees it, holds a circle now and for `span` more steps. */
crm_disc crm_flight_sweep(const crm_flight *flight, const crm_state *state, uint32_t slot,
                          int32_t span);
/* The same for any disc, for now alone. */
crm_disc crm_flight_observe(const crm_flight *flight, const carom_settings *settings, vec at,
                            double r);
/* When two circles may touch, from now until `span` steps on. */
crm_window crm_flight_window(const crm_flight *flight, const crm_circles *all, uint32_t a,
                             uint32_t b, int32_t span);

#endif
