/* Single impacts and short chains of them, against closed forms. */
#include "stage.h"

#define EXACT 1e-9

static carom_world *open_space(double restitution) {
    return stage(boxed(0, 0, 0), restitution, 0);
}

static void assert_vec(carom_vec got, double x, double y) {
    assert_near(got.x, x, EXACT);
    assert_near(got.y, y, EXACT);
}

static carom_event only_event(const carom_world *world) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    assert_int_equal(count, 1);
    return events[0];
}

TEST(a_peg_reflects_about_the_normal) {
    carom_world *world = open_space(0.5);
    carom_id peg = add_fixture(world, disc(0, 0, 4));
    carom_id id = add_weight(world, -9, 3, 1, 7, 2);
    assert_ok(carom_world_advance(world, 60));
    carom_event hit = only_event(world);
    assert_int_equal(hit.type, CAROM_EVENT_HIT);
    assert_true(hit.circle == id && hit.other == CAROM_NONE);
    assert_true(hit.fixture == peg && hit.side == CAROM_NONE);
    assert_near(hit.time, 5.0 / 7, EXACT);
    assert_vec(hit.at, -3.2, 2.4);
    assert_vec(hit.normal, -0.8, 0.6);
    assert_near(hit.speed, 5.6, EXACT);
    assert_near(hit.impulse, 2 * 1.5 * 5.6, EXACT);
    assert_near(hit.r, 1, 0);
    assert_vec(circle_of(world, id).v, 7 - 8.4 * 0.8, 8.4 * 0.6);
    carom_world_destroy(world);
}

TEST(two_circles_share_an_impulse_by_mass_and_the_lower_restitution) {
    carom_world *world = open_space(0.9);
    carom_id light = add_weight(world, 0, 0, 1, 4, 1);
    carom_id heavy = add_weight(world, 5, 0, 2, 0, 3);
    carom_circle circle = circle_of(world, heavy);
    circle.material = add_material(world, plain_material(0.5, 0));
    assert_ok(carom_world_set_circle(world, heavy, &circle));
    assert_ok(carom_world_advance(world, 45));
    carom_event hit = only_event(world);
    assert_true(hit.circle == light && hit.other == heavy && hit.fixture == CAROM_NONE);
    assert_vec(hit.at, 3, 0);
    assert_vec(hit.normal, -1, 0);
    assert_near(hit.impulse, 4.5, EXACT);
    assert_vec(circle_of(world, light).v, -0.5, 0);
    assert_vec(circle_of(world, heavy).v, 1.5, 0);
    carom_world_destroy(world);
}

TEST(no_speed_gets_through_a_thin_wall_or_another_circle) {
    for (int power = 1; power <= 9; power++) {
        double fast = pow(10, power);
        carom_world *world = open_space(1);
        add_fixture(world, segment(0, -1, 0, 1));
        carom_id lone = add_ball(world, -1, 0, 0.01, fast, 0);
        carom_id left = add_ball(world, -1, 5, 0.01, fast, 0);
        add_ball(world, 1, 5, 0.01, -2 * fast, 0);
        assert_ok(carom_world_advance(world, 10));
        assert_near(circle_of(world, lone).v.x / fast, -1, EXACT);
        assert_near(circle_of(world, left).v.x / fast, -2, EXACT);
        carom_world_destroy(world);
    }
}

TEST(a_corner_sends_a_ball_back_and_a_near_miss_is_a_miss) {
    carom_world *world = open_space(1);
    add_fixture(world, segment(0, 0, 4, 0));
    add_fixture(world, segment(0, 0, 0, 4));
    carom_id cornered = add_ball(world, 2, 2, 0.5, -3, -3);
    carom_id passing = add_ball(world, -2, 4.5 + 1e-9, 0.5, 5, 0);
    assert_ok(carom_world_advance(world, 60));
    assert_vec(circle_of(world, cornered).at, 2, 2);
    assert_vec(circle_of(world, passing).v, 5, 0);
    assert_int_equal(stats_of(world).hits, 2);
    carom_world_destroy(world);
}

TEST(a_pull_that_underflows_does_not_bring_a_wall_nearer) {
    carom_world *world = stage(boxed(4, 4, 1e-321), 0.5, 0);
    carom_id ball = add_ball(world, 2, 0.5001, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 3));
    assert_vec(circle_of(world, ball).at, 2, 0.5001);
    assert_int_equal(stats_of(world).hits + stats_of(world).limited_steps, 0);
    carom_world_destroy(world);
}

TEST(a_cradle_passes_on_as_many_balls_as_strike_it) {
    carom_world *world = open_space(1);
    for (int i = 0; i < 6; i++) {
        add_ball(world, i < 2 ? i - 1.5 : i, 0, 0.5, i < 2 ? 3 : 0, 0);
    }
    assert_ok(carom_world_advance(world, 60));
    for (int i = 0; i < 6; i++) {
        assert_vec(circle_of(world, i).v, i < 4 ? 0 : 3, 0);
    }
    carom_world_destroy(world);
}

TEST(galperins_billiard_counts_the_digits_of_pi) {
    for (int digits = 1; digits <= 4; digits++) {
        carom_settings settings = boxed(0, 0, 0);
        settings.dt = 1;
        carom_world *world = stage(settings, 1, 0);
        add_fixture(world, segment(0, -2, 0, 2));
        add_weight(world, 3, 0, 1, 0, 1);
        add_weight(world, 7, 0, 1, -2, pow(100, digits - 1));
        assert_ok(carom_world_advance(world, 100));
        assert_int_equal(stats_of(world).hits, (int)(PI * pow(10, digits - 1)));
        carom_world_destroy(world);
    }
}

TEST(a_taper_has_a_sloping_face) {
    carom_world *world = open_space(1);
    carom_fixture taper = segment(0, 0, 5, 0);
    taper.r = 3.5;
    taper.r_to = 0.5;
    add_fixture(world, taper);
    carom_id id = add_ball(world, 4, 6, 0.5, 0, -5);
    assert_ok(carom_world_advance(world, 60));
    assert_vec(only_event(world).normal, 0.6, 0.8);
    assert_near(only_event(world).time, 0.8, EXACT);
    assert_vec(circle_of(world, id).v, 4.8, 1.4);
    carom_world_destroy(world);
}

TEST(an_arc_is_solid_from_both_sides_and_only_within_its_span) {
    carom_world *world = open_space(1);
    add_fixture(world, arc(0, 0, 5, -60, 60));
    carom_id inside = add_ball(world, 3, 0, 0.5, 3, 0);
    carom_id outside = add_ball(world, 7, 0, 0.5, -3, 0);
    carom_id leaving = add_ball(world, -3, 0, 0.5, -3, 0);
    assert_ok(carom_world_advance(world, 60));
    assert_vec(circle_of(world, inside).at, 3, 0);
    assert_vec(circle_of(world, outside).at, 7, 0);
    assert_vec(circle_of(world, leaving).at, -6, 0);
    carom_world_destroy(world);
}

/* The velocity of a ball that meets a floor of this material at (2, -4). */
static carom_vec velocity_off(carom_material material) {
    carom_world *world = open_space(0.1);
    carom_fixture floor = segment(-9, 0, 9, 0);
    floor.material = add_material(world, material);
    add_fixture(world, floor);
    carom_id id = add_ball(world, 0, 2, 0.5, 2, -4);
    assert_ok(carom_world_advance(world, 60));
    carom_vec v = circle_of(world, id).v;
    carom_world_destroy(world);
    return v;
}

TEST(a_fixtures_material_shapes_the_rebound) {
    carom_material material = plain_material(0.75, 0);
    assert_vec(velocity_off(material), 2, 3);
    material.falloff = 0.125;
    assert_vec(velocity_off(material), 2, 2);
    material.damping = 0.5;
    assert_vec(velocity_off(material), 1, 1);
    material.kick = 6;
    material.kick_above = 3.9;
    assert_vec(velocity_off(material), 1, 7);
    material.kick_above = 4.1;
    assert_vec(velocity_off(material), 1, 1);
}

TEST(friction_in_an_impact_stops_at_rolling) {
    assert_vec(velocity_off(plain_material(1, 0.05)), 2 - 0.05 * 8, 4);
    assert_vec(velocity_off(plain_material(1, 1)), 2 * 5.0 / 7, 4);
}

static carom_motion steady(double start, double until) {
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.start = start;
    motion.until = until;
    return motion;
}

TEST(a_mover_starts_and_stops_inside_a_step) {
    carom_world *world = open_space(1);
    carom_motion motion = steady(0.002, 0.012);
    motion.velocity.y = 100;
    carom_fixture paddle = segment(-5, 0, 5, 0);
    paddle.motion = &motion;
    add_fixture(world, paddle);
    carom_id reached = add_ball(world, -2, 1.4, 0.5, 0, 0);
    carom_id spared = add_ball(world, 2, 1.501, 0.5, 0, 0);
    assert_ok(carom_world_step(world));
    assert_near(only_event(world).time, 0.011, EXACT);
    assert_vec(circle_of(world, reached).v, 0, 200);
    assert_vec(circle_of(world, spared).v, 0, 0);
    carom_world_destroy(world);
}

TEST(a_rotor_hands_on_the_speed_of_its_point_of_contact) {
    carom_world *world = open_space(0.5);
    carom_motion motion = steady(0.001, 0.016);
    motion.spin = 100;
    carom_fixture rotor = segment(0, 0, 6, 0);
    rotor.motion = &motion;
    add_fixture(world, rotor);
    carom_id id = add_ball(world, 0, 5, 3, 0, 0);
    assert_ok(carom_world_step(world));
    assert_near(only_event(world).time, 0.001 + acos(0.6) / 100, EXACT);
    assert_near(circle_of(world, id).v.x, -0.8 * 1.5 * 400, 1e-6);
    assert_near(circle_of(world, id).v.y, 0.6 * 1.5 * 400, 1e-6);
    carom_world_destroy(world);
}

TEST(events_go_by_time_and_then_by_id) {
    carom_world *world = stage(boxed(20, 20, 0), 1, 0);
    add_ball(world, 15, 2, 1, 0, -100);
    add_ball(world, 5, 2, 1, 0, -100);
    add_ball(world, 10, 2, 1, 0, -200);
    assert_ok(carom_world_step(world));
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    assert_int_equal(count, 3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(events[i].circle, (i + 2) % 3);
        assert_int_equal(events[i].side, CAROM_SIDE_YMIN);
    }
    carom_world_destroy(world);
}

/* Where a ball dropped on a row of pegs is after two seconds, in units of the scale. */
static double landing(double scale, int rate) {
    carom_settings settings = boxed(8 * scale, 9 * scale, 10 * scale);
    settings.dt = 1.0 / rate;
    carom_world *world = stage(settings, 0.85, 0.1);
    for (int i = 1; i < 4; i++) {
        add_fixture(world, disc(2 * i * scale, 4 * scale, 0.4 * scale));
    }
    carom_id id = add_ball(world, 4.3 * scale, 8 * scale, 0.25 * scale, 0, 0);
    assert_ok(carom_world_advance(world, 2 * (int64_t)rate));
    assert_true(stats_of(world).hits > 1);
    double x = circle_of(world, id).at.x / scale;
    carom_world_destroy(world);
    return x;
}

TEST(units_and_frame_rate_change_nothing) {
    double x = landing(1, 60);
    assert_near(landing(1e-6, 60), x, EXACT);
    assert_near(landing(1e6, 60), x, EXACT);
    assert_near(landing(1, 1), x, EXACT);
    assert_near(landing(1, 1000), x, EXACT);
}

static carom_world *sided(int32_t bound) {
    carom_settings settings = boxed(10, 10, 0);
    settings.sides[CAROM_SIDE_XMIN] = settings.sides[CAROM_SIDE_XMAX] = bound;
    return stage(settings, 1, 0);
}

TEST(fixtures_and_circles_are_met_across_a_wrapped_side) {
    carom_world *world = sided(CAROM_BOUND_WRAP);
    add_fixture(world, disc(0.25, 2, 0.75));
    carom_id pegged = add_ball(world, 7, 2, 0.5, 4, 0);
    add_ball(world, 8, 7, 0.5, 4, 0);
    carom_id struck = add_ball(world, 0.25, 7, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 60));
    assert_vec(circle_of(world, pegged).at, 7, 2);
    assert_vec(circle_of(world, struck).at, 3, 7);
    carom_world_destroy(world);
}

TEST(a_circle_is_lost_once_wholly_past_an_open_side) {
    carom_world *world = sided(CAROM_BOUND_OPEN);
    add_ball(world, 5, 5, 1, 7, 0);
    assert_ok(carom_world_advance(world, 60));
    carom_event lost = only_event(world);
    assert_true(lost.type == CAROM_EVENT_LOST && lost.side == CAROM_SIDE_XMAX);
    assert_near(lost.time, 6.0 / 7, EXACT);
    assert_int_equal(carom_world_circle_count(world), 0);
    carom_world_destroy(world);
}

TEST(circles_of_unlike_gravity_scales_meet_on_their_parabolas) {
    carom_world *world = stage(boxed(0, 0, 10), 1, 0);
    add_ball(world, 0, 5, 0.5, 0, 0);
    carom_id rising = add_ball(world, 0, 0, 0.5, 0, 0);
    carom_circle circle = circle_of(world, rising);
    circle.gravity_scale = -0.5;
    assert_ok(carom_world_set_circle(world, rising, &circle));
    assert_ok(carom_world_advance(world, 60));
    assert_near(only_event(world).time, sqrt(8.0 / 15), EXACT);
    assert_near(only_event(world).speed, sqrt(120), EXACT);
    carom_world_destroy(world);
}

TEST(an_attractor_holds_a_circular_orbit) {
    carom_world *world = open_space(1);
    CAROM_DECLARE(carom_attractor, sun);
    sun.strength = 8 * PI * PI;
    assert_ok(carom_world_add_attractor(world, &sun, NULL));
    carom_id id = add_ball(world, 2, 0, 0.001, 0, 2 * PI);
    assert_ok(carom_world_advance(world, 120));
    assert_near(circle_of(world, id).at.x, 2, 0.01);
    assert_near(circle_of(world, id).at.y, 0, 0.02);
    carom_world_destroy(world);
}

TEST(drag_decays_speed_exponentially_through_bounces) {
    carom_settings settings = boxed(4, 4, 0);
    settings.drag = 0.7;
    carom_world *world = stage(settings, 1, 0);
    carom_id id = add_ball(world, 2, 2, 0.5, 30, 40);
    assert_ok(carom_world_advance(world, 120));
    assert_near(speed(world, id), 50 * exp(-1.4), EXACT);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_peg_reflects_about_the_normal),
        cmocka_unit_test(two_circles_share_an_impulse_by_mass_and_the_lower_restitution),
        cmocka_unit_test(no_speed_gets_through_a_thin_wall_or_another_circle),
        cmocka_unit_test(a_corner_sends_a_ball_back_and_a_near_miss_is_a_miss),
        cmocka_unit_test(a_pull_that_underflows_does_not_bring_a_wall_nearer),
        cmocka_unit_test(a_cradle_passes_on_as_many_balls_as_strike_it),
        cmocka_unit_test(galperins_billiard_counts_the_digits_of_pi),
        cmocka_unit_test(a_taper_has_a_sloping_face),
        cmocka_unit_test(an_arc_is_solid_from_both_sides_and_only_within_its_span),
        cmocka_unit_test(a_fixtures_material_shapes_the_rebound),
        cmocka_unit_test(friction_in_an_impact_stops_at_rolling),
        cmocka_unit_test(a_mover_starts_and_stops_inside_a_step),
        cmocka_unit_test(a_rotor_hands_on_the_speed_of_its_point_of_contact),
        cmocka_unit_test(events_go_by_time_and_then_by_id),
        cmocka_unit_test(units_and_frame_rate_change_nothing),
        cmocka_unit_test(fixtures_and_circles_are_met_across_a_wrapped_side),
        cmocka_unit_test(a_circle_is_lost_once_wholly_past_an_open_side),
        cmocka_unit_test(circles_of_unlike_gravity_scales_meet_on_their_parabolas),
        cmocka_unit_test(an_attractor_holds_a_circular_orbit),
        cmocka_unit_test(drag_decays_speed_exponentially_through_bounces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
