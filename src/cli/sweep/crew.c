#include "cli/sweep/crew.h"

#include <unistd.h>

enum {
    PAUSE_STEP_MICROSECONDS = 10,
    MOST_WAITS = 200
};

typedef struct crew {
    const crm_plan *plan;
    crm_desk *desk;
    int threads_a_run;
} crew;

static int64_t exchange_at_ledger(void *ledger, crm_trial *done) {
    if (done) {
        crm_ledger_give(ledger, done);
    }
    return crm_ledger_take(ledger);
}

crm_desk crm_desk_at(crm_ledger *ledger) {
    return (crm_desk){exchange_at_ledger, ledger, PTHREAD_MUTEX_INITIALIZER};
}

int64_t crm_desk_exchange(crm_desk *desk, crm_trial *done) {
    pthread_mutex_lock(&desk->lock);
    int64_t run = desk->exchange(desk->context, done);
    pthread_mutex_unlock(&desk->lock);
    return run;
}

void crm_wait_a_little(int *waits) {
    *waits += *waits < MOST_WAITS;
    usleep((useconds_t)(*waits * PAUSE_STEP_MICROSECONDS));
}

static void *work(void *context) {
    const crew *c = context;
    int waits = 0;
    for (int64_t run = crm_desk_exchange(c->desk, NULL); run != CRM_NO_MORE;) {
        if (run == CRM_NOT_YET) {
            crm_wait_a_little(&waits);
            run = crm_desk_exchange(c->desk, NULL);
        } else {
            crm_trial trial = crm_trial_run(c->plan, run, c->threads_a_run);
            run = crm_desk_exchange(c->desk, &trial);
            waits = 0;
        }
    }
    return NULL;
}

void crm_crew_work(const crm_plan *plan, crm_desk *desk, int threads, void (*duty)(void *),
                   void *duty_context) {
    int workers = plan->runs < threads ? (int)plan->runs : threads;
    crew c = {plan, desk, threads / workers};
    pthread_t started[CAROM_MAX_THREADS];
    int count = 0;
    /* Fewer threads than were asked for give the same results. */
    while (count < workers - !duty && pthread_create(&started[count], NULL, work, &c) == 0) {
        count++;
    }
    if (duty) {
        duty(duty_context);
    }
    work(&c);
    for (int i = 0; i < count; i++) {
        pthread_join(started[i], NULL);
    }
}
