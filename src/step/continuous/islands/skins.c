#include "step/continuous/islands/skins.h"

#include "base/sort.h"
#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/prepare.h"
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/events/fixture_rules.h"
#include "step/continuous/events/touch.h"
#include "step/continuous/islands/movers.h"

#include <string.h>

enum {
    SMALL_ISLAND = 32, /* it tries all its bodies, and needs no index */
    FEW_NEIGHBOURS = 2,
    MANY_NEIGHBOURS = 12
};

/* Makes room for one more item in a span, by moving it to the end of its array if need be. */
#define GROW_SPAN(island, array, span)                                                             \
    ((span)->count < (span)->room ||                                                               \
     (CRM_FIT(island, array, (array).count + 2 * (size_t)(span)->room + 2) &&                      \
      move_span((array).items, sizeof *(array).items, (array).count, span)))

static bool move_span(void *items, size_t item_size, size_t end, crm_span *span) {
    uint32_t room = 2 * span->room + 2;
    size_t first = end - room;
    memmove((char *)items + first * item_size, (char *)items + span->first * item_size,
            span->count * item_size);
    *span = (crm_span){(uint32_t)first, span->count, room};
    return true;
}

static bool is_simple(const crm_island *island, const crm_fixture *fixture) {
    return !island->context->rolling && !fixture->def.sensor && vec_is_zero(fixture->def.one_way) &&
           !crm_fixture_yields(fixture);
}

crm_near_part *crm_skin_add_part(crm_island *island, uint32_t body, const crm_part *part) {
    crm_span *span = &island->bodies.items[body].parts;
    uint32_t mover = part->plain ? CRM_NOBODY : crm_mover_find(island, part->fixture);
    if (island->failed || !GROW_SPAN(island, island->parts, span)) {
        return NULL;
    }
    island->marks.items[body] |= CRM_HAS_PARTS;
    crm_near_part *near = &island->parts.items[span->first + span->count++];
    *near =
        (crm_near_part){.part = part,
                        .mover = mover,
                        .sensor = !part->plain && part->fixture->def.sensor != CAROM_SENSOR_NONE,
                        .simple = is_simple(island, part->fixture),
                        .touch.gap = INFINITY};
    return near;
}

/* A part's box can be far larger than the part, and more so once it is swept. */
static bool may_reach(const crm_island *island, const crm_part *part, vec centre, double reach) {
    const crm_fixture *fixture = part->fixture;
    if (island->context->wraps || part->piece.shape != CRM_PIECE_CAPSULE ||
        (!part->plain && fixture->def.sensor)) {
        return true;
    }
    if (!part->plain && fixture->def.motion) {
        vec arm = vec_sub(centre, vec_add(fixture->leg.pivot, fixture->leg.offset));
        reach += crm_fixture_sweep(fixture, vec_length(arm) + reach, island->context->dt);
    }
    return crm_part_nearest(part, centre).distance <= reach;
}

static bool has_state(const crm_near_part *near) {
    return near->sensed || near->passing || near->touching || near->offset > 0;
}

void crm_skin_list_parts(crm_island *island, uint32_t body) {
    const crm_context *context = island->context;
    const crm_fixtures *fixtures = &context->state->fixtures;
    crm_body *own = &island->bodies.items[body];
    crm_near_part *parts = crm_parts_of(island, body);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < own->parts.count; i++) {
        if (has_state(&parts[i])) {
            parts[kept++] = parts[i];
        }
    }
    own->parts.count = kept;
    double reach = crm_skin_reach(island, body);
    if (!fixtures->all.count && box_holds(&context->unwalled, own->centre, reach)) {
        return;
    }
    crm_parts_found *found = &island->found_parts;
    island->failed |= !crm_fixtures_around(island->runtime, fixtures,
                                           box_around(own->centre, reach), context->period, found);
    size_t count = 0;
    for (size_t i = 0; i < found->count; i++) {
        const crm_part *part = found->items[count] = found->items[i];
        count += (part->plain || crm_fixture_affects(part->fixture, own->kind)) &&
                 may_reach(island, part, own->centre, reach) &&
                 !(island->worn.count && crm_is_broken(island, part->fixture));
    }
    found->count = count;
    crm_parts_put_in_order(found);
    for (size_t i = 0; i < found->count && !island->failed; i++) {
        const crm_part *part = found->items[i];
        bool listed = false;
        parts = crm_parts_of(island, body);
        for (uint32_t k = 0; k < kept; k++) {
            listed |= parts[k].part == part;
        }
        if (!listed) {
            crm_skin_add_part(island, body, part);
        }
    }
}

static void append(crm_island *island, uint32_t body, crm_neighbour entry) {
    crm_span *span = &island->bodies.items[body].neighbours;
    if (GROW_SPAN(island, island->neighbours, span)) {
        island->neighbours.items[span->first + span->count++] = entry;
    }
}

static void pair_up(crm_island *island, uint32_t body, uint32_t other) {
    bool first = island->ranks.items[body] < island->ranks.items[other];
    crm_body_pair pair = {first ? body : other, first ? other : body, CRM_NOBODY, 0};
    island->marks.items[pair.a] |= CRM_HAS_LATE_PAIRS;
    uint32_t number = island->free_pair;
    if (number != CRM_NOBODY) {
        island->free_pair = island->pairs.items[number].b;
        island->pairs.items[number] = pair;
    } else if (CRM_KEEP(island, island->pairs, pair)) {
        number = (uint32_t)island->pairs.count - 1;
    } else {
        return;
    }
    append(island, body, (crm_neighbour){other, number});
    append(island, other, (crm_neighbour){body, number});
}

/* Ends a pair, but for this entry of it. */
static void part_from(crm_island *island, crm_neighbour entry) {
    crm_body_pair *pair = &island->pairs.items[entry.pair];
    if (pair->sensed) {
        crm_toggle_sensing(island, pair);
    }
    crm_row_remove(island, pair);
    pair->a = CRM_NOBODY;
    if (entry.pair >= island->first_pairs) {
        pair->b = island->free_pair;
        island->free_pair = entry.pair;
    }
    crm_neighbour *theirs = crm_neighbours_of(island, entry.other);
    while (theirs->pair != entry.pair) {
        theirs++;
    }
    *theirs = crm_neighbours_of(island,
                                entry.other)[--island->bodies.items[entry.other].neighbours.count];
}

static void unfile(crm_island *island, crm_body *own) {
    if (own->renewed && own->handle != CRM_NO_HANDLE) {
        crm_box_grid_remove(&island->renewed, own->handle);
    }
    own->renewed = true;
    own->handle = CRM_NO_HANDLE;
}

void crm_skin_unlist(crm_island *island, uint32_t body) {
    if (island->failed) {
        return; /* a pair may lack an entry */
    }
    crm_body *own = &island->bodies.items[body];
    crm_neighbour *entries = crm_neighbours_of(island, body);
    for (uint32_t i = 0; i < own->neighbours.count; i++) {
        part_from(island, entries[i]);
    }
    own->neighbours.count = 0;
    unfile(island, own);
}

static bool skins_meet(const crm_island *island, uint32_t body, uint32_t other) {
    const crm_body *a = &island->bodies.items[body], *b = &island->bodies.items[other];
    vec apart = crm_island_offset(island, a->centre, b->centre);
    double reach = crm_skin_reach(island, body) + crm_skin_reach(island, other);
    return vec_dot(apart, apart) <= reach * reach;
}

static void consider(crm_island *island, uint32_t body, uint32_t other) {
    const crm_body *theirs = &island->bodies.items[other];
    if (theirs->mark != island->mark && theirs->regime != CRM_GONE &&
        skins_meet(island, body, other) &&
        !crm_kinds_pass(island->context->state, island->bodies.items[body].kind, theirs->kind)) {
        island->bodies.items[other].mark = island->mark;
        CRM_KEEP(island, island->keys, other);
    }
}

/* First skins are in the broad phase's index, and later ones in the island's own grid. */
static void search(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    double reach = crm_skin_reach(island, body);
    island->found.count = 0;
    island->failed |=
        crm_index_query(island->broad->index, own->centre, reach, &island->found) != CAROM_OK;
    for (size_t i = 0; i < island->found.count; i++) {
        uint32_t other = crm_body_in_slot(island, island->found.items[i]);
        if (other != CRM_NOBODY && !island->bodies.items[other].renewed) {
            consider(island, body, other);
        }
    }
    crm_box box = box_around(own->centre, reach);
    crm_box_items *found = &island->found_parts.boxes;
    found->count = 0;
    island->failed |= !crm_box_grid_find_wrapped(island->runtime, &island->renewed, box,
                                                 island->context->period, found);
    for (size_t i = 0; i < found->count; i++) {
        consider(island, body,
                 (uint32_t)((const crm_body *)found->items[i] - island->bodies.items));
    }
    own->handle = crm_box_grid_add(island->runtime, &island->renewed, box, own);
    island->failed |= own->handle == CRM_NO_HANDLE;
}

static void list_bodies(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    crm_neighbour *entries = crm_neighbours_of(island, body);
    own->mark = ++island->mark;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < own->neighbours.count; i++) {
        if (skins_meet(island, body, entries[i].other)) {
            island->bodies.items[entries[i].other].mark = island->mark;
            entries[kept++] = entries[i];
        } else {
            part_from(island, entries[i]);
        }
    }
    own->neighbours.count = kept;
    island->keys.count = 0;
    unfile(island, own);
    if (island->bodies.count > SMALL_ISLAND) {
        search(island, body);
    }
    for (uint32_t other = 0; island->bodies.count <= SMALL_ISLAND && other < island->bodies.count;
         other++) {
        consider(island, body, other);
    }
    crm_sort_keys(island->keys.items, island->keys.count);
    for (size_t i = 0; i < island->keys.count && !island->failed; i++) {
        pair_up(island, body, (uint32_t)island->keys.items[i]);
    }
    island->crowded |= island->pairs.count > crm_most_pairs(island->bodies.count);
    if (island->solver.laid_out && island->keys.count) {
        CRM_KEEP(island, island->solver.joined, body);
    }
}

/* Brings the body back between the wrapped sides, so that it sees the right images of fixtures. */
static crm_flight wrapped_flight(crm_island *island, uint32_t body) {
    crm_flight flight = crm_flight_now(island, body);
    if (island->context->wraps) {
        vec period = island->context->period;
        vec way = vec_sub(crm_wrap(&island->context->state->settings, flight.at), flight.at);
        vec shift = vec_sub(way, vec_nearest_image(way, period));
        crm_turns *image = &island->bodies.items[body].image;
        *image = (crm_turns){crm_count_turns(image->x, 0, shift.x, period.x),
                             crm_count_turns(image->y, 0, shift.y, period.y)};
        crm_flight *stored = &island->trajectories.items[body].flight;
        stored->at = vec_add(stored->at, shift);
        flight.at = vec_add(flight.at, shift);
        if (island->solver.laid_out) {
            vec *origin = &island->solver.origins.items[body].at;
            *origin = vec_add(*origin, shift);
        }
    }
    return flight;
}

void crm_skin_renew(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    crm_flight flight = wrapped_flight(island, body);
    double r = crm_radius(island, body), pull = vec_span(flight.a);
    vec period = island->context->period;
    own->stride = lesser(own->stride, 0.25 * lesser(period.x > 0 ? period.x : INFINITY,
                                                    period.y > 0 ? period.y : INFINITY));
    double growth = greater(crm_growth(island, body), 0);
    double shrinking = lesser(crm_growth(island, body), 0);
    double time = lesser(island->until - island->now,
                         crm_first_root(own->stride, -vec_length(flight.v) - growth, pull));
    bool stalled = time < CRM_STALLED * island->context->dt && island->now + time < island->until;
    island->stalls_left -= stalled;
    vec half = vec_scale(vec_step(flight.v, flight.a, 0.5 * time), 0.5 * time);
    double path = vec_length(half) + 0.25 * time * time * pull;
    /* In a crowd a body is soon turned aside. Alone, a wide skin only risks a conflict. */
    bool jostled = island->bodies.count > SMALL_ISLAND || own->regime == CRM_PILED;
    own->centre = vec_add(flight.at, half);
    own->skin = jostled ? 2 * path + CRM_JOSTLE * r : 1.1 * path + CRM_CONTACT_GAP * r;
    if (island->context->grows) {
        own->skin += growth * time;
        island->media.items[body].listed_r = r;
    }
    vec moved = crm_island_offset(island, own->centre, island->broad->centre.items[own->slot]);
    own->extent = greater(own->extent, vec_length(moved) + own->skin + r);
    if (island->bodies.count > 1 && !island->failed && !island->broad->solitary[own->kind]) {
        list_bodies(island, body);
    }
    crm_skin_list_parts(island, body);
    uint32_t near = own->neighbours.count + own->parts.count;
    island->effort += 16 + 4 * near;
    if (near <= FEW_NEIGHBOURS) {
        own->stride = lesser(2 * own->stride, CAROM_MAX_MAGNITUDE);
    } else if (near > MANY_NEIGHBOURS) {
        own->stride = greater(0.5 * own->stride, 0.5 * (r - shrinking * island->context->dt));
    }
    if (stalled && island->stalls_left < 0) {
        /* It may go round a wrapped world without end, and meet nothing. */
        island->counts.limited_steps = 1;
        crm_support_body(island, body, CRM_SLIDING);
    }
    if (crm_is_supported(own)) {
        crm_watch_fixtures(island, body);
    }
    if (island->solver.laid_out) {
        crm_floats_set_skin(island, body);
    }
}

/* When a straight path leaves a disc round the origin. */
static double time_in_disc(vec at, vec v, double r) {
    double room = r * r - vec_dot(at, at), outwards = vec_dot(at, v), square = vec_dot(v, v);
    if (room <= 0 || square == 0) {
        return room <= 0 ? 0 : INFINITY;
    }
    double root = sqrt(outwards * outwards + square * room);
    return outwards > 0 ? room / (outwards + root) : (root - outwards) / square;
}

static inline double time_in_skin(vec centre, double skin, const crm_flight *flight,
                                  double horizon) {
    /* A parabola lies in the triangle of its ends and the meeting point of their tangents. */
    vec at = vec_sub(flight->at, centre);
    vec corner = vec_step(at, flight->v, 0.5 * horizon);
    vec end = vec_step(at, vec_step(flight->v, flight->a, 0.5 * horizon), horizon);
    if (greater(vec_dot(at, at), greater(vec_dot(corner, corner), vec_dot(end, end))) <=
        skin * skin) {
        return INFINITY;
    }
    double time = lesser(time_in_disc(at, flight->v, skin), horizon);
    double pull = vec_span(flight->a);
    if (pull == 0 || time == 0) {
        return time;
    }
    time = lesser(time, sqrt(greater(skin - vec_length(at), 0) / pull));
    return lesser(time, time_in_disc(at, flight->v, skin - 0.5 * pull * time * time));
}

double crm_skin_time(const crm_island *island, uint32_t body, const crm_flight *flight,
                     double horizon) {
    const crm_body *own = &island->bodies.items[body];
    double growth = crm_growth(island, body);
    if (growth <= 0) {
        return time_in_skin(own->centre, own->skin, flight, horizon);
    }
    double skin = crm_skin_reach(island, body) - crm_radius(island, body);
    double room = greater(skin - vec_length(vec_sub(flight->at, own->centre)), 0);
    double time = room > growth * horizon * (1 + CRM_SLOP) ? horizon : 0.5 * room / growth;
    return lesser(time < horizon ? time : INFINITY,
                  time_in_skin(own->centre, skin - growth * time, flight, time));
}
