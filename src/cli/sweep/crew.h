/* Threads that each take a run, do it and come back for another. */
#ifndef CRM_CLI_SWEEP_CREW_H
#define CRM_CLI_SWEEP_CREW_H

#include "cli/sweep/ledger.h"

#include <pthread.h>

typedef struct crm_desk {
    /* Takes and frees a result, unless that is NULL, and answers as crm_ledger_take does. */
    int64_t (*exchange)(void *context, crm_trial *done);
    void *context;
    pthread_mutex_t lock;
} crm_desk;

crm_desk crm_desk_at(crm_ledger *ledger);
/* Calls `exchange`, for one thread at a time. */
int64_t crm_desk_exchange(crm_desk *desk, crm_trial *done);

/* Returns when the desk has no more. If there is a `duty`, the calling thread does that meanwhile.
 */
void crm_crew_work(const crm_plan *plan, crm_desk *desk, int threads, void (*duty)(void *),
                   void *duty_context);

/* Sleeps for a time that grows with *waits, which starts at 0. */
void crm_wait_a_little(int *waits);

#endif
