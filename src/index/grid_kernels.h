/* Searches of the grid: a filter in floats, then the touch test on what passes. Whether a circle
 * passes is a coin toss, so both stages write every result and count only those that they keep. */
#ifndef CRM_INDEX_GRID_KERNELS_H
#define CRM_INDEX_GRID_KERNELS_H

#include "base/simd.h"
#include "index/grid.h"
#include "index/sink.h"

enum {
    WINDOW = SIMD_BYTES ? CRM_GRID_WINDOW : 1,
    SIGHTINGS = 256
};

/* A circle in the grid's units. */
typedef struct probe {
    uint32_t x, y;
    float r, aspect;
} probe;

/* The circles of a window that passed the filter against circle `id`. */
typedef struct sighting {
    const uint32_t *ids;
    uint32_t id, hits;
} sighting;

/* Bit k tells of the row's circle begin + k, up to a window of them. */
SIMD_INLINE uint32_t window_hits(crm_grid_row row, size_t begin, size_t end, probe circle) {
    uint32_t hits = 0;
    for (size_t k = 0; k < WINDOW; k += LANES_32) {
        const uint32_t *x = row.x + begin + k;
        f32s dx = f32s_from_signed(u32s_load(x) - circle.x);
        f32s dy = f32s_from_signed(u32s_load(x + row.count) - circle.y) * circle.aspect;
        f32s sum = f32s_from_signed(u32s_load(x + 2 * row.count)) + circle.r;
        hits |= f32s_at_most(dx * dx + dy * dy, sum * sum) << k;
    }
    return hits & low_bits((uint32_t)(end - begin < WINDOW ? end - begin : WINDOW));
}

SIMD_INLINE bool disc_touches(const crm_discs *discs, uint32_t id, vec at, double r,
                              double margin) {
    vec offset = vec_nearest_image(vec_sub(discs->at[id], at), discs->period);
    double sum = discs->r[id] + r + margin;
    return vec_dot(offset, offset) <= sum * sum;
}

typedef struct scan {
    const crm_discs *discs;
    crm_sink *sink;
    sighting sightings[SIGHTINGS + 2];
} scan;

/* Turns the sightings before `end` into pairs, and returns where the next one goes. */
static __attribute__((noinline)) sighting *confirm(scan *state, const sighting *end) {
    size_t left = (size_t)(end - state->sightings), count = 0;
    crm_sink *sink = state->sink;
    if (!left || sink->status || !crm_sink_room(sink, left * WINDOW)) {
        return state->sightings;
    }
    const crm_discs discs = *state->discs;
    carom_pair *pairs = sink->pairs.items + sink->pairs.count;
    while (left) {
        size_t again = 0;
        for (size_t i = 0; i < left; i++) {
            sighting seen = state->sightings[i];
            pairs[count++] = crm_pair_of(seen.id, seen.ids[__builtin_ctz(seen.hits)]);
            seen.hits &= seen.hits - 1;
            state->sightings[again] = seen;
            again += seen.hits != 0;
        }
        left = again;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        carom_pair pair = pairs[i];
        pairs[kept] = pair;
        kept += disc_touches(&discs, pair.b, discs.at[pair.a], discs.r[pair.a], discs.margin);
    }
    sink->pairs.count += kept;
    return state->sightings;
}

SIMD_INLINE sighting *sight(sighting *next, crm_grid_row row, size_t begin, size_t end,
                            probe circle, uint32_t id) {
    uint32_t hits = window_hits(row, begin, end, circle);
    *next = (sighting){row.x + 3 * row.count + begin, id, hits};
    return next + (hits != 0);
}

SIMD_INLINE sighting *sight_run(scan *state, sighting *next, crm_grid_row row, size_t begin,
                                size_t end, probe circle, uint32_t id) {
    for (; begin < end; begin += WINDOW) {
        next = sight(next, row, begin, end, circle, id);
        next = next < state->sightings + SIGHTINGS ? next : confirm(state, next);
    }
    return next;
}

SIMD_INLINE probe probe_of(crm_grid_row row, size_t i, float aspect) {
    return (probe){row.x[i], row.x[row.count + i], (float)(int32_t)row.x[2 * row.count + i],
                   aspect};
}

/* For any circle: one whose runs are long or cross the seam of the torus. */
static __attribute__((noinline)) sighting *
scan_circle(scan *state, sighting *next, const crm_grid *grid, uint32_t row_number, size_t i) {
    crm_grid_row row = crm_grid_row_at(grid, row_number);
    crm_grid_row above = crm_grid_row_at(grid, (row_number + 1) % grid->plan.y.cells);
    probe circle = probe_of(row, i, grid->plan.aspect);
    uint32_t id = row.x[3 * row.count + i], reach = row.x[2 * row.count + i] + grid->largest;
    uint32_t left = circle.x - reach, right = circle.x + reach;
    uint32_t first = crm_grid_cell(left, grid->plan.x.cells);
    uint32_t end = crm_grid_cell(right, grid->plan.x.cells) + 1;
    size_t begin = i + 1, above_begin = above.cell_starts[first];
    if (right < circle.x) {
        next = sight_run(state, next, row, begin, row.count, circle, id);
        begin = 0;
    }
    if (right < left) {
        next = sight_run(state, next, above, above_begin, above.count, circle, id);
        above_begin = 0;
    }
    next = sight_run(state, next, row, begin, row.cell_starts[end], circle, id);
    return sight_run(state, next, above, above_begin, above.cell_starts[end], circle, id);
}

/* Each circle looks ahead in its own row and both ways in the row above, so a pair is seen once. */
static sighting *scan_row(scan *state, sighting *next, const crm_grid *grid, uint32_t row_number) {
    crm_grid_row row = crm_grid_row_at(grid, row_number);
    crm_grid_row above = crm_grid_row_at(grid, (row_number + 1) % grid->plan.y.cells);
    uint32_t columns = grid->plan.x.cells, largest = grid->largest;
    float aspect = grid->plan.aspect;
    for (size_t i = 0; i < row.count; i++) {
        probe circle = probe_of(row, i, aspect);
        uint32_t id = row.x[3 * row.count + i], reach = row.x[2 * row.count + i] + largest;
        uint32_t left = circle.x - reach, right = circle.x + reach;
        size_t last = crm_grid_cell(right, columns);
        size_t end = row.cell_starts[last + 1], above_end = above.cell_starts[last + 1];
        size_t above_begin = above.cell_starts[crm_grid_cell(left, columns)];
        if (__builtin_expect(
                left < right && end - (i + 1) <= WINDOW && above_end - above_begin <= WINDOW, 1)) {
            next = sight(next, row, i + 1, end, circle, id);
            next = sight(next, above, above_begin, above_end, circle, id);
            if (__builtin_expect(next < state->sightings + SIGHTINGS, 1)) {
                continue;
            }
            next = confirm(state, next);
        } else {
            next = scan_circle(state, next, grid, row_number, i);
        }
        if (state->sink->status) {
            break;
        }
    }
    return next;
}

static void grid_pairs(const crm_grid *grid, const crm_discs *discs, int32_t part, int32_t parts,
                       crm_sink *sink) {
    scan state;
    state.discs = discs;
    state.sink = sink;
    sighting *next = state.sightings;
    uint32_t end = crm_grid_part_start(grid, part + 1, parts);
    for (uint32_t row = crm_grid_part_start(grid, part, parts); row < end && !sink->status; row++) {
        next = scan_row(&state, next, grid, row);
    }
    confirm(&state, next);
}

/* The cells that a circle reaches along an axis. They may run past the last and on from 0. */
typedef struct span {
    uint32_t place, first, count;
} span;

SIMD_INLINE span span_of(const crm_grid_axis *axis, double at, double reach, double period) {
    double units = crm_grid_units(axis, at);
    uint64_t fixed = crm_grid_fix(units);
    if (__builtin_expect(fixed >= 2 * (uint64_t)CRM_GRID_RANGE, 0)) {
        if (period <= 0 && fabs(units) > 1.5 * (CRM_GRID_RANGE + reach)) {
            return (span){0};
        }
        fixed = crm_grid_fix(units - CRM_GRID_TURN * rint(units / CRM_GRID_TURN));
    }
    uint64_t whole_reach = (uint64_t)(int64_t)lesser(reach, CRM_GRID_TURN);
    uint64_t low = (uint32_t)(fixed - whole_reach);
    uint32_t first = crm_grid_cell(low, axis->cells);
    uint32_t count = crm_grid_cell(low + 2 * whole_reach, axis->cells) - first + 1;
    return (span){(uint32_t)fixed, first, count < axis->cells ? count : axis->cells};
}

SIMD_INLINE bool gather_run(const crm_runtime *runtime, crm_grid_row row, size_t begin, size_t end,
                            probe circle, crm_u32s *found) {
    if (!CRM_RESERVE(runtime, *found, found->count + (end - begin))) {
        return false;
    }
    do {
        const uint32_t *ids = row.x + 3 * row.count + begin;
        for (uint32_t hits = window_hits(row, begin, end, circle); hits; hits &= hits - 1) {
            found->items[found->count++] = ids[__builtin_ctz(hits)];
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
    probe circle = {across.place, up.place, (float)lesser(own, 0x1p60), plan->aspect};
    uint32_t columns = plan->x.cells, end = across.first + across.count;
    size_t kept = found->count;
    for (uint32_t k = up.first; across.count && k < up.first + up.count; k++) {
        crm_grid_row row = crm_grid_row_at(grid, k < plan->y.cells ? k : k - plan->y.cells);
        if (!gather_run(runtime, row, row.cell_starts[across.first],
                        row.cell_starts[end < columns ? end : columns], circle, found) ||
            (end > columns &&
             !gather_run(runtime, row, 0, row.cell_starts[end - columns], circle, found))) {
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
