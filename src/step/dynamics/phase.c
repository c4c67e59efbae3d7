#include "step/dynamics/phase.h"

#include "step/dynamics/path.h"

/* m r^2 / I, of a sphere. */
#define PER_INERTIA 2.5
/* The share of a velocity that may change in a phase that is not exact. */
#define MOST_CHANGE (1.0 / 16)
/* In radii: an error in place that is not worth another phase. */
#define NEGLIGIBLE 1e-8
/* The sine of an angle between a pull and the motion that is only rounding error. */
#define STRAIGHT 1e-9
/* Of a step: no phase is cut shorter than this for accuracy's sake. Drag alone needs few such
 * phases, since it dies away in them. Friction may need them all through a step, and with drag on
 * a floor it always does. */
#define SHORTEST 0x1p-30
#define SHORTEST_RUBBED 0x1p-16
#define SHORTEST_DRAGGED 0x1p-10

/* A stretch of w' = pull - friction * w / |w|. */
typedef struct rubbing {
    vec against; /* the direction that friction opposes: at most 1 long */
    double lasts;
    bool stops;
} rubbing;

static vec direction_of(vec a) {
    double length = vec_length(a);
    return length > 0 ? (vec){a.x / length, a.y / length} : a;
}

/* When constant friction would bring w to 0: the root of |w + pull t| = friction t. */
static double time_to_stop(vec w, vec pull, double friction) {
    double along = vec_dot(w, pull);
    double excess = friction * friction - vec_dot(pull, pull);
    if (!(excess > 0)) {
        return INFINITY;
    }
    double root = sqrt(along * along + excess * vec_dot(w, w));
    return along < 0 ? vec_dot(w, w) / (root - along) : (root + along) / excess;
}

static rubbing rub(vec w, vec pull, double friction, double r, double shortest, double horizon) {
    double speed = vec_length(w);
    double strength = vec_length(pull);
    vec heading = direction_of(speed > 0 ? w : pull);
    if (friction == 0 || fabs(vec_cross(heading, pull)) <= STRAIGHT * strength) {
        double slowing = friction - vec_dot(heading, pull);
        double stop = slowing > 0 && friction > 0 ? speed / slowing : INFINITY;
        return (rubbing){heading, lesser(stop, horizon), stop <= horizon};
    }
    double least = greater(sqrt(NEGLIGIBLE * r / (friction + strength)), shortest);
    double fair = MOST_CHANGE * speed / (friction + strength);
    double lasts = lesser(greater(fair, least), horizon);
    double stop = time_to_stop(w, pull, friction);
    if (stop > 0 && stop <= lasts) {
        return (rubbing){vec_scale(vec_step(w, pull, stop), 1 / (friction * stop)), stop, true};
    }
    /* Where w is too small to follow, the midpoint would ring about the pull; the end does not. */
    return (rubbing){direction_of(vec_step(w, pull, lasts > fair ? lasts : 0.5 * lasts)), lasts,
                     false};
}

/* `pull` is all but the floor's friction. */
static crm_phase floor_phase(const crm_medium *medium, vec pull, vec v, vec roll, double r,
                             double horizon) {
    double tangent = medium->floor.sliding * medium->floor.g;
    double shortest = SHORTEST_RUBBED * medium->dt;
    /* Friction changes the slip through the roll as well as through v. */
    double on_slip = medium->rolls ? (1 + PER_INERTIA) * tangent : tangent;
    vec slip = medium->rolls ? vec_sub(v, roll) : v;
    crm_phase phase = {.lasts = horizon, .gait = CRM_GAIT_HELD, .rolls = medium->rolls};
    if (!vec_is_zero(slip) || vec_length(pull) > on_slip) {
        rubbing slide = rub(slip, pull, on_slip, r, shortest, horizon);
        phase.a = vec_step(pull, slide.against, -tangent);
        phase.roll_rate = vec_scale(slide.against, medium->rolls ? PER_INERTIA * tangent : 0);
        phase.gait = CRM_GAIT_SLIDING;
        phase.lasts = slide.lasts;
        phase.ends = slide.stops;
        return phase;
    }
    double resistance = medium->floor.rolling * medium->floor.g;
    pull = vec_scale(pull, PER_INERTIA / (1 + PER_INERTIA));
    if (medium->rolls && (!vec_is_zero(v) || vec_length(pull) > resistance)) {
        rubbing rolling = rub(v, pull, resistance, r, shortest, horizon);
        phase.a = phase.roll_rate = vec_step(pull, rolling.against, -resistance);
        phase.gait = CRM_GAIT_ROLLING;
        phase.lasts = rolling.lasts;
        phase.ends = rolling.stops;
    }
    return phase;
}

static vec dragged(const crm_medium *medium, double drag, vec v) {
    return vec_step(medium->pull, vec_sub(medium->wind, v), drag);
}

/* Drag is taken at the phase's middle, or nearer its end if it is too strong to follow. */
static crm_phase dragged_floor_phase(const crm_medium *medium, vec v, vec roll, double r,
                                     double horizon) {
    double drag = lesser(medium->drag, 1 / (SHORTEST * medium->dt));
    horizon = lesser(horizon, greater(MOST_CHANGE / drag, SHORTEST_DRAGGED * medium->dt));
    crm_phase first = floor_phase(medium, dragged(medium, drag, v), v, roll, r, horizon);
    double ahead = greater(0.5 * first.lasts, first.lasts - 1 / drag);
    double share = first.gait == CRM_GAIT_ROLLING ? PER_INERTIA / (1 + PER_INERTIA) : 1;
    vec later = vec_step(v, first.a, ahead / (1 + share * drag * ahead));
    /* That drag holds only for about as long as the first guess, whose stop may come a little
     * early. */
    horizon = lesser(horizon, first.lasts * (1 + MOST_CHANGE));
    return floor_phase(medium, dragged(medium, drag, later), v, roll, r, horizon);
}

/* The parabola that ends with the true velocity. */
static crm_phase free_phase(const crm_medium *medium, vec v, double r, double horizon) {
    crm_phase phase = {.a = medium->pull, .lasts = horizon, .gait = CRM_GAIT_FREE};
    double drag = medium->drag;
    if (drag > 0) {
        vec a = dragged(medium, drag, v);
        if (drag * horizon > MOST_CHANGE && vec_span(a) / drag * horizon > NEGLIGIBLE * r &&
            vec_span(a) / drag > 1e-12 * vec_span(v)) {
            phase.lasts = lesser(horizon, greater(MOST_CHANGE / drag, SHORTEST * medium->dt));
        }
        phase.a = vec_scale(a, crm_drag_speed_in(drag * phase.lasts));
    }
    return phase;
}

crm_phase crm_phase_of(const crm_medium *medium, vec v, vec roll, double r, double horizon) {
    if (medium->floor.g == 0) {
        return free_phase(medium, v, r, horizon);
    }
    crm_phase phase = medium->drag > 0 ? dragged_floor_phase(medium, v, roll, r, horizon)
                                       : floor_phase(medium, medium->pull, v, roll, r, horizon);
    phase.spin_slowing = medium->floor.spinning * medium->floor.g / r;
    return phase;
}

static void coast_freely(const crm_medium *medium, crm_circle *circle, double time) {
    if (medium->drag == 0) {
        crm_flight flight =
            crm_flight_after(&(crm_flight){circle->at, circle->v, medium->pull}, time);
        circle->at = flight.at;
        circle->v = flight.v;
        return;
    }
    crm_drag drag = crm_drag_over(medium->drag * time, time);
    vec pull = vec_step(medium->pull, medium->wind, medium->drag);
    crm_flight path = {circle->at, vec_scale(circle->v, drag.speed_in),
                       vec_scale(pull, drag.pull_in)};
    circle->at = crm_flight_at(&path, time);
    circle->v = vec_step(vec_scale(path.v, drag.speed_out), pull, drag.speed_in * time);
}

void crm_coast(const crm_medium *medium, crm_circle *circle, double time) {
    const carom_floor *floor = &medium->floor;
    circle->angle += crm_spin_down(&circle->spin, floor->spinning * floor->g / circle->r, time);
    if (floor->g == 0) {
        coast_freely(medium, circle, time);
        return;
    }
    for (double left = time; left > 0;) {
        crm_phase phase = crm_phase_of(medium, circle->v, circle->roll, circle->r, left);
        crm_flight flight =
            crm_flight_after(&(crm_flight){circle->at, circle->v, phase.a}, phase.lasts);
        circle->at = flight.at;
        circle->v = flight.v;
        crm_phase_follow(&phase, phase.lasts, &circle->v, &circle->roll);
        left -= phase.lasts;
    }
}

bool crm_stays_put(const crm_medium *medium, const crm_circle *circle) {
    crm_phase phase = crm_phase_of(medium, circle->v, circle->roll, circle->r, medium->dt);
    return vec_is_zero(circle->v) && vec_is_zero(phase.a) && circle->growth == 0 &&
           (circle->spin == 0 || phase.spin_slowing == 0);
}
