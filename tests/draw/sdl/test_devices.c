#include "cli/play/sdl/events.h"
#include "draw/easel.h"

static uint32_t held_after_axis(crm_app *app, crm_devices *devices, const crm_input *seen,
                                SDL_GameControllerAxis axis, Sint16 value) {
    SDL_Event event = {
        .caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = (Uint8)axis, .value = value}};
    crm_pass_event(app, devices, &event);
    app_run(app, 1);
    return seen->held;
}

TEST(sticks_and_triggers_are_buttons_that_do_not_chatter) {
    crm_app *app = app_open("pinball");
    crm_devices devices = {.density = 1};
    crm_input seen;
    app_spy(app, &seen);
    const Sint16 values[] = {-13000, -20000, -13000, 30000, 2000};
    const uint32_t held[] = {0, CRM_BUTTON_LEFT, CRM_BUTTON_LEFT, CRM_BUTTON_RIGHT, 0};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(
            held_after_axis(app, &devices, &seen, SDL_CONTROLLER_AXIS_LEFTX, values[i]), held[i]);
    }
    assert_int_equal(held_after_axis(app, &devices, &seen, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767),
                     CRM_BUTTON_RIGHT);
    crm_app_destroy(app);
}

TEST(a_pad_alone_can_start_and_pause_a_game) {
    crm_app *app = app_open(NULL);
    crm_devices devices = {.density = 1};
    const Uint8 buttons[] = {SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A,
                             SDL_CONTROLLER_BUTTON_START};
    for (int i = 0; i < 3; i++) {
        SDL_Event event = {.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN,
                                       .button = buttons[i],
                                       .state = SDL_PRESSED}};
        crm_pass_event(app, &devices, &event);
    }
    assert_string_equal(crm_app_game_name(app), "pool");
    assert_string_equal(crm_app_screen(app), "paused");
    crm_app_destroy(app);
}

TEST(the_mouse_is_scaled_to_a_dense_screen) {
    crm_app *app = app_open("pinball");
    crm_app_resize(app, 2560, 1440);
    crm_input seen;
    app_spy(app, &seen);
    SDL_Event event = {.motion = {.type = SDL_MOUSEMOTION, .x = 640, .y = 360}};
    crm_pass_event(app, &(crm_devices){.density = 2}, &event);
    app_run(app, 1);
    assert_near(seen.pointer.x / crm_app_game(app)->stage.x, 0.5, 0.01);
    assert_near(seen.pointer.y / crm_app_game(app)->stage.y, 0.5, 0.01);
    crm_app_destroy(app);
}

TEST(each_finger_has_its_own_place) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    crm_app *app = app_open("pinball");
    crm_input seen;
    app_spy(app, &seen);
    for (int finger = 0; finger < 2; finger++) {
        SDL_Event event = {.tfinger = {.type = SDL_FINGERDOWN,
                                       .fingerId = finger,
                                       .x = finger ? 0.45F : 0.55F,
                                       .y = 0.5F}};
        crm_pass_event(app, &(crm_devices){.size = {1280, 720}}, &event);
    }
    app_run(app, 1);
    assert_int_equal(seen.held, CRM_BUTTON_POINTER | CRM_BUTTON_POINTER_2);
    assert_below(seen.pointer_2.x, crm_app_game(app)->stage.x / 2);
    assert_below(crm_app_game(app)->stage.x / 2, seen.pointer.x);
    SDL_Quit();
    crm_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sticks_and_triggers_are_buttons_that_do_not_chatter),
        cmocka_unit_test(a_pad_alone_can_start_and_pause_a_game),
        cmocka_unit_test(the_mouse_is_scaled_to_a_dense_screen),
        cmocka_unit_test(each_finger_has_its_own_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
