/* From the state into an island: its bodies, their neighbours, and what they rest on. */
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"

#include <string.h>

/* Radii. A wider first skin would list more than the body is likely to pass. */
#define WIDEST_FIRST_SKIN 4

enum {
    SORTED_ISLAND = 256, /* a smaller one fits the cache in any order */
    BODIES_A_COLUMN = 4,
    /* Impacts that may make no progress in an island, and for each of its bodies. */
    MOST_STALLS = 1 << 19,
    STALLS_A_BODY = 256
};

static void reset(crm_island *island, size_t count) {
    crm_solver *solver = &island->solver;
    island->began = crm_outcome_end(&island->outcome);
    island->counts = (crm_counts){0};
    island->now = 0;
    island->until = island->context->dt / island->context->field.drag.spans;
    island->supported = island->mark = 0;
    island->reborn.count = island->parts.count = island->movers.count = 0;
    island->stalls_left = MOST_STALLS + STALLS_A_BODY * (int64_t)count;
    island->collapse_work = 0;
    island->driven = false;
    if (island->renewed.entries.count) {
        crm_box_grid_clear(&island->renewed);
    }
    solver->substep = solver->piled = solver->reading = 0;
    solver->running = solver->cut = solver->unbounded = solver->laid_out = false;
    solver->start = solver->pile_pull = 0;
    solver->rates = (crm_rates){0};
    solver->by_fixtures.count = solver->stale.count = solver->joined.count = 0;
}

/* Turns counts into the places where each one's items start. */
static void counts_to_starts(uint32_t *counts, size_t count) {
    for (uint32_t i = 0, sum = 0; i < count; i++) {
        uint32_t own = counts[i];
        counts[i] = sum;
        sum += own;
    }
}

/* Numbers the bodies along the island's longer side, so that neighbours lie together in memory and
 * threads can take zones, whatever the order of ids. */
static void number_by_place(crm_island *island, const crm_u64s *members) {
    const vec *at = island->context->state->circles.at;
    size_t columns = members->count / BODIES_A_COLUMN;
    if (!CRM_FIT(island, island->starts, columns + 1)) {
        return;
    }
    crm_box box = box_around(at[(uint32_t)members->items[0]], 0);
    for (size_t i = 1; i < members->count; i++) {
        box = box_join(box, box_around(at[(uint32_t)members->items[i]], 0));
    }
    vec size = vec_sub(box.max, box.min);
    double longer = greater(size.x, size.y), per_width = longer > 0 ? (double)columns / longer : 0;
    vec scale = size.x == longer ? (vec){per_width, 0} : (vec){0, per_width};
    uint32_t *starts = island->starts.items, *numbers = island->by_rank.items;
    memset(starts, 0, (columns + 1) * sizeof *starts);
    for (size_t i = 0; i < members->count; i++) {
        double column = vec_dot(vec_sub(at[(uint32_t)members->items[i]], box.min), scale);
        numbers[i] = (uint32_t)lesser(column, (double)columns);
        starts[numbers[i]]++;
    }
    counts_to_starts(starts, columns + 1);
    for (size_t i = 0; i < members->count; i++) {
        numbers[i] = starts[numbers[i]]++;
    }
}

static void add_bodies(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    const crm_circles *all = &island->context->state->circles;
    const crm_field field = island->context->field;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        uint32_t slot = (uint32_t)island->sorted.items[body];
        double r = all->r[slot];
        vec pull = crm_pull(&field, all->at[slot], all->v[slot], r, all->gravity_scale[slot]);
        island->trajectories.items[body] =
            (crm_trajectory){crm_path(&field, all->at[slot], all->v[slot], pull), 0, r};
        crm_body *own = &island->bodies.items[body];
        memset(own, 0, offsetof(crm_body, mass));
        own->rank = (uint32_t)(island->sorted.items[body] >> 32);
        own->slot = slot;
        own->material = all->extras[slot].material;
        own->kind = all->extras[slot].kind;
        own->mass = all->mass[slot];
        own->rim = all->spin[slot] * r;
        own->centre = island->broad->centre.items[slot];
        own->skin = fabs(island->broad->reach.items[slot]) - r;
        own->last_impact = -INFINITY;
        own->pull = pull;
        own->stride = 2 * r;
        own->reborn = CRM_NOBODY;
        own->losses = own->extent = own->held_rim = 0;
        own->held = own->support = (vec){0, 0};
        __atomic_store_n(&island->body_of[slot], body, __ATOMIC_RELAXED);
    }
}

/* Listing each pair under its other body, in the order of the first, sorts every list. */
static void list_neighbours(crm_island *island, const crm_pairs *pairs) {
    size_t count = island->bodies.count;
    if (!CRM_FIT(island, island->starts, 2 * count) || !CRM_FIT(island, island->found, 2 * pairs->count) ||
        !CRM_FIT(island, island->neighbours, 2 * pairs->count + 1)) {
        return;
    }
    uint32_t *ends = island->starts.items, *sorted_ends = ends + count, *others = island->found.items;
    const uint32_t *body_of = island->body_of;
    memset(ends, 0, count * sizeof *ends);
    for (size_t i = 0; i < pairs->count; i++) {
        ends[body_of[pairs->items[i].a]]++;
        ends[body_of[pairs->items[i].b]]++;
    }
    for (uint32_t body = 0, first = 0; body < count; body++) {
        island->bodies.items[body].neighbours = (crm_span){first, ends[body], ends[body]};
        first += ends[body];
        ends[body] = sorted_ends[body] = first - ends[body];
    }
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t a = body_of[pairs->items[i].a], b = body_of[pairs->items[i].b];
        others[ends[a]++] = b;
        others[ends[b]++] = a;
    }
    for (uint32_t body = 0, i = 0; body < count; body++) {
        for (; i < ends[body]; i++) {
            island->neighbours.items[sorted_ends[others[i]]++] = (crm_neighbour){body, CRM_NOBODY};
        }
    }
}

/* A contact holds if the body is still by the part, and has not been sent away from it. */
static void restore_contact(crm_island *island, uint32_t body, const crm_tie *tie,
                            const crm_part *part) {
    crm_body *own = &island->bodies.items[body];
    crm_near_part *near = crm_skin_add_part(island, body, part);
    if (!near) {
        return;
    }
    const crm_flight *flight = &island->trajectories.items[body].flight;
    double r = crm_radius(island, body);
    crm_touch touch = crm_measure(island, part, crm_present_leg(island, near), flight->at, r).touch;
    double parting = greater(vec_dot(touch.normal, vec_sub(flight->v, touch.surface)), 0);
    double weight = crm_characteristic_square(vec_length(own->pull), r, island->context->dt);
    if (touch.gap > CRM_CONTACT_GAP * r ||
        parting * parting > 2 * CRM_LEAST_HOP * (weight + tie->force / own->mass * r)) {
        return;
    }
    near->touching = true;
    near->normal = greater(tie->force, 0) / own->mass;
    near->tangent = tie->friction / own->mass;
    near->rolling = tie->torque / (own->mass * r);
    near->offset = tie->offset > 0 || touch.gap < -CRM_SLOP * r ? greater(-touch.gap, 0) : 0;
    own->support = vec_is_zero(own->held) ? touch.normal : (vec){0, 0};
    own->held = vec_add(own->held, vec_turn((vec){near->normal, near->tangent}, touch.normal));
    own->held_rim += (near->rolling - near->tangent) * island->context->per_inertia;
    crm_support_body(island, body, CRM_SLIDING);
}

static void restore_fixture_tie(crm_island *island, uint32_t body, const crm_tie *tie) {
    crm_body *own = &island->bodies.items[body];
    const crm_fixture *fixture = crm_tie_fixture(island->context->state, tie, own->kind);
    if (!fixture) {
        return;
    }
    if (tie->type == CRM_TIE_PIECE) {
        restore_contact(island, body, tie, &fixture->parts[tie->piece]);
        return;
    }
    crm_near_part *near = crm_skin_add_part(island, body, fixture->parts);
    if (near) {
        near->sensed = tie->type == CRM_TIE_SENSED;
        near->passing = tie->type == CRM_TIE_PASSING;
        own->passing += near->passing;
    }
}

/* Leaves the tie's place in the pair's entry, for the solver's layout. */
static void restore_circle_tie(crm_island *island, uint32_t body, uint32_t place) {
    const crm_state *state = island->context->state;
    uint32_t slot = state->circles.slots.items[state->ties.items[place].other];
    uint32_t other = slot == CRM_NO_SLOT ? CRM_NOBODY : crm_body_in_slot(island, slot);
    crm_neighbour *entry = other == CRM_NOBODY ? NULL : crm_pair_entry(island, body, other);
    if (entry) {
        entry->row = place;
        __atomic_store_n(&island->bodies.items[body].mark, 1, __ATOMIC_RELAXED);
        __atomic_store_n(&island->bodies.items[other].mark, 1, __ATOMIC_RELAXED);
    }
}

/* Marks the bodies that have contacts with circles, and leaves in `member` the place of each one's
 * first tie to a fixture. */
static void restore_circle_ties(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    const crm_ties *ties = &island->context->state->ties;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        crm_body *own = &island->bodies.items[body];
        uint32_t place = crm_first_tie(island->broad, own->slot);
        for (; place < ties->count && ties->items[place].rank == own->rank &&
               ties->items[place].type == CRM_TIE_CIRCLE;
             place++) {
            restore_circle_tie(island, body, place);
        }
        own->member =
            place < ties->count && ties->items[place].rank == own->rank ? place : CRM_NOBODY;
    }
}

static void restore_ties(crm_island *island) {
    const crm_ties *ties = &island->context->state->ties;
    crm_island_for(island, restore_circle_ties, NULL, island->bodies.count, CRM_CIRCLES_A_THREAD);
    for (uint32_t body = 0; body < island->bodies.count; body++) {
        crm_body *own = &island->bodies.items[body];
        for (uint32_t place = own->member;
             place < ties->count && ties->items[place].rank == own->rank; place++) {
            restore_fixture_tie(island, body, &ties->items[place]);
        }
        if (own->mark) {
            crm_support_body(island, body, CRM_PILED);
        } else if (own->regime == CRM_SLIDING) {
            island->trajectories.items[body].flight.a = vec_add(own->pull, own->held);
        }
    }
    island->mark = 1;
}

static void list_surroundings(crm_island *island) {
    for (uint32_t body = 0; body < island->bodies.count && !island->failed; body++) {
        const crm_body *own = &island->bodies.items[body];
        if (own->regime == CRM_FLYING && own->skin > WIDEST_FIRST_SKIN * crm_radius(island, body)) {
            crm_skin_renew(island, body);
        } else {
            crm_skin_list_parts(island, body);
        }
        if (own->parts.count) {
            crm_catch_part_overlaps(island, body);
        }
        if (crm_is_supported(own)) {
            crm_watch_fixtures(island, body);
        }
    }
    /* The solver finds the overlaps between bodies that are both piled. */
    bool piled = island->solver.piled;
    for (uint32_t body = 0; body < island->bodies.count && !island->failed; body++) {
        if (!piled || island->bodies.items[body].mark != 1 ||
            island->bodies.items[body].regime != CRM_PILED) {
            crm_catch_circle_overlaps(island, body, piled ? 0 : body);
        }
    }
}

void crm_island_build(crm_island *island, const crm_u64s *members, const crm_pairs *pairs) {
    size_t count = members->count;
    reset(island, count);
    if (!CRM_FIT(island, island->bodies, count) || !CRM_FIT(island, island->trajectories, count) ||
        !CRM_FIT(island, island->by_rank, count) || !CRM_FIT(island, island->sorted, count) ||
        !CRM_RESERVE(island->runtime, island->parts, 1) ||
        !crm_queue_open(island->runtime, &island->queue, count)) {
        island->failed = true;
        return;
    }
    if (count >= SORTED_ISLAND) {
        number_by_place(island, members);
    }
    for (uint32_t i = 0; i < count && !island->failed; i++) {
        island->by_rank.items[i] = count >= SORTED_ISLAND ? island->by_rank.items[i] : i;
        island->sorted.items[island->by_rank.items[i]] = members->items[i];
    }
    if (!island->failed) {
        crm_island_for(island, add_bodies, NULL, count, CRM_CIRCLES_A_THREAD);
        list_neighbours(island, pairs);
    }
    if (!island->failed && island->context->state->ties.count) {
        restore_ties(island);
    }
    list_surroundings(island);
}
