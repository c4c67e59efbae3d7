/* The bytes are a scene, then after a `|` an override, then after another pairs of bytes that
 * damage the scene's attachment behind the snapshot's checksum. */
#include "small_worlds.h"

#include <carom/scene.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    MEMORY_BLOCK_LIMIT = 1 << 15,
    SNAPSHOT_BYTES = 1 << 20
};

static void damage_and_restore(carom_scene *scene, const uint8_t *damage, size_t count) {
    static uint8_t snapshot[SNAPSHOT_BYTES];
    static uint8_t script[SNAPSHOT_BYTES];
    carom_world *world = carom_scene_world(scene);
    size_t size = 0;
    if (carom_scene_save(scene, snapshot, sizeof snapshot, &size) ||
        carom_world_restore(world, snapshot, size)) {
        return;
    }
    const void *attachment = carom_world_attachment(world, &size);
    memcpy(script, attachment, size);
    for (size_t i = 0, at = 0; i + 1 < count; i += 2) {
        at = (at + damage[i]) % size;
        script[at] ^= damage[i + 1];
    }
    if (carom_world_set_attachment(world, script, size) ||
        carom_world_save(world, snapshot, sizeof snapshot, &size)) {
        return;
    }
    if (carom_scene_restore(scene, snapshot, size) == CAROM_ERROR_FORMAT && count == 0) {
        abort();
    }
    const carom_count *counts = NULL;
    int64_t names = 0;
    carom_scene_counts(scene, &counts, &names);
    carom_scene_step(scene);
}

static char *cut(char *text) {
    char *bar = text ? strchr(text, '|') : NULL;
    if (bar) {
        *bar++ = '\0';
    }
    return bar;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    /* A table could be any file on the machine, and has a harness of its own. */
    bool reads_files = strstr(text, "circles_from") != NULL;
    char *override = cut(text);
    const char *damage = cut(override);
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.runtime = small_runtime(MEMORY_BLOCK_LIMIT);
    options.overrides = (const char *const[]){override};
    options.override_count = override && *override;
    carom_scene *scene = NULL;
    carom_message message = {""};
    if (!reads_files && carom_scene_load(&scene, text, strlen(text), &options, &message) &&
        !message.text[0]) {
        abort();
    }
    if (scene) {
        damage_and_restore(scene, (const uint8_t *)damage,
                           damage ? size - (size_t)(damage - text) : 0);
    }
    carom_scene_destroy(scene);
    free(text);
    return 0;
}
