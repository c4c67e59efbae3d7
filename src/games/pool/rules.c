#include "games/pool/rules.h"

crm_ball_set crm_balls_on(const crm_pool_state *state) {
    const crm_ball_set group = state->groups[state->player];
    if (group != 0) {
        return (state->on_table & group) != 0 ? state->on_table & group : CRM_EIGHT;
    }
    /* A player may claim a group that has already gone, and shoot the 8. */
    const bool cleared =
        (state->on_table & CRM_SOLIDS) == 0 || (state->on_table & CRM_STRIPES) == 0;
    return state->on_table & (CRM_SOLIDS | CRM_STRIPES | (cleared ? CRM_EIGHT : 0));
}

static crm_foul foul_of(const crm_pool_state *state, const crm_shot_record *shot) {
    if ((shot->potted & CRM_CUE_BALL) != 0) {
        return CRM_FOUL_SCRATCH;
    }
    if (shot->first_hit == 0) {
        return CRM_FOUL_NO_HIT;
    }
    if (!state->breaking && (shot->first_hit & crm_balls_on(state)) == 0) {
        return CRM_FOUL_WRONG_BALL;
    }
    return shot->potted == 0 && !shot->cushioned ? CRM_FOUL_NO_CUSHION : CRM_FOUL_NONE;
}

crm_ruling crm_judge_shot(const crm_pool_state *state, const crm_shot_record *shot) {
    const int32_t player = state->player;
    crm_ruling ruling = {.next = *state, .foul = foul_of(state, shot)};
    crm_pool_state *next = &ruling.next;
    const bool fair = ruling.foul == CRM_FOUL_NONE;
    ruling.over = !state->breaking && (shot->potted & CRM_EIGHT) != 0;
    ruling.won = ruling.over && fair && shot->first_hit == CRM_EIGHT;
    if (fair && !state->breaking && state->groups[player] == 0 && shot->first_potted != 0) {
        next->groups[player] = (shot->first_potted & CRM_SOLIDS) != 0 ? CRM_SOLIDS : CRM_STRIPES;
        next->groups[1 - player] = (CRM_SOLIDS | CRM_STRIPES) & ~next->groups[player];
    }
    const crm_ball_set own =
        next->groups[player] != 0 ? next->groups[player] : CRM_SOLIDS | CRM_STRIPES;
    ruling.earned = fair ? shot->potted & own : 0;
    next->on_table &= ~shot->potted;
    next->on_table |= ruling.over ? 0 : CRM_CUE_BALL | CRM_EIGHT;
    const bool stays = ruling.earned != 0 || (fair && (shot->potted & CRM_EIGHT) != 0);
    next->player = stays || ruling.over ? player : 1 - player;
    next->breaking = false;
    next->in_hand = !fair && !ruling.over;
    return ruling;
}
