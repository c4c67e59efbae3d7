/* A scene's life after it is loaded: stepping, and questions about it. */
#include "scene/scene.h"

#include "base/sized.h"

#include <stdlib.h>

static const char *const NOUNS[CRM_NAMED_SORTS] = {"fixture", "material", "kind", "control"};

void carom_scene_destroy(carom_scene *scene) {
    if (scene) {
        carom_world_destroy(scene->world);
        crm_script_free(&scene->script);
        free(scene->counts);
        free(scene->path_points.data);
        free(scene->path_events.data);
        free(scene->path_velocities.data);
        free(scene->table_path);
        free(scene);
    }
}

const char *carom_scene_error(const carom_scene *scene) {
    return scene ? scene->error.text : "there is no scene";
}

carom_world *carom_scene_world(carom_scene *scene) {
    return scene ? scene->world : NULL;
}

carom_status crm_scene_relay(carom_scene *scene, carom_status status) {
    return status ? crm_report(&scene->error, status, "%s", carom_world_error(scene->world))
                  : CAROM_OK;
}

carom_status crm_script_step(const crm_script *script, size_t *next_press, crm_scatter *scatters,
                             carom_world *world, carom_message *message) {
    carom_status status = crm_script_press(script, next_press, world);
    status = status ? status : carom_world_step(world);
    if (status) {
        return crm_report(message, status, "%s", carom_world_error(world));
    }
    for (size_t i = 0; i < crm_scatter_count(script); i++) {
        CRM_TRY(crm_scatter_release(&scatters[i], world, message));
    }
    return CAROM_OK;
}

carom_status carom_scene_step(carom_scene *scene) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    crm_script *script = &scene->script;
    return crm_script_step(script, &script->next_press, script->scatters.data, scene->world,
                           &scene->error);
}

void carom_scene_info_init(carom_scene_info *info, size_t size) {
    const carom_scene_info defaults = {.title = ""};
    crm_sized_init(info, size, &defaults, sizeof defaults);
}

carom_status carom_scene_get_info(carom_scene *scene, carom_scene_info *info) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    const crm_script *script = &scene->script;
    carom_scene_info ours = script->info;
    ours.title = "";
    carom_node_string(carom_node_get(script->kept, "title"), &ours.title, NULL);
    ours.table_path = scene->table_path;
    ours.warning = *scene->warning.text ? scene->warning.text : NULL;
    const crm_scatter *scatters = script->scatters.data;
    for (size_t i = 0; i < crm_scatter_count(script); i++) {
        ours.pending_circles += scatters[i].count - scatters[i].released;
    }
    carom_scene_presses(scene, &ours.pending_presses);
    return crm_sized_write(info, &ours, sizeof ours)
               ? CAROM_OK
               : crm_report(&scene->error, CAROM_ERROR_ARGUMENT, "the info is not initialised");
}

const carom_node *carom_scene_section(const carom_scene *scene, const char *key) {
    return scene ? carom_node_get(scene->script.kept, key) : NULL;
}

static const crm_names *names_of(const carom_scene *scene, int32_t what) {
    static const crm_names none;
    return scene && what >= 0 && what < CRM_NAMED_SORTS ? &scene->script.names[what] : &none;
}

int64_t carom_scene_defined(const carom_scene *scene, int32_t what) {
    return crm_names_count(names_of(scene, what));
}

const char *carom_scene_name(const carom_scene *scene, int32_t what, int64_t number) {
    return crm_names_text(names_of(scene, what), number);
}

int64_t carom_scene_find(const carom_scene *scene, int32_t what, const char *name, int64_t from) {
    return name ? crm_names_find(names_of(scene, what), name, from) : CAROM_NONE;
}

carom_status carom_scene_read_name(const carom_scene *scene, int32_t what, const carom_node *node,
                                   int64_t *number, carom_message *message) {
    if (!scene || !number || what < 0 || what >= CRM_NAMED_SORTS) {
        return crm_report(message, CAROM_ERROR_ARGUMENT, "an argument is missing or out of range");
    }
    const char *name = NULL;
    CRM_TRY(carom_node_string(node, &name, message));
    if (!name) {
        return CAROM_OK;
    }
    int64_t found = carom_scene_find(scene, what, name, 0);
    if (found == CAROM_NONE) {
        crm_names_explain(names_of(scene, what), NOUNS[what], name, message);
        crm_message_path(message, node);
        return CAROM_ERROR_FORMAT;
    }
    *number = found;
    return CAROM_OK;
}
