#include "cli/sweep/workers.h"

#include <unistd.h>

enum {
    PAUSE_STEP_MICROSECONDS = 10,
    MOST_WAITS = 200
};

typedef struct worker_job {
    const crm_plan *plan;
    crm_dispatcher *dispatcher;
    int threads_a_run;
} worker_job;

static int64_t exchange_at_scheduler(void *scheduler, crm_run_result *done) {
    if (done) {
        crm_scheduler_give(scheduler, done);
    }
    return crm_scheduler_take(scheduler);
}

crm_dispatcher crm_dispatcher_of(crm_scheduler *scheduler) {
    return (crm_dispatcher){exchange_at_scheduler, scheduler, PTHREAD_MUTEX_INITIALIZER};
}

int64_t crm_dispatcher_exchange(crm_dispatcher *dispatcher, crm_run_result *done) {
    pthread_mutex_lock(&dispatcher->lock);
    int64_t run = dispatcher->exchange(dispatcher->context, done);
    pthread_mutex_unlock(&dispatcher->lock);
    return run;
}

void crm_wait_a_little(int *waits) {
    *waits += *waits < MOST_WAITS;
    usleep((useconds_t)(*waits * PAUSE_STEP_MICROSECONDS));
}

static void *work(void *context) {
    const worker_job *job = context;
    int waits = 0;
    for (int64_t run = crm_dispatcher_exchange(job->dispatcher, NULL); run != CRM_NO_MORE;) {
        if (run == CRM_NOT_YET) {
            crm_wait_a_little(&waits);
            run = crm_dispatcher_exchange(job->dispatcher, NULL);
        } else {
            crm_run_result result = crm_run_one(job->plan, run, job->threads_a_run);
            run = crm_dispatcher_exchange(job->dispatcher, &result);
            waits = 0;
        }
    }
    return NULL;
}

void crm_run_workers(const crm_plan *plan, crm_dispatcher *dispatcher, int threads,
                     void (*side_task)(void *), void *side_task_context) {
    int workers = plan->runs < threads ? (int)plan->runs : threads;
    worker_job job = {plan, dispatcher, threads / workers};
    pthread_t started[CAROM_MAX_THREADS];
    int count = 0;
    /* Fewer threads than were asked for give the same results. */
    while (count < workers - !side_task && pthread_create(&started[count], NULL, work, &job) == 0) {
        count++;
    }
    if (side_task) {
        side_task(side_task_context);
    }
    work(&job);
    for (int i = 0; i < count; i++) {
        pthread_join(started[i], NULL);
    }
}
