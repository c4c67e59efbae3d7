#include "scene/scatter_dense.h"

crm_box crm_dense_room(const crm_dense *dense, const crm_scatter *entry, double r) {
    crm_box room = crm_scatter_room(entry, &dense->settings, r * (1 + CRM_DENSE_HAIR));
    bool fits = room.min.x <= room.max.x && room.min.y <= room.max.y;
    return fits ? room : crm_scatter_room(entry, &dense->settings, r);
}

vec crm_dense_wrapping(const crm_dense *dense, crm_box room) {
    vec size = vec_sub(room.max, room.min), period = dense->period;
    return (vec){size.x >= period.x ? period.x : 0, size.y >= period.y ? period.y : 0};
}

carom_status crm_dense_obstacles(const crm_dense *dense, int32_t kind, vec at, double r,
                                 const carom_found **found, int64_t *count) {
    const carom_filter filter = {.size = sizeof filter,
                                 .find = CAROM_FIND_CIRCLES | CAROM_FIND_FIXTURES,
                                 .ignore = CAROM_NONE,
                                 .kind = kind};
    *count = 0;
    return dense->has_obstacles
               ? carom_world_query_overlap(dense->world, at.x, at.y, r, &filter, found, count)
               : CAROM_OK;
}
