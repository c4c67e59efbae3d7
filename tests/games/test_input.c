/* The app, worked by fingers, the mouse and keys. */
#include "games/app/layout.h"
#include "games/bubbles/bubbles.h"
#include "games/classic/classic.h"
#include "games/fruit/fruit.h"
#include "games/pool/pool.h"
#include "games/table/table.h"
#include "support/check.h"

#include <string.h>

#define assert_screen(app, name) assert_string_equal(crm_app_screen(app), name)

static void run(crm_app *app, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        assert_ok(crm_app_tick(app));
    }
}

static crm_app *open_app(const char *name) {
    crm_app *app = NULL;
    char message[CRM_MESSAGE_SIZE];
    assert_ok(crm_app_create(&app, &(crm_app_setup){.game = {.name = name, .seed = 1}}, message));
    run(app, 30);
    return app;
}

static void hold(crm_app *app, const char *key, int32_t ticks) {
    crm_app_key(app, key, true);
    run(app, ticks);
    crm_app_key(app, key, false);
}

/* At these shares of the stage's width and height. */
static carom_vec pixel(const crm_app *app, double x, double y) {
    const crm_layout page = crm_layout_of(app);
    return (carom_vec){(page.stage.x + x * page.stage.width) * page.point,
                       (page.stage.y + y * page.stage.height) * page.point};
}

static void touch(crm_app *app, int32_t finger, carom_vec at) {
    crm_app_touch(app, finger, at.x, at.y);
    run(app, 1);
}

static void tap(crm_app *app, carom_vec at) {
    touch(app, 0, at);
    crm_app_lift(app, 0);
}

static carom_vec target(const crm_app *app, const char *wanted) {
    double box[4];
    for (int32_t i = 0;; i++) {
        const char *label = crm_app_target(app, i, box);
        assert_non_null(label);
        if (strcmp(label, wanted) == 0) {
            return (carom_vec){box[0] + box[2] / 2, box[1] + box[3] / 2};
        }
    }
}

static crm_app *open_launched_pinball(void) {
    crm_app *app = open_app("pinball");
    hold(app, "Space", 50);
    run(app, 10);
    return app;
}

/* A bit for the left one and a bit for the right, after a tick. */
static int32_t flippers_up(crm_app *app) {
    run(app, 1);
    const crm_table *table = (const crm_table *)app->game;
    return table->down[CRM_CONTROL_LEFT] | table->down[CRM_CONTROL_RIGHT] << 1;
}

TEST(each_finger_keeps_its_flipper_in_any_order) {
    for (int32_t order = 0; order < 4; order++) {
        const int32_t first = order % 2, lifted = order / 2;
        crm_app *app = open_launched_pinball();
        touch(app, first, pixel(app, 0.2 + 0.6 * first, 0.8));
        assert_int_equal(flippers_up(app), 1 << first);
        touch(app, !first, pixel(app, 0.2 + 0.6 * !first, 0.8));
        assert_int_equal(flippers_up(app), 3);
        crm_app_lift(app, lifted);
        assert_int_equal(flippers_up(app), 1 << !lifted);
        touch(app, 7, pixel(app, 0.2 + 0.6 * lifted, 0.8));
        assert_int_equal(flippers_up(app), 3);
        crm_app_destroy(app);
    }
}

TEST(two_mouse_buttons_are_two_flippers_in_any_order) {
    for (int32_t order = 0; order < 4; order++) {
        const int32_t first = order % 2, side = order / 2;
        crm_app *app = open_launched_pinball();
        const carom_vec at = pixel(app, 0.2 + 0.6 * side, 0.8);
        crm_app_pointer(app, at.x, at.y);
        crm_app_click(app, first, true);
        const int32_t taken = flippers_up(app);
        crm_app_click(app, !first, true);
        assert_int_equal(flippers_up(app), 3);
        crm_app_click(app, first, false);
        assert_int_equal(flippers_up(app), 3 - taken);
        crm_app_destroy(app);
    }
}

TEST(a_second_finger_puffs_where_it_is_and_leaves_the_aim) {
    crm_app *app = open_app("bubbles");
    const crm_bubbles *play = (const crm_bubbles *)app->game;
    crm_app_set_device(app, CRM_DEVICE_TOUCH);
    touch(app, 1, pixel(app, 0.25, 0.5));
    run(app, 20);
    touch(app, 2, pixel(app, 0.75, 0.25));
    assert_near(crm_distance(play->puff_at, (carom_vec){900, 225}), 0, 1e-6);
    assert_near(crm_distance(play->cursor, (carom_vec){300, 450}), 0, 1e-6);
    assert_true(play->blown_r > 0);
    crm_app_destroy(app);
}

TEST(the_paddle_follows_a_second_finger_once_the_first_has_gone) {
    crm_app *app = open_app("classic");
    touch(app, 1, pixel(app, 0.9, 0.9));
    touch(app, 2, pixel(app, 0.2, 0.9));
    crm_app_lift(app, 1);
    run(app, 40);
    assert_near(((const crm_classic *)app->game)->paddle_x, 120, 1e-6);
    crm_app_destroy(app);
}

TEST(a_fruit_falls_where_the_last_of_two_fingers_lifts) {
    crm_app *app = open_app("fruit");
    const crm_jar *jar = (const crm_jar *)app->game;
    crm_app_set_device(app, CRM_DEVICE_TOUCH);
    touch(app, 1, pixel(app, 0.75, 0.5));
    touch(app, 2, pixel(app, 0.25, 0.5));
    crm_app_lift(app, 1);
    run(app, 5);
    assert_int_equal(jar->drops, 0);
    crm_app_lift(app, 2);
    run(app, 1);
    assert_int_equal(jar->drops, 1);
    assert_near(jar->fruit[0].at.x, 0.25 * CRM_ORCHARD_WIDTH, 0.1);
    crm_app_destroy(app);
}

/* The table's foot is at the top, and its tray on the right. */
static crm_app *open_upright_pool(void) {
    crm_app *app = open_app("pool");
    crm_app_resize(app, 390, 660);
    crm_app_set_device(app, CRM_DEVICE_TOUCH);
    return app;
}

TEST(on_an_upright_screen_one_finger_aims_while_another_pulls_down) {
    for (int32_t aimer = 0; aimer < 2; aimer++) {
        crm_app *app = open_upright_pool();
        const crm_pool *pool = (const crm_pool *)app->game;
        const carom_vec places[] = {pixel(app, 0.2, 0.2), pixel(app, 0.92, 0.35)};
        touch(app, 0, places[aimer]);
        touch(app, 1, places[!aimer]);
        crm_app_drag(app, !aimer, places[1].x, places[1].y + 100);
        run(app, 1);
        assert_true(pool->cue.stroke.aim.x > 0.9 && pool->cue.stroke.aim.y < -0.1);
        crm_app_lift(app, aimer);
        run(app, 1);
        assert_true(pool->shots == 0 && pool->cue.stroke.power > 0.3);
        crm_app_lift(app, !aimer);
        run(app, 1);
        assert_int_equal(pool->shots, 1);
        crm_app_destroy(app);
    }
}

TEST(up_on_a_turned_stage_is_up_on_the_screen) {
    crm_app *app = open_upright_pool();
    const crm_pool *pool = (const crm_pool *)app->game;
    tap(app, pixel(app, 0.919, 0.905));
    assert_string_equal(app->game->gauges[1].value, "Top");
    hold(app, "Space", 2);
    run(app, 1);
    hold(app, "Down", 5);
    assert_below(pool->balls[0].at.x, CRM_HEAD_STRING - 10);
    crm_app_destroy(app);
}

TEST(a_drawn_cue_and_a_held_fruit_survive_a_pause) {
    for (int32_t pool = 0; pool < 2; pool++) {
        crm_app *app = open_app(pool ? "pool" : "fruit");
        crm_app_set_device(app, CRM_DEVICE_TOUCH);
        const carom_vec pulled = pixel(app, 0.4, 0.92);
        touch(app, 1, pixel(app, 0.6, 0.92));
        crm_app_drag(app, 1, pulled.x, pulled.y);
        run(app, 1);
        crm_app_blur(app);
        hold(app, "P", 60);
        touch(app, 1, pulled);
        run(app, 5);
        assert_int_not_equal(app->game->charging, 0);
        crm_app_lift(app, 1);
        run(app, 1);
        assert_int_equal(pool ? ((crm_pool *)app->game)->shots : ((crm_jar *)app->game)->drops, 1);
        crm_app_destroy(app);
    }
}

TEST(two_fingers_zoom_the_viewer_and_drop_nothing) {
    crm_app *app = open_app("cradle");
    crm_app_set_device(app, CRM_DEVICE_TOUCH);
    const double scale = app->game->scale;
    const int64_t count = carom_world_circle_count(app->game->world);
    touch(app, 1, (carom_vec){600, 150});
    touch(app, 2, (carom_vec){700, 150});
    crm_app_drag(app, 2, 800, 150);
    run(app, 1);
    crm_app_lift(app, 1);
    crm_app_lift(app, 2);
    run(app, 2);
    assert_near(app->game->scale / scale, 2, 1e-9);
    assert_int_equal(carom_world_circle_count(app->game->world), count);
    crm_app_destroy(app);
}

TEST(small_scrolls_add_up_to_one_notch) {
    crm_app *app = open_app("bubbles");
    for (int32_t i = 1; i <= 12; i++) {
        crm_app_wheel(app, -0.125);
        run(app, 1);
        assert_int_equal(((const crm_bubbles *)app->game)->wand, i < 8 ? 1 : 2);
    }
    crm_app_destroy(app);
}

TEST(the_autopilot_leaves_options_to_the_player_and_ends_at_a_restart) {
    crm_app *app = open_app("classic");
    hold(app, "A", 1);
    assert_non_null(strstr(app->notice, "will not count"));
    hold(app, "Tab", 1);
    assert_string_equal(app->game->gauges[2].value, "Discrete");
    hold(app, "R", 2);
    assert_false(app->autopilot || app->assisted);
    crm_app_destroy(app);
}

TEST(a_shot_that_is_paused_waits_to_be_held_again) {
    const char *const names[] = {"pinball", "pachinko", "bubbles"};
    for (int32_t i = 0; i < 6; i++) {
        crm_app *app = open_app(names[i / 2]);
        hold(app, "Space", 30);
        const int64_t steps = carom_world_steps(app->game->world);
        if (i % 2) {
            crm_app_blur(app);
        } else {
            hold(app, "P", 5);
        }
        hold(app, "P", 60);
        assert_screen(app, "playing");
        assert_int_equal(carom_world_steps(app->game->world), steps);
        touch(app, 1, pixel(app, 0.5, 0.5));
        assert_int_equal(carom_world_steps(app->game->world), steps + 1);
        assert_int_not_equal(app->game->charging, 0);
        crm_app_lift(app, 1);
        run(app, 1);
        assert_int_equal(app->game->charging, 0);
        crm_app_destroy(app);
    }
}

TEST(the_key_or_finger_that_held_a_paused_shot_can_take_it_up_again) {
    const char *const names[] = {"pinball", "pachinko", "bubbles", "pool"};
    for (int32_t i = 0; i < 7; i++) {
        crm_app *app = open_app(names[i / 2]);
        for (int32_t time = 0; time < 2; time++) {
            if (i % 2) {
                touch(app, 1, pixel(app, 0.5, 0.5));
            } else {
                crm_app_key(app, "Space", true);
            }
            run(app, 15);
            assert_true(app->game->charging && !app->awaiting_hold);
            crm_app_blur(app);
            hold(app, "P", 5);
            assert_true(app->awaiting_hold);
        }
        crm_app_destroy(app);
    }
}

TEST(a_result_stays_while_the_player_keeps_firing) {
    crm_app *app = open_app("pachinko");
    app->game->over = true;
    for (int32_t shot = 0; shot < 12; shot++) {
        if (shot < 6) {
            hold(app, "Space", 70);
        } else {
            tap(app, target(app, "Play again"));
        }
        run(app, 40);
        assert_screen(app, "over");
    }
    run(app, 30);
    tap(app, target(app, "Play again"));
    assert_screen(app, "playing");
    crm_app_destroy(app);
}

TEST(a_double_press_of_menu_starts_no_game) {
    for (int32_t by_key = 0; by_key < 2; by_key++) {
        crm_app *app = open_app("classic");
        crm_app_resize(app, 390, 660);
        hold(app, "P", 1);
        hold(app, "Up", 1);
        const carom_vec at = target(app, "Menu");
        for (int32_t press = 0; press < 3; press++) {
            if (by_key) {
                hold(app, "Return", 1);
            } else {
                tap(app, at);
            }
            assert_screen(app, press < 2 ? "menu" : "playing");
            run(app, 15);
        }
        crm_app_destroy(app);
    }
}

TEST(help_goes_back_to_where_it_was_opened) {
    const char *const screens[] = {"playing", "paused", "over"};
    for (int32_t i = 0; i < 3; i++) {
        crm_app *app = open_app("pachinko");
        app->game->over = i == 2;
        hold(app, i == 1 ? "P" : "V", 80);
        hold(app, "H", 1);
        assert_screen(app, "help");
        tap(app, target(app, "Back"));
        assert_screen(app, screens[i]);
        crm_app_destroy(app);
    }
}

TEST(a_scene_given_as_text_restarts_and_sets_no_best) {
    crm_app *app = open_app(NULL);
    const crm_game_setup setup = {.name = "mine", .text = carom_bundled_text("pinball", NULL)};
    assert_ok(crm_app_start(app, &setup));
    hold(app, "R", 1);
    assert_true(carom_world_steps(app->game->world) == 1);
    ((crm_table *)app->game)->values[CRM_VARIABLE_SCORE] = 500;
    run(app, 1);
    int64_t best = 0;
    assert_int_equal(app->game->score, 500);
    assert_null(crm_app_take_high_score(app, &best));
    crm_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_finger_keeps_its_flipper_in_any_order),
        cmocka_unit_test(two_mouse_buttons_are_two_flippers_in_any_order),
        cmocka_unit_test(a_second_finger_puffs_where_it_is_and_leaves_the_aim),
        cmocka_unit_test(the_paddle_follows_a_second_finger_once_the_first_has_gone),
        cmocka_unit_test(a_fruit_falls_where_the_last_of_two_fingers_lifts),
        cmocka_unit_test(on_an_upright_screen_one_finger_aims_while_another_pulls_down),
        cmocka_unit_test(up_on_a_turned_stage_is_up_on_the_screen),
        cmocka_unit_test(a_drawn_cue_and_a_held_fruit_survive_a_pause),
        cmocka_unit_test(two_fingers_zoom_the_viewer_and_drop_nothing),
        cmocka_unit_test(small_scrolls_add_up_to_one_notch),
        cmocka_unit_test(the_autopilot_leaves_options_to_the_player_and_ends_at_a_restart),
        cmocka_unit_test(a_shot_that_is_paused_waits_to_be_held_again),
        cmocka_unit_test(the_key_or_finger_that_held_a_paused_shot_can_take_it_up_again),
        cmocka_unit_test(a_result_stays_while_the_player_keeps_firing),
        cmocka_unit_test(a_double_press_of_menu_starts_no_game),
        cmocka_unit_test(help_goes_back_to_where_it_was_opened),
        cmocka_unit_test(a_scene_given_as_text_restarts_and_sets_no_best),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
