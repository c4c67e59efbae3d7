/* Resting contact with hinges, curves, belts and zones, and what goes on in sleep. */
#include "play.h"

#define HEAVY "'gravity': [0, -10], "
#define DEAD "'materials': {'default': {'restitution': 0, 'friction': %g}}, "
#define GROUND "'shape': 'segment', 'from': [-99, 0], 'to': [99, 0]"
#define ROW                                                                                        \
    "'circles': [{'at': [0, 0.2], 'r': 0.2}, {'at': [0.4, 0.2], 'r': 0.2},"                        \
    "{'at': [0.8, 0.2], 'r': 0.2}, {'at': [1.2, 0.2], 'r': 0.2}, {'at': [1.6, 0.2], 'r': 0.2},"    \
    "{'at': [2, 0.2], 'r': 0.2}, {'at': [2.4, 0.2], 'r': 0.2}, {'at': [2.8, 0.2], 'r': 0.2}]"

static double energy_of(carom_world *world) {
    carom_stats stats = stats_of(world);
    return stats.kinetic + stats.potential;
}

TEST(a_ball_in_a_hinged_ring_gains_no_energy) {
    for (int tenths = 0; tenths <= 10; tenths += 5) {
        carom_world *world =
            world_of(HEAVY DEAD "'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': [1, 1],"
                                "'motion': {'pivot': [0, 0.3], 'inertia': 0.1}}],"
                                "'circles': [{'at': [0.54, -0.72], 'r': 0.1, 'mass': 1}]",
                     0.1 * tenths);
        double first = energy_of(world);
        for (int second = 0; second < 30; second++) {
            assert_ok(carom_world_advance(world, 60));
            double spin = fixture_state_of(world, 0).spin;
            assert_true(energy_of(world) + 0.05 * spin * spin < first + 0.05);
        }
        carom_world_destroy(world);
    }
}

TEST(a_damper_does_not_weaken_a_spring) {
    carom_world *world =
        played(HEAVY DEAD
               "'steps': 900, 'circles': [{'at': [2, 0.2], 'r': 0.2, 'mass': 1}],"
               "'fixtures': [{'shape': 'chain', 'points': [[0, 0], [2.2, 0], [2.2, 1]], 'motion':"
               "{'pivot': [0, 0], 'inertia': 0.001, 'spring': 200, 'damping': 200}}]",
               0.5);
    assert_near(fixture_state_of(world, 0).angle, -0.1, 0.003);
    assert_int_equal(stats_of(world).hits, 0);
    carom_world_destroy(world);
}

TEST(a_pile_settles_on_a_gate_at_its_limit) {
    carom_world *world =
        played(HEAVY DEAD
               "'steps': 900, 'bounds': {'min': [0, -3], 'max': [2, 9]},"
               "'fixtures': [{'shape': 'segment', 'from': [-0.2, 0], 'to': [2.5, 0], 'motion':"
               "{'pivot': [-0.2, 0], 'inertia': 0.01, 'spring': 5, 'limits_degrees': [-15, 0]}}],"
               "'scatter': [{'count': 20, 'r': 0.15, 'mass': 1,"
               "'region': {'min': [0, 0.2], 'max': [2, 4]}}]",
               0.3);
    assert_true(carom_world_settled(world));
    assert_near(fixture_state_of(world, 0).angle, -PI / 12, 1e-6);
    assert_true(stats_of(world).hits < 1000);
    carom_world_destroy(world);
}

TEST(two_balls_that_touch_swing_on_in_a_smooth_bowl) {
    carom_world *world =
        world_of(HEAVY "'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': [1, 1]}], 'circles': ["
                       "{'at': [%.17g, %.17g], 'r': 0.1, 'mass': 1},"
                       "{'at': [%.17g, %.17g], 'r': 0.1, 'mass': 1}]",
                 0.9 * sin(0.5), -0.9 * cos(0.5), 0.9 * sin(0.5 + 2 * asin(1.0 / 9)),
                 -0.9 * cos(0.5 + 2 * asin(1.0 / 9)));
    double first = energy_of(world), swing = first + 18;
    assert_ok(carom_world_advance(world, 1200));
    assert_near(energy_of(world), first - 0.02 * swing, 0.03 * swing);
    carom_world_destroy(world);
}

TEST(a_ball_comes_to_rest_on_the_edge_between_two_slopes) {
    carom_world *world = played(
        "'gravity': [1, 0], 'floor': {'g': 10, 'sliding': 0.2, 'rolling': 0.02}, 'steps': 3600,"
        "'fixtures': [{'shape': 'chain', 'closed': true, 'sensor': 'center',"
        "'points': [[0, -9], [9, -9], [9, 9], [0, 9]], 'zone': {'gravity': [-1, 0]}}],"
        "'circles': [{'at': [-0.5, 0], 'r': 0.02}]");
    assert_near(circle_of(world, 0).at.x, 0, 1e-9);
    assert_true(carom_world_settled(world));
    assert_true(fixture_state_of(world, 0).enters < 100);
    carom_world_destroy(world);
}

TEST(a_row_does_not_sleep_on_a_slow_belt_or_a_gentle_slope) {
    carom_world *world = played(
        HEAVY DEAD "'steps': 600, 'fixtures': [{" GROUND ", 'surface_speed': 0.02}]," ROW, 0.5);
    assert_true(circle_of(world, 0).at.x > 0.99 * 0.2 * 2 / 7);
    carom_world_destroy(world);
    world = played("'gravity': [0.05, -10], " DEAD "'steps': 600, 'fixtures': [{" GROUND "}]," ROW,
                   0.0);
    assert_near(circle_of(world, 0).at.x, 2.5, 0.02);
    carom_world_destroy(world);
}

TEST(a_sleeping_stack_adds_its_load_to_the_virial) {
    carom_world *world = played(
        HEAVY DEAD "'steps': 1200, 'fixtures': [{" GROUND "}], 'circles': ["
                   "{'at': [0, 0.5], 'r': 0.5, 'mass': 1}, {'at': [0, 1.5], 'r': 0.5, 'mass': 1},"
                   "{'at': [0, 2.5], 'r': 0.5, 'mass': 1}]",
        0.0);
    assert_int_equal(stats_of(world).asleep, 3);
    assert_near(stats_of(world).virial, 30 * 20, 3);
    carom_world_destroy(world);
}

TEST(a_sleeping_pile_does_not_turn) {
    carom_world *world =
        played(HEAVY DEAD "'steps': 3000, 'bounds': {'min': [0, 0], 'max': [2, 9]},"
                          "'scatter': [{'count': 30, 'r': 0.2}]",
               0.5);
    assert_int_equal(stats_of(world).asleep, 30);
    for (carom_id id = 0; id < 30; id++) {
        assert_near(circle_of(world, id).spin, 0, 0);
    }
    carom_world_destroy(world);
}

TEST(growth_through_a_jam_in_one_step_ends_and_is_counted) {
    carom_world *world = played("'solid': 'disc', 'dt': 60, 'steps': 1,"
                                "'bounds': {'min': [0, 0], 'max': [3, 3], 'sides': 'wrap'},"
                                "'scatter': [{'count': 6, 'r': 0.3, 'growth': 0.007}]");
    assert_int_equal(stats_of(world).limited_steps, 1);
    carom_world_destroy(world);
}

TEST(a_growing_pile_stays_on_the_ground) {
    carom_world *world = world_of(HEAVY DEAD "'bounds': {'min': [0, 0], 'max': [6, 9]},"
                                             "'scatter': [{'count': 60, 'r': 0.2, 'growth': 0.01}]",
                                  0.3);
    for (int step = 0; step < 300; step++) {
        assert_ok(carom_world_step(world));
        for (carom_id id = 0; id < 60; id++) {
            assert_true(circle_of(world, id).at.y > 0.999 * circle_of(world, id).r);
        }
    }
    carom_world_destroy(world);
}

TEST(balls_that_never_sleep_stop_without_subnormal_speeds) {
    carom_world *world =
        played("'steps': 900, 'sleeping': false, 'gravity': [0, -10], 'bounds': {'min': [0, 0], "
               "'max': [50, 50]}, 'materials': {'default': {'restitution': 0.2, 'friction': 0.5, "
               "'rolling': 0.05}}, 'circles': [{'at': [3, 0.5], 'r': 0.5, 'v': [2, 0]}, {'at': "
               "[4.1, 0.5], 'r': 0.5, 'v': [1, 0]}, {'at': [5.2, 0.5], 'r': 0.5}, {'at': [6.3, "
               "0.5], 'r': 0.5, 'v': [-1, 0]}, {'at': [20, 0.5], 'r': 0.5, 'v': [2, 0]}]");
    for (carom_id id = 0; id < 5; id++) {
        carom_circle ball = circle_of(world, id);
        assert_true(ball.v.x == 0 && ball.v.y == 0 && ball.spin == 0);
    }
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_that_never_sleep_stop_without_subnormal_speeds),
        cmocka_unit_test(a_ball_in_a_hinged_ring_gains_no_energy),
        cmocka_unit_test(a_damper_does_not_weaken_a_spring),
        cmocka_unit_test(a_pile_settles_on_a_gate_at_its_limit),
        cmocka_unit_test(two_balls_that_touch_swing_on_in_a_smooth_bowl),
        cmocka_unit_test(a_ball_comes_to_rest_on_the_edge_between_two_slopes),
        cmocka_unit_test(a_row_does_not_sleep_on_a_slow_belt_or_a_gentle_slope),
        cmocka_unit_test(a_sleeping_stack_adds_its_load_to_the_virial),
        cmocka_unit_test(a_sleeping_pile_does_not_turn),
        cmocka_unit_test(growth_through_a_jam_in_one_step_ends_and_is_counted),
        cmocka_unit_test(a_growing_pile_stays_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
