#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BUSY[] =
    "{'title': 'Busy', 'steps': 9, 'dt': 0.1, 'gravity': [0, -10], 'rules': [1, 'a', {'b': null}],"
    " 'bounds': {'min': [0, 0], 'max': [10, 10]}, 'fixtures': [{'name': 'bat', 'shape': 'segment',"
    " 'from': [2, 2], 'to': [6, 2], 'motion': {'control': 'go', 'velocity': [1, 0]}}],"
    " 'scatter': [{'count': 12, 'every': 0.25, 'r': [0.2, 0.3], 'v': 1}]}";
static const carom_press PRESSES[] = {{2, 0, 0, 0}, {0.25, 1, 0, 0}, {1, 1, 0, 0}, {1, -0.5, 0, 0}};

static carom_scene *busy_after(int steps) {
    carom_scene *scene = scene_of(BUSY);
    assert_ok(carom_scene_set_presses(scene, PRESSES, 4));
    take_steps(scene, steps);
    return scene;
}

static void *saved(carom_scene *scene, size_t *size) {
    assert_ok(carom_scene_save(scene, NULL, 0, size));
    void *bytes = malloc(*size);
    assert_ok(carom_scene_save(scene, bytes, *size, size));
    return bytes;
}

TEST(presses_act_at_their_own_times) {
    carom_scene *scene = busy_after(30);
    carom_fixture_state state;
    carom_fixture_state_init(&state, sizeof state);
    assert_ok(carom_world_get_fixture_state(carom_scene_world(scene), 0, &state));
    assert_near(state.offset.x, 0.75 - 0.5, 1e-12);
    assert_int_equal(info_of(scene).pending_presses, 0);
    assert_int_equal(carom_scene_set_presses(scene, &(carom_press){9, 2, 0, 0}, 1),
                     CAROM_ERROR_ARGUMENT);
    carom_scene_destroy(scene);
}

TEST(a_prediction_knows_of_releases_and_presses) {
    for (int pause = 0; pause <= 40; pause += 20) {
        carom_scene *scene = busy_after(pause);
        carom_world *world = carom_scene_world(scene);
        assert_ok(carom_world_record(world, 0));
        uint64_t before = hash_of(scene);
        CAROM_DECLARE(carom_path, path);
        assert_int_equal(carom_scene_predict(scene, 99, 9, CAROM_NONE, &path),
                         CAROM_ERROR_NOT_FOUND);
        assert_int_equal(carom_scene_predict(scene, 0, -1, CAROM_NONE, &path),
                         CAROM_ERROR_ARGUMENT);
        assert_ok(carom_scene_predict(scene, 0, 200, CAROM_NONE, &path));
        assert_int_equal(hash_of(scene), before);
        assert_true(path.point_count == 201 && path.event_count > 0 && !path.reached);
        take_steps(scene, 200);
        assert_near(circle_of(scene, 0).at.x, path.points[200].at.x, 0);
        assert_near(circle_of(scene, 0).v.y, path.points[200].v.y, 0);
        carom_scene_destroy(scene);
    }
}

TEST(a_prediction_ends_at_a_paddle_that_a_press_will_bring) {
    carom_scene *scene =
        scene_of("{'dt': 1, 'circles': [{'at': [0, 0], 'r': 1}], 'fixtures': [{'shape': 'disc',"
                 " 'at': [4.5, 0], 'r': 1, 'motion': {'control': 'go', 'velocity': [-1, 0]}}]}");
    assert_ok(carom_scene_set_presses(scene, &(carom_press){3, 1, 0, 0}, 1));
    CAROM_DECLARE(carom_path, path);
    assert_ok(carom_scene_predict(scene, 0, 100, 0, &path));
    assert_true(path.reached && path.point_count == 7 && path.event_count == 1);
    assert_near(path.events->time, 5.5, 1e-9);
    assert_near(path.event_velocities->x, -2, 1e-9);
    carom_scene_destroy(scene);
}

TEST(copies_go_on_as_the_original_does) {
    carom_scene *whole = busy_after(40);
    for (int pause = 0; pause <= 20; pause += 5) {
        carom_scene *scene = busy_after(pause);
        size_t size = 0;
        void *bytes = saved(scene, &size);
        carom_scene *copies[4] = {scene_of("{}")};
        assert_ok(carom_scene_restore(copies[0], bytes, size));
        assert_ok(carom_scene_clone(scene, &copies[1]));
        assert_ok(carom_scene_load(&copies[2], bytes, size, NULL, NULL));
        assert_ok(carom_scene_clone(scene, &copies[3]));
        assert_ok(carom_scene_set_presses(copies[3], PRESSES, 4));
        for (int i = 0; i < 4; i++) {
            take_steps(copies[i], 40 - pause);
            assert_true(hash_of(copies[i]) == hash_of(whole));
            assert_string_equal(info_of(copies[i]).title, "Busy");
            assert_int_equal(carom_scene_find(copies[i], CAROM_NAMED_CONTROL, "go", 0), 0);
            assert_int_equal(carom_node_count(carom_scene_section(copies[i], "rules")), 3);
            carom_scene_destroy(copies[i]);
        }
        free(bytes);
        carom_scene_destroy(scene);
    }
    carom_scene_destroy(whole);
}

static void assert_counts(carom_scene *scene, int64_t hits, int64_t passages) {
    const carom_count *counts = NULL;
    int64_t count = 0;
    assert_ok(carom_scene_counts(scene, &counts, &count));
    assert_int_equal(count, 2);
    assert_int_equal(counts[0].hits, hits);
    assert_true(counts[1].enters == passages && counts[1].exits == passages);
}

TEST(a_removed_fixture_still_counts_in_every_copy) {
    carom_scene *scene =
        scene_of("{'dt': 1, 'circles': [{'at': [0, 0], 'r': 1, 'v': [1, 0]}], 'fixtures': ["
                 "{'name': 'brick', 'shape': 'disc', 'at': [9, 0], 'r': 1},"
                 "{'name': 'eye', 'shape': 'disc', 'at': [4, 0], 'r': 1, 'sensor': true},"
                 "{'name': 'brick', 'shape': 'disc', 'at': [-5, 0], 'r': 1}]}");
    take_steps(scene, 18);
    assert_counts(scene, 2, 2);
    assert_ok(carom_world_remove_fixture(carom_scene_world(scene), 1));
    size_t size = 0;
    void *bytes = saved(scene, &size);
    carom_scene *copies[4] = {scene, scene_of("{}")};
    assert_ok(carom_scene_restore(copies[1], bytes, size));
    assert_ok(carom_scene_clone(scene, &copies[2]));
    assert_ok(carom_scene_load(&copies[3], bytes, size, NULL, NULL));
    for (int i = 0; i < 4; i++) {
        assert_ok(carom_world_remove_fixture(carom_scene_world(copies[i]), 2));
        assert_counts(copies[i], 2, 2);
        take_steps(copies[i], 15);
        assert_ok(carom_world_remove_fixture(carom_scene_world(copies[i]), 0));
        assert_counts(copies[i], 3, 2);
        carom_scene_destroy(copies[i]);
    }
    free(bytes);
}

static carom_status restore_from_world(carom_scene *scene, carom_world *world) {
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    assert_ok(carom_world_save(world, bytes, sizeof bytes, &size));
    return carom_scene_restore(scene, bytes, size);
}

TEST(a_plain_world_opens_as_a_scene) {
    carom_scene *from = busy_after(3);
    carom_scene *scene = scene_of(BUSY);
    assert_ok(restore_from_world(scene, carom_scene_world(from)));
    assert_true(hash_of(scene) == hash_of(from));
    assert_null(carom_scene_name(scene, CAROM_NAMED_FIXTURE, 0));
    assert_int_equal(info_of(scene).steps, 600);
    carom_scene_destroy(scene);
    carom_scene_destroy(from);
}

/* Behind a good checksum, so that it is the scene's own reader that has to notice. */
TEST(a_cut_attachment_is_refused_and_harms_nothing) {
    carom_scene *scene = busy_after(3);
    uint64_t before = hash_of(scene);
    size_t size = 0;
    void *bytes = saved(scene, &size);
    carom_world *world = NULL;
    assert_ok(carom_world_create(&world, NULL, NULL));
    assert_ok(carom_world_restore(world, bytes, size));
    const void *attachment = carom_world_attachment(world, &size);
    memcpy(bytes, attachment, size);
    for (size_t cut = 8; cut < size; cut++) {
        assert_ok(carom_world_set_attachment(world, bytes, cut));
        assert_int_equal(restore_from_world(scene, world), CAROM_ERROR_FORMAT);
    }
    assert_true(hash_of(scene) == before);
    assert_string_equal(info_of(scene).title, "Busy");
    carom_world_destroy(world);
    free(bytes);
    carom_scene_destroy(scene);
}

/* The file is kept as it is, for every later release to read. */
TEST(an_attachment_of_version_1_is_read) {
    uint8_t bytes[1024];
    FILE *file = fopen(CAROM_SOURCE_DIR "/tests/scene/data/attachment-1.bin", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    carom_scene *scene = scene_of("{}");
    assert_ok(carom_world_set_attachment(carom_scene_world(scene), bytes, size));
    assert_ok(restore_from_world(scene, carom_scene_world(scene)));
    assert_string_equal(info_of(scene).title, "Kept");
    assert_string_equal(carom_scene_name(scene, CAROM_NAMED_KIND, 1), "plum");
    assert_int_equal(carom_node_count(carom_node_get(carom_scene_section(scene, "rules"), "a")), 3);
    assert_near(carom_scene_presses(scene, NULL)->value, -0.5, 0);
    take_steps(scene, 1);
    assert_near(circle_of(scene, 2).at.x, 0.49435143943025561, 0);
    carom_scene_destroy(scene);
}

static void *fail_in_turn(void *countdown, void *block, size_t bytes) {
    if (bytes == 0) {
        free(block);
        return NULL;
    }
    return (*(int *)countdown)-- == 0 ? NULL : realloc(block, bytes);
}

TEST(a_lack_of_memory_is_never_blamed_on_the_scene) {
    int countdown = -1;
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = 1;
    runtime.reallocate = fail_in_turn;
    runtime.memory_context = &countdown;
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.runtime = &runtime;
    carom_scene *scene = NULL;
    int failures = 0;
    for (; !scene; failures++) {
        countdown = failures;
        carom_status status = carom_scene_load(&scene, quoted(BUSY), strlen(BUSY), &options, NULL);
        assert_int_equal(status, scene ? CAROM_OK : CAROM_ERROR_MEMORY);
    }
    assert_true(failures > 3);
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presses_act_at_their_own_times),
        cmocka_unit_test(a_prediction_knows_of_releases_and_presses),
        cmocka_unit_test(a_prediction_ends_at_a_paddle_that_a_press_will_bring),
        cmocka_unit_test(copies_go_on_as_the_original_does),
        cmocka_unit_test(a_removed_fixture_still_counts_in_every_copy),
        cmocka_unit_test(a_plain_world_opens_as_a_scene),
        cmocka_unit_test(a_cut_attachment_is_refused_and_harms_nothing),
        cmocka_unit_test(an_attachment_of_version_1_is_read),
        cmocka_unit_test(a_lack_of_memory_is_never_blamed_on_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
