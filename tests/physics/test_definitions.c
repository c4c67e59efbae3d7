/* What is refused, what is kept, and what costs nothing. */
#include "play.h"
#include "world/world.h"

#include <stdlib.h>

#define PEG(keys) "'fixtures': [{'shape': 'disc', 'at': [0, 0], 'r': 1, " keys "}]"
#define BALL(keys) "'circles': [{'at': [0, 0], 'r': 1, " keys "}]"
#define RULE(keys) "'touch': [{'between': ['default', 'default'], " keys "}]"
#define DISCRETE "'stepping': 'discrete', "

TEST(a_bad_value_or_a_senseless_combination_is_refused_by_its_key_path) {
    static const char *const cases[][2] = {
        {"'floor': {'sliding': 0.2}", "floor: "},
        {"'floor': {'g': 10, 'rolling': -1}", "floor.rolling: "},
        {"'temperature': 1", "temperature: needs drag"},
        {"'wind': [1, 0]", "wind: needs"},
        {"'drag_exponent': 2", "drag_exponent: needs"},
        {"'drag': 1, 'drag_exponent': 9", "drag_exponent: "},
        {DISCRETE "'contact_events': true", "contact_events: needs continuous"},
        {BALL("'roll': [1, 0]"), "circles[0].roll: needs"},
        {"'solid': 'disc', 'floor': {'g': 1}, " BALL("'roll': [1, 0]"), "circles[0].roll: is only"},
        {BALL("'thrust': 3"), "circles[0].thrust: "},
        {PEG("'zone': {'drag': 1}"), "fixtures[0].zone: is only for a sensor"},
        {PEG("'sensor': true, 'zone': {'wind': [1, 0]}"), "fixtures[0].zone.wind: needs"},
        {PEG("'sensor': true, 'zone': {'floor': {'sliding': 1}}"), "fixtures[0].zone.floor: needs"},
        {PEG("'sensor': true, 'breaks_after': 1"), "fixtures[0].breaks_after: is not"},
        {PEG("'breaks_after': 0"), "fixtures[0].breaks_after: "},
        {PEG("'breaks_after': 1.5"), "fixtures[0].breaks_after: "},
        {PEG("'sensor': true, 'surface_speed': 1"), "fixtures[0].surface_speed: is not"},
        {DISCRETE PEG("'surface_speed': 1"), "fixtures[0].surface_speed: needs continuous"},
        {PEG("'then': 'delete'"), "fixtures[0].then: must be"},
        {PEG("'then': {'become': 'default', 'shift': [1, 0]}"), "fixtures[0].then: must be"},
        {PEG("'then': {'become': 'ghost'}"), "fixtures[0].then.become: "},
        {PEG("'motion': {'amplitude': [1, 0]}"), "fixtures[0].motion: "},
        {PEG("'motion': {'amplitude': [1, 0], 'period': 1e-9}"), "fixtures[0].motion.period: "},
        {PEG("'motion': {'pivot': [0, 0], 'spring': 1}"), "fixtures[0].motion: "},
        {PEG("'motion': {'pivot': [0, 0], 'inertia': 1, 'limits_degrees': [10, 20]}"),
         "fixtures[0].motion.limits_degrees: "},
        {DISCRETE PEG("'motion': {'pivot': [0, 0], 'inertia': 1}"), "fixtures[0].motion: cannot"},
        {"'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': 1}]", "fixtures[0].r: "},
        {"'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': [1, 2], 'degrees': [0, 0]}]",
         "fixtures[0].degrees: "},
        {"'fixtures': [{'shape': 'curve', 'points': [[0, 0], [1, 1], [2, 0]]}]",
         "fixtures[0].points: "},
        {RULE("'do': 'merge', 'min_ratio': 0.5"), "touch[0].min_ratio: "},
        {RULE("'do': 'merge', 'else': 'pass'"), "touch[0].else: needs"},
        {RULE("'do': 'bounce', 'depth': 0.5"), "touch[0].depth: is only"},
        {RULE("'do': 'merge', 'depth': 2"), "touch[0].depth: "},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        carom_message message;
        if (try_world(cases[i][0], &message) || !strstr(message.text, cases[i][1])) {
            fail_msg("%s gave \"%s\"", cases[i][0], message.text);
        }
    }
}

TEST(settings_are_refused_if_a_fixture_could_not_live_under_them) {
    carom_world *world =
        world_of(PEG("'surface_speed': 1, 'motion': {'amplitude': [1, 0], 'period': 1}"));
    CAROM_DECLARE(carom_settings, settings);
    settings.dt = 2000;
    assert_int_equal(carom_world_set_settings(world, &settings), CAROM_ERROR_ARGUMENT);
    settings.dt = 1;
    settings.stepping = CAROM_STEPPING_DISCRETE;
    assert_int_equal(carom_world_set_settings(world, &settings), CAROM_ERROR_ARGUMENT);
    assert_ok(carom_world_remove_fixture(world, 0));
    assert_ok(carom_world_set_settings(world, &settings));
    carom_world_destroy(world);
}

TEST(a_new_kind_brings_its_presets_but_for_the_columns_given) {
    carom_world *world =
        world_of("'kinds': {'big': {'r': 2, 'growth': 1, 'color': '#010203'}}, 'circles': [{'at': "
                 "[0, 0], 'r': 1, 'mass': 1}, {'at': [9, 0], 'r': 1}]");
    assert_ok(carom_world_set_circle_kind(world, 0, 1));
    carom_circle first = circle_of(world, 0);
    assert_true(first.kind == 1 && first.r == 2 && first.mass == 8 && first.growth == 1);
    carom_columns columns = {sizeof columns, .id = &(carom_id){1}, .kind = &(int32_t){1},
                             .r = &(double){1}};
    assert_ok(carom_world_write_circles(world, &columns, 1));
    assert_true(circle_of(world, 1).r == 1 && circle_of(world, 1).color == 0x010203);
    assert_int_equal(carom_world_set_circle_kind(world, 0, 2), CAROM_ERROR_ARGUMENT);
    carom_world_destroy(world);
}

TEST(a_program_with_an_older_struct_leaves_the_newer_fields_alone) {
    carom_world *world = world_of(BALL("'angle': 2, 'growth': 3"));
    carom_circle older;
    carom_circle_init(&older, offsetof(carom_circle, angle));
    assert_ok(carom_world_get_circle(world, 0, &older));
    older.r = 5;
    assert_ok(carom_world_set_circle(world, 0, &older));
    carom_circle now = circle_of(world, 0);
    assert_true(now.r == 5 && now.angle == 2 && now.growth == 3);
    carom_world_destroy(world);
}

TEST(a_column_is_there_only_when_needed_and_zeros_are_no_part_of_the_hash) {
    carom_world *world = played(
        "'gravity': [0, 1], 'bounds': {'min': [-5, -5], 'max': [5, 5]}, " BALL("'v': [3, 1]"));
    assert_int_equal(world->state.circles.optional, 0);
    uint64_t hash = hash_of(world);
    double thrust[2] = {1, 0};
    carom_columns columns = {sizeof columns, .id = &(carom_id){0}, .thrust = thrust};
    assert_ok(carom_world_write_circles(world, &columns, 1));
    assert_int_not_equal(hash_of(world), hash);
    thrust[0] = 0;
    assert_ok(carom_world_write_circles(world, &columns, 1));
    assert_int_equal(world->state.circles.optional, CRM_COLUMN(thrust));
    assert_int_equal(hash_of(world), hash);
    carom_world_destroy(world);
}

TEST(every_column_stays_with_its_circle_through_reordering_and_removal) {
    enum {
        CROWD = 5000
    };
    FOR_STEPPING(stepping) {
        carom_world *world =
            world_of("'stepping': '%s', 'dt': 1e-9, 'floor': {'g': 1}, 'bounds': {'min': [0, 0], "
                     "'max': [999, 999], 'sides': 'wrap'}, 'scatter': [{'count': %d, 'r': 0.1}]",
                     stepping, CROWD);
        for (carom_id id = 0; id < CROWD; id++) {
            carom_circle circle = circle_of(world, id);
            circle.angle = circle.roll.y = circle.thrust.x = circle.growth = (double)id;
            circle.image_y = (int32_t)-id;
            assert_ok(carom_world_set_circle(world, id, &circle));
        }
        assert_ok(carom_world_remove_circle(world, 0));
        assert_ok(carom_world_step(world));
        carom_world *copy = restored_from(world);
        for (carom_id id = 1; id < CROWD; id++) {
            carom_circle circle = circle_of(copy, id);
            assert_true(circle.angle == (double)id && circle.roll.y == (double)id &&
                        circle.thrust.x == (double)id && circle.growth == (double)id &&
                        circle.image_y == -id);
        }
        carom_world_destroy(copy);
        carom_world_destroy(world);
    }
}

TEST(a_merge_keeps_the_force_of_thrust_and_the_angular_momentum_of_roll) {
    carom_world *world =
        played("'stepping': 'discrete', 'dt': 1e-9, 'steps': 1, 'on_touch': 'merge', 'floor': "
               "{'g': 1}, 'circles': [{'at': [0, 0], 'r': 1, 'mass': 3, 'thrust': [4, 0], 'roll': "
               "[1, 0], 'angle': 2}, {'at': [1, 0], 'r': 1, 'mass': 1}]");
    carom_circle merged = circle_of(world, 0);
    assert_true(merged.thrust.x == 3 && merged.angle == 2);
    assert_near(merged.mass * merged.r * merged.roll.x, 3, 1e-12);
    carom_world_destroy(world);
}

static int snapshot_version(const char *keys) {
    carom_world *world = world_of("%s", keys);
    carom_world *copy = restored_from(world);
    assert_int_equal(hash_of(copy), hash_of(world));
    uint8_t bytes[8192];
    assert_ok(carom_world_save(world, bytes, sizeof bytes, &(size_t){0}));
    carom_world_destroy(copy);
    carom_world_destroy(world);
    return bytes[8];
}

TEST(a_snapshot_takes_the_earliest_version_that_holds_it) {
    static const char *const newer[] = {
        "'floor': {'g': 1}",
        "'drag': 1, 'temperature': 1",
        "'contact_events': true",
        "'on_touch': 'vanish'",
        "'kinds': {'a': {'growth': 0}}",
        RULE("'do': 'merge', 'depth': 0.5"),
        RULE("'do': 'pass', 'min_ratio': 2, 'else': 'sense'"),
        BALL("'angle': 1"),
        BALL("'thrust': [0, 1]"),
        PEG("'sensor': true, 'zone': {}"),
        PEG("'breaks_after': 2"),
        PEG("'then': {'turn_degrees': 9}"),
        PEG("'surface_speed': 1"),
        PEG("'motion': {'pivot': [0, 0], 'inertia': 1}"),
        "'fixtures': [{'shape': 'curve', 'points': [[0, 0], [1, 1], [2, 0], [3, 3]]}]"};
    assert_int_equal(snapshot_version(PEG("'motion': {'velocity': [1, 0]}") ", " BALL("'spin': 1")),
                     1);
    for (size_t i = 0; i < COUNT(newer); i++) {
        assert_int_equal(snapshot_version(newer[i]), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_value_or_a_senseless_combination_is_refused_by_its_key_path),
        cmocka_unit_test(settings_are_refused_if_a_fixture_could_not_live_under_them),
        cmocka_unit_test(a_new_kind_brings_its_presets_but_for_the_columns_given),
        cmocka_unit_test(a_program_with_an_older_struct_leaves_the_newer_fields_alone),
        cmocka_unit_test(a_column_is_there_only_when_needed_and_zeros_are_no_part_of_the_hash),
        cmocka_unit_test(every_column_stays_with_its_circle_through_reordering_and_removal),
        cmocka_unit_test(a_merge_keeps_the_force_of_thrust_and_the_angular_momentum_of_roll),
        cmocka_unit_test(a_snapshot_takes_the_earliest_version_that_holds_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
