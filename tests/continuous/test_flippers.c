/* Flippers and paddles, at the size of a real pinball machine. */
#include "stage.h"

#define BALL 0.0135
#define REST (-31 * PI / 180)
#define SWING (51 * PI / 180)

enum {
    FLIPPER = 0
};

/* A left flipper on control 0, which takes about 28 ms to rise, and the lane that feeds it. */
static carom_world *flipper_table(void) {
    carom_world *world = stage(boxed(0, 0, 1.11), 0.3, 0.1);
    carom_material rubber = plain_material(0.8, 0.6);
    rubber.falloff = 0.43;
    carom_motion motion;
    carom_motion_init(&motion, sizeof motion);
    motion.type = CAROM_MOTION_FLIPPER;
    motion.control = 0;
    motion.swing = SWING;
    motion.inertia = 0.08 * 0.07 * 0.07 / 3;
    motion.torque = 0.3;
    motion.return_torque = 0.06 * motion.torque;
    carom_fixture flipper = segment(0, 0, 0.07 * cos(REST), 0.07 * sin(REST));
    flipper.r = 0.0116;
    flipper.r_to = 0.007;
    flipper.material = add_material(world, rubber);
    flipper.motion = &motion;
    add_fixture(world, flipper);
    add_fixture(world, segment(-0.1, 0.0745, 0.004, 0.0111));
    return world;
}

static carom_id lay_ball(carom_world *world, double along) {
    double out = BALL + 0.0116 - 0.0046 * along + 1e-4;
    double x = 0.07 * along * cos(REST) - out * sin(REST);
    return add_weight(world, x, 0.07 * along * sin(REST) + out * cos(REST), BALL, 0, 0.08);
}

static carom_fixture_state flipper_state(carom_world *world) {
    carom_fixture_state state;
    carom_fixture_state_init(&state, sizeof state);
    assert_ok(carom_world_get_fixture_state(world, FLIPPER, &state));
    return state;
}

static void press(carom_world *world, double value, double after) {
    assert_ok(carom_world_press(world, 0, value, carom_world_time(world) + after));
}

TEST(a_ball_anywhere_on_a_flipper_is_launched_with_one_hit) {
    uint64_t seed = 1;
    carom_world *empty = flipper_table();
    for (int trial = 0; trial < 10000; trial++) {
        carom_world *world = NULL;
        assert_ok(carom_world_clone(empty, &world));
        double along = random_between(&seed, 0.1, 0.95);
        carom_id id = lay_ball(world, along);
        assert_ok(carom_world_advance(world, 3));
        press(world, 1, random_between(&seed, 0, 1.0 / 60));
        assert_ok(carom_world_advance(world, 6));
        assert_true(circle_of(world, id).v.y > 0.3 + along);
        assert_below(speed(world, id), 6);
        assert_int_equal(count_events(world, CAROM_EVENT_HIT), 1);
        carom_world_destroy(world);
    }
    carom_world_destroy(empty);
}

TEST(a_press_counts_from_its_own_moment) {
    carom_world *world = flipper_table();
    press(world, 1, 0.004);
    assert_ok(carom_world_step(world));
    double driven = 1.0 / 60 - 0.004;
    assert_near(flipper_state(world).angle, 0.5 * 0.3 / (0.08 * 0.07 * 0.07 / 3) * driven * driven,
                1e-12);
    assert_ok(carom_world_advance(world, 2));
    assert_near(flipper_state(world).angle, SWING, 1e-12);
    press(world, 0, 0);
    assert_ok(carom_world_advance(world, 9));
    assert_near(flipper_state(world).angle, 0, 1e-12);
    carom_world_destroy(world);
}

static double launch_speed(double held_for, double mass) {
    carom_world *world = flipper_table();
    carom_id id = lay_ball(world, 0.6);
    carom_circle circle = circle_of(world, id);
    circle.mass = mass;
    assert_ok(carom_world_set_circle(world, id, &circle));
    press(world, 1, 0.02);
    press(world, 0, 0.02 + held_for);
    assert_ok(carom_world_advance(world, 8));
    double launched = speed(world, id);
    carom_world_destroy(world);
    return launched;
}

TEST(a_tap_is_softer_and_a_heavy_ball_slows_the_flipper) {
    double full = launch_speed(1, 0.08);
    assert_below(launch_speed(0.008, 0.08), 0.4 * full);
    assert_below(launch_speed(1, 0.4), 0.7 * full);
}

TEST(a_raised_flipper_cradles_a_ball_until_it_drops) {
    carom_world *world = flipper_table();
    press(world, 1, 0);
    carom_id id = add_weight(world, -0.03, 0.05, BALL, 0, 0.08);
    assert_ok(carom_world_advance(world, 600));
    assert_true(circle_of(world, id).asleep);
    assert_near(circle_of(world, id).at.x, 0.01, 0.015);
    press(world, 0, 0);
    assert_ok(carom_world_advance(world, 120));
    assert_below(circle_of(world, id).at.y, -0.1);
    carom_world_destroy(world);
}

TEST(two_balls_that_pass_each_other_share_one_flipper) {
    double angles[2];
    for (int balls = 1; balls <= 2; balls++) {
        carom_world *world = flipper_table();
        assert_ok(carom_world_set_touch(world, 0, 0, CAROM_TOUCH_PASS, CAROM_NONE));
        for (int i = 0; i < balls; i++) {
            lay_ball(world, 0.7);
        }
        press(world, 1, 0);
        assert_ok(carom_world_step(world));
        angles[balls - 1] = flipper_state(world).angle;
        carom_world_destroy(world);
    }
    assert_below(angles[1], 0.8 * angles[0]);
}

TEST(a_plunger_draws_back_and_shoots) {
    carom_world *world = stage(boxed(0, 0, 1), 0, 0);
    carom_motion motion;
    carom_motion_init(&motion, sizeof motion);
    motion.type = CAROM_MOTION_PADDLE;
    motion.control = 0;
    motion.velocity.y = -0.1;
    motion.travel_min = 0;
    motion.travel_max = 0.05;
    motion.return_speed = 3;
    carom_fixture plunger = segment(-1, 0, 1, 0);
    plunger.motion = &motion;
    add_fixture(world, plunger);
    carom_id id = add_ball(world, 0, BALL, BALL, 0, 0);
    press(world, 1, 0);
    assert_ok(carom_world_advance(world, 150));
    assert_near(circle_of(world, id).at.y, BALL - 0.05, 1e-4);
    press(world, 0, 0.003);
    assert_ok(carom_world_advance(world, 3));
    assert_near(circle_of(world, id).v.y, 2.97, 0.02);
    assert_int_equal(count_events(world, CAROM_EVENT_HIT), 1);
    assert_near(flipper_state(world).offset.y, 0, 1e-15);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_anywhere_on_a_flipper_is_launched_with_one_hit),
        cmocka_unit_test(a_press_counts_from_its_own_moment),
        cmocka_unit_test(a_tap_is_softer_and_a_heavy_ball_slows_the_flipper),
        cmocka_unit_test(a_raised_flipper_cradles_a_ball_until_it_drops),
        cmocka_unit_test(two_balls_that_pass_each_other_share_one_flipper),
        cmocka_unit_test(a_plunger_draws_back_and_shoots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
