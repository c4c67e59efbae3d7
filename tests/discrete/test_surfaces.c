/* Sides, fixtures, sensors and bounces in a discrete step, by example. */
#include "discrete/worlds.h"

static carom_world *open_world(void) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_BOUNCE);
    return make_world(&settings);
}

static carom_fixture_state state_of(carom_world *world, carom_id id) {
    carom_fixture_state state;
    carom_fixture_state_init(&state, sizeof state);
    assert_ok(carom_world_get_fixture_state(world, id, &state));
    return state;
}

TEST(a_wall_applies_its_whole_material) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_BOUNCE);
    set_box(&settings, 10, 10, CAROM_BOUND_WALL);
    carom_world *world = make_world(&settings);
    carom_material lively = material(0.8);
    lively.falloff = 0.1;
    lively.damping = 0.5;
    lively.kick = 3;
    lively.kick_above = 5;
    carom_circle circles[] = {ball(8.5, 2, 1, 10, 2), ball(8.9, 6, 1, 2.5, 0)};
    for (int i = 0; i < 2; i++) {
        circles[i].material = add_material(world, lively);
        circles[i].mass = 2;
        add_circle(world, circles[i]);
    }
    assert_ok(carom_world_step(world));
    carom_circle fast = circle_of(world, 0);
    assert_true(fast.at.x == 9 && fast.v.x == -5 && fast.v.y == 1);
    assert_near(circle_of(world, 1).v.x, -0.8, 1e-15);
    const carom_event *hit = expect_events(world, 2);
    assert_true(hit->side == CAROM_SIDE_XMAX && hit->at.x == 10 && hit->normal.x == -1);
    assert_true(hit->speed == 10 && hit->impulse == 30);
    assert_int_equal(stats_of(world).side_events[CAROM_SIDE_XMAX], 2);
    carom_world_destroy(world);
}

TEST(circles_bounce_with_the_lower_restitution) {
    carom_world *world = open_world();
    carom_circle light = ball(0, 0, 1, 8, 0);
    carom_circle heavy = ball(2.4, 0, 1, 0, 0);
    light.mass = 1;
    heavy.mass = 3;
    heavy.material = add_material(world, material(0.5));
    add_circle(world, light);
    add_circle(world, heavy);
    assert_ok(carom_world_step(world));
    assert_true(circle_of(world, 0).v.x == -1 && circle_of(world, 1).v.x == 3);
    assert_near(circle_of(world, 0).at.x, 0.5, 1e-15);
    assert_near(circle_of(world, 1).at.x, 2.5, 1e-15);
    const carom_event *hit = expect_events(world, 1);
    assert_true(hit->circle == 0 && hit->other == 1 && hit->normal.x == -1 && hit->impulse == 9);
    carom_world_destroy(world);
}

TEST(a_fixture_affects_only_its_kinds_and_counts_unrecorded_hits) {
    carom_world *world = open_world();
    carom_circle chosen = ball(0, 1.5, 1, 0, -10);
    chosen.kind = add_kind(world, 0);
    carom_fixture floor = segment(-9, 0, 9, 0);
    floor.only = &chosen.kind;
    floor.only_count = 1;
    add_fixture(world, floor);
    add_circle(world, chosen);
    add_circle(world, ball(5, 1.5, 1, 0, -10));
    assert_ok(carom_world_record(world, CAROM_EVENT_ALL & ~CAROM_EVENT_HIT));
    assert_ok(carom_world_step(world));
    assert_true(circle_of(world, 0).v.y == 10 && circle_of(world, 1).v.y == -10);
    expect_events(world, 0);
    assert_true(state_of(world, 0).hits == 1 && stats_of(world).hits == 1);
    carom_world_destroy(world);
}

TEST(a_push_out_of_one_fixture_can_end_in_the_next) {
    carom_world *world = open_world();
    add_fixture(world, disc(0, 0, 10));
    add_fixture(world, segment(-5, 11.5, 5, 11.5));
    add_circle(world, ball(0, 2, 1, 0, 1));
    assert_ok(carom_world_step(world));
    assert_int_equal(expect_events(world, 1)->fixture, 1);
    assert_near(circle_of(world, 0).at.y, 10.5, 1e-14);
    carom_world_destroy(world);
}

TEST(a_chain_is_smooth_at_a_joint_and_holds_in_a_corner) {
    carom_world *world = open_world();
    const carom_vec points[] = {{-9, 0}, {0, 0}, {9, 0}, {9, 9}};
    carom_fixture chain = disc(0, 0, 0);
    chain.shape = CAROM_SHAPE_CHAIN;
    chain.points = points;
    chain.point_count = 4;
    add_fixture(world, chain);
    add_circle(world, ball(0, 1, 1, 3, -5));
    add_circle(world, ball(8, 1, 1, 3, -5));
    assert_ok(carom_world_step(world));
    assert_true(circle_of(world, 0).v.x == 3 && circle_of(world, 0).v.y == 5);
    assert_true(circle_of(world, 1).v.x == -3 && circle_of(world, 1).v.y == 5);
    carom_world_destroy(world);
}

TEST(a_gate_stops_only_what_comes_from_its_front) {
    carom_world *world = open_world();
    carom_fixture gate = segment(-20, 0, 20, 0);
    gate.one_way.y = 1;
    add_fixture(world, gate);
    add_circle(world, ball(0, 3, 1, 0, -3));
    add_circle(world, ball(5, -3, 1, 0, 3));
    add_circle(world, ball(10, -1.5, 1, 0, 20));
    assert_ok(carom_world_advance(world, 20));
    assert_int_equal(expect_events(world, 1)->circle, 0);
    assert_near(circle_of(world, 1).at.y, 3, 1e-12);
    assert_near(circle_of(world, 2).at.y, 38.5, 1e-12);
    assert_ok(carom_world_push(world, 1, 0, -6 * circle_of(world, 1).mass));
    assert_ok(carom_world_advance(world, 20));
    assert_int_equal(expect_events(world, 1)->circle, 1);
    carom_world_destroy(world);
}

TEST(a_moving_fixture_hits_from_where_the_step_leaves_it) {
    carom_world *world = open_world();
    carom_motion motion;
    carom_motion_init(&motion, sizeof motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.spin = 1;
    carom_fixture bat = segment(0, 0, 20, 0);
    bat.motion = &motion;
    add_fixture(world, bat);
    add_circle(world, ball(10, 1.5, 1, 0, 0));
    assert_ok(carom_world_step(world));
    double arm = 10 * cos(0.1) + 1.5 * sin(0.1);
    carom_circle circle = circle_of(world, 0);
    assert_near(circle.v.y, 2 * arm * cos(0.1), 1e-12);
    assert_near(circle.at.y * cos(0.1) - circle.at.x * sin(0.1), 1, 1e-12);
    carom_world_destroy(world);
}

TEST(an_attractor_pulls_by_the_gravity_scale) {
    carom_world *world = open_world();
    carom_attractor sun;
    carom_attractor_init(&sun, sizeof sun);
    sun.strength = 1000;
    carom_id id = 0;
    assert_ok(carom_world_add_attractor(world, &sun, &id));
    carom_circle circle = ball(4, 0, 3, 0, 0);
    circle.gravity_scale = -2;
    add_circle(world, circle);
    assert_ok(carom_world_step(world));
    assert_near(circle_of(world, 0).v.x, 2 * 1000 * 4 / 125.0 * 0.1, 1e-12);
    carom_world_destroy(world);
}

static void expect_one(carom_world *world, int32_t type, carom_id circle) {
    assert_ok(carom_world_step(world));
    const carom_event *event = expect_events(world, 1);
    assert_true(event->type == type && event->circle == circle && event->fixture == 0);
}

TEST(every_enter_gets_its_exit) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    set_box(&settings, 20, 20, CAROM_BOUND_OPEN);
    carom_world *world = make_world(&settings);
    carom_fixture sensor = disc(5, 5, 9);
    sensor.sensor = CAROM_SENSOR_CENTER;
    add_fixture(world, sensor);
    add_circle(world, ball(14.5, 5, 1, 0, 0));

    expect_one(world, CAROM_EVENT_ENTER, add_circle(world, ball(5, 5, 1, 0, 0)));
    assert_ok(carom_world_enable_fixture(world, 0, 0));
    expect_one(world, CAROM_EVENT_EXIT, 1);
    assert_ok(carom_world_enable_fixture(world, 0, 1));
    expect_one(world, CAROM_EVENT_ENTER, 1);

    add_circle(world, ball(5, 6, 0.5, 0, 0));
    assert_ok(carom_world_step(world));
    const carom_event *events = expect_events(world, 3);
    assert_true(events[0].type == CAROM_EVENT_ENTER && events[1].type == CAROM_EVENT_MERGE);
    assert_true(events[2].type == CAROM_EVENT_EXIT && events[2].circle == 2);
    assert_ok(carom_world_remove_circle(world, 1));
    expect_one(world, CAROM_EVENT_EXIT, 1);

    expect_one(world, CAROM_EVENT_ENTER, add_circle(world, ball(0.5, 5, 1, -10, 0)));
    assert_ok(carom_world_step(world));
    events = expect_events(world, 2);
    assert_true(events[0].type == CAROM_EVENT_LOST && events[0].side == CAROM_SIDE_XMIN);
    assert_true(events[1].type == CAROM_EVENT_EXIT && stats_of(world).lost == 1);
    assert_true(state_of(world, 0).enters == 4 && state_of(world, 0).exits == 4);

    expect_one(world, CAROM_EVENT_ENTER, add_circle(world, ball(5, 5, 1, 0, 0)));
    assert_ok(carom_world_remove_fixture(world, 0));
    expect_one(world, CAROM_EVENT_EXIT, 4);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_applies_its_whole_material),
        cmocka_unit_test(circles_bounce_with_the_lower_restitution),
        cmocka_unit_test(a_fixture_affects_only_its_kinds_and_counts_unrecorded_hits),
        cmocka_unit_test(a_push_out_of_one_fixture_can_end_in_the_next),
        cmocka_unit_test(a_chain_is_smooth_at_a_joint_and_holds_in_a_corner),
        cmocka_unit_test(a_gate_stops_only_what_comes_from_its_front),
        cmocka_unit_test(a_moving_fixture_hits_from_where_the_step_leaves_it),
        cmocka_unit_test(an_attractor_pulls_by_the_gravity_scale),
        cmocka_unit_test(every_enter_gets_its_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
