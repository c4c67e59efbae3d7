#include "base/workers.h"

static void run_alone(carom_task task, void *data, int32_t parts) {
    for (int32_t part = 0; part < parts; part++) {
        task(data, part);
    }
}

#ifdef CRM_NO_THREADS

void crm_workers_run(int32_t threads, carom_task task, void *data, int32_t parts) {
    (void)threads;
    run_alone(task, data, parts);
}

#else

#include "base/float_mode.h"
#include "base/thread.h"

#include <string.h>

enum {
    CACHE_LINE = 128, /* two, since processors fetch them in pairs */
    /* Callers at once that get workers. Any more have filled the cores between them. */
    MAX_TEAMS = 16,
    POLLS_PER_CLOCK = 32,
    /* Nanoseconds. Spinning bridges the serial stretches of a step, since waking takes tens of
     * microseconds. Longer would burn a core between frames. */
    WORKER_SPIN = 500000,
    /* A part that is later than this may have lost its core, and could use the caller's. */
    CALLER_SPIN = 100000,
    START_RETRY = 1000000000
};

typedef struct member {
    /* The parts not yet taken: the first in the low half, and their end in the high half. Taking
     * one keeps its call from returning, so only then may the team's task be read. */
    _Alignas(CACHE_LINE) _Atomic uint64_t share;
    crm_parker parker;
    crm_thread thread;
    struct team *team;
} member;

/* The workers that serve one caller at a time, who is member 0. */
typedef struct team {
    _Alignas(CACHE_LINE) atomic_bool taken;
    int32_t started; /* members */
    int64_t retry_at;

    _Alignas(CACHE_LINE) carom_task task;
    void *data;
    _Atomic int32_t size; /* the members with a share of this call */
    _Atomic int32_t unfinished;

    _Alignas(CACHE_LINE) atomic_bool stopping;
    member members[CAROM_MAX_THREADS];
} team;

static team teams[MAX_TEAMS];
static _Thread_local int last_team;
static _Thread_local bool in_part;

static bool is_empty(uint64_t share) {
    return (uint32_t)share == share >> 32;
}

/* The owner takes from the front and thieves from the back. Returns -1 if none is left. */
static int32_t take_part(member *from, bool is_owner) {
    uint64_t share = atomic_load_explicit(&from->share, memory_order_relaxed);
    while (!is_empty(share)) {
        uint64_t rest = is_owner ? share + 1 : share - ((uint64_t)1 << 32);
        if (atomic_compare_exchange_weak(&from->share, &share, rest)) {
            return (int32_t)(is_owner ? (uint32_t)share : rest >> 32);
        }
    }
    return -1;
}

/* Runs parts until none is left to take, and returns how many. */
static int32_t run_parts(team *own, int32_t self) {
    int32_t done = 0, size = atomic_load_explicit(&own->size, memory_order_relaxed);
    for (int32_t i = 0; i < size || i == 0; i++) {
        member *from = &own->members[i == 0 ? self : (self + i) % size];
        for (int32_t part; (part = take_part(from, i == 0)) >= 0; done++) {
            own->task(own->data, part);
        }
    }
    return done;
}

static bool is_wanted(void *worker) {
    member *self = worker;
    return !is_empty(atomic_load(&self->share)) || atomic_load(&self->team->stopping);
}

static bool is_finished(void *own) {
    return atomic_load(&((team *)own)->unfinished) == 0;
}

/* False if `patience` ran out first. */
static bool spin_until(bool (*holds)(void *), void *subject, int64_t patience, bool yielding) {
    for (int64_t deadline = 0;;) {
        for (int poll = 0; poll < POLLS_PER_CLOCK; poll++) {
            if (holds(subject)) {
                return true;
            }
            crm_spin_pause();
        }
        int64_t now = crm_nanoseconds();
        deadline = deadline ? deadline : now + patience;
        if (now > deadline) {
            return false;
        }
        if (yielding) {
            crm_thread_yield();
        }
    }
}

static void *serve(void *worker) {
    member *self = worker;
    team *own = self->team;
    in_part = true;
    crm_float_mode_standard();
    while (!atomic_load(&own->stopping)) {
        if (!spin_until(is_wanted, self, WORKER_SPIN, true)) {
            crm_park_unless(&self->parker, is_wanted, self);
            continue;
        }
        int32_t done = run_parts(own, (int32_t)(self - own->members));
        if (done && atomic_fetch_sub(&own->unfinished, done) == done) {
            crm_unpark(&own->members[0].parker);
        }
    }
    return NULL;
}

#ifndef _WIN32

/* A forked child has none of its parent's threads, and their locks may be in any state. */
static void forget_teams(void) {
    for (team *own = teams; own < teams + MAX_TEAMS; own++) {
        if (own->started || atomic_load(&own->taken)) {
            memset(own, 0, sizeof *own);
        }
    }
}

__attribute__((constructor)) static void watch_forks(void) {
    crm_after_fork(forget_teams);
}

/* No worker may outlive its code, when a program unloads the library. */
__attribute__((destructor)) static void stop_teams(void) {
    for (team *own = teams; own < teams + MAX_TEAMS; own++) {
        if (atomic_exchange(&own->taken, true)) {
            continue;
        }
        atomic_store(&own->stopping, true);
        for (int32_t i = 1; i < own->started; i++) {
            crm_unpark(&own->members[i].parker);
            crm_thread_join(own->members[i].thread);
        }
    }
}

#endif

/* Prefers the thread's last team, whose caches hold its world. NULL if all are taken. */
static team *take_team(void) {
    for (int i = 0; i < MAX_TEAMS; i++) {
        int at = (last_team + i) % MAX_TEAMS;
        if (!atomic_exchange_explicit(&teams[at].taken, true, memory_order_acquire)) {
            last_team = at;
            return &teams[at];
        }
    }
    return NULL;
}

/* Returns how many of the members wanted there are, the caller among them. */
static int32_t start_members(team *own, int32_t wanted) {
    while (own->started < wanted && crm_nanoseconds() >= own->retry_at) {
        member *next = &own->members[own->started];
        next->team = own;
        next->parker = (crm_parker)CRM_PARKER_INIT;
        if (own->started == 0 || crm_thread_start(&next->thread, serve, next)) {
            own->started++;
        } else {
            own->retry_at = crm_nanoseconds() + START_RETRY;
        }
    }
    return own->started < wanted ? own->started : wanted;
}

static void deal_shares(team *own, int32_t size, int32_t parts) {
    atomic_store_explicit(&own->size, size, memory_order_relaxed);
    atomic_store_explicit(&own->unfinished, parts, memory_order_relaxed);
    for (int32_t i = 0; i < size; i++) {
        uint64_t first = (uint64_t)parts * i / size, end = (uint64_t)parts * (i + 1) / size;
        atomic_store(&own->members[i].share, first | end << 32);
    }
    for (int32_t i = 1; i < size; i++) {
        crm_unpark(&own->members[i].parker);
    }
}

void crm_workers_run(int32_t threads, carom_task task, void *data, int32_t parts) {
    int32_t wanted = threads < parts ? threads : parts;
    team *own = wanted > 1 && !in_part ? take_team() : NULL;
    if (!own) {
        run_alone(task, data, parts);
        return;
    }
    own->task = task;
    own->data = data;
    deal_shares(own, start_members(own, wanted), parts);
    in_part = true;
    atomic_fetch_sub(&own->unfinished, run_parts(own, 0));
    in_part = false;
    while (!spin_until(is_finished, own, CALLER_SPIN, false)) {
        crm_park_unless(&own->members[0].parker, is_finished, own);
    }
    atomic_store_explicit(&own->taken, false, memory_order_release);
}

#endif
