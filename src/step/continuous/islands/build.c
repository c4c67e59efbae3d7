/* From the state into an island: its bodies, their neighbours, and what they rest on. */
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/islands/media.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"

#include <string.h>

/* Radii. A wider first skin would list more than the body is likely to pass. */
#define WIDEST_FIRST_SKIN 4

/* A body's marks. */
enum {
    IN_CONTACT = 1,
    NEAR_FIXTURE = 2
};

enum {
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
    island->collapse_work = island->effort = solver->work = 0;
    island->driven = island->breaking = false;
    island->actions.count = island->worn.count = 0;
    if (island->renewed.entries.count) {
        crm_box_grid_clear(&island->renewed);
    }
    solver->substep = solver->piled = solver->reading = 0;
    solver->running = solver->cut = solver->unbounded = solver->laid_out = false;
    solver->start = solver->pile_pull = solver->heaviest = solver->media_until = 0;
    solver->entered = solver->masses = solver->per_masses = 0;
    solver->lightest = DBL_MAX;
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
 * threads can take zones, whatever the order of ids. Leaves the members so numbered in `keys`. */
static void number_by_place(crm_island *island, const crm_u64s *members) {
    const vec *at = island->context->state->circles.at;
    size_t columns = members->count / BODIES_A_COLUMN;
    if (!CRM_FIT(island, island->starts, columns + 1) ||
        !CRM_FIT(island, island->keys, members->count)) {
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
        island->keys.items[numbers[i]] = members->items[i];
    }
}

static void add_bodies(crm_island *island, const void *data, size_t from, size_t to) {
    const uint64_t *members = data;
    const crm_circles *all = &island->context->state->circles;
    const bool alike =
        island->context->state->kinds.count == 1 && island->context->state->materials.count == 1;
    const crm_field field = island->context->field;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        uint32_t slot = (uint32_t)members[body];
        double r = all->r[slot];
        vec pull = crm_pull(&field, all->at[slot], all->v[slot], r, all->gravity_scale[slot]);
        island->trajectories.items[body] =
            (crm_trajectory){crm_path(&field, all->at[slot], all->v[slot], pull), 0, r};
        crm_body *own = &island->bodies.items[body];
        /* In two parts, as GCC clears a longer stretch with a slow instruction. */
        memset(own, 0, offsetof(crm_body, passing));
        memset((char *)own + offsetof(crm_body, passing), 0,
               offsetof(crm_body, mass) - offsetof(crm_body, passing));
        island->ranks.items[body] = own->rank = (uint32_t)(members[body] >> 32);
        own->slot = slot;
        if (!alike) {
            own->material = all->extras[slot].material;
            own->kind = all->extras[slot].kind;
        }
        own->mass = all->mass[slot];
        own->rim = all->spin[slot] * r;
        own->centre = island->broad->centre.items[slot];
        own->skin = fabs(island->broad->reach.items[slot]) - r;
        own->last_impact = -INFINITY;
        own->pull = pull;
        own->stride = 2 * r;
        own->reborn = CRM_NOBODY;
        own->losses = own->extent = own->held_rim = 0;
        own->held = (vec){0, 0};
        own->support = (vec){0, 0};
        if (island->context->has_media) {
            crm_circle circle;
            crm_circles_read(all, slot, &circle);
            crm_medium_open(island, body, &circle, crm_first_zone(island->broad, slot));
        }
        __atomic_store_n(&island->body_of[slot], body, __ATOMIC_RELAXED);
    }
}

/* Two counting sorts put the pairs in the order of cached contacts, whatever order the index gave
 * them in. */
static void sort_pairs(crm_island *island, const crm_pairs *pairs) {
    const size_t count = island->bodies.count;
    const uint32_t *body_of = island->body_of, *ranks = island->ranks.items;
    uint32_t *as_first = island->starts.items, *as_second = as_first + count;
    carom_pair *halfway = (carom_pair *)island->keys.items;
    crm_body_pair *sorted = island->pairs.items;
    memset(as_first, 0, 2 * count * sizeof *as_first);
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t a = body_of[pairs->items[i].a], b = body_of[pairs->items[i].b];
        uint32_t swap = (a ^ b) & -(uint32_t)(ranks[b] < ranks[a]);
        sorted[i] = (crm_body_pair){a ^ swap, b ^ swap, CRM_NOBODY, 0};
        as_first[a ^ swap]++;
        as_second[b ^ swap]++;
    }
    for (uint32_t i = 0, firsts = 0, seconds = 0; i < count; i++) {
        uint32_t body = island->by_rank.items[i], own[] = {as_first[body], as_second[body]};
        island->bodies.items[body].neighbours =
            (crm_span){firsts + seconds, own[0] + own[1], own[0] + own[1]};
        as_first[body] = firsts;
        as_second[body] = seconds;
        island->found.items[body] = firsts + seconds;
        firsts += own[0];
        seconds += own[1];
    }
    for (size_t i = 0; i < pairs->count; i++) {
        halfway[as_second[sorted[i].b]++] = (carom_pair){sorted[i].a, sorted[i].b};
    }
    for (size_t i = 0; i < pairs->count; i++) {
        sorted[as_first[halfway[i].a]++] =
            (crm_body_pair){halfway[i].a, halfway[i].b, CRM_NOBODY, 0};
    }
}

static void list_neighbours(crm_island *island, const crm_pairs *pairs) {
    size_t count = island->bodies.count;
    island->first_pairs = (uint32_t)pairs->count;
    island->free_pair = CRM_NOBODY;
    if (!CRM_FIT(island, island->neighbours, 2 * pairs->count + 1) ||
        !CRM_FIT(island, island->pairs, pairs->count) || !pairs->count ||
        !CRM_FIT(island, island->starts, 2 * count) || !CRM_FIT(island, island->found, count) ||
        !CRM_FIT(island, island->keys, pairs->count)) {
        return;
    }
    sort_pairs(island, pairs);
    uint32_t *ends = island->found.items;
    for (uint32_t i = 0; i < pairs->count; i++) {
        crm_body_pair pair = island->pairs.items[i];
        island->neighbours.items[ends[pair.a]++] = (crm_neighbour){pair.b, i};
        island->neighbours.items[ends[pair.b]++] = (crm_neighbour){pair.a, i};
    }
}

/* A contact holds if the body is still by the part, and has not been sent away from it. */
static void restore_contact(crm_island *island, uint32_t body, const crm_cached_contact *contact,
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
    double weight = crm_characteristic_square(crm_weight(island, body), r, island->context->dt);
    if (touch.gap > CRM_CONTACT_GAP * r ||
        parting * parting > 2 * CRM_LEAST_HOP * (weight + contact->force / own->mass * r)) {
        return;
    }
    near->touching = true;
    double dt = island->context->dt;
    if (fabs(contact->force) + fabs(contact->friction) + fabs(contact->torque) / r <
        CRM_MOST_FORCE * own->mass * r / (dt * dt)) {
        near->normal = greater(contact->force, 0) / own->mass;
        near->tangent = contact->friction / own->mass;
        near->rolling = contact->torque / (own->mass * r);
    }
    near->offset = contact->offset > 0 || touch.gap < -CRM_SLOP * r ? greater(-touch.gap, 0) : 0;
    own->support = vec_is_zero(own->held) ? touch.normal : (vec){0, 0};
    own->held = vec_add(own->held, vec_turn((vec){near->normal, near->tangent}, touch.normal));
    own->held_rim += (near->rolling - near->tangent) * island->context->per_inertia;
    crm_support_body(island, body, CRM_SLIDING);
}

static void restore_sensing(crm_island *island, uint32_t body, const crm_cached_contact *contact) {
    const crm_neighbour *entries = crm_neighbours_of(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].neighbours.count; i++) {
        if (island->ranks.items[entries[i].other] == contact->other) {
            island->pairs.items[entries[i].pair].sensed =
                crm_overlap_stands(island->context->state, contact);
        }
    }
}

static void restore_fixture_contact(crm_island *island, uint32_t body,
                                    const crm_cached_contact *contact) {
    crm_body *own = &island->bodies.items[body];
    const crm_fixture *fixture = crm_contact_fixture(island->context->state, contact, own->kind);
    if (!fixture) {
        return;
    }
    if (contact->type == CRM_CONTACT_PIECE) {
        restore_contact(island, body, contact, &fixture->parts[contact->piece]);
        return;
    }
    crm_near_part *near = crm_skin_add_part(island, body, fixture->parts);
    if (near) {
        near->sensed = contact->type == CRM_CONTACT_SENSED;
        near->passing = contact->type == CRM_CONTACT_PASSING;
        own->passing += near->passing;
    }
}

/* Leaves the place of each pair's cached contact in its row, for the solver's layout. Marks the
 * bodies that have any. */
static void restore_circle_contacts(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    const crm_contact_cache *contacts = &island->context->state->contacts;
    const uint32_t *firsts = island->found.items, *ranks = island->ranks.items;
    uint32_t place = 0, last = CRM_NOBODY;
    for (crm_body_pair *pair = island->pairs.items + from; pair != island->pairs.items + to;
         pair++) {
        uint32_t rank = ranks[pair->a], first = firsts[pair->a];
        place = pair->a == last ? place : first;
        last = pair->a;
        bool found = false;
        for (; place < contacts->count; place++) {
            const crm_cached_contact *contact = &contacts->items[place];
            bool own = (contact->rank == rank) & (contact->type == CRM_CONTACT_CIRCLE);
            found = own & (contact->other == ranks[pair->b]);
            if (!(own & (contact->other < ranks[pair->b]))) {
                break;
            }
        }
        pair->row = place | ((uint32_t)found - 1);
        place += found;
        uint32_t spare = (uint32_t)island->bodies.count;
        __atomic_store_n(&island->marks.items[found ? pair->a : spare], IN_CONTACT,
                         __ATOMIC_RELAXED);
        __atomic_store_n(&island->marks.items[found ? pair->b : spare], IN_CONTACT,
                         __ATOMIC_RELAXED);
    }
}

static void restore_contacts(crm_island *island) {
    const crm_contact_cache *contacts = &island->context->state->contacts;
    uint32_t count = (uint32_t)island->bodies.count;
    if (!CRM_FIT(island, island->found, count)) {
        return;
    }
    for (uint32_t body = 0; body < count; body++) {
        island->found.items[body] =
            crm_first_contact(island->broad, island->bodies.items[body].slot);
    }
    if (island->pairs.count) {
        crm_island_for(island, restore_circle_contacts, NULL, island->pairs.count,
                       2 * CRM_CIRCLES_A_THREAD);
    }
    for (uint32_t body = 0; body < count; body++) {
        crm_body *own = &island->bodies.items[body];
        for (uint32_t place = island->found.items[body];
             island->broad->flags.items[own->slot] & CRM_BY_FIXTURE && place < contacts->count &&
             contacts->items[place].rank == own->rank;
             place++) {
            if (contacts->items[place].type == CRM_CONTACT_OVERLAP) {
                restore_sensing(island, body, &contacts->items[place]);
            } else if (contacts->items[place].type != CRM_CONTACT_CIRCLE) {
                restore_fixture_contact(island, body, &contacts->items[place]);
            }
        }
        if (island->marks.items[body]) {
            crm_pile_at_start(island, body);
        } else if (own->regime == CRM_SLIDING) {
            island->trajectories.items[body].flight.a =
                vec_add(crm_free_acceleration(island, body), own->held);
        }
    }
}

/* The solver finds the overlaps between bodies that are both piled already. */
static void catch_overlaps(crm_island *island) {
    const crm_trajectory *trajectories = island->trajectories.items;
    for (size_t i = 0; i < island->pairs.count; i++) {
        crm_body_pair pair = island->pairs.items[i];
        if (pair.a == CRM_NOBODY ||
            (island->marks.items[pair.a] & island->marks.items[pair.b] & IN_CONTACT)) {
            continue;
        }
        const crm_trajectory *a = &trajectories[pair.a], *b = &trajectories[pair.b];
        vec apart = crm_island_offset(island, a->flight.at, b->flight.at);
        if (vec_dot(apart, apart) < (a->r + b->r) * (a->r + b->r)) {
            crm_catch_circle_overlap(island, pair.a, pair.b);
        }
    }
}

static void list_surroundings(crm_island *island) {
    bool culled = crm_mark_near_fixtures(island, NEAR_FIXTURE);
    for (uint32_t body = 0; body < island->bodies.count && !island->failed; body++) {
        const crm_body *own = &island->bodies.items[body];
        double r = crm_radius(island, body);
        if (own->skin > WIDEST_FIRST_SKIN * r && own->regime == CRM_FLYING) {
            crm_skin_renew(island, body);
        } else if (!culled || island->marks.items[body] & NEAR_FIXTURE ||
                   !box_holds(&island->context->unwalled, own->centre, own->skin + r)) {
            crm_skin_list_parts(island, body);
        }
        if (own->parts.count) {
            crm_catch_part_overlaps(island, body);
        }
        if ((own->parts.count || island->context->open) && crm_is_supported(own)) {
            crm_watch_fixtures(island, body);
        }
    }
}

void crm_island_build(crm_island *island, const crm_u64s *members, const crm_pairs *pairs) {
    size_t count = members->count;
    reset(island, count);
    if (!CRM_FIT(island, island->bodies, count) || !CRM_FIT(island, island->trajectories, count) ||
        !CRM_FIT(island, island->by_rank, count) || !CRM_FIT(island, island->ranks, count) ||
        !CRM_FIT(island, island->marks, count + 1) ||
        (island->context->has_media && !CRM_FIT(island, island->media, count)) ||
        !CRM_RESERVE(island->runtime, island->parts, 1) ||
        !CRM_RESERVE(island->runtime, island->solver.by_fixtures, 1) ||
        !crm_queue_open(island->runtime, &island->queue, count)) {
        island->failed = true;
        return;
    }
    const uint64_t *numbered = members->items;
    for (uint32_t i = 0; i < count; i++) {
        island->by_rank.items[i] = i;
        island->marks.items[i] = 0;
    }
    if (count >= CRM_ZONED_ISLAND) {
        number_by_place(island, members);
        numbered = island->keys.items;
    }
    if (!island->failed) {
        crm_island_for(island, add_bodies, numbered, count, CRM_CIRCLES_A_THREAD);
        list_neighbours(island, pairs);
    }
    if (!island->failed && island->context->state->contacts.count) {
        restore_contacts(island);
    }
    list_surroundings(island);
    if (!island->failed) {
        catch_overlaps(island);
    }
}
