/* Seeded worlds: the tuned path gives the bits of the plain one, and a failed step changes nothing.
 */
#include "discrete/plain.h"
#include "discrete/worlds.h"

#include <stdlib.h>

static carom_runtime runtime_by_turn(uint64_t turn) {
    return runtime_with(1, (int32_t)(turn % 4), (int32_t)(1 + turn % 3));
}

static void follow_plain(carom_world *world, int steps) {
    plain_world plain = plain_copy(world);
    for (int step = 0; step < steps; step++) {
        plain_step(&plain, &world->state);
        assert_ok(carom_world_step(world));
        assert_same_as_plain(world, &plain);
    }
    plain_free(&plain);
    carom_world_destroy(world);
}

TEST(every_index_and_kernel_agrees_with_brute_force) {
    for (uint64_t seed = 0; seed < 120; seed++) {
        carom_runtime runtime = runtime_by_turn(seed);
        follow_plain(random_world(seed, seed % 5 ? 200 : 7, &runtime), 80);
    }
}

static double power_of_ten(uint64_t *seed, double low, double high) {
    return pow(10, random_between(seed, low, high));
}

/* Narrow boxes, boxes far from the origin, crawling and absurd speeds, and drag that stops all. */
TEST(any_scale_agrees_with_brute_force) {
    for (uint64_t number = 0; number < 200; number++) {
        uint64_t seed = number;
        double length = power_of_ten(&seed, -25, 14);
        double side = length * power_of_ten(&seed, 0.5, 2.5);
        carom_settings settings =
            discrete_settings(number % 3 ? CAROM_TOUCH_MERGE : CAROM_TOUCH_BOUNCE);
        set_box(&settings, side, number % 7 ? side : side / 20, (int32_t)(random_bits(&seed) % 4));
        settings.min.x = number % 5 ? 0 : length * power_of_ten(&seed, 0, 13);
        settings.max.x += settings.min.x;
        settings.gravity.y = number % 2 ? length * power_of_ten(&seed, -2, 2) : 0;
        settings.drag = number % 4 == 1 ? power_of_ten(&seed, -2, 4.5) : 0;
        carom_world *world = make_world(&settings);
        double speed = length * power_of_ten(&seed, -2, 2);
        for (int i = 0; i < 70; i++) {
            carom_circle circle = ball(0, 0, length * power_of_ten(&seed, -1, 0), 0, 0);
            circle.at.x = random_between(&seed, settings.min.x, settings.max.x);
            circle.at.y = random_between(&seed, 0, settings.max.y);
            circle.v.x = i || number % 13 ? random_between(&seed, -speed, speed) : 1e29;
            circle.v.y = random_between(&seed, -speed, speed);
            add_circle(world, circle);
        }
        follow_plain(world, 70);
    }
}

TEST(giants_cascade_as_by_brute_force) {
    for (uint64_t number = 0; number < 48; number++) {
        uint64_t seed = number;
        carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
        settings.cascade = 1;
        settings.solid = (int32_t)(number % 2);
        settings.merge_order = (int32_t)(number / 2 % 2);
        settings.surface_tension = number < 24 ? 0 : power_of_ten(&seed, -1, 1);
        set_box(&settings, 100, 60, number % 3 ? CAROM_BOUND_NONE : CAROM_BOUND_WRAP);
        carom_world *world = make_world(&settings);
        for (int i = 0; i < 400; i++) {
            carom_circle circle =
                ball(0, 0, number % 7 ? random_between(&seed, 0.1, 1.5) : 1, 0, 0);
            circle.at.x = random_between(&seed, 0, 100);
            circle.at.y = random_between(&seed, 0, 60);
            circle.v.x = random_between(&seed, -2, 2);
            circle.v.y = random_between(&seed, -2, 2);
            circle.mass = number % 4 ? 0 : random_between(&seed, 1, 9);
            circle.r = i % 130 ? circle.r : random_between(&seed, 10, 20);
            add_circle(world, circle);
        }
        follow_plain(world, 2);
    }
}

/* A fresh copy has no sweeps to go by, and visits every circle. */
TEST(a_copy_made_before_each_step_gives_the_same_bits) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        carom_runtime runtime = runtime_by_turn(seed);
        carom_world *world = random_world(seed + 500, seed % 4 == 3 ? 600 : 1500, &runtime);
        add_random_fixtures(world, seed, 8);
        for (int step = 0; step < 30; step++) {
            carom_world *copy = NULL;
            assert_ok(carom_world_clone(world, &copy));
            assert_ok(carom_world_step(world));
            assert_ok(carom_world_step(copy));
            assert_int_equal(hash_of(copy), hash_of(world));
            assert_same_events(copy, world);
            carom_world_destroy(copy);
        }
        carom_world_destroy(world);
    }
}

TEST(no_event_names_a_circle_that_is_gone_but_its_exit) {
    enum {
        COUNT = 600,
        FIXTURES = 30
    };
    for (uint64_t seed = 0; seed < 20; seed++) {
        carom_runtime runtime = runtime_by_turn(0);
        carom_world *world = random_world(seed + 700, COUNT, &runtime);
        add_random_fixtures(world, seed, FIXTURES);
        assert_ok(carom_world_advance(world, 40));
        bool gone[COUNT] = {false};
        int inside[COUNT][FIXTURES] = {{0}};
        int64_t count = 0;
        const carom_event *event = carom_world_events(world, &count);
        for (; count--; event++) {
            assert_true(event->type == CAROM_EVENT_EXIT || !gone[event->circle]);
            gone[event->circle] |= event->type == CAROM_EVENT_LOST;
            if (event->type == CAROM_EVENT_MERGE) {
                assert_false(gone[event->other]);
                gone[event->other] = true;
            } else if (event->type & (CAROM_EVENT_ENTER | CAROM_EVENT_EXIT)) {
                assert_int_equal(inside[event->circle][event->fixture],
                                 event->type == CAROM_EVENT_EXIT);
                inside[event->circle][event->fixture] ^= 1;
            }
        }
        for (int i = 0; i < COUNT * FIXTURES; i++) {
            assert_false(gone[i / FIXTURES] && inside[i / FIXTURES][i % FIXTURES]);
        }
        carom_world_destroy(world);
    }
}

typedef struct budget {
    int64_t left; /* negative: no limit */
    int64_t calls, blocks;
} budget;

static void *spend(void *context, void *block, size_t bytes) {
    budget *memory = context;
    if (!bytes) {
        memory->blocks--;
        free(block);
        return NULL;
    }
    memory->calls++;
    if (memory->left-- == 0) {
        return NULL;
    }
    memory->blocks += !block;
    return realloc(block, bytes);
}

static carom_runtime runtime_on(budget *memory) {
    carom_runtime runtime = runtime_by_turn(0);
    runtime.reallocate = spend;
    runtime.memory_context = memory;
    return runtime;
}

static carom_world *furnished_world(uint64_t seed, budget *memory) {
    carom_runtime runtime = runtime_on(memory);
    carom_world *world = random_world(seed, 120, &runtime);
    add_random_fixtures(world, seed, 5);
    carom_settings settings = world->state.settings;
    settings.merge_order = (int32_t)(seed % 3);
    assert_ok(carom_world_set_settings(world, &settings));
    return world;
}

/* False once the steps need fewer allocations than that. */
static bool survives_failure(uint64_t seed, int64_t allocation, const uint64_t *hashes, int steps) {
    budget memory = {-1, 0, 0};
    carom_world *world = furnished_world(seed, &memory);
    memory.left = allocation;
    for (int step = 0; step < steps;) {
        carom_status status = carom_world_step(world);
        assert_true(status == CAROM_OK || status == CAROM_ERROR_MEMORY);
        step += status == CAROM_OK;
        assert_int_equal(hash_of(world), hashes[step]);
    }
    carom_world_destroy(world);
    assert_int_equal(memory.blocks, 0);
    return memory.left < 0;
}

TEST(each_allocation_can_fail) {
    enum {
        STEPS = 3
    };
    for (uint64_t seed = 0; seed < 12; seed++) {
        budget memory = {-1, 0, 0};
        carom_world *world = furnished_world(seed, &memory);
        uint64_t hashes[STEPS + 1] = {hash_of(world)};
        for (int step = 1; step <= STEPS; step++) {
            assert_ok(carom_world_step(world));
            hashes[step] = hash_of(world);
        }
        carom_world_destroy(world);
        int64_t allocation = 0;
        while (survives_failure(seed, allocation, hashes, STEPS)) {
            allocation++;
        }
        assert_true(allocation > 10);
    }
}

TEST(steady_steps_allocate_nothing) {
    budget memory = {-1, 0, 0};
    carom_runtime runtime = runtime_on(&memory);
    carom_settings settings = discrete_settings(CAROM_TOUCH_BOUNCE);
    set_box(&settings, 200, 200, CAROM_BOUND_WRAP);
    carom_world *world = NULL;
    assert_ok(carom_world_create(&world, &settings, &runtime));
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        add_circle(world,
                   ball(i % 20 * 10, floor(i / 20.0) * 10, 1, random_between(&seed, -3, 3), 0));
    }
    int allocating = 0;
    for (int step = 0; step < 3000; step++) {
        int64_t before = memory.calls;
        assert_ok(carom_world_step(world));
        allocating += step >= 2000 && memory.calls > before;
    }
    /* A list still grows when a step sets a record. */
    assert_below(allocating, 10);
    assert_true(stats_of(world).hits > 1000);
    carom_world_destroy(world);
}

TEST(too_many_overlaps_are_refused) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    settings.gravity.y = -10;
    carom_world *world = make_world(&settings);
    for (int i = 0; i < 3000; i++) {
        add_circle(world, ball(1e-4 * i, 0, 1, 0.3, 0));
    }
    uint64_t before = hash_of(world);
    assert_int_equal(carom_world_step(world), CAROM_ERROR_LIMIT);
    assert_non_null(strstr(carom_world_error(world), "too many circles overlap"));
    assert_int_equal(hash_of(world), before);
    carom_world_destroy(world);
}

TEST(merging_all_can_be_undone) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        budget memory = {-1, 0, 0};
        carom_world *world = furnished_world(seed, &memory);
        uint64_t before = hash_of(world);
        assert_ok(crm_merge_all(&world->stepper, &world->state, 0));
        expect_events(world, 120 - carom_world_circle_count(world));
        assert_int_equal(world->state.counts.merges, world->stepper.events.count);
        crm_merges_undo(&world->stepper, &world->state);
        world->state.counts.merges = 0;
        assert_int_equal(hash_of(world), before);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_index_and_kernel_agrees_with_brute_force),
        cmocka_unit_test(any_scale_agrees_with_brute_force),
        cmocka_unit_test(giants_cascade_as_by_brute_force),
        cmocka_unit_test(a_copy_made_before_each_step_gives_the_same_bits),
        cmocka_unit_test(no_event_names_a_circle_that_is_gone_but_its_exit),
        cmocka_unit_test(each_allocation_can_fail),
        cmocka_unit_test(steady_steps_allocate_nothing),
        cmocka_unit_test(too_many_overlaps_are_refused),
        cmocka_unit_test(merging_all_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
