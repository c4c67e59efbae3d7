/* Every game of the menu, on every screen, at the sizes of phones and windows. */
#include "games/app/actions.h"
#include "games/app/help.h"
#include "games/app/running.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

static const int32_t SIZES[][2] = {{360, 640}, {390, 660}, {750, 340},  {667, 320},
                                   {500, 740}, {640, 600}, {820, 1180}, {1280, 720}};

static bool shows(const carom_drawing *drawing, const char *start) {
    const size_t compared = strnlen(start, 6); /* the rest may be on another line */
    for (int32_t i = 0; i < carom_drawing_command_count(drawing); i++) {
        const carom_command *command = &carom_drawing_commands(drawing)[i];
        if (command->op == CAROM_OP_TEXT && command->v[2] >= CRM_LEAST_TEXT - 0.01 &&
            strncmp(carom_drawing_text(drawing) + command->first, start, compared) == 0) {
            return true;
        }
    }
    return false;
}

static void check_targets(const crm_app *app) {
    double a[4], b[4];
    for (int32_t i = 0; crm_app_target(app, i, a); i++) {
        assert_below(CRM_TARGET - 0.01, fmin(a[2], a[3]));
        assert_true(a[0] >= 0 && a[1] >= 0 && a[0] + a[2] <= app->width &&
                    a[1] + a[3] <= app->height);
        for (int32_t k = 0; k < i && crm_app_target(app, k, b); k++) {
            assert_below(fmin(fmin(a[0] + a[2], b[0] + b[2]) - fmax(a[0], b[0]),
                              fmin(a[1] + a[3], b[1] + b[3]) - fmax(a[1], b[1])),
                         0.01);
        }
    }
}

static void check_play(crm_app *app, carom_drawing *drawing) {
    assert_ok(crm_app_draw(app, drawing));
    assert_true(app->game->endless || shows(drawing, "Best "));
    for (int32_t i = 0; i < app->game->goal_count; i++) {
        assert_true(shows(drawing, app->game->goals[i].text));
    }
    assert_true(app->device != CRM_DEVICE_TOUCH || !shows(drawing, "Space"));
}

static void check_help(crm_app *app, carom_drawing *drawing) {
    const crm_layout page = crm_layout_of(app);
    bool scoring = app->game->endless, controls = false;
    for (int32_t left = crm_help_sheet_of(app, &page).pages; left > 0; left--) {
        assert_ok(crm_app_draw(app, drawing));
        scoring = scoring || shows(drawing, "SCORING");
        controls |= shows(drawing, "CONTROLS");
        crm_act(app, CRM_DO_MORE_HELP);
    }
    assert_true(scoring && controls);
}

static void check_screens(crm_app *app, carom_drawing *drawing) {
    for (crm_screen screen = CRM_SCREEN_MENU; screen < CRM_SCREEN_QUIT; screen++) {
        crm_app_show(app, screen);
        check_targets(app);
        if (screen == CRM_SCREEN_PLAYING) {
            check_play(app, drawing);
        } else if (screen == CRM_SCREEN_HELP) {
            check_help(app, drawing);
        }
    }
}

TEST(every_screen_can_be_read_and_pressed_at_every_size) {
    carom_drawing *drawing = NULL;
    crm_app *app = NULL;
    char message[CRM_MESSAGE_SIZE];
    assert_ok(carom_drawing_create(&drawing));
    assert_ok(crm_app_create(&app, &(crm_app_setup){.can_quit = true}, message));
    crm_app_set_density(app, 1);
    for (int32_t entry = 0; entry < CRM_MENU_ENTRIES; entry++) {
        crm_app_set_high_score(app, crm_menu_name(app, entry), 123456);
        crm_app_play(app, crm_menu_name(app, entry));
        for (crm_device device = CRM_DEVICE_KEYS; device <= CRM_DEVICE_PAD; device++) {
            const crm_help *line = app->game->help;
            while (line->keys && line->device != device) {
                line++;
            }
            assert_non_null(line->keys);
            crm_app_set_device(app, device);
            for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
                crm_app_resize(app, SIZES[i][0], SIZES[i][1]);
                check_screens(app, drawing);
            }
        }
    }
    crm_app_destroy(app);
    carom_drawing_destroy(drawing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_can_be_read_and_pressed_at_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
