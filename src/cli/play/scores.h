/* Best scores, in carom/scores.txt under the user's data folder. Trouble with that file is said
 * once, and never stops a game. */
#ifndef CRM_CLI_PLAY_SCORES_H
#define CRM_CLI_PLAY_SCORES_H

#include "games/app.h"

#include <limits.h>

typedef struct crm_scores {
    char folder[PATH_MAX], path[PATH_MAX + 16]; /* "" once scores cannot be kept */
    /* A table from a file is known by its full path, whatever folder it is played from. */
    const char *typed_name;
    char full_name[PATH_MAX];
} crm_scores;

/* `name` is the game that the command line asks for, or NULL. */
void crm_load_scores(crm_scores *scores, crm_app *app, const char *name);
/* Writes those that have risen. */
void crm_save_scores(crm_scores *scores, crm_app *app);

/* An empty file beside the scores says that the player has switched the sound off. */
bool crm_was_muted(const crm_scores *scores);
void crm_remember_mute(crm_scores *scores, bool muted);

#endif
