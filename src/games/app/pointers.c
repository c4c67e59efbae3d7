/* The mouse and fingers: on the screen's choices, on the touch buttons and on the stage. */
#include "games/app/actions.h"
#include "games/app/input.h"
#include "games/kit/kit.h"

enum {
    DOUBLE_TAP_REACH = 30, /* points */
    STAGE_BUTTONS = CRM_BUTTON_POINTER | CRM_BUTTON_POINTER_2
};

static carom_vec in_points(const crm_layout *page, carom_vec pixel) {
    return (carom_vec){pixel.x / page->point, pixel.y / page->point};
}

static int32_t choice_at(const crm_choices *choices, carom_vec at) {
    for (int32_t i = 0; i < choices->count; i++) {
        if (crm_rect_holds(choices->items[i].rect, at)) {
            return i;
        }
    }
    return CAROM_NONE;
}

/* Offers a press to the screen's choices. Returns whether it is left for the game. */
static bool offer_press(crm_app *app, const crm_layout *page, carom_vec pixel) {
    crm_input_state *state = &app->input_state;
    state->idle_ticks = 0;
    if (state->double_tap_ticks && !state->double_tap_by_key &&
        crm_distance(pixel, state->double_tap_at) < DOUBLE_TAP_REACH * page->point) {
        return false;
    }
    crm_choices choices = crm_choices_of(app, page);
    carom_vec at = in_points(page, pixel);
    int32_t choice = choice_at(&choices, at);
    if (choice == CAROM_NONE) {
        return app->screen == CRM_SCREEN_PLAYING;
    }
    crm_choose(app, choice);
    crm_rect rect = choices.items[choice].rect;
    double from_right = rect.x + rect.width - at.x, dial = crm_scene_dial(rect);
    if (app->screen == CRM_SCREEN_MENU && !crm_menu[choice].name && from_right < dial) {
        crm_turn_scenes(app, from_right < dial / 2 ? 1 : -1);
    } else {
        state->double_tap_at = pixel;
        crm_confirm(app, &choices, false);
    }
    return false;
}

void crm_app_pointer(crm_app *app, double x, double y) {
    if (!isfinite(x + y)) {
        return;
    }
    app->input_state.pointer = (carom_vec){x, y};
    app->input_state.pointer_moved = true;
    crm_layout page = crm_layout_of(app);
    crm_choices choices = crm_choices_of(app, &page);
    int32_t choice = choice_at(&choices, in_points(&page, app->input_state.pointer));
    if (choice != CAROM_NONE) {
        crm_choose(app, choice);
    }
}

void crm_app_click(crm_app *app, int32_t button, bool down) {
    crm_input_state *state = &app->input_state;
    uint32_t bit = button ? CRM_BUTTON_POINTER_2 : CRM_BUTTON_POINTER;
    state->clicked &= ~bit;
    if (!down) {
        return;
    }
    crm_layout page = crm_layout_of(app);
    bool plays =
        button ? app->screen == CRM_SCREEN_PLAYING : offer_press(app, &page, state->pointer);
    app->device = CRM_DEVICE_KEYS;
    state->clicked |= bit;
    state->consumed_clicks = plays ? state->consumed_clicks & ~bit : state->consumed_clicks | bit;
    if (plays) {
        state->tapped |= bit;
        state->pointer_moved = true;
        state->has_pointer_2 &= !button;
    }
}

static crm_finger *find_finger(crm_input_state *state, bool down, int32_t id) {
    for (crm_finger *finger = state->fingers; finger < state->fingers + CRM_MAX_FINGERS; finger++) {
        if (finger->down == down && (!down || finger->id == id)) {
            return finger;
        }
    }
    return NULL;
}

/* A touch button's, or else the first of the two pointers that is free. */
static uint32_t button_under(const crm_app *app, const crm_layout *page, carom_vec at) {
    for (int32_t i = 0; i < page->button_count; i++) {
        if (crm_rect_holds(page->buttons[i], at)) {
            return app->game->touch_buttons[i].button;
        }
    }
    uint32_t unheld = STAGE_BUTTONS & ~crm_pointer_buttons(&app->input_state);
    return unheld & CRM_BUTTON_POINTER ? CRM_BUTTON_POINTER : unheld;
}

void crm_app_touch(crm_app *app, int32_t finger, double x, double y) {
    crm_input_state *state = &app->input_state;
    crm_app_lift(app, finger);
    crm_finger *placed = find_finger(state, false, 0);
    if (!placed || !isfinite(x + y)) {
        return;
    }
    /* The layout is the one that the player saw, before a first touch changes it. */
    crm_layout page = crm_layout_of(app);
    carom_vec pixel = {x, y};
    uint32_t button =
        offer_press(app, &page, pixel) ? button_under(app, &page, in_points(&page, pixel)) : 0;
    app->device = CRM_DEVICE_TOUCH;
    state->tapped |= button & ~crm_pointer_buttons(state);
    *placed = (crm_finger){true, finger, button};
    crm_app_drag(app, finger, x, y);
}

void crm_app_drag(crm_app *app, int32_t finger, double x, double y) {
    crm_input_state *state = &app->input_state;
    const crm_finger *moved = isfinite(x + y) ? find_finger(state, true, finger) : NULL;
    if (moved && moved->button == CRM_BUTTON_POINTER) {
        state->pointer = (carom_vec){x, y};
        state->pointer_moved = true;
    } else if (moved && moved->button == CRM_BUTTON_POINTER_2) {
        state->pointer_2 = (carom_vec){x, y};
        state->has_pointer_2 = true;
    }
}

void crm_app_lift(crm_app *app, int32_t finger) {
    crm_finger *lifted = find_finger(&app->input_state, true, finger);
    if (lifted) {
        *lifted = (crm_finger){.down = false};
    }
}

const char *crm_app_target(const crm_app *app, int32_t position, double box[4]) {
    crm_layout page = crm_layout_of(app);
    crm_choices choices = crm_choices_of(app, &page);
    int32_t button = position - choices.count;
    if (button >= (app->screen == CRM_SCREEN_PLAYING ? page.button_count : 0)) {
        return NULL;
    }
    crm_rect rect = button < 0 ? choices.items[position].rect : page.buttons[button];
    box[0] = rect.x * page.point;
    box[1] = rect.y * page.point;
    box[2] = rect.width * page.point;
    box[3] = rect.height * page.point;
    return button < 0 ? choices.items[position].label : app->game->touch_buttons[button].label;
}
