#include "step/dynamics/motion.h"

#include "base/maths.h"
#include "geometry/impact.h"

#include <string.h>

/* Radians of its own oscillation, or shares of its decay, in one leg of a sprung or damped hinge.
 */
#define HINGE_STRIDE (1.0 / 32)
/* Radians. A damped hinge with less than this still to go has stopped. */
#define HINGE_REST 1e-9

enum {
    MOST_HINGE_LEGS = 256 /* in a step */
};

/* A control's value at the start of a leg, which must end when that value does. */
static double read_control(const crm_state *state, int32_t control, crm_course *course) {
    if (control == CAROM_NONE) {
        return 0;
    }
    double now = crm_now(state);
    double value = state->controls[control];
    for (size_t i = 0; i < state->presses.count; i++) {
        const crm_press *press = &state->presses.items[i];
        double time = press->time - now;
        if (time >= state->settings.dt) {
            break;
        }
        if (press->control == control && time > course->from) {
            course->until = lesser(course->until, time);
            break;
        }
        value = press->control == control ? press->value : value;
    }
    return value;
}

static void stop_after(crm_course *course, double time, double travel) {
    if (time < INFINITY && course->from + time <= course->until) {
        course->until = course->from + time;
        course->stop = travel;
    }
}

static void plan_steady(const crm_state *state, const carom_motion *motion, crm_course *course) {
    double start = motion->start - crm_now(state);
    double until = motion->until - crm_now(state);
    course->leg.spin = 0;
    if (course->from < start) {
        course->until = start;
    } else if (course->from < until) {
        course->until = until;
        course->leg.velocity = motion->velocity;
        course->leg.spin = motion->spin;
    }
}

static vec paddle_direction(const carom_motion *motion) {
    double speed = vec_length(motion->velocity);
    return speed > 0 ? (vec){motion->velocity.x / speed, motion->velocity.y / speed} : (vec){0, 0};
}

static void plan_paddle(const crm_state *state, const carom_motion *motion, crm_course *course) {
    double drive = read_control(state, motion->control, course);
    drive -= read_control(state, motion->reverse_control, course);
    double rate = drive * vec_length(motion->velocity);
    double goal = rate > 0 ? motion->travel_max : motion->travel_min;
    if (drive == 0) {
        goal = clamp(0, motion->travel_min, motion->travel_max);
        rate = goal > course->travel ? motion->return_speed : -motion->return_speed;
    }
    if (rate != 0 && (goal - course->travel) / rate > 0) {
        course->leg.velocity = vec_scale(paddle_direction(motion), rate);
        stop_after(course, (goal - course->travel) / rate, goal);
    }
}

/* Which way an angle goes as the travel rises. */
static double turning_sense(const carom_motion *motion) {
    return motion->type == CAROM_MOTION_FLIPPER && motion->swing < 0 ? -1 : 1;
}

/* Turns with the acceleration `pull` until it meets one of two stops. */
static void plan_turn(crm_course *course, double sense, double pull, double low, double high) {
    double rate = course->leg.spin * sense;
    if (course->travel >= high && rate >= 0) {
        rate = 0;
        pull = lesser(pull, 0);
    }
    if (course->travel <= low && rate <= 0) {
        rate = 0;
        pull = greater(pull, 0);
    }
    course->leg.spin = rate * sense;
    course->leg.spin_rate = pull * sense;
    if (high < INFINITY) {
        stop_after(course, crm_first_root(greater(high - course->travel, 0), -rate, pull), high);
    }
    if (low > -INFINITY) {
        stop_after(course, crm_first_root(greater(course->travel - low, 0), rate, -pull), low);
    }
}

static void plan_flipper(const crm_state *state, const carom_motion *motion, crm_course *course) {
    double drive = read_control(state, motion->control, course);
    double pull = (drive > 0 ? motion->torque * drive : -motion->return_torque) / motion->inertia;
    plan_turn(course, turning_sense(motion), pull, 0, fabs(motion->swing));
}

/* The spring and the damper act by the implicit midpoint rule, which never adds energy. Legs divide
 * the rest of the step evenly, for one that is cut short would take some. */
static void plan_hinge(const crm_state *state, const carom_motion *motion, crm_course *course) {
    double stiffness = motion->spring / motion->inertia;
    double decay = motion->damping / motion->inertia;
    double rate = sqrt(stiffness) + decay;
    bool relaxed = stiffness == 0 || fabs(course->travel) < HINGE_REST;
    double pull = 0;
    if (decay > 0 && relaxed && fabs(course->leg.spin) < HINGE_REST * rate) {
        course->leg.spin = 0;
    } else if (rate > 0) {
        double dt = state->settings.dt;
        double left = course->from < dt ? dt - course->from : dt;
        double legs = ceil(left / greater(HINGE_STRIDE / rate, dt / MOST_HINGE_LEGS));
        double h = left / legs;
        course->until = legs == 1 && course->from < dt ? dt : course->from + h;
        /* A damper too strong for the leg would reverse the spin; it may only stop it. */
        double inertia = greater(1 + 0.5 * decay * h, decay * h) + 0.25 * stiffness * h * h;
        double spin = course->leg.spin;
        pull = -(stiffness * (course->travel + 0.5 * spin * h) + decay * spin) / inertia;
    }
    plan_turn(course, 1, pull, motion->travel_min, motion->travel_max);
}

/* The cosine and the sine of an oscillation's phase. */
static vec phase_at(const carom_motion *motion, double time) {
    return crm_turn(2 * CRM_PI * (fmod(time, motion->period) / motion->period));
}

vec crm_oscillation(const carom_motion *motion, double time) {
    return motion && motion->type == CAROM_MOTION_OSCILLATING
               ? vec_scale(motion->amplitude, phase_at(motion, time).y)
               : (vec){0, 0};
}

static void plan_oscillation(const crm_state *state, const carom_motion *motion,
                             crm_course *course) {
    vec phase = phase_at(motion, crm_now(state) + course->from);
    double rate = vec_is_zero(motion->amplitude) ? 0 : 2 * CRM_PI / motion->period;
    course->leg.frequency = rate;
    course->leg.velocity = vec_scale(motion->amplitude, rate * phase.x);
    course->leg.acceleration = vec_scale(motion->amplitude, -rate * rate * phase.y);
}

/* Works out the leg that starts from a course's place and time. */
static void plan(const crm_state *state, const carom_motion *motion, crm_course *course) {
    course->until = INFINITY;
    course->stop = NAN;
    course->leg.velocity = (vec){0, 0};
    course->leg.spin_rate = 0;
    if (motion->type == CAROM_MOTION_STEADY) {
        plan_steady(state, motion, course);
    } else if (motion->type == CAROM_MOTION_PADDLE) {
        plan_paddle(state, motion, course);
    } else if (motion->type == CAROM_MOTION_FLIPPER) {
        plan_flipper(state, motion, course);
    } else if (motion->type == CAROM_MOTION_HINGE) {
        plan_hinge(state, motion, course);
    } else if (motion->type == CAROM_MOTION_OSCILLATING) {
        plan_oscillation(state, motion, course);
    }
}

static void follow(const carom_motion *motion, crm_course *course, double time) {
    double span = time - course->from;
    crm_leg later = crm_leg_after(&course->leg, span);
    if (motion->type == CAROM_MOTION_PADDLE) {
        course->travel += vec_dot(course->leg.velocity, paddle_direction(motion)) * span;
    } else if (motion->type == CAROM_MOTION_FLIPPER || motion->type == CAROM_MOTION_HINGE) {
        course->travel += (later.angle - course->leg.angle) * turning_sense(motion);
    }
    course->leg = later;
    course->from = time;
}

/* Takes up the rounding error, so that a stop is in the same place every time. */
static void meet_stop(const carom_motion *motion, crm_course *course) {
    double short_by = course->stop - course->travel;
    course->travel = course->stop;
    if (motion->type == CAROM_MOTION_PADDLE) {
        course->leg.offset = vec_step(course->leg.offset, paddle_direction(motion), short_by);
    } else {
        course->leg.angle += short_by * turning_sense(motion);
        course->leg.turn = crm_turn(course->leg.angle);
        course->leg.spin = 0;
    }
}

crm_course crm_course_first(const crm_state *state, const crm_fixture *fixture) {
    crm_course course = {.leg = fixture->leg, .travel = fixture->travel};
    plan(state, &fixture->motion, &course);
    return course;
}

crm_course crm_course_at(const crm_state *state, const crm_fixture *fixture,
                         const crm_course *course, double time) {
    crm_course later = *course;
    while (later.until <= time) {
        follow(&fixture->motion, &later, later.until);
        if (!isnan(later.stop)) {
            meet_stop(&fixture->motion, &later);
        }
        plan(state, &fixture->motion, &later);
    }
    follow(&fixture->motion, &later, time);
    return later;
}

crm_course crm_course_with_spin(const crm_state *state, const crm_fixture *fixture,
                                const crm_course *course, double spin) {
    crm_course changed = *course;
    changed.leg.spin = spin;
    plan(state, &fixture->motion, &changed);
    return changed;
}

static void move_fixture(crm_state *state, crm_fixture *fixture, const crm_pushes *pushes) {
    crm_course course = crm_course_first(state, fixture);
    for (size_t i = 0; i < pushes->count; i++) {
        course = pushes->items[i].fixture == fixture ? pushes->items[i].course : course;
    }
    course = crm_course_at(state, fixture, &course, state->settings.dt);
    bool moved = course.leg.angle != fixture->leg.angle ||
                 !vec_is_zero(vec_sub(course.leg.offset, fixture->leg.offset));
    fixture->leg = course.leg;
    fixture->travel = course.travel;
    if (moved) {
        crm_fixtures_changed(&state->fixtures, fixture);
    }
}

void crm_motion_finish_step(crm_state *state, const crm_pushes *pushes) {
    for (size_t i = 0; i < state->fixtures.movers.count; i++) {
        move_fixture(state, state->fixtures.movers.items[i], pushes);
    }
    crm_press *presses = state->presses.items;
    size_t done = 0;
    for (; done < state->presses.count && presses[done].time - crm_now(state) < state->settings.dt;
         done++) {
        state->controls[presses[done].control] = presses[done].value;
    }
    if (done) {
        state->presses.count -= done;
        memmove(presses, presses + done, state->presses.count * sizeof *presses);
    }
}
