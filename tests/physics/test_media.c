/* Zones, wind, thrust, the bath and growth, and what is measured of them. */
#include "base/maths.h"
#include "play.h"

#define STRIP                                                                                      \
    "'shape': 'chain', 'closed': true, 'points': [[1, -99], [3, -99], [3, 99], [1, 99]], "         \
    "'sensor': 'center'"
#define WRAPPED "'bounds': {'min': [0, 0], 'max': [3, 3], 'sides': 'wrap'}"

TEST(the_logarithm_is_within_a_few_last_places) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double x =
            i % 2 ? random_between(&seed, 0.5, 2) : pow(10, random_between(&seed, -320, 308));
        assert_near(crm_log(x), log(x), 7e-16 * fabs(log(x)));
    }
}

TEST(a_zone_acts_from_the_moment_of_crossing_and_the_last_one_wins) {
    for (int steps = 1; steps <= 100; steps *= 10) {
        carom_world *world = played(
            "'dt': %.17g, 'steps': %d, 'fixtures': [{" STRIP ", 'zone': {'drag': 5}}, {" STRIP
            ", 'zone': {'gravity': [0, -10]}}], 'circles': [{'at': [0, 0], 'r': 0.1, 'v': [2, 0]}]",
            2.0 / steps, steps);
        assert_near(circle_of(world, 0).at.y, -10, 1e-9);
        assert_near(circle_of(world, 0).at.x, 4, 1e-9);
        carom_world_destroy(world);
    }
}

TEST(a_zone_replaces_only_the_keys_that_it_has) {
    FOR_STEPPING(stepping) {
        carom_world *world =
            played("'stepping': '%s', 'dt': 0.001, 'steps': 2000, 'solid': 'disc', 'floor': {'g': "
                   "10, 'sliding': 0.1}, 'fixtures': [{" STRIP
                   ", 'zone': {'floor': {'sliding': 0.5}}}], 'circles': [{'at': [0, 0], 'r': 0.1, "
                   "'v': [3, 0]}]",
                   stepping);
        assert_near(circle_of(world, 0).at.x, 1.7, *stepping == 'd' ? 3e-3 : 1e-9);
        carom_world_destroy(world);
    }
}

TEST(changing_a_zone_wakes_the_circles_in_it) {
    FOR_STEPPING(stepping) {
        carom_world *world = played("'stepping': '%s', 'steps': 60, 'fixtures': [{" STRIP
                                    "}], 'circles': [{'at': [2, 0], 'r': 0.1}]",
                                    stepping);
        CAROM_DECLARE(carom_zone, zone);
        zone.gravity = (vec){0, 3};
        assert_ok(carom_world_set_fixture_zone(world, 0, &zone));
        assert_ok(carom_world_advance(world, 60));
        assert_ok(carom_world_set_fixture_zone(world, 0, NULL));
        assert_ok(carom_world_advance(world, 60));
        assert_near(circle_of(world, 0).v.y, 3, 1e-9);
        carom_world_destroy(world);
    }
}

TEST(drag_pulls_towards_the_wind_and_thrust_steers_against_it) {
    FOR_STEPPING(stepping) {
        carom_world *world = played("'stepping': '%s', 'steps': 120, 'drag': 2, 'wind': [3, 0], "
                                    "'circles': [{'at': [0, 0], 'r': 1, 'thrust': [0, 4]}]",
                                    stepping);
        assert_near(circle_of(world, 0).v.x, 3 * (1 - exp(-4)), 1e-9);
        assert_near(circle_of(world, 0).v.y, 2 * (1 - exp(-4)), *stepping == 'd' ? 0.04 : 1e-9);
        carom_world_destroy(world);
    }
}

TEST(the_terminal_speed_goes_as_a_power_of_the_radius) {
    FOR_STEPPING(stepping) {
        for (int halves = 2; halves <= 4; halves++) {
            carom_world *world =
                played("'stepping': '%s', 'gravity': [0, 10], 'drag': 8, 'drag_exponent': %g, "
                       "'circles': [{'at': [0, 0], 'r': 0.001}, {'at': [9, 0], 'r': 1.5}]",
                       stepping, 0.5 * halves);
            for (carom_id id = 0; id < 2; id++) {
                assert_near(circle_of(world, id).v.y / pow(circle_of(world, id).r, 0.5 * halves),
                            1.25, 1e-6);
            }
            carom_world_destroy(world);
        }
    }
}

/* From a drag that a step hardly shows to one that it ends. */
TEST(a_bath_gives_equipartition_and_einsteins_diffusion) {
    FOR_STEPPING(stepping) {
        for (int drag = 5; drag <= 500; drag *= 10) {
            enum {
                SPECKS = 4000
            };
            carom_world *world = played("'stepping': '%s', 'dt': 0.05, 'steps': 100, 'on_touch': "
                                        "'pass', 'drag': %d, 'temperature': 2, " WRAPPED
                                        ", 'scatter': [{'count': %d, 'r': 0.01, 'mass': 4, "
                                        "'region': {'min': [1.5, 1.5], 'max': [1.5, 1.5]}}]",
                                        stepping, drag, SPECKS);
            double spread = 0;
            for (carom_id id = 0; id < SPECKS; id++) {
                carom_circle speck = circle_of(world, id);
                vec way = {speck.at.x + 3 * speck.image_x - 1.5,
                           speck.at.y + 3 * speck.image_y - 1.5};
                spread += vec_dot(way, way) / SPECKS;
            }
            assert_near(spread / (2.0 / drag * (5 - 1.5 / drag)), 1, 0.06);
            assert_near(stats_of(world).kinetic / SPECKS, 2, 0.12);
            carom_world_destroy(world);
        }
    }
}

static double warmed(int seed, const char *others) {
    carom_world *world = played("'steps': 9, 'seed': %d, 'drag': 1, 'temperature': 1, 'circles': "
                                "[{'at': [0, 0], 'r': 1}%s]",
                                seed, others);
    double x = circle_of(world, 0).at.x;
    carom_world_destroy(world);
    return x;
}

TEST(a_circles_noise_depends_on_the_seed_and_not_on_its_company) {
    assert_true(warmed(1, "") == warmed(1, ", {'at': [50, 0], 'r': 1}"));
    assert_true(warmed(1, "") != warmed(2, ""));
}

TEST(images_count_the_turns_round_a_wrapped_world) {
    FOR_STEPPING(stepping) {
        carom_world *world = played("'stepping': '%s', 'dt': 0.5, 'steps': 4, " WRAPPED
                                    ", 'circles': [{'at': [1, 4], 'r': 0.1, 'v': [20, -5]}]",
                                    stepping);
        carom_circle ball = circle_of(world, 0);
        assert_near(ball.at.x + 3 * ball.image_x, 41, 1e-9);
        assert_near(ball.at.y + 3 * ball.image_y, -6, 1e-9);
        carom_world_destroy(world);
    }
}

TEST(an_angle_follows_a_spin_even_in_sleep) {
    FOR_STEPPING(stepping) {
        carom_world *world =
            played("'stepping': '%s', 'circles': [{'at': [0, 0], 'r': 1, 'spin': 3, 'angle': 1}]",
                   stepping);
        assert_near(circle_of(world, 0).angle, 31, 1e-9);
        carom_world_destroy(world);
    }
}

TEST(a_ball_that_friction_rolls_turns_by_its_way) {
    carom_world *world =
        played("'steps': 180, 'gravity': [3, -10], 'materials': {'default': {'restitution': 0, "
               "'friction': 0.8}}, 'fixtures': [{'shape': 'segment', 'from': [-1, 0], 'to': [99, "
               "0]}], 'circles': [{'at': [0, 0.5], 'r': 0.5}]");
    assert_near(circle_of(world, 0).angle, -circle_of(world, 0).at.x / 0.5, 0.05);
    carom_world_destroy(world);
}

TEST(the_virial_sums_impulse_times_distance) {
    FOR_STEPPING(stepping) {
        carom_world *world = played("'stepping': '%s', 'circles': [{'at': [0, 0], 'r': 1, 'mass': "
                                    "2, 'v': [3, 0]}, {'at': [5, 0], 'r': 0.5, 'mass': 2}]",
                                    stepping);
        assert_near(stats_of(world).virial, 6 * 1.5, 1e-9);
        carom_world_destroy(world);
    }
}

TEST(contact_forces_bear_a_ball_against_gravity) {
    carom_world *world =
        played("'steps': 30, 'gravity': [1, -10], 'materials': {'default': {'restitution': 0, "
               "'friction': 1, 'rolling': 1}}, 'fixtures': [{'shape': 'segment', 'from': [-9, 0], "
               "'to': [9, 0]}], 'circles': [{'at': [0, 0.5], 'r': 0.5, 'mass': 2}, {'at': [0, "
               "1.5], 'r': 0.5, 'mass': 3}]");
    const carom_vec *forces = NULL;
    int64_t count = 0;
    assert_ok(carom_world_query_contact_forces(world, &forces, &count));
    assert_int_equal(count, 2);
    assert_below(vec_length(vec_sub(forces[0], (vec){3, -30})), 0.5);
    assert_below(vec_length(vec_sub(forces[1], (vec){-5, 50})), 0.5);
    carom_world_destroy(world);
}

TEST(growth_keeps_the_density_and_shrinking_ends_in_a_loss) {
    FOR_STEPPING(stepping) {
        carom_world *world = played(
            "'stepping': '%s', 'steps': 120, 'kinds': {'dew': {'growth': 0.5}}, 'circles': [{'at': "
            "[0, 0], 'r': 1, 'mass': 3, 'kind': 'dew'}, {'at': [9, 0], 'r': 1, 'growth': -0.7}]",
            stepping);
        assert_near(circle_of(world, 0).r, 2, 1e-12);
        assert_near(circle_of(world, 0).mass, 24, 1e-9);
        assert_near(event_of(world, CAROM_EVENT_LOST, 0).time, 1 / 0.7,
                    *stepping == 'd' ? 1.0 / 60 : 1e-9);
        assert_int_equal(carom_world_circle_count(world), 1);
        assert_false(carom_world_settled(world));
        carom_world_destroy(world);
    }
}

TEST(growing_rims_meet_at_their_moment_and_a_merge_keeps_the_heavier_ones_growth) {
    carom_world *world =
        played("'dt': 11, 'steps': 1, 'on_touch': 'merge', 'circles': [{'at': [0, 0], 'r': 1, "
               "'growth': 0.25}, {'at': [10, 0], 'r': 1, 'growth': 0.5}]");
    carom_event merge = event_of(world, CAROM_EVENT_MERGE, 0);
    assert_near(merge.time, 8 / 0.75, 1e-9);
    assert_near(circle_of(world, 1).r, merge.r + 0.5 * (11 - merge.time), 1e-9);
    carom_world_destroy(world);
}

TEST(growth_counts_in_the_approach_speed) {
    FOR_STEPPING(stepping) {
        carom_world *world =
            played("'stepping': '%s', 'steps': 200, 'fixtures': [{'shape': 'segment', 'from': [-9, "
                   "18], 'to': [9, 18]}], 'circles': [{'at': [0, 0], 'r': 1, 'growth': 0.5}, "
                   "{'at': [4, 0], 'r': 1, 'growth': 0.5}, {'at': [0, 20], 'r': 1, 'growth': 0.5}]",
                   stepping);
        assert_near(circle_of(world, 1).v.x, 1, 1e-9);
        assert_near(circle_of(world, 2).v.y, 1, 1e-9);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_logarithm_is_within_a_few_last_places),
        cmocka_unit_test(a_zone_acts_from_the_moment_of_crossing_and_the_last_one_wins),
        cmocka_unit_test(a_zone_replaces_only_the_keys_that_it_has),
        cmocka_unit_test(changing_a_zone_wakes_the_circles_in_it),
        cmocka_unit_test(drag_pulls_towards_the_wind_and_thrust_steers_against_it),
        cmocka_unit_test(the_terminal_speed_goes_as_a_power_of_the_radius),
        cmocka_unit_test(a_bath_gives_equipartition_and_einsteins_diffusion),
        cmocka_unit_test(a_circles_noise_depends_on_the_seed_and_not_on_its_company),
        cmocka_unit_test(images_count_the_turns_round_a_wrapped_world),
        cmocka_unit_test(an_angle_follows_a_spin_even_in_sleep),
        cmocka_unit_test(a_ball_that_friction_rolls_turns_by_its_way),
        cmocka_unit_test(the_virial_sums_impulse_times_distance),
        cmocka_unit_test(contact_forces_bear_a_ball_against_gravity),
        cmocka_unit_test(growth_keeps_the_density_and_shrinking_ends_in_a_loss),
        cmocka_unit_test(
            growing_rims_meet_at_their_moment_and_a_merge_keeps_the_heavier_ones_growth),
        cmocka_unit_test(growth_counts_in_the_approach_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
