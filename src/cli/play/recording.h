/* Recordings: the inputs of one or more rounds, as text. docs/playing.md gives the format. */
#ifndef CRM_CLI_PLAY_RECORDING_H
#define CRM_CLI_PLAY_RECORDING_H

#include "games/app.h"

#include <stdio.h>

#define CRM_RECORDING_MARK "carom recording"

enum {
    CRM_RECORDING_VERSION = 2,
    CRM_RELEASE_SIZE = 24,
    CRM_MAX_RECORDED_TICKS = 1000000000
};

/* By bit; NULL past the last. */
const char *crm_button_name(int bit);

/* Set `file` and `app`, and leave the rest zero. */
typedef struct crm_recorder {
    FILE *file;
    const crm_app *app;
    bool begun, in_round;
    int64_t ticks, score;
    carom_vec pointer_2; /* in the last tick */
} crm_recorder;

/* A crm_watch, whose context is the recorder. */
void crm_record(void *context, const crm_game_setup *setup, const crm_input *input);
void crm_record_end(crm_recorder *recorder);

/* The input from this tick on, but for the wheel, which turns only in this one. */
typedef struct crm_change {
    int64_t tick;
    crm_input input;
} crm_change;

typedef struct crm_round {
    char *name;
    int64_t seed; /* CAROM_NONE: the watched scene's own */
    size_t first_change, end_change;
    int64_t ticks, score;
} crm_round;

typedef struct crm_recording {
    int32_t version;
    char release[CRM_RELEASE_SIZE]; /* of the Carom that made it */
    crm_round *rounds;
    size_t round_count;
    crm_change *changes;
    size_t change_count;
} crm_recording;

/* Leaves the recording empty, and gives 0, if the file is something other than a recording. */
int crm_read_recording(crm_recording *recording, const char *path);
void crm_release_recording(crm_recording *recording);

#endif
