/* From the state of keys, mouse and fingers to a game's input for one tick. */
#ifndef CRM_GAMES_APP_INPUT_H
#define CRM_GAMES_APP_INPUT_H

#include "games/app/state.h"

/* The player's input for the coming tick; it uses up taps and the wheel. */
void crm_read_input(crm_app *app, crm_input *input);
/* The game's buttons that the mouse and fingers hold. */
uint32_t crm_pointer_buttons(const crm_input_state *state);
/* What the mouse and fingers now hold does not reach the game. */
void crm_consume_pointers(crm_input_state *state);
/* Once a tick, on any screen. */
void crm_time_input(crm_app *app);

#endif
