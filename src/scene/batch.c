/* A batch of a scene. Its worlds share one copy of the scene, and each has its own progress through
 * the timed releases and presses. */
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct progress {
    size_t next_press;
    crm_scatter scatters[];
} progress;

static carom_status step_world(void *context, void *state, carom_world *world, int32_t *pending) {
    const crm_script *script = &((const carom_scene *)context)->script;
    progress *own = state;
    carom_status status = crm_script_step(script, &own->next_press, own->scatters, world, NULL);
    *pending = own->next_press < crm_press_count(script);
    for (size_t i = 0; i < crm_scatter_count(script); i++) {
        *pending |= own->scatters[i].released < own->scatters[i].count;
    }
    return status;
}

static void release_scene(void *context) {
    carom_scene_destroy(context);
}

/* On success the batch owns `shared`. */
static carom_status give_script(carom_batch *batch, carom_scene *shared) {
    const crm_buffer *scatters = &shared->script.scatters;
    CAROM_DECLARE(carom_batch_script, script);
    script.state_size = sizeof(progress) + scatters->size;
    progress *start = malloc(script.state_size);
    if (!start) {
        return CAROM_ERROR_MEMORY;
    }
    start->next_press = shared->script.next_press;
    if (scatters->size) {
        memcpy(start->scatters, scatters->data, scatters->size);
    }
    script.context = shared;
    script.state = start;
    script.step = step_world;
    script.release = release_scene;
    carom_status status = carom_batch_set_script(batch, &script);
    free(start);
    return status;
}

carom_status carom_scene_batch(carom_scene *scene, int64_t count, carom_batch **batch) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    CRM_TRY(crm_scene_relay(scene, carom_batch_create(batch, scene->world, count)));
    carom_scene *shared = NULL;
    if (carom_scene_clone(scene, &shared) || give_script(*batch, shared)) {
        carom_scene_destroy(shared);
        carom_batch_destroy(*batch);
        *batch = NULL;
        return crm_out_of_memory(&scene->error);
    }
    return CAROM_OK;
}

carom_status carom_scene_from_batch(carom_scene **scene, carom_batch *batch, int64_t index) {
    CAROM_DECLARE(carom_batch_script, script);
    CRM_TRY(carom_batch_get_script(batch, index, &script));
    if (!scene || script.step != step_world) {
        return CAROM_ERROR_ARGUMENT;
    }
    const progress *own = script.state;
    carom_scene source = *(const carom_scene *)script.context;
    source.world = carom_batch_world(batch, index);
    source.script.next_press = own->next_press;
    source.script.scatters.data = (void *)own->scatters;
    return carom_scene_clone(&source, scene);
}
