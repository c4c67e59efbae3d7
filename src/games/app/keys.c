/* Keys and the pad: what each is bound to, and what a press does. */
#include "games/app/actions.h"
#include "games/app/running.h"
#include <ctype.h>
#include <string.h>

static const struct binding {
    const char *key;
    uint32_t button;
    crm_app_action action;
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
_Static_assert(sizeof bindings / sizeof *bindings <= 64,
               "each binding has a bit in crm_input_state");

static bool is_key(const char *name, const char *key) {
    while (*key && tolower((unsigned char)*name) == *key) {
        name++;
        key++;
    }
    return !*name && !*key;
}

static void navigate(crm_app *app, uint32_t button) {
    crm_layout page = crm_layout_of(app);
    crm_choices choices = crm_choices_of(app, &page);
    if (button == CRM_BUTTON_UP || button == CRM_BUTTON_DOWN) {
        int32_t by = button == CRM_BUTTON_UP ? choices.count - 1 : 1;
        crm_choose(app, (app->chosen + by) % choices.count);
    } else if (button == CRM_BUTTON_LEFT || button == CRM_BUTTON_RIGHT) {
        int32_t by = button == CRM_BUTTON_LEFT ? -1 : 1;
        if (app->screen != CRM_SCREEN_MENU) {
            int32_t beside = app->chosen + by * choices.rows;
            crm_choose(app, beside >= 0 && beside < choices.count ? beside : app->chosen);
        }
        crm_turn_scenes(app, by);
    } else if (button == CRM_BUTTON_ACTION) {
        crm_confirm(app, &choices, true);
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
    app->device = strncmp(binding->key, "pad ", 4) == 0 ? CRM_DEVICE_PAD : CRM_DEVICE_KEYS;
    if (binding->button == CRM_BUTTON_ACTION) {
        app->input_state.idle_ticks = 0;
    } else {
        app->input_state.double_tap_ticks = 0;
    }
    /* The viewer has a pause of its own, in which it can still be looked round. */
    if (playing && binding->button && (!binding->action || app->game->endless)) {
        app->input_state.tapped |= binding->button & ~buttons_of(app->input_state.keys &
                                                                 ~app->input_state.consumed & ~bit);
        return;
    }
    /* The key that starts a game does not also act in it. */
    app->input_state.consumed |= bit;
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
            bool fresh = down && !(app->input_state.keys & bit);
            app->input_state.keys =
                down ? app->input_state.keys | bit : app->input_state.keys & ~bit;
            app->input_state.consumed &= app->input_state.keys;
            if (fresh && app->screen != CRM_SCREEN_QUIT) {
                press(app, i);
            }
            app->input_state.key_buttons =
                buttons_of(app->input_state.keys & ~app->input_state.consumed);
            app->input_state.action_key_down =
                buttons_of(app->input_state.keys) & CRM_BUTTON_ACTION;
            return true;
        }
    }
    return false;
}

void crm_app_blur(crm_app *app) {
    app->input_state = (crm_input_state){.pointer = app->input_state.pointer};
    if (app->screen == CRM_SCREEN_PLAYING && !app->game->endless && !app->autopilot &&
        !app->source) {
        crm_app_show(app, CRM_SCREEN_PAUSED);
    }
}
