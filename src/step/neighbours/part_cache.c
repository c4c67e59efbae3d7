/* The broad phase's look at the fixtures round each circle. */
#include "base/simd.h"
#include "step/continuous/events/probe.h"
#include "step/continuous/thresholds.h"
#include "step/neighbours/broad_phase.h"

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
    FEW_PARTS = 16384 /* so few need no fetching ahead */
};

_Static_assert((int)LANES_32 == (int)CRM_CACHED_PARTS, "one vector holds a square's parts");

bool crm_part_cache_prepare(crm_broad_phase *broad, crm_fixtures *fixtures) {
    /* Any mover that is found counts as near, so with movers a wider box would change the result.
     */
    broad->cache_holds = !fixtures->changed && fixtures->all.count && !fixtures->movers.count;
    fixtures->changed = false;
    if (!broad->cache_holds) {
        broad->cached.count = 0;
        return true;
    }
    if (!CRM_RESERVE(broad->context->runtime, broad->cached,
                     broad->context->state->circles.count)) {
        return false;
    }
    while (broad->cached.count < broad->context->state->circles.count) {
        broad->cached.items[broad->cached.count++] =
            (crm_cached_parts){.per_half = INFINITY, .room = 1};
    }
    return true;
}

static bool stirs(const crm_state *state, const crm_fixture *fixture) {
    if (!fixture->def.motion) {
        return false;
    }
    if (fixture->motion.type == CAROM_MOTION_HINGE) {
        return true; /* another circle may turn it at any moment */
    }
    crm_course course = crm_course_first(state, fixture);
    return crm_leg_moves(&course.leg) || course.until < state->settings.dt;
}

static double largest_radius(const crm_broad_phase *broad, size_t slot) {
    return broad->context->state->circles.r[slot] +
           greater(crm_growth_in(broad->context, slot), 0) * broad->context->dt;
}

static bool is_peg(const crm_broad_phase *broad, const crm_part *part) {
    return part->plain && part->piece.shape == CRM_PIECE_DISC &&
           vec_is_zero(broad->context->period);
}

/* How far a path can lie from its chord. */
static double sag_of(const crm_flight *flight, double dt) {
    return 0.125 * dt * dt * vec_span(flight->a);
}

/* Whether the path's chord comes near enough to a peg. The island searches the path itself. */
static bool may_hit_peg(const crm_piece *peg, const crm_flight *flight, double r, double dt) {
    vec from = vec_sub(flight->at, peg->a);
    vec way = vec_scale(vec_step(flight->v, flight->a, 0.5 * dt), dt);
    double reach = (peg->ra + r + sag_of(flight, dt)) * (1 + 1e-12);
    double share = lesser(greater(-vec_dot(from, way), 0) / greater(vec_dot(way, way), DBL_MIN), 1);
    vec nearest = vec_step(from, way, share);
    return vec_dot(nearest, nearest) <= reach * reach;
}

/* The sensors that a circle is in: its cached contacts to them, and how many of those have been
 * looked at. */
typedef struct sensing {
    const crm_cached_contact *first, *end;
    ptrdiff_t seen;
} sensing;

static sensing sensing_of(const crm_broad_phase *broad, size_t slot) {
    sensing own = {NULL, NULL, 0};
    if ((broad->flags.items[slot] & (CRM_SENSED | CRM_IN_CONTACT)) == CRM_SENSED) {
        const crm_contact_cache *contacts = &broad->context->state->contacts;
        own.first = own.end = &contacts->items[broad->first_contact.items[slot]];
        while (own.end < contacts->items + contacts->count && own.end->rank == own.first->rank) {
            own.end++;
        }
    }
    return own;
}

static bool is_in(sensing *own, const crm_fixture *sensor) {
    for (const crm_cached_contact *contact = own->first; contact != own->end; contact++) {
        if (contact->other == sensor->id) {
            own->seen++;
            return true;
        }
    }
    return false;
}

static crm_impact meet_part(const crm_broad_phase *broad, const crm_part *part,
                            const crm_flight *flight, double r, double growth, sensing *sensors) {
    const crm_context *context = broad->context;
    bool sensor = part->fixture->def.sensor != CAROM_SENSOR_NONE;
    if (!sensor &&
        crm_part_nearest(part, crm_part_image(part, flight->at, context->period)).distance < r) {
        return (crm_impact){0, true};
    }
    crm_probe_goal goal = !sensor                         ? CRM_PROBE_HIT
                          : is_in(sensors, part->fixture) ? CRM_PROBE_EXIT
                                                          : CRM_PROBE_ENTER;
    crm_probe probe = {broad->context->state, part, NULL, goal, *flight, r, context->dt, growth};
    return crm_probe_search(&probe);
}

/* The first of the parts' impacts that is found, or else any search that gave up. */
static crm_impact meet_parts(crm_broad_phase *broad, const crm_part *const *parts, size_t count,
                             size_t slot, const crm_flight *flight) {
    const crm_state *state = broad->context->state;
    double r = state->circles.r[slot], largest = largest_radius(broad, slot),
           dt = broad->context->dt;
    crm_impact first = CRM_NO_IMPACT;
    sensing sensors = sensing_of(broad, slot);
    for (size_t i = 0; i < count; i++) {
        const crm_part *part = parts[i];
        if (is_peg(broad, part) && sag_of(flight, dt) < 0.5 * CRM_CONTACT_GAP * r) {
            if (may_hit_peg(&part->piece, flight, largest, dt)) {
                first = (crm_impact){0, true};
                /* Its island will read all over the fixture. */
                for (size_t offset = 0; offset < sizeof *part->fixture; offset += 64) {
                    __builtin_prefetch((const char *)part->fixture + offset);
                }
            }
            continue;
        }
        if (part->fixture->filters &&
            !crm_fixture_affects(part->fixture, state->circles.extras[slot].kind)) {
            continue;
        }
        if (stirs(state, part->fixture)) {
            broad->flags.items[slot] &= (uint8_t)~CRM_RESTING;
            return (crm_impact){0, true};
        }
        crm_impact impact = first.found ? first
                                        : meet_part(broad, part, flight, r,
                                                    crm_growth_in(broad->context, slot), &sensors);
        first = impact.time < INFINITY ? impact : first;
    }
    /* It has been moved right away from a sensor. */
    return sensors.seen < sensors.end - sensors.first ? (crm_impact){0, true} : first;
}

static void find_parts(const crm_broad_phase *broad, crm_share *share, const crm_box *box) {
    share->failed |= !crm_fixtures_around(broad->context->runtime, &broad->context->state->fixtures,
                                          *box, broad->context->period, &share->found);
    if (!vec_is_zero(broad->context->period)) {
        crm_parts_put_in_order(&share->found); /* each image of a sensor finds it again */
    }
}

static void list_parts(const crm_broad_phase *broad, crm_cached_parts *known,
                       const crm_parts_found *found) {
    for (size_t i = 0; i < CRM_CACHED_PARTS; i++) {
        known->x[i] = known->y[i] = FAR_AWAY;
        known->r[i] = 0;
    }
    for (size_t i = 0; i < found->count; i++) {
        const crm_part *part = known->parts[i] = found->items[i];
        double r = part->piece.ra * known->per_half;
        if (is_peg(broad, part) && r < LARGEST_PEG) {
            known->x[i] = (float)((part->piece.a.x - known->centre.x) * known->per_half);
            known->y[i] = (float)((part->piece.a.y - known->centre.y) * known->per_half);
            known->r[i] = (float)(r + PEG_MARGIN);
        } else {
            known->r[i] = INFINITY;
        }
    }
}

/* A circle's coming step: it stays within `radius` of `centre`. */
typedef struct swept {
    vec centre, v;
    double radius, r;
} swept;

static swept swept_of(const crm_broad_phase *broad, size_t slot, double path) {
    const crm_circles *all = &broad->context->state->circles;
    double r = largest_radius(broad, slot);
    return (swept){broad->centre.items[slot], all->v[slot], path + (1 + CRM_CONTACT_GAP) * r, r};
}

static bool square_holds(const crm_cached_parts *known, swept way) {
    vec off = vec_sub(way.centre, known->centre);
    return (greater(fabs(off.x), fabs(off.y)) + way.radius) * known->per_half <= 1;
}

/* Gives the centre of a square round and ahead of a swept bound, and returns half its width. */
static double lay_square(const crm_broad_phase *broad, swept way, double room, vec *centre) {
    vec ahead = vec_scale(
        way.v, lesser(STEPS_AHEAD * broad->context->dt, RADII_AHEAD * way.r / vec_span(way.v)));
    *centre = vec_step(way.centre, ahead, room);
    return way.radius + room * (1.5 * greater(fabs(ahead.x), fabs(ahead.y)) + way.r);
}

/* Takes the largest square whose parts can be listed. */
static void renew(const crm_broad_phase *broad, crm_share *share, crm_cached_parts *known,
                  swept way) {
    for (;; known->room /= 2) {
        double half = lay_square(broad, way, known->room, &known->centre);
        crm_box box = box_around(known->centre, half);
        find_parts(broad, share, &box);
        known->per_half = share->failed ? INFINITY : 1 / half;
        known->listed = !share->failed && share->found.count <= CRM_CACHED_PARTS;
        if (known->listed || known->room <= LEAST_ROOM) {
            break;
        }
    }
    if (known->listed) {
        list_parts(broad, known, &share->found);
        known->room *= share->found.count <= 1 && known->room < MOST_ROOM ? 2 : 1;
    }
}

/* A looser may_hit_peg, for all of a square's parts at once. Sets a bit for each that may be met.
 */
SIMD_INLINE uint32_t may_meet(const crm_cached_parts *known, const crm_flight *flight, double r,
                              double dt) {
    vec at = vec_scale(vec_sub(flight->at, known->centre), known->per_half);
    vec way = vec_scale(vec_step(flight->v, flight->a, 0.5 * dt), dt * known->per_half);
    f32s x = (float)at.x - f32s_load(known->x), y = (float)at.y - f32s_load(known->y);
    f32s reach = (float)((r + sag_of(flight, dt)) * known->per_half) + f32s_load(known->r);
    f32s parting = f32s_lesser(x * (float)way.x + y * (float)way.y, (f32s){0});
    return f32s_at_most(x * x + y * y + 2 * parting, reach * reach);
}

/* False if the slot's square cannot tell. */
static bool recall(crm_broad_phase *broad, crm_share *share, size_t slot, const crm_flight *flight,
                   double path, bool *meets) {
    crm_cached_parts *known = &broad->cached.items[slot];
    swept way = swept_of(broad, slot, path);
    if (!square_holds(known, way)) {
        renew(broad, share, known, way);
    }
    if (!known->listed) {
        return false;
    }
    const crm_part *near[CRM_CACHED_PARTS];
    size_t count = 0;
    bool pegs = true;
    for (uint32_t bits = may_meet(known, flight, way.r, broad->context->dt); bits;
         bits &= bits - 1) {
        near[count++] = known->parts[__builtin_ctz(bits)];
        pegs &= known->r[__builtin_ctz(bits)] < INFINITY;
    }
    crm_impact impact = count || broad->flags.items[slot]
                            ? meet_parts(broad, near, count, slot, flight)
                            : CRM_NO_IMPACT;
    *meets = impact.found;
    /* A search that gave up, or that allowed for the rounding of a huge part, must count only if it
     * would have been made without the memory. */
    return (impact.found && pegs) || impact.time == INFINITY;
}

bool crm_meets_fixtures(crm_broad_phase *broad, crm_share *share, size_t slot,
                        const crm_flight *flight, double path) {
    bool meets = false;
    if (broad->cache_holds && recall(broad, share, slot, flight, path, &meets)) {
        return meets;
    }
    const crm_parts_found *found = &share->found;
    crm_box box = box_grow(crm_flight_box(flight, broad->context->dt),
                           (1 + CRM_CONTACT_GAP) * largest_radius(broad, slot));
    find_parts(broad, share, &box);
    return meet_parts(broad, found->items, found->count, slot, flight).time < INFINITY;
}

uint64_t crm_part_cache_sift(const crm_broad_phase *broad, const crm_stretch *stretch, size_t first,
                             size_t count) {
    const crm_box_grid *grid = &broad->context->state->fixtures.grid;
    const crm_cached_parts *known = broad->cached.items + first;
    const uint8_t *flags = broad->flags.items + first;
    const bool fetches = grid->entries.count >= FEW_PARTS;
    crm_box boxes[CRM_STRETCH];
    size_t due = 0;
    uint64_t doubtful = 0;
    for (size_t i = 0; i < count; i++) {
        double r = stretch->r[i];
        swept way = {stretch->centre[i], stretch->v[i],
                     stretch->path[i] + (1 + CRM_CONTACT_GAP) * r, r};
        if (flags[i] || stretch->path[i] > CRM_LONGEST_PROBE * r) {
            doubtful |= UINT64_C(1) << i;
            continue;
        }
        crm_flight flight = {stretch->at[i], vec_scale(way.v, stretch->decay), stretch->pull[i]};
        bool holds = square_holds(&known[i], way);
        uint32_t near = may_meet(&known[i], &flight, r, stretch->dt);
        doubtful |= (uint64_t)(!(holds & known[i].listed) | (near != 0)) << i;
        /* With no branch, which would be a coin toss. */
        const crm_part *part = known[i].parts[__builtin_ctz(near | 1 << (CRM_CACHED_PARTS - 1))];
        __builtin_prefetch(near ? (const void *)part : known);
        if (fetches && !holds) {
            vec centre;
            double half = lay_square(broad, way, known[i].room, &centre);
            boxes[due++] = box_around(centre, half);
        }
    }
    if (due) {
        crm_box_grid_fetch(grid, boxes, due);
    }
    return doubtful;
}
