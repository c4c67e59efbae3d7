/* The one or two files of `carom pairs`, frame by frame, and the box that they lie in. */
#ifndef CRM_CLI_PAIRS_INPUT_H
#define CRM_CLI_PAIRS_INPUT_H

#include "cli/frames.h"

typedef struct crm_pairs_file {
    const char *path; /* NULL: there is none */
    carom_table *table;
    carom_frame frame;
    crm_frames sorted;
    bool has_warned;
} crm_pairs_file;

/* Set the paths and the options, and leave the rest zero. */
typedef struct crm_pairs_input {
    crm_pairs_file ours, against;
    carom_table_options reading;
    const char *columns, *box, *by; /* as typed, or NULL */

    carom_vec period; /* of the present frame */
    char titles[1024];
    bool in_step; /* both are trajectories, and go on together */
} crm_pairs_input;

/* Reads the first frame. */
int crm_pairs_input_open(crm_pairs_input *input);
/* While `ours.frame.has_next`. */
int crm_pairs_input_next(crm_pairs_input *input);
void crm_pairs_input_close(crm_pairs_input *input);

/* For messages. */
const char *crm_pairs_file_name(const crm_pairs_file *file);

#endif
