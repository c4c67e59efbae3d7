/* Threads change no answer, and small searches wake none. */
#include "index/crowds.h"
#include "support/check.h"

#include <stdlib.h>

enum {
    CIRCLES = 20000,
    ASKERS = 3
};

static void run_backwards(void *calls, carom_task task, void *data, int32_t parts) {
    ++*(int *)calls;
    while (parts-- > 0) {
        task(data, parts);
    }
}

static crm_runtime backwards_runtime(int32_t index, int32_t threads, int *calls) {
    crm_runtime runtime = runtime_of(index, CAROM_SIMD_AUTO, threads);
    runtime.asked.parallel_for = run_backwards;
    runtime.asked.parallel_context = calls;
    return runtime;
}

static void check_against(const crm_pairs *want, crm_runtime runtime, const crm_discs *discs) {
    crm_pairs got = pairs_by(&runtime, discs);
    assert_same_pairs(&got, want);
    free(got.items);
}

TEST(every_thread_count_finds_what_brute_force_does) {
    const layout layouts[] = {GIANTS, FAR_CLUMPS, ACROSS};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        crowd circles = crowd_make(layouts[i], 12500, i);
        crm_pairs want = crowd_pairs(&circles.discs);
        for (int32_t threads = 2; threads <= 3; threads++) {
            for (int32_t index = CAROM_INDEX_GRID; index <= CAROM_INDEX_BRUTE - (i > 0); index++) {
                check_against(&want, runtime_of(index, CAROM_SIMD_AUTO, threads), &circles.discs);
            }
        }
        free(want.items);
        crowd_free(&circles);
    }
}

TEST(large_crowds_agree_however_they_are_shared) {
    for (layout kind = UNIFORM; kind < EVERY_SCALE; kind++) {
        crowd circles = crowd_make(kind, 2 * CIRCLES, kind);
        if (kind % 3 == 2 && kind != DENSE) {
            crowd_vary(&circles, kind);
        }
        int calls = 0;
        crm_runtime runtime = runtime_of(CAROM_INDEX_QUADTREE, CAROM_SIMD_AUTO, 1);
        crm_pairs want = pairs_by(&runtime, &circles.discs);
        sort_pairs(&want);
        check_against(&want, backwards_runtime(CAROM_INDEX_GRID, 7, &calls), &circles.discs);
        assert_true(calls > 0);
        free(want.items);
        crowd_free(&circles);
    }
}

TEST(the_finder_checks_and_sorts_on_threads) {
    crowd circles = crowd_make(UNIFORM, 5 * CIRCLES, 1);
    carom_search search = crowd_search(&circles);
    carom_finder *finders[2];
    const carom_pair *pairs[2];
    int64_t counts[2];
    for (int i = 0; i < 2; i++) {
        crm_runtime runtime = runtime_of(CAROM_INDEX_AUTO, CAROM_SIMD_AUTO, 1 + 2 * i);
        assert_ok(carom_finder_create(&finders[i], &runtime.asked));
        assert_ok(carom_finder_find(finders[i], &search, &pairs[i], &counts[i]));
    }
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(pairs[0], pairs[1], (size_t)counts[0] * sizeof(carom_pair));
    circles.r[50001] = circles.r[99999] = NAN;
    assert_int_equal(carom_finder_find(finders[1], &search, pairs, counts), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_finder_error_index(finders[1]), 50001);
    carom_finder_destroy(finders[0]);
    carom_finder_destroy(finders[1]);
    crowd_free(&circles);
}

typedef struct asking {
    const crm_index *index;
    const crowd *circles;
    crm_u32s found[ASKERS];
} asking;

static void ask(void *data, int32_t part) {
    asking *job = data;
    for (size_t i = (size_t)part; i < CIRCLES; i += ASKERS) {
        crm_index_query(job->index, job->circles->at[i], job->circles->r[i], &job->found[part]);
    }
}

TEST(several_threads_query_at_once) {
    crowd circles = crowd_make(GIANTS, CIRCLES, 5);
    crm_runtime runtime = runtime_of(CAROM_INDEX_AUTO, CAROM_SIMD_AUTO, ASKERS);
    crm_pairs pairs = pairs_by(&runtime, &circles.discs);
    crm_index *index = crm_index_create(&runtime);
    assert_ok(crm_index_build(index, &circles.discs));
    asking job = {.index = index, .circles = &circles};
    crm_parallel(&runtime, ask, &job, ASKERS);
    size_t found = 0;
    for (int part = 0; part < ASKERS; part++) {
        found += job.found[part].count;
        free(job.found[part].items);
    }
    assert_int_equal(found, CIRCLES + 2 * pairs.count);
    free(pairs.items);
    crm_index_destroy(index);
    crowd_free(&circles);
}

TEST(a_small_crowd_wakes_no_thread) {
    crowd circles = crowd_make(UNIFORM, 1000, 1);
    int calls = 0;
    for (int32_t index = CAROM_INDEX_AUTO; index <= CAROM_INDEX_BRUTE; index++) {
        crm_runtime runtime = backwards_runtime(index, 8, &calls);
        free(pairs_by(&runtime, &circles.discs).items);
    }
    assert_int_equal(calls, 0);
    crowd_free(&circles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_thread_count_finds_what_brute_force_does),
        cmocka_unit_test(large_crowds_agree_however_they_are_shared),
        cmocka_unit_test(the_finder_checks_and_sorts_on_threads),
        cmocka_unit_test(several_threads_query_at_once),
        cmocka_unit_test(a_small_crowd_wakes_no_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
