#include "games/app/input.h"
#include "games/app/layout.h"
#include <math.h>

enum {
    /* A result takes no press until it has been shown, and nothing has been held, for so long. */
    SHOWN_TICKS = 30,
    RESTED_TICKS = 60
};

uint32_t crm_pointer_buttons(const crm_input_state *state) {
    uint32_t held = state->clicked & ~state->consumed_clicks;
    for (int i = 0; i < CRM_MAX_FINGERS; i++) {
        held |= state->fingers[i].button;
    }
    return held;
}

void crm_consume_pointers(crm_input_state *state) {
    state->consumed_clicks = state->clicked;
    for (int i = 0; i < CRM_MAX_FINGERS; i++) {
        state->fingers[i].button = 0;
    }
}

void crm_app_wheel(crm_app *app, double notches) {
    if (isfinite(notches)) {
        app->input_state.wheel += notches;
    }
}

void crm_time_input(crm_app *app) {
    crm_input_state *state = &app->input_state;
    bool busy = state->clicked || state->action_key_down;
    for (int i = 0; i < CRM_MAX_FINGERS; i++) {
        busy |= state->fingers[i].down;
    }
    state->idle_ticks = busy ? 0 : state->idle_ticks + 1;
    state->double_tap_ticks -= state->double_tap_ticks > 0;
    app->ignoring_presses &= app->screen_ticks < SHOWN_TICKS || state->idle_ticks < RESTED_TICKS;
}

static carom_vec on_stage(const crm_game *game, const crm_layout *page, carom_vec pixel) {
    double scale = game->stage.x / (page->turned ? page->stage.height : page->stage.width);
    carom_vec at = {(pixel.x / page->point - page->stage.x) * scale,
                    (pixel.y / page->point - page->stage.y) * scale};
    return page->turned ? (carom_vec){game->stage.x - at.y, at.x} : at;
}

void crm_read_input(crm_app *app, crm_input *input) {
    crm_input_state *state = &app->input_state;
    input->held = crm_pointer_buttons(state) | state->tapped | state->key_buttons;
    /* A button let go and pressed again between two ticks is let go in this one, and pressed in the
     * next, so that neither is lost. After a pause, though, the press only takes hold again. */
    state->tapped &= app->awaiting_hold ? 0 : app->input.held;
    input->held &= ~state->tapped;
    crm_layout page = crm_layout_of(app);
    input->held |= page.turned ? CRM_BUTTON_TURNED : 0;
    if (state->pointer_moved) {
        input->pointer = on_stage(app->game, &page, state->pointer);
    }
    if (state->has_pointer_2 && input->held & CRM_BUTTON_POINTER_2) {
        input->has_pointer_2 = true;
        input->pointer_2 = on_stage(app->game, &page, state->pointer_2);
    }
    input->wheel = state->wheel;
    state->pointer_moved = false;
    state->wheel = 0;
}
