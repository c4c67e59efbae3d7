/* The bytes are a drawing. */
#include "scene/drawing.h"
#include "small_worlds.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    MEMORY_BLOCK_LIMIT = 1 << 18
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.runtime = small_runtime(MEMORY_BLOCK_LIMIT);
    carom_scene *scene = NULL;
    char *json = NULL;
    carom_message message = {""};
    carom_status status = crm_load_drawing(&scene, data, size, &options, &json, &message);
    /* A fault in the drawing's own JSON would name an element after the line. */
    int end = 0;
    sscanf(message.text, "line %*[0-9]: not JSON%n", &end);
    bool wrote_bad_json = end > 0;
    if (status ? !message.text[0] || wrote_bad_json : json[0] != '{') {
        abort();
    }
    carom_scene_destroy(scene);
    free(json);
    return 0;
}
