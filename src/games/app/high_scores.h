/* High scores, by the name of the game. */
#ifndef CRM_GAMES_APP_HIGH_SCORES_H
#define CRM_GAMES_APP_HIGH_SCORES_H

#include "games/app/state.h"

/* 0 if it has none. */
int64_t crm_high_score_of(const crm_app *app, const char *name);
void crm_raise_high_score(crm_app *app, const char *name, int64_t score);
void crm_release_high_scores(crm_app *app);
/* From malloc, or NULL. */
char *crm_copy_name(const char *text);

/* Why the score is not the player's own, or NULL. */
const char *crm_score_caveat(const crm_app *app);
/* As "Best 1,200", or "" if there is none. Returns its color. */
carom_color crm_write_high_score(const crm_app *app, char text[CRM_LABEL_SIZE]);

#endif
