/* Output files that are replaced whole or not at all. */
#ifndef CRM_CLI_OUTPUT_H
#define CRM_CLI_OUTPUT_H

#include "cli/draft.h"

#include <stdio.h>

/* Set `flag` and `path` and leave the rest zero. One with no path is not wanted, and is passed
 * over. `-` is standard output. A device, a pipe or an open descriptor is written directly. */
typedef struct crm_output {
    const char *flag; /* as in "--out", for messages */
    const char *path;
    FILE *file; /* to write to, once open */
    crm_draft draft;
} crm_output;

static inline bool crm_output_is_drafted(const crm_output *output) {
    return output->draft.target[0];
}

/* Opens all or none, before the work, so that an unwritable one is found at once. Refuses two that
 * are one file. */
int crm_outputs_open(crm_output *outputs, size_t count);
/* Refuses an open output that would replace this file, which may be NULL. */
int crm_outputs_spare(const crm_output *outputs, size_t count, const char *input);
/* Reports a write that has failed, so that long work can stop early. */
int crm_outputs_check(const crm_output *outputs, size_t count);
/* If the output would replace a file, sends it to that name with `suffix`, and returns true. */
bool crm_output_divert(crm_output *output, const char *suffix);
/* If `status` is 0, puts them all in place, once all are safely written. Otherwise leaves the old
 * files as they were. Returns `status`, or its own failure. */
int crm_outputs_close(crm_output *outputs, size_t count, int status);

bool crm_outputs_use_stdout(const crm_output *outputs, size_t count);
/* Refuses an output that would be mixed with the JSON of --json. */
int crm_outputs_leave_stdout(const crm_output *outputs, size_t count);
int crm_flush_stdout(void);

#endif
