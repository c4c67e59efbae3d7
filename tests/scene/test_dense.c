/* Scatter's layouts and temperature. */
#include "scenes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double PI = 3.14159265358979323846;

/* Half the circles have the radius 0.5, and half `other_r`. */
static const char *filled(const char *layout, const char *sides, int count, double other_r,
                          double cover, int seed) {
    static char json[512];
    double side = sqrt(count * PI * (0.25 + other_r * other_r) / 2 / cover);
    snprintf(
        json, sizeof json,
        "{'seed': %d, 'bounds': {'min': [-3, 2], 'max': [%.17g, %.17g], 'sides': '%s'}, 'scatter': "
        "[{'count': %d, 'r': 0.5, 'layout': '%s'}, {'count': %d, 'r': %g, 'layout': '%s'}]}",
        seed, side - 3, side + 2, sides, count / 2, layout, count / 2, other_r, layout);
    return json;
}

/* The mean count of the others within this gap of a circle, walls and fixtures among them. */
static double mean_neighbours(carom_scene *scene, carom_id first, double gap) {
    int64_t all = 0;
    for (carom_id id = first; id < circles_in(scene); id++) {
        carom_circle circle = circle_of(scene, id);
        const carom_found *found = NULL;
        int64_t count = 0;
        assert_ok(carom_world_query_overlap(carom_scene_world(scene), circle.at.x, circle.at.y,
                                            circle.r + gap, NULL, &found, &count));
        all += count - 1;
    }
    return (double)all / (double)(circles_in(scene) - first);
}

TEST(dense_layouts_touch_nothing) {
    const struct {
        const char *layout, *sides;
        int count;
        double other_r, cover;
    } cases[] = {{"hex", "wrap", 1000, 0.5, 0.85},   {"hex", "wall", 1000, 0.5, 0.84},
                 {"hex", "wall", 2, 0.5, 0.3},       {"hex", "open", 50, 0.3, 0.4},
                 {"packed", "wrap", 1000, 0.5, 0.8}, {"packed", "wall", 600, 0.7, 0.8},
                 {"packed", "wrap", 30, 0.7, 0.8},   {"packed", "wrap", 600, 9, 0.8},
                 {"packed", "wall", 2, 0.5, 0.3}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int seed = 0; seed < 3; seed++) {
            carom_scene *scene = scene_of(filled(cases[i].layout, cases[i].sides, cases[i].count,
                                                 cases[i].other_r, cases[i].cover, seed));
            assert_int_equal(circles_in(scene), cases[i].count);
            assert_true(circle_of(scene, cases[i].count - 1).r == cases[i].other_r);
            assert_true(mean_neighbours(scene, 0, 0) == 0);
            carom_scene_destroy(scene);
        }
    }
}

TEST(a_box_that_suits_the_lattice_gets_a_perfect_crystal) {
    const char *boxes[] = {"bounds.max=[10.01, 10.4027]", "bounds.max=[10.4027, 10.01]"};
    for (int i = 0; i < 2; i++) {
        carom_scene *scene = scene_with("{'bounds': {'min': [0, 0], 'sides': 'wrap'}, 'scatter': "
                                        "[{'count': 120, 'r': 0.5, 'layout': 'hex'}]}",
                                        boxes[i]);
        assert_true(mean_neighbours(scene, 0, 0) == 0 && mean_neighbours(scene, 0, 0.002) == 6);
        carom_scene_destroy(scene);
    }
}

TEST(dense_layouts_keep_to_their_regions_and_clear_of_what_is_there) {
    const char *layouts[] = {"scatter[1].layout=hex", "scatter[1].layout=packed"};
    for (int i = 0; i < 2; i++) {
        carom_scene *scene = scene_with(
            "{'bounds': {'min': [0, 0], 'max': [40, 30], 'sides': 'wrap'}, 'circles': [{'at': [0, "
            "10], 'r': 4}], 'fixtures': [{'shape': 'disc', 'at': [20, 10], 'r': 5}, {'shape': "
            "'segment', 'from': [8, 3], 'to': [12, 18]}], 'scatter': [{'count': 20, 'r': 0.8}, "
            "{'count': 560, 'r': 0.5, 'region': {'min': [0, 0], 'max': [39.9, 20]}}]}",
            layouts[i]);
        assert_true(mean_neighbours(scene, 21, 0) == 0);
        for (carom_id id = 21; id < 581; id++) {
            carom_vec at = circle_of(scene, id).at;
            assert_true(at.x >= 0 && at.x <= 39.9 && at.y >= 0 && at.y <= 20);
        }
        carom_scene_destroy(scene);
    }
}

TEST(a_start_depends_on_the_seed_and_not_on_the_machine) {
    const char *layouts[] = {"hex", "packed"};
    for (int i = 0; i < 2; i++) {
        carom_scene *one = scene_of(filled(layouts[i], "wrap", 400, 0.45, 0.7, 1));
        carom_scene *other = scene_of(filled(layouts[i], "wrap", 400, 0.45, 0.7, 2));
        carom_scene *again = NULL;
        CAROM_DECLARE(carom_runtime, runtime);
        CAROM_DECLARE(carom_scene_options, options);
        runtime.index = CAROM_INDEX_QUADTREE;
        runtime.simd = CAROM_SIMD_SCALAR;
        options.runtime = &runtime;
        const char *text = quoted(filled(layouts[i], "wrap", 400, 0.45, 0.7, 1));
        assert_ok(carom_scene_load(&again, text, strlen(text), &options, NULL));
        assert_true(hash_of(one) == hash_of(again));
        assert_true(circle_of(one, 0).at.x != circle_of(other, 0).at.x);
        carom_scene_destroy(one);
        carom_scene_destroy(other);
        carom_scene_destroy(again);
    }
}

TEST(a_temperature_gives_maxwell_velocities_with_no_net_momentum) {
    enum {
        COUNT = 20000
    };
    carom_scene *scene =
        scene_of("{'on_touch': 'pass', 'bounds': {'min': [0, 0], 'max': [40, 30]}, 'circles': "
                 "[{'at': [5, 5], 'r': 1}], 'scatter': [{'count': 20000, 'r': [0.5, 2], "
                 "'temperature': 3, 'drift': [1, 0]}]}");
    double momentum = 0, energy = 0, along_x = 0, of_small = 0, small = 0, fast = 0;
    for (carom_id id = 1; id <= COUNT; id++) {
        carom_circle circle = circle_of(scene, id);
        double vx = circle.v.x - 1, own = circle.mass * (vx * vx + circle.v.y * circle.v.y) / 2;
        momentum += circle.mass * (vx + 2 * circle.v.y);
        energy += own;
        along_x += circle.mass * vx * vx / 2;
        small += circle.r < 1;
        of_small += circle.r < 1 ? own : 0;
        fast += own > 2 * 3;
    }
    assert_near(momentum, 0, 1e-7);
    assert_near(energy / COUNT, 3, 1e-9);
    assert_near(along_x / COUNT, 1.5, 0.05);
    assert_near(of_small / small, 3, 0.12);
    assert_near(fast / COUNT, exp(-2), 0.008);
    assert_true(circle_of(scene, 0).v.x == 0);
    carom_scene_destroy(scene);
}

static void assert_refused(const char *json, const char *override, const char *cause) {
    carom_scene *scene = NULL;
    carom_message message = {""};
    assert_int_equal(try_scene(&scene, json, override, &message), CAROM_ERROR_FORMAT);
    assert_contains(message.text, cause);
}

TEST(a_start_that_cannot_be_is_refused) {
    assert_refused(filled("packed", "wrap", 100000000, 0.7, 0.83, 0), NULL, "would cover 83.0%");
    assert_refused(filled("hex", "wrap", 100000000, 0.5, 0.91, 0), NULL, "has room for 996");
    assert_refused(filled("packed", "wall", 2, 0.5, 0.7, 0), NULL, "jam before");
    const char *blocked = "{'bounds': {'min': [0, 0], 'max': [20, 20]}, 'circles': [{'at': [10, "
                          "10], 'r': 9}], 'scatter': [{'count': 250, 'r': 0.5, 'layout': 'hex'}]}";
    assert_refused(blocked, NULL, "are clear of fixtures and other circles");
    assert_refused(blocked, "scatter[0].layout=packed", "jam before");
    assert_refused(blocked, "scatter[0].every=1", "scatter[0].layout: is for circles");
    assert_refused(blocked, "scatter[0].temperature=-1", "scatter[0].temperature");
    assert_refused("{'bounds': {'min': [0, 0], 'max': [9, 9]}, 'scatter': [{'count': 2, 'r': 1, "
                   "'v': 1, 'temperature': 1}]}",
                   NULL, "only one");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_layouts_touch_nothing),
        cmocka_unit_test(a_box_that_suits_the_lattice_gets_a_perfect_crystal),
        cmocka_unit_test(dense_layouts_keep_to_their_regions_and_clear_of_what_is_there),
        cmocka_unit_test(a_start_depends_on_the_seed_and_not_on_the_machine),
        cmocka_unit_test(a_temperature_gives_maxwell_velocities_with_no_net_momentum),
        cmocka_unit_test(a_start_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
