#include "scenes.h"

#include <math.h>

#define BOX "'bounds': {'min': [0, 0], 'max': [40, 30]}"

static void assert_all_clear(carom_scene *scene) {
    carom_world *world = carom_scene_world(scene);
    for (carom_id id = 0; id < circles_in(scene); id++) {
        carom_circle circle = circle_of(scene, id);
        const carom_found *found = NULL;
        int64_t count = 0;
        assert_ok(carom_world_query_overlap(world, circle.at.x, circle.at.y, circle.r, NULL, &found,
                                            &count));
        assert_int_equal(count, 1);
    }
}

/* As docs/scenes.md has it. */
static uint64_t mix(uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

static uint64_t next(uint64_t *state) {
    return mix(*state += 0x9e3779b97f4a7c15);
}

static double draw(uint64_t *state, double low, double high) {
    return low + (high - low) * ldexp((double)(next(state) >> 11), -53);
}

TEST(the_generator_is_the_documented_one) {
    uint64_t state = 0;
    assert_true(next(&state) == 0xe220a8397b1dcdaf);
    carom_scene *scene = scene_of("{'seed': 5, 'on_touch': 'merge', " BOX
                                  ", 'scatter': [{'count': 50, 'seed': 8, 'r': [1, 2], 'v': 3}]}");
    state = 5;
    state = next(&state) ^ mix(2 * 8 + 1);
    uint64_t traits = next(&state);
    uint64_t places = next(&state);
    for (carom_id id = 0; id < 50; id++) {
        carom_circle got = circle_of(scene, id);
        assert_near(got.r, draw(&traits, 1, 2), 0);
        assert_near(got.v.x, draw(&traits, -3, 3), 0);
        assert_near(got.v.y, draw(&traits, -3, 3), 0);
        assert_near(got.at.x, draw(&places, got.r, 40 - got.r), 0);
        assert_near(got.at.y, draw(&places, got.r, 30 - got.r), 0);
    }
    carom_scene_destroy(scene);
}

TEST(each_entry_has_its_own_stream) {
    const char *json =
        "{'on_touch': 'pass', " BOX ", 'scatter': [{'count': 1, 'r': 1}, {'count': 1, 'r': 1}]}";
    carom_scene *one = scene_of(json);
    carom_scene *more = scene_with(json, "scatter[0].count=9");
    carom_scene *reseeded = scene_with(json, "seed=1");
    assert_true(circle_of(one, 0).at.x != circle_of(one, 1).at.x);
    assert_true(circle_of(one, 1).at.x == circle_of(more, 9).at.x);
    assert_true(circle_of(one, 1).at.x != circle_of(reseeded, 1).at.x);
    carom_scene_destroy(one);
    carom_scene_destroy(more);
    carom_scene_destroy(reseeded);
}

TEST(bouncing_circles_start_clear) {
    const char *json =
        "{" BOX ", 'circles': [{'at': [8, 8], 'r': 5}],"
        " 'fixtures': [{'shape': 'disc', 'at': [30, 20], 'r': 6}],"
        " 'scatter': [{'count': 60, 'r': [0.5, 1.5]}, {'count': 600, 'r': [0.1, 0.4]}]}";
    const char *sides[] = {"bounds.sides=wall", "bounds.sides=wrap"};
    for (int i = 0; i < 2; i++) {
        carom_scene *scene = scene_with(json, sides[i]);
        assert_int_equal(circles_in(scene), 661);
        assert_all_clear(scene);
        carom_scene_destroy(scene);
    }
}

TEST(a_huge_entry_is_given_up_after_the_stage_that_shows_it_hopeless) {
    const char *json = "{'bounds': {'min': [0, 0], 'max': [920, 920]},"
                       " 'scatter': [{'count': 120000, 'r': 1}]}";
    carom_scene *scene = NULL;
    carom_message message;
    assert_int_equal(try_scene(&scene, json, "scatter[0].r=[0.01,1.82]", &message),
                     CAROM_ERROR_FORMAT);
    assert_contains(message.text, "000 of 120000 circles");
}

TEST(impossible_requests_are_refused) {
    const char *cases[][2] = {{"scatter[0].count=1000", "would cover"},
                              {"scatter[0].count=300", "found clear places for only"},
                              {"scatter[0].r=16", "does not fit"}};
    for (int i = 0; i < 3; i++) {
        carom_scene *scene = NULL;
        carom_message message;
        assert_int_equal(try_scene(&scene, "{" BOX ", 'scatter': [{'count': 1, 'r': 1}]}",
                                   cases[i][0], &message),
                         CAROM_ERROR_FORMAT);
        assert_contains(message.text, cases[i][1]);
    }
}

TEST(timed_circles_come_on_time) {
    carom_scene *scene =
        scene_of("{'dt': 0.1, 'on_touch': 'pass', " BOX
                 ", 'scatter': [{'count': 20, 'r': 1, 'every': 0.3, 'drift': [0, 2],"
                 " 'color': ['#000001', '#000002']}]}");
    for (int step = 0; step < 70; step++) {
        int64_t due = step < 57 ? step / 3 + 1 : 20;
        assert_int_equal(circles_in(scene), due);
        assert_int_equal(info_of(scene).pending_circles, 20 - due);
        take_steps(scene, 1);
    }
    assert_int_equal(circle_of(scene, 19).color, 2);
    assert_near(fabs(circle_of(scene, 19).v.y), 2, 1e-12);
    carom_scene_destroy(scene);
}

TEST(a_timed_circle_waits_for_room) {
    carom_scene *scene =
        scene_of("{'dt': 1, 'scatter': [{'count': 2, 'r': 1, 'every': 1, 'start': 1,"
                 " 'drift': [0.3, 0], 'region': {'min': [0, 0], 'max': [0, 0]}}]}");
    assert_int_equal(circles_in(scene), 0);
    take_steps(scene, 7);
    assert_int_equal(circles_in(scene), 1);
    take_steps(scene, 1);
    assert_int_equal(circles_in(scene), 2);
    assert_all_clear(scene);
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_the_documented_one),
        cmocka_unit_test(each_entry_has_its_own_stream),
        cmocka_unit_test(bouncing_circles_start_clear),
        cmocka_unit_test(a_huge_entry_is_given_up_after_the_stage_that_shows_it_hopeless),
        cmocka_unit_test(impossible_requests_are_refused),
        cmocka_unit_test(timed_circles_come_on_time),
        cmocka_unit_test(a_timed_circle_waits_for_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
