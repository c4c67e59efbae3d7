/* Clones and snapshots of a scene: the world's own, with the script as its attachment. */
#include "scene/scene.h"

#include <stdlib.h>

static carom_status clone_into(carom_scene *scene, carom_scene *copy) {
    crm_buffer packed = {0};
    crm_script_pack(&scene->script, &packed);
    carom_status status =
        packed.failed ? crm_out_of_memory(&scene->error)
                      : crm_script_unpack(&copy->script, packed.data, packed.size, &scene->error);
    free(packed.data);
    return status ? status : crm_scene_relay(scene, carom_world_clone(scene->world, &copy->world));
}

carom_status carom_scene_clone(carom_scene *scene, carom_scene **copy) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (!copy) {
        return crm_report(&scene->error, CAROM_ERROR_ARGUMENT, "there is nowhere to put the copy");
    }
    carom_scene *made = calloc(1, sizeof *made);
    carom_status status = made ? clone_into(scene, made) : crm_out_of_memory(&scene->error);
    if (status) {
        carom_scene_destroy(made);
        return status;
    }
    crm_scene_watch_removals(made);
    *copy = made;
    return CAROM_OK;
}

carom_status carom_scene_save(carom_scene *scene, void *bytes, size_t capacity, size_t *size) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    crm_buffer packed = {0};
    crm_script_pack(&scene->script, &packed);
    carom_status status =
        packed.failed ? crm_out_of_memory(&scene->error)
                      : crm_scene_relay(scene, carom_world_set_attachment(scene->world, packed.data,
                                                                          packed.size));
    free(packed.data);
    CRM_TRY(status);
    status = crm_scene_relay(scene, carom_world_save(scene->world, bytes, capacity, size));
    carom_world_set_attachment(scene->world, NULL, 0);
    return status;
}

carom_status crm_scene_from_snapshot(carom_scene *scene, const void *bytes, size_t size,
                                     const carom_runtime *runtime) {
    carom_status status = carom_world_create(&scene->world, NULL, runtime);
    if (status) {
        return crm_report(&scene->error, status, "%s", carom_status_text(status));
    }
    CRM_TRY(crm_scene_relay(scene, carom_world_restore(scene->world, bytes, size)));
    size_t packed_size = 0;
    const void *packed = carom_world_attachment(scene->world, &packed_size);
    CRM_TRY(crm_script_unpack(&scene->script, packed, packed_size, &scene->error));
    if (packed_size == 0) {
        carom_settings settings;
        carom_settings_init(&settings, sizeof settings);
        carom_world_get_settings(scene->world, &settings);
        scene->script.info.y_down = settings.gravity.y > 0;
    }
    carom_world_set_attachment(scene->world, NULL, 0);
    return CAROM_OK;
}

/* The script can only be read out of a restored world, and may be the part that is damaged. So a
 * scratch world is restored first. */
carom_status carom_scene_restore(carom_scene *scene, const void *bytes, size_t size) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    carom_world_get_runtime(scene->world, &runtime);
    carom_scene trial = {0};
    carom_status status = crm_scene_from_snapshot(&trial, bytes, size, &runtime);
    carom_world_destroy(trial.world);
    if (status) {
        scene->error = trial.error;
    } else {
        status = crm_scene_relay(scene, carom_world_restore(scene->world, bytes, size));
    }
    if (status) {
        crm_script_free(&trial.script);
        return status;
    }
    carom_world_set_attachment(scene->world, NULL, 0);
    crm_script_free(&scene->script);
    scene->script = trial.script;
    return CAROM_OK;
}
