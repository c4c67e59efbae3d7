/* Adds the circles of the entries that share a dense layout. */
#include "scene/scatter_dense.h"

#include <stdlib.h>

static bool go_together(const crm_scatter *a, const crm_scatter *b) {
    bool same_region = vec_is_zero(vec_sub(a->region.min, b->region.min)) &&
                       vec_is_zero(vec_sub(a->region.max, b->region.max));
    return a->layout == b->layout && b->count > 0 &&
           (a->layout == CRM_LAYOUT_PACKED || same_region);
}

static carom_status add_circles(const crm_dense *dense, const vec *at, carom_message *message) {
    for (size_t i = 0; i < dense->entry_count; i++) {
        crm_scatter *entry = dense->entries[i];
        entry->first_id = carom_world_circle_count(dense->world);
        for (; entry->released < entry->count; entry->released++) {
            carom_circle circle = crm_scatter_circle(entry, entry->released);
            circle.at = *at++;
            carom_status status = carom_world_add_circle(dense->world, &circle, NULL);
            if (status) {
                return crm_report(message, status, "%s", carom_world_error(dense->world));
            }
        }
    }
    return CAROM_OK;
}

carom_status crm_scatter_lay_out(crm_scatter *scatters, int64_t count, carom_world *world,
                                 carom_message *message) {
    if (scatters->released == scatters->count) {
        return CAROM_OK;
    }
    crm_dense dense = {.world = world,
                       .has_obstacles =
                           carom_world_circle_count(world) || carom_world_fixture_count(world),
                       .entries = calloc((size_t)count, sizeof(crm_scatter *)),
                       .random = ~scatters->places};
    if (!dense.entries) {
        return crm_out_of_memory(message);
    }
    carom_settings_init(&dense.settings, sizeof dense.settings);
    carom_world_get_settings(world, &dense.settings);
    dense.period = crm_scatter_period(&dense.settings);
    for (int64_t i = 0; i < count; i++) {
        if (go_together(scatters, &scatters[i])) {
            dense.entries[dense.entry_count++] = &scatters[i];
            dense.count += (size_t)scatters[i].count;
        }
    }
    vec *at = NULL;
    carom_status status = (scatters->layout == CRM_LAYOUT_HEX ? crm_place_hex : crm_place_packed)(
        &dense, &at, message);
    status = status ? status : add_circles(&dense, at, message);
    free(at);
    free(dense.entries);
    return status == CAROM_ERROR_MEMORY ? crm_out_of_memory(message) : status;
}
