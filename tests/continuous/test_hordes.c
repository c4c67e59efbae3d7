/* Crowds that a game makes: steered to one point, born on one spot, or held in a sensor. */
#include "stage.h"

enum {
    SENSED = 1600
};

static double furthest_from(carom_world *world, double x, double y) {
    double furthest = 0;
    for (carom_id id = 0; id < carom_world_circle_count(world); id++) {
        carom_vec at = circle_of(world, id).at;
        furthest = fmax(furthest, hypot(at.x - x, at.y - y));
    }
    return furthest;
}

/* Of a disc that so many circles of radius 0.5 would cover this share of. */
static double crowd_radius(int count, double area_fraction) {
    return 0.5 * sqrt(count / area_fraction);
}

static void steer_to_origin(carom_world *world, double pace) {
    for (carom_id id = 0; id < carom_world_circle_count(world); id++) {
        carom_circle one = circle_of(world, id);
        double scale = -pace / fmax(hypot(one.at.x, one.at.y), 1e-9);
        one.v = (carom_vec){scale * one.at.x, scale * one.at.y};
        assert_ok(carom_world_set_circle(world, id, &one));
    }
}

static void gather(int across, double pace, double restitution, double friction) {
    uint64_t seed = 1;
    carom_world *world = stage(boxed(0, 0, 0), restitution, friction);
    assert_ok(carom_world_record(world, 0));
    for (int i = 0; i < across * across; i++) {
        int row = i / across;
        double x = 1.5 * (i % across - across / 2.0) + random_between(&seed, -0.2, 0.2);
        add_ball(world, x, 1.5 * (row - across / 2.0), 0.5, 0, 0);
    }
    for (int step = 1; step <= 180; step++) {
        steer_to_origin(world, pace);
        double given = energy(world);
        assert_ok(carom_world_step(world));
        assert_below(energy(world) / given, 1.002);
        if (step % 10 == 0) {
            assert_below(worst_overlap(world), 0.5);
        }
    }
    assert_below(furthest_from(world, 0, 0), crowd_radius(across * across, 0.5));
    carom_world_destroy(world);
}

TEST(a_horde_gathers_but_keeps_apart_and_gains_no_energy) {
    gather(20, 5, 0, 0);
    gather(20, 5, 1, 0);
    gather(10, 20, 0.5, 0.3);
}

static void give_birth(carom_world *world, int count, carom_vec at, double scatter, double least) {
    uint64_t seed = 2;
    assert_ok(carom_world_record(world, 0));
    for (int i = 0; i < count; i++) {
        double x = at.x + scatter * random_between(&seed, -1, 1);
        double y = at.y + scatter * random_between(&seed, -1, 1);
        add_ball(world, x, y, random_between(&seed, least, 0.5), 0, 0);
    }
}

static void part(int count, double scatter, double least, double restitution) {
    carom_world *world = stage(boxed(0, 0, 0), restitution, 0);
    give_birth(world, count, (carom_vec){3, 4}, scatter, least);
    for (int step = 0; step < 180; step++) {
        assert_ok(carom_world_step(world));
        assert_below(top_speed(world), 1e-3);
    }
    assert_below(worst_overlap(world), 0.1);
    assert_below(furthest_from(world, 3, 4), crowd_radius(count, 0.2));
    carom_world_destroy(world);
}

TEST(a_few_circles_born_on_one_spot_part_with_no_speed) {
    part(2, 0, 0.5, 1);
    part(7, 0, 0.5, 0);
    part(60, 0, 0.2, 1);
    part(60, 1e-9, 0.5, 0.5);
}

TEST(five_hundred_born_on_one_spot_part_in_three_seconds_with_no_speed) {
    part(500, 0, 0.5, 1);
    part(500, 0.1, 0.35, 0);
}

TEST(circles_born_on_a_floor_make_a_pile_and_throw_nothing) {
    carom_world *world = stage(boxed(20, 60, 10), 0.3, 0.3);
    give_birth(world, 200, (carom_vec){10, 0.5}, 0, 0.5);
    for (int step = 0; step < 180; step++) {
        assert_ok(carom_world_step(world));
        assert_below(top_speed(world), sqrt(2 * 10 * 20));
    }
    assert_below(worst_overlap(world), 0.1);
    for (carom_id id = 0; id < 200; id++) {
        assert_near(circle_of(world, id).at.x, 10, 9.55);
        assert_near(circle_of(world, id).at.y, 10, 9.55);
    }
    carom_world_destroy(world);
}

/* Who is inside a sensor, by its events alone. */
typedef struct census {
    bool inside[SENSED], removed[SENSED];
    int64_t enters, exits;
} census;

static void take_events(census *seen, const carom_world *world) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (int64_t i = 0; i < count; i++) {
        bool enters = events[i].type == CAROM_EVENT_ENTER;
        assert_in_range(events[i].circle, 0, SENSED - 1);
        assert_true(seen->inside[events[i].circle] != enters);
        seen->inside[events[i].circle] = enters;
        seen->enters += enters;
        seen->exits += !enters;
    }
}

/* A circle within `doubt` of the sensor's edge may be counted either way. */
static void check_census(const census *seen, carom_world *world, const carom_fixture *sensor,
                         double doubt) {
    for (carom_id id = 0; id < SENSED; id++) {
        double gap = INFINITY;
        if (!seen->removed[id]) {
            carom_circle one = circle_of(world, id);
            gap = hypot(one.at.x - sensor->at.x, one.at.y - sensor->at.y) - sensor->r -
                  (sensor->sensor == CAROM_SENSOR_TOUCH ? one.r : 0);
        }
        assert_true(fabs(gap) <= doubt || seen->inside[id] == (gap < 0));
    }
    CAROM_DECLARE(carom_fixture_state, state);
    assert_ok(carom_world_get_fixture_state(world, 0, &state));
    assert_int_equal(state.enters, seen->enters);
    assert_int_equal(state.exits, seen->exits);
}

/* A gas, or under gravity a pile. One circle is removed at every step. Returns the exits. */
static int64_t sense_crowd(int32_t sense, double radius, double g) {
    uint64_t seed = 3;
    carom_world *world = stage(boxed(50, 50, g), g > 0 ? 0.2 : 1, 0);
    assert_ok(carom_world_record(world, CAROM_EVENT_ENTER | CAROM_EVENT_EXIT));
    carom_fixture sensor = disc(25, 20, radius);
    sensor.sensor = sense;
    add_fixture(world, sensor);
    for (int i = 0; i < SENSED; i++) {
        int row = i / 40;
        double angle = random_between(&seed, 0, 2 * PI);
        add_ball(world, 1.25 * (i % 40 + 0.5), 1.25 * (row + 0.5), 0.4, 5 * cos(angle),
                 5 * sin(angle));
    }
    census seen = {0};
    for (int step = 0; step < 90; step++) {
        if (step > 0) {
            assert_ok(carom_world_remove_circle(world, 17 * step));
            seen.removed[17 * step] = true;
        }
        assert_ok(carom_world_step(world));
        take_events(&seen, world);
        check_census(&seen, world, &sensor, g > 0 ? 0.01 : 1e-9);
    }
    carom_world_destroy(world);
    return seen.exits;
}

TEST(a_sensor_that_holds_a_crowd_reports_each_enter_and_exit_once) {
    for (int32_t sense = CAROM_SENSOR_TOUCH; sense <= CAROM_SENSOR_CENTER; sense++) {
        assert_int_equal(sense_crowd(sense, 100, 0), 89);
        assert_true(sense_crowd(sense, 18, 0) > 100);
        assert_true(sense_crowd(sense, 18, 10) > 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_horde_gathers_but_keeps_apart_and_gains_no_energy),
        cmocka_unit_test(a_few_circles_born_on_one_spot_part_with_no_speed),
        cmocka_unit_test(five_hundred_born_on_one_spot_part_in_three_seconds_with_no_speed),
        cmocka_unit_test(circles_born_on_a_floor_make_a_pile_and_throw_nothing),
        cmocka_unit_test(a_sensor_that_holds_a_crowd_reports_each_enter_and_exit_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
