/* Keys and the pad, and the input that they and the pointers make for a tick. */
#include "games/app/choices.h"
#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    /* A result takes no press until it has been shown, and the hands have rested, for so long. */
    SHOWN_TICKS = 30,
    RESTED_TICKS = 60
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
        app->hands.idle_ticks = 0;
    } else {
        app->hands.echo_ticks = 0;
    }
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

void crm_time_hands(crm_app *app) {
    crm_hands *hands = &app->hands;
    bool busy = hands->clicked || buttons_of(hands->keys) & CRM_BUTTON_ACTION;
    for (int i = 0; i < CRM_MAX_FINGERS; i++) {
        busy |= hands->fingers[i].down;
    }
    hands->idle_ticks = busy ? 0 : hands->idle_ticks + 1;
    hands->echo_ticks -= hands->echo_ticks > 0;
    app->deaf &= app->screen_ticks < SHOWN_TICKS || hands->idle_ticks < RESTED_TICKS;
}

static carom_vec on_stage(const crm_app *app, carom_vec pixel) {
    crm_layout page = crm_layout_of(app);
    double scale = app->game->stage.x / page.stage.width;
    return (carom_vec){(pixel.x / page.point - page.stage.x) * scale,
                       (pixel.y / page.point - page.stage.y) * scale};
}

void crm_read_hands(crm_app *app, crm_input *input) {
    crm_hands *hands = &app->hands;
    input->held =
        crm_pointer_buttons(hands) | hands->tapped | buttons_of(hands->keys & ~hands->spent);
    /* A button let go and pressed again between two ticks is let go in this one, and pressed in the
     * next, so that neither is lost. */
    hands->tapped &= app->input.held;
    input->held &= ~hands->tapped;
    if (hands->pointer_moved) {
        input->pointer = on_stage(app, hands->pointer);
    }
    if (hands->has_pointer_2 && input->held & CRM_BUTTON_POINTER_2) {
        input->has_pointer_2 = true;
        input->pointer_2 = on_stage(app, hands->pointer_2);
    }
    input->wheel = hands->wheel;
    hands->pointer_moved = false;
    hands->wheel = 0;
}
