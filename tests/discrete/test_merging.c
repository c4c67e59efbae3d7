/* The merge rule, kinds, the greedy orders and surface tension, by example. */
#include "base/maths.h"
#include "discrete/worlds.h"

static carom_world *bubble_world(void) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    return make_world(&settings);
}

TEST(a_merge_keeps_volume_mass_and_momentum_and_mixes_colour) {
    carom_world *world = bubble_world();
    carom_circle small = ball(0, 0, 1, 9, 0);
    carom_circle large = ball(2.7, 0, 2, 0, 0);
    small.color = 0xff0000;
    small.spin = 18;
    small.gravity_scale = -8;
    large.color = 0x0000ff;
    large.user = 7;
    add_circle(world, small);
    add_circle(world, large);
    assert_ok(carom_world_step(world));
    carom_circle one = circle_of(world, 1);
    assert_near(one.r, cbrt(9), 1e-15);
    assert_near(one.mass, 12 * CRM_PI, 1e-13);
    assert_near(one.at.x, 2.5, 1e-15);
    assert_near(one.v.x, 1, 1e-15);
    assert_near(one.spin, 18 / (9 * cbrt(81)), 1e-15);
    assert_near(one.gravity_scale, 0, 1e-15);
    assert_true(one.color == 0x1c00e3 && one.user == 7);
    const carom_event *event = expect_events(world, 1);
    assert_true(event->type == CAROM_EVENT_MERGE && event->circle == 1 && event->other == 0);
    assert_true(event->time == 0.1 && event->normal.x == 1 && event->speed == 9 &&
                event->r == one.r);
    assert_near(event->at.x, 1.5, 1e-15);
    assert_near(event->impulse, 32 * CRM_PI / 3, 1e-13);
    carom_world_destroy(world);
}

TEST(discs_keep_area_across_a_wrapped_side) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    settings.solid = CAROM_SOLID_DISC;
    set_box(&settings, 50, 50, CAROM_BOUND_WRAP);
    carom_world *world = make_world(&settings);
    add_circle(world, ball(44, 5, 3, 0, 0));
    add_circle(world, ball(1, 5, 4, 0, 0));
    assert_ok(carom_world_step(world));
    assert_near(circle_of(world, 1).r, 5, 0);
    assert_near(circle_of(world, 1).at.x, 51 - 7 * 0.36, 1e-13);
    carom_world_destroy(world);
}

TEST(largest_and_gain_take_different_pairs) {
    for (int32_t order = CAROM_ORDER_LARGEST; order <= CAROM_ORDER_GAIN; order++) {
        carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
        settings.merge_order = order;
        carom_world *world = make_world(&settings);
        add_circle(world, ball(0, 0, 3, 0, 0));
        add_circle(world, ball(3.9, 0, 1, 0, 0));
        add_circle(world, ball(5.8, 0, 1, 0, 0));
        assert_ok(carom_world_step(world));
        assert_int_equal(expect_events(world, 1)->other, order == CAROM_ORDER_GAIN ? 2 : 1);
        carom_world_destroy(world);
    }
}

TEST(three_fruits_make_one_that_merges_on) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_PASS);
    settings.cascade = 1;
    carom_world *world = make_world(&settings);
    int32_t cherry = add_kind(world, 1);
    int32_t plum = add_kind(world, 2);
    carom_kind preset = {sizeof preset, 0x00ff00, 3, 50, add_material(world, material(0)), 1, -1};
    int32_t melon = 0;
    assert_ok(carom_world_add_kind(world, &preset, &melon));
    assert_ok(carom_world_set_touch(world, cherry, cherry, CAROM_TOUCH_MERGE, plum));
    assert_ok(carom_world_set_touch(world, plum, plum, CAROM_TOUCH_MERGE, melon));
    carom_circle fruit[] = {ball(0.5, -3.5, 0, 0, 0), ball(0, 0, 0, 0, 0), ball(1, 0, 0, 0, 0),
                            ball(0, 1, 0, 0, 0)};
    for (int i = 0; i < 4; i++) {
        fruit[i].kind = i ? cherry : plum;
        add_circle(world, fruit[i]);
    }
    assert_ok(carom_world_step(world));
    const carom_event *events = expect_events(world, 2);
    assert_true(events[0].circle == 1 && events[0].other == 2 && events[0].kind == plum);
    assert_true(events[1].circle == 0 && events[1].other == 1 && events[1].kind == melon);
    carom_circle made = circle_of(world, 0);
    assert_true(made.r == 3 && made.mass == 50 && made.color == 0x00ff00);
    assert_true(made.material == preset.material && made.gravity_scale == -1);
    assert_int_equal(circle_of(world, 3).kind, cherry);
    carom_world_destroy(world);
}

/* With a density of 1 and a diameter of 2, the Weber number is 1 at a closing speed of 1. */
static bool merge_when_meeting(double speed, double aside, double dt) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    settings.surface_tension = 2;
    settings.dt = dt;
    carom_world *world = make_world(&settings);
    add_circle(world, ball(0, 0, 1, speed, 0));
    add_circle(world, ball(2.05, aside, 1, 0, 0));
    assert_ok(carom_world_advance(world, (int64_t)(10 / dt)));
    carom_stats stats = stats_of(world);
    assert_int_equal(stats.hits + stats.merges, 1);
    carom_world_destroy(world);
    return stats.merges;
}

TEST(the_weber_number_decides_whatever_the_step) {
    const double steps[] = {0.01, 0.3, 1};
    for (int i = 0; i < 3; i++) {
        assert_false(merge_when_meeting(0.99, 0, steps[i]));
        assert_true(merge_when_meeting(1.01, 0, steps[i]));
        assert_false(merge_when_meeting(1.24, 1.2, steps[i]));
        assert_true(merge_when_meeting(1.26, 1.2, steps[i]));
    }
}

TEST(fresh_parts_of_a_split_do_not_rejoin) {
    carom_world *world = bubble_world();
    carom_split split;
    carom_split_init(&split, sizeof split);
    split.rejoin_after = 0.45;
    carom_id part = 0;
    assert_ok(carom_world_split(world, add_circle(world, ball(0, 0, 2, 0, 0)), &split, &part));
    for (int step = 0; step < 6; step++) {
        assert_int_equal(carom_world_circle_count(world), 2);
        carom_circle circle = circle_of(world, part);
        circle.at = circle_of(world, 0).at;
        assert_ok(carom_world_set_circle(world, part, &circle));
        assert_ok(carom_world_step(world));
    }
    assert_int_equal(carom_world_circle_count(world), 1);
    carom_world_destroy(world);
}

/* Looking at every one of them in each round would take minutes. */
TEST(a_giant_takes_a_great_crowd_in_one_step) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    settings.cascade = 1;
    carom_world *world = make_world(&settings);
    add_circle(world, ball(450, 450, 700, 0, 0));
    uint64_t seed = 1;
    for (int i = 0; i < 90000; i++) {
        add_circle(world,
                   ball(i % 300 * 3, floor(i / 300.0) * 3, random_between(&seed, 0.5, 1.4), 0, 0));
    }
    double volume = stats_of(world).volume;
    assert_ok(carom_world_step(world));
    assert_int_equal(carom_world_circle_count(world), 1);
    assert_near(stats_of(world).volume / volume, 1, 1e-10);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_merge_keeps_volume_mass_and_momentum_and_mixes_colour),
        cmocka_unit_test(discs_keep_area_across_a_wrapped_side),
        cmocka_unit_test(largest_and_gain_take_different_pairs),
        cmocka_unit_test(three_fruits_make_one_that_merges_on),
        cmocka_unit_test(the_weber_number_decides_whatever_the_step),
        cmocka_unit_test(fresh_parts_of_a_split_do_not_rejoin),
        cmocka_unit_test(a_giant_takes_a_great_crowd_in_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
