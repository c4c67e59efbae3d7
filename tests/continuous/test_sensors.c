/* Sensors, one-way gates and filters by kind. */
#include "stage.h"

typedef struct moment {
    int32_t type;
    double time;
} moment;

#define ENTER(time)                                                                                \
    { CAROM_EVENT_ENTER, time }
#define EXIT(time)                                                                                 \
    { CAROM_EVENT_EXIT, time }
#define assert_story(world, ...)                                                                   \
    check_story(world, (moment[]){__VA_ARGS__}, sizeof((moment[]){__VA_ARGS__}) / sizeof(moment))

static void check_story(const carom_world *world, const moment *story, size_t length) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    assert_int_equal(count, length);
    for (size_t i = 0; i < length; i++) {
        assert_int_equal(events[i].type, story[i].type);
        assert_near(events[i].time, story[i].time, 1e-9);
    }
}

static carom_fixture sensing(carom_fixture fixture, int32_t sensor) {
    fixture.sensor = sensor;
    return fixture;
}

/* Circle 0, of radius 0.5, has gone from the origin to (10, 0) in one step of a second. */
static carom_world *crossed(carom_fixture fixture, int32_t sensor) {
    carom_settings settings = boxed(0, 0, 0);
    settings.dt = 1;
    carom_world *world = stage(settings, 1, 0);
    add_fixture(world, sensing(fixture, sensor));
    add_ball(world, 0, 0, 0.5, 10, 0);
    assert_ok(carom_world_step(world));
    assert_near(circle_of(world, 0).at.x, 10, 1e-12);
    return world;
}

TEST(a_disc_senses_the_rim_or_the_centre) {
    carom_world *world = crossed(disc(5, 0, 2), CAROM_SENSOR_TOUCH);
    assert_story(world, ENTER(0.25), EXIT(0.75));
    carom_world_destroy(world);
    world = crossed(disc(5, 0, 2), CAROM_SENSOR_CENTER);
    assert_story(world, ENTER(0.3), EXIT(0.7));
    carom_world_destroy(world);
}

TEST(a_closed_chain_is_filled_and_an_open_one_is_not) {
    const carom_vec notched[] = {{1, -2}, {1, 2}, {9, 2}, {9, -2},
                                 {6, -2}, {6, 1}, {4, 1}, {4, -2}};
    carom_fixture chain = segment(0, 0, 0, 0);
    chain.shape = CAROM_SHAPE_CHAIN;
    chain.points = notched;
    chain.point_count = 8;
    chain.closed = 1;
    carom_world *world = crossed(chain, CAROM_SENSOR_TOUCH);
    assert_story(world, ENTER(0.05), EXIT(0.45), ENTER(0.55), EXIT(0.95));
    carom_world_destroy(world);
    world = crossed(chain, CAROM_SENSOR_CENTER);
    assert_story(world, ENTER(0.1), EXIT(0.4), ENTER(0.6), EXIT(0.9));
    carom_world_destroy(world);
    chain.point_count = 4;
    chain.closed = 0;
    world = crossed(chain, CAROM_SENSOR_TOUCH);
    assert_story(world, ENTER(0.05), EXIT(0.15), ENTER(0.85), EXIT(0.95));
    carom_world_destroy(world);
}

TEST(an_arc_senses_along_its_rail_only) {
    carom_world *world = crossed(arc(5, 0, 3, 0, 360), CAROM_SENSOR_TOUCH);
    assert_story(world, ENTER(0.15), EXIT(0.25), ENTER(0.75), EXIT(0.85));
    carom_world_destroy(world);
    world = crossed(arc(5, 0, 3, -90, 90), CAROM_SENSOR_TOUCH);
    assert_story(world, ENTER(0.75), EXIT(0.85));
    carom_world_destroy(world);
}

TEST(a_sensor_sees_the_top_of_a_parabola_inside_one_step) {
    carom_settings settings = boxed(0, 0, 8);
    settings.dt = 2;
    carom_world *world = stage(settings, 1, 0);
    add_fixture(world, sensing(segment(-1, 4.25, 1, 4.25), CAROM_SENSOR_TOUCH));
    add_ball(world, 0, 0, 0.5, 0, 8);
    assert_ok(carom_world_step(world));
    assert_story(world, ENTER(0.75), EXIT(1.25));
    carom_world_destroy(world);
}

TEST(a_moving_sensor_sweeps_over_a_sleeping_ball) {
    carom_world *world = stage(boxed(9, 9, 10), 0, 0.5);
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.velocity.x = 1000;
    motion.start = 3;
    carom_fixture beam = sensing(segment(0, 0, 0, 2), CAROM_SENSOR_TOUCH);
    beam.motion = &motion;
    add_fixture(world, beam);
    carom_id id = add_ball(world, 4, 0.5, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 170));
    assert_true(circle_of(world, id).asleep);
    assert_ok(carom_world_advance(world, 20));
    assert_story(world, ENTER(3.0035), EXIT(3.0045));
    carom_world_destroy(world);
}

TEST(a_merge_and_a_loss_each_end_a_stay) {
    carom_settings settings = boxed(10, 10, 0);
    settings.on_touch = CAROM_TOUCH_MERGE;
    settings.solid = CAROM_SOLID_DISC;
    settings.sides[CAROM_SIDE_XMAX] = CAROM_BOUND_OPEN;
    carom_world *world = stage(settings, 1, 0);
    add_fixture(world, sensing(disc(5, 5, 20), CAROM_SENSOR_TOUCH));
    add_weight(world, 1, 5, 0.6, 8, 1);
    add_weight(world, 4.4, 5, 0.8, 0, 1);
    assert_ok(carom_world_advance(world, 180));
    assert_story(world, ENTER(0), ENTER(0), {CAROM_EVENT_MERGE, 0.25}, EXIT(0.25),
                 {CAROM_EVENT_LOST, 2.075}, EXIT(2.075));
    carom_world_destroy(world);
}

TEST(removing_either_party_or_switching_off_ends_a_stay) {
    for (int way = 0; way < 3; way++) {
        carom_world *world = stage(boxed(0, 0, 0), 1, 0);
        carom_id zone = add_fixture(world, sensing(disc(0, 0, 2), CAROM_SENSOR_CENTER));
        carom_id id = add_ball(world, 0, 0, 0.5, 0, 0);
        assert_ok(carom_world_advance(world, 60));
        assert_story(world, ENTER(0));
        assert_ok(way == 0   ? carom_world_remove_circle(world, id)
                  : way == 1 ? carom_world_remove_fixture(world, zone)
                             : carom_world_enable_fixture(world, zone, 0));
        assert_ok(carom_world_advance(world, 60));
        assert_story(world, EXIT(1));
        carom_world_destroy(world);
    }
}

static void check_stays(carom_world *world, carom_id sensor, carom_vec at, double r) {
    int64_t inside = 0;
    for (carom_id id = 0; id < carom_world_circle_count(world); id++) {
        carom_vec centre = circle_of(world, id).at;
        inside += hypot(centre.x - at.x, centre.y - at.y) < r;
    }
    carom_fixture_state state = fixture_state_of(world, sensor);
    assert_int_equal(state.enters - state.exits, inside);
}

/* Enough circles to be put in order of place, so that whole stretches of them lie in a sensor. */
TEST(sensors_keep_count_of_a_crowd_that_is_moved_about) {
    carom_world *world = stage(boxed(210, 210, 0), 1, 0);
    uint64_t seed = 2;
    for (int i = 0; i < 70 * 70; i++) {
        int row = i / 70;
        add_ball(world, 1.5 + 3 * (i % 70), 1.5 + 3 * row, 0.1, random_between(&seed, -9, 9),
                 random_between(&seed, -9, 9));
    }
    carom_id large = add_fixture(world, sensing(disc(80, 80, 110), CAROM_SENSOR_CENTER));
    carom_id nested = add_fixture(world, sensing(disc(40, 40, 8), CAROM_SENSOR_CENTER));
    for (int step = 0; step < 40; step++) {
        /* Near or far along the diagonal, a circle may pass between any two of the three regions.
         */
        for (carom_id id = 0; step % 4 == 3 && id < 70 * 70; id += 71) {
            carom_circle ball = circle_of(world, id);
            double x = step % 8 == 3 ? fmin(ball.at.x + 9, 209) : random_between(&seed, 1, 209);
            ball.at = (carom_vec){x, x};
            assert_ok(carom_world_set_circle(world, id, &ball));
        }
        assert_ok(carom_world_step(world));
        check_stays(world, large, (carom_vec){80, 80}, 110);
        check_stays(world, nested, (carom_vec){40, 40}, 8);
    }
    carom_world_destroy(world);
}

TEST(a_gate_lets_a_ball_up_and_then_bears_it) {
    carom_world *world = stage(boxed(0, 0, 10), 0.3, 0.3);
    carom_fixture platform = segment(-5, 0, 5, 0);
    platform.one_way.y = 1;
    add_fixture(world, platform);
    carom_id through = add_ball(world, -2, -2, 0.5, 0, 9);
    carom_id halfway = add_ball(world, 2, -2, 0.5, 0, 6.5);
    assert_ok(carom_world_advance(world, 180));
    assert_near(circle_of(world, through).at.y, 0.5, 0.005);
    assert_near(circle_of(world, halfway).v.y, 6.5 - 30, 1e-9);
    carom_world_destroy(world);
}

TEST(fixtures_and_sensors_affect_only_their_kinds) {
    carom_world *world = stage(boxed(0, 0, 0), 1, 0);
    CAROM_DECLARE(carom_kind, preset);
    int32_t chosen = 0;
    assert_ok(carom_world_add_kind(world, &preset, &chosen));
    for (int x = 2; x <= 5; x += 3) {
        carom_fixture line = sensing(segment(x, -9, x, 9), x == 2);
        line.only = &chosen;
        line.only_count = 1;
        add_fixture(world, line);
    }
    carom_id other = add_ball(world, 0, 3, 0.5, 5, 0);
    carom_id id = add_ball(world, 0, 0, 0.5, 5, 0);
    carom_circle circle = circle_of(world, id);
    circle.kind = chosen;
    assert_ok(carom_world_set_circle(world, id, &circle));
    assert_ok(carom_world_advance(world, 72));
    assert_story(world, ENTER(0.3), EXIT(0.5), {CAROM_EVENT_HIT, 0.9});
    assert_near(circle_of(world, other).at.x, 6, 1e-9);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_senses_the_rim_or_the_centre),
        cmocka_unit_test(a_closed_chain_is_filled_and_an_open_one_is_not),
        cmocka_unit_test(an_arc_senses_along_its_rail_only),
        cmocka_unit_test(a_sensor_sees_the_top_of_a_parabola_inside_one_step),
        cmocka_unit_test(a_moving_sensor_sweeps_over_a_sleeping_ball),
        cmocka_unit_test(a_merge_and_a_loss_each_end_a_stay),
        cmocka_unit_test(removing_either_party_or_switching_off_ends_a_stay),
        cmocka_unit_test(sensors_keep_count_of_a_crowd_that_is_moved_about),
        cmocka_unit_test(a_gate_lets_a_ball_up_and_then_bears_it),
        cmocka_unit_test(fixtures_and_sensors_affect_only_their_kinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
