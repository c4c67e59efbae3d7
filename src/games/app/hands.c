/* Keys, the pad and the pointer. */
#include "games/app/choices.h"
#include <ctype.h>
#include <math.h>

enum {
    /* A key that was still being hammered when the game ended does not dismiss its result. */
    DEAF_TICKS = 30
};

static const struct binding {
    const char *key;
    uint32_t button;
    crm_action action;
} bindings[] = {
    {"left", CRM_BUTTON_LEFT, 0},
    {"left shift", CRM_BUTTON_LEFT, 0},
    {"pad left", CRM_BUTTON_LEFT, 0},
    {"pad l", CRM_BUTTON_LEFT, 0},
    {"right", CRM_BUTTON_RIGHT, 0},
    {"right shift", CRM_BUTTON_RIGHT, 0},
    {"pad right", CRM_BUTTON_RIGHT, 0},
    {"pad r", CRM_BUTTON_RIGHT, 0},
    {"up", CRM_BUTTON_UP, 0},
    {"pad up", CRM_BUTTON_UP, 0},
    {"down", CRM_BUTTON_DOWN, 0},
    {"pad down", CRM_BUTTON_DOWN, 0},
    {"space", CRM_BUTTON_ACTION, 0},
    {"return", CRM_BUTTON_ACTION, 0},
    {"pad a", CRM_BUTTON_ACTION, 0},
    {"z", CRM_BUTTON_NUDGE_LEFT, 0},
    {"pad x", CRM_BUTTON_NUDGE_LEFT, 0},
    {"x", CRM_BUTTON_NUDGE_RIGHT, 0},
    {"/", CRM_BUTTON_NUDGE_RIGHT, 0},
    {"pad b", CRM_BUTTON_NUDGE_RIGHT, 0},
    {"tab", CRM_BUTTON_SWITCH, 0},
    {"pad y", CRM_BUTTON_SWITCH, 0},
    {".", CRM_BUTTON_STEP, 0},
    {"s", CRM_BUTTON_STEP, 0},
    {"1", CRM_BUTTON_DIGIT_1, 0},
    {"2", CRM_BUTTON_DIGIT_1 << 1, 0},
    {"3", CRM_BUTTON_DIGIT_1 << 2, 0},
    {"4", CRM_BUTTON_DIGIT_1 << 3, 0},
    {"5", CRM_BUTTON_DIGIT_1 << 4, 0},
    {"6", CRM_BUTTON_DIGIT_1 << 5, 0},
    {"7", CRM_BUTTON_DIGIT_1 << 6, 0},
    {"8", CRM_BUTTON_DIGIT_1 << 7, 0},
    {"9", CRM_BUTTON_DIGIT_1 << 8, 0},
    {"p", CRM_BUTTON_FREEZE, CRM_DO_PAUSE},
    {"pad start", 0, CRM_DO_PAUSE},
    {"escape", 0, CRM_DO_BACK},
    {"r", 0, CRM_DO_RESTART},
    {"h", 0, CRM_DO_HELP},
    {"f1", 0, CRM_DO_HELP},
    {"pad back", 0, CRM_DO_HELP},
    {"a", 0, CRM_DO_AUTOPILOT},
    {"m", 0, CRM_DO_MUTE},
    {"q", 0, CRM_DO_QUIT},
    {"v", 0, CRM_DO_VELOCITIES},
    {"n", 0, CRM_DO_NORMALS},
    {"t", 0, CRM_DO_PATH},
    {"g", 0, CRM_DO_CELLS},
    {"+", 0, CRM_DO_ZOOM_IN},
    {"=", 0, CRM_DO_ZOOM_IN},
    {"-", 0, CRM_DO_ZOOM_OUT},
};
static const int binding_count = sizeof bindings / sizeof *bindings;
_Static_assert(sizeof bindings / sizeof *bindings <= 64, "each binding has a bit in crm_hands");

static bool is_key(const char *name, const char *key) {
    while (*key && tolower((unsigned char)*name) == *key) {
        name++;
        key++;
    }
    return !*name && !*key;
}

static void confirm(crm_app *app, const crm_choices *choices) {
    if (app->screen != CRM_SCREEN_OVER || app->screen_ticks >= DEAF_TICKS) {
        crm_act(app, choices->items[app->chosen].action);
    }
}

static void navigate(crm_app *app, uint32_t button) {
    crm_layout page = crm_layout_of(app);
    crm_choices choices = crm_choices_of(app, &page);
    if (button == CRM_BUTTON_UP || button == CRM_BUTTON_DOWN) {
        int32_t by = button == CRM_BUTTON_UP ? choices.count - 1 : 1;
        crm_choose(app, (app->chosen + by) % choices.count);
    } else if (button == CRM_BUTTON_LEFT || button == CRM_BUTTON_RIGHT) {
        crm_turn_scenes(app, button == CRM_BUTTON_LEFT ? -1 : 1);
    } else if (button == CRM_BUTTON_ACTION) {
        confirm(app, &choices);
    }
}

static uint32_t buttons_of(uint64_t keys) {
    uint32_t buttons = 0;
    for (int i = 0; i < binding_count; i++) {
        buttons |= keys >> i & 1 ? bindings[i].button : 0;
    }
    return buttons;
}

static void press(crm_app *app, int position) {
    const struct binding *binding = &bindings[position];
    uint64_t bit = UINT64_C(1) << position;
    bool playing = app->screen == CRM_SCREEN_PLAYING;
    /* The viewer has a pause of its own, in which it can still be looked round. */
    if (playing && binding->button && (!binding->action || app->game->endless)) {
        app->hands.tapped |=
            binding->button & ~buttons_of(app->hands.keys & ~app->hands.spent & ~bit);
        return;
    }
    /* The key that starts a game does not also act in it. */
    app->hands.spent |= bit;
    if (binding->action) {
        crm_act(app, binding->action);
    } else {
        navigate(app, binding->button);
    }
}

bool crm_app_key(crm_app *app, const char *name, bool down) {
    for (int i = 0; i < binding_count; i++) {
        if (is_key(name, bindings[i].key)) {
            uint64_t bit = UINT64_C(1) << i;
            bool fresh = down && !(app->hands.keys & bit);
            app->hands.keys = down ? app->hands.keys | bit : app->hands.keys & ~bit;
            app->hands.spent &= app->hands.keys;
            if (fresh && app->screen != CRM_SCREEN_QUIT) {
                press(app, i);
            }
            return true;
        }
    }
    return false;
}

static carom_vec pointer_on(const crm_app *app, const crm_layout *page) {
    return (carom_vec){app->hands.pointer.x / page->point, app->hands.pointer.y / page->point};
}

static int32_t choice_at(const crm_choices *choices, carom_vec at) {
    for (int32_t i = 0; i < choices->count; i++) {
        if (crm_rect_holds(choices->items[i].rect, at)) {
            return i;
        }
    }
    return CAROM_NONE;
}

void crm_app_pointer(crm_app *app, double x, double y) {
    if (!isfinite(x + y)) {
        return;
    }
    app->hands.pointer = (carom_vec){x, y};
    app->hands.pointer_moved = true;
    crm_layout page = crm_layout_of(app);
    crm_choices choices = crm_choices_of(app, &page);
    int32_t choice = choice_at(&choices, pointer_on(app, &page));
    if (choice != CAROM_NONE) {
        crm_choose(app, choice);
    }
}

void crm_app_click(crm_app *app, int32_t button, bool down) {
    uint32_t bit = button ? CRM_BUTTON_POINTER_2 : CRM_BUTTON_POINTER;
    if (!down) {
        app->hands.clicked &= ~bit;
        return;
    }
    crm_layout page = crm_layout_of(app);
    crm_choices choices = crm_choices_of(app, &page);
    carom_vec at = pointer_on(app, &page);
    int32_t choice = choice_at(&choices, at);
    if (choice != CAROM_NONE && !button) {
        crm_choose(app, choice);
        crm_rect rect = choices.items[choice].rect;
        double from_right = rect.x + rect.width - at.x;
        if (app->screen == CRM_SCREEN_MENU && !crm_menu[choice].name &&
            from_right < CRM_SCENE_DIAL) {
            crm_turn_scenes(app, from_right < CRM_SCENE_DIAL / 2.0 ? 1 : -1);
        } else {
            confirm(app, &choices);
        }
    } else if (app->screen == CRM_SCREEN_PLAYING) {
        app->hands.clicked |= bit;
        app->hands.tapped |= bit;
        app->hands.pointer_moved = true;
    }
}

void crm_app_wheel(crm_app *app, double notches) {
    if (isfinite(notches)) {
        app->hands.wheel += notches;
    }
}

void crm_app_blur(crm_app *app) {
    app->hands = (crm_hands){.pointer = app->hands.pointer};
    if (app->screen == CRM_SCREEN_PLAYING && !app->game->endless && !app->autopilot &&
        !app->source) {
        crm_app_show(app, CRM_SCREEN_PAUSED);
    }
}

void crm_read_hands(crm_app *app, crm_input *input) {
    crm_hands *hands = &app->hands;
    input->held = hands->clicked | hands->tapped | buttons_of(hands->keys & ~hands->spent);
    /* A button let go and pressed again between two ticks is let go in this one, and pressed in the
     * next, so that neither is lost. */
    hands->tapped &= app->input.held;
    input->held &= ~hands->tapped;
    if (hands->pointer_moved) {
        crm_layout page = crm_layout_of(app);
        carom_vec at = pointer_on(app, &page);
        double scale = app->game->stage.x / page.stage.width;
        input->pointer = (carom_vec){(at.x - page.stage.x) * scale, (at.y - page.stage.y) * scale};
    }
    input->wheel = hands->wheel;
    hands->pointer_moved = false;
    hands->wheel = 0;
}
