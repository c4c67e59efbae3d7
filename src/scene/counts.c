/* The events of fixtures, added up by name. */
#include "scene/scene.h"

#include <stdlib.h>

static crm_final_count count_fixture(carom_scene *scene, carom_id id) {
    CAROM_DECLARE(carom_fixture_state, state);
    if (carom_world_get_fixture_state(scene->world, id, &state) == CAROM_OK) {
        return (crm_final_count){state.hits, state.enters, state.exits};
    }
    const crm_final_count *final_counts = scene->script.final_counts.data;
    return id < crm_final_count_count(&scene->script) ? final_counts[id] : (crm_final_count){0};
}

static carom_status keep_final_count(void *context, carom_id id) {
    carom_scene *scene = context;
    crm_buffer *final_counts = &scene->script.final_counts;
    if (!carom_scene_name(scene, CAROM_NAMED_FIXTURE, id)) {
        return CAROM_OK;
    }
    final_counts->failed = false;
    while (crm_final_count_count(&scene->script) <= id) {
        if (!crm_buffer_add(final_counts, &(crm_final_count){0}, sizeof(crm_final_count))) {
            return CAROM_ERROR_MEMORY;
        }
    }
    ((crm_final_count *)final_counts->data)[id] = count_fixture(scene, id);
    return CAROM_OK;
}

void crm_scene_watch_removals(carom_scene *scene) {
    carom_world_set_removal_hook(scene->world, keep_final_count, scene);
}

static carom_count count_name(carom_scene *scene, const char *name) {
    const crm_names *names = &scene->script.names[CAROM_NAMED_FIXTURE];
    carom_count count = {name, 0, 0, 0};
    for (carom_id id = CAROM_NONE; (id = crm_names_find(names, name, id + 1)) != CAROM_NONE;) {
        crm_final_count own = count_fixture(scene, id);
        count.hits += own.hits;
        count.enters += own.enters;
        count.exits += own.exits;
    }
    return count;
}

carom_status carom_scene_counts(carom_scene *scene, const carom_count **counts, int64_t *count) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (!counts || !count) {
        return crm_report(&scene->error, CAROM_ERROR_ARGUMENT,
                          "there is nowhere to put the counts");
    }
    const crm_names *names = &scene->script.names[CAROM_NAMED_FIXTURE];
    carom_count *found = realloc(scene->counts, (names->sorted_count + 1) * sizeof *found);
    if (!found) {
        return crm_out_of_memory(&scene->error);
    }
    *counts = scene->counts = found;
    *count = 0;
    for (carom_id id = 0; id < crm_names_count(names); id++) {
        const char *name = crm_names_text(names, id);
        if (name && crm_names_find(names, name, 0) == id) {
            found[(*count)++] = count_name(scene, name);
        }
    }
    return CAROM_OK;
}
