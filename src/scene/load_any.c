/* Checks a caller's options, and hands the bytes to the loader of their format. */
#include "base/sized.h"
#include "scene/drawing.h"
#include "scene/load.h"
#include "scene/scene.h"

void carom_scene_options_init(carom_scene_options *options, size_t size) {
    const carom_scene_options defaults = {.seed = CAROM_NONE};
    crm_sized_init(options, size, &defaults, sizeof defaults);
}

static bool valid_options(const carom_scene_options *options) {
    for (int32_t i = 0; i < options->override_count; i++) {
        if (!options->overrides || !options->overrides[i]) {
            return false;
        }
    }
    return options->override_count >= 0 && options->seed >= CAROM_NONE &&
           options->seed <= CRM_MAX_WHOLE;
}

carom_status carom_scene_load(carom_scene **scene, const void *bytes, size_t size,
                              const carom_scene_options *options, carom_message *message) {
    carom_scene_options ours;
    carom_scene_options_init(&ours, sizeof ours);
    if (!scene || (!bytes && size > 0) ||
        (options && !crm_sized_read(&ours, sizeof ours, options)) || !valid_options(&ours)) {
        return crm_report(message, CAROM_ERROR_ARGUMENT, "an argument is missing or out of range");
    }
    if (crm_is_drawing(bytes, size)) {
        return crm_load_drawing(scene, bytes, size, &ours, NULL, message);
    }
    return crm_load_json_or_snapshot(scene, bytes, size, &ours, message);
}
