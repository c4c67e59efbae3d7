/* Any bytes are presses that a scene can step with, or get a message. */
#include "as_file.h"

#include <carom/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char SCENE[] = "{\"dt\": 1, \"fixtures\": [{\"shape\": \"disc\", \"at\": [0, 0], "
                            "\"r\": 1, \"motion\": {\"velocity\": [1, 0], \"control\": \"right\", "
                            "\"reverse_control\": \"left\"}}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    carom_scene *scene = NULL;
    if (carom_scene_load(&scene, SCENE, sizeof SCENE - 1, NULL, NULL) ||
        (carom_scene_read_inputs(scene, as_file(data, size)) && !*carom_scene_error(scene)) ||
        carom_scene_step(scene) || carom_scene_step(scene)) {
        abort();
    }
    carom_scene_destroy(scene);
    return 0;
}
