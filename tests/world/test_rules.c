/* Settings, materials, kinds, attractors, controls, the clock, and structs of other sizes. */
#include "worlds.h"

TEST(a_new_world_has_the_stated_defaults) {
    carom_world *world = empty_world();
    carom_settings settings = settings_of(world);
    assert_near(settings.dt, 1.0 / 60, 0);
    assert_int_equal(settings.stepping, CAROM_STEPPING_CONTINUOUS);
    assert_int_equal(settings.sleeping, 1);
    assert_int_equal(settings.bounds_material, CAROM_NONE);
    CAROM_DECLARE(carom_material, material);
    material.restitution = 0;
    assert_ok(carom_world_get_material(world, 0, &material));
    assert_near(material.restitution, 1, 0);
    assert_missing(world, carom_world_get_material(world, 1, &material));
    assert_int_equal(stats_of(world).largest, CAROM_NONE);
    assert_true(carom_world_settled(world));
    carom_world_destroy(world);
}

static void refuse_settings(carom_settings settings, const char *words) {
    carom_world *world = empty_world();
    carom_world *other = world;
    assert_int_equal(carom_world_create(&other, &settings, NULL), CAROM_ERROR_ARGUMENT);
    assert_null(other);
    assert_invalid(world, carom_world_set_settings(world, &settings), words);
    assert_string_equal(carom_settings_check(&settings), carom_world_error(world));
    carom_world_destroy(world);
}

#define REFUSE_SETTING(change, words)                                                              \
    do {                                                                                           \
        CAROM_DECLARE(carom_settings, bad);                                                        \
        bad.change;                                                                                \
        refuse_settings(bad, words);                                                               \
    } while (0)

TEST(bad_settings_are_refused_by_name) {
    REFUSE_SETTING(dt = 0, "dt");
    REFUSE_SETTING(dt = NAN, "dt");
    REFUSE_SETTING(gravity.y = INFINITY, "gravity");
    REFUSE_SETTING(drag = -1, "drag");
    REFUSE_SETTING(stepping = 2, "stepping");
    REFUSE_SETTING(solid = -1, "solid");
    REFUSE_SETTING(on_touch = 5, "on_touch");
    REFUSE_SETTING(merge_order = 3, "merge_order");
    REFUSE_SETTING(surface_tension = -1, "surface_tension");
    REFUSE_SETTING(sides[2] = CAROM_BOUND_WRAP, "sides must wrap");
    REFUSE_SETTING(sides[0] = bad.sides[1] = CAROM_BOUND_WALL, "max must be above min");
    REFUSE_SETTING(bounds_material = -2, "bounds_material");
    REFUSE_SETTING(size = 0, "the settings is NULL, or was not filled");
}

TEST(a_floor_alone_needs_no_other_side) {
    CAROM_DECLARE(carom_settings, settings);
    settings.sides[CAROM_SIDE_YMIN] = CAROM_BOUND_WALL;
    assert_null(carom_settings_check(&settings));
}

TEST(the_clock_goes_on_when_dt_changes) {
    carom_world *world = empty_world();
    carom_settings settings = settings_of(world);
    settings.dt = 0.1;
    assert_ok(carom_world_set_settings(world, &settings));
    assert_ok(carom_world_advance(world, 1000));
    assert_near(carom_world_time(world), 100, 0);
    settings.dt = 0.25;
    assert_ok(carom_world_set_settings(world, &settings));
    assert_ok(carom_world_advance(world, 2));
    assert_near(carom_world_time(world), 100.5, 0);
    assert_int_equal(carom_world_steps(world), 1002);
    assert_invalid(world, carom_world_advance(world, -1), "steps");
    carom_world_destroy(world);
}

TEST(sides_that_begin_to_wrap_bring_circles_in) {
    carom_world *world = boxed_world(10, CAROM_BOUND_NONE, 0);
    carom_id ball = add_ball(world, 23, -4, 1);
    carom_settings settings = settings_of(world);
    settings.sides[CAROM_SIDE_XMIN] = settings.sides[CAROM_SIDE_XMAX] = CAROM_BOUND_WRAP;
    assert_ok(carom_world_set_settings(world, &settings));
    assert_near(circle_of(world, ball).at.x, 3, 0);
    assert_near(circle_of(world, ball).at.y, -4, 0);
    assert_near(circle_of(world, add_ball(world, -1, 0, 1)).at.x, 9, 0);
    carom_world_destroy(world);
}

TEST(materials_are_checked_and_limited) {
    carom_world *world = empty_world();
    CAROM_DECLARE(carom_material, material);
    material.restitution = 1.5;
    assert_invalid(world, carom_world_add_material(world, &material, NULL), "restitution");
    material.restitution = 0.5;
    material.friction = NAN;
    assert_invalid(world, carom_world_set_material(world, 0, &material), "friction");
    material.friction = 0;
    assert_missing(world, carom_world_set_material(world, 1, &material));
    for (int32_t want = 1, number = 0; want < CAROM_MAX_MATERIALS; want++) {
        assert_ok(carom_world_add_material(world, &material, &number));
        assert_int_equal(number, want);
    }
    assert_refused(world, carom_world_add_material(world, &material, NULL), CAROM_ERROR_LIMIT,
                   "a world holds at most");
    carom_world_destroy(world);
}

TEST(touch_rules_outlast_new_kinds) {
    carom_world *world = empty_world();
    CAROM_DECLARE(carom_circle, ball);
    ball.r = 1;
    ball.kind = add_plain_kind(world);
    int32_t plum = add_plain_kind(world);
    assert_ok(carom_world_set_touch(world, ball.kind, 0, CAROM_TOUCH_MERGE, plum));
    while (add_plain_kind(world) < CAROM_MAX_KINDS - 1) {
    }
    CAROM_DECLARE(carom_kind, kind);
    assert_refused(world, carom_world_add_kind(world, &kind, NULL), CAROM_ERROR_LIMIT, "a world");
    assert_invalid(world, carom_world_set_touch(world, 0, 256, 0, CAROM_NONE), "kind_b");
    assert_invalid(world, carom_world_set_touch(world, 0, 0, CAROM_TOUCH_PASS, plum), "into");

    carom_id first = add_ball(world, 1, 0, 1);
    assert_ok(carom_world_add_circle(world, &ball, NULL));
    assert_ok(carom_world_step(world));
    assert_int_equal(carom_world_circle_count(world), 1);
    assert_int_equal(circle_of(world, first).kind, plum);
    carom_world_destroy(world);
}

TEST(an_attractor_pulls_until_it_is_removed) {
    carom_world *world = empty_world();
    carom_id ball = add_ball(world, 0, 0, 0.1);
    CAROM_DECLARE(carom_attractor, magnet);
    magnet.at.x = 10;
    magnet.strength = 100;
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_attractor(world, &magnet, &id));
    assert_ok(carom_world_step(world));
    assert_near(circle_of(world, ball).v.x, 1.0 / 60, 1e-5);
    magnet.strength = -200;
    assert_ok(carom_world_set_attractor(world, id, &magnet));
    assert_ok(carom_world_step(world));
    assert_ok(carom_world_remove_attractor(world, id));
    assert_ok(carom_world_advance(world, 10));
    assert_near(circle_of(world, ball).v.x, -1.0 / 60, 1e-5);
    assert_missing(world, carom_world_remove_attractor(world, id));
    magnet.range = -1;
    assert_invalid(world, carom_world_add_attractor(world, &magnet, NULL), "range");
    carom_world_destroy(world);
}

static double control_of(carom_world *world, int32_t control) {
    double value = NAN;
    assert_ok(carom_world_get_control(world, control, &value));
    return value;
}

TEST(presses_count_by_time_and_then_as_made) {
    carom_world *world = empty_world();
    carom_settings settings = settings_of(world);
    settings.dt = 1;
    assert_ok(carom_world_set_settings(world, &settings));
    assert_ok(carom_world_press(world, 7, 0.75, 2));
    assert_ok(carom_world_press(world, 7, 0.25, 0.5));
    assert_ok(carom_world_press(world, 7, 0.5, 0.5));
    assert_ok(carom_world_press(world, 7, -1, -3));
    assert_near(control_of(world, 7), -1, 0);
    assert_ok(carom_world_step(world));
    assert_near(control_of(world, 7), 0.5, 0);
    assert_ok(carom_world_step(world));
    assert_near(control_of(world, 7), 0.75, 0);
    assert_ok(carom_world_press(world, 7, 0, 0));
    assert_ok(carom_world_step(world));
    assert_near(control_of(world, 7), 0, 0);
    assert_invalid(world, carom_world_press(world, CAROM_MAX_CONTROLS, 1, 0), "control");
    assert_invalid(world, carom_world_press(world, 0, 2, 0), "value");
    assert_invalid(world, carom_world_press(world, 0, 1, NAN), "time");
    carom_world_destroy(world);
}

TEST(events_are_those_of_the_last_call) {
    carom_world *world = boxed_world(4, CAROM_BOUND_WALL, 0);
    set_velocity(world, add_ball(world, 2, 2, 1), 5.9, 0);
    carom_world *quiet = clone_of(world);
    assert_ok(carom_world_record(quiet, CAROM_EVENT_MERGE));
    assert_ok(carom_world_advance(world, 60));
    assert_ok(carom_world_advance(quiet, 60));
    assert_int_equal(count_events(world, CAROM_EVENT_HIT), 3);
    assert_int_equal(count_events(quiet, CAROM_EVENT_ALL), 0);
    assert_int_equal(hash_of(quiet), hash_of(world));
    assert_int_equal(stats_of(quiet).side_events[CAROM_SIDE_XMAX], 2);
    assert_ok(carom_world_step(world));
    assert_int_equal(count_events(world, CAROM_EVENT_ALL), 0);
    assert_invalid(world, carom_world_record(world, 128), "types");
    carom_world_destroy(world);
    carom_world_destroy(quiet);
}

TEST(an_older_struct_gets_defaults_and_is_not_overrun) {
    carom_world *world = empty_world();
    carom_circle old;
    memset(&old, 0xab, sizeof old);
    carom_circle_init(&old, offsetof(carom_circle, mass));
    old.r = 2;
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_circle(world, &old, &id));
    assert_int_equal(circle_of(world, id).color, CAROM_DEFAULT_COLOR);
    assert_near(circle_of(world, id).gravity_scale, 1, 0);
    old.r = 0;
    assert_ok(carom_world_get_circle(world, id, &old));
    assert_near(old.r, 2, 0);
    assert_int_equal(old.size, offsetof(carom_circle, mass));
    assert_int_equal(((uint8_t *)&old)[old.size], 0xab);
    carom_world_destroy(world);
}

TEST(a_newer_struct_keeps_what_this_release_does_not_know) {
    carom_world *world = empty_world();
    struct {
        carom_settings known;
        double later;
    } newer = {.later = 5};
    carom_settings_init(&newer.known, sizeof newer);
    assert_near(newer.later, 0, 0);
    newer.known.drag = 3;
    newer.later = 7;
    assert_ok(carom_world_set_settings(world, &newer.known));
    assert_ok(carom_world_get_settings(world, &newer.known));
    assert_near(settings_of(world).drag, 3, 0);
    assert_near(newer.later, 7, 0);
    assert_int_equal(newer.known.size, sizeof newer);
    carom_world_destroy(world);
}

TEST(rules_can_be_read_back) {
    carom_world *world = empty_world();
    CAROM_DECLARE(carom_kind, kind);
    kind.gravity_scale = -2;
    assert_ok(carom_world_add_kind(world, &kind, NULL));
    assert_ok(carom_world_get_kind(world, 1, &kind));
    assert_true(kind.has_gravity_scale && kind.gravity_scale == -2);
    assert_true(carom_world_kind_count(world) == 2 && carom_world_material_count(world) == 1);

    int32_t action = 0, into = 0;
    assert_ok(carom_world_set_touch(world, 0, 1, CAROM_TOUCH_MERGE, 1));
    assert_ok(carom_world_get_touch(world, 1, 0, &action, &into));
    assert_true(action == CAROM_TOUCH_MERGE && into == 1);
    assert_ok(carom_world_get_touch(world, 1, 1, &action, NULL));
    assert_int_equal(action, CAROM_NONE);
    assert_invalid(world, carom_world_get_touch(world, 0, 2, &action, &into), "kind_b");
    carom_world_destroy(world);
}

TEST(attractors_can_be_walked_through) {
    carom_world *world = empty_world();
    CAROM_DECLARE(carom_attractor, attractor);
    for (int strength = 1; strength <= 3; strength++) {
        attractor.strength = strength;
        assert_ok(carom_world_add_attractor(world, &attractor, NULL));
    }
    assert_ok(carom_world_remove_attractor(world, 0));
    assert_int_equal(carom_world_next_attractor(world, 0), 1);
    assert_int_equal(carom_world_next_attractor(world, 3), CAROM_NONE);
    assert_ok(carom_world_get_attractor(world, 1, &attractor));
    assert_near(attractor.strength, 2, 0);
    assert_missing(world, carom_world_get_attractor(world, 0, &attractor));
    carom_world_destroy(world);
}

TEST(a_bad_runtime_is_explained_without_a_world) {
    CAROM_DECLARE(carom_runtime, runtime);
    assert_null(carom_runtime_check(NULL));
    assert_null(carom_runtime_check(&runtime));
    runtime.threads = -1;
    assert_non_null(strstr(carom_runtime_check(&runtime), "threads"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_world_has_the_stated_defaults),
        cmocka_unit_test(bad_settings_are_refused_by_name),
        cmocka_unit_test(a_floor_alone_needs_no_other_side),
        cmocka_unit_test(the_clock_goes_on_when_dt_changes),
        cmocka_unit_test(sides_that_begin_to_wrap_bring_circles_in),
        cmocka_unit_test(materials_are_checked_and_limited),
        cmocka_unit_test(touch_rules_outlast_new_kinds),
        cmocka_unit_test(an_attractor_pulls_until_it_is_removed),
        cmocka_unit_test(rules_can_be_read_back),
        cmocka_unit_test(attractors_can_be_walked_through),
        cmocka_unit_test(a_bad_runtime_is_explained_without_a_world),
        cmocka_unit_test(presses_count_by_time_and_then_as_made),
        cmocka_unit_test(events_are_those_of_the_last_call),
        cmocka_unit_test(an_older_struct_gets_defaults_and_is_not_overrun),
        cmocka_unit_test(a_newer_struct_keeps_what_this_release_does_not_know),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
