/* The survey's look at the fixtures round each circle. */
#include "base/simd.h"
#include "step/continuous/plan.h"
#include "step/continuous/reach.h"

/* At a room of 1, a square is centred this many steps ahead, but no more than this many radii. */
#define STEPS_AHEAD 6
#define RADII_AHEAD 1.5
#define LEAST_ROOM 0.125F
#define MOST_ROOM 2.0F
/* In halves of a square: a peg up to this large, made that much larger, is safe in floats. */
#define LARGEST_PEG 1e3
#define PEG_MARGIN 1e-3
#define FAR_AWAY 1e6F

enum {
    CACHED_PARTS = 16384 /* so few need no fetching ahead */
};

_Static_assert((int)LANES_32 == (int)CRM_SCENERY_PARTS, "one vector holds a square's parts");

bool crm_scenery_prepare(crm_continuous *plan) {
    crm_fixtures *fixtures = &plan->state->fixtures;
    /* Any mover that is found counts as near, so with movers a wider box would change the result.
     */
    plan->scenery_stands = !fixtures->changed && fixtures->all.count && !fixtures->movers.count;
    fixtures->changed = false;
    if (!plan->scenery_stands) {
        plan->scenery.count = 0;
        return true;
    }
    if (!CRM_RESERVE(plan->runtime, plan->scenery, plan->state->circles.count)) {
        return false;
    }
    while (plan->scenery.count < plan->state->circles.count) {
        plan->scenery.items[plan->scenery.count++] = (crm_scenery){.per_half = INFINITY, .room = 1};
    }
    return true;
}

static bool stirs(const crm_state *state, const crm_fixture *fixture) {
    if (!fixture->def.motion) {
        return false;
    }
    crm_course course = crm_course_first(state, fixture);
    return crm_leg_moves(&course.leg) || course.until < state->settings.dt;
}

static bool is_peg(const crm_continuous *plan, const crm_part *part) {
    return part->plain && part->piece.shape == CRM_PIECE_DISC && vec_is_zero(plan->setting.period);
}

/* The commonest case, with no square root: a peg that the path's chord stays well away from. */
static bool misses_peg(const crm_piece *peg, const crm_flight *flight, double r, double dt) {
    vec from = vec_sub(flight->at, peg->a);
    vec way = vec_scale(vec_step(flight->v, flight->a, 0.5 * dt), dt);
    double reach = (peg->ra + r + 0.125 * dt * dt * vec_span(flight->a)) * (1 + 1e-6);
    double closing = -vec_dot(from, way);
    return vec_dot(from, from) - 2 * greater(closing, 0) > reach * reach;
}

static crm_impact meet_part(const crm_continuous *plan, const crm_part *part,
                            const crm_flight *flight, double r) {
    const crm_setting *setting = &plan->setting;
    bool sensor = part->fixture->def.sensor != CAROM_SENSOR_NONE;
    if (!sensor &&
        crm_part_nearest(part, crm_part_image(part, flight->at, setting->period)).distance < r) {
        return (crm_impact){0, true};
    }
    crm_probe probe = {plan->state, part, NULL,       sensor ? CRM_PROBE_ENTER : CRM_PROBE_HIT,
                       *flight,     r,    setting->dt};
    crm_image image;
    return crm_probe_search(&probe, &image);
}

/* The first of the parts' impacts that is found, or else any search that gave up. */
static crm_impact meet_parts(crm_continuous *plan, const crm_part *const *parts, size_t count,
                             size_t slot, const crm_flight *flight) {
    const crm_state *state = plan->state;
    double r = state->circles.r[slot];
    crm_impact first = CRM_NO_IMPACT;
    for (size_t i = 0; i < count; i++) {
        const crm_part *part = parts[i];
        if (is_peg(plan, part) && misses_peg(&part->piece, flight, r, plan->setting.dt)) {
            continue;
        }
        if (part->fixture->filters &&
            !crm_fixture_affects(part->fixture, state->circles.extras[slot].kind)) {
            continue;
        }
        if (stirs(state, part->fixture)) {
            plan->flags.items[slot] &= (uint8_t)~CRM_RESTING;
            return (crm_impact){0, true};
        }
        crm_impact impact = first.found ? first : meet_part(plan, part, flight, r);
        first = impact.time < INFINITY ? impact : first;
    }
    return first;
}

static void find_parts(const crm_continuous *plan, crm_group *group, const crm_box *box) {
    group->failed |= !crm_fixtures_around(plan->runtime, &plan->state->fixtures, *box,
                                          plan->setting.period, &group->found);
}

static void list_parts(const crm_continuous *plan, crm_scenery *known,
                       const crm_parts_found *found) {
    for (size_t i = 0; i < CRM_SCENERY_PARTS; i++) {
        known->x[i] = known->y[i] = FAR_AWAY;
        known->r[i] = 0;
    }
    for (size_t i = 0; i < found->count; i++) {
        const crm_part *part = known->parts[i] = found->items[i];
        double r = part->piece.ra * known->per_half;
        if (is_peg(plan, part) && r < LARGEST_PEG) {
            known->x[i] = (float)((part->piece.a.x - known->centre.x) * known->per_half);
            known->y[i] = (float)((part->piece.a.y - known->centre.y) * known->per_half);
            known->r[i] = (float)(r + PEG_MARGIN);
        } else {
            known->r[i] = INFINITY;
        }
    }
}

/* A circle's coming step: it stays within `radius` of `centre`. */
typedef struct outing {
    vec centre, v;
    double radius, r;
} outing;

static outing outing_of(const crm_continuous *plan, size_t slot, double path) {
    const crm_circles *all = &plan->state->circles;
    return (outing){plan->reach_at.items[slot], all->v[slot],
                    path + (1 + CRM_RELEASE_GAP) * all->r[slot], all->r[slot]};
}

static bool square_holds(const crm_scenery *known, outing way) {
    vec off = vec_sub(way.centre, known->centre);
    return (greater(fabs(off.x), fabs(off.y)) + way.radius) * known->per_half <= 1;
}

/* Gives the centre of a square round and ahead of an outing, and returns half its width. */
static double lay_square(const crm_continuous *plan, outing way, double room, vec *centre) {
    vec ahead = vec_scale(
        way.v, lesser(STEPS_AHEAD * plan->setting.dt, RADII_AHEAD * way.r / vec_span(way.v)));
    *centre = vec_step(way.centre, ahead, room);
    return way.radius + room * (1.5 * greater(fabs(ahead.x), fabs(ahead.y)) + way.r);
}

void crm_scenery_fetch(const crm_continuous *plan, size_t first, const double *paths,
                       size_t count) {
    const crm_box_grid *grid = &plan->state->fixtures.grid;
    if (!plan->scenery_stands || grid->entries.count < CACHED_PARTS) {
        return;
    }
    crm_box boxes[CRM_STRETCH];
    size_t due = 0;
    for (size_t i = 0; i < count; i++) {
        const crm_scenery *known = &plan->scenery.items[first + i];
        outing way = outing_of(plan, first + i, paths[i]);
        if (!square_holds(known, way) && !plan->flags.items[first + i]) {
            vec centre;
            double half = lay_square(plan, way, known->room, &centre);
            boxes[due++] = box_around(centre, half);
        }
    }
    crm_box_grid_fetch(grid, boxes, due);
}

/* Takes the largest square whose parts can be listed. */
static void renew(const crm_continuous *plan, crm_group *group, crm_scenery *known, outing way) {
    for (;; known->room /= 2) {
        double half = lay_square(plan, way, known->room, &known->centre);
        crm_box box = box_around(known->centre, half);
        find_parts(plan, group, &box);
        known->per_half = group->failed ? INFINITY : 1 / half;
        known->listed = !group->failed && group->found.count <= CRM_SCENERY_PARTS;
        if (known->listed || known->room <= LEAST_ROOM) {
            break;
        }
    }
    if (known->listed) {
        list_parts(plan, known, &group->found);
        known->room *= group->found.count <= 1 && known->room < MOST_ROOM ? 2 : 1;
    }
}

/* As misses_peg, for all of a square's parts at once. Sets a bit for each that may be met. */
static uint32_t may_meet(const crm_scenery *known, const crm_flight *flight, double r, double dt) {
    vec at = vec_scale(vec_sub(flight->at, known->centre), known->per_half);
    vec way = vec_scale(vec_step(flight->v, flight->a, 0.5 * dt), dt * known->per_half);
    f32s x = (float)at.x - f32s_load(known->x), y = (float)at.y - f32s_load(known->y);
    f32s reach = (float)((r + 0.125 * dt * dt * vec_span(flight->a)) * known->per_half) +
                 f32s_load(known->r);
    f32s apart = x * x + y * y;
    return f32s_at_most(apart, reach * reach) |
           f32s_at_most(apart + 2 * (x * (float)way.x + y * (float)way.y), reach * reach);
}

/* False if the slot's square cannot tell. */
static bool recall(crm_continuous *plan, crm_group *group, size_t slot, const crm_flight *flight,
                   double path, bool *meets) {
    crm_scenery *known = &plan->scenery.items[slot];
    outing way = outing_of(plan, slot, path);
    if (!square_holds(known, way)) {
        renew(plan, group, known, way);
    }
    if (!known->listed) {
        return false;
    }
    const crm_part *near[CRM_SCENERY_PARTS];
    size_t count = 0;
    bool pegs = true;
    for (uint32_t bits = may_meet(known, flight, way.r, plan->setting.dt); bits; bits &= bits - 1) {
        near[count++] = known->parts[__builtin_ctz(bits)];
        pegs &= known->r[__builtin_ctz(bits)] < INFINITY;
    }
    crm_impact impact = count ? meet_parts(plan, near, count, slot, flight) : CRM_NO_IMPACT;
    *meets = impact.found;
    /* A search that gave up, or that allowed for the rounding of a huge part, must count only if it
     * would have been made without the memory. */
    return (impact.found && pegs) || impact.time == INFINITY;
}

bool crm_scenery_meets(crm_continuous *plan, crm_worker *worker, size_t slot,
                       const crm_flight *flight, double path) {
    bool meets = false;
    if (plan->scenery_stands && recall(plan, &worker->group, slot, flight, path, &meets)) {
        return meets;
    }
    const crm_parts_found *found = &worker->group.found;
    crm_box box = box_grow(crm_flight_box(flight, plan->setting.dt),
                           (1 + CRM_RELEASE_GAP) * plan->state->circles.r[slot]);
    find_parts(plan, &worker->group, &box);
    return meet_parts(plan, found->items, found->count, slot, flight).time < INFINITY;
}
