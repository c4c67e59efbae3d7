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

SIMD_INLINE bool disc_touches(const crm_discs *discs, uint32_t id, vec at, double r,
                              double margin) {
    vec offset = vec_nearest_image(vec_sub(discs->at[id], at), discs->period);
    double sum = discs->r[id] + r + margin;
    return vec_dot(offset, offset) <= sum * sum;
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

/* Appends what passes the filter, and starts to fetch those discs for the touch test. */
SIMD_INLINE bool gather_run(const crm_runtime *runtime, const crm_discs *discs, uint32_t id_mask,
                            crm_grid_row row, size_t begin, size_t end, probe circle,
                            crm_u32s *found) {
    if (!CRM_RESERVE(runtime, *found, found->count + (end - begin))) {
        return false;
    }
    do {
        const uint32_t *tags = row.x + 2 * row.count + begin;
        for (uint32_t hits = window_hits(row, begin, end, circle); hits; hits &= hits - 1) {
            uint32_t id = tags[__builtin_ctz(hits)] & id_mask;
            __builtin_prefetch(discs->at + id);
            __builtin_prefetch(discs->r + id);
            found->items[found->count++] = id;
        }
        begin += WINDOW;
    } while (begin < end);
    return true;
}

static bool grid_query(const crm_runtime *runtime, const crm_grid *grid, const crm_discs *discs,
                       vec at, double r, double margin, crm_u32s *found) {
    const crm_grid_plan *plan = &grid->plan;
    /* Far from the origin, a place is rounded by more than the plan allows for. */
    double blur = 0x1p-50 * (fabs(at.x - plan->x.origin) + fabs(at.y - plan->y.origin));
    double own = (r + blur) * plan->r_scale + plan->r_slack, reach = own + grid->largest;
    span across = span_of(&plan->x, at.x, reach, discs->period.x);
    span up = span_of(&plan->y, at.y, reach / plan->aspect, discs->period.y);
    probe circle = {across.place, up.place, (float)lesser(own, 0x1p60), plan->aspect,
                    plan->r_shift};
    uint32_t columns = plan->x.cells, end = across.first + across.count;
    size_t kept = found->count;
    /* A query mostly waits for memory, so its rows are fetched side by side. */
    for (uint32_t k = 0; k < up.count; k++) {
        crm_grid_row row = row_of_span(grid, up, k);
        row_prefetch(row, row.cell_starts[across.first]);
    }
    for (uint32_t k = 0; across.count && k < up.count; k++) {
        crm_grid_row row = row_of_span(grid, up, k);
        if (!gather_run(runtime, discs, plan->id_mask, row, row.cell_starts[across.first],
                        row.cell_starts[end < columns ? end : columns], circle, found) ||
            (end > columns && !gather_run(runtime, discs, plan->id_mask, row, 0,
                                          row.cell_starts[end - columns], circle, found))) {
            found->count = kept;
            return false;
        }
    }
    for (size_t i = kept; i < found->count; i++) {
        uint32_t id = found->items[i];
        found->items[kept] = id;
        kept += disc_touches(discs, id, at, r, margin);
    }
    found->count = kept;
    return true;
}

#endif
