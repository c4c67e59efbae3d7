/* All pairs in the grid. Each circle looks ahead in its own row and, if it is near the top, both
 * ways in the row above, so a pair is seen once. What passes the filter gets the touch test. */
#ifndef CRM_INDEX_SCAN_KERNELS_H
#define CRM_INDEX_SCAN_KERNELS_H

#include "index/grid_kernels.h"
#include "index/list_kernels.h"

enum {
    SHIFTS = SIMD_BYTES ? 6 : 1, /* circles ahead that a vector of circles is tried on at once */
    STRETCH = 256,               /* of a row, scanned while it is in the nearest cache */
    LOOK_AHEAD = 32,             /* circles by which fetching the row above leads its scan */
    CANDIDATES = 48,
    CANDIDATES_ROOM = CANDIDATES + SHIFTS * LANES_32 + WINDOW + LANES_64,
    CACHED_DISCS = 1 << 15 /* so few need no fetching ahead */
};

typedef struct candidate {
    uint32_t tags[2];
    uint32_t across, up;
} candidate;

/* Candidates that are in doubt wait a turn before their test, while their discs are fetched. */
typedef struct scan {
    const crm_grid *grid;
    const crm_discs *discs;
    crm_sink *sink;
    size_t waiting_count;
    candidate fresh[CANDIDATES_ROOM];
    carom_pair waiting[CANDIDATES_ROOM];
} scan;

SIMD_INLINE uint32_t pairs_touch(const crm_discs *discs, const carom_pair *pairs) {
    f64s dx = {0}, dy = {0}, sum = {0};
    for (int lane = 0; lane < LANES_64; lane++) {
        carom_pair pair = pairs[lane];
        dx[lane] = discs->at[pair.a].x - discs->at[pair.b].x;
        dy[lane] = discs->at[pair.a].y - discs->at[pair.b].y;
        sum[lane] = discs->r[pair.a] + discs->r[pair.b];
    }
    return lanes_touch(dx, dy, sum + discs->margin, true, discs->period);
}

/* Lanes past the end hold older candidates, whose discs are as safe to read. */
SIMD_INLINE void keep_touching(const crm_discs *discs, const carom_pair *candidates, size_t count,
                               crm_pairs *pairs) {
    size_t kept = pairs->count;
    carom_pair *items = pairs->items;
    for (size_t i = 0; i < count; i += LANES_64) {
        uint32_t hits = pairs_touch(discs, candidates + i);
        if (hits == low_bits(LANES_64) && i + LANES_64 <= count) {
            memcpy(items + kept, candidates + i, LANES_64 * sizeof *items);
            kept += LANES_64;
            continue;
        }
        for (size_t lane = 0; lane < LANES_64 && i + lane < count; lane++) {
            items[kept] = candidates[i + lane];
            kept += hits >> lane & 1;
        }
    }
    pairs->count = kept;
}

/* Keeps the fresh candidates that are sure, and returns the count of the others, which now wait. */
SIMD_INLINE size_t keep_sure(scan *state, size_t count) {
    const uint32_t id_mask = state->grid->plan.id_mask;
    const int r_shift = state->grid->plan.r_shift;
    const float aspect = state->grid->plan.aspect, doubt = state->grid->doubt;
    crm_pairs *pairs = &state->sink->pairs;
    size_t kept = pairs->count, waiting = 0;
    for (size_t i = 0; i < count; i++) {
        const candidate *own = &state->fresh[i];
        carom_pair pair = crm_pair_of(own->tags[0] & id_mask, own->tags[1] & id_mask);
        bool sure = false;
        if (doubt < INFINITY) {
            float dx = (float)(int32_t)own->across, dy = (float)(int32_t)own->up * aspect;
            float reach =
                (float)(int32_t)((own->tags[0] >> r_shift) + (own->tags[1] >> r_shift)) - doubt;
            sure = reach > 0 && dx * dx + dy * dy <= reach * reach;
        }
        if (sure) {
            pairs->items[kept++] = pair;
        } else {
            state->waiting[waiting++] = pair;
        }
    }
    pairs->count = kept;
    return waiting;
}

/* Takes the fresh candidates before `end`, and returns where the next one goes. */
static __attribute__((noinline)) candidate *confirm(scan *state, const candidate *end) {
    const crm_discs discs = *state->discs;
    size_t fresh = (size_t)(end - state->fresh);
    if (state->sink->status || !crm_sink_room(state->sink, state->waiting_count + fresh)) {
        return state->fresh;
    }
    keep_touching(&discs, state->waiting, state->waiting_count, &state->sink->pairs);
    size_t count = keep_sure(state, fresh);
    for (size_t i = 0; discs.count > CACHED_DISCS && i < count; i++) {
        carom_pair pair = state->waiting[i];
        __builtin_prefetch(discs.at + pair.a);
        __builtin_prefetch(discs.at + pair.b);
        __builtin_prefetch(discs.r + pair.a);
        __builtin_prefetch(discs.r + pair.b);
    }
    state->waiting_count = count;
    return state->fresh;
}

SIMD_INLINE candidate *confirm_if_full(scan *state, candidate *next) {
    return __builtin_expect(next < state->fresh + CANDIDATES, 1) ? next : confirm(state, next);
}

/* Each lane holds a circle, and is tried on the one that lies `shift` after it. */
SIMD_INLINE candidate *scan_ahead(scan *state, candidate *next, crm_grid_row row, size_t first,
                                  float aspect, int r_shift, float stride) {
    const uint32_t *xs = row.x + first, *ys = xs + row.count, *tags = ys + row.count;
    size_t left = row.count - first;
    u32s x = u32s_load(xs), y = u32s_load(ys), r = u32s_load(tags) >> r_shift;
    for (size_t shift = 1; shift < left; shift += SHIFTS) {
        uint64_t hits = 0;
#pragma GCC unroll 8
        for (size_t k = 0; k < SHIFTS; k++) {
            hits |= (uint64_t)may_touch(
                        x - u32s_load(xs + shift + k), y - u32s_load(ys + shift + k),
                        f32s_from_signed(r + (u32s_load(tags + shift + k) >> r_shift)), aspect)
                    << k * LANES_32;
        }
        for (; hits; hits &= hits - 1) {
            size_t bit = (size_t)__builtin_ctzll(hits);
            size_t one = bit % LANES_32, other = one + shift + bit / LANES_32;
            /* Lanes run past the row's end, and a short row's ends may meet across the seam. */
            if (other < left && (int64_t)xs[other] - xs[one] < INT32_MAX) {
                *next++ =
                    (candidate){{tags[one], tags[other]}, xs[one] - xs[other], ys[one] - ys[other]};
            }
        }
        next = confirm_if_full(state, next);
        f32s covered = f32s_from_signed(u32s_load(xs + shift + SHIFTS - 1) - x);
        if (!f32s_at_most(covered, f32s_from_signed(r) + stride)) {
            break;
        }
    }
    return next;
}

SIMD_INLINE candidate candidate_of(probe circle, uint32_t tag, crm_grid_row row, size_t i) {
    return (candidate){
        {tag, row.x[2 * row.count + i]}, circle.x - row.x[i], circle.y - row.x[row.count + i]};
}

/* The first hit is a coin toss, so it is written either way and counted without a branch. */
SIMD_INLINE candidate *scan_run(scan *state, candidate *next, crm_grid_row row, size_t begin,
                                size_t end, probe circle, uint32_t tag) {
    do {
        uint32_t hits = window_hits(row, begin, end, circle);
        *next = candidate_of(circle, tag, row, begin + (size_t)__builtin_ctz(hits | 1U << WINDOW));
        next += hits != 0;
        while (hits &= hits - 1) {
            *next++ = candidate_of(circle, tag, row, begin + (size_t)__builtin_ctz(hits));
        }
        next = confirm_if_full(state, next);
        begin += WINDOW;
    } while (__builtin_expect(begin < end, 0));
    return next;
}

SIMD_INLINE probe probe_of(crm_grid_row row, size_t i, float aspect, int r_shift) {
    return (probe){row.x[i], row.x[row.count + i],
                   (float)(int32_t)(row.x[2 * row.count + i] >> r_shift), aspect, r_shift};
}

SIMD_INLINE candidate *scan_above(scan *state, candidate *next, crm_grid_row row,
                                  crm_grid_row above, const uint32_t *chosen, size_t count) {
    uint32_t columns = state->grid->plan.x.cells, largest = state->grid->largest;
    float aspect = state->grid->plan.aspect;
    int r_shift = state->grid->plan.r_shift;
    for (size_t k = 0; k < count; k++) {
        size_t i = chosen[k];
        probe circle = probe_of(row, i, aspect, r_shift);
        uint32_t tag = row.x[2 * row.count + i], reach = (tag >> r_shift) + largest;
        uint32_t left = circle.x - reach, right = circle.x + reach;
        size_t begin = above.cell_starts[crm_grid_cell(left, columns)];
        if (__builtin_expect(right < left, 0)) {
            next = scan_run(state, next, above, begin, above.count, circle, tag);
            begin = 0;
        }
        size_t end = above.cell_starts[(size_t)crm_grid_cell(right, columns) + 1];
        next = scan_run(state, next, above, begin, end, circle, tag);
    }
    return next;
}

/* The last circles of a row look on across the seam, at its first. */
static candidate *scan_seam(scan *state, candidate *next, crm_grid_row row) {
    const crm_grid *grid = state->grid;
    uint32_t reach = 2 * grid->largest, columns = grid->plan.x.cells;
    size_t end = row.cell_starts[crm_grid_cell(reach, columns) + 1];
    for (size_t i = row.cell_starts[crm_grid_cell(0 - reach, columns)];
         end && i < row.count && !state->sink->status; i++) {
        next = scan_run(state, next, row, 0, end,
                        probe_of(row, i, grid->plan.aspect, grid->plan.r_shift),
                        row.x[2 * row.count + i]);
    }
    return next;
}

/* Appends first + k for each bit k, and returns their count. It writes whole fours. */
SIMD_INLINE size_t list_bits(uint32_t bits, uint32_t first, uint32_t *list) {
    typedef uint32_t four __attribute__((vector_size(16)));
    static const four places[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                    {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                    {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    size_t count = 0;
    for (uint32_t k = 0; k < LANES_32; k += 4) {
        four numbers = places[bits >> k & 15] + (first + k);
        memcpy(list + count, &numbers, sizeof numbers);
        count += counts[bits >> k & 15];
    }
    return count;
}

static candidate *scan_row(scan *state, candidate *next, uint32_t number) {
    const crm_grid *grid = state->grid;
    uint32_t rows = grid->plan.y.cells, largest = grid->largest;
    crm_grid_row row = crm_grid_row_at(grid, number);
    crm_grid_row above = crm_grid_row_at(grid, number + 1 < rows ? number + 1 : 0);
    uint32_t top = (uint32_t)(((uint64_t)(number + 1) << 32) / rows);
    float aspect = grid->plan.aspect;
    int r_shift = state->grid->plan.r_shift;
    /* A cell's circles are in no order, so the look ahead goes a cell further. */
    float stride = (float)(largest + 1.001 * CRM_GRID_TURN / grid->plan.x.cells);
    for (size_t i = 0; i < row.count && !state->sink->status;) {
        uint32_t near_top[STRETCH + 4];
        size_t near_count = 0;
        for (size_t end = row.count - i < STRETCH ? row.count : i + STRETCH; i < end;
             i += LANES_32) {
            row_prefetch(above, i + LOOK_AHEAD);
            __builtin_prefetch(above.cell_starts + i);
            f32s below = f32s_from_signed(top - u32s_load(row.x + row.count + i)) * aspect;
            f32s reach =
                f32s_from_signed((u32s_load(row.x + 2 * row.count + i) >> r_shift) + largest);
            near_count += list_bits(f32s_at_most(below, reach), (uint32_t)i, near_top + near_count);
            next = scan_ahead(state, next, row, i, aspect, r_shift, stride);
        }
        while (near_count && near_top[near_count - 1] >= row.count) {
            near_count--;
        }
        next = scan_above(state, next, row, above, near_top, near_count);
    }
    return scan_seam(state, next, row);
}

static void grid_pairs(const crm_grid *grid, const crm_discs *discs, int32_t part, int32_t parts,
                       crm_sink *sink) {
    scan state = {.grid = grid, .discs = discs, .sink = sink};
    candidate *next = state.fresh;
    uint32_t end = crm_grid_part_start(grid, part + 1, parts);
    for (uint32_t row = crm_grid_part_start(grid, part, parts); row < end; row++) {
        next = scan_row(&state, next, row);
    }
    confirm(&state, confirm(&state, next));
}

#endif
