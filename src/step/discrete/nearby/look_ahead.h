/* Where circles that nothing disturbs will be in the coming discrete steps.
 *
 * After n steps a circle has moved by coast[n] * velocity + fall[n] * acceleration. Over a span of
 * m steps, that lies within sag[m] * |acceleration| of coast[n] * (velocity + lean[m] *
 * acceleration), which is a straight line. Every bound here allows for rounding. */
#ifndef CRM_STEP_NEARBY_LOOK_AHEAD_H
#define CRM_STEP_NEARBY_LOOK_AHEAD_H

#include "store/state.h"

#define CRM_LONGEST_LOOK_AHEAD 64

typedef struct crm_look_ahead {
    vec gravity, period;
    double dt, drag_factor;
    double extent; /* of the wrapped sides, whose rounding error a centre can pick up */
    double coast[CRM_LONGEST_LOOK_AHEAD], fall[CRM_LONGEST_LOOK_AHEAD];
    double lean[CRM_LONGEST_LOOK_AHEAD], sag[CRM_LONGEST_LOOK_AHEAD];
    /* An observer who drifts and falls with the crowd, and so sees it move little. */
    struct {
        vec at, v;
        double gravity_scale;
    } frame;
} crm_look_ahead;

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
crm_typical crm_look_ahead_begin(crm_look_ahead *flight, const crm_state *state);
/* Prepares for spans of fewer than this many steps. */
void crm_look_ahead_tabulate(crm_look_ahead *flight, int32_t horizon);
/* Moves the observer on by a step. */
void crm_look_ahead_advance(crm_look_ahead *flight);

/* A disc that, as the observer sees it, holds a circle now and for `span` more steps. */
crm_disc crm_look_ahead_sweep(const crm_look_ahead *flight, const crm_state *state, uint32_t slot,
                              int32_t span);
/* The same for any disc, for now alone. */
crm_disc crm_look_ahead_observe(const crm_look_ahead *flight, const carom_settings *settings,
                                vec at, double r);
/* When two circles may touch, from now until `span` steps on. */
crm_window crm_look_ahead_window(const crm_look_ahead *flight, const crm_circles *all, uint32_t a,
                                 uint32_t b, int32_t span);

#endif
