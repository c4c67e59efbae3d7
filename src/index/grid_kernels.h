/* The grid's filter in floats, and the search round one circle. */
#ifndef CRM_INDEX_GRID_KERNELS_H
#define CRM_INDEX_GRID_KERNELS_H

#include "base/simd.h"
#include "index/grid.h"

enum {
    WINDOW = SIMD_BYTES ? CRM_GRID_WINDOW : 1
};

/* A circle in the grid's units. */
typedef struct probe {
    uint32_t x, y;
    float r, aspect;
    int r_shift;
} probe;

SIMD_INLINE void row_prefetch(crm_grid_row row, size_t i) {
    for (size_t field = 0; field < 3; field++) {
        __builtin_prefetch(row.x + field * row.count + i);
    }
}

SIMD_INLINE uint32_t may_touch(u32s across, u32s up, f32s reach, float aspect) {
    f32s dx = f32s_from_signed(across), dy = f32s_from_signed(up) * aspect;
    return f32s_at_most(dx * dx + dy * dy, reach * reach);
}

/* Bit k tells of the row's circle begin + k, up to a window of them. */
SIMD_INLINE uint32_t window_hits(crm_grid_row row, size_t begin, size_t end, probe circle) {
    uint32_t hits = 0;
    for (size_t k = 0; k < WINDOW; k += LANES_32) {
        const uint32_t *x = row.x + begin + k;
        hits |=
            may_touch(circle.x - u32s_load(x), circle.y - u32s_load(x + row.count),
                      f32s_from_signed(u32s_load(x + 2 * row.count) >> circle.r_shift) + circle.r,
                      circle.aspect)
            << k;
    }
    return hits & low_bits((uint32_t)(end - begin < WINDOW ? end - begin : WINDOW));
}

/* The cells that a circle reaches along an axis. They may run past the last and on from 0. */
typedef struct span {
    uint32_t place, first, count;
} span;

SIMD_INLINE span span_of(const crm_grid_axis *axis, double at, double reach, double period) {
    double units = crm_grid_units(axis, at);
    if (__builtin_expect(fabs(units) > CRM_GRID_RANGE, 0)) {
        if (period <= 0 && fabs(units) > 1.5 * (CRM_GRID_RANGE + reach)) {
            return (span){0};
        }
        units -= CRM_GRID_TURN * rint(units / CRM_GRID_TURN);
    }
    uint64_t fixed = (uint64_t)(int64_t)units;
    uint64_t whole_reach = (uint64_t)(int64_t)lesser(reach, CRM_GRID_TURN);
    uint64_t low = (uint32_t)(fixed - whole_reach);
    uint32_t first = crm_grid_cell(low, axis->cells);
    uint32_t count = crm_grid_cell(low + 2 * whole_reach, axis->cells) - first + 1;
    return (span){(uint32_t)fixed, first, count < axis->cells ? count : axis->cells};
}

SIMD_INLINE crm_grid_row row_of_span(const crm_grid *grid, span up, uint32_t k) {
    uint32_t row = up.first + k, rows = grid->plan.y.cells;
    return crm_grid_row_at(grid, row < rows ? row : row - rows);
}

SIMD_INLINE bool gather_run(const crm_runtime *runtime, uint32_t id_mask, crm_grid_row row,
                            size_t begin, size_t end, probe circle, crm_u32s *found) {
    if (!CRM_RESERVE(runtime, *found, found->count + (end - begin))) {
        return false;
    }
    do {
        const uint32_t *tags = row.x + 2 * row.count + begin;
        for (uint32_t hits = window_hits(row, begin, end, circle); hits; hits &= hits - 1) {
            found->items[found->count++] = tags[__builtin_ctz(hits)] & id_mask;
        }
        begin += WINDOW;
    } while (begin < end);
    return true;
}

typedef struct aim {
    span across, up;
    float r;
} aim;

SIMD_INLINE aim aim_at(const crm_grid *grid, vec period, vec at, double r) {
    const crm_grid_plan *plan = &grid->plan;
    /* Far from the origin, a place is rounded by more than the plan allows for. */
    double blur = 0x1p-50 * (fabs(at.x - plan->x.origin) + fabs(at.y - plan->y.origin));
    double own = (r + blur) * plan->r_scale + plan->r_slack, reach = own + grid->largest;
    aim target = {span_of(&plan->x, at.x, reach, period.x),
                  span_of(&plan->y, at.y, reach / plan->aspect, period.y),
                  (float)lesser(own, 0x1p60)};
    target.up.count = target.across.count ? target.up.count : 0;
    return target;
}

/* A query waits for its cells and then for their circles. Several can wait side by side. */
static void grid_prefetch(const crm_grid *grid, vec period, const vec *at, const double *r,
                          size_t count) {
    aim targets[CRM_INDEX_BATCH];
    for (size_t i = 0; i < count; i++) {
        targets[i] = aim_at(grid, period, at[i], r[i]);
        for (uint32_t k = 0; k < targets[i].up.count; k++) {
            __builtin_prefetch(row_of_span(grid, targets[i].up, k).cell_starts +
                               targets[i].across.first);
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < targets[i].up.count; k++) {
            crm_grid_row row = row_of_span(grid, targets[i].up, k);
            size_t begin = row.cell_starts[targets[i].across.first];
            row_prefetch(row, begin);
            row_prefetch(row, begin + WINDOW - 1);
        }
    }
}

static bool grid_gather(const crm_runtime *runtime, const crm_grid *grid, vec period, vec at,
                        double r, crm_u32s *found) {
    const crm_grid_plan *plan = &grid->plan;
    aim target = aim_at(grid, period, at, r);
    probe circle = {target.across.place, target.up.place, target.r, plan->aspect, plan->r_shift};
    uint32_t columns = plan->x.cells, end = target.across.first + target.across.count;
    for (uint32_t k = 0; k < target.up.count; k++) {
        crm_grid_row row = row_of_span(grid, target.up, k);
        if (!gather_run(runtime, plan->id_mask, row, row.cell_starts[target.across.first],
                        row.cell_starts[end < columns ? end : columns], circle, found) ||
            (end > columns && !gather_run(runtime, plan->id_mask, row, 0,
                                          row.cell_starts[end - columns], circle, found))) {
            return false;
        }
    }
    return true;
}

#endif
