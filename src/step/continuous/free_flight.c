#include "step/continuous/free_flight.h"

#include "base/simd.h"
#include "step/continuous/islands/sleep.h"

enum {
    BATCH = 256 /* circles, which stay in the nearest cache from one loop to the next */
};

typedef struct flight_job {
    const crm_broad_phase *broad;
    crm_circles *circles;
} flight_job;

/* The same as `fly_each`, where nothing attracts, drags or rests. A vector's lanes are x and y. */
static void coast(const crm_context *context, const crm_circles *all, size_t from, size_t to) {
    const carom_settings *settings = &context->state->settings;
    const vec period = context->period;
    const f64s gravity = {context->field.gravity.x, context->field.gravity.y};
    const f64s low = {period.x > 0 ? settings->min.x : -INFINITY,
                      period.y > 0 ? settings->min.y : -INFINITY};
    const f64s high = {period.x > 0 ? settings->min.x + period.x : INFINITY,
                       period.y > 0 ? settings->min.y + period.y : INFINITY};
    const double dt = context->dt, *scales = all->gravity_scale;
    const bool pulls = context->field.pulls, wraps = context->wraps;
    vec *restrict at = all->at, *restrict velocities = all->v;
    float *restrict sleep_timer = all->sleep_timer;
    for (size_t slot = from; slot < to; slot++) {
        f64s v = f64s_load((const double *)&velocities[slot]);
        f64s a = pulls ? gravity * scales[slot] : (f64s){0};
        f64s end = f64s_load((const double *)&at[slot]) + (v + a * (0.5 * dt)) * dt;
        f64s_store((double *)&at[slot], end);
        if (pulls) {
            v += a * dt;
            f64s_store((double *)&velocities[slot], v);
        }
        sleep_timer[slot] =
            f64s_at_most(f64s_abs(v) + f64s_abs(a), (f64s){0}) == 3 ? CRM_SETTLED : 0;
        if (wraps && (f64s_at_most(end, low) | f64s_at_most(high, end))) {
            at[slot] = crm_wrap_counting(settings, at[slot], &all->image[slot]);
        }
    }
}

/* Takes a circle that does not share the world's medium through its one phase. */
static void follow_phase(const crm_context *context, crm_circles *all, uint32_t slot, bool sensed) {
    crm_circle circle;
    crm_circles_read(all, slot, &circle);
    crm_medium medium;
    crm_phase phase = crm_first_phase(context, &circle,
                                      sensed ? crm_zone_of(context->state, slot) : NULL, &medium);
    crm_flight flight = crm_flight_after(&(crm_flight){circle.at, circle.v, phase.a}, context->dt);
    circle.at = crm_wrap_counting(&context->state->settings, flight.at, &circle.image);
    circle.v = flight.v;
    crm_phase_follow(&phase, context->dt, &circle.v, &circle.roll);
    circle.angle += crm_spin_down(&circle.spin, phase.spin_slowing, context->dt);
    circle.sleep_timer = crm_rests_in(&medium, &circle) ? CRM_SETTLED : 0;
    crm_circles_put(all, slot, &circle);
}

/* A circle that goes to sleep loses the little turning that went with its creeping. A true spin
 * goes on. */
static void fall_asleep(const crm_context *context, crm_circles *all, uint32_t slot) {
    crm_circle circle;
    crm_circles_read(all, slot, &circle);
    crm_medium medium;
    crm_medium_of(context->state, crm_zone_of(context->state, slot), &circle, 0, &medium);
    double weight = vec_length(medium.pull) + medium.floor.sliding * medium.floor.g;
    double creep = 2 * CRM_STILL_IN_A_PILE * sqrt(weight * circle.r);
    bool stops = fabs(circle.spin) * circle.r < creep || medium.floor.spinning * medium.floor.g > 0;
    circle.spin = stops ? 0 : circle.spin;
    circle.roll = medium.floor.sliding * medium.floor.g > 0 ? (vec){0, 0} : circle.roll;
    circle.v = (vec){0, 0};
    circle.sleep_timer = CRM_ASLEEP;
    crm_circles_put(all, slot, &circle);
}

static void grow(const crm_context *context, const crm_circles *all, size_t from, size_t to) {
    for (size_t slot = from; all->growth && slot < to; slot++) {
        if (all->growth[slot] != 0) {
            crm_circle circle = {
                .r = all->r[slot], .mass = all->mass[slot], .growth = all->growth[slot]};
            crm_grow_circle(context->state->settings.solid, &circle, context->dt);
            all->r[slot] = circle.r;
            all->mass[slot] = circle.mass;
            all->sleep_timer[slot] = 0;
        }
    }
}

static void fly_each(const crm_broad_phase *broad, crm_circles all, size_t slot, size_t end) {
    const carom_settings settings = broad->context->state->settings;
    const crm_field field = broad->context->free_field;
    const uint8_t *flags = broad->flags.items;
    const bool wraps = broad->context->wraps, varied = broad->context->varied;
    const bool steady = !field.pulls && !field.drags;
    for (; slot < end; slot++) {
        if (flags[slot] & CRM_RESTING) {
            if (all.sleep_timer[slot] < CRM_ASLEEP) {
                fall_asleep(broad->context, &all, (uint32_t)slot);
            }
            if (varied && all.angle) {
                all.angle[slot] += all.spin[slot] * settings.dt;
            }
            continue;
        }
        if (varied) {
            follow_phase(broad->context, &all, (uint32_t)slot, flags[slot] & CRM_SENSED);
            continue;
        }
        crm_flight flight = crm_path_of(&field, &all, slot);
        flight = crm_flight_after(&flight, settings.dt);
        all.at[slot] =
            wraps ? crm_wrap_counting(&settings, flight.at, &all.image[slot]) : flight.at;
        if (!steady) {
            all.v[slot] = flight.v = crm_path_velocity(&field, flight.v, flight.a);
        }
        bool stopped =
            steady ? vec_is_zero(flight.v)
                   : vec_is_zero(flight.a) && crm_has_stopped(settings.drag, flight.v, all.r[slot]);
        all.sleep_timer[slot] = stopped ? CRM_SETTLED : 0;
    }
}

static void fly_batch(const crm_broad_phase *broad, const crm_circles *all, size_t from,
                      size_t to) {
    const crm_context *context = broad->context;
    uint8_t any_flags = 0;
    for (size_t slot = from; slot < to; slot++) {
        any_flags |= broad->flags.items[slot];
    }
    for (size_t slot = from; context->turns && !context->varied && slot < to; slot++) {
        all->angle[slot] += all->spin[slot] * context->dt;
    }
    if (context->field.attracts || context->field.drags || context->varied ||
        any_flags & CRM_RESTING) {
        fly_each(broad, *all, from, to);
    } else {
        coast(context, all, from, to);
    }
    if (context->grows) {
        grow(context, all, from, to);
    }
}

static void fly(void *data, crm_range range) {
    const flight_job *job = data;
    for (size_t from = range.first; from < range.end; from += BATCH) {
        fly_batch(job->broad, job->circles, from,
                  range.end - from < BATCH ? range.end : from + BATCH);
    }
}

void crm_fly_freely(const crm_broad_phase *broad, crm_circles *circles) {
    crm_parallel_for(broad->context->runtime, fly, &(flight_job){broad, circles}, circles->count,
                     CRM_CIRCLES_A_THREAD);
}
