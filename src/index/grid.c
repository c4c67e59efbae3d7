/* Sorts circles into the grid: into rows first, then each row into cells while it is in cache. */
#include "index/grid.h"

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
    int32_t parts;
    size_t cursor_stride;
} build_job;

static inline uint32_t place(const crm_grid_plan *plan, vec at, double r, crm_grid_circle *circle) {
    uint64_t x = crm_grid_fix(crm_grid_units(&plan->x, at.x));
    uint64_t y = crm_grid_fix(crm_grid_units(&plan->y, at.y));
    if (__builtin_expect(r >= 0 && r <= plan->cutoff && (x | y) < 2 * (uint64_t)CRM_GRID_RANGE,
                         1)) {
        circle->x = (uint32_t)x;
        circle->y = (uint32_t)y;
        circle->r = (uint32_t)(int32_t)(r * plan->r_scale + plan->r_slack);
        return crm_grid_cell((uint32_t)y, plan->y.cells);
    }
    return plan->y.cells + !(r >= 0);
}

static void count_rows(void *data, int32_t part) {
    const build_job *job = data;
    const crm_grid_plan plan = job->grid->plan;
    const crm_discs discs = *job->discs;
    uint32_t *counts = job->grid->cursors.items + job->cursor_stride * (size_t)part;
    memset(counts, 0, job->cursor_stride * sizeof *counts);
    size_t end = crm_part_start(discs.count, part + 1, job->parts);
    for (size_t i = crm_part_start(discs.count, part, job->parts); i < end; i++) {
        crm_grid_circle unused;
        counts[place(&plan, discs.at[i], discs.r[i], &unused)]++;
    }
}

static void start_rows(const build_job *job) {
    crm_grid *grid = job->grid;
    uint32_t rows = grid->plan.y.cells, start = 0;
    for (uint32_t row = 0; row <= rows; row++) {
        grid->row_starts.items[row] = start;
        for (int32_t part = 0; part < job->parts; part++) {
            uint32_t *cursor = &grid->cursors.items[job->cursor_stride * (size_t)part + row];
            uint32_t count = *cursor;
            *cursor = start;
            start += count;
        }
    }
    grid->row_starts.items[rows + 1] = start;
    grid->count = grid->row_starts.items[rows];
}

static void fill_rows(void *data, int32_t part) {
    const build_job *job = data;
    const crm_grid_plan plan = job->grid->plan;
    const crm_discs discs = *job->discs;
    uint32_t *cursors = job->grid->cursors.items + job->cursor_stride * (size_t)part;
    crm_grid_circle *circles = (crm_grid_circle *)job->grid->words.items;
    size_t end = crm_part_start(discs.count, part + 1, job->parts);
    for (size_t i = crm_part_start(discs.count, part, job->parts); i < end; i++) {
        crm_grid_circle circle = {.id = (uint32_t)i};
        uint32_t row = place(&plan, discs.at[i], discs.r[i], &circle);
        if (row <= plan.y.cells) {
            circles[cursors[row]++] = circle;
        }
    }
}

static void sort_row(const crm_grid *grid, uint32_t row, crm_grid_share *share) {
    uint32_t columns = grid->plan.x.cells, first = grid->row_starts.items[row];
    size_t count = grid->row_starts.items[row + 1] - first;
    uint32_t *words = grid->words.items + 4 * (size_t)first;
    uint32_t *starts = grid->cell_starts.items + (size_t)row * (columns + 1);
    crm_grid_circle *circles = grid->scratch.items + share->scratch;
    memcpy(circles, words, count * sizeof *circles);
    memset(starts, 0, (columns + 1) * sizeof *starts);

    uint64_t crowding = 0;
    uint32_t largest = share->largest;
    for (size_t i = 0; i < count; i++) {
        crowding += starts[crm_grid_cell(circles[i].x, columns)]++;
        largest = circles[i].r > largest ? circles[i].r : largest;
    }
    share->crowding += 2 * crowding;
    share->largest = largest;
    for (uint32_t column = 0, end = 0; column <= columns; column++) {
        end += starts[column];
        starts[column] = end;
    }
    for (size_t i = count; i-- > 0;) {
        crm_grid_circle circle = circles[i];
        uint32_t *slot = words + --starts[crm_grid_cell(circle.x, columns)];
        slot[0] = circle.x;
        slot[count] = circle.y;
        slot[2 * count] = circle.r;
        slot[3 * count] = circle.id;
    }
}

static void sort_rows(void *data, int32_t part) {
    const build_job *job = data;
    crm_grid_share share = job->grid->shares.items[part];
    for (uint32_t row = share.first_row; row < share.end_row; row++) {
        sort_row(job->grid, row, &share);
    }
    job->grid->shares.items[part] = share;
}

uint32_t crm_grid_part_start(const crm_grid *grid, int32_t part, int32_t parts) {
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

/* Builds by the grid's plan, and gives the mean count of the others in a circle's cell. */
static bool sort_circles(const crm_runtime *runtime, crm_grid *grid, const crm_discs *discs,
                         double *crowding) {
    size_t rows = grid->plan.y.cells;
    build_job job = {grid, discs, crm_parts(runtime, discs->count, GRAIN), rows + 2 + WORDS_A_LINE};
    if (!CRM_RESERVE(runtime, grid->words, 4 * discs->count + CRM_GRID_WINDOW) ||
        !CRM_RESERVE(runtime, grid->row_starts, rows + 2) ||
        !CRM_RESERVE(runtime, grid->cell_starts, rows * (grid->plan.x.cells + 1)) ||
        !CRM_RESERVE(runtime, grid->cursors, job.cursor_stride * (size_t)job.parts) ||
        !CRM_RESERVE(runtime, grid->shares, job.parts)) {
        return false;
    }
    crm_parallel(runtime, count_rows, &job, job.parts);
    start_rows(&job);
    if (!share_rows(runtime, grid, job.parts)) {
        return false;
    }
    memset(grid->words.items + 4 * (size_t)grid->count, 0, CRM_GRID_WINDOW * sizeof(uint32_t));
    crm_parallel(runtime, fill_rows, &job, job.parts);
    crm_parallel(runtime, sort_rows, &job, job.parts);
    uint64_t meetings = 0;
    grid->largest = 0;
    for (int32_t part = 0; part < job.parts; part++) {
        const crm_grid_share *share = &grid->shares.items[part];
        meetings += share->crowding;
        grid->largest = share->largest > grid->largest ? share->largest : grid->largest;
    }
    *crowding = (double)meetings / greater(grid->count, 1);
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
        crm_list_add(aside, discs, circles[i].id);
    }
    return true;
}

/* A circle set aside looks through all the cells under it, whatever was folded onto them. */
static double aside_visits(const crm_grid *grid, const crm_list *aside) {
    double visits = 0;
    for (uint32_t i = 0; i < aside->count; i++) {
        double turns = (2 * aside->r[i] + aside->margin) / CRM_GRID_TURN;
        visits +=
            lesser(turns * grid->plan.y.scale, 1) *
            (lesser(turns * grid->plan.x.scale, 1) + (double)grid->plan.y.cells / grid->count);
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
    CRM_RELEASE(runtime, grid->cell_starts);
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
            vec at = discs->at[circles.x[3 * circles.count + i]];
            vec min = {cell_edge(x, at.x, column), cell_edge(y, at.y, row)};
            first = i == circles.cell_starts[column] ? cells->count : first;
            if (!count_in_cell(runtime, cells, first, (carom_cell){min, vec_add(min, size), 1})) {
                return false;
            }
        }
    }
    return true;
}
