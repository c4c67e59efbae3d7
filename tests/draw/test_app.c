#include "draw/easel.h"

#include <math.h>
#include <string.h>

#define assert_screen(app, name) assert_string_equal(crm_app_screen(app), name)

static int64_t steps_of(const crm_app *app) {
    return carom_world_steps(crm_app_game(app)->world);
}

TEST(ticks_keep_to_the_clock_at_any_frame_rate) {
    for (int rate = 24; rate <= 144; rate += 40) {
        crm_app *app = app_open("classic");
        for (int frame = 0; frame < 2 * rate; frame++) {
            assert_ok(crm_app_advance(app, 1.0 / rate));
        }
        assert_in_range(steps_of(app), 119, 120);
        assert_ok(crm_app_advance(app, 3600));
        assert_below((double)steps_of(app), 130);
        crm_app_destroy(app);
    }
}

TEST(no_press_is_lost_between_ticks) {
    crm_app *app = app_open("classic");
    crm_input seen;
    app_spy(app, &seen);
    app_tap(app, "LEFT");
    app_run(app, 1);
    assert_int_equal(seen.pressed, CRM_BUTTON_LEFT);
    app_tap(app, "Left");
    app_run(app, 1);
    assert_int_equal(seen.released, CRM_BUTTON_LEFT);
    app_run(app, 1);
    assert_int_equal(seen.pressed, CRM_BUTTON_LEFT);

    crm_app_key(app, "Right", true);
    app_run(app, 1);
    crm_app_key(app, "Right Shift", true);
    app_run(app, 1);
    assert_int_equal(seen.held, CRM_BUTTON_RIGHT);
    crm_app_key(app, "Right", false);
    app_run(app, 1);
    assert_int_equal(seen.held, CRM_BUTTON_RIGHT);
    assert_false(crm_app_key(app, "F5", true));
    crm_app_destroy(app);
}

TEST(the_key_that_starts_a_game_does_not_act_in_it) {
    crm_app *app = app_open(NULL);
    crm_input seen;
    app_spy(app, &seen);
    crm_app_key(app, "Space", true);
    assert_string_equal(crm_app_game_name(app), "pinball");
    app_run(app, 2);
    assert_int_equal(seen.held, 0);
    crm_app_destroy(app);
}

TEST(every_entry_of_the_menu_opens) {
    crm_app *app = app_open(NULL);
    const char *names[] = {"pinball", "pool",      "fruit",  "bubbles", "classic", "pachinko",
                           "galton",  "billiards", "cradle", "gas",     "demo"};
    for (int i = 0; i < 11; i++) {
        app_tap(app, "Return");
        assert_string_equal(crm_app_game_name(app), names[i]);
        const char *keys[] = {"Escape", "Up", "Up", "Return", i < 6 ? "Down" : "Right"};
        for (int k = 0; k < 5; k++) {
            app_tap(app, keys[k]);
        }
        assert_screen(app, "menu");
    }
    app_tap(app, "Escape");
    assert_screen(app, "quit");
    crm_app_destroy(app);
}

TEST(a_game_stands_still_when_paused_helped_or_left) {
    crm_app *app = app_open("classic");
    app_tap(app, "P");
    app_run(app, 3);
    app_tap(app, "H");
    app_run(app, 3);
    assert_screen(app, "help");
    app_tap(app, "Escape");
    assert_screen(app, "paused");
    app_tap(app, "Escape");
    app_tap(app, "Q");
    app_run(app, 3);
    crm_app_blur(app);
    app_run(app, 3);
    assert_screen(app, "paused");
    assert_int_equal(steps_of(app), 3);
    app_tap(app, "R");
    assert_screen(app, "playing");
    assert_int_equal(steps_of(app), 0);
    crm_app_destroy(app);
}

TEST(a_bubble_sets_no_best_score_before_its_round_ends) {
    crm_app *app = app_open("bubbles");
    int64_t best = 0;
    crm_app_key(app, "Space", true);
    app_run(app, 40);
    crm_app_key(app, "Space", false);
    app_run(app, 2);
    assert_true(crm_app_game(app)->score > 0);
    assert_null(crm_app_take_high_score(app, &best));
    crm_app_destroy(app);
}

TEST(only_the_players_own_scores_are_best) {
    crm_app *app = app_open("pinball");
    int64_t best = 0;
    crm_app_set_high_score(app, "pinball", 1);
    assert_null(crm_app_take_high_score(app, &best));
    crm_app_key(app, "Space", true);
    app_run(app, 40);
    crm_app_key(app, "Space", false);
    app_run(app, 240);
    assert_string_equal(crm_app_take_high_score(app, &best), "pinball");
    assert_int_equal(best, crm_app_game(app)->score);
    assert_null(crm_app_take_high_score(app, &best));

    app_tap(app, "A");
    app_run(app, 600);
    app_tap(app, "A");
    app_run(app, 2);
    assert_true(crm_app_game(app)->score > best);
    assert_null(crm_app_take_high_score(app, &best));
    crm_app_destroy(app);
}

TEST(a_game_that_is_over_shows_its_result_and_can_be_played_again) {
    crm_app *app = app_open("bubbles");
    for (int tick = 0; tick < 20000 && strcmp(crm_app_screen(app), "over") != 0; tick++) {
        app_run(app, 1);
    }
    app_tap(app, "Space");
    assert_screen(app, "over");
    easel e = easel_open(1, 1);
    assert_ok(crm_app_draw(app, e.drawing));
    assert_true(shows_text(e.drawing, "GAME OVER"));
    app_run(app, 60);
    app_tap(app, "Space");
    assert_screen(app, "playing");
    assert_false(crm_app_game(app)->over);
    easel_close(&e);
    crm_app_destroy(app);
}

TEST(the_pointer_finds_the_same_place_at_any_density) {
    crm_app *app = app_open("bubbles");
    crm_input seen;
    app_spy(app, &seen);
    crm_app_pointer(app, 800, 300);
    app_run(app, 1);
    carom_vec first = seen.pointer;
    crm_app_resize(app, 2560, 1440);
    crm_app_pointer(app, 1600, 600);
    app_run(app, 1);
    assert_near(seen.pointer.x, first.x, 1e-3 * crm_app_game(app)->stage.x);
    assert_near(seen.pointer.y, first.y, 1e-3 * crm_app_game(app)->stage.y);
    crm_app_destroy(app);
}

TEST(the_viewer_pauses_steps_and_changes_speed) {
    crm_app *app = app_open("demo");
    app_run(app, 4);
    app_tap(app, "Space");
    app_run(app, 4);
    assert_int_equal(steps_of(app), 4);
    app_tap(app, ".");
    app_run(app, 4);
    assert_int_equal(steps_of(app), 5);
    app_tap(app, "P");
    app_tap(app, "Z");
    app_run(app, 4);
    assert_screen(app, "playing");
    assert_int_equal(steps_of(app), 7);
    crm_app_destroy(app);
}

static void mash(crm_app *app, uint64_t *seed) {
    static const char *const keys[] = {"Left", "Right", "Up", "Down", "Space", "Z", "X", "Tab",
                                       ".",    "1",     "2",  "P",    "R",     "H", "A", "M",
                                       "V",    "N",     "T",  "G",    "+",     "-"};
    uint64_t bits = random_bits(seed);
    crm_app_key(app, keys[(bits >> 8) % (sizeof keys / sizeof *keys)], bits & 1);
    if (bits % 5 == 0) {
        double x = random_between(seed, -50, 450);
        crm_app_pointer(app, x, random_between(seed, -50, 450));
        crm_app_click(app, (int32_t)(bits >> 1 & 1), bits >> 2 & 1);
    } else if (bits % 5 == 1) {
        double x = random_between(seed, -50, 450);
        crm_app_touch(app, (int32_t)(bits >> 16 & 15), x, random_between(seed, -50, 450));
        crm_app_lift(app, (int32_t)(bits >> 20 & 15));
    }
}

TEST(any_input_in_a_window_of_any_shape_can_be_drawn) {
    const char *names[] = {NULL, "classic", "pinball", "bubbles", "billiards", "demo"};
    const int32_t sizes[][2] = {{320, 180}, {200, 400}, {1, 1}, {600, 30}, {300, 300}};
    easel e = easel_open(1, 1);
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        crm_app *app = app_open(names[i]);
        for (int frame = 0; frame < 200; frame++) {
            crm_app_resize(app, sizes[frame / 40][0], sizes[frame / 40][1]);
            crm_app_set_density(app, frame % 2);
            mash(app, &seed);
            assert_ok(crm_app_advance(app, 0.025));
            assert_ok(crm_app_draw(app, e.drawing));
            if (frame % 40 == 0) {
                easel_render(&e);
            }
        }
        crm_app_destroy(app);
    }
    easel_close(&e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_keep_to_the_clock_at_any_frame_rate),
        cmocka_unit_test(no_press_is_lost_between_ticks),
        cmocka_unit_test(the_key_that_starts_a_game_does_not_act_in_it),
        cmocka_unit_test(every_entry_of_the_menu_opens),
        cmocka_unit_test(a_game_stands_still_when_paused_helped_or_left),
        cmocka_unit_test(a_bubble_sets_no_best_score_before_its_round_ends),
        cmocka_unit_test(only_the_players_own_scores_are_best),
        cmocka_unit_test(a_game_that_is_over_shows_its_result_and_can_be_played_again),
        cmocka_unit_test(the_pointer_finds_the_same_place_at_any_density),
        cmocka_unit_test(the_viewer_pauses_steps_and_changes_speed),
        cmocka_unit_test(any_input_in_a_window_of_any_shape_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
