/* Threads that each take a run, do it and come back for another. */
#ifndef CRM_CLI_SWEEP_WORKERS_H
#define CRM_CLI_SWEEP_WORKERS_H

#include "cli/sweep/scheduler.h"

#include <pthread.h>

typedef struct crm_dispatcher {
    /* Takes and frees a result, unless that is NULL, and answers as crm_scheduler_take does. */
    int64_t (*exchange)(void *context, crm_run_result *done);
    void *context;
    pthread_mutex_t lock;
} crm_dispatcher;

crm_dispatcher crm_dispatcher_of(crm_scheduler *scheduler);
/* Calls `exchange`, for one thread at a time. */
int64_t crm_dispatcher_exchange(crm_dispatcher *dispatcher, crm_run_result *done);

/* Returns when the dispatcher has no more. If there is a `side_task`, the calling thread does that
 * meanwhile.
 */
void crm_run_workers(const crm_plan *plan, crm_dispatcher *dispatcher, int threads,
                     void (*side_task)(void *), void *side_task_context);

/* Sleeps for a time that grows with *waits, which starts at 0. */
void crm_wait_a_little(int *waits);

#endif
