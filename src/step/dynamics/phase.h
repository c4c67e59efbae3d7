/* A circle's free motion in a medium, as a run of phases, each with constant accelerations.
 *
 * On a floor a sphere slides until it rolls, and rolls until it stops. Each of those is one phase,
 * and exact, if any pull is along the motion. A pull across it, or drag, takes shorter phases, by
 * the implicit midpoint rule: that is of second order, and adds no energy. */
#ifndef CRM_DYNAMICS_PHASE_H
#define CRM_DYNAMICS_PHASE_H

#include "step/dynamics/medium.h"

typedef enum crm_gait {
    CRM_GAIT_FREE, /* there is no floor */
    CRM_GAIT_SLIDING,
    CRM_GAIT_ROLLING,
    CRM_GAIT_HELD /* at rest, and the floor holds it against any pull */
} crm_gait;

typedef struct crm_phase {
    vec a, roll_rate;
    double spin_slowing; /* until the spin is 0, which ends no phase */
    double lasts;        /* no longer than the horizon */
    crm_gait gait;
    bool ends; /* at `lasts` the slip, or the motion, comes to an end */
    bool rolls;
} crm_phase;

/* The phase that begins now. The horizon is above 0. */
crm_phase crm_phase_of(const crm_medium *medium, vec v, vec roll, double r, double horizon);

/* Brings a roll up to a time in the phase, given the velocity then. At the end of a slide or a roll
 * it also takes up the rounding error, without which the next phase would not begin. */
static inline void crm_phase_follow(const crm_phase *phase, double time, vec *v, vec *roll) {
    bool ended = phase->ends && time >= phase->lasts;
    if (ended && (phase->gait == CRM_GAIT_ROLLING || !phase->rolls)) {
        *v = (vec){0, 0};
    }
    if (phase->gait == CRM_GAIT_ROLLING || (ended && phase->rolls)) {
        *roll = *v;
    } else if (phase->gait == CRM_GAIT_SLIDING && phase->rolls) {
        *roll = vec_step(*roll, phase->roll_rate, time);
    }
}

/* Slows a spin for a time, but not past 0, and returns the angle that it has turned through. */
static inline double crm_spin_down(double *spin, double slowing, double time) {
    double first = *spin;
    if (fabs(first) < slowing * time) {
        *spin = 0;
        return 0.5 * first * (fabs(first) / slowing);
    }
    *spin = first - copysign(slowing * time, first);
    return 0.5 * (first + *spin) * time;
}

/* Takes a circle that meets nothing through all the phases of a time: its centre (unwrapped),
 * velocity, roll, spin and angle. With no floor that is one closed form, exact for drag too. */
void crm_coast(const crm_medium *medium, crm_circle *circle, double time);
/* Whether a circle will stay just where it is, and on a floor has stopped turning too. */
bool crm_stays_put(const crm_medium *medium, const crm_circle *circle);

/* Infinity if it does not shrink. */
static inline double crm_time_to_vanish(double r, double growth) {
    return growth < 0 ? greater(r - CAROM_MIN_MAGNITUDE, 0) / -growth : INFINITY;
}

/* Grows a circle for a time at its own density. One that should have vanished keeps the least r. */
static inline void crm_grow_circle(int32_t solid, crm_circle *circle, double time) {
    if (circle->growth != 0) {
        double r = clamp(circle->r + circle->growth * time, CAROM_MIN_MAGNITUDE,
                         greater(circle->r, CAROM_MAX_MAGNITUDE));
        circle->mass = crm_resized_mass(solid, circle->mass, circle->r, r);
        circle->r = r;
    }
}

#endif
