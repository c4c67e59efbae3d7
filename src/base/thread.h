/* All that the workers need of the platform, over POSIX threads. */
#ifndef CRM_BASE_THREAD_H
#define CRM_BASE_THREAD_H

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

typedef pthread_t crm_thread;

/* The thread takes none of the program's signals, but for its own faults. */
static inline bool crm_thread_start(crm_thread *thread, void *(*run)(void *), void *data) {
#ifndef _WIN32
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
#endif
    bool started = pthread_create(thread, NULL, run, data) == 0;
#ifndef _WIN32
    pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
    return started;
}

static inline void crm_thread_join(crm_thread thread) {
    pthread_join(thread, NULL);
}

static inline void crm_thread_yield(void) {
    sched_yield();
}

static inline void crm_after_fork(void (*in_child)(void)) {
#ifndef _WIN32
    pthread_atfork(NULL, NULL, in_child);
#endif
    (void)in_child;
}

static inline void crm_spin_pause(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static inline int64_t crm_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Where one thread sleeps. Waking it when it is awake costs one load. */
typedef struct crm_parker {
    atomic_bool parked;
    pthread_mutex_t lock;
    pthread_cond_t woken;
} crm_parker;

#define CRM_PARKER_INIT                                                                            \
    { false, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }

/* Sleeps until crm_unpark, which must follow whatever makes `holds` true. Both that change and the
 * test must be sequentially consistent. */
static inline void crm_park_unless(crm_parker *parker, bool (*holds)(void *), void *subject) {
    atomic_store(&parker->parked, true);
    if (holds(subject)) {
        atomic_store(&parker->parked, false);
        return;
    }
    pthread_mutex_lock(&parker->lock);
    while (atomic_load(&parker->parked)) {
        pthread_cond_wait(&parker->woken, &parker->lock);
    }
    pthread_mutex_unlock(&parker->lock);
}

static inline void crm_unpark(crm_parker *parker) {
    if (atomic_load(&parker->parked) && atomic_exchange(&parker->parked, false)) {
        /* Once the lock has been had, the sleeper is either waiting or will see the flag. */
        pthread_mutex_lock(&parker->lock);
        pthread_mutex_unlock(&parker->lock);
        pthread_cond_signal(&parker->woken);
    }
}

#endif
