/* What lies at a place. */
#include "world/query.h"

#include "world/check.h"

#include <stdlib.h>

#define FIND_ALL (CAROM_FIND_CIRCLES | CAROM_FIND_FIXTURES | CAROM_FIND_SENSORS | CAROM_FIND_WALLS)

carom_status crm_query_begin(crm_query *query, carom_world *world, vec at, double r,
                             const carom_filter *filter) {
    *query = (crm_query){.world = world, .r = r};
    if (!world || (!CRM_TAKE(carom_filter_init, query->filter, filter) && filter)) {
        return crm_refuse(world, CRM_UNFILLED(filter));
    }
    crm_state *state = &world->state;
    const crm_demand demands[] = {
        {crm_bounded_vec(at), "x and y" CRM_BOUNDED},
        {crm_unsigned(r), "r" CRM_UNSIGNED},
        {!(query->filter.find & ~FIND_ALL), "find must be a set of CAROM_FIND_*"},
        {crm_none_or_among(query->filter.kind, state->kinds.count),
         "kind must be one that the world has, or CAROM_NONE"},
    };
    const char *fault = CRM_FIRST_UNMET(demands);
    if (fault) {
        return crm_refuse(world, fault);
    }
    query->at = crm_wrap(&state->settings, at);
    query->period = crm_period(&state->settings);
    return crm_fixtures_refresh(&world->runtime, &state->fixtures, state->settings.dt)
               ? CAROM_OK
               : crm_no_memory(world);
}

bool crm_query_wants_circle(const crm_query *query, uint32_t slot) {
    const crm_state *state = &query->world->state;
    int32_t kind = query->filter.kind;
    if (crm_circles_id(&state->circles, slot) == query->filter.ignore) {
        return false;
    }
    if (kind == CAROM_NONE) {
        return true;
    }
    crm_touch_rule rule =
        crm_touch_between(state, (uint32_t)kind, state->circles.extras[slot].kind);
    return crm_rule_may(&rule, CAROM_TOUCH_BOUNCE) || crm_rule_may(&rule, CAROM_TOUCH_MERGE) ||
           crm_rule_may(&rule, CAROM_TOUCH_VANISH);
}

bool crm_query_wants_fixture(const crm_query *query, const crm_fixture *fixture) {
    int32_t sort = fixture->def.sensor ? CAROM_FIND_SENSORS : CAROM_FIND_FIXTURES;
    int32_t kind = query->filter.kind;
    return (query->filter.find & (fixture->id < 0 ? CAROM_FIND_WALLS : sort)) &&
           (kind == CAROM_NONE || crm_fixture_affects(fixture, (uint32_t)kind));
}

static carom_found found_near(const crm_state *state, vec at, crm_nearest near) {
    return (carom_found){.circle = CAROM_NONE,
                         .fixture = CAROM_NONE,
                         .side = CAROM_NONE,
                         .at =
                             crm_wrap(&state->settings, vec_step(at, near.normal, -near.distance)),
                         .normal = near.normal,
                         .distance = near.distance};
}

carom_found crm_found_circle(const crm_state *state, uint32_t slot, vec at) {
    const crm_circles *all = &state->circles;
    vec offset = vec_nearest_image(vec_sub(at, all->at[slot]), crm_period(&state->settings));
    crm_piece disc = crm_disc_piece((vec){0, 0}, all->r[slot]);
    carom_found found = found_near(state, at, crm_piece_nearest(&disc, offset));
    found.circle = crm_circles_id(all, slot);
    return found;
}

carom_found crm_found_fixture(const crm_state *state, const crm_fixture *fixture, vec at,
                              crm_nearest near) {
    carom_found found = found_near(state, at, near);
    if (fixture->id < 0) {
        found.side = CRM_WALL_SIDE(fixture->id);
    } else {
        found.fixture = fixture->id;
    }
    return found;
}

int crm_compare_found(const void *left, const void *right) {
    const carom_found *a = left;
    const carom_found *b = right;
    /* Unsigned, CAROM_NONE comes last. */
    if (a->circle != b->circle) {
        return (uint64_t)a->circle < (uint64_t)b->circle ? -1 : 1;
    }
    if (a->fixture != b->fixture) {
        return (uint64_t)a->fixture < (uint64_t)b->fixture ? -1 : 1;
    }
    return a->side - b->side;
}

static bool overlap_circles(const crm_query *query) {
    carom_world *world = query->world;
    crm_search *search = &world->search;
    if (!crm_search_circles(&world->runtime, search, &world->state, query->at, query->r) ||
        !CRM_RESERVE(&world->runtime, search->found, search->slots.count)) {
        return false;
    }
    for (size_t i = 0; i < search->slots.count; i++) {
        if (crm_query_wants_circle(query, search->slots.items[i])) {
            carom_found found = crm_found_circle(&world->state, search->slots.items[i], query->at);
            found.distance = lesser(found.distance - query->r, 0);
            search->found.items[search->found.count++] = found;
        }
    }
    return true;
}

/* A fixture's parts come together, and the nearest of them stands for it. */
static void overlap_part(const crm_query *query, const crm_part *part, vec at) {
    crm_search *search = &query->world->search;
    const crm_fixture *fixture = part->fixture;
    crm_nearest near =
        fixture->def.sensor ? crm_fixture_nearest(fixture, at) : crm_part_nearest(part, at);
    if (!(near.distance <= query->r)) {
        return;
    }
    carom_found found = crm_found_fixture(&query->world->state, fixture, at, near);
    found.distance -= query->r;
    size_t count = search->found.count;
    if (count == 0 || crm_compare_found(&search->found.items[count - 1], &found) != 0) {
        search->found.items[search->found.count++] = found;
    } else if (found.distance < search->found.items[count - 1].distance) {
        search->found.items[count - 1] = found;
    }
}

static bool overlap_fixtures(const crm_query *query) {
    carom_world *world = query->world;
    crm_search *search = &world->search;
    if (!crm_fixtures_near(&world->runtime, &world->state.fixtures, box_around(query->at, query->r),
                           query->period, &search->parts) ||
        !CRM_RESERVE(&world->runtime, search->found, search->found.count + search->parts.count)) {
        return false;
    }
    crm_images images = crm_images_around(query->period);
    for (size_t i = 0; i < search->parts.count; i++) {
        const crm_part *part = search->parts.items[i];
        for (int k = 0; k < images.count && crm_query_wants_fixture(query, part->fixture); k++) {
            overlap_part(query, part, vec_add(query->at, images.shifts[k]));
        }
    }
    return true;
}

carom_status carom_world_query_overlap(carom_world *world, double x, double y, double r,
                                       const carom_filter *filter, const carom_found **found,
                                       int64_t *count) {
    if (!found || !count) {
        return crm_refuse(world, "found or count is NULL");
    }
    crm_query query;
    carom_status status = crm_query_begin(&query, world, (vec){x, y}, r, filter);
    if (status != CAROM_OK) {
        return status;
    }
    crm_search *search = &world->search;
    search->found.count = 0;
    if (((query.filter.find & CAROM_FIND_CIRCLES) && !overlap_circles(&query)) ||
        ((query.filter.find & ~CAROM_FIND_CIRCLES) && !overlap_fixtures(&query))) {
        return crm_no_memory(world);
    }
    if (search->found.count > 1) {
        qsort(search->found.items, search->found.count, sizeof(carom_found), crm_compare_found);
    }
    *found = search->found.items;
    *count = (int64_t)search->found.count;
    return CAROM_OK;
}

carom_status carom_world_query_point(carom_world *world, double x, double y,
                                     const carom_filter *filter, const carom_found **found,
                                     int64_t *count) {
    return carom_world_query_overlap(world, x, y, 0, filter, found, count);
}
