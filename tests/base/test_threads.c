/* The workers run every part once, whoever calls and however the parts fall. */
#include "base/workers.h"
#include "support/check.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

enum {
    MOST_PARTS = 40,
    CALLERS = 20 /* more than there are teams */
};

static void count_run(void *runs, int32_t part) {
    ((int *)runs)[part]++;
}

static bool runs_each_part_once(int32_t threads, int32_t parts) {
    int runs[MOST_PARTS] = {0};
    crm_workers_run(threads, count_run, runs, parts);
    for (int part = 0; part < MOST_PARTS; part++) {
        if (runs[part] != (part < parts)) {
            return false;
        }
    }
    return true;
}

static void *call_at_random(void *seed) {
    for (int call = 0; call < 3000; call++) {
        if (!runs_each_part_once((int32_t)(1 + random_bits(seed) % 5),
                                 (int32_t)(random_bits(seed) % MOST_PARTS))) {
            return NULL;
        }
        if (call % 500 == 0) {
            usleep(2000); /* for the workers to fall asleep */
        }
    }
    return seed;
}

TEST(every_part_runs_once_for_many_callers_at_a_time) {
    pthread_t callers[CALLERS];
    uint64_t seeds[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        seeds[i] = (uint64_t)i;
        assert_ok(pthread_create(&callers[i], NULL, call_at_random, &seeds[i]));
    }
    for (int i = 0; i < CALLERS; i++) {
        void *passed = NULL;
        assert_ok(pthread_join(callers[i], &passed));
        assert_non_null(passed);
    }
}

typedef struct meeting {
    atomic_int arrived;
    pthread_t threads[3];
} meeting;

/* Holds each part until all have begun, so that none is stolen. */
static void meet(void *data, int32_t part) {
    meeting *all = data;
    all->arrived++;
    while (all->arrived < 3) {
        sched_yield();
    }
    usleep(1000 * (unsigned)part); /* for the caller to fall asleep */
    all->threads[part] = pthread_self();
}

TEST(sleeping_workers_wake_and_the_caller_takes_the_front) {
    meeting first = {0};
    crm_workers_run(3, meet, &first, 3);
    assert_true(pthread_equal(first.threads[0], pthread_self()));
    for (int call = 0; call < 20; call++) {
        usleep(2000);
        meeting next = {0};
        crm_workers_run(3, meet, &next, 3);
        assert_true(pthread_equal(next.threads[0], pthread_self()));
        assert_false(pthread_equal(next.threads[1], next.threads[2]));
    }
}

static void wait_for_the_rest(void *finished, int32_t part) {
    while (part == MOST_PARTS / 2 && *(atomic_int *)finished < MOST_PARTS - 1) {
        sched_yield();
    }
    ++*(atomic_int *)finished;
}

TEST(the_share_of_a_stalled_worker_is_stolen) {
    atomic_int finished = 0;
    crm_workers_run(2, wait_for_the_rest, &finished, MOST_PARTS);
    assert_int_equal(finished, MOST_PARTS);
}

static void call_again(void *passed, int32_t part) {
    ((bool *)passed)[part] = runs_each_part_once(4, 9);
}

TEST(a_part_may_call_again) {
    bool passed[3] = {false};
    crm_workers_run(3, call_again, passed, 3);
    assert_true(passed[0] && passed[1] && passed[2]);
}

int main(void) {
#ifndef _WIN32
    alarm(300); /* a lost wake-up fails, and does not hang */
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_runs_once_for_many_callers_at_a_time),
        cmocka_unit_test(sleeping_workers_wake_and_the_caller_takes_the_front),
        cmocka_unit_test(the_share_of_a_stalled_worker_is_stolen),
        cmocka_unit_test(a_part_may_call_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
