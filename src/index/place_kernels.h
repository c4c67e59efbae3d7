/* Puts discs into the grid's units and rows: a block by vectors, then one at a time into rows. */
#ifndef CRM_INDEX_PLACE_KERNELS_H
#define CRM_INDEX_PLACE_KERNELS_H

#include "base/simd.h"
#include "index/grid.h"

enum {
    PLACE_BLOCK = 64
};

typedef struct placed {
    uint64_t row[PLACE_BLOCK], place[PLACE_BLOCK], tag[PLACE_BLOCK];
} placed;

typedef struct spread_lanes {
    f64s r, x, y;
} spread_lanes;

SIMD_INLINE void place_lanes(const crm_grid_plan *plan, const vec *at, const double *radii,
                             placed *block, size_t slot, spread_lanes *spread) {
    f64s x, y, r = f64s_load(radii);
    f64s_load_pairs((const double *)at, &x, &y);
    x = (x - plan->x.origin) * plan->x.scale;
    y = (y - plan->y.origin) * plan->y.scale;
    u64s present = (u64s)(r >= 0);
    u64s taken = present & (u64s)(r <= plan->cutoff) &
                 (u64s)(f64s_greater(x * x, y * y) <= CRM_GRID_RANGE * CRM_GRID_RANGE);
    u64s whole_x = (u64s)(x + CRM_GRID_ROUNDER), whole_y = (u64s)(y + CRM_GRID_ROUNDER);
    u64s row = (taken & u64s_low_times(whole_y, plan->y.cells) >> 32) |
               (~taken & (present + ((uint64_t)plan->y.cells + 1)));
    u64s place = (whole_x & UINT32_MAX) | whole_y << 32;
    u64s whole_r = (u64s)(r * plan->r_scale + (plan->r_slack + CRM_GRID_ROUNDER));
    u64s tag = (whole_r << plan->r_shift | (uint64_t)plan->id_mask) + 1;
    memcpy(block->row + slot, &row, sizeof row);
    memcpy(block->place + slot, &place, sizeof place);
    memcpy(block->tag + slot, &tag, sizeof tag);
    spread->r = f64s_greater(spread->r, (f64s)(taken & (u64s)r));
    spread->x = f64s_greater(spread->x, (f64s)(taken & (u64s)f64s_abs(x - CRM_GRID_TURN / 2)));
    spread->y = f64s_greater(spread->y, (f64s)(taken & (u64s)f64s_abs(y - CRM_GRID_TURN / 2)));
}

SIMD_INLINE void place_block(const crm_grid_plan *plan, const crm_discs *discs, size_t first,
                             size_t count, placed *block, spread_lanes *spread) {
    const vec *at = discs->at + first;
    const double *r = discs->r + first;
    size_t i = 0;
    for (; i + LANES_64 <= count; i += LANES_64) {
        __builtin_prefetch(at + i + 2 * PLACE_BLOCK);
        __builtin_prefetch(r + i + 2 * PLACE_BLOCK);
        place_lanes(plan, at + i, r + i, block, i, spread);
    }
    if (i < count) {
        vec last_at[LANES_64] = {0};
        double last_r[LANES_64];
        f64s_store(last_r, f64s_all(-1));
        memcpy(last_at, at + i, (count - i) * sizeof *at);
        memcpy(last_r, r + i, (count - i) * sizeof *r);
        place_lanes(plan, last_at, last_r, block, i, spread);
    }
}

static void count_rows(const crm_grid_plan *shared, const crm_discs *discs, size_t begin,
                       size_t end, uint32_t *counts) {
    const crm_grid_plan plan = *shared;
    for (; begin < end; begin += PLACE_BLOCK) {
        size_t count = end - begin < PLACE_BLOCK ? end - begin : PLACE_BLOCK;
        placed block;
        place_block(&plan, discs, begin, count, &block, &(spread_lanes){0});
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++) {
            counts[block.row[i]]++;
        }
    }
}

static crm_grid_spread fill_rows(const crm_grid_plan *shared, const crm_discs *discs, size_t begin,
                                 size_t end, uint32_t *cursors, crm_grid_circle *circles) {
    const crm_grid_plan plan = *shared;
    spread_lanes spread = {0};
    for (; begin < end; begin += PLACE_BLOCK) {
        size_t count = end - begin < PLACE_BLOCK ? end - begin : PLACE_BLOCK;
        placed block;
        place_block(&plan, discs, begin, count, &block, &spread);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            crm_grid_circle *circle = &circles[cursors[block.row[i]]++];
            __builtin_prefetch(circle + 6, 1);
            circle->x = (uint32_t)block.place[i];
            circle->y = (uint32_t)(block.place[i] >> 32);
            circle->tag = (uint32_t)(block.tag[i] + begin + i);
        }
    }
    crm_grid_spread most = {0};
    for (int lane = 0; lane < LANES_64; lane++) {
        most = crm_grid_spread_join(
            most, (crm_grid_spread){spread.r[lane], spread.x[lane], spread.y[lane]});
    }
    return most;
}

#endif
