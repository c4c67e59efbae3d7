#include "cli/stillness.h"

#include <math.h>
#include <stdlib.h>

enum {
    BATCH = 1024,
    QUIET_STEPS = 3 /* a circle at the top of its flight is still for one */
};

/* Of the distance that a circle would fall from rest in one step. */
static const double SLACK = 1e-3;

static bool start_afresh(crm_stillness *stillness, int64_t count) {
    crm_stillness_release(stillness);
    stillness->places = calloc((size_t)count + 1, sizeof *stillness->places);
    stillness->count = stillness->places ? count : 0;
    return stillness->places;
}

static carom_status note_places(crm_stillness *stillness, carom_world *world, double slack,
                                bool *moved) {
    carom_id ids[BATCH];
    double at[2 * BATCH], scales[BATCH];
    carom_columns columns = {.size = sizeof columns, .id = ids, .at = at, .gravity_scale = scales};
    carom_vec *last = stillness->places;
    for (carom_id from = 0;; from = ids[BATCH - 1] + 1) {
        int64_t count = 0;
        carom_status status = carom_world_read_circles(world, from, &columns, BATCH, &count);
        for (int64_t i = 0; i < count; i++, last++) {
            carom_vec now = {at[2 * i], at[2 * i + 1]};
            *moved |= fabs(now.x - last->x) + fabs(now.y - last->y) > slack * fabs(scales[i]);
            *last = now;
        }
        if (status || count < BATCH) {
            return status;
        }
    }
}

carom_status crm_stillness_follow(crm_stillness *stillness, carom_world *world, bool *still) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    carom_world_get_settings(world, &settings);
    *still = false;
    if (settings.stepping != CAROM_STEPPING_DISCRETE) {
        return CAROM_OK;
    }
    int64_t count = carom_world_circle_count(world);
    bool moved = count != stillness->count;
    if (moved && !start_afresh(stillness, count)) {
        return CAROM_ERROR_MEMORY;
    }
    double fall = (fabs(settings.gravity.x) + fabs(settings.gravity.y)) * settings.dt * settings.dt;
    carom_status status = note_places(stillness, world, SLACK * fall, &moved);
    stillness->quiet_steps = moved ? 0 : stillness->quiet_steps + 1;
    *still = stillness->quiet_steps >= QUIET_STEPS;
    return status;
}

void crm_stillness_release(crm_stillness *stillness) {
    free(stillness->places);
    *stillness = (crm_stillness){0};
}
