/* Hands out the runs that are missing, takes their results in any order, and passes them on in the
 * order of their numbers. Use it from one thread at a time. */
#ifndef CRM_CLI_SWEEP_SCHEDULER_H
#define CRM_CLI_SWEEP_SCHEDULER_H

#include "cli/output.h"
#include "cli/sweep/claim.h"
#include "cli/sweep/journal.h"
#include "cli/sweep/means.h"
#include "cli/sweep/one_run.h"
#include "cli/sweep/outcomes.h"

/* No run starts this far past the first that is unfinished. That bounds the memory, and the
 * disorder of a journal, which the same window can therefore sort. */
enum {
    CRM_WINDOW = 16384
};

/* In place of a run's number. */
enum {
    CRM_NO_MORE = -1,
    CRM_NOT_YET = -2
};

/* Set those down to `outcomes`, and leave the rest zero. */
typedef struct crm_scheduler {
    const crm_plan *plan;
    const crm_output *tables;    /* one for each part, written in order if it is open */
    crm_means *means;            /* or NULL */
    crm_sweep_outcome *outcomes; /* one for each combination */

    crm_claim claim;
    crm_journal journals[CRM_PART_COUNT];
    int status;              /* once it is not 0, no more runs are handed out */
    bool abandoned;          /* likewise */
    int64_t passed, offered; /* all the runs before these have been passed on, and handed out */
    int64_t missing, fresh;  /* how many runs there were to do, and how many of them are done */
    double began, next_notice;
    char *waiting[CRM_WINDOW][CRM_PART_COUNT];
} crm_scheduler;

int crm_scheduler_open(crm_scheduler *scheduler, bool resume);
int64_t crm_scheduler_take(crm_scheduler *scheduler);
/* Frees the result. */
void crm_scheduler_give(crm_scheduler *scheduler, crm_run_result *result);
/* 0 if every run is done. Otherwise it has said why not. */
int crm_scheduler_verdict(const crm_scheduler *scheduler);
/* `complete`: the tables have been put in place. */
void crm_scheduler_close(crm_scheduler *scheduler, bool complete);

#endif
