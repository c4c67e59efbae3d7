#include "worlds.h"

#include <pthread.h>

enum {
    WORLDS = 4
};

/* cmocka's checks are for one thread only, so a failure shows in the hash. */
static void *play(void *world) {
    CAROM_DECLARE(carom_path, path);
    const carom_found *found = NULL;
    for (int round = 0; round < 10; round++) {
        if (carom_world_advance(world, 8) || carom_world_predict(world, 0, 4, CAROM_NONE, &path) ||
            carom_world_cast_ray(world, 10, 19, 0, -30, NULL, &found) ||
            carom_world_push(world, 0, path.points[4].v.y / 100, found->distance / 100)) {
            break;
        }
    }
    return NULL;
}

TEST(separate_worlds_run_on_separate_threads) {
    carom_world *worlds[WORLDS];
    pthread_t threads[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        worlds[i] = busy_world(i % 2, NULL);
        assert_ok(pthread_create(&threads[i], NULL, play, worlds[i]));
    }
    for (int i = 0; i < WORLDS; i++) {
        carom_world *alone = busy_world(i % 2, NULL);
        play(alone);
        assert_ok(pthread_join(threads[i], NULL));
        assert_int_equal(carom_world_steps(worlds[i]), 80);
        assert_int_equal(hash_of(worlds[i]), hash_of(alone));
        carom_world_destroy(alone);
        carom_world_destroy(worlds[i]);
    }
}

static void run_backwards(void *calls, carom_task task, void *data, int32_t parts) {
    ++*(int *)calls;
    while (parts-- > 0) {
        task(data, parts);
    }
}

static carom_world *gas(int32_t stepping) {
    carom_world *world = boxed_world(400, CAROM_BOUND_WALL, 0);
    carom_settings settings = settings_of(world);
    settings.stepping = stepping;
    assert_ok(carom_world_set_settings(world, &settings));
    uint64_t seed = 9;
    for (int y = 1; y < 400; y += 2) {
        for (int x = 1; x < 400; x += 2) {
            double speed = random_between(&seed, -20, 20);
            set_velocity(world, add_ball(world, x, y, 0.6), speed, random_between(&seed, -20, 20));
        }
    }
    return world;
}

TEST(a_parallel_for_of_the_callers_own_gives_the_same_bits) {
    for (int32_t stepping = 0; stepping < 2; stepping++) {
        carom_world *hooked = gas(stepping);
        carom_world *plain = clone_of(hooked);
        int calls = 0;
        CAROM_DECLARE(carom_runtime, runtime);
        runtime.threads = 1;
        assert_ok(carom_world_set_runtime(plain, &runtime));
        runtime.threads = 3;
        runtime.parallel_for = run_backwards;
        runtime.parallel_context = &calls;
        assert_ok(carom_world_set_runtime(hooked, &runtime));
        assert_ok(carom_world_advance(hooked, 3));
        assert_ok(carom_world_advance(plain, 3));
        assert_true(calls > 0 && stats_of(plain).hits > 0);
        assert_int_equal(hash_of(hooked), hash_of(plain));
        runtime.threads = -1;
        assert_invalid(plain, carom_world_set_runtime(plain, &runtime), "threads");
        carom_world_destroy(hooked);
        carom_world_destroy(plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separate_worlds_run_on_separate_threads),
        cmocka_unit_test(a_parallel_for_of_the_callers_own_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
