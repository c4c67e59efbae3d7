/* Floors, zones, baths, growth and rules, in a world large enough that threads share each stage. */
#include "play.h"

#define CROWD                                                                                      \
    "'bounds': {'min': [0, 0], 'max': [300, 300], 'sides': 'wrap'}, 'drag': 0.1, 'wind': [1, 0], " \
    "'drag_exponent': 1, 'temperature': 1, 'floor': {'g': 10, 'sliding': 0.2, 'rolling': 0.02}, "  \
    "'kinds': {'a': {'growth': 0.1}, 'b': {}, 'c': {}}, 'touch': [{'between': ['a', 'b'], 'do': "  \
    "'sense'}, {'between': ['b', 'c'], 'do': 'vanish', 'min_ratio': 1.2}, {'between': ['a', "      \
    "'c'], 'do': 'merge', 'depth': 0.1}], 'scatter': [{'count': 3000, 'r': 0.5, 'v': 20, 'kind': " \
    "'a', 'angle': 1, 'spin': 3}, {'count': 3000, 'r': [0.4, 0.7], 'v': 20, 'kind': 'b', "         \
    "'thrust': [5, 0]}, {'count': 3000, 'r': 0.5, 'v': 20, 'kind': 'c', 'roll': [0, 9]}], "
#define FIXTURES                                                                                   \
    "{'shape': 'ellipse', 'at': [80, 80], 'r': [15, 10], 'sensor': true, 'zone': {'gravity': [0, " \
    "9]}, 'then': {'become': 'b'}}, {'shape': 'disc', 'at': [220, 80], 'r': 30, 'sensor': true, "  \
    "'then': {'shift': [0, 150]}}, {'shape': 'curve', 'points': [[9, 200], [90, 290], [150, "      \
    "150], [290, 280]]}, {'shape': 'segment', 'from': [150, 9], 'to': [150, "                      \
    "140], 'motion': {'amplitude': [0.2, 0], 'period': 0.3}}"
/* Many islands share the first two. Discrete stepping has no belts. */
#define SHARED                                                                                     \
    ", {'shape': 'segment', 'from': [9, 150], 'to': [290, 150], 'breaks_after': 9}, {'shape': "    \
    "'segment', 'from': [9, 170], 'to': [100, 170], 'motion': {'pivot': [50, 170], 'inertia': "    \
    "9000}}, {'shape': 'disc', 'at': [250, 150], 'r': 20, 'surface_speed': 5}"

static void run_on(carom_world *world, int32_t threads) {
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = threads;
    assert_ok(carom_world_set_runtime(world, &runtime));
    assert_ok(carom_world_advance(world, 6));
}

static void compare_threads(carom_world *alone) {
    carom_world *shared = restored_from(alone);
    run_on(alone, 1);
    run_on(shared, 3);
    assert_int_equal(hash_of(shared), hash_of(alone));
    int64_t count = 0;
    const carom_event *events = carom_world_events(alone, &count);
    assert_int_equal(count_events(shared, CAROM_EVENT_ALL), count);
    assert_memory_equal(carom_world_events(shared, NULL), events, (size_t)count * sizeof *events);
    carom_stats stats = stats_of(alone);
    assert_true(stats.hits > 100 && stats.merges > 10 && stats.lost > 10);
    carom_world_destroy(shared);
    carom_world_destroy(alone);
}

TEST(threads_change_nothing_in_continuous_stepping) {
    compare_threads(world_of(CROWD "'contact_events': true, 'fixtures': [" FIXTURES SHARED "]"));
}

TEST(threads_change_nothing_in_discrete_stepping) {
    compare_threads(world_of(CROWD "'stepping': 'discrete', 'fixtures': [" FIXTURES "]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_nothing_in_continuous_stepping),
        cmocka_unit_test(threads_change_nothing_in_discrete_stepping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
