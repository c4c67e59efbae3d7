/* From the state into an island: its bodies, their neighbours, and what they rest on. */
#include "step/continuous/islands/build.h"

#include "step/continuous/contacts/regimes.h"
#include "step/continuous/islands/media.h"
#include "step/continuous/islands/skins.h"

#include <string.h>

/* Radii. A wider first skin would list more than the body is likely to pass. */
#define WIDEST_FIRST_SKIN 4

enum {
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
    island->driven = island->large_pile = island->breaking = false;
    island->actions.count = island->worn.count = 0;
    if (island->renewed.entries.count) {
        crm_box_grid_clear(&island->renewed);
    }
    solver->substep = solver->piled = solver->reading = 0;
    solver->running = solver->cut = solver->unbounded = solver->laid_out = false;
    solver->start = solver->pile_pull = solver->heaviest = solver->media_until = 0;
    solver->entered = solver->masses = solver->per_masses = solver->radii = solver->layers = 0;
    solver->lightest = DBL_MAX;
    solver->rates = (crm_rates){0};
    solver->by_fixtures.count = solver->stale.count = solver->joined.count = 0;
}

static void add_bodies(crm_island *island, const uint64_t *members, size_t from, size_t to,
                       crm_census *piled) {
    const crm_context *context = island->context;
    const crm_circles *all = &context->state->circles;
    const bool alike = context->state->kinds.count == 1 && context->state->materials.count == 1;
    const crm_field field = context->field;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        uint32_t slot = (uint32_t)members[body];
        double r = all->r[slot];
        vec pull = field.attracts && !context->varied
                       ? island->broad->pull.items[slot]
                       : crm_pull(&field, all->at[slot], all->v[slot], r, all->gravity_scale[slot]);
        island->trajectories.items[body] =
            (crm_trajectory){crm_path(&field, all->at[slot], all->v[slot], pull), 0, r};
        crm_body *own = &island->bodies.items[body];
        /* In two parts, as GCC clears a longer stretch with a slow instruction. */
        memset(own, 0, offsetof(crm_body, passing));
        memset((char *)own + offsetof(crm_body, passing), 0,
               offsetof(crm_body, mass) - offsetof(crm_body, passing));
        own->rank = (uint32_t)(members[body] >> 32);
        own->slot = slot;
        if (!alike) {
            own->material = all->extras[slot].material;
            own->kind = all->extras[slot].kind;
        }
        if (island->first_pairs) {
            uint32_t first = island->starts.items[body];
            uint32_t count = island->starts.items[body + 1] - first;
            own->neighbours = (crm_span){first, count, count};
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
        if (context->has_media) {
            crm_circle circle;
            crm_circles_read(all, slot, &circle);
            crm_medium_open(island, body, &circle, crm_first_zone(island->broad, slot));
        }
        uint8_t *marks = &island->marks.items[body];
        if (island->broad->flags.items[slot] & CRM_BY_FIXTURE) {
            *marks |= CRM_HAS_OTHER_CONTACTS;
        } else if (*marks) {
            crm_enter_regime(island, body, CRM_PILED, piled);
        }
        *marks |= box_holds(&context->unwalled, own->centre, own->skin + r) ? 0 : CRM_NEAR_FIXTURE;
        *marks |= own->skin > WIDEST_FIRST_SKIN * r ? CRM_WIDE_SKIN : 0;
        *marks |=
            context->open && !box_holds(&context->kept, own->centre, own->skin) ? CRM_NEAR_SIDE : 0;
    }
}

/* Job 0 lists the neighbours, which only one thread can do. Each of the others is a zone. */
static void fill_island(crm_island *island, const void *members, size_t from, size_t to) {
    for (size_t job = from; job < to; job++) {
        if (job > 0) {
            size_t end = job * CRM_ZONE_BODIES;
            crm_census piled = CRM_EMPTY_CENSUS;
            add_bodies(island, members, end - CRM_ZONE_BODIES,
                       end < island->bodies.count ? end : island->bodies.count, &piled);
            island->censuses.items[job - 1] = piled;
        } else if (island->first_pairs) {
            crm_list_neighbours(island);
        }
    }
}

/* Also counts the piled bodies. */
static void restore_other_contacts(crm_island *island) {
    for (size_t zone = 0; zone < island->censuses.count; zone++) {
        crm_count_piled(island, &island->censuses.items[zone]);
    }
    crm_census piled = CRM_EMPTY_CENSUS;
    for (uint32_t body = 0; body < island->bodies.count; body++) {
        if (!(island->marks.items[body] & CRM_HAS_OTHER_CONTACTS)) {
            continue;
        }
        crm_restore_other_contacts(island, body);
        const crm_body *own = &island->bodies.items[body];
        if (island->marks.items[body] & CRM_ON_CIRCLE) {
            crm_enter_regime(island, body, CRM_PILED, &piled);
        } else if (own->regime == CRM_SLIDING) {
            island->trajectories.items[body].flight.a =
                vec_add(crm_free_acceleration(island, body), own->held);
        }
    }
    crm_count_piled(island, &piled);
}

/* The solver finds the overlaps between bodies that are both piled already. */
static void flag_overlaps(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    const crm_trajectory *trajectories = island->trajectories.items;
    const uint8_t *marks = island->marks.items;
    for (size_t i = from; i < to; i++) {
        crm_body_pair pair = island->pairs.items[i];
        bool overlaps = false;
        if (pair.a != CRM_NOBODY && !(marks[pair.a] & marks[pair.b] & CRM_ON_CIRCLE)) {
            const crm_trajectory *a = &trajectories[pair.a], *b = &trajectories[pair.b];
            vec apart = crm_island_offset(island, a->flight.at, b->flight.at);
            overlaps = vec_dot(apart, apart) < (a->r + b->r) * (a->r + b->r);
        }
        island->flags.items[i] = overlaps;
    }
}

static void catch_overlaps(crm_island *island) {
    size_t count = island->pairs.count;
    if (!count || !CRM_FIT(island, island->flags, count)) {
        return;
    }
    crm_island_for(island, flag_overlaps, NULL, count, 2 * CRM_CIRCLES_A_THREAD);
    for (size_t i = 0; (i = crm_next_flag(island->flags.items, i, count)) < count; i++) {
        crm_catch_circle_overlap(island, island->pairs.items[i].a, island->pairs.items[i].b);
    }
}

static void list_surroundings(crm_island *island) {
    bool culled = crm_mark_near_fixtures(island, CRM_NEAR_FIXTURE);
    for (uint32_t body = 0; body < island->bodies.count && !island->failed; body++) {
        uint8_t marks = island->marks.items[body] | (culled ? 0 : CRM_NEAR_FIXTURE);
        if (!(marks & ~(CRM_ON_CIRCLE | CRM_HAS_LATE_PAIRS))) {
            continue;
        }
        const crm_body *own = &island->bodies.items[body];
        if (marks & CRM_WIDE_SKIN && own->regime == CRM_FLYING) {
            crm_skin_renew(island, body);
        } else if (marks & CRM_NEAR_FIXTURE) {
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
    size_t count = members->count, zones = (count + CRM_ZONE_BODIES - 1) / CRM_ZONE_BODIES;
    bool cached = island->context->state->contacts.count;
    reset(island, count);
    if (!CRM_FIT(island, island->bodies, count) || !CRM_FIT(island, island->trajectories, count) ||
        !CRM_FIT(island, island->by_rank, count) || !CRM_FIT(island, island->ranks, count) ||
        !CRM_FIT(island, island->marks, count + 1) || !CRM_FIT(island, island->censuses, zones) ||
        (island->context->has_media && !CRM_FIT(island, island->media, count)) ||
        !CRM_RESERVE(island->runtime, island->parts, 1) ||
        !CRM_RESERVE(island->runtime, island->solver.by_fixtures, 1) ||
        !crm_queue_open(island->runtime, &island->queue, count)) {
        island->failed = true;
        return;
    }
    const uint64_t *numbered = crm_number_bodies(island, members);
    if (!island->failed) {
        crm_number_pairs(island, pairs);
    }
    if (island->failed) {
        return;
    }
    if (cached && pairs->count) {
        crm_restore_circle_contacts(island, numbered);
    }
    crm_island_for(island, fill_island, numbered, 1 + zones, 1);
    if (cached) {
        restore_other_contacts(island);
    }
    list_surroundings(island);
    if (!island->failed) {
        catch_overlaps(island);
    }
}
