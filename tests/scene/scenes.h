/* Scenes and files for tests. JSON is written with apostrophes, which stand for quotes. */
#ifndef TESTS_SCENE_SCENES_H
#define TESTS_SCENE_SCENES_H

#include "support/check.h"

#include <carom/scene.h>

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/* In a buffer that the next call uses again. */
const char *quoted(const char *json);
/* `override` may be NULL. */
carom_status try_scene(carom_scene **scene, const char *json, const char *override,
                       carom_message *message);
carom_scene *scene_with(const char *json, const char *override);
carom_scene *scene_of(const char *json);

carom_circle circle_of(carom_scene *scene, carom_id id);
carom_scene_info info_of(carom_scene *scene);
int64_t circles_in(carom_scene *scene);
uint64_t hash_of(carom_scene *scene);
void take_steps(carom_scene *scene, int steps);

#endif
