/* Timed presses. The scene keeps them and hands them over a step at a time, so that the world's
 * state, and its hash, never depend on what is still to come. */
#include "scene/scene.h"

#include <stdlib.h>

/* Steps ahead: a press at the very end of a step is not left behind by a rounding error. */
static const double LOOK_AHEAD = 1 + 1e-6;

const char *crm_press_problem(const carom_press *press) {
    if (!(press->time >= 0 && press->time <= CAROM_MAX_MAGNITUDE)) {
        return "a press's time must be from 0 to 1e30";
    }
    if (!(fabs(press->value) <= 1)) {
        return "a press's value must be from -1 to 1";
    }
    return press->control >= 0 && press->control < CAROM_MAX_CONTROLS ? NULL
                                                                      : "there is no such control";
}

static int compare(const void *first, const void *second) {
    const carom_press *a = first;
    const carom_press *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : a->reserved - b->reserved;
}

carom_status carom_scene_set_presses(carom_scene *scene, const carom_press *presses,
                                     int64_t count) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (count < 0 || (count > 0 && !presses)) {
        return crm_report(&scene->error, CAROM_ERROR_ARGUMENT, "the presses are missing");
    }
    if (count > CAROM_MAX_PRESSES) {
        return crm_report(&scene->error, CAROM_ERROR_LIMIT, "there are more than %d presses",
                          CAROM_MAX_PRESSES);
    }
    crm_buffer list = {0};
    if (!crm_buffer_reserve(&list, (size_t)count * sizeof *presses)) {
        return crm_out_of_memory(&scene->error);
    }
    for (int32_t i = 0; i < count; i++) {
        carom_press press = presses[i];
        const char *problem = crm_press_problem(&press);
        if (problem) {
            free(list.data);
            return crm_report(&scene->error, CAROM_ERROR_ARGUMENT, "press %d: %s", i, problem);
        }
        press.reserved = i; /* so that those of one moment keep their order */
        if (press.time >= carom_world_time(scene->world)) {
            crm_buffer_add(&list, &press, sizeof press);
        }
    }
    qsort(list.data, list.size / sizeof *presses, sizeof *presses, compare);
    free(scene->script.presses.data);
    scene->script.presses = list;
    scene->script.next_press = 0;
    return CAROM_OK;
}

const carom_press *carom_scene_presses(const carom_scene *scene, int64_t *count) {
    size_t left = scene ? crm_press_count(&scene->script) - scene->script.next_press : 0;
    if (count) {
        *count = (int64_t)left;
    }
    return left ? (const carom_press *)scene->script.presses.data + scene->script.next_press : NULL;
}

carom_status crm_script_press(const crm_script *script, size_t *next, carom_world *world) {
    if (*next == crm_press_count(script)) {
        return CAROM_OK;
    }
    CAROM_DECLARE(carom_settings, settings);
    carom_world_get_settings(world, &settings);
    double horizon = carom_world_time(world) + LOOK_AHEAD * settings.dt;
    const carom_press *presses = script->presses.data;
    for (; *next < crm_press_count(script) && presses[*next].time < horizon; ++*next) {
        const carom_press *press = &presses[*next];
        CRM_TRY(carom_world_press(world, press->control, press->value, press->time));
    }
    return CAROM_OK;
}
