/* The touch test, exactly, between one circle and a run of a list; and brute force. */
#ifndef CRM_INDEX_LIST_KERNELS_H
#define CRM_INDEX_LIST_KERNELS_H

#include "base/simd.h"
#include "index/list.h"
#include "index/sink.h"

/* Gives the same bits as nearest_image. */
SIMD_INLINE f64s nearest_images(f64s offsets, double period) {
    return period > 0 ? offsets - period * f64s_round(offsets / period) : offsets;
}

/* The touch test. */
SIMD_INLINE uint32_t lanes_touch(f64s dx, f64s dy, f64s sum, bool wraps, vec period) {
    if (wraps) {
        dx = nearest_images(dx, period.x);
        dy = nearest_images(dy, period.y);
    }
    return f64s_at_most(dx * dx + dy * dy, sum * sum);
}

SIMD_INLINE uint32_t batch_end(uint32_t begin, uint32_t end) {
    return end - begin > CRM_LIST_BATCH ? begin + CRM_LIST_BATCH : end;
}

/* Bit k tells of circle begin + k, up to a batch of them. */
SIMD_INLINE uint32_t list_touches(const crm_list *list, uint32_t begin, uint32_t end, vec at,
                                  double r, double margin) {
    uint32_t hits = 0, count = batch_end(begin, end) - begin;
    for (size_t k = 0; k < count; k += LANES_64) {
        f64s dx = f64s_load(list->x + begin + k) - at.x;
        f64s dy = f64s_load(list->y + begin + k) - at.y;
        f64s sum = f64s_load(list->r + begin + k) + r + margin;
        hits |= lanes_touch(dx, dy, sum, list->wraps, list->period) << k;
    }
    return hits & low_bits(count);
}

SIMD_INLINE bool list_pair_with(const crm_list *list, uint32_t one, uint32_t begin, uint32_t end,
                                crm_sink *sink) {
    vec at = {list->x[one], list->y[one]};
    for (; begin < end; begin += CRM_LIST_BATCH) {
        uint32_t hits = list_touches(list, begin, end, at, list->r[one], list->margin);
        if (!hits) {
            continue;
        }
        if (!crm_sink_room(sink, CRM_LIST_BATCH)) {
            return false;
        }
        carom_pair *pair = sink->pairs.items + sink->pairs.count;
        for (; hits; hits &= hits - 1) {
            *pair++ = crm_pair_of(list->id[one], list->id[begin + __builtin_ctz(hits)]);
        }
        sink->pairs.count = (size_t)(pair - sink->pairs.items);
    }
    return true;
}

static void list_pairs(const crm_list *shared, int32_t part, int32_t parts, crm_sink *sink) {
    const crm_list list = *shared;
    for (uint32_t one = (uint32_t)part; one + 1 < list.count; one += (uint32_t)parts) {
        if (!list_pair_with(&list, one, one + 1, list.count, sink)) {
            return;
        }
    }
}

static bool list_query(const crm_runtime *runtime, const crm_list *list, uint32_t begin,
                       uint32_t end, vec at, double r, double margin, crm_u32s *found) {
    for (; begin < end; begin += CRM_LIST_BATCH) {
        uint32_t hits = list_touches(list, begin, end, at, r, margin);
        if (hits && !CRM_RESERVE(runtime, *found, found->count + CRM_LIST_BATCH)) {
            return false;
        }
        for (; hits; hits &= hits - 1) {
            found->items[found->count++] = list->id[begin + __builtin_ctz(hits)];
        }
    }
    return true;
}

/* False also for NaN. */
static bool all_within(const double *values, size_t count, double low, double high) {
    i64s within = ~(i64s){0};
    size_t i = 0;
    for (; i + LANES_64 <= count; i += LANES_64) {
        f64s lanes = f64s_load(values + i);
        within &= (i64s)(lanes >= low) & (i64s)(lanes <= high);
    }
    bool all = true;
    for (int lane = 0; lane < LANES_64; lane++) {
        all &= within[lane] != 0;
    }
    for (; i < count; i++) {
        all &= values[i] >= low && values[i] <= high;
    }
    return all;
}

static bool bounds_of(const vec *at, size_t count, crm_box *box) {
    f64s max_x = f64s_all(-INFINITY), max_y = max_x, max_minus_x = max_x, max_minus_y = max_x;
    i64s numbers = ~(i64s){0};
    size_t i = 0;
    for (; i + LANES_64 <= count; i += LANES_64) {
        f64s x, y;
        f64s_load_pairs(&at[i].x, &x, &y);
        numbers &= (i64s)(x + y <= INFINITY);
        max_x = f64s_greater(max_x, x);
        max_y = f64s_greater(max_y, y);
        max_minus_x = f64s_greater(max_minus_x, -x);
        max_minus_y = f64s_greater(max_minus_y, -y);
    }
    bool all = true;
    *box = (crm_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int lane = 0; lane < LANES_64; lane++) {
        all &= numbers[lane] != 0;
        *box = box_join(
            *box, (crm_box){{-max_minus_x[lane], -max_minus_y[lane]}, {max_x[lane], max_y[lane]}});
    }
    for (; i < count; i++) {
        all &= at[i].x + at[i].y <= INFINITY;
        *box = box_join(*box, (crm_box){at[i], at[i]});
    }
    return all;
}

#endif
