/* The player's breath: one button blows a bubble while it is held, and puffs when it is tapped. */
#include "games/bubbles/bubbles.h"

enum {
    TAP_TICKS = 10, /* a press no longer than this is a tap */
    SPENT = -1,
    BREATH_TICKS = 6,
    WAND_SPACING = 300,
    WAND_TOUCH = 80 /* a tap this far above or beside a wand, or on its pot, chooses it */
};

#define FIRST_R 12.0
#define GROWTH 0.62       /* of the radius, in a tick */
#define CURSOR_SPEED 11.0 /* in a tick */
#define PUFF_SPEED 170.0  /* given to a bubble of PUFF_R whose rim is at the cursor */
#define PUFF_R 35.0
#define SECONDS_A_PUFF 1.5

carom_vec crm_wand_at(int32_t wand) {
    return (carom_vec){0.5 * CRM_GARDEN_WIDTH + WAND_SPACING * (wand - 1.0), CRM_WAND_Y};
}

carom_vec crm_bubbles_aim(const crm_bubbles *play) {
    carom_vec way = crm_minus(play->cursor, crm_wand_at(play->wand));
    way.y = fmin(way.y, -0.2 * fabs(way.x) - 1);
    return crm_direction(way);
}

double crm_sending_speed(double r) {
    return 2500 / sqrt(fmax(r, FIRST_R));
}

static void move_cursor(crm_bubbles *play, const crm_input *input) {
    const uint32_t held = input->held;
    const uint32_t placing = CRM_BUTTON_POINTER | (input->has_pointer_2 ? 0 : CRM_BUTTON_POINTER_2);
    if (input->pointer_moved || (input->pressed & placing) != 0) {
        play->cursor = input->pointer;
    }
    const carom_vec way = {((held & CRM_BUTTON_RIGHT) != 0) - ((held & CRM_BUTTON_LEFT) != 0),
                           ((held & CRM_BUTTON_DOWN) != 0) - ((held & CRM_BUTTON_UP) != 0)};
    const carom_vec moved = crm_plus(play->cursor, crm_direction(way), CURSOR_SPEED);
    play->cursor = (carom_vec){crm_within(moved.x, 0, CRM_GARDEN_WIDTH),
                               crm_within(moved.y, 0, CRM_GARDEN_HEIGHT)};
}

static int32_t wand_under(carom_vec at) {
    for (int32_t i = 0; i < CRM_WANDS; i++) {
        if (fabs(at.x - crm_wand_at(i).x) < WAND_TOUCH && at.y > CRM_WAND_Y - WAND_TOUCH) {
            return i;
        }
    }
    return CAROM_NONE;
}

static void choose_wand(crm_bubbles *play, const crm_input *input) {
    const int32_t turn =
        ((input->pressed & CRM_BUTTON_SWITCH) != 0 || input->notches < 0) - (input->notches > 0);
    int32_t wand = (play->wand + CRM_WANDS + turn) % CRM_WANDS;
    if ((input->pressed & (CRM_BUTTON_POINTER | CRM_BUTTON_ACTION)) != 0) {
        const int32_t touched = wand_under(play->cursor);
        play->choosing = touched != CAROM_NONE;
        wand = play->choosing && (input->pressed & CRM_BUTTON_POINTER) != 0 ? touched : wand;
        play->choosing &= touched == wand;
    }
    for (int32_t i = 0; i < CRM_WANDS; i++) {
        if ((input->pressed & ((uint32_t)CRM_BUTTON_DIGIT_1 << i)) != 0) {
            wand = i;
        }
    }
    if (wand != play->wand && play->blown_r == 0) {
        play->wand = wand;
        crm_sound_at(&play->game, CRM_SOUND_TICK, 0.5, 1 + 0.15 * wand, crm_wand_at(wand).x);
    }
}

static carom_status puff(crm_bubbles *play, carom_vec at) {
    if (play->air < 1) {
        crm_sound_at(&play->game, CRM_SOUND_BUZZ, 0.25, 1.5, at.x);
        return CAROM_OK;
    }
    play->air--;
    play->puff_at = at;
    play->puffed = play->tick;
    crm_sound_at(&play->game, CRM_SOUND_BLOW, 0.9, 1.6, at.x);
    for (int32_t i = 0; i < play->bubble_count; i++) {
        const crm_bubble *bubble = &play->bubbles[i];
        const carom_vec away = crm_minus(bubble->at, at);
        const double far = fmax(0, crm_length(away) - bubble->r) / CRM_PUFF_REACH;
        if (far < 1) {
            const double impulse = PUFF_SPEED * (1 - far * far) * sqrt(PUFF_R / bubble->r) *
                                   crm_circle_of(play->game.world, bubble->id).mass;
            const carom_vec way = crm_direction(away);
            CRM_GAME_TRY(
                carom_world_push(play->game.world, bubble->id, impulse * way.x, impulse * way.y));
        }
    }
    return CAROM_OK;
}

static double cube(double r) {
    return r * r * r;
}

static carom_vec on_wand(const crm_bubbles *play) {
    return crm_plus(crm_wand_at(play->wand), crm_bubbles_aim(play), play->blown_r);
}

static void blow(crm_bubbles *play) {
    const double r = fmax(play->blown_r + GROWTH, FIRST_R);
    const double needed = cube(r) - cube(play->blown_r);
    if (play->soap <= 0 || play->bubble_count >= CRM_MAX_BUBBLES) {
        return;
    }
    play->soap = fmax(0, play->soap - needed);
    play->blown_r = r;
    if (play->held_ticks % BREATH_TICKS == 0) {
        crm_sound_at(&play->game, CRM_SOUND_BLOW, 0.4, 0.7 + r / CRM_BURSTING_R, on_wand(play).x);
    }
    if (r >= CRM_BURSTING_R) {
        crm_bursts_add(&play->bursts, (crm_burst){on_wand(play), 1.6 * r,
                                                  crm_soap_colors[play->wand], play->tick, 0});
        crm_sound_at(&play->game, CRM_SOUND_POP, 0.9, 1, on_wand(play).x);
        play->blown_r = 0;
        play->held_ticks = SPENT;
    }
}

static carom_status let_go(crm_bubbles *play) {
    const double r = play->blown_r;
    const bool tapped = play->held_ticks > 0 && play->held_ticks <= TAP_TICKS && !play->choosing;
    const carom_vec at = on_wand(play);
    play->blown_r = 0;
    play->held_ticks = 0;
    if (r > 0) {
        play->has_blown = true;
        const carom_vec v =
            crm_plus((carom_vec){0, 0}, crm_bubbles_aim(play), crm_sending_speed(r));
        return crm_bubbles_add(play, at, v, r, crm_soap_colors[play->wand]);
    }
    return tapped ? puff(play, play->cursor) : CAROM_OK;
}

carom_status crm_bubbles_steer(crm_bubbles *play, const crm_input *input) {
    move_cursor(play, input);
    choose_wand(play, input);
    play->hinting ^= (input->pressed & CRM_BUTTON_NUDGE_LEFT) != 0;
    if (play->next_round != 0) {
        play->held_ticks = SPENT;
        return CAROM_OK;
    }
    play->air = fmin(CRM_MOST_PUFFS, play->air + 1 / (SECONDS_A_PUFF * CRM_TICKS_A_SECOND));
    if ((input->pressed & (CRM_BUTTON_POINTER_2 | CRM_BUTTON_NUDGE_RIGHT)) != 0) {
        const bool by_finger = input->has_pointer_2 && (input->pressed & CRM_BUTTON_POINTER_2) != 0;
        CRM_GAME_TRY(puff(play, by_finger ? input->pointer_2 : play->cursor));
    }
    if ((input->held & (CRM_BUTTON_POINTER | CRM_BUTTON_ACTION)) == 0) {
        return let_go(play);
    }
    if (play->held_ticks != SPENT && ++play->held_ticks > TAP_TICKS) {
        blow(play);
    }
    return CAROM_OK;
}
