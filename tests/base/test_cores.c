/* The default number of threads. The cgroups are mock ones, in `cgroups`. */
#define _GNU_SOURCE
#include "base/cores.h"
#include "support/check.h"

#include <carom/core.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

TEST(the_tightest_quota_among_ancestors_counts) {
    assert_near(crm_cgroup_quota("in-step", "mounts"), 2.5, 0);
}

TEST(a_container_sees_only_its_own_branch_of_version_1) {
    assert_near(crm_cgroup_quota("in-container", "mounts"), 3, 0);
}

TEST(no_limit_and_no_cgroups_are_no_quota) {
    assert_true(isinf(crm_cgroup_quota("at-root", "mounts")));
    assert_true(isinf(crm_cgroup_quota("absent", "absent")));
}

TEST(the_default_follows_the_affinity_mask_and_the_environment) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_ok(sched_setaffinity(0, sizeof one, &one));
    unsetenv("OMP_NUM_THREADS");
    assert_int_equal(carom_runtime_threads(NULL), 1);
    const struct {
        const char *value;
        int threads;
    } cases[] = {{"5", 5}, {"4,2", 4}, {"", 1}, {"-3", 1}, {"9999", CAROM_MAX_THREADS}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        setenv("OMP_NUM_THREADS", cases[i].value, 1);
        assert_int_equal(carom_runtime_threads(NULL), cases[i].threads);
    }
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = 7;
    assert_int_equal(carom_runtime_threads(&runtime), 7);
    runtime.threads = -1;
    assert_int_equal(carom_runtime_threads(&runtime), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_quota_among_ancestors_counts),
        cmocka_unit_test(a_container_sees_only_its_own_branch_of_version_1),
        cmocka_unit_test(no_limit_and_no_cgroups_are_no_quota),
        cmocka_unit_test(the_default_follows_the_affinity_mask_and_the_environment),
    };
    return chdir(CAROM_SOURCE_DIR "/tests/base/cgroups") ||
           cmocka_run_group_tests(tests, NULL, NULL);
}
