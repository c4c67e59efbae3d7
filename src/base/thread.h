/* All that the workers need of the platform. */
#ifndef CRM_BASE_THREAD_H
#define CRM_BASE_THREAD_H

#ifdef _WIN32
#include "base/thread_windows.h"
#else
#include "base/thread_posix.h"
#endif

#include <stdatomic.h>

static inline void crm_spin_pause(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* Where one thread sleeps. Waking it when it is awake costs one load. */
typedef struct crm_parker {
    atomic_bool parked;
    crm_mutex lock;
    crm_condition woken;
} crm_parker;

#define CRM_PARKER_INIT                                                                            \
    { false, CRM_MUTEX_INIT, CRM_CONDITION_INIT }

/* Sleeps until crm_unpark, which must follow whatever makes `holds` true. Both that change and the
 * test must be sequentially consistent. */
static inline void crm_park_unless(crm_parker *parker, bool (*holds)(void *), void *subject) {
    atomic_store(&parker->parked, true);
    if (holds(subject)) {
        atomic_store(&parker->parked, false);
        return;
    }
    crm_lock(&parker->lock);
    while (atomic_load(&parker->parked)) {
        crm_wait(&parker->woken, &parker->lock);
    }
    crm_unlock(&parker->lock);
}

static inline void crm_unpark(crm_parker *parker) {
    if (atomic_load(&parker->parked) && atomic_exchange(&parker->parked, false)) {
        /* Once the lock has been had, the sleeper is either waiting or will see the flag. */
        crm_lock(&parker->lock);
        crm_unlock(&parker->lock);
        crm_signal(&parker->woken);
    }
}

#endif
