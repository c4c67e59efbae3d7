/* Sorts circles into the grid: into rows first, then each row into cells while it is in cache. */
#include "index/grid.h"

#include "index/kernels.h"

#include <string.h>

enum {
    GRAIN = 4096,
    WORDS_A_LINE = 16, /* of the cache */
    /* Mean counts of the others in a circle's cell, past which a tighter grid is tried, and past
     * which the quadtree is faster. */
    ROOMY_CROWDING = 8,
    MOST_CROWDING = 48,
    MOST_ASIDE_VISITS = 64 /* to each circle in the grid, by those set aside */
};

/* After the grid's own rows come one for the circles set aside and one for those left out. */
typedef struct build_job {
    crm_grid *grid;
    const crm_discs *discs;
    const crm_index_kernels *kernels;
    int32_t parts;
    size_t cursor_stride;
} build_job;

static void count_rows(void *data, int32_t part) {
    const build_job *job = data;
    uint32_t *counts = job->grid->cursors.items + job->cursor_stride * (size_t)part;
    memset(counts, 0, job->cursor_stride * sizeof *counts);
    job->kernels->count_rows(&job->grid->plan, job->discs,
                             crm_part_start(job->discs->count, part, job->parts),
                             crm_part_start(job->discs->count, part + 1, job->parts), counts);
}

static void start_rows(const build_job *job) {
    crm_grid *grid = job->grid;
    uint32_t rows = grid->plan.y.cells, start = 0;
    for (uint32_t row = 0; row < rows + 2; row++) {
        grid->row_starts.items[row] = start;
        for (int32_t part = 0; part < job->parts; part++) {
            uint32_t *cursor = &grid->cursors.items[job->cursor_stride * (size_t)part + row];
            uint32_t count = *cursor;
            *cursor = start;
            start += count;
        }
    }
    grid->count = grid->row_starts.items[rows];
}

static void fill_rows(void *data, int32_t part) {
    const build_job *job = data;
    crm_grid *grid = job->grid;
    grid->shares.items[part].spread = job->kernels->fill_rows(
        &grid->plan, job->discs, crm_part_start(job->discs->count, part, job->parts),
        crm_part_start(job->discs->count, part + 1, job->parts),
        grid->cursors.items + job->cursor_stride * (size_t)part,
        (crm_grid_circle *)grid->words.items);
}

/* Returns how many pairs share a cell. */
static uint64_t sort_row(const crm_grid *grid, uint32_t row, crm_grid_circle *circles) {
    uint32_t columns = grid->plan.x.cells, first = grid->row_starts.items[row];
    size_t count = grid->row_starts.items[row + 1] - first;
    uint32_t *words = grid->words.items + 3 * (size_t)first;
    uint32_t *starts = grid->cell_starts + (size_t)row * (columns + 1);
    memcpy(circles, words, count * sizeof *circles);
    memset(starts, 0, (columns + 1) * sizeof *starts);

    uint64_t meetings = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        meetings += starts[crm_grid_cell(circles[i].x, columns)]++;
    }
    uint32_t end = 0;
#pragma GCC unroll 4
    for (size_t column = 0; column <= columns; column++) {
        end += starts[column];
        starts[column] = end;
    }
#pragma GCC unroll 2
    for (size_t i = count; i > 0; i--) {
        crm_grid_circle circle = circles[i - 1];
        uint32_t *slot = words + --starts[crm_grid_cell(circle.x, columns)];
        slot[0] = circle.x;
        slot[count] = circle.y;
        slot[2 * count] = circle.tag;
    }
    return meetings;
}

static void sort_rows(void *data, int32_t part) {
    const build_job *job = data;
    crm_grid_share share = job->grid->shares.items[part];
    for (uint32_t row = share.first_row; row < share.end_row; row++) {
        share.meetings += sort_row(job->grid, row, job->grid->scratch.items + share.scratch);
    }
    job->grid->shares.items[part] = share;
}

static bool share_rows(const crm_runtime *runtime, crm_grid *grid, int32_t parts) {
    size_t scratch = 0;
    for (int32_t part = 0; part < parts; part++) {
        crm_grid_share share = {.first_row = crm_grid_part_start(grid, part, parts),
                                .end_row = crm_grid_part_start(grid, part + 1, parts),
                                .scratch = scratch};
        size_t longest = 0;
        for (uint32_t row = share.first_row; row < share.end_row; row++) {
            size_t count = grid->row_starts.items[row + 1] - grid->row_starts.items[row];
            longest = count > longest ? count : longest;
        }
        scratch += longest + WORDS_A_LINE;
        grid->shares.items[part] = share;
    }
    return CRM_RESERVE(runtime, grid->scratch, scratch);
}

/* A tag's radius is too large by the slack and by twice what an id can add, and each place is off
 * by a unit. The share of the largest radius covers r_scale and the floats. */
static float doubt_of(const crm_grid *grid, crm_grid_spread spread) {
    const crm_grid_plan *plan = &grid->plan;
    double excess = 8 * greater(plan->aspect, 1) + 8 +
                    2 * (double)(plan->id_mask >> plan->r_shift) + 0x1p-14 * grid->largest;
    double reach = grid->largest + excess;
    bool folded = (!plan->x.is_period && spread.x + reach >= CRM_GRID_TURN / 2) ||
                  (!plan->y.is_period && spread.y + reach / plan->aspect + 2 >= CRM_GRID_TURN / 2);
    return folded ? INFINITY : (float)(2 * excess);
}

/* Builds by the grid's plan, and gives the mean count of the others in a circle's cell. */
static bool sort_circles(const crm_runtime *runtime, crm_grid *grid, const crm_discs *discs,
                         double *crowding) {
    size_t rows = grid->plan.y.cells;
    build_job job = {grid, discs, crm_index_kernels_for(runtime),
                     crm_parts(runtime, discs->count, GRAIN), rows + 2 + WORDS_A_LINE};
    size_t circle_words = 3 * discs->count + CRM_GRID_OVERHANG;
    if (!CRM_RESERVE(runtime, grid->words, circle_words + rows * (grid->plan.x.cells + 1)) ||
        !CRM_RESERVE(runtime, grid->row_starts, rows + 2) ||
        !CRM_RESERVE(runtime, grid->cursors, job.cursor_stride * (size_t)job.parts) ||
        !CRM_RESERVE(runtime, grid->shares, job.parts)) {
        return false;
    }
    grid->cell_starts = grid->words.items + circle_words;
    crm_parallel(runtime, count_rows, &job, job.parts);
    start_rows(&job);
    if (!share_rows(runtime, grid, job.parts)) {
        return false;
    }
    memset(grid->words.items + 3 * (size_t)grid->count, 0, CRM_GRID_OVERHANG * sizeof(uint32_t));
    crm_parallel(runtime, fill_rows, &job, job.parts);
    crm_parallel(runtime, sort_rows, &job, job.parts);
    uint64_t meetings = 0;
    crm_grid_spread spread = {0};
    for (int32_t part = 0; part < job.parts; part++) {
        meetings += grid->shares.items[part].meetings;
        spread = crm_grid_spread_join(spread, grid->shares.items[part].spread);
    }
    grid->largest = (uint32_t)ceil(spread.r * grid->plan.r_scale + grid->plan.r_slack);
    grid->doubt = doubt_of(grid, spread);
    *crowding = 2 * (double)meetings / greater(grid->count, 1);
    return true;
}

static bool list_aside(const crm_runtime *runtime, const crm_grid *grid, const crm_discs *discs,
                       crm_list *aside) {
    const crm_grid_circle *circles = (const crm_grid_circle *)grid->words.items;
    uint32_t end = grid->row_starts.items[grid->plan.y.cells + 1];
    if (!crm_list_start(runtime, aside, discs, end - grid->count)) {
        return false;
    }
    for (uint32_t i = grid->count; i < end; i++) {
        crm_list_add(aside, discs, circles[i].tag & grid->plan.id_mask);
    }
    return true;
}

/* A query looks through all the cells under it, whatever was folded onto them. */
double crm_grid_share_visited(const crm_grid *grid, double diameter) {
    double turns = diameter / CRM_GRID_TURN;
    return lesser(turns * grid->plan.y.scale, 1) *
           (lesser(turns * grid->plan.x.scale, 1) + (double)grid->plan.y.cells / grid->count);
}

static double aside_visits(const crm_grid *grid, const crm_list *aside) {
    double visits = 0;
    for (uint32_t i = 0; i < aside->count; i++) {
        visits += crm_grid_share_visited(grid, 2 * aside->r[i] + aside->margin);
    }
    return visits;
}

bool crm_grid_build(const crm_runtime *runtime, crm_grid *grid, const crm_discs *discs,
                    crm_list *aside) {
    double crowding = 0;
    crm_grid_plan plan;
    grid->count = 0;
    if (!discs->count || !crm_grid_make_plan(&grid->plan, discs, false)) {
        return true;
    }
    if (!sort_circles(runtime, grid, discs, &crowding)) {
        return false;
    }
    if (crowding > ROOMY_CROWDING && !grid->plan.tight && crm_grid_make_plan(&plan, discs, true)) {
        grid->plan = plan;
        if (!sort_circles(runtime, grid, discs, &crowding)) {
            return false;
        }
    }
    if (!list_aside(runtime, grid, discs, aside)) {
        return false;
    }
    if (crowding > MOST_CROWDING || aside->count >= grid->count ||
        aside_visits(grid, aside) > MOST_ASIDE_VISITS) {
        grid->count = 0;
    }
    return true;
}

void crm_grid_release(const crm_runtime *runtime, crm_grid *grid) {
    CRM_RELEASE(runtime, grid->words);
    CRM_RELEASE(runtime, grid->row_starts);
    CRM_RELEASE(runtime, grid->cursors);
    CRM_RELEASE(runtime, grid->scratch);
    CRM_RELEASE(runtime, grid->shares);
}

/* The lower edge of the cell that holds `at`, in the turn where it really lies. */
static double cell_edge(const crm_grid_axis *axis, double at, uint32_t cell) {
    double turn = floor(rint(crm_grid_units(axis, at)) / CRM_GRID_TURN);
    return axis->origin + (turn + (double)cell / axis->cells) * CRM_GRID_TURN / axis->scale;
}

/* Counts a circle in one of the cells from `first` on, or in a new one. */
static bool count_in_cell(const crm_runtime *runtime, crm_cells *cells, size_t first,
                          carom_cell cell) {
    for (size_t i = first; i < cells->count; i++) {
        if (vec_is_zero(vec_sub(cells->items[i].min, cell.min))) {
            cells->items[i].circles++;
            return true;
        }
    }
    return CRM_PUSH(runtime, *cells, cell);
}

bool crm_grid_cells(const crm_runtime *runtime, const crm_grid *grid, const crm_discs *discs,
                    crm_cells *cells) {
    const crm_grid_axis *x = &grid->plan.x, *y = &grid->plan.y;
    vec size = {CRM_GRID_TURN / x->scale / x->cells, CRM_GRID_TURN / y->scale / y->cells};
    for (uint32_t row = 0; row < y->cells; row++) {
        crm_grid_row circles = crm_grid_row_at(grid, row);
        size_t first = cells->count;
        for (size_t i = 0; i < circles.count; i++) {
            uint32_t column = crm_grid_cell(circles.x[i], x->cells);
            vec at = discs->at[circles.x[2 * circles.count + i] & grid->plan.id_mask];
            vec min = {cell_edge(x, at.x, column), cell_edge(y, at.y, row)};
            first = i == circles.cell_starts[column] ? cells->count : first;
            if (!count_in_cell(runtime, cells, first, (carom_cell){min, vec_add(min, size), 1})) {
                return false;
            }
        }
    }
    return true;
}
