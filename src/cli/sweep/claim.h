/* Where a sweep keeps its journals, so that it loses nothing of an earlier one.
 *
 * FILE.unfinished is there for as long as a sweep into --out FILE is not complete. If FILE had
 * nothing to lose, FILE is the journal and the other stays empty, as a mark. Otherwise
 * FILE.unfinished is the journal, and FILE stays as it is to the end. */
#ifndef CRM_CLI_SWEEP_CLAIM_H
#define CRM_CLI_SWEEP_CLAIM_H

#include "cli/sweep/plan.h"

/* Start from zeros. */
typedef struct crm_claim {
    char journals[CRM_PART_COUNT][PATH_MAX];

    const char *out;
    char unfinished[PATH_MAX];
    FILE *lock;
    bool aside; /* the journal is FILE.unfinished */
    bool taken;
} crm_claim;

/* Locks the file against other sweeps and names the journals. Unless it is to resume, it refuses
 * a file whose sweep is unfinished. */
int crm_claim_take(crm_claim *claim, const char *out, const crm_plan *plan, bool resume);
/* Call it once the journals have been found fit to write. */
int crm_claim_mark(crm_claim *claim);
/* After the journals are closed. `complete`: the whole table has been put in place. */
void crm_claim_release(crm_claim *claim, bool complete);

#endif
