/* Merges at their own moments. */
#include "stage.h"

static carom_settings merging(void) {
    carom_settings settings = boxed(0, 0, 0);
    settings.on_touch = CAROM_TOUCH_MERGE;
    return settings;
}

static const carom_event *merges(const carom_world *world, int expected) {
    int64_t count = 0;
    assert_int_equal(count_events(world, CAROM_EVENT_MERGE), expected);
    return carom_world_events(world, &count);
}

TEST(circles_merge_in_passing_and_the_heavier_keeps_its_id) {
    carom_world *world = stage(merging(), 1, 0);
    carom_id light = add_weight(world, -14, 0, 2, 4000, 1);
    carom_id heavy = add_weight(world, 0, 3, 3, -1000, 3);
    assert_ok(carom_world_step(world));
    const carom_event *merge = merges(world, 1);
    assert_true(merge->circle == heavy && merge->other == light);
    assert_near(merge->time, 0.002, 1e-12);
    assert_near(merge->r, cbrt(35), 1e-12);
    assert_near(circle_of(world, heavy).at.x, -3.5 + 250.0 / 60, 1e-9);
    assert_near(circle_of(world, heavy).at.y, 2.25, 1e-9);
    carom_world_destroy(world);
}

TEST(merges_at_one_moment_go_in_the_greedy_order) {
    for (int32_t order = CAROM_ORDER_LARGEST; order <= CAROM_ORDER_GAIN; order++) {
        for (int closing = 0; closing <= 1; closing++) {
            carom_settings settings = merging();
            settings.merge_order = order;
            settings.dt = 1;
            carom_world *world = stage(settings, 1, 0);
            carom_id middle = add_ball(world, 0, 0, 1, 0, 0);
            carom_id small = add_ball(world, 2 + closing, 0, 1, -2 * closing, 0);
            carom_id large = add_ball(world, -5 - closing, 0, 4, 2 * closing, 0);
            assert_ok(carom_world_step(world));
            int64_t count = 0;
            const carom_event *first = carom_world_events(world, &count);
            assert_true(count > 0);
            assert_near(first->time, 0.5 * closing, 1e-12);
            assert_int_equal(first->circle, order == CAROM_ORDER_GAIN ? middle : large);
            assert_int_equal(first->other, order == CAROM_ORDER_GAIN ? small : middle);
            carom_world_destroy(world);
        }
    }
}

TEST(a_merged_circle_at_once_takes_what_it_then_touches) {
    carom_world *world = stage(merging(), 1, 0);
    add_ball(world, -2, 0, 1, 7, 0);
    add_ball(world, 2, 0, 1, -7, 0);
    add_ball(world, 0, 1.7, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 20));
    assert_near(merges(world, 2)[1].time, 1.0 / 7, 1e-12);
    assert_near(circle_of(world, 0).r, cbrt(2.125), 1e-12);
    carom_world_destroy(world);
}

/* Of two unit spheres under a tension that makes them merge from a closing speed of 3. */
static int64_t left_after_meeting(double speed_x, double aside) {
    carom_settings settings = merging();
    settings.surface_tension = 18;
    carom_world *world = stage(settings, 1, 0);
    add_ball(world, -3, aside, 1, speed_x, 0);
    add_ball(world, 0, 0, 1, 0, 0);
    assert_ok(carom_world_advance(world, 60));
    carom_stats figures = stats_of(world);
    assert_int_equal(figures.hits + figures.merges, 1);
    carom_world_destroy(world);
    return figures.circles;
}

TEST(the_weber_number_goes_by_the_closing_speed) {
    assert_int_equal(left_after_meeting(2.99, 0), 2);
    assert_int_equal(left_after_meeting(3.01, 0), 1);
    assert_int_equal(left_after_meeting(4.99, 1.6), 2);
    assert_int_equal(left_after_meeting(5.01, 1.6), 1);
}

TEST(split_parts_rejoin_only_after_their_time) {
    carom_settings settings = boxed(6, 6, 0);
    settings.on_touch = CAROM_TOUCH_MERGE;
    carom_world *world = stage(settings, 1, 0);
    carom_id id = add_ball(world, 3, 3, 1, 0, 0);
    CAROM_DECLARE(carom_split, split);
    split.speed = 20;
    split.rejoin_after = 1;
    assert_ok(carom_world_split(world, id, &split, NULL));
    assert_ok(carom_world_advance(world, 59));
    assert_int_equal(carom_world_circle_count(world), 2);
    assert_ok(carom_world_advance(world, 30));
    assert_int_equal(carom_world_circle_count(world), 1);
    assert_near(stats_of(world).largest_r, 1, 1e-12);
    carom_world_destroy(world);
}

TEST(a_cloud_keeps_its_volume_and_momentum) {
    uint64_t seed = 5;
    for (int32_t solid = CAROM_SOLID_SPHERE; solid <= CAROM_SOLID_DISC; solid++) {
        carom_settings settings = merging();
        settings.solid = solid;
        settings.max = (carom_vec){100, 100};
        for (int side = 0; side < 4; side++) {
            settings.sides[side] = CAROM_BOUND_WRAP;
        }
        carom_world *world = stage(settings, 1, 0);
        for (int i = 0; i < 500; i++) {
            double at[] = {0, 0, 0};
            for (int k = 0; k < 3; k++) {
                at[k] = random_between(&seed, 0, 100);
            }
            add_ball(world, at[0], at[1], 0.3 + i % 7 * 0.1, 9 * cos(at[2]), 9 * sin(at[2]));
        }
        carom_stats before = stats_of(world);
        for (int step = 0; step < 120; step++) {
            assert_ok(carom_world_step(world));
            assert_below(worst_overlap(world), 1e-9);
        }
        carom_stats after = stats_of(world);
        assert_in_range(after.merges, 200, 499);
        assert_int_equal(after.circles + after.merges, 500);
        assert_near(after.volume, before.volume, 1e-9);
        assert_near(after.momentum.x, before.momentum.x, 1e-9);
        assert_near(after.momentum.y, before.momentum.y, 1e-9);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circles_merge_in_passing_and_the_heavier_keeps_its_id),
        cmocka_unit_test(merges_at_one_moment_go_in_the_greedy_order),
        cmocka_unit_test(a_merged_circle_at_once_takes_what_it_then_touches),
        cmocka_unit_test(the_weber_number_goes_by_the_closing_speed),
        cmocka_unit_test(split_parts_rejoin_only_after_their_time),
        cmocka_unit_test(a_cloud_keeps_its_volume_and_momentum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
