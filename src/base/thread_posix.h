/* The platform's half of base/thread.h, over POSIX threads. */
#ifndef CRM_BASE_THREAD_POSIX_H
#define CRM_BASE_THREAD_POSIX_H

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

typedef pthread_t crm_thread;

/* The thread takes none of the program's signals, but for its own faults. */
static inline bool crm_thread_start(crm_thread *thread, void *(*run)(void *), void *data) {
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool started = pthread_create(thread, NULL, run, data) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static inline void crm_thread_join(crm_thread thread) {
    pthread_join(thread, NULL);
}

static inline void crm_thread_yield(void) {
    sched_yield();
}

static inline void crm_after_fork(void (*in_child)(void)) {
    pthread_atfork(NULL, NULL, in_child);
}

static inline int64_t crm_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

typedef pthread_mutex_t crm_mutex;
typedef pthread_cond_t crm_condition;
#define CRM_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define CRM_CONDITION_INIT PTHREAD_COND_INITIALIZER

static inline void crm_lock(crm_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

static inline void crm_unlock(crm_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

static inline void crm_wait(crm_condition *condition, crm_mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

static inline void crm_signal(crm_condition *condition) {
    pthread_cond_signal(condition);
}

#endif
