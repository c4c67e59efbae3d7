/* The app with what the command line adds to it: a recording being made, or being replayed. */
#ifndef CRM_CLI_PLAY_SESSION_H
#define CRM_CLI_PLAY_SESSION_H

#include "cli/play/recording.h"

typedef struct crm_session {
    crm_app *app;
    const char *name; /* as typed, or NULL */
    crm_recorder recorder;

    const char *inputs;
    crm_recording recording;
    const crm_round *round; /* being replayed, or NULL */
    size_t next_change;
    int64_t tick;
    crm_input input;
    bool diverged;
} crm_session;

/* Start with zeros, and close it also after a failure. `inputs` is a recording, a table of timed
 * presses, or NULL. */
int crm_open_session(crm_session *session, crm_app_setup setup, const char *inputs);
void crm_record_session(crm_session *session, FILE *file);
/* Call it between ticks: once a replayed round is over, this checks its score and starts the next.
 */
int crm_follow_replay(crm_session *session);
/* Returns `status`, or a failure if a replay came to another score. */
int crm_close_session(crm_session *session, int status);

/* As crm_check, for a call on the app. */
int crm_check_app(const crm_session *session, carom_status status);
/* Prints the present game's score. */
void crm_report_game(const crm_session *session, int64_t ticks);

#endif
