/* A stretch of a fixture's motion with constant velocity and constant angular acceleration, or
 * else a harmonic oscillation that does not turn. */
#ifndef CRM_GEOMETRY_LEG_H
#define CRM_GEOMETRY_LEG_H

#include "base/vec.h"

/* A point p of the fixture is at pivot + offset + (p - pivot) turned by the angle. */
typedef struct crm_leg {
    vec pivot, offset;
    double angle;
    vec turn; /* always crm_turn(angle) */
    vec velocity;
    double spin, spin_rate;
    double frequency; /* of an oscillation, in radians; otherwise 0 */
    vec acceleration; /* of an oscillation, at the leg's start */
} crm_leg;

/* The same motion, starting this much later. */
crm_leg crm_leg_after(const crm_leg *leg, double time);

/* A box of the world round a box of the fixture, at the leg's start. */
crm_box crm_leg_box(const crm_leg *leg, crm_box local);

static inline bool crm_leg_moves(const crm_leg *leg) {
    return !vec_is_zero(leg->velocity) || leg->spin != 0 || leg->spin_rate != 0 ||
           leg->frequency != 0;
}

/* The most that the pivot ever accelerates. Over the frequency, it is an oscillation's top speed.
 */
static inline double crm_leg_most_acceleration(const crm_leg *leg) {
    if (leg->frequency == 0) {
        return 0;
    }
    vec lagging = vec_scale(leg->velocity, leg->frequency);
    return sqrt(vec_dot(leg->acceleration, leg->acceleration) + vec_dot(lagging, lagging));
}

/* From the world to where the fixture was defined, at the leg's start. */
static inline vec crm_leg_to_local(const crm_leg *leg, vec at) {
    vec arm = vec_sub(at, vec_add(leg->pivot, leg->offset));
    return vec_add(leg->pivot, vec_unturn(arm, leg->turn));
}

static inline vec crm_leg_to_world(const crm_leg *leg, vec local) {
    vec arm = vec_turn(vec_sub(local, leg->pivot), leg->turn);
    return vec_add(vec_add(leg->pivot, leg->offset), arm);
}

/* The fixture's velocity at a point of the world. */
static inline vec crm_leg_velocity(const crm_leg *leg, vec at) {
    vec arm = vec_sub(at, vec_add(leg->pivot, leg->offset));
    return vec_step(leg->velocity, vec_left(arm), leg->spin);
}

#endif
