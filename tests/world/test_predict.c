#include "worlds.h"

static carom_path predict(carom_world *world, carom_id circle, int64_t steps, carom_id until) {
    CAROM_DECLARE(carom_path, path);
    uint64_t before = hash_of(world);
    assert_ok(carom_world_predict(world, circle, steps, until, &path));
    assert_int_equal(hash_of(world), before);
    return path;
}

static void check_comes_true(carom_world *world, carom_id circle, int64_t steps) {
    carom_path path = predict(world, circle, steps, CAROM_NONE);
    assert_int_equal(path.point_count, steps + 1);
    int64_t foreseen = 0;
    for (int64_t step = 1; step <= steps; step++) {
        assert_ok(carom_world_step(world));
        carom_circle now = circle_of(world, circle);
        carom_waypoint point = {carom_world_time(world), now.at, now.v};
        assert_memory_equal(&path.points[step], &point, sizeof point);
        int64_t count = 0;
        const carom_event *events = carom_world_events(world, &count);
        for (int64_t i = 0; i < count; i++) {
            if (events[i].circle == circle || events[i].other == circle) {
                assert_true(foreseen < path.event_count);
                assert_memory_equal(&path.events[foreseen++], &events[i], sizeof *events);
            }
        }
    }
    assert_int_equal(foreseen, path.event_count);
}

TEST(predictions_come_true_to_the_bit_whatever_was_changed_before) {
    for (int32_t stepping = 0; stepping < 2; stepping++) {
        carom_world *world = busy_world(stepping, NULL);
        snapshot start = snapshot_of(world);
        check_comes_true(world, 0, 50);
        predict(world, 0, 40, CAROM_NONE);
        check_comes_true(world, 0, 20);
        assert_ok(carom_world_remove_fixture(world, 0));
        check_comes_true(world, 0, 30);
        carom_settings settings = settings_of(world);
        settings.min.y = -1;
        settings.dt = 0.03;
        assert_ok(carom_world_set_settings(world, &settings));
        check_comes_true(world, 3, 30);
        assert_ok(carom_world_restore(world, start.bytes, start.size));
        check_comes_true(world, 0, 40);
        free(start.bytes);
        carom_world_destroy(world);
    }
}

TEST(a_prediction_ends_at_its_fixture_or_when_the_circle_is_lost) {
    carom_world *world = boxed_world(10, CAROM_BOUND_OPEN, 0);
    assert_ok(carom_world_record(world, 0));
    carom_id ball = add_ball(world, 1, 5, 1);
    set_velocity(world, ball, 60, 0);
    carom_id sensor = add_sensor(world, 5.5, 5, 1);
    carom_id aside = add_peg(world, 5, 0, 1);
    carom_path path = predict(world, ball, 100, sensor);
    assert_true(path.reached && path.point_count == 4 && path.event_count == 1);
    path = predict(world, ball, 100, aside);
    assert_false(path.reached);
    assert_true(path.point_count <= 11);
    assert_int_equal(path.events[path.event_count - 1].type, CAROM_EVENT_LOST);
    assert_int_equal(predict(world, ball, 0, CAROM_NONE).point_count, 1);
    assert_missing(world, carom_world_predict(world, ball, 1, 9, &path));
    assert_missing(world, carom_world_predict(world, 9, 1, CAROM_NONE, &path));
    assert_invalid(world, carom_world_predict(world, ball, -1, CAROM_NONE, &path), "steps");
    carom_world_destroy(world);
}

static carom_waypoint reach_height(carom_world *world, double y) {
    carom_waypoint arrival = {0};
    assert_ok(carom_world_reach_line(world, 0, 0, y, -3, 0, &arrival));
    return arrival;
}

TEST(the_closed_form_gives_the_first_crossing) {
    carom_world *world = boxed_world(1, CAROM_BOUND_NONE, -10);
    assert_ok(carom_world_advance(world, 60));
    set_velocity(world, add_ball(world, 0, 0, 1), 2, 20);
    assert_near(reach_height(world, 15).time, 1 + 1, 1e-14);
    carom_waypoint below = reach_height(world, -25);
    assert_near(below.time, 1 + 5, 1e-14);
    assert_near(below.at.x, 10, 1e-13);
    assert_near(below.v.y, -30, 1e-13);
    assert_near(reach_height(world, 0).time, 1, 0);
    assert_true(isinf(reach_height(world, 21).time));
    assert_invalid(world, carom_world_reach_line(world, 0, 0, 0, 0, 0, &below), "dx and dy");
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(predictions_come_true_to_the_bit_whatever_was_changed_before),
        cmocka_unit_test(a_prediction_ends_at_its_fixture_or_when_the_circle_is_lost),
        cmocka_unit_test(the_closed_form_gives_the_first_crossing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
