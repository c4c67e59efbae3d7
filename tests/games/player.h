/* Plays games as the app does, with no display. */
#ifndef TESTS_GAMES_PLAYER_H
#define TESTS_GAMES_PLAYER_H

#include "games/kit/kit.h"
#include "support/check.h"

typedef struct player {
    crm_game *game;
    crm_input input; /* of the last tick */
} player;

player open_game(const char *name, uint64_t seed);
void close_game(player *p);

void hold_for(player *p, uint32_t held, int32_t ticks);
/* One tick, with the pointer here. */
void point_at(player *p, carom_vec pointer, uint32_t held);
void fly_autopilot(player *p);
/* Moves a circle. */
void throw_circle(player *p, carom_id id, carom_vec at, carom_vec v);

#endif
