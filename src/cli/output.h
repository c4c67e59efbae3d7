/* Output files that are replaced whole or not at all. */
#ifndef CRM_CLI_OUTPUT_H
#define CRM_CLI_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

/* Set `flag` and `path` and leave the rest zero. One with no path is not wanted, and is passed
 * over. `-` is standard output. A device or a pipe cannot be replaced, so it is written directly.
 */
typedef struct crm_output {
    const char *flag; /* as in "--out", for messages */
    const char *path;
    FILE *file;            /* to write to, once open */
    char target[PATH_MAX]; /* the file to replace, with links followed; "" if written directly */
    char draft[PATH_MAX];  /* the name of what is being written, while it has one */
} crm_output;

/* Opens all or none, before the work, so that an unwritable one is found at once. Refuses two that
 * are one file. */
int crm_outputs_open(crm_output *outputs, size_t count);
/* Refuses an open output that would replace this file, which may be NULL. */
int crm_outputs_spare(const crm_output *outputs, size_t count, const char *input);
/* Reports a write that has failed, so that long work can stop early. */
int crm_outputs_check(const crm_output *outputs, size_t count);
/* If `status` is 0, puts them all in place, once all are safely written. Otherwise leaves the old
 * files as they were. Returns `status`, or its own failure. */
int crm_outputs_close(crm_output *outputs, size_t count, int status);

bool crm_outputs_use_stdout(const crm_output *outputs, size_t count);
/* Refuses an output that would be mixed with the JSON of --json. */
int crm_outputs_leave_stdout(const crm_output *outputs, size_t count);
int crm_flush_stdout(void);

#endif
