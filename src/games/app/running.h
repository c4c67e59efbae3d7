/* The screen that is shown, and the game that runs on it or behind the menu. */
#ifndef CRM_GAMES_APP_RUNNING_H
#define CRM_GAMES_APP_RUNNING_H

#include "games/app/state.h"

void crm_app_show(crm_app *app, crm_screen screen);
/* Starts the game of this name with the next seed, or with the user's own. */
void crm_app_play(crm_app *app, const char *name);
/* Puts the chosen entry's game behind the menu. */
void crm_app_open_backdrop(crm_app *app);
void crm_app_sound(crm_app *app, crm_sound sound);

void crm_close_game(crm_app *app);
/* Works out what has changed since the last input, and takes one tick. */
carom_status crm_tick_game(crm_app *app, crm_input input);
crm_input crm_piloted_input(crm_app *app);

#endif
