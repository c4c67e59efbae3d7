/* What choosing and confirming do. */
#ifndef CRM_GAMES_APP_ACTIONS_H
#define CRM_GAMES_APP_ACTIONS_H

#include "games/app/choices.h"

void crm_choose(crm_app *app, int32_t choice);
/* Acts on the chosen one, unless the press was meant for the screen before. */
void crm_confirm(crm_app *app, const crm_choices *choices, bool by_key);
/* Goes to the next or the last of the scenes to watch. */
void crm_turn_scenes(crm_app *app, int32_t by);
void crm_act(crm_app *app, crm_app_action action);

#endif
