/* Fails every allocation in turn: an error, an unchanged world that can go on, and no leak. */
#include "calls.h"

typedef struct heap {
    int64_t blocks, requests;
    int64_t fail_at; /* this request, counting from 1; 0: none */
} heap;

static void *reallocate(void *context, void *block, size_t bytes) {
    heap *from = context;
    if (bytes == 0) {
        from->blocks--;
        free(block);
        return NULL;
    }
    if (++from->requests == from->fail_at) {
        return NULL;
    }
    from->blocks += block == NULL;
    return realloc(block, bytes);
}

static carom_runtime runtime_on(heap *memory) {
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = 1;
    runtime.reallocate = reallocate;
    runtime.memory_context = memory;
    return runtime;
}

TEST(creating_a_world) {
    CAROM_DECLARE(carom_settings, settings);
    settings.max = (carom_vec){1, 1};
    settings.sides[CAROM_SIDE_XMIN] = settings.sides[CAROM_SIDE_YMAX] = CAROM_BOUND_WALL;
    heap memory = {0};
    carom_runtime runtime = runtime_on(&memory);
    carom_world *world = NULL;
    while (!world) {
        assert_int_equal(memory.blocks, 0);
        memory = (heap){.fail_at = memory.fail_at + 1};
        carom_status status = carom_world_create(&world, &settings, &runtime);
        assert_int_equal(status, world ? CAROM_OK : CAROM_ERROR_MEMORY);
    }
    assert_true(memory.fail_at > 4);
    carom_world_destroy(world);
    assert_int_equal(memory.blocks, 0);
}

typedef struct outcome {
    carom_status status;
    uint64_t hash;
    int64_t events;
} outcome;

static outcome outcome_of(caller by, carom_world *world) {
    carom_status status = random_call(&by, world);
    return (outcome){status, hash_of(world), count_events(world, CAROM_EVENT_ALL)};
}

/* A clone has no memory to spare, so its call makes every allocation that it can. */
static int64_t fail_each(heap *memory, carom_world *world, caller by) {
    int64_t blocks = memory->blocks;
    carom_world *copy = clone_of(world);
    memory->requests = 0;
    outcome want = outcome_of(by, copy);
    int64_t requests = memory->requests;
    carom_world_destroy(copy);
    for (int64_t request = 1; request <= requests; request++) {
        copy = clone_of(world);
        memory->fail_at = memory->requests + request;
        outcome got = outcome_of(by, copy);
        memory->fail_at = 0;
        if (got.status == CAROM_ERROR_MEMORY) {
            assert_string_equal(carom_world_error(copy), "out of memory");
            assert_int_equal(got.hash, hash_of(world));
            assert_int_equal(got.events, 0);
            got = outcome_of(by, copy);
        }
        assert_int_equal(got.status, want.status);
        assert_int_equal(got.hash, want.hash);
        assert_int_equal(got.events, want.events);
        carom_world_destroy(copy);
        assert_int_equal(memory->blocks, blocks);
    }
    return requests;
}

static void fail_random_calls(int32_t stepping) {
    int64_t failures = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        heap memory = {0};
        carom_runtime runtime = runtime_on(&memory);
        carom_world *world = busy_world(stepping, &runtime);
        assert_ok(carom_world_advance(world, 20 * (int64_t)seed));
        caller by = {.seed = seed};
        for (int call = 0; call < 100; call++) {
            failures += fail_each(&memory, world, by);
            random_call(&by, world);
        }
        carom_world_destroy(world);
        assert_int_equal(memory.blocks, 0);
    }
    assert_true(failures > 1000);
}

TEST(every_call_in_continuous_stepping) {
    fail_random_calls(CAROM_STEPPING_CONTINUOUS);
}

TEST(every_call_in_discrete_stepping) {
    fail_random_calls(CAROM_STEPPING_DISCRETE);
}

TEST(a_failed_step_keeps_the_events_of_the_last) {
    heap memory = {0};
    carom_runtime runtime = runtime_on(&memory);
    carom_world *world = busy_world(CAROM_STEPPING_CONTINUOUS, &runtime);
    assert_ok(carom_world_advance(world, 40));
    int64_t events = count_events(world, CAROM_EVENT_ALL);
    assert_true(events > 0);
    for (int i = 0; i < 300; i++) {
        add_ball(world, 1 + 0.05 * i, 18, 0.01);
    }
    memory.fail_at = memory.requests + 1;
    assert_refused(world, carom_world_step(world), CAROM_ERROR_MEMORY, "out of memory");
    assert_int_equal(count_events(world, CAROM_EVENT_ALL), events);
    carom_world_destroy(world);
}

TEST(building_the_index_of_queries) {
    bool failed = true;
    for (int64_t request = 1; failed; request++) {
        heap memory = {0};
        carom_runtime runtime = runtime_on(&memory);
        carom_world *world = NULL;
        assert_ok(carom_world_create(&world, NULL, &runtime));
        for (int i = 0; i < 500; i++) {
            add_ball(world, i, i % 20, 0.4);
        }
        memory.fail_at = memory.requests + request;
        for (int i = 0; i < 20; i++) {
            const carom_found *found = NULL;
            int64_t count = 0;
            carom_status status = carom_world_query_point(world, i, i, NULL, &found, &count);
            assert_true(status == CAROM_OK ? count == 1 && found->circle == i
                                           : status == CAROM_ERROR_MEMORY);
        }
        failed = memory.requests >= memory.fail_at;
        carom_world_destroy(world);
        assert_int_equal(memory.blocks, 0);
    }
}

TEST(predicting_again_takes_no_new_memory) {
    heap memory = {0};
    carom_runtime runtime = runtime_on(&memory);
    carom_world *world = busy_world(CAROM_STEPPING_CONTINUOUS, &runtime);
    CAROM_DECLARE(carom_path, path);
    for (int round = 0; round < 4; round++) {
        memory.requests = 0;
        assert_ok(carom_world_predict(world, 0, 60, CAROM_NONE, &path));
    }
    assert_int_equal(memory.requests, 0);
    carom_world_destroy(world);
}

static carom_status use_batch(carom_world *world, carom_batch **batch) {
    carom_status status = carom_batch_create(batch, world, 2);
    status = status ? status : carom_batch_step(*batch, NULL, 3, NULL);
    status = status ? status : carom_batch_reset(*batch, NULL, NULL, NULL);
    return status ? status : carom_batch_try(*batch, 2, NULL, 3, NULL);
}

TEST(every_call_of_a_batch) {
    heap memory = {0};
    carom_runtime runtime = runtime_on(&memory);
    carom_world *world = busy_world(CAROM_STEPPING_CONTINUOUS, &runtime);
    assert_ok(carom_world_advance(world, 40));
    int64_t blocks = memory.blocks, request = 0;
    do {
        memory.fail_at = memory.requests + ++request;
        carom_batch *batch = NULL;
        carom_status status = use_batch(world, &batch);
        assert_true(status == CAROM_OK || status == CAROM_ERROR_MEMORY);
        bool failed = memory.requests >= memory.fail_at;
        memory.fail_at = 0;
        if (batch) {
            assert_ok(carom_batch_reset(batch, NULL, NULL, NULL));
            assert_int_equal(hash_of(carom_batch_world(batch, 1)), hash_of(world));
        }
        carom_batch_destroy(batch);
        assert_int_equal(memory.blocks, blocks);
        memory.fail_at = failed;
    } while (memory.fail_at);
    assert_true(request > 100);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_a_world),
        cmocka_unit_test(every_call_in_continuous_stepping),
        cmocka_unit_test(every_call_in_discrete_stepping),
        cmocka_unit_test(a_failed_step_keeps_the_events_of_the_last),
        cmocka_unit_test(every_call_of_a_batch),
        cmocka_unit_test(building_the_index_of_queries),
        cmocka_unit_test(predicting_again_takes_no_new_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
