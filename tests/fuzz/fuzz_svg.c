/* The bytes are a drawing. */
#include "scene/drawing.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    MEMORY_BLOCK_LIMIT = 1 << 18
};

/* Keeps worlds small, and so each try quick. */
static void *reallocate(void *context, void *block, size_t bytes) {
    (void)context;
    if (bytes == 0) {
        free(block);
        return NULL;
    }
    return bytes > MEMORY_BLOCK_LIMIT ? NULL : realloc(block, bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = 1;
    runtime.reallocate = reallocate;
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.runtime = &runtime;
    carom_scene *scene = NULL;
    char *json = NULL;
    carom_message message = {""};
    carom_status status = crm_load_drawing(&scene, data, size, &options, &json, &message);
    /* A fault in the drawing's own JSON would name an element after the line. */
    const char *cause = message.text + strspn(message.text, "line 0123456789");
    bool wrote_bad_json = strncmp(cause, ": not JSON", strlen(": not JSON")) == 0;
    if (status ? !message.text[0] || wrote_bad_json : json[0] != '{') {
        abort();
    }
    carom_scene_destroy(scene);
    free(json);
    return 0;
}
