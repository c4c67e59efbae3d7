/* The course of a game on a table. */
#ifndef CRM_GAMES_TABLE_PLAY_H
#define CRM_GAMES_TABLE_PLAY_H

#include "games/table/table.h"

/* Serves the first ball. */
carom_status crm_table_begin(crm_table *table);
carom_status crm_table_tick(crm_game *game, const crm_input *input);

#endif
