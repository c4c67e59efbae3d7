/* Oscillating fixtures, hinges, belts, and a fixture that is swept to a place. */
#include "play.h"

#define BAR "'shape': 'segment', 'from': [0, -3], 'to': [0, 3]"
#define GROUND "'shape': 'segment', 'from': [-99, 0], 'to': [99, 0]"

TEST(an_oscillation_is_a_true_sine_at_any_dt) {
    for (int steps = 1; steps <= 1000; steps *= 10) {
        carom_world *world = played("'dt': %.17g, 'steps': %d, 'fixtures': [{" BAR
                                    ", 'motion': {'amplitude': [2, -1], 'period': 0.7}}]",
                                    3.0 / steps, steps);
        carom_fixture_state state = fixture_state_of(world, 0);
        assert_near(state.offset.x, 2 * sin(2 * PI * 3 / 0.7), 1e-11);
        assert_near(state.velocity.y, -2 * PI / 0.7 * cos(2 * PI * 3 / 0.7), 1e-11);
        carom_world_destroy(world);
    }
}

TEST(an_oscillation_that_is_set_later_keeps_to_the_clock) {
    carom_world *world = played("'dt': 0.25, 'steps': 1, 'fixtures': [{" BAR "}]");
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_OSCILLATING;
    motion.period = 1;
    for (int size = 1; size <= 2; size++) {
        motion.amplitude.x = size;
        assert_ok(carom_world_set_fixture_motion(world, 0, &motion));
        assert_near(fixture_state_of(world, 0).offset.x, size, 1e-12);
    }
    assert_ok(carom_world_step(world));
    assert_near(fixture_state_of(world, 0).offset.x, 0, 1e-12);
    carom_world_destroy(world);
}

/* The wall is at 0.5 at the time 1/12, and moves at 2 pi cos(pi / 6). */
TEST(an_oscillating_wall_strikes_at_its_own_moment) {
    carom_world *world = played("'dt': 0.9, 'steps': 1, 'fixtures': [{" BAR
                                ", 'motion': {'amplitude': [1, 0], 'period': 1}}], 'circles': "
                                "[{'at': [0.6, 0], 'r': 0.1}]");
    assert_near(event_of(world, CAROM_EVENT_HIT, 0).time, 1.0 / 12, 1e-9);
    assert_near(circle_of(world, 0).v.x, 2 * PI * sqrt(3), 1e-7);
    carom_world_destroy(world);
}

TEST(a_ball_rides_a_gentle_vibration_without_a_hit) {
    carom_world *world =
        played("'steps': 200, 'gravity': [0, -10], 'materials': {'default': {'restitution': 0.5}}, "
               "'fixtures': [{" GROUND ", 'motion': {'amplitude': [0, 0.1], 'period': 1}}], "
               "'circles': [{'at': [0, 0.5], 'r': 0.5, 'v': [0, %.17g]}]",
               0.2 * PI);
    assert_near(circle_of(world, 0).at.y, 0.5 + fixture_state_of(world, 0).offset.y, 1e-3);
    assert_int_equal(stats_of(world).hits, 0);
    carom_world_destroy(world);
}

static carom_fixture_state hinge_after(const char *keys, double time, int steps) {
    carom_world *world = played("'dt': %.17g, 'steps': %d, 'fixtures': [{" BAR
                                ", 'motion': {'pivot': [0, 0], 'inertia': 2, 'spin': 3, %s}}]",
                                time / steps, steps, keys);
    carom_fixture_state state = fixture_state_of(world, 0);
    carom_world_destroy(world);
    return state;
}

TEST(a_hinge_follows_its_spring_its_damper_and_its_limits) {
    for (int steps = 1; steps <= 100; steps *= 10) {
        carom_fixture_state sprung = hinge_after("'spring': 8", 2, steps);
        assert_near(sprung.angle, 1.5 * sin(4), 1e-3);
        assert_near(sprung.spin * sprung.spin + 4 * sprung.angle * sprung.angle, 9, 1e-9);
        assert_near(hinge_after("'damping': 4", 1, steps).angle, 1.5 * (1 - exp(-2)), 1e-3);
        assert_near(hinge_after("'damping': 1e9", 1, steps).spin, 0, 0);
        carom_fixture_state stopped = hinge_after("'limits_degrees': [-10, 90]", 2, steps);
        assert_near(stopped.angle, PI / 2, 1e-12);
        assert_near(stopped.spin, 0, 0);
    }
}

TEST(a_struck_hinge_keeps_angular_momentum_and_energy) {
    carom_world *world = played("'steps': 20, 'fixtures': [{" BAR
                                ", 'motion': {'pivot': [0, 0], 'inertia': 12}}], 'circles': "
                                "[{'at': [-1, 2], 'r': 0.1, 'v': [5, 0], 'mass': 1}]");
    assert_near(circle_of(world, 0).v.x, -2.5, 1e-9);
    assert_near(fixture_state_of(world, 0).spin, -1.25, 1e-9);
    carom_world_destroy(world);
}

TEST(a_gate_opens_one_way_and_is_rigid_the_other) {
    for (int side = -1; side <= 1; side += 2) {
        carom_world *world =
            played("'steps': 20, 'fixtures': [{" BAR
                   ", 'motion': {'pivot': [0, 0], 'inertia': 4, 'limits_degrees': [-80, 0]}}], "
                   "'circles': [{'at': [%d, 2], 'r': 0.1, 'v': [%d, 0], 'mass': 1}]",
                   side, -5 * side);
        assert_near(circle_of(world, 0).v.x, side < 0 ? 0 : 5, 1e-9);
        carom_world_destroy(world);
    }
}

TEST(a_resting_ball_turns_a_hinge_against_its_spring) {
    carom_world *world =
        played("'steps': 600, 'gravity': [0, -10], 'materials': {'default': {'restitution': 0}}, "
               "'fixtures': [{'shape': 'chain', 'points': [[0, 0], [2.1, 0], [2.1, 1]], 'motion': "
               "{'pivot': [0, 0], 'inertia': 2, 'spring': 200, 'damping': 40}}], 'circles': "
               "[{'at': [2, 0.1], 'r': 0.1, 'mass': 1}]");
    assert_near(fixture_state_of(world, 0).angle, -10 * circle_of(world, 0).at.x / 200, 2e-3);
    carom_world_destroy(world);
}

TEST(a_belt_runs_along_its_shape_on_both_sides) {
    static const char *const belts[] = {
        GROUND, "'shape': 'chain', 'points': [[-99, 0], [1, 0], [99, 0]]",
        "'shape': 'curve', 'points': [[-99, 0], [-33, 0], [33, 0], [99, 0]]"};
    for (size_t i = 0; i < 2 * COUNT(belts); i++) {
        int up = i % 2 ? -1 : 1;
        carom_world *world = played("'steps': 120, 'gravity': [0, %d], 'materials': {'default': "
                                    "{'restitution': 0, 'friction': 0.5}}, 'fixtures': [{%s, "
                                    "'surface_speed': 7}], 'circles': [{'at': [0, %g], 'r': 0.5}]",
                                    -10 * up, belts[i / 2], 0.5 * up);
        assert_near(circle_of(world, 0).v.x, 2, 0.01);
        carom_world_destroy(world);
    }
}

/* The ball falls on the top of each, which runs towards -x. */
TEST(a_round_belt_runs_from_x_towards_y) {
    static const char *const belts[] = {"'shape': 'disc', 'r': 1",
                                        "'shape': 'arc', 'r': 1, 'degrees': [170, 20]",
                                        "'shape': 'ellipse', 'r': [3, 1]"};
    for (size_t i = 0; i < COUNT(belts); i++) {
        carom_world *world = played(
            "'steps': 20, 'materials': {'default': {'friction': 1}}, 'fixtures': [{%s, 'at': [0, "
            "0], 'surface_speed': 7}], 'circles': [{'at': [0, 2], 'r': 0.5, 'v': [0, -5]}]",
            belts[i]);
        assert_near(circle_of(world, 0).v.x, -2, 1e-6);
        carom_world_destroy(world);
    }
}

TEST(a_swept_fixture_strikes_on_its_way_and_stays_where_it_is_sent) {
    carom_world *world = played("'dt': 0.1, 'steps': 7, 'fixtures': [{'shape': 'disc', 'at': [0, "
                                "0], 'r': 1}], 'circles': [{'at': [3, 0], 'r': 1}]");
    assert_ok(carom_world_sweep_fixture(world, 0, 10, 0, 0.5));
    assert_ok(carom_world_advance(world, 3));
    assert_near(event_of(world, CAROM_EVENT_HIT, 0).time, 0.71, 1e-9);
    assert_near(circle_of(world, 0).v.x, 200, 1e-6);
    assert_near(fixture_state_of(world, 0).offset.x, 10, 1e-12);
    assert_near(fixture_state_of(world, 0).angle, 0.5, 1e-12);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_oscillation_is_a_true_sine_at_any_dt),
        cmocka_unit_test(an_oscillation_that_is_set_later_keeps_to_the_clock),
        cmocka_unit_test(an_oscillating_wall_strikes_at_its_own_moment),
        cmocka_unit_test(a_ball_rides_a_gentle_vibration_without_a_hit),
        cmocka_unit_test(a_hinge_follows_its_spring_its_damper_and_its_limits),
        cmocka_unit_test(a_struck_hinge_keeps_angular_momentum_and_energy),
        cmocka_unit_test(a_gate_opens_one_way_and_is_rigid_the_other),
        cmocka_unit_test(a_resting_ball_turns_a_hinge_against_its_spring),
        cmocka_unit_test(a_belt_runs_along_its_shape_on_both_sides),
        cmocka_unit_test(a_round_belt_runs_from_x_towards_y),
        cmocka_unit_test(a_swept_fixture_strikes_on_its_way_and_stays_where_it_is_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
