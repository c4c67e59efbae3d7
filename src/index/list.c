#include "index/list.h"

#include <string.h>

enum {
    OVERHANG = 4 /* the lanes of the widest vector of doubles */
};

bool crm_list_start(const crm_runtime *runtime, crm_list *list, const crm_discs *discs,
                    size_t count) {
    size_t stride = count + OVERHANG;
    list->count = 0;
    if (!CRM_RESERVE(runtime, list->memory, 3 * stride + stride / 2)) {
        return false;
    }
    list->x = list->memory.items;
    list->y = list->x + stride;
    list->r = list->y + stride;
    list->id = (uint32_t *)(list->r + stride);
    list->margin = discs->margin;
    list->period = discs->period;
    list->wraps = discs->period.x > 0 || discs->period.y > 0;
    for (size_t field = 0; field < 3; field++) {
        memset(list->x + field * stride + count, 0, OVERHANG * sizeof(double));
    }
    return true;
}

bool crm_list_fill(const crm_runtime *runtime, crm_list *list, const crm_discs *discs) {
    if (!crm_list_start(runtime, list, discs, discs->count)) {
        return false;
    }
    crm_list filling = *list;
    for (uint32_t id = 0; id < discs->count; id++) {
        crm_list_add(&filling, discs, id);
    }
    list->count = filling.count;
    return true;
}

crm_box crm_list_bounds(const crm_list *list, uint32_t begin, uint32_t end) {
    crm_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = begin; i < end; i++) {
        vec at = {list->x[i], list->y[i]};
        box = box_join(box, (crm_box){at, at});
    }
    return box;
}
