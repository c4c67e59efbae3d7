/* A uniform grid on a torus.
 *
 * A coordinate becomes a 32-bit count of units, 2^32 to a turn of the torus, so offsets wrap by
 * overflow. A wrapped world is a whole number of turns. Far-apart clumps and outliers fold onto the
 * same cells, and cost no memory for the space between them. Folding only shortens distances and
 * radii are rounded up, so the grid never misses a pair. The test in doubles has the last word, but
 * for pairs that overlap by more than all rounding in a grid that has folded nothing.
 *
 * Circles too large for a row, or too far away to place, are set aside for the quadtree. */
#ifndef CRM_INDEX_GRID_H
#define CRM_INDEX_GRID_H

#include "index/list.h"

#define CRM_GRID_TURN 0x1p32
/* The units from the origin within which a place is right to a unit. */
#define CRM_GRID_RANGE 0x1p50
/* Added to a number of units, it leaves that rounded to a whole one in the low bits. */
#define CRM_GRID_ROUNDER 0x1.8p52

enum {
    CRM_GRID_WINDOW = 8,   /* circles tested at once */
    CRM_GRID_OVERHANG = 24 /* words that a search may read past the last circle */
};

typedef struct crm_grid_axis {
    double origin;
    double scale; /* units in a length of 1 */
    uint32_t cells;
    bool is_period; /* a turn is the world's own period, so wrapping folds nothing */
} crm_grid_axis;

typedef struct crm_grid_plan {
    crm_grid_axis x, y;
    double cutoff;           /* larger radii are set aside */
    double r_scale, r_slack; /* r * r_scale + r_slack covers the margin and all rounding */
    uint32_t id_mask;        /* see crm_grid_circle */
    int r_shift;
    float aspect; /* units of x in a unit of y */
    bool tight;   /* its cells follow the circles' size, not the room that they have */
} crm_grid_plan;

/* A tag's low bits are the id. Shifted right, the whole tag is the radius in units of x or a
 * little more. */
typedef struct crm_grid_circle {
    uint32_t x, y, tag;
} crm_grid_circle;

/* Of some circles in the grid: the largest radius, and how far they lie from the turn's middle, in
 * units. */
typedef struct crm_grid_spread {
    double r, x, y;
} crm_grid_spread;

/* One thread's share of a build. */
typedef struct crm_grid_share {
    uint32_t first_row, end_row;
    size_t scratch; /* where its own begins */
    crm_grid_spread spread;
    uint64_t meetings; /* of two circles in one cell */
} crm_grid_share;

/* All zeros is an empty grid. */
typedef struct crm_grid {
    crm_grid_plan plan;
    uint32_t count;
    uint32_t largest; /* radius, in units */
    /* A deeper overlap than this, in units, is sure. Infinite if circles were folded. */
    float doubt;
    crm_u32s words;        /* three a circle: see crm_grid_row */
    crm_u32s row_starts;   /* in circles */
    uint32_t *cell_starts; /* after the circles in `words`, so that they share huge pages */
    crm_u32s cursors;
    CRM_ARRAY(crm_grid_circle) scratch;
    CRM_ARRAY(crm_grid_share) shares;
} crm_grid;

/* A row's circles lie together in the order of their cells: every x, then every y, then every tag.
 */
typedef struct crm_grid_row {
    const uint32_t *x;
    size_t count;
    const uint32_t *cell_starts;
} crm_grid_row;

/* From a sample of the discs. False if no grid suits them, or none tighter than was tried. */
bool crm_grid_make_plan(crm_grid_plan *plan, const crm_discs *discs, bool tighter);

/* Fills `aside` with the discs that it does not take. Where a grid would be slow it takes none, and
 * leaves that list to the caller. */
bool crm_grid_build(const crm_runtime *runtime, crm_grid *grid, const crm_discs *discs,
                    crm_list *aside);
/* About how many of the grid's circles a query of this diameter looks through, as a share of all.
 */
double crm_grid_share_visited(const crm_grid *grid, double diameter);
void crm_grid_release(const crm_runtime *runtime, crm_grid *grid);
/* Appends the occupied cells, unfolded. */
bool crm_grid_cells(const crm_runtime *runtime, const crm_grid *grid, const crm_discs *discs,
                    crm_cells *cells);

/* The first row of a part, so that parts hold about as many circles each. */
static inline uint32_t crm_grid_part_start(const crm_grid *grid, int32_t part, int32_t parts) {
    size_t circle = crm_part_start(grid->count, part, parts);
    uint32_t low = part < parts ? 0 : grid->plan.y.cells, high = part ? grid->plan.y.cells : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (grid->row_starts.items[middle] < circle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static inline double crm_grid_units(const crm_grid_axis *axis, double at) {
    return (at - axis->origin) * axis->scale;
}

static inline crm_grid_spread crm_grid_spread_join(crm_grid_spread a, crm_grid_spread b) {
    return (crm_grid_spread){greater(a.r, b.r), greater(a.x, b.x), greater(a.y, b.y)};
}

/* A place past the end of the turn gives a cell past the last. */
static inline uint32_t crm_grid_cell(uint64_t place, uint32_t cells) {
    return (uint32_t)(place * cells >> 32);
}

static inline crm_grid_row crm_grid_row_at(const crm_grid *grid, uint32_t row) {
    const uint32_t *start = grid->row_starts.items + row;
    return (crm_grid_row){grid->words.items + 3 * (size_t)start[0], start[1] - start[0],
                          grid->cell_starts + (size_t)row * (grid->plan.x.cells + 1)};
}

#endif
