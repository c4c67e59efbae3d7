/* Eight-ball, against the computer or a friend. */
#ifndef CRM_GAMES_POOL_POOL_H
#define CRM_GAMES_POOL_POOL_H

#include "games/kit/effects.h"
#include "games/pool/ball.h"
#include "games/pool/bot.h"
#include "games/pool/preview.h"

typedef enum crm_rival {
    CRM_RIVAL_AMATEUR,
    CRM_RIVAL_EXPERT,
    CRM_RIVAL_FRIEND,
    CRM_RIVALS
} crm_rival;

typedef struct crm_pool {
    crm_game game;
    int64_t tick;
    crm_pool_table table;
    crm_pool_state state;
    crm_cue cue;
    crm_rival rival;

    bool rolling;
    crm_shot_record shot; /* the one that is rolling, or the last */
    crm_ruling ruling;    /* on the last that has ended */
    int32_t shots;
    int32_t run; /* balls potted in this visit to the table */
    int64_t scores[2];
    int64_t banner_until;

    crm_pool_bot opponent;
    crm_input opponent_input; /* in the last tick */
    /* The autopilot's own: its player, and the count of shots at which it made its plan. */
    crm_pool_bot pilot;
    int32_t pilot_shot;

    crm_pool_ball balls[CRM_POOL_BALLS];
    /* Only to look at. */
    carom_vec struck_at;
    crm_stroke struck_with;
    int64_t struck_tick, ruled_tick;
    crm_preview preview;
    crm_bursts bursts;
} crm_pool;

carom_status crm_pool_create(crm_game **game, uint64_t seed, const carom_runtime *runtime);
void crm_pool_draw(crm_game *game, carom_drawing *drawing, double blend);

static inline bool crm_is_computers_turn(const crm_pool *pool) {
    return pool->state.player == 1 && pool->rival != CRM_RIVAL_FRIEND;
}

#endif
