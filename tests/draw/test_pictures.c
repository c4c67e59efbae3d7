#include "draw/easel.h"

#include <math.h>
#include <stdlib.h>

static carom_world *boxed_world(int32_t bound, int32_t on_touch, double side) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    settings.max = (carom_vec){side, side};
    settings.dt = 1;
    settings.on_touch = on_touch;
    for (int i = 0; i < 4; i++) {
        settings.sides[i] = bound;
    }
    carom_world *world = NULL;
    assert_ok(carom_world_create(&world, &settings, NULL));
    return world;
}

static void add_circle(carom_world *world, double x, double y, double r, double vx) {
    carom_circle circle;
    carom_circle_init(&circle, sizeof circle);
    circle.at = (carom_vec){x, y};
    circle.v.x = vx;
    circle.r = r;
    circle.color = 0x00ff00;
    assert_ok(carom_world_add_circle(world, &circle, NULL));
}

TEST(y_points_up_unless_gravity_pulls_that_way) {
    easel e = easel_open(1, 1);
    carom_world *world = boxed_world(CAROM_BOUND_WALL, CAROM_TOUCH_BOUNCE, 100);
    add_circle(world, 50, 90, 5, 0);
    carom_round round;
    assert_ok(carom_picture_world(e.drawing, world, NULL));
    assert_int_equal(count_rounds(e.drawing, CAROM_LOOK_BALL, &round), 1);
    assert_below(round.y, 300);
    assert_true(shows_text(e.drawing, "1 circle"));

    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    assert_ok(carom_world_get_settings(world, &settings));
    settings.gravity.y = 1;
    assert_ok(carom_world_set_settings(world, &settings));
    assert_ok(carom_picture_world(e.drawing, world, NULL));
    count_rounds(e.drawing, CAROM_LOOK_BALL, &round);
    assert_below(900, round.y);
    carom_world_destroy(world);
    easel_close(&e);
}

TEST(a_world_without_bounds_is_shown_whole_at_any_scale) {
    easel e = easel_open(1, 1);
    carom_view view;
    carom_view_init(&view, sizeof view);
    view.longest = 300;
    for (int power = -25; power <= 25; power += 10) {
        double unit = pow(10, power);
        carom_world *world = boxed_world(CAROM_BOUND_NONE, CAROM_TOUCH_BOUNCE, 1);
        assert_ok(carom_picture_world(e.drawing, world, &view));
        add_circle(world, 1000 * unit, 0, unit, 0);
        add_circle(world, 1010 * unit, 0, unit, 0);
        assert_ok(carom_picture_world(e.drawing, world, &view));
        carom_round round;
        assert_int_equal(count_rounds(e.drawing, CAROM_LOOK_BALL, &round), 2);
        assert_near(round.r, 20, 4);
        assert_below(round.x + round.r, carom_drawing_width(e.drawing));
        easel_render(&e);
        carom_world_destroy(world);
    }
    easel_close(&e);
}

TEST(a_circle_on_a_wrapped_corner_shows_whole_in_four_parts) {
    easel e = easel_open(140, 140);
    carom_world *world = boxed_world(CAROM_BOUND_WRAP, CAROM_TOUCH_BOUNCE, 100);
    add_circle(world, 2, 97, 10, 0);
    carom_draw_translate(e.drawing, 20, 20);
    assert_ok(carom_draw_circles(e.drawing, world, CAROM_LOOK_DISC, NULL, 1));
    easel_render(&e);
    assert_near(green_area(&e), M_PI * 100, 2);
    assert_int_equal(pixel_at(&e, 118, 21), 0x00ff00);
    carom_world_destroy(world);
    easel_close(&e);
}

TEST(a_floor_far_longer_than_the_picture_keeps_its_slope) {
    easel e = easel_open(100, 100);
    carom_world *world = boxed_world(CAROM_BOUND_NONE, CAROM_TOUCH_BOUNCE, 1);
    carom_fixture floor;
    carom_fixture_init(&floor, sizeof floor);
    floor.shape = CAROM_SHAPE_SEGMENT;
    floor.from = (carom_vec){-1e9, -5e8};
    floor.to = (carom_vec){1e9, 5e8};
    floor.r = 3;
    floor.color = 0x00ff00;
    assert_ok(carom_world_add_fixture(world, &floor, NULL));
    assert_ok(carom_draw_fixtures(e.drawing, world, 1));
    easel_render(&e);
    assert_int_equal(pixel_at(&e, 80, 40), 0x00ff00);
    assert_int_equal(pixel_at(&e, 80, 80), 0);
    carom_world_destroy(world);
    easel_close(&e);
}

TEST(a_history_puts_a_circle_between_its_last_two_places) {
    easel e = easel_open(100, 100);
    carom_world *world = boxed_world(CAROM_BOUND_WALL, CAROM_TOUCH_BOUNCE, 100);
    add_circle(world, 20, 50, 5, 8);
    carom_history *history = NULL;
    assert_ok(carom_history_create(&history, 10));
    assert_ok(carom_history_record(history, world));
    assert_ok(carom_world_step(world));
    assert_ok(carom_history_record(history, world));
    assert_ok(carom_draw_circles(e.drawing, world, CAROM_LOOK_BALL, history, 0.25));
    carom_round round;
    assert_int_equal(count_rounds(e.drawing, CAROM_LOOK_BALL, &round), 1);
    assert_near(round.x, 22, 1e-4);
    carom_history_destroy(history);
    carom_world_destroy(world);
    easel_close(&e);
}

static int32_t width_of_drawn(const easel *e) {
    int32_t width = 0;
    for (int32_t x = 0; x < 100; x++) {
        width += pixel_at(e, x, 50) != 0;
    }
    return width;
}

TEST(a_merged_pair_draws_together_into_one_bubble) {
    easel e = easel_open(1, 1);
    carom_world *world = boxed_world(CAROM_BOUND_WALL, CAROM_TOUCH_MERGE, 100);
    add_circle(world, 34, 50, 15, 2);
    add_circle(world, 66, 50, 15, -2);
    carom_history *history = NULL;
    assert_ok(carom_history_create(&history, 10));
    assert_ok(carom_history_record(history, world));
    int32_t width = 62;
    for (int step = 0; step < 12; step++) {
        assert_ok(carom_world_step(world));
        assert_ok(carom_history_record(history, world));
        assert_ok(carom_drawing_begin(e.drawing, 100, 100, 0));
        assert_ok(carom_draw_circles(e.drawing, world, CAROM_LOOK_BUBBLE, history, 1));
        easel_render(&e);
        assert_in_range(width_of_drawn(&e), step ? 37 : 56, width);
        width = width_of_drawn(&e);
    }
    assert_near(width, 2 * 15 * cbrt(2), 1.5);
    assert_int_equal(count_commands(e.drawing, CAROM_OP_FILL), 0);
    carom_history_destroy(history);
    carom_world_destroy(world);
    easel_close(&e);
}

TEST(specks_get_a_magnified_sample) {
    easel e = easel_open(1, 1);
    carom_world *world = boxed_world(CAROM_BOUND_WALL, CAROM_TOUCH_MERGE, 400);
    for (int i = 0; i < 1600; i++) {
        int row = i / 40;
        add_circle(world, 5 + 10 * (i % 40), 5 + 10 * row, 0.1, 0);
    }
    assert_ok(carom_picture_world(e.drawing, world, NULL));
    assert_true(shows_text(e.drawing, "1,600 bubbles"));
    assert_true(shows_text(e.drawing, "× 16"));
    carom_round round;
    assert_true(count_rounds(e.drawing, CAROM_LOOK_BUBBLE, &round) > 1600);
    assert_near(round.r, 4.5, 1);
    carom_world_destroy(world);
    easel_close(&e);
}

TEST(pairs_are_picked_out_and_joined) {
    const double at[] = {0, 0, 1.5, 0, 6, 0}, r[] = {1, 1, 0};
    carom_search search;
    carom_search_init(&search, sizeof search);
    search.count = 3;
    search.at = at;
    search.r = r;
    easel e = easel_open(1, 1);
    assert_ok(carom_picture_pairs(e.drawing, &search, &(carom_pair){0, 1}, 1, NULL));
    carom_round round;
    assert_int_equal(count_rounds(e.drawing, CAROM_LOOK_DISC, &round), 3);
    assert_int_equal(round.color & 0xffffff, CAROM_COLOR_PINK);
    assert_true(shows_text(e.drawing, "3 circles  ·  1 pair"));
    int32_t strokes = count_commands(e.drawing, CAROM_OP_STROKE);
    assert_ok(carom_picture_pairs(e.drawing, &search, NULL, 0, NULL));
    assert_int_equal(count_commands(e.drawing, CAROM_OP_STROKE), strokes - 1);
    assert_int_equal(carom_picture_pairs(e.drawing, &search, &(carom_pair){0, 3}, 1, NULL),
                     CAROM_ERROR_ARGUMENT);
    easel_close(&e);
}

/* One pixel to a unit, with y down. */
static easel painted(carom_world *world) {
    easel e = easel_open(200, 200);
    assert_ok(carom_draw_fixtures(e.drawing, world, 1));
    assert_ok(carom_draw_circles(e.drawing, world, CAROM_LOOK_DISC, NULL, 1));
    easel_render(&e);
    return e;
}

TEST(a_ball_that_has_turned_bears_a_mark_at_its_angle) {
    carom_world *world = boxed_world(CAROM_BOUND_NONE, CAROM_TOUCH_BOUNCE, 200);
    add_circle(world, 100, 100, 80, 0);
    assert_ok(carom_world_write_circles(
        world,
        &(carom_columns){sizeof(carom_columns), .id = &(carom_id){0}, .angle = &(double){1.5708}},
        1));
    easel e = painted(world);
    assert_int_equal(pixel_at(&e, 145, 100), 0x00ff00);
    assert_int_not_equal(pixel_at(&e, 100, 145), 0x00ff00);
    easel_close(&e);
    carom_world_destroy(world);
}

static easel painted_fixture(const carom_fixture *fixture) {
    carom_world *world = boxed_world(CAROM_BOUND_NONE, CAROM_TOUCH_BOUNCE, 200);
    assert_ok(carom_world_add_fixture(world, fixture, NULL));
    easel e = painted(world);
    carom_world_destroy(world);
    return e;
}

TEST(an_ellipse_is_a_rail_and_as_a_zone_is_filled) {
    CAROM_DECLARE(carom_zone, zone);
    CAROM_DECLARE(carom_fixture, ellipse);
    ellipse.shape = CAROM_SHAPE_ELLIPSE;
    ellipse.at = (carom_vec){100, 100};
    ellipse.radii = (carom_vec){80, 30};
    ellipse.rotation = 1.5708;
    easel rail = painted_fixture(&ellipse);
    assert_true(pixel_at(&rail, 100, 180) && pixel_at(&rail, 130, 100) &&
                !pixel_at(&rail, 100, 100));
    ellipse.sensor = CAROM_SENSOR_CENTER;
    ellipse.zone = &zone;
    easel filled = painted_fixture(&ellipse);
    assert_true(pixel_at(&filled, 100, 170) && !pixel_at(&filled, 170, 100));
    easel_close(&rail);
    easel_close(&filled);
}

TEST(a_belt_shows_which_way_it_runs_however_long_it_is) {
    CAROM_DECLARE(carom_fixture, belt);
    belt.shape = CAROM_SHAPE_SEGMENT;
    belt.from = (carom_vec){-1e9, 100};
    belt.to = (carom_vec){1e9, 100};
    belt.r = 10;
    belt.surface_speed = 1;
    easel forwards = painted_fixture(&belt);
    belt.surface_speed = -1;
    easel backwards = painted_fixture(&belt);
    assert_below(50, greatest_difference(&forwards, &backwards));
    assert_below(count_commands(forwards.drawing, CAROM_OP_MOVE), 50);
    easel_close(&forwards);
    easel_close(&backwards);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(y_points_up_unless_gravity_pulls_that_way),
        cmocka_unit_test(a_world_without_bounds_is_shown_whole_at_any_scale),
        cmocka_unit_test(a_circle_on_a_wrapped_corner_shows_whole_in_four_parts),
        cmocka_unit_test(a_floor_far_longer_than_the_picture_keeps_its_slope),
        cmocka_unit_test(a_history_puts_a_circle_between_its_last_two_places),
        cmocka_unit_test(a_merged_pair_draws_together_into_one_bubble),
        cmocka_unit_test(specks_get_a_magnified_sample),
        cmocka_unit_test(a_ball_that_has_turned_bears_a_mark_at_its_angle),
        cmocka_unit_test(an_ellipse_is_a_rail_and_as_a_zone_is_filled),
        cmocka_unit_test(a_belt_shows_which_way_it_runs_however_long_it_is),
        cmocka_unit_test(pairs_are_picked_out_and_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
