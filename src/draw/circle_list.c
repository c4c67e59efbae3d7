#include "draw/circle_list.h"
#include <carom/circles.h>
#include <stdlib.h>

enum {
    BATCH = 16384
};

void crm_circle_list_release(crm_circle_list *listed) {
    free(listed->id);
    free(listed->at);
    free(listed->r);
    free(listed->color);
    *listed = (crm_circle_list){0};
}

carom_status crm_circle_list_read(crm_circle_list *listed, carom_world *world, carom_id from,
                                  size_t most) {
    if (most >= listed->capacity) {
        crm_circle_list_release(listed);
        size_t room = most + most / 8 + 16;
        *listed = (crm_circle_list){.id = calloc(room, sizeof *listed->id),
                                    .at = calloc(room, sizeof *listed->at),
                                    .r = calloc(room, sizeof *listed->r),
                                    .color = calloc(room, sizeof *listed->color),
                                    .capacity = room};
        if (!listed->id || !listed->at || !listed->r || !listed->color) {
            crm_circle_list_release(listed);
            return CAROM_ERROR_MEMORY;
        }
    }
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    columns.id = listed->id;
    columns.at = &listed->at->x;
    columns.r = listed->r;
    columns.color = listed->color;
    int64_t count = 0;
    carom_status status = carom_world_read_circles(world, from, &columns, (int64_t)most, &count);
    listed->count = (size_t)count;
    return status;
}

int crm_compare_ids(const void *a, const void *b) {
    carom_id left = *(const carom_id *)a, right = *(const carom_id *)b;
    return (left > right) - (left < right);
}

int64_t crm_circle_list_find(const crm_circle_list *listed, carom_id id) {
    const carom_id *found =
        listed->count ? bsearch(&id, listed->id, listed->count, sizeof id, crm_compare_ids) : NULL;
    return found ? found - listed->id : CAROM_NONE;
}

carom_status crm_visit_circles(carom_world *world,
                               void (*visit)(void *context, const crm_circle_list *batch),
                               void *context) {
    crm_circle_list batch = {0};
    carom_status status = crm_circle_list_read(&batch, world, 0, BATCH);
    while (!status && batch.count) {
        visit(context, &batch);
        status = crm_circle_list_read(&batch, world, batch.id[batch.count - 1] + 1, BATCH);
    }
    crm_circle_list_release(&batch);
    return status;
}
