#include "play.h"

#include <carom/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST = 16384
};

static carom_world *load(const char *keys, carom_message *message, int64_t *steps) {
    char json[LONGEST + 2];
    size_t size = (size_t)snprintf(json, sizeof json, "{%s}", keys);
    for (char *mark = strchr(json, '\''); mark; mark = strchr(mark, '\'')) {
        *mark = '"';
    }
    carom_scene *scene = NULL;
    if (carom_scene_load(&scene, json, size, NULL, message) != CAROM_OK) {
        return NULL;
    }
    CAROM_DECLARE(carom_scene_info, info);
    assert_ok(carom_scene_get_info(scene, &info));
    *steps = info.steps;
    carom_world *world = NULL;
    assert_ok(carom_world_clone(carom_scene_world(scene), &world));
    carom_scene_destroy(scene);
    return world;
}

carom_world *try_world(const char *keys, carom_message *message) {
    return load(keys, message, &(int64_t){0});
}

static carom_world *load_valid(const char *format, va_list arguments, int64_t *steps) {
    char keys[LONGEST];
    assert_true(vsnprintf(keys, sizeof keys, format, arguments) < LONGEST);
    carom_message message;
    carom_world *world = load(keys, &message, steps);
    if (!world) {
        fail_msg("%s", message.text);
    }
    return world;
}

carom_world *world_of(const char *keys, ...) {
    va_list arguments;
    va_start(arguments, keys);
    carom_world *world = load_valid(keys, arguments, &(int64_t){0});
    va_end(arguments);
    return world;
}

carom_world *played(const char *keys, ...) {
    int64_t steps = 0;
    va_list arguments;
    va_start(arguments, keys);
    carom_world *world = load_valid(keys, arguments, &steps);
    va_end(arguments);
    assert_ok(carom_world_advance(world, steps));
    return world;
}

carom_event event_of(const carom_world *world, int32_t type, int number) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (int64_t i = 0, left = number; i < count; i++) {
        if (events[i].type == type && left-- == 0) {
            return events[i];
        }
    }
    fail_msg("there is no event %d of type %d", number, (int)type);
    return (carom_event){0};
}
