/* The two ways to run a session: in a window, and with none. */
#ifndef CRM_CLI_PLAY_FRONTS_H
#define CRM_CLI_PLAY_FRONTS_H

#include "cli/output.h"
#include "cli/play/session.h"

#define CRM_NO_WINDOW_ADVICE "--picture FILE.png, --movie FILE.gif and --no-window play without one"

typedef struct crm_shoot {
    const crm_output *picture, *movie;
    int64_t ticks;       /* CAROM_NONE: a replay's length, or else ten seconds */
    int64_t from, every; /* of the movie, in ticks */
    int32_t width, height;
} crm_shoot;

int crm_play_unseen(crm_session *session, const crm_shoot *shoot);
/* A width of 0 suits the screen. Only in a build with SDL2. */
int crm_play_in_window(crm_session *session, int32_t width, int32_t height, bool muted);

#endif
