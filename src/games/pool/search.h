/* Chooses a shot by trying many in a batch of worlds, a few in each tick. */
#ifndef CRM_GAMES_POOL_SEARCH_H
#define CRM_GAMES_POOL_SEARCH_H

#include "games/pool/table.h"

#include <carom/batch.h>

enum {
    CRM_SEARCHED_LINES = 3
};

/* A way to pot a ball, by geometry alone. */
typedef struct crm_potting_line {
    carom_vec ball, way; /* the ball's place, and the direction of its pocket */
    double ease;         /* 0: it cannot be done, up to 1 */
} crm_potting_line;

/* All zeros is a search that has not begun. */
typedef struct crm_shot_search {
    carom_batch *batch;
    crm_pool_state state;
    carom_vec places[CRM_POOL_BALLS];
    crm_potting_line lines[CRM_SEARCHED_LINES]; /* the easiest first */
    int32_t tried;
    bool done;
    crm_stroke best;
    double best_worth;
} crm_shot_search;

carom_status crm_shot_search_begin(crm_shot_search *search, const crm_pool_table *table,
                                   const crm_pool_state *state);
/* Tries a few more shots, and sets `done` when it has tried enough. */
carom_status crm_shot_search_advance(crm_shot_search *search, const crm_pool_table *table,
                                     uint64_t *chance);
void crm_shot_search_release(crm_shot_search *search);

/* Where to put a cue ball that is in hand. */
carom_vec crm_choose_place(const crm_pool_table *table, const crm_pool_state *state,
                           uint64_t *chance);

#endif
