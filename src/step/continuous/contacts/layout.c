/* Rows of one colour share no body, so a block of them can be solved at once. */
#include "step/continuous/contacts/layout.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/prepare.h"

#include <string.h>

enum {
    LATE_BLOCKS_OPEN = 8 /* a row that is added tries this many of the last blocks */
};

static bool is_zoned(const crm_island *island) {
    return island->bodies.count >= CRM_ZONED_ISLAND;
}

static uint32_t last_zone(const crm_solver *solver) {
    return (uint32_t)solver->zones.count - 1;
}

static uint32_t zone_of(const crm_solver *solver, crm_body_pair pair) {
    uint32_t a = pair.a / CRM_ZONE_BODIES, b = pair.b / CRM_ZONE_BODIES;
    return a - b + 1 > 2 ? last_zone(solver) : a < b ? a : b;
}

static bool wants_row(const crm_solver *solver, crm_body_pair pair) {
    return pair.a != CRM_NOBODY &&
           solver->traits.items[pair.a].mass + solver->traits.items[pair.b].mass > 0;
}

static void list_pairs(crm_island *island) {
    crm_solver *solver = &island->solver;
    const crm_body_pair *pairs = island->pairs.items;
    for (size_t i = 0; i < solver->zones.count; i++) {
        solver->zones.items[i].pairs.count = 0;
    }
    for (uint32_t i = 0; is_zoned(island) && i < island->pairs.count; i++) {
        if (wants_row(solver, pairs[i])) {
            crm_u32s *list = &solver->zones.items[zone_of(solver, pairs[i])].pairs;
            CRM_KEEP(island, *list, i);
        }
    }
    crm_u32s *all = &solver->zones.items[0].pairs;
    if (!is_zoned(island) && CRM_FIT(island, *all, island->pairs.count + 1)) {
        size_t count = 0;
        for (uint32_t i = 0; i < island->pairs.count; i++) {
            all->items[count] = i;
            count += wants_row(solver, pairs[i]);
        }
        all->count = count;
    }
}

/* Each row takes the first colour that neither body has. Past those that a mask holds, it takes the
 * next after theirs. A body has colours in its own zone, in the one before, and in the last. */
static inline uint32_t colour_rows(crm_island *island, uint32_t number, bool is_last) {
    const crm_solver *solver = &island->solver;
    const crm_zone *zone = &solver->zones.items[number];
    const uint32_t last = is_last ? 0 : (uint32_t)island->bodies.count;
    uint64_t *masks = solver->colour_masks.items;
    uint32_t colours = 0;
    const crm_body_pair *pairs = island->pairs.items;
    const uint32_t *listed = zone->pairs.items;
    uint32_t *colour_of = zone->colours.items;
    for (size_t i = 0, count = zone->pairs.count; i < count; i++) {
        crm_body_pair pair = pairs[listed[i]];
        uint32_t a = pair.a + last * (1 + (pair.a / CRM_ZONE_BODIES != number));
        uint32_t b = pair.b + last * (1 + (pair.b / CRM_ZONE_BODIES != number));
        uint64_t unused = ~(masks[a] | masks[b]);
        uint32_t colour = 0;
        if (unused) {
            colour = (uint32_t)__builtin_ctzll(unused);
            masks[a] |= unused & -unused;
            masks[b] |= unused & -unused;
        } else {
            uint32_t *floors = solver->colour_floors.items;
            colour = floors[a] > floors[b] ? floors[a] : floors[b];
            floors[a] = floors[b] = colour + 1;
            colour += CRM_COLOURS;
        }
        colour_of[i] = colour;
        colours = colour < colours ? colours : colour + 1;
    }
    return colours;
}

/* Leaves each colour's count of rows in `back`. */
static void colour_zones(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    for (uint32_t number = (uint32_t)from; number < to; number++) {
        crm_zone *zone = &island->solver.zones.items[number];
        zone->failed = !CRM_RESIZE(island->runtime, zone->colours, zone->pairs.count);
        uint32_t colours = zone->failed ? 0
                           : number == last_zone(&island->solver)
                               ? colour_rows(island, number, true)
                               : colour_rows(island, number, false);
        zone->failed = zone->failed || !CRM_RESIZE(island->runtime, zone->front, colours) ||
                       !CRM_RESIZE(island->runtime, zone->back, colours);
        if (colours && !zone->failed) {
            memset(zone->back.items, 0, colours * sizeof(uint32_t));
            for (size_t i = 0; i < zone->colours.count; i++) {
                zone->back.items[zone->colours.items[i]]++;
            }
        }
    }
}

static void complete(crm_island *island, crm_iteration *iteration) {
    const crm_solver *solver = &island->solver;
    iteration->blocks = solver->blocks.items;
    iteration->rolls = solver->rolls.count ? solver->rolls.items : NULL;
    iteration->closing = solver->closing.items;
    iteration->velocity = solver->velocity.items;
    iteration->before = solver->before.items;
    iteration->place = solver->place.items;
    iteration->shift = solver->shift.items;
    iteration->traits = solver->traits.items;
    iteration->ahead = (float)(CRM_MOST_GROWTH * solver->wanted / island->context->dt);
    iteration->per_inertia = (float)island->context->per_inertia;
    iteration->grip = 1 / (1 + iteration->per_inertia);
}

/* Returns the greatest offset. Unless bodies have been placed, or are being corrected, any overlap
 * is the solver's own, and is left to its springs. */
static float prepare_blocks(crm_island *island, uint32_t first, uint32_t end, bool placed) {
    /* Under a pull, springs may take as much overlap as weight would press in anyway. */
    float slop = island->solver.pile_pull > 0 ? (float)CRM_SAG : CRM_LAST_OFFSET;
    crm_iteration iteration = {.pass = CRM_PASS_PREPARE,
                               .slop = placed || island->solver.offset > 0 ? slop : INFINITY};
    crm_extremes found = {0};
    complete(island, &iteration);
    CRM_KERNEL_FOR(island->runtime, crm_rows)(&iteration, first, end, &found);
    return found.offset;
}

/* Cached contacts fill a colour from the front and the rest from the back, so that the solver can
 * skip whole blocks. */
static void fill_zones(crm_island *island, const void *contacts, size_t from, size_t to) {
    bool placed = !island->solver.laid_out || island->context->grows || island->reborn.count;
    for (uint32_t number = (uint32_t)from; number < to; number++) {
        crm_zone *zone = &island->solver.zones.items[number];
        uint32_t *front = zone->front.items, *back = zone->back.items;
        for (size_t i = 0; i < zone->back.count; i++) {
            for (uint32_t row = back[i]; row % CRM_LANES; row++) {
                crm_row_blank(&island->solver, row, (uint32_t)island->bodies.count + number);
            }
        }
        for (size_t i = 0; i < zone->pairs.count; i++) {
            crm_body_pair *pair = &island->pairs.items[zone->pairs.items[i]];
            uint32_t colour = zone->colours.items[i], cached = pair->row != CRM_NOBODY;
            uint32_t ends[] = {back[colour] - 1, front[colour]};
            zone->colours.items[i] = pair->row;
            pair->row = ends[cached];
            front[colour] += cached;
            back[colour] -= !cached;
        }
        crm_rows_enter(island, zone->pairs.items, zone->pairs.count, contacts, zone->colours.items);
        zone->extremes.offset = prepare_blocks(island, zone->first, zone->end, placed);
    }
}

static bool fit_blocks(crm_island *island, size_t count) {
    crm_solver *solver = &island->solver;
    return CRM_FIT(island, solver->blocks, count) && CRM_FIT(island, solver->closing, count) &&
           CRM_FIT(island, solver->rolls, island->context->rolling ? count : 0);
}

static bool open_zones(crm_island *island) {
    crm_solver *solver = &island->solver;
    size_t bodies = island->bodies.count;
    size_t count = is_zoned(island) ? (bodies + CRM_ZONE_BODIES - 1) / CRM_ZONE_BODIES + 1 : 1;
    if (!CRM_FIT(island, solver->zones, count)) {
        return false;
    }
    for (; solver->zones_made < count; solver->zones_made++) {
        solver->zones.items[solver->zones_made] = (crm_zone){0};
    }
    size_t masks = is_zoned(island) ? 3 * bodies : bodies;
    if (!CRM_FIT(island, solver->colour_masks, masks) ||
        !CRM_FIT(island, solver->colour_floors, masks)) {
        return false;
    }
    memset(solver->colour_masks.items, 0, masks * sizeof(uint64_t));
    memset(solver->colour_floors.items, 0, masks * sizeof(uint32_t));
    list_pairs(island);
    return !island->failed;
}

void crm_rows_lay_out(crm_island *island, const crm_cached_contact *contacts) {
    crm_solver *solver = &island->solver;
    if (!open_zones(island)) {
        return;
    }
    crm_island_for(island, colour_zones, NULL, solver->zones.count, 2);
    uint32_t blocks = 0;
    for (crm_zone *zone = solver->zones.items; zone <= &solver->zones.items[last_zone(solver)];
         zone++) {
        island->failed |= zone->failed;
        zone->first = blocks;
        for (size_t i = 0; i < zone->back.count && !zone->failed; i++) {
            uint32_t rows = zone->back.items[i];
            zone->front.items[i] = blocks * CRM_LANES;
            zone->back.items[i] += blocks * CRM_LANES;
            blocks += (rows + CRM_LANES - 1) / CRM_LANES;
        }
        zone->end = blocks;
    }
    if (!island->failed && fit_blocks(island, blocks)) {
        /* A touch rule reads its bodies, which may write them. */
        crm_island_for(island, fill_zones, contacts, solver->zones.count,
                       island->broad->any_rules ? solver->zones.count : 2);
    }
    solver->offset = 0;
    for (size_t i = 0; i < solver->zones.count; i++) {
        solver->offset = (float)greater(solver->offset, solver->zones.items[i].extremes.offset);
    }
    solver->late_blocks = blocks;
    solver->joined.count = 0;
    solver->laid_out = !island->failed;
}

/* A blank row of the block, unless either body is in it. */
static uint32_t free_lane(const crm_block *block, uint32_t a, uint32_t b) {
    uint32_t taken = 0, lane = CRM_NOBODY;
    for (uint32_t i = CRM_LANES; i--;) {
        taken |= (block->a[i] == a) | (block->a[i] == b) | (block->b[i] == a) | (block->b[i] == b);
        lane = block->a[i] == block->b[i] ? i : lane;
    }
    return taken ? CRM_NOBODY : lane;
}

static uint32_t late_row(crm_island *island, uint32_t a, uint32_t b) {
    crm_solver *solver = &island->solver;
    uint32_t count = (uint32_t)solver->blocks.count;
    uint32_t first = count - solver->late_blocks > LATE_BLOCKS_OPEN ? count - LATE_BLOCKS_OPEN
                                                                    : solver->late_blocks;
    for (uint32_t number = first; number < count; number++) {
        uint32_t lane =
            free_lane(&solver->blocks.items[number], a * CRM_BODY_BYTES, b * CRM_BODY_BYTES);
        if (lane != CRM_NOBODY) {
            return number * CRM_LANES + lane;
        }
    }
    if (!fit_blocks(island, count + 1)) {
        return CRM_NOBODY;
    }
    for (uint32_t lane = 0; lane < CRM_LANES; lane++) {
        crm_row_blank(solver, count * CRM_LANES + lane,
                      (uint32_t)island->bodies.count + last_zone(solver));
    }
    solver->closing.items[count] = 0;
    solver->zones.items[last_zone(solver)].end = count + 1;
    return count * CRM_LANES;
}

static bool is_solved(const crm_solver *solver, uint32_t row) {
    const crm_block *block = &solver->blocks.items[row / CRM_LANES];
    return block->share_a[row % CRM_LANES] + block->share_b[row % CRM_LANES] > 0;
}

static void give_rows(crm_island *island, uint32_t body) {
    crm_solver *solver = &island->solver;
    const crm_neighbour *entries = crm_neighbours_of(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].neighbours.count; i++) {
        crm_body_pair *pair = &island->pairs.items[entries[i].pair];
        if (!wants_row(solver, *pair) ||
            (pair->row != CRM_NOBODY && is_solved(solver, pair->row))) {
            continue;
        }
        pair->row = pair->row == CRM_NOBODY ? late_row(island, pair->a, pair->b) : pair->row;
        if (pair->row != CRM_NOBODY) {
            uint32_t block = pair->row / CRM_LANES;
            bool placed = island->bodies.items[pair->a].reborn != CRM_NOBODY ||
                          island->bodies.items[pair->b].reborn != CRM_NOBODY;
            crm_rows_enter(island, &entries[i].pair, 1, NULL, NULL);
            solver->offset =
                (float)greater(solver->offset, prepare_blocks(island, block, block + 1, placed));
        }
    }
}

/* Keeps the contacts, and takes all rows away. */
static void cache_contacts(crm_island *island) {
    crm_solver *solver = &island->solver;
    if (!CRM_FIT(island, solver->cached, island->pairs.count)) {
        return;
    }
    double to_force = 1 / crm_per_force(solver);
    for (uint32_t i = 0; i < island->pairs.count; i++) {
        crm_body_pair *pair = &island->pairs.items[i];
        bool kept =
            pair->row != CRM_NOBODY &&
            crm_row_holds(&solver->blocks.items[pair->row / CRM_LANES], pair->row % CRM_LANES, 0);
        if (kept) {
            crm_row_to_contact(island, *pair, to_force, &solver->cached.items[i]);
        }
        pair->row = kept ? i : CRM_NOBODY;
    }
}

/* An impact has given each stale body a new path, which began the substep somewhere else. With
 * their old gaps, its rows would take a blow that is yet to arrive, and without its rebound. */
static void follow_changes(crm_island *island, size_t changed) {
    const crm_solver *solver = &island->solver;
    crm_u32s *rows = &island->found;
    rows->count = 0;
    for (size_t i = 0; i < changed; i++) {
        const crm_neighbour *entries = crm_neighbours_of(island, solver->stale.items[i]);
        size_t count = rows->count,
               most = island->bodies.items[solver->stale.items[i]].neighbours.count;
        if (!CRM_FIT(island, *rows, count + most)) {
            return;
        }
        for (size_t k = 0; k < most; k++) {
            uint32_t row = rows->items[count] = island->pairs.items[entries[k].pair].row;
            count += row != CRM_NOBODY;
        }
        rows->count = count;
    }
    /* In a loop of their own, the waits for the rows' memory overlap. */
    for (size_t i = 0; i < rows->count; i++) {
        crm_block *block = &solver->blocks.items[rows->items[i] / CRM_LANES];
        uint32_t lane = rows->items[i] % CRM_LANES;
        crm_f4 moved = solver->place.items[block->a[lane] / CRM_BODY_BYTES] -
                       solver->place.items[block->b[lane] / CRM_BODY_BYTES];
        block->separation[lane] = (block->x[lane] + moved[0]) * block->nx[lane] +
                                  (block->y[lane] + moved[1]) * block->ny[lane] -
                                  block->reach[lane];
    }
}

bool crm_rows_update(crm_island *island) {
    crm_solver *solver = &island->solver;
    size_t changed = solver->stale.count;
    crm_floats_update(island);
    /* Late rows are solved by one thread, and leave blanks behind when they go. */
    if (island->context->grows ||
        solver->blocks.count - solver->late_blocks > solver->late_blocks / 2 + LATE_BLOCKS_OPEN) {
        cache_contacts(island);
        return false;
    }
    follow_changes(island, changed);
    for (size_t i = 0; i < solver->joined.count; i++) {
        give_rows(island, solver->joined.items[i]);
    }
    solver->joined.count = 0;
    return true;
}

typedef struct half {
    const crm_iteration *iteration;
    crm_row_kernel *kernel;
    size_t parity;
} half;

static void iterate_zones(crm_island *island, const void *data, size_t from, size_t to) {
    const half *work = data;
    for (size_t i = from; i < to; i++) {
        crm_zone *zone = &island->solver.zones.items[2 * i + work->parity];
        zone->extremes = (crm_extremes){0};
        work->kernel(work->iteration, zone->first, zone->end, &zone->extremes);
    }
}

crm_extremes crm_rows_iterate(crm_island *island, crm_iteration *iteration) {
    crm_solver *solver = &island->solver;
    complete(island, iteration);
    half work = {iteration, CRM_KERNEL_FOR(island->runtime, crm_rows), 0};
    size_t last = last_zone(solver);
    for (; last && work.parity < 2; work.parity++) {
        crm_island_for(island, iterate_zones, &work, (last + 1 - work.parity) / 2, 1);
    }
    crm_extremes all = {0};
    for (size_t i = 0; i < last; i++) {
        crm_extremes own = solver->zones.items[i].extremes;
        all.speed_squared = (float)greater(all.speed_squared, own.speed_squared);
        all.impulse = (float)greater(all.impulse, own.impulse);
        all.overlap = (float)greater(all.overlap, own.overlap);
        all.offset = (float)greater(all.offset, own.offset);
        all.sinking = (float)greater(all.sinking, own.sinking);
        for (int lane = 0; lane < CRM_LANES; lane++) {
            all.virial[lane] += own.virial[lane];
        }
    }
    work.kernel(iteration, solver->zones.items[last].first, solver->zones.items[last].end, &all);
    return all;
}
