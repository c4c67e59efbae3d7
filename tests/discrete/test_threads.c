/* Worlds large enough that every stage is shared among threads. */
#include "discrete/worlds.h"

static void backwards(void *context, carom_task task, void *data, int32_t parts) {
    ++*(int *)context;
    while (parts--) {
        task(data, parts);
    }
}

TEST(threads_change_nothing) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        int jobs = 0;
        carom_runtime runtimes[] = {runtime_with(1, CAROM_INDEX_QUADTREE, CAROM_SIMD_SCALAR),
                                    runtime_with(2, CAROM_INDEX_AUTO, CAROM_SIMD_AUTO),
                                    runtime_with(5, CAROM_INDEX_GRID, CAROM_SIMD_BASELINE)};
        runtimes[2].parallel_for = backwards;
        runtimes[2].parallel_context = &jobs;
        carom_world *worlds[3];
        for (int i = 0; i < 3; i++) {
            worlds[i] = random_world(seed, 34000, &runtimes[i]);
            add_random_fixtures(worlds[i], seed, 20 * (int)(seed % 2));
            assert_ok(carom_world_advance(worlds[i], 8));
        }
        for (int i = 2; i >= 0; i--) {
            assert_int_equal(hash_of(worlds[i]), hash_of(worlds[0]));
            assert_same_events(worlds[i], worlds[0]);
            carom_world_destroy(worlds[i]);
        }
        assert_true(jobs > 8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
