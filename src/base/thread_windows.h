/* The platform's half of base/thread.h, over Win32, so that a game ships no library of threads. */
#ifndef CRM_BASE_THREAD_WINDOWS_H
#define CRM_BASE_THREAD_WINDOWS_H

#include <stdbool.h>
#include <stdint.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct crm_thread {
    void *(*run)(void *);
    void *data;
} crm_thread;

static DWORD WINAPI crm_thread_main(void *thread) {
    const crm_thread *self = thread;
    self->run(self->data);
    return 0;
}

/* A DLL cannot wait for its threads as it is unloaded, since the loader holds a lock that they need
 * to end. So once a thread has started, the code stays until the process ends. */
static inline bool crm_thread_start(crm_thread *thread, void *(*run)(void *), void *data) {
    static const char here = 0;
    HMODULE module = NULL;
    *thread = (crm_thread){run, data};
    if (!GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                            &here, &module)) {
        return false;
    }
    HANDLE handle = CreateThread(NULL, 0, crm_thread_main, thread, 0, NULL);
    if (handle) {
        CloseHandle(handle);
    }
    return handle != NULL;
}

static inline void crm_thread_yield(void) {
    SwitchToThread();
}

static inline int64_t crm_nanoseconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * 1000000000 +
           ticks.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart;
}

typedef SRWLOCK crm_mutex;
typedef CONDITION_VARIABLE crm_condition;
#define CRM_MUTEX_INIT SRWLOCK_INIT
#define CRM_CONDITION_INIT CONDITION_VARIABLE_INIT

static inline void crm_lock(crm_mutex *mutex) {
    AcquireSRWLockExclusive(mutex);
}

static inline void crm_unlock(crm_mutex *mutex) {
    ReleaseSRWLockExclusive(mutex);
}

static inline void crm_wait(crm_condition *condition, crm_mutex *mutex) {
    SleepConditionVariableSRW(condition, mutex, INFINITE, 0);
}

static inline void crm_signal(crm_condition *condition) {
    WakeConditionVariable(condition);
}

#endif
