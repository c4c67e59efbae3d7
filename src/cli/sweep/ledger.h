/* Hands out the runs that are missing, takes their results in any order, and passes them on in the
 * order of their numbers. Use it from one thread at a time. */
#ifndef CRM_CLI_SWEEP_LEDGER_H
#define CRM_CLI_SWEEP_LEDGER_H

#include "cli/output.h"
#include "cli/sweep/claim.h"
#include "cli/sweep/journal.h"
#include "cli/sweep/means.h"
#include "cli/sweep/outcomes.h"
#include "cli/sweep/trial.h"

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
typedef struct crm_ledger {
    const crm_plan *plan;
    const crm_output *tables; /* one for each part, written in order if it is open */
    crm_means *means;         /* or NULL */
    crm_outcome *outcomes;    /* one for each combination */

    crm_claim claim;
    crm_journal journals[CRM_PART_COUNT];
    int status;              /* once it is not 0, no more runs are handed out */
    bool abandoned;          /* likewise */
    int64_t passed, offered; /* all the runs before these have been passed on, and handed out */
    int64_t missing, fresh;  /* how many runs there were to do, and how many of them are done */
    double began, next_notice;
    char *waiting[CRM_WINDOW][CRM_PART_COUNT];
} crm_ledger;

int crm_ledger_open(crm_ledger *ledger, bool resume);
int64_t crm_ledger_take(crm_ledger *ledger);
/* Frees the trial. */
void crm_ledger_give(crm_ledger *ledger, crm_trial *trial);
/* 0 if every run is done. Otherwise it has said why not. */
int crm_ledger_verdict(const crm_ledger *ledger);
/* `complete`: the tables have been put in place. */
void crm_ledger_close(crm_ledger *ledger, bool complete);

#endif
