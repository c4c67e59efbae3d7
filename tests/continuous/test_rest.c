/* Circles that lie, slide and roll, alone or a few at a time. */
#include "stage.h"

static carom_id add_rolling(carom_world *world, double x, double y, double vx) {
    carom_id id = add_ball(world, x, y, 0.5, vx, 0);
    carom_circle circle = circle_of(world, id);
    circle.spin = -vx / 0.5;
    assert_ok(carom_world_set_circle(world, id, &circle));
    return id;
}

TEST(a_bouncing_ball_comes_to_rest_at_any_frame_rate) {
    const int rates[] = {1, 60, 2000};
    for (int i = 0; i < 3; i++) {
        carom_settings settings = boxed(9, 9, 10);
        settings.dt = 1.0 / rates[i];
        carom_world *world = stage(settings, 0.6, 0);
        carom_id id = add_ball(world, 4, 3, 0.5, 0, 0);
        assert_ok(carom_world_advance(world, 8 * (int64_t)rates[i]));
        assert_near(circle_of(world, id).at.y, 0.5, 0.005);
        assert_true(carom_world_settled(world));
        assert_in_range(stats_of(world).hits, 5, 10);
        carom_world_destroy(world);
    }
}

TEST(lying_on_a_bumper_brings_no_hit_kick_or_damping) {
    carom_world *world = stage(boxed(99, 9, 10), 1, 0);
    carom_material bumper = plain_material(1, 0);
    bumper.kick = 5;
    bumper.damping = 0.5;
    assert_ok(carom_world_set_material(world, 0, &bumper));
    carom_id id = add_ball(world, 1, 0.5, 0.5, 2, 0);
    assert_ok(carom_world_advance(world, 120));
    assert_near(circle_of(world, id).at.x, 5, 1e-9);
    assert_near(circle_of(world, id).at.y, 0.5, 0.005);
    assert_int_equal(stats_of(world).hits, 0);
    carom_world_destroy(world);
}

TEST(a_sliding_ball_slows_by_coulombs_law_until_it_rolls) {
    for (int32_t solid = CAROM_SOLID_SPHERE; solid <= CAROM_SOLID_DISC; solid++) {
        carom_settings settings = boxed(99, 9, 10);
        settings.solid = solid;
        carom_world *world = stage(settings, 0, 0.2);
        carom_id id = add_ball(world, 1, 0.5, 0.5, 6, 0);
        assert_ok(carom_world_advance(world, 30));
        assert_near(circle_of(world, id).v.x, 5, 0.01);
        assert_ok(carom_world_advance(world, 90));
        double rolling = 6 / (solid == CAROM_SOLID_DISC ? 1.5 : 1.4);
        assert_near(circle_of(world, id).v.x, rolling, 1e-6);
        assert_near(circle_of(world, id).spin, -rolling / 0.5, 1e-6);
        carom_world_destroy(world);
    }
}

/* After two seconds on a slope of 3 in 4. */
static double speed_down_slope(double friction, double rolling) {
    carom_world *world = stage(boxed(0, 0, 10), 0, 0);
    carom_material material = plain_material(0, friction);
    material.rolling = rolling;
    assert_ok(carom_world_set_material(world, 0, &material));
    add_fixture(world, segment(-4, 3, 40, -30));
    carom_id id = add_ball(world, 0.3, 0.4, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 120));
    double reached = speed(world, id);
    carom_world_destroy(world);
    return reached;
}

TEST(a_ball_on_a_slope_slides_rolls_or_stays) {
    assert_near(speed_down_slope(0, 0), 2 * 6, 0.01);
    assert_near(speed_down_slope(0.1, 0), 2 * (6 - 0.8), 0.01);
    assert_near(speed_down_slope(1, 0), 2 * 6 / 1.4, 0.01);
    assert_near(speed_down_slope(1, 0.25), 2 * (6 - 2) / 1.4, 0.01);
    assert_near(speed_down_slope(1, 0.9), 0, 0.01);
}

TEST(rolling_resistance_stops_a_ball_where_it_should) {
    carom_world *world = stage(boxed(99, 9, 10), 0, 0);
    carom_material cloth = plain_material(0, 0.5);
    cloth.rolling = 0.07;
    assert_ok(carom_world_set_material(world, 0, &cloth));
    carom_id id = add_rolling(world, 1, 0.5, 2);
    assert_ok(carom_world_advance(world, 420));
    assert_near(circle_of(world, id).at.x, 1 + 4, 0.02);
    assert_true(carom_world_settled(world));
    carom_world_destroy(world);
}

TEST(seams_of_segments_and_chains_are_not_felt) {
    carom_world *world = stage(boxed(0, 0, 10), 0.9, 0.4);
    carom_vec points[21];
    for (int i = 0; i <= 20; i++) {
        add_fixture(world, segment(i - 1, 0, i, 0));
        points[i] = (carom_vec){20 + i, 0};
    }
    carom_fixture chain = segment(0, 0, 0, 0);
    chain.shape = CAROM_SHAPE_CHAIN;
    chain.points = points;
    chain.point_count = 21;
    add_fixture(world, chain);
    carom_id id = add_rolling(world, 0.3, 0.5, 13);
    for (int step = 0; step < 180; step++) {
        assert_ok(carom_world_step(world));
        assert_near(circle_of(world, id).at.y, 0.5, 0.005);
    }
    assert_near(circle_of(world, id).v.x, 13, 0.01);
    assert_int_equal(stats_of(world).hits, 0);
    carom_world_destroy(world);
}

TEST(a_ball_rolls_in_a_bowl_with_a_pendulums_period) {
    carom_world *world = stage(boxed(0, 0, 10), 0, 1);
    add_fixture(world, arc(0, 0, 5, 180, 360));
    carom_id id = add_rolling(world, 0, -4.5, 0.5);
    double period = 2 * PI * sqrt(1.4 * 4.5 / 10);
    assert_ok(carom_world_advance(world, 600));
    assert_near(circle_of(world, id).at.x, 0.5 * period / (2 * PI) * sin(2 * PI * 10 / period),
                0.01);
    assert_near(speed(world, id), 0.5, 0.005);
    carom_world_destroy(world);
}

TEST(a_bowl_drawn_as_a_fine_chain_is_smooth) {
    carom_world *world = stage(boxed(0, 0, 10), 0, 0);
    carom_vec points[501];
    for (int i = 0; i <= 500; i++) {
        points[i] = (carom_vec){5 * cos(PI * i / 500), 4.5 - 5 * sin(PI * i / 500)};
    }
    carom_fixture chain = segment(0, 0, 0, 0);
    chain.shape = CAROM_SHAPE_CHAIN;
    chain.points = points;
    chain.point_count = 501;
    add_fixture(world, chain);
    add_ball(world, 0, 0.001, 0.5, 6, 0);
    double before = energy(world);
    assert_ok(carom_world_advance(world, 300));
    assert_near(energy(world) / before, 1, 0.02);
    assert_in_range(stats_of(world).hits, 0, 5);
    carom_world_destroy(world);
}

TEST(a_loop_takes_no_energy_from_a_dead_ball) {
    carom_world *world = stage(boxed(0, 0, 10), 0, 0);
    add_fixture(world, arc(0, 5, 5, 0, 360));
    add_ball(world, 0, 0.5, 0.5, 40, 0);
    double before = energy(world);
    assert_ok(carom_world_advance(world, 300));
    assert_near(energy(world) / before, 1, 1e-3);
    assert_int_equal(stats_of(world).hits, 0);
    carom_world_destroy(world);
}

TEST(a_ball_leaves_a_dome_at_two_thirds_of_its_height) {
    carom_world *world = stage(boxed(0, 0, 10), 0, 0);
    add_fixture(world, disc(0, 0, 5.5));
    carom_id id = add_ball(world, 0, 6, 0.5, 0.1, 0);
    assert_ok(carom_world_advance(world, 360));
    assert_near(circle_of(world, id).v.x, sqrt(10 * 4) * 2 / 3, 0.06);
    carom_world_destroy(world);
}

TEST(a_conveyor_gives_a_sphere_two_sevenths_of_its_speed) {
    carom_world *world = stage(boxed(0, 0, 10), 0, 0.5);
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.velocity.x = 3.5;
    motion.start = 3;
    carom_fixture belt = segment(-50, 0, 50, 0);
    belt.motion = &motion;
    add_fixture(world, belt);
    carom_id id = add_ball(world, 0, 0.5, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 240));
    assert_near(circle_of(world, id).v.x, 1, 1e-3);
    assert_near(circle_of(world, id).spin, 5, 1e-2);
    carom_world_destroy(world);
}

TEST(a_wedge_holds_a_ball_still) {
    carom_world *world = stage(boxed(0, 0, 10), 0.5, 0);
    add_fixture(world, segment(0, 0, -5, 12));
    add_fixture(world, segment(0, 0, 5, 12));
    carom_id id = add_ball(world, 0.4, 6, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 360));
    assert_near(circle_of(world, id).at.y, 1.3, 0.01);
    assert_true(carom_world_settled(world));
    carom_world_destroy(world);
}

TEST(a_pinched_speck_stops_two_balls_within_the_bound_on_work) {
    carom_world *world = stage(boxed(0, 0, 0), 0.5, 0.2);
    add_ball(world, -1, 0, 0.5, 3, 0);
    add_ball(world, 0.5, 1e-4, 0.005, 0, 0);
    carom_id struck = add_ball(world, 2, 0, 0.5, -1, 0);
    assert_ok(carom_world_advance(world, 60));
    assert_int_equal(stats_of(world).limited_steps, 0);
    assert_near(circle_of(world, struck).v.x, 1, 0.01);
    carom_world_destroy(world);
}

TEST(drag_settles_a_table_with_no_gravity) {
    carom_settings settings = boxed(10, 5, 0);
    settings.drag = 2;
    carom_world *world = stage(settings, 0.95, 0);
    add_ball(world, 2, 2.4, 0.5, 30, 0);
    add_ball(world, 7, 2.5, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 60));
    assert_false(carom_world_settled(world));
    assert_ok(carom_world_advance(world, 600));
    assert_true(carom_world_settled(world));
    carom_world_destroy(world);
}

TEST(a_ball_slides_to_and_fro_in_a_half_pipe_with_no_hit_and_no_loss) {
    carom_world *world = stage(boxed(0, 0, 10), 1, 0);
    add_fixture(world, arc(0, 5, 5, 180, 360));
    add_weight(world, 4.5 * sin(1.4), 5 - 4.5 * cos(1.4), 0.5, 0, 1);
    double before = energy(world);
    assert_ok(carom_world_advance(world, 1200));
    assert_int_equal(stats_of(world).hits, 0);
    assert_near(energy(world) / before, 0.995, 0.005);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_slides_to_and_fro_in_a_half_pipe_with_no_hit_and_no_loss),
        cmocka_unit_test(a_bouncing_ball_comes_to_rest_at_any_frame_rate),
        cmocka_unit_test(lying_on_a_bumper_brings_no_hit_kick_or_damping),
        cmocka_unit_test(a_sliding_ball_slows_by_coulombs_law_until_it_rolls),
        cmocka_unit_test(a_ball_on_a_slope_slides_rolls_or_stays),
        cmocka_unit_test(rolling_resistance_stops_a_ball_where_it_should),
        cmocka_unit_test(seams_of_segments_and_chains_are_not_felt),
        cmocka_unit_test(a_ball_rolls_in_a_bowl_with_a_pendulums_period),
        cmocka_unit_test(a_bowl_drawn_as_a_fine_chain_is_smooth),
        cmocka_unit_test(a_loop_takes_no_energy_from_a_dead_ball),
        cmocka_unit_test(a_ball_leaves_a_dome_at_two_thirds_of_its_height),
        cmocka_unit_test(a_conveyor_gives_a_sphere_two_sevenths_of_its_speed),
        cmocka_unit_test(a_wedge_holds_a_ball_still),
        cmocka_unit_test(a_pinched_speck_stops_two_balls_within_the_bound_on_work),
        cmocka_unit_test(drag_settles_a_table_with_no_gravity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
