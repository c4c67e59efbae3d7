#include "scenes.h"

#include <string.h>

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" lacks \"%s\"\n", text, part);
        _fail(file, line);
    }
}

const char *quoted(const char *json) {
    static char text[4096];
    size_t size = strlen(json) + 1;
    assert_true(size <= sizeof text);
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)(json[i] == '\'' ? '"' : json[i]);
    }
    return text;
}

carom_status try_scene(carom_scene **scene, const char *json, const char *override,
                       carom_message *message) {
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.overrides = &override;
    options.override_count = override != NULL;
    return carom_scene_load(scene, quoted(json), strlen(json), &options, message);
}

carom_scene *scene_with(const char *json, const char *override) {
    carom_scene *scene = NULL;
    carom_message message;
    if (try_scene(&scene, json, override, &message)) {
        fail_msg("%s", message.text);
    }
    return scene;
}

carom_scene *scene_of(const char *json) {
    return scene_with(json, NULL);
}

carom_circle circle_of(carom_scene *scene, carom_id id) {
    carom_circle circle;
    carom_circle_init(&circle, sizeof circle);
    assert_ok(carom_world_get_circle(carom_scene_world(scene), id, &circle));
    return circle;
}

carom_scene_info info_of(carom_scene *scene) {
    carom_scene_info info;
    carom_scene_info_init(&info, sizeof info);
    assert_ok(carom_scene_get_info(scene, &info));
    return info;
}

int64_t circles_in(carom_scene *scene) {
    return carom_world_circle_count(carom_scene_world(scene));
}

uint64_t hash_of(carom_scene *scene) {
    uint64_t hash = 0;
    assert_ok(carom_world_hash(carom_scene_world(scene), &hash));
    return hash;
}

void take_steps(carom_scene *scene, int steps) {
    for (int i = 0; i < steps; i++) {
        assert_ok(carom_scene_step(scene));
    }
}
