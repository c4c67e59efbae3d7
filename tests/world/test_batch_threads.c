/* A batch's worlds against clones that are stepped alone, on one thread and on several. */
#include "calls.h"

enum {
    WORLDS = 9,
    WIDTH = 3
};

static const carom_id CIRCLES[WIDTH] = {0, 7, 12};

static carom_world *busy_on(int32_t stepping, int32_t threads) {
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = threads;
    return busy_world(stepping, &runtime);
}

static carom_batch *batch_of(carom_world *world, int64_t count) {
    carom_batch *batch = NULL;
    assert_ok(carom_batch_create(&batch, world, count));
    return batch;
}

static void assert_same_events(const carom_batch *batch, int index, const carom_world *alone) {
    const int64_t *starts = NULL;
    const carom_event *events = carom_batch_events(batch, NULL, &starts);
    int64_t count = 0;
    const carom_event *want = carom_world_events(alone, &count);
    assert_int_equal(starts[index + 1] - starts[index], count);
    if (count) {
        assert_memory_equal(events + starts[index], want, (size_t)count * sizeof *want);
        assert_memory_equal(carom_batch_event_velocities(batch) + starts[index],
                            carom_world_event_velocities(alone, NULL),
                            (size_t)count * sizeof(carom_vec));
    }
}

static void step_beside_clones(int32_t stepping, int32_t threads) {
    carom_world *world = busy_on(stepping, threads), *alone[WORLDS];
    carom_batch *batch = batch_of(world, WORLDS);
    double controls[WORLDS], angles[WORLDS];
    carom_vec at[WORLDS][WIDTH];
    uint64_t hashes[WORLDS], seed = 5;
    CAROM_DECLARE(carom_actions, actions);
    actions.controls = controls;
    actions.control_count = 1;
    CAROM_DECLARE(carom_columns, columns);
    columns.at = &at[0][0].x;
    CAROM_DECLARE(carom_observations, seen);
    seen.circles = CIRCLES;
    seen.circle_count = WIDTH;
    seen.columns = &columns;
    seen.fixtures = (const carom_id[]){0};
    seen.fixture_count = 1;
    seen.fixture_angle = angles;
    seen.hash = hashes;

    for (int round = 0; round < 30; round++) {
        uint8_t mask[WORLDS];
        for (int i = 0; i < WORLDS; i++) {
            controls[i] = random_between(&seed, -1, 1);
            mask[i] = round == 0 || random_bits(&seed) % 12 == 0;
        }
        assert_ok(carom_batch_reset(batch, mask, NULL, NULL));
        assert_ok(carom_batch_step(batch, &actions, 4, &seen));
        for (int i = 0; i < WORLDS; i++) {
            if (mask[i]) {
                carom_world_destroy(round ? alone[i] : NULL);
                alone[i] = clone_of(world);
            }
            assert_ok(carom_world_press(alone[i], 0, controls[i], 0));
            assert_ok(carom_world_advance(alone[i], 4));
            assert_int_equal(hashes[i], hash_of(alone[i]));
            assert_true(at[i][2].y == circle_of(alone[i], CIRCLES[2]).at.y);
            assert_true(angles[i] == fixture_state_of(alone[i], 0).angle);
            assert_same_events(batch, i, alone[i]);
        }
    }
    assert_true(hashes[0] != hashes[1]);
    for (int i = 0; i < WORLDS; i++) {
        carom_world_destroy(alone[i]);
    }
    carom_batch_destroy(batch);
    carom_world_destroy(world);
}

TEST(stepping_and_resetting_give_the_bits_of_worlds_alone) {
    step_beside_clones(CAROM_STEPPING_CONTINUOUS, 1);
    step_beside_clones(CAROM_STEPPING_CONTINUOUS, 3);
    step_beside_clones(CAROM_STEPPING_DISCRETE, 3);
}

/* So many that the batch fetches ahead, and whose neighbours differ in where their fixtures lie. */
TEST(worlds_that_share_scratch_memory_share_no_cache) {
    carom_world *world = boxed_world(10, CAROM_BOUND_WALL, -10), *alone[2];
    add_ball(world, 5, 8, 0.5);
    add_peg(world, 1, 3, 1);
    carom_batch *batch = batch_of(world, 300);
    for (int i = 0; i < 2; i++) {
        alone[i] = clone_of(world);
        assert_ok(carom_world_place_fixture(alone[i], 0, 3.8 * i, 0, 0));
        assert_ok(carom_world_place_fixture(carom_batch_world(batch, i), 0, 3.8 * i, 0, 0));
        assert_ok(carom_world_advance(alone[i], 120));
    }
    for (int round = 0; round < 20; round++) {
        assert_ok(carom_batch_step(batch, NULL, 3, NULL));
        assert_ok(carom_world_advance(carom_batch_world(batch, 0), 3));
        assert_ok(carom_world_advance(carom_batch_world(batch, 1), 3));
    }
    assert_true(fixture_state_of(alone[1], 0).hits > 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(hash_of(carom_batch_world(batch, i)), hash_of(alone[i]));
        carom_world_destroy(alone[i]);
    }
    carom_batch_destroy(batch);
    carom_world_destroy(world);
}

TEST(worlds_that_random_calls_drive_apart_keep_up_with_their_twins) {
    carom_world *world = busy_on(CAROM_STEPPING_CONTINUOUS, 1), *twins[WORLDS];
    carom_batch *batch = batch_of(world, WORLDS);
    for (int i = 0; i < WORLDS; i++) {
        twins[i] = clone_of(world);
    }
    for (uint64_t round = 0; round < 60; round++) {
        for (int i = 0; i < WORLDS; i++) {
            const uint64_t seed = 1 + WORLDS * round + (uint64_t)i;
            assert_int_equal(random_call(&(caller){.seed = seed}, carom_batch_world(batch, i)),
                             random_call(&(caller){.seed = seed}, twins[i]));
            assert_ok(carom_world_step(twins[i]));
        }
        assert_ok(carom_batch_step(batch, NULL, 1, NULL));
        for (int i = 0; i < WORLDS; i++) {
            assert_int_equal(hash_of(carom_batch_world(batch, i)), hash_of(twins[i]));
        }
    }
    assert_ok(carom_batch_reset(batch, NULL, NULL, NULL));
    assert_ok(carom_batch_step(batch, NULL, 20, NULL));
    assert_ok(carom_world_advance(world, 20));
    for (int i = 0; i < WORLDS; i++) {
        assert_int_equal(hash_of(carom_batch_world(batch, i)), hash_of(world));
        carom_world_destroy(twins[i]);
    }
    carom_batch_destroy(batch);
    carom_world_destroy(world);
}

static carom_world *table(void) {
    carom_world *world = boxed_world(10, CAROM_BOUND_WALL, 0);
    carom_settings settings = settings_of(world);
    settings.drag = 2;
    assert_ok(carom_world_set_settings(world, &settings));
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = 3;
    assert_ok(carom_world_set_runtime(world, &runtime));
    add_ball(world, 2, 5, 0.5);
    add_ball(world, 5, 5, 0.5);
    return world;
}

TEST(variants_run_to_rest) {
    carom_world *world = table();
    uint64_t before = hash_of(world), hashes[WORLDS];
    carom_batch *batch = batch_of(world, 0);
    carom_vec v[WORLDS];
    int64_t steps[WORLDS];
    int32_t settled[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        v[i] = (carom_vec){2 + 3 * i, 0.3 * i};
    }
    CAROM_DECLARE(carom_columns, shots);
    shots.v = &v[0].x;
    CAROM_DECLARE(carom_actions, actions);
    actions.circles = (const carom_id[]){0};
    actions.circle_count = 1;
    actions.columns = &shots;
    CAROM_DECLARE(carom_observations, seen);
    seen.hash = hashes;
    seen.steps = steps;
    seen.settled = settled;
    assert_ok(carom_batch_try(batch, WORLDS, &actions, 5000, &seen));

    for (int i = 0; i < WORLDS; i++) {
        carom_world *alone = clone_of(world);
        set_velocity(alone, 0, v[i].x, v[i].y);
        assert_ok(carom_world_advance(alone, steps[i]));
        assert_true(settled[i] && steps[i] > 10 && steps[i] < 5000);
        assert_int_equal(hashes[i], hash_of(alone));
        assert_same_events(batch, i, alone);
        carom_world_destroy(alone);
    }
    int64_t events = 0;
    carom_batch_events(batch, &events, NULL);
    assert_true(events >= WORLDS - 1);
    assert_int_equal(hash_of(world), before);

    assert_ok(carom_batch_try(batch, 2, &actions, 7, &seen));
    assert_true(steps[1] == 7 && !settled[1]);
    carom_batch_destroy(batch);
    carom_world_destroy(world);
}

TEST(a_variant_waits_for_a_fixture_that_is_on_its_way) {
    carom_world *world = table();
    CAROM_DECLARE(carom_motion, slide);
    slide.type = CAROM_MOTION_PADDLE;
    slide.control = 0;
    slide.velocity.y = 1;
    slide.travel_max = 4;
    carom_fixture cue = disc(5, 1, 0.5);
    cue.motion = &slide;
    add_fixture(world, cue);
    for (int i = 0; i < 600 && !carom_world_settled(world); i++) {
        assert_ok(carom_world_step(world));
    }
    carom_batch *batch = batch_of(world, 0);
    CAROM_DECLARE(carom_actions, actions);
    actions.controls = (const double[]){0, 1};
    actions.control_count = 1;
    int64_t hits[2], steps[2];
    CAROM_DECLARE(carom_observations, seen);
    seen.hits = hits;
    seen.steps = steps;
    assert_ok(carom_batch_try(batch, 2, &actions, 5000, &seen));
    assert_true(hits[0] == 0 && steps[0] == carom_world_steps(world) + 1);
    assert_true(hits[1] > 0 && steps[1] < 5000);
    carom_batch_destroy(batch);
    carom_world_destroy(world);
}

TEST(circles_that_have_gone_are_skipped_and_read_as_missing) {
    carom_world *world = table();
    carom_batch *batch = batch_of(world, 2);
    assert_ok(carom_world_remove_circle(carom_batch_world(batch, 1), 0));
    double r[4] = {0.25, 0.75};
    carom_id ids[4];
    CAROM_DECLARE(carom_columns, columns);
    columns.r = r;
    columns.id = ids;
    CAROM_DECLARE(carom_actions, actions);
    actions.circles = (const carom_id[]){0};
    actions.circle_count = 1;
    actions.columns = &columns;
    assert_ok(carom_batch_step(batch, &actions, 0, NULL));

    CAROM_DECLARE(carom_observations, seen);
    seen.circle_count = 2;
    seen.columns = &columns;
    assert_ok(carom_batch_step(batch, NULL, 0, &seen));
    assert_memory_equal(ids, ((carom_id[]){0, 1, 1, CAROM_NONE}), sizeof ids);
    assert_true(r[0] == 0.25 && r[2] == 0.5 && isnan(r[3]));
    seen.circles = (const carom_id[]){1, 0};
    assert_ok(carom_batch_step(batch, NULL, 0, &seen));
    assert_memory_equal(ids, ((carom_id[]){1, 0, 1, CAROM_NONE}), sizeof ids);
    carom_batch_destroy(batch);
    carom_world_destroy(world);
}

TEST(a_bad_row_changes_no_world_and_is_named) {
    carom_world *world = table();
    carom_batch *batch = batch_of(world, 3);
    CAROM_DECLARE(carom_actions, actions);
    actions.controls = (const double[]){1, 1, NAN};
    actions.control_count = 1;
    assert_int_equal(carom_batch_step(batch, &actions, 1, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_batch_error_index(batch), 2);

    CAROM_DECLARE(carom_columns, columns);
    columns.r = (double[]){1, -1, 1};
    actions.controls = NULL;
    actions.circles = (const carom_id[]){1};
    actions.circle_count = 1;
    actions.columns = &columns;
    assert_int_equal(carom_batch_reset(batch, NULL, &actions, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_batch_error_index(batch), 1);
    assert_memory_equal(carom_batch_error(batch), "r ", 2);
    actions.circles = (const carom_id[]){2};
    assert_int_equal(carom_batch_try(batch, 1, &actions, 1, NULL), CAROM_ERROR_NOT_FOUND);
    actions.circles = NULL;
    assert_int_equal(carom_batch_step(batch, &actions, 1, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_batch_step(batch, NULL, -1, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_batch_step(NULL, NULL, 1, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_batch_reset(NULL, NULL, NULL, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_batch_try(NULL, 1, NULL, 1, NULL), CAROM_ERROR_ARGUMENT);
    assert_null(carom_batch_world(batch, 3));
    for (int i = 0; i < 3; i++) {
        assert_int_equal(hash_of(carom_batch_world(batch, i)), hash_of(world));
    }
    carom_batch_destroy(batch);
    assert_invalid(world, carom_batch_create(&batch, world, CAROM_MAX_BATCH_WORLDS + 1), "count");
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stepping_and_resetting_give_the_bits_of_worlds_alone),
        cmocka_unit_test(worlds_that_share_scratch_memory_share_no_cache),
        cmocka_unit_test(worlds_that_random_calls_drive_apart_keep_up_with_their_twins),
        cmocka_unit_test(variants_run_to_rest),
        cmocka_unit_test(a_variant_waits_for_a_fixture_that_is_on_its_way),
        cmocka_unit_test(circles_that_have_gone_are_skipped_and_read_as_missing),
        cmocka_unit_test(a_bad_row_changes_no_world_and_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
