/* Feeds the largest bubble with the soap that best mends its color, and puffs it off the thorns. */
#include "games/bubbles/bubbles.h"

#define CHOSEN_R 46.0
#define WARNING_SECONDS 1.2

/* The first thorn that a circle would meet on this way, or NULL. */
static const carom_found *thorn_ahead(const crm_bubbles *play, carom_vec at, double r,
                                      carom_vec way) {
    carom_filter filter;
    carom_filter_init(&filter, sizeof filter);
    filter.find = CAROM_FIND_FIXTURES;
    const carom_found *found = NULL;
    (void)carom_world_cast_circle(play->game.world, at.x, at.y, r, way.x, way.y, &filter, &found);
    return found;
}

/* Where to puff from, if the bubble is heading for a thorn or out of the wands' range. */
static bool find_danger(const crm_bubbles *play, const crm_bubble *bubble, carom_vec *from) {
    const carom_vec drift = crm_plus((carom_vec){0, 0}, bubble->v, WARNING_SECONDS);
    const carom_found *found = thorn_ahead(play, bubble->at, bubble->r + 25, drift);
    if (found != NULL) {
        *from = crm_plus(bubble->at, found->normal, -bubble->r);
        return true;
    }
    const carom_vec home = {0.5 * CRM_GARDEN_WIDTH, 0.55 * CRM_GARDEN_HEIGHT};
    const carom_vec astray = crm_minus(crm_plus(bubble->at, drift, 1), home);
    *from = crm_plus(bubble->at, crm_direction(astray), bubble->r);
    return crm_length(astray) > 170 && play->air >= 2;
}

static int32_t best_wand(const crm_bubbles *play, const crm_bubble *target) {
    int32_t chosen = 0;
    double best = -INFINITY;
    for (int32_t wand = 0; wand < CRM_WANDS; wand++) {
        const carom_color mixed = carom_color_mix(target->color, crm_soap_colors[wand], 0.3);
        const carom_color halfway = carom_color_mix(mixed, play->level.wanted, 0.6);
        const carom_vec way = crm_minus(target->at, crm_wand_at(wand));
        const double worth = crm_color_match(halfway, play->level.wanted) - crm_length(way) / 3000 -
                             (thorn_ahead(play, crm_wand_at(wand), CHOSEN_R, way) != NULL);
        if (worth > best) {
            best = worth;
            chosen = wand;
        }
    }
    return chosen;
}

void crm_bubbles_autopilot(crm_game *game, crm_input *input) {
    const crm_bubbles *play = (const crm_bubbles *)game;
    const crm_bubble *target = crm_bubbles_largest(play);
    const bool was_puffing = (input->held & CRM_BUTTON_POINTER_2) != 0;
    /* A far target needs a small bubble, which flies faster. */
    const double way =
        target == NULL ? 0 : crm_distance(crm_wand_at(play->wand), target->at) - target->r;
    const double next_r = play->blown_r + 1;
    const bool full = next_r > CHOSEN_R || crm_sending_speed(next_r) < CRM_BUBBLE_DRAG * way + 130;
    const bool sends = play->held_ticks < 0 || play->soap == 0 || (play->blown_r > 20 && full);
    input->held = sends ? 0 : CRM_BUTTON_POINTER;
    if (target == NULL) {
        input->pointer = (carom_vec){0.5 * CRM_GARDEN_WIDTH, 0.5 * CRM_GARDEN_HEIGHT};
        return;
    }
    if (play->blown_r == 0) {
        input->held |= (uint32_t)CRM_BUTTON_DIGIT_1 << best_wand(play, target);
    }
    const double flight = 1.3 * way / crm_sending_speed(play->blown_r);
    input->pointer = crm_plus(target->at, target->v, 0.8 * flight);
    carom_vec from;
    if (!was_puffing && !(sends && play->blown_r > 0) && play->air >= 1 &&
        find_danger(play, target, &from)) {
        input->held |= CRM_BUTTON_POINTER_2;
        input->pointer = from;
    }
}
