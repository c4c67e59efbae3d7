/* Timed releases and presses count in every world of a scene's batch. */
#include "scenes.h"

static carom_scene *timed_scene(void) {
    carom_scene *scene = NULL;
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = 2;
    CAROM_DECLARE(carom_scene_options, options);
    options.runtime = &runtime;
    assert_ok(carom_scene_open(&scene, "galton", &options, NULL));
    const carom_press presses[] = {{.time = 0.1, .value = 1}, {.time = 0.9, .value = -1}};
    assert_ok(carom_scene_set_presses(scene, presses, 2));
    take_steps(scene, 10);
    assert_true(info_of(scene).pending_circles > 0);
    return scene;
}

TEST(worlds_go_on_as_the_scene_does_and_can_be_taken_out) {
    carom_scene *scene = timed_scene(), *taken = NULL;
    carom_batch *batch = NULL;
    assert_ok(carom_scene_batch(scene, 2, &batch));
    uint64_t hashes[2], tried = 0;
    CAROM_DECLARE(carom_observations, seen);
    seen.hash = hashes;
    assert_ok(carom_batch_step(batch, NULL, 20, NULL));
    assert_ok(carom_batch_reset(batch, (const uint8_t[]){0, 1}, NULL, NULL));
    assert_ok(carom_batch_step(batch, NULL, 20, &seen));
    assert_ok(carom_scene_from_batch(&taken, batch, 1));
    seen.hash = &tried;
    assert_ok(carom_batch_try(batch, 1, NULL, 20, &seen));
    assert_int_equal(carom_scene_from_batch(&taken, batch, 2), CAROM_ERROR_NOT_FOUND);
    carom_batch_destroy(batch);

    take_steps(scene, 20);
    assert_int_equal(hashes[1], hash_of(scene));
    assert_int_equal(tried, hash_of(scene));
    take_steps(scene, 20);
    assert_int_equal(hashes[0], hash_of(scene));
    take_steps(scene, 100);
    take_steps(taken, 120);
    assert_int_equal(hash_of(taken), hash_of(scene));
    carom_scene_destroy(taken);
    carom_scene_destroy(scene);
}

TEST(a_plain_batch_gives_no_scene) {
    carom_scene *scene = timed_scene(), *taken = NULL;
    carom_batch *batch = NULL;
    assert_ok(carom_batch_create(&batch, carom_scene_world(scene), 1));
    assert_int_equal(carom_scene_from_batch(&taken, batch, 0), CAROM_ERROR_ARGUMENT);
    carom_batch_destroy(batch);
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_go_on_as_the_scene_does_and_can_be_taken_out),
        cmocka_unit_test(a_plain_batch_gives_no_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
