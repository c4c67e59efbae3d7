/* The engine's threads in a process that forks, is short of threads or unloads the library. */
#define _GNU_SOURCE
#include "support/check.h"

#include <carom/carom.h>
#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SIDE = 250,
    CIRCLES = SIDE * SIDE,
    THREADS = 3
};

static double places[2 * CIRCLES], speeds[2 * CIRCLES], radii[CIRCLES];
static uint64_t hash_on_one_thread;

static int running_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *entry; tasks && (entry = readdir(tasks));) {
        count += entry->d_name[0] != '.';
    }
    return tasks && closedir(tasks) == 0 ? count : 0;
}

static carom_runtime runtime_with(int32_t threads) {
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = threads;
    return runtime;
}

/* 0 on failure. */
static uint64_t hash_after_steps(int32_t threads) {
    carom_runtime runtime = runtime_with(threads);
    CAROM_DECLARE(carom_columns, columns);
    columns.at = places;
    columns.v = speeds;
    columns.r = radii;
    carom_world *world = NULL;
    uint64_t hash = 0;
    bool failed = carom_world_create(&world, NULL, &runtime) ||
                  carom_world_add_circles(world, &columns, CIRCLES) ||
                  carom_world_advance(world, 3) || carom_world_hash(world, &hash);
    carom_world_destroy(world);
    return failed ? 0 : hash;
}

static int lay_out_gas(__attribute__((unused)) void **cmocka_state) {
    uint64_t seed = 1;
    for (int i = 0; i < CIRCLES; i++) {
        int row = i / SIDE;
        places[2 * i] = i % SIDE;
        places[2 * i + 1] = row;
        speeds[2 * i] = random_between(&seed, -9, 9);
        radii[i] = 0.3;
    }
    hash_on_one_thread = hash_after_steps(1);
    return hash_on_one_thread == 0;
}

static void assert_quietly_true_in_a_child(bool (*check)(void)) {
    FILE *printed = tmpfile();
    assert_non_null(printed);
    pid_t child = fork();
    if (child == 0) {
        alarm(120);
        dup2(fileno(printed), STDOUT_FILENO);
        dup2(fileno(printed), STDERR_FILENO);
        _exit(check() ? 42 : 1);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), 42);
    assert_int_equal(lseek(fileno(printed), 0, SEEK_END), 0);
    fclose(printed);
}

static bool steps_on_threads(void) {
    return hash_after_steps(THREADS) == hash_on_one_thread && running_threads() == THREADS;
}

TEST(both_sides_of_a_fork_step_on_threads) {
    assert_true(steps_on_threads());
    assert_quietly_true_in_a_child(steps_on_threads);
    assert_true(steps_on_threads());
}

static bool steps_when_no_thread_can_start(void) {
    pthread_attr_t impossible;
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, SIZE_MAX / 4);
    return pthread_setattr_default_np(&impossible) == 0 &&
           hash_after_steps(THREADS) == hash_on_one_thread && running_threads() == 1;
}

TEST(a_thread_that_cannot_start_is_done_without) {
    assert_quietly_true_in_a_child(steps_when_no_thread_can_start);
}

#define FROM(library, name) ((__typeof__(&(name)))dlsym(library, #name))

TEST(unloading_the_library_ends_its_threads) {
    int before = running_threads();
    void *library = dlopen(CAROM_LIBRARY, RTLD_NOW);
    assert_non_null(library);
    carom_runtime runtime = runtime_with(THREADS);
    CAROM_DECLARE(carom_search, search);
    search.at = places;
    search.r = radii;
    search.count = CIRCLES;
    carom_finder *finder = NULL;
    const carom_pair *pairs = NULL;
    int64_t count = 0;
    assert_ok(FROM(library, carom_finder_create)(&finder, &runtime));
    assert_ok(FROM(library, carom_finder_find)(finder, &search, &pairs, &count));
    FROM(library, carom_finder_destroy)(finder);
    assert_true(running_threads() > before);
    assert_ok(dlclose(library));
    /* The kernel lists a thread for a moment after it is joined. */
    for (int tries = 0; tries < 5000 && running_threads() > before; tries++) {
        usleep(1000);
    }
    assert_int_equal(running_threads(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sides_of_a_fork_step_on_threads),
        cmocka_unit_test(a_thread_that_cannot_start_is_done_without),
        cmocka_unit_test(unloading_the_library_ends_its_threads),
    };
    return cmocka_run_group_tests(tests, lay_out_gas, NULL);
}
