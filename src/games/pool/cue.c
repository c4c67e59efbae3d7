#include "games/pool/cue.h"

#include <carom/circles.h>

enum {
    TAP_TICKS = 8,
    DRAW_TICKS = 110, /* up to full power, and as long again back to none */
    /* A pull that strays so far from the tray is called off. */
    STRAY = 450,
    ARROWS = CRM_BUTTON_LEFT | CRM_BUTTON_RIGHT | CRM_BUTTON_UP | CRM_BUTTON_DOWN,
    SHOT_BUTTONS = CRM_BUTTON_ACTION | CRM_BUTTON_POINTER | CRM_BUTTON_POINTER_2
};

#define LEAST_POWER 0.03
#define TIP_STEP 0.2

static int32_t axis(uint32_t buttons, uint32_t less, uint32_t more) {
    return ((buttons & more) != 0) - ((buttons & less) != 0);
}

/* In steps, so that the centre and plain top or side are easy to find. */
static carom_vec snap_tip(carom_vec tip) {
    tip = crm_length(tip) > 1 ? crm_direction(tip) : tip;
    tip = (carom_vec){TIP_STEP * round(tip.x / TIP_STEP), TIP_STEP * round(tip.y / TIP_STEP)};
    return crm_length(tip) > 1 ? crm_direction(tip) : tip;
}

static carom_status move_ball(const crm_pool_table *table, const crm_pool_state *state,
                              carom_vec to) {
    const double edge = CRM_BALL_R + 1;
    carom_circle ball = crm_circle_of(table->world, table->ids[0]);
    ball.at.x = crm_within(to.x, edge, state->breaking ? CRM_HEAD_STRING : CRM_CLOTH_LENGTH - edge);
    ball.at.y = crm_within(to.y, edge, CRM_CLOTH_WIDTH - edge);
    return crm_has_room(table, ball.at) ? carom_world_set_circle(table->world, table->ids[0], &ball)
                                        : CAROM_OK;
}

static void take_hold(crm_cue *cue, int32_t pointer, carom_vec at, carom_vec ball, bool in_hand) {
    crm_cue_drag grip =
        in_hand && crm_distance(at, ball) < CRM_GRAB_R ? CRM_GRIP_BALL : CRM_GRIP_AIM;
    if (at.y > CRM_TRAY_TOP) {
        grip = at.x < CRM_TIP_DIAL_X + CRM_TIP_DIAL_R + 70 ? CRM_GRIP_TIP : CRM_GRIP_SLIDER;
    }
    cue->drags[pointer] = grip == cue->drags[1 - pointer] ? CRM_GRIP_NONE : grip;
    cue->grabbed[pointer] =
        crm_minus(grip == CRM_GRIP_BALL ? ball : (carom_vec){CRM_SLIDER_START, 0}, at);
    cue->placing = false;
}

static carom_status drag(crm_cue *cue, const crm_pool_table *table, const crm_pool_state *state,
                         const crm_input *input, int32_t pointer) {
    const uint32_t button = pointer == 0 ? CRM_BUTTON_POINTER : CRM_BUTTON_POINTER_2;
    if ((input->held & button) == 0 || (pointer == 1 && !input->has_pointer_2)) {
        cue->drags[pointer] = CRM_GRIP_NONE;
        return CAROM_OK;
    }
    const carom_vec at = pointer == 0 ? input->pointer : input->pointer_2;
    const carom_vec ball = crm_circle_of(table->world, table->ids[0]).at;
    const bool pressed = (input->pressed & button) != 0;
    if (pressed) {
        take_hold(cue, pointer, at, ball, state->in_hand);
    }
    const crm_cue_drag grip = cue->drags[pointer];
    const carom_vec held = crm_plus(at, cue->grabbed[pointer], 1);
    /* A pointer at rest leaves the fine aim to the wheel and the arrows. */
    const bool moved = pressed || input->pointer_moved || pointer == 1;
    if (grip == CRM_GRIP_AIM && moved && crm_distance(at, ball) > CRM_BALL_R) {
        cue->stroke.aim = crm_direction(crm_minus(at, ball));
    } else if (grip == CRM_GRIP_TIP) {
        const carom_vec seen =
            crm_as_seen(input, crm_minus(at, (carom_vec){CRM_TIP_DIAL_X, CRM_TRAY_Y}));
        cue->stroke.tip = snap_tip((carom_vec){seen.x / CRM_TIP_REACH, -seen.y / CRM_TIP_REACH});
    } else if (grip == CRM_GRIP_SLIDER) {
        const double pulled = (CRM_SLIDER_START - held.x) / (CRM_SLIDER_START - CRM_SLIDER_END);
        cue->stroke.power = at.y < CRM_TRAY_Y - STRAY ? 0 : crm_within(pulled, 0, 1);
    }
    return grip == CRM_GRIP_BALL ? move_ball(table, state, held) : CAROM_OK;
}

static carom_status follow_arrows(crm_cue *cue, const crm_pool_table *table,
                                  const crm_pool_state *state, const crm_input *input) {
    const carom_vec way = {axis(input->held, CRM_BUTTON_LEFT, CRM_BUTTON_RIGHT),
                           axis(input->held, CRM_BUTTON_UP, CRM_BUTTON_DOWN)};
    /* A tap is a hair's breadth, and a hold gathers speed. */
    cue->arrow_ticks =
        (input->pressed & ARROWS) != 0 ? 0 : cue->arrow_ticks + (cue->arrow_ticks < 70);
    const double haste = cue->arrow_ticks / 70.0;
    if (cue->placing) {
        const carom_vec ball = crm_circle_of(table->world, table->ids[0]).at;
        return move_ball(table, state, crm_plus(ball, crm_as_staged(input, way), 3 + 20 * haste));
    }
    const double degrees = way.x * (0.015 + 1.8 * haste * haste * haste) - 0.1 * input->wheel;
    if (degrees != 0) {
        cue->stroke.aim = crm_veer(cue->stroke.aim, degrees * CRM_DEGREE);
    }
    const carom_vec nudge = {axis(input->pressed, CRM_BUTTON_NUDGE_LEFT, CRM_BUTTON_NUDGE_RIGHT),
                             axis(input->pressed, CRM_BUTTON_DOWN, CRM_BUTTON_UP)};
    if (crm_length(nudge) > 0) {
        cue->stroke.tip = snap_tip(crm_plus(cue->stroke.tip, nudge, TIP_STEP));
    }
    return CAROM_OK;
}

static bool is_pulled(const crm_cue *cue) {
    return cue->drags[0] == CRM_GRIP_SLIDER || cue->drags[1] == CRM_GRIP_SLIDER;
}

/* Space, or a mouse's second button. */
static void follow_button(crm_cue *cue, const crm_input *input) {
    const uint32_t buttons = CRM_BUTTON_ACTION | (input->has_pointer_2 ? 0 : CRM_BUTTON_POINTER_2);
    const bool drawing = ((cue->drawn_ticks > 0 ? input->held : input->pressed) & buttons) != 0;
    cue->drawn_ticks = drawing && !is_pulled(cue) ? cue->drawn_ticks + 1 : 0;
    if (cue->drawn_ticks > TAP_TICKS) {
        const int32_t swing = (cue->drawn_ticks - TAP_TICKS) % (2 * DRAW_TICKS);
        cue->stroke.power = 1 - fabs((double)swing / DRAW_TICKS - 1);
        cue->placing = false;
    }
}

carom_status crm_cue_steer(crm_cue *cue, const crm_pool_table *table, const crm_pool_state *state,
                           const crm_input *input, crm_cue_action *action) {
    const bool was_pulled = is_pulled(cue), was_drawn = cue->drawn_ticks > 0;
    CRM_GAME_TRY(drag(cue, table, state, input, 0));
    CRM_GAME_TRY(drag(cue, table, state, input, 1));
    CRM_GAME_TRY(follow_arrows(cue, table, state, input));
    follow_button(cue, input);
    *action = CRM_CUE_IDLE;
    if (!(was_pulled || was_drawn) || is_pulled(cue) || cue->drawn_ticks > 0) {
        return CAROM_OK;
    }
    /* After a pause, another button may be the one that takes the game up again. */
    const bool handed_over = (input->pressed & SHOT_BUTTONS) != 0;
    if (cue->stroke.power >= LEAST_POWER && !handed_over) {
        *action = CRM_CUE_SHOOTS;
        return CAROM_OK;
    }
    cue->stroke.power = 0;
    if (was_drawn && state->in_hand) {
        cue->placing = !cue->placing && !handed_over;
    } else {
        *action = CRM_CUE_TAPPED;
    }
    return CAROM_OK;
}

uint32_t crm_cue_charging(const crm_cue *cue) {
    return cue->stroke.power > 0 ? SHOT_BUTTONS : 0;
}
