#include "cli/source.h"

#include "cli/failure.h"

#include <string.h>

int crm_open_source(crm_source *source, const char *path_or_name, carom_scene **scene) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = (int32_t)source->threads;
    runtime.index = source->index;
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.overrides = source->overrides.items;
    options.override_count = source->overrides.count;
    options.seed = source->seed;
    options.runtime = &runtime;
    carom_message message = {""};
    carom_status status = carom_scene_open(scene, path_or_name, &options, &message);
    if (status == CAROM_ERROR_NOT_FOUND && strcmp(path_or_name, "bubbles") == 0) {
        return crm_refuse("bubbles is a game with no scene file; try: carom play bubbles");
    }
    if (status) {
        return crm_check(status, message.text);
    }
    carom_scene_info info;
    carom_scene_info_init(&info, sizeof info);
    carom_scene_get_info(*scene, &info);
    if (info.warning) {
        crm_say("%s", info.warning);
    }
    if (source->steps == CAROM_NONE) {
        source->steps = info.steps;
    }
    status = source->inputs ? carom_scene_read_inputs(*scene, source->inputs) : CAROM_OK;
    return crm_check(status, carom_scene_error(*scene));
}

int crm_step_scene(carom_scene *scene) {
    if (carom_scene_step(scene) == CAROM_OK) {
        return 0;
    }
    return crm_fail("after step %lld: %s", (long long)carom_world_steps(carom_scene_world(scene)),
                    carom_scene_error(scene));
}

int crm_check_world(carom_scene *scene, carom_status status) {
    return status ? crm_fail("%s", carom_world_error(carom_scene_world(scene))) : 0;
}
