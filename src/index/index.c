#include "index/index.h"

#include <string.h>

struct crm_index {
    const crm_runtime *runtime;
    crm_discs discs;
    double largest, origin[2], cell[2];
    int64_t cells[2];
    crm_u32s first, next;
};

crm_index *crm_index_create(const crm_runtime *runtime) {
    crm_index *index = crm_allocate_zeroed(runtime, 1, sizeof *index);
    if (index) {
        index->runtime = runtime;
    }
    return index;
}

void crm_index_destroy(crm_index *index) {
    if (index) {
        CRM_RELEASE(index->runtime, index->first);
        CRM_RELEASE(index->runtime, index->next);
        crm_free(index->runtime, index);
    }
}

static int64_t cell_of(const crm_index *index, int axis, double at) {
    double period = axis ? index->discs.period.y : index->discs.period.x;
    double cell = floor((at - index->origin[axis]) / index->cell[axis]);
    return (int64_t)(period > 0 ? clamp(cell, -1e15, 1e15)
                                : clamp(cell, 0, (double)index->cells[axis] - 1));
}

static size_t slot_of(const crm_index *index, int64_t x, int64_t y) {
    int64_t nx = index->cells[0], ny = index->cells[1];
    return (size_t)((y % ny + ny) % ny * nx + (x % nx + nx) % nx);
}

carom_status crm_index_build(crm_index *index, const crm_discs *discs) {
    index->discs = *discs;
    index->largest = 0;
    crm_box box = {{1e300, 1e300}, {-1e300, -1e300}};
    for (size_t i = 0; i < discs->count; i++) {
        box = box_join(box, box_around(discs->at[i], 0));
        index->largest = greater(index->largest, discs->r[i]);
    }
    for (int axis = 0; axis < 2; axis++) {
        double period = axis ? discs->period.y : discs->period.x;
        double span = axis ? box.max.y - box.min.y : box.max.x - box.min.x;
        span = period > 0 ? period : greater(span, 1e-30);
        index->origin[axis] = axis ? box.min.y : box.min.x;
        index->cells[axis] = (int64_t)sqrt((double)discs->count) + 1;
        index->cell[axis] = span / (double)index->cells[axis];
    }
    size_t cells = (size_t)(index->cells[0] * index->cells[1]);
    if (!CRM_RESIZE(index->runtime, index->first, cells) ||
        !CRM_RESIZE(index->runtime, index->next, discs->count)) {
        return CAROM_ERROR_MEMORY;
    }
    memset(index->first.items, 0xff, cells * sizeof(uint32_t));
    for (uint32_t i = 0; i < discs->count; i++) {
        if (discs->r[i] >= 0) {
            size_t slot = slot_of(index, cell_of(index, 0, discs->at[i].x),
                                  cell_of(index, 1, discs->at[i].y));
            index->next.items[i] = index->first.items[slot];
            index->first.items[slot] = i;
        }
    }
    return CAROM_OK;
}

static bool gather(const crm_index *index, vec at, double r, double margin, crm_u32s *found) {
    double reach = (r + index->largest + margin) * 1.001 + vec_span(at) * 1e-14;
    int64_t x0 = cell_of(index, 0, at.x - reach), x1 = cell_of(index, 0, at.x + reach);
    int64_t y0 = cell_of(index, 1, at.y - reach), y1 = cell_of(index, 1, at.y + reach);
    for (int64_t y = y0; y <= y1 && y < y0 + index->cells[1]; y++) {
        for (int64_t x = x0; x <= x1 && x < x0 + index->cells[0]; x++) {
            for (uint32_t i = index->first.items[slot_of(index, x, y)]; i != UINT32_MAX;
                 i = index->next.items[i]) {
                vec offset =
                    vec_nearest_image(vec_sub(index->discs.at[i], at), index->discs.period);
                double sum = r + index->discs.r[i] + margin;
                if (vec_dot(offset, offset) <= sum * sum && !CRM_PUSH(index->runtime, *found, i)) {
                    return false;
                }
            }
        }
    }
    return true;
}

carom_status crm_index_pairs(crm_index *index, size_t most, crm_pairs *pairs) {
    const crm_discs *discs = &index->discs;
    crm_u32s found = {0};
    bool fits = true;
    pairs->count = 0;
    for (uint32_t a = 0; fits && a < discs->count && pairs->count <= most; a++) {
        found.count = 0;
        fits = discs->r[a] < 0 || gather(index, discs->at[a], discs->r[a], discs->margin, &found);
        for (size_t i = 0; fits && i < found.count; i++) {
            carom_pair pair = {a, found.items[i]};
            fits = pair.b <= a || CRM_PUSH(index->runtime, *pairs, pair);
        }
    }
    CRM_RELEASE(index->runtime, found);
    if (!fits) {
        return CAROM_ERROR_MEMORY;
    }
    return pairs->count > most ? CAROM_ERROR_LIMIT : CAROM_OK;
}

carom_status crm_index_query(const crm_index *index, vec at, double r, crm_u32s *found) {
    return gather(index, at, r, 0, found) ? CAROM_OK : CAROM_ERROR_MEMORY;
}
