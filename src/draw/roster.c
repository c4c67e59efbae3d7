#include "draw/roster.h"
#include <carom/circles.h>
#include <stdlib.h>

enum {
    BATCH = 16384
};

void crm_roster_release(crm_roster *roster) {
    free(roster->id);
    free(roster->at);
    free(roster->r);
    free(roster->color);
    *roster = (crm_roster){0};
}

carom_status crm_roster_read(crm_roster *roster, carom_world *world, carom_id from, size_t most) {
    if (most >= roster->capacity) {
        crm_roster_release(roster);
        size_t room = most + most / 8 + 16;
        *roster = (crm_roster){.id = calloc(room, sizeof *roster->id),
                               .at = calloc(room, sizeof *roster->at),
                               .r = calloc(room, sizeof *roster->r),
                               .color = calloc(room, sizeof *roster->color),
                               .capacity = room};
        if (!roster->id || !roster->at || !roster->r || !roster->color) {
            crm_roster_release(roster);
            return CAROM_ERROR_MEMORY;
        }
    }
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    columns.id = roster->id;
    columns.at = &roster->at->x;
    columns.r = roster->r;
    columns.color = roster->color;
    int64_t count = 0;
    carom_status status = carom_world_read_circles(world, from, &columns, (int64_t)most, &count);
    roster->count = (size_t)count;
    return status;
}

int crm_compare_ids(const void *a, const void *b) {
    carom_id left = *(const carom_id *)a, right = *(const carom_id *)b;
    return (left > right) - (left < right);
}

int64_t crm_roster_find(const crm_roster *roster, carom_id id) {
    const carom_id *found =
        roster->count ? bsearch(&id, roster->id, roster->count, sizeof id, crm_compare_ids) : NULL;
    return found ? found - roster->id : CAROM_NONE;
}

carom_status crm_visit_circles(carom_world *world,
                               void (*visit)(void *context, const crm_roster *batch),
                               void *context) {
    crm_roster batch = {0};
    carom_status status = crm_roster_read(&batch, world, 0, BATCH);
    while (!status && batch.count) {
        visit(context, &batch);
        status = crm_roster_read(&batch, world, batch.id[batch.count - 1] + 1, BATCH);
    }
    crm_roster_release(&batch);
    return status;
}
