#include "world/batch/cache.h"

enum {
    CACHE_LINE = 64,
    MOST_BYTES = 2048, /* of one array. The processor follows a longer one by itself */
    MOST_OF_A_LIST = 8
};

void crm_batch_swap_scratch(carom_world *world, crm_stepper *spare) {
    const crm_stepper own = world->stepper;
    world->stepper.continuous = spare->continuous;
    spare->continuous = own.continuous;
    /* Scratch memory may keep a pointer to its runtime, so the two go together. */
    world->stepper.runtime = spare->runtime;
    spare->runtime = own.runtime;
    world->stepper.edited = world->state.fixtures.changed = true;
}

/* It reads, since a processor drops most prefetches when they come this thickly. */
static inline void fetch(const void *start, size_t bytes) {
    const volatile char *first = start;
    bytes = bytes < MOST_BYTES ? bytes : MOST_BYTES;
    for (size_t at = 0; at < bytes; at += CACHE_LINE - (uintptr_t)(first + at) % CACHE_LINE) {
        (void)first[at];
    }
}

static inline void fetch_between(const void *first, const void *end) {
    fetch(first, (size_t)((const char *)end - (const char *)first));
}

#define FETCH_ARRAY(array) fetch((array).items, (array).count * sizeof *(array).items)
#define FETCH_COLUMN(type, name) fetch(all->name, all->name ? all->count * sizeof *all->name : 0);

static void fetch_arrays(const crm_state *state) {
    const crm_circles *all = &state->circles;
    CRM_COLUMNS(FETCH_COLUMN)
    FETCH_ARRAY(all->ids);
    FETCH_ARRAY(all->slots);
    FETCH_ARRAY(state->materials);
    FETCH_ARRAY(state->touch);
    FETCH_ARRAY(state->contacts);
    FETCH_ARRAY(state->fixtures.all);
    FETCH_ARRAY(state->fixtures.movers);
    FETCH_ARRAY(state->fixtures.unfiled);
    FETCH_ARRAY(state->fixtures.grid.levels);
    FETCH_ARRAY(state->fixtures.grid.entries);
    for (int side = 0; side < 4; side++) {
        const crm_fixture *wall = state->fixtures.walls[side];
        fetch(wall ? &wall->parts[0].piece : NULL, wall ? sizeof(crm_piece) : 0);
    }
}

static void fetch_fixtures(const crm_fixtures *fixtures) {
    for (size_t i = 0; i < fixtures->movers.count && i < MOST_OF_A_LIST; i++) {
        fetch(fixtures->movers.items[i], sizeof(crm_fixture) + sizeof(crm_part));
    }
    for (size_t i = 0; i < fixtures->all.count && i < MOST_OF_A_LIST; i++) {
        fetch(fixtures->all.items[i], sizeof(carom_id));
    }
    for (size_t i = 0; i < fixtures->grid.levels.count && i < MOST_OF_A_LIST; i++) {
        FETCH_ARRAY(fixtures->grid.levels.items[i].buckets);
    }
}

void crm_batch_fetch_ahead(carom_world *const *worlds, size_t count) {
    if (count > 3) {
        const carom_world *world = worlds[3];
        fetch_between(world, &world->state.controls[1]);
        fetch_between(&world->state.controls[CAROM_MAX_CONTROLS], &world->search.slots);
    }
    if (count > 2) {
        fetch_arrays(&worlds[2]->state);
    }
    if (count > 1) {
        fetch_fixtures(&worlds[1]->state.fixtures);
    }
}
