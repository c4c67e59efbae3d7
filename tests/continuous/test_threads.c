/* Nothing about how the work is done may change a result. */
#include "stage.h"

#include <stdlib.h>

enum {
    GAS_ACROSS = 16,
    GAS_COUNT = GAS_ACROSS * GAS_ACROSS
};

/* A lattice of circles whose ids are in no spatial order, so that sorting them moves every slot. */
static void add_lattice(carom_world *world, int across, int rows, double pitch, double fastest) {
    uint64_t seed = 11;
    for (int i = 0; i < across * rows; i++) {
        int place = i * 7919 % (across * rows);
        int row = place / across;
        double vx = random_between(&seed, -fastest, fastest);
        double vy = random_between(&seed, -fastest, fastest);
        add_ball(world, pitch * (0.5 + place % across), pitch * (0.5 + row), 0.5 - i % 3 * 0.01, vx,
                 vy);
    }
}

static void set_runtime(carom_world *world, int32_t threads, int32_t index, int32_t simd) {
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = threads;
    runtime.index = index;
    runtime.simd = simd;
    assert_ok(carom_world_set_runtime(world, &runtime));
}

/* Runs a world beside a twin that is often resumed from a snapshot, on another runtime each time.
 */
static carom_stats run_beside_twin(carom_world *world, int steps) {
    const int32_t runtimes[][3] = {{2, CAROM_INDEX_GRID, CAROM_SIMD_AUTO},
                                   {1, CAROM_INDEX_BRUTE, CAROM_SIMD_SCALAR},
                                   {3, CAROM_INDEX_QUADTREE, CAROM_SIMD_BASELINE}};
    carom_world *twin = restored_from(world);
    for (int leg = 0; leg < 6; leg++) {
        set_runtime(twin, runtimes[leg % 3][0], runtimes[leg % 3][1], runtimes[leg % 3][2]);
        assert_ok(carom_world_advance(world, steps / 6));
        assert_ok(carom_world_advance(twin, steps / 6));
        int64_t count = 0;
        int64_t twin_count = 0;
        const carom_event *events = carom_world_events(world, &count);
        const carom_event *twin_events = carom_world_events(twin, &twin_count);
        assert_int_equal(twin_count, count);
        assert_memory_equal(twin_events, events, (size_t)count * sizeof *events);
        assert_int_equal(hash_of(twin), hash_of(world));
        carom_world *next = restored_from(twin);
        carom_world_destroy(twin);
        twin = next;
    }
    carom_stats figures = stats_of(world);
    carom_world_destroy(twin);
    carom_world_destroy(world);
    return figures;
}

TEST(a_gas_is_the_same_on_any_runtime) {
    carom_settings settings = boxed(140, 140, 0);
    settings.sides[CAROM_SIDE_XMIN] = settings.sides[CAROM_SIDE_XMAX] = CAROM_BOUND_WRAP;
    carom_world *world = stage(settings, 1, 0);
    add_lattice(world, 70, 70, 2, 6);
    assert_true(run_beside_twin(world, 48).hits > 3000);
}

TEST(a_pachinko_is_the_same_on_any_runtime) {
    carom_settings settings = boxed(60, 40, 30);
    settings.on_touch = CAROM_TOUCH_PASS;
    settings.sides[CAROM_SIDE_YMIN] = CAROM_BOUND_OPEN;
    carom_world *world = stage(settings, 0.5, 0.2);
    for (int row = 0; row < 10; row++) {
        for (int column = 1; column < 20; column++) {
            carom_fixture peg = disc(3 * column, 3 * row, 0.1);
            peg.sensor = (row + column) % 5 == 0;
            add_fixture(world, peg);
        }
    }
    add_lattice(world, 60, 30, 1, 2);
    carom_stats figures = run_beside_twin(world, 60);
    assert_true(figures.hits > 1000 && figures.lost > 100);
}

TEST(a_merging_cloud_is_the_same_on_any_runtime) {
    carom_settings settings = boxed(210, 210, 0);
    settings.on_touch = CAROM_TOUCH_MERGE;
    settings.surface_tension = 4;
    carom_world *world = stage(settings, 0.8, 0);
    add_lattice(world, 70, 70, 3, 8);
    carom_stats figures = run_beside_twin(world, 48);
    assert_true(figures.merges > 500 && figures.hits > 100);
}

TEST(a_small_pile_falls_asleep_the_same_on_any_runtime) {
    carom_world *world = stage(boxed(12, 20, 10), 0.3, 0.4);
    add_lattice(world, 10, 6, 1.2, 2);
    assert_int_equal(run_beside_twin(world, 900).asleep, 60);
}

TEST(a_pile_that_threads_share_is_the_same_on_any_runtime) {
    carom_world *world = stage(boxed(400, 20, 10), 0, 0.3);
    add_lattice(world, 400, 8, 1, 0.3);
    assert_true(run_beside_twin(world, 24).contacts > 3000);
}

TEST(a_pile_that_is_cut_into_strips_is_the_same_on_any_runtime) {
    carom_world *world = stage(boxed(700, 30, 10), 0.3, 0.3);
    add_lattice(world, 700, 7, 1, 0.3);
    for (int i = 0; i < 200; i++) {
        add_ball(world, 2 + 3.4 * i, 8 + i % 5, 0.4, i % 7 - 3, -4 * (i % 9));
    }
    for (int i = 1; i < 20; i++) {
        carom_fixture peg = disc(35 * i, i % 2 ? 7.6 : 3, i % 2 ? 0.5 : 2);
        peg.sensor = i % 2 == 0;
        add_fixture(world, peg);
    }
    carom_stats figures = run_beside_twin(world, 18);
    assert_true(figures.contacts > 4000 && figures.hits > 200);
}

/* The time until two circles touch, or infinity. */
static double meeting(const carom_circle *a, const carom_circle *b) {
    carom_vec d = {a->at.x - b->at.x, a->at.y - b->at.y};
    carom_vec v = {a->v.x - b->v.x, a->v.y - b->v.y};
    double closing = -(d.x * v.x + d.y * v.y);
    double clear = d.x * d.x + d.y * d.y - (a->r + b->r) * (a->r + b->r);
    double root = closing * closing - (v.x * v.x + v.y * v.y) * clear;
    return closing > 0 && root > 0 ? clear / (closing + sqrt(root)) : INFINITY;
}

static void collide(carom_circle *a, carom_circle *b) {
    carom_vec n = {(a->at.x - b->at.x) / (a->r + b->r), (a->at.y - b->at.y) / (a->r + b->r)};
    double push = 2 * ((b->v.x - a->v.x) * n.x + (b->v.y - a->v.y) * n.y) / (a->mass + b->mass);
    a->v = (carom_vec){a->v.x + push * b->mass * n.x, a->v.y + push * b->mass * n.y};
    b->v = (carom_vec){b->v.x - push * a->mass * n.x, b->v.y - push * a->mass * n.y};
}

/* Tries every pair, and takes the gas through its next hit. */
static void take_next_hit(carom_circle *gas, carom_event *hit) {
    double wait = INFINITY;
    for (int a = 0; a < GAS_COUNT; a++) {
        for (int b = a + 1; b < GAS_COUNT; b++) {
            double time = meeting(&gas[a], &gas[b]);
            if (time < wait) {
                wait = time;
                hit->circle = a;
                hit->other = b;
            }
        }
    }
    hit->time += wait;
    for (carom_circle *one = gas; one < gas + GAS_COUNT; one++) {
        one->at = (carom_vec){one->at.x + wait * one->v.x, one->at.y + wait * one->v.y};
    }
    collide(&gas[hit->circle], &gas[hit->other]);
}

TEST(a_gas_cut_into_groups_has_the_hits_of_a_plain_event_simulation) {
    for (int steps = 1; steps <= 64; steps *= 4) {
        carom_settings settings = boxed(0, 0, 0);
        settings.dt = 0.8 / steps;
        carom_world *world = stage(settings, 1, 0);
        add_lattice(world, GAS_ACROSS, GAS_ACROSS, 1.7, 5);
        carom_circle gas[GAS_COUNT];
        for (int i = 0; i < GAS_COUNT; i++) {
            gas[i] = circle_of(world, i);
        }
        assert_ok(carom_world_advance(world, steps));
        int64_t count = 0;
        const carom_event *events = carom_world_events(world, &count);
        assert_true(count > 200);
        carom_event hit = {0};
        for (int64_t i = 0; i < count; i++) {
            take_next_hit(gas, &hit);
            assert_true(events[i].circle == hit.circle && events[i].other == hit.other);
            assert_near(events[i].time, hit.time, 1e-7);
        }
        take_next_hit(gas, &hit);
        assert_true(hit.time > 0.8);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gas_is_the_same_on_any_runtime),
        cmocka_unit_test(a_pachinko_is_the_same_on_any_runtime),
        cmocka_unit_test(a_merging_cloud_is_the_same_on_any_runtime),
        cmocka_unit_test(a_small_pile_falls_asleep_the_same_on_any_runtime),
        cmocka_unit_test(a_pile_that_threads_share_is_the_same_on_any_runtime),
        cmocka_unit_test(a_pile_that_is_cut_into_strips_is_the_same_on_any_runtime),
        cmocka_unit_test(a_gas_cut_into_groups_has_the_hits_of_a_plain_event_simulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
