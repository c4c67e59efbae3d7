/* A sweep under an MPI launcher. Rank 0 keeps the scheduler and does all the printing. Every rank
 * has a workers, and those of the others go to rank 0 for their runs. */
#ifndef CRM_CLI_SWEEP_RANKS_H
#define CRM_CLI_SWEEP_RANKS_H

#include "cli/sweep/link.h"
#include "cli/sweep/workers.h"

/* Start from zeros. */
typedef struct crm_ranks {
    const crm_mpi *mpi; /* NULL without a launcher */
    int rank, count;
    bool led;
    crm_dispatcher *dispatcher;
    uint64_t mark;
} crm_ranks;

/* Loads and starts MPI, but only under a launcher that has started several ranks. */
int crm_ranks_join(crm_ranks *ranks);
void crm_ranks_leave(crm_ranks *ranks);

/* For rank 0, or the only process: does the sweep with whatever other ranks there are. */
void crm_ranks_lead(crm_ranks *ranks, crm_scheduler *scheduler, int threads);

/* For the others. False if rank 0 leaves without leading, so that bad input is reported once. */
bool crm_ranks_await(crm_ranks *ranks);
/* `plan` is NULL if this rank could not make it. */
void crm_ranks_follow(crm_ranks *ranks, const crm_plan *plan, int threads);

#endif
