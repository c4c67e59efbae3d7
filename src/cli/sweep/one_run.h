/* One run, from its number to its lines of text. */
#ifndef CRM_CLI_SWEEP_ONE_RUN_H
#define CRM_CLI_SWEEP_ONE_RUN_H

#include "cli/sweep/plan.h"

enum {
    CRM_RUN_ABANDONED = -1
};

typedef struct crm_run_result {
    int64_t run;
    int32_t status; /* 0, CRM_RUN_ABANDONED after an interrupt, or the exit status of a failure */
    /* From malloc. After a failure the first is its message, or NULL if memory ran out. */
    char *lines[CRM_PART_COUNT];
} crm_run_result;

/* Prints nothing. */
crm_run_result crm_run_one(const crm_plan *plan, int64_t run, int threads);
void crm_run_result_free(crm_run_result *result);

typedef enum crm_verdict {
    CRM_LINE_GOOD,
    CRM_LINE_DAMAGED,
    CRM_LINE_FOREIGN /* whole, but another sweep's */
} crm_verdict;

/* Reads back a line, which ends in a newline. */
crm_verdict crm_read_line(const crm_plan *plan, int part, const char *line, int64_t *run);
/* Gives the plan's columns of a row and then any seconds, or with NULL only checks the columns. */
bool crm_read_row(const crm_plan *plan, const char *row, double *columns);

typedef struct crm_ending {
    bool out_of_steps, limited;
    uint64_t hash;
} crm_ending;

/* Of a row that is good. */
crm_ending crm_read_ending(const crm_plan *plan, const char *row);

/* Writes a run's line of histograms as the rows of a table. */
void crm_put_histograms(FILE *file, const crm_plan *plan, int64_t run, const char *line);

#endif
