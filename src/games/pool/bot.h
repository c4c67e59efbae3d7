/* A player that works the cue with a pointer, as a person does: the opponent and the autopilot. */
#ifndef CRM_GAMES_POOL_BOT_H
#define CRM_GAMES_POOL_BOT_H

#include "games/pool/cue.h"
#include "games/pool/search.h"

typedef enum crm_bot_task {
    CRM_BOT_PLACES,
    CRM_BOT_THINKS,
    CRM_BOT_AIMS,
    CRM_BOT_SETS_TIP,
    CRM_BOT_PULLS
} crm_bot_task;

typedef struct crm_pool_bot {
    uint64_t chance;
    double wobble; /* the most by which it misses its own aim, in degrees */
    crm_bot_task task;
    int32_t ticks;      /* spent on the task */
    carom_vec from, to; /* of the pointer's way */
    crm_shot_search search;
} crm_pool_bot;

/* Sets `held`, and `pointer` in the table's places, for the coming tick. */
carom_status crm_bot_play(crm_pool_bot *bot, const crm_pool_table *table,
                          const crm_pool_state *state, const crm_cue *cue, crm_input *input);
/* Drops its plan, since the balls have moved, and frees what it holds. */
void crm_bot_forget(crm_pool_bot *bot);

#endif
