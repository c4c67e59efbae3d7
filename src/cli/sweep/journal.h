/* A file that takes one part of each run the moment that it ends, and gives them back on --resume.
 * It is only ever appended to, so a kill can damage nothing but its last line. */
#ifndef CRM_CLI_SWEEP_JOURNAL_H
#define CRM_CLI_SWEEP_JOURNAL_H

#include "cli/sweep/plan.h"

#include <sys/types.h>

/* Set the first three, and leave the rest zero. One with no path does nothing. */
typedef struct crm_journal {
    const char *path;
    const crm_plan *plan;
    int part;

    FILE *file, *old; /* to append to, and to read from */
    int64_t lines;    /* the runs that it held when it was opened */
    off_t kept;       /* where those end; 0 if it has no header yet */
    off_t replayed;   /* how far they have been given back */
    char *held;       /* a line that was read too early, and its run */
    int64_t held_run;
    double synced;
} crm_journal;

/* Creates the file if it is not there. */
FILE *crm_open_to_append(const char *path);
/* How many of this sweep's rows a file holds. */
int64_t crm_journal_count(const char *path, const crm_plan *plan);

/* To resume, it checks all that the file holds. It changes none of it. */
int crm_journal_open(crm_journal *journal, bool resume);
/* Cuts off whatever is not to be kept. */
int crm_journal_begin(crm_journal *journal);
/* Gives the next of the old lines, to be freed, unless its run is `limit` or later: else NULL. */
char *crm_journal_replay(crm_journal *journal, int64_t limit, int64_t *run);
int crm_journal_add(crm_journal *journal, const char *line);
void crm_journal_close(crm_journal *journal);

#endif
