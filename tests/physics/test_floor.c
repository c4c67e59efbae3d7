/* Balls that slide, roll and spin on a floor. */
#include "play.h"
#include "step/dynamics/phase.h"

#define CLOTH "'floor': {'g': 10, 'sliding': 0.2, 'rolling': 0.01, 'spinning': 0.03}"
#define GRIP 2.0
#define RESISTANCE 0.1

static carom_circle after(const char *stepping, const char *keys, const char *ball, double time,
                          int steps) {
    carom_world *world = played("'stepping': '%s', 'dt': %.17g, 'steps': %d, %s, 'circles': "
                                "[{'at': [0, 0], 'r': 0.03, %s}]",
                                stepping, time / steps, steps, keys, ball);
    carom_circle circle = circle_of(world, 0);
    carom_world_destroy(world);
    return circle;
}

static vec resting_place(vec v, vec roll) {
    vec then = vec_scale(vec_step(vec_scale(v, 5), roll, 2), 1.0 / 7);
    double slides = vec_length(vec_sub(v, roll)) / (3.5 * GRIP);
    return vec_step(vec_scale(vec_add(v, then), slides / 2), then,
                    vec_length(then) / (2 * RESISTANCE));
}

TEST(a_shot_with_any_roll_stops_in_the_same_place_at_any_dt) {
    FOR_STEPPING(stepping) {
        for (int steps = 1; steps <= 1000; steps *= 10) {
            carom_circle ball =
                after(stepping, CLOTH, "'v': [1, 0.2], 'roll': [-1.5, 1]", 20, steps);
            assert_below(vec_length(vec_sub(ball.at, resting_place((vec){1, 0.2}, (vec){-1.5, 1}))),
                         1e-11);
            assert_true(vec_is_zero(ball.v) && vec_is_zero(ball.roll));
        }
    }
}

TEST(a_disc_only_slides) {
    FOR_STEPPING(stepping) {
        carom_circle puck = after(stepping, CLOTH ", 'solid': 'disc'", "'v': [0, 3]", 5, 7);
        assert_near(puck.at.y, 9 / (2 * GRIP), 1e-12);
        assert_true(vec_is_zero(puck.v) && vec_is_zero(puck.roll));
    }
}

TEST(a_ball_is_settled_only_when_its_spin_has_died) {
    FOR_STEPPING(stepping) {
        carom_world *world = played("'stepping': '%s', 'steps': 60, " CLOTH
                                    ", 'circles': [{'at': [0, 0], 'r': 0.03, 'spin': -50}]",
                                    stepping);
        assert_near(circle_of(world, 0).spin, -40, 1e-9);
        assert_false(carom_world_settled(world));
        assert_ok(carom_world_advance(world, 400));
        assert_near(circle_of(world, 0).angle, -125, 1e-9);
        assert_true(carom_world_settled(world));
        carom_world_destroy(world);
    }
}

TEST(a_slope_holds_a_ball_or_rolls_it_or_makes_it_skid) {
    FOR_STEPPING(stepping) {
        assert_near(after(stepping, CLOTH, "'thrust': [0.13, 0]", 2, 9).at.x, 0, 0);
        assert_near(after(stepping, CLOTH, "'thrust': [1.4, 0]", 2, 9).v.x, 2 * (1 - RESISTANCE),
                    1e-12);
        carom_circle skidding = after(stepping, CLOTH, "'thrust': [9, 0]", 2, 9);
        assert_near(skidding.v.x, 2 * (9 - GRIP), 1e-12);
        assert_near(skidding.roll.x, 2 * 2.5 * GRIP, 1e-12);
    }
}

/* With the pull p across the speed u, and the resistance f, it stops at x = 2 f u^2 / (4 f^2 - p^2)
 * and y = p u^2 / (4 (f^2 - p^2)). */
TEST(a_putt_breaks_across_a_slope) {
    FOR_STEPPING(stepping) {
        for (int steps = 1; steps <= 1000; steps *= 10) {
            carom_circle ball = after(stepping, CLOTH ", 'gravity': [0, 0.07]",
                                      "'v': [1, 0], 'roll': [1, 0]", 20, steps);
            assert_near(ball.at.x, 0.2 / (0.04 - 0.0025), 2e-3);
            assert_near(ball.at.y, 0.05 / (4 * (0.01 - 0.0025)), 2e-3);
            assert_true(vec_is_zero(ball.v));
        }
    }
}

TEST(wind_rolls_a_ball_up_to_the_speed_that_the_floor_allows) {
    FOR_STEPPING(stepping) {
        assert_near(
            after(stepping, CLOTH ", 'drag': 2, 'wind': [1, 0]", "'v': [0, 1]", 30, 100).v.x,
            1 - 1.4 * RESISTANCE / 2, 1e-6);
    }
}

/* The sizes span all that a world takes, so that any balance of forces comes up. */
TEST(any_floor_takes_a_bounded_number_of_phases) {
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        double sizes[8], range = round % 3 ? 2 : 25;
        vec ways[3];
        for (size_t i = 0; i < COUNT(sizes); i++) {
            sizes[i] = pow(10, random_between(&seed, -range, range));
            double angle = random_between(&seed, 0, 2 * PI);
            ways[i % 3] = (vec){cos(angle), sin(angle)};
        }
        crm_medium medium = {vec_scale(ways[0], sizes[0]),
                             round % 4 ? 0 : sizes[1],
                             {0, 0},
                             {1, sizes[2], round % 7 ? sizes[3] : sizes[0] * 5 / 7, 0},
                             round % 5 > 0,
                             sizes[4]};
        vec v = vec_scale(ways[1], sizes[5]), roll = vec_scale(ways[2], medium.rolls * sizes[6]);
        int phases = 0;
        for (double left = medium.dt; left > 0; phases++) {
            assert_below(phases, 1e5);
            crm_phase phase = crm_phase_of(&medium, v, roll, sizes[7], left);
            v = vec_step(v, phase.a, phase.lasts);
            crm_phase_follow(&phase, phase.lasts, &v, &roll);
            assert_true(isfinite(vec_span(v) + vec_span(roll)));
            left -= phase.lasts;
        }
    }
}

TEST(a_cue_ball_follows_or_draws_with_the_roll_that_it_kept) {
    for (int sign = -1; sign <= 1; sign += 2) {
        carom_world *world = played("'dt': 20, 'steps': 1, " CLOTH
                                    ", 'circles': [{'at': [0, 0], 'r': 0.03, 'v': [2, 0], 'roll': "
                                    "[%d, 0]}, {'at': [0.06, 0], 'r': 0.03}]",
                                    sign);
        assert_near(circle_of(world, 0).at.x, resting_place((vec){0, 0}, (vec){sign, 0}).x, 1e-9);
        assert_near(circle_of(world, 1).at.x, 0.06 + resting_place((vec){2, 0}, (vec){0, 0}).x,
                    1e-9);
        carom_world_destroy(world);
    }
}

TEST(a_cushion_grips_the_roll) {
    carom_circle ball = after(
        "continuous",
        "'floor': {'g': 10, 'sliding': 0.2}, 'materials': {'default': {'restitution': 0.8, "
        "'friction': 0.2}}, 'fixtures': [{'shape': 'segment', 'from': [0.1, -1], 'to': [0.1, 1]}]",
        "'v': [1, 0], 'roll': [1, 0]", 1, 1);
    assert_near(ball.v.x, -3.8 / 7, 1e-9);
}

/* Friction opposes the whole slip, of which side spin is 3 parts and roll 4. */
TEST(roll_lessens_the_throw_of_side_spin) {
    carom_world *world =
        played("'steps': 1, 'floor': {'g': 10}, 'materials': {'default': {'friction': 0.05}}, "
               "'circles': [{'at': [0, 0], 'r': 0.03, 'v': [1, 0], 'spin': 100, 'roll': [4, 0]}, "
               "{'at': [0.07, 0], 'r': 0.03}]");
    assert_near(circle_of(world, 1).v.y, 0.05 * 0.6, 1e-9);
    assert_near(circle_of(world, 1).roll.x, -2.5 * 0.05 * 0.8, 1e-9);
    assert_near(circle_of(world, 0).roll.x, 4 - 2.5 * 0.05 * 0.8, 1e-9);
    carom_world_destroy(world);
}

/* In some of these, two balls stop while they touch, and the cloth could keep a load between them.
 */
TEST(a_break_in_one_step_ends_with_every_ball_dead_still) {
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        carom_world *world = world_of(
            "'dt': 20, " CLOTH ", 'bounds': {'min': [0, -0.6], 'max': [2.5, 0.6]}, 'materials': "
            "{'default': {'restitution': 0.9, 'friction': 0.05}}, 'circles': "
            "[{'at': [0.6, 0], 'r': 0.03, 'v': [6, %.17g]}]",
            random_between(&seed, -0.1, 0.1));
        CAROM_DECLARE(carom_circle, ball);
        ball.r = 0.03;
        for (int row = 0; row < 5; row++) {
            for (int i = 0; i <= row; i++) {
                ball.at = (vec){1.9 + row * sqrt(3) * 0.030003, (2 * i - row) * 0.030003};
                assert_ok(carom_world_add_circle(world, &ball, NULL));
            }
        }
        assert_ok(carom_world_step(world));
        carom_stats stats = stats_of(world);
        assert_true(stats.settled && stats.kinetic == 0 && stats.contacts == 0);
        carom_world_destroy(world);
    }
}

TEST(kinetic_energy_counts_the_roll) {
    carom_world *world = world_of(
        CLOTH ", 'circles': [{'at': [0, 0], 'r': 1, 'mass': 10, 'v': [1, 0], 'roll': [1, 0]}]");
    assert_near(stats_of(world).kinetic, 7, 1e-12);
    assert_near(stats_of(world).translational, 5, 1e-12);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_with_any_roll_stops_in_the_same_place_at_any_dt),
        cmocka_unit_test(a_disc_only_slides),
        cmocka_unit_test(a_ball_is_settled_only_when_its_spin_has_died),
        cmocka_unit_test(a_slope_holds_a_ball_or_rolls_it_or_makes_it_skid),
        cmocka_unit_test(a_putt_breaks_across_a_slope),
        cmocka_unit_test(wind_rolls_a_ball_up_to_the_speed_that_the_floor_allows),
        cmocka_unit_test(any_floor_takes_a_bounded_number_of_phases),
        cmocka_unit_test(a_cue_ball_follows_or_draws_with_the_roll_that_it_kept),
        cmocka_unit_test(a_cushion_grips_the_roll),
        cmocka_unit_test(roll_lessens_the_throw_of_side_spin),
        cmocka_unit_test(a_break_in_one_step_ends_with_every_ball_dead_still),
        cmocka_unit_test(kinetic_energy_counts_the_roll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
