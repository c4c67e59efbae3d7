/* Random calls, with invariants checked after each. A twin that is forever being rebuilt from
 * snapshots, and has other slots and no caches, must keep in step. For more seeds, see take_seeds.
 */
#include "calls.h"
#include "world/world.h"

typedef struct trial {
    uint64_t seed;
    int call;
    caller by;
    carom_world *world, *twin;
} trial;

#define require(condition)                                                                         \
    if (!(condition)) {                                                                            \
        fail_msg("seed %d, call %d (%s): not %s; last error: %s", (int)run->seed, run->call,       \
                 run->by.name, #condition, carom_world_error(run->world));                         \
    }

static void check_circles(const trial *run) {
    const crm_circles *all = &run->world->state.circles;
    size_t live = 0;
    for (size_t rank = 0; rank < all->ids.count; rank++) {
        uint32_t slot = all->slots.items[rank];
        require(all->ids.items[rank] <
                (rank + 1 < all->ids.count ? all->ids.items[rank + 1] : all->next_id));
        if (slot != CRM_NO_SLOT) {
            require(slot < all->count && all->rank[slot] == rank);
            require(isfinite(vec_span(all->at[slot]) + vec_span(all->v[slot]) + all->spin[slot]));
            crm_circle circle = crm_circles_get(all, slot);
            require(isfinite(circle.angle + vec_span(circle.roll)));
            require(all->r[slot] > 0 && all->mass[slot] > 0);
            live++;
        }
    }
    require(live == all->count);
}

/* Every enter has had its exit, or is still remembered. */
static void check_sensors(const trial *run) {
    const crm_state *state = &run->world->state;
    for (size_t i = 0; i < state->fixtures.all.count; i++) {
        const crm_fixture *fixture = state->fixtures.all.items[i];
        int64_t inside = 0;
        for (size_t k = 0; k < state->contacts.count; k++) {
            const crm_cached_contact *contact = &state->contacts.items[k];
            inside += contact->type == CRM_CONTACT_SENSED && contact->other == fixture->id;
        }
        require(fixture->enters - fixture->exits == inside);
    }
}

static void check_events(const trial *run, double start) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(run->world, &count);
    const carom_event *twins = carom_world_events(run->twin, NULL);
    require(count == count_events(run->twin, CAROM_EVENT_ALL));
    for (int64_t i = 0; i < count; i++) {
        require(events[i].time >= (i ? events[i - 1].time : start));
        require(events[i].time <= carom_world_time(run->world));
        require(isfinite(vec_span(events[i].at) + vec_span(events[i].normal) + events[i].speed));
        assert_memory_equal(&events[i], &twins[i], sizeof *events);
        assert_memory_equal(&carom_world_event_velocities(run->world, NULL)[i],
                            &carom_world_event_velocities(run->twin, NULL)[i], sizeof(vec));
    }
}

static bool is_within_walls(const crm_state *state, uint32_t slot) {
    for (int side = 0; side < 4; side++) {
        const crm_fixture *wall = state->fixtures.walls[side];
        if (wall && crm_fixture_nearest(wall, state->circles.at[slot]).distance < 0) {
            return false;
        }
    }
    return true;
}

/* A continuous step takes no centre through a wall, unless a portal does. */
static void check_walls(const trial *run, const crm_state *before) {
    const crm_state *state = &run->world->state;
    for (uint32_t slot = 0; slot < state->circles.count; slot++) {
        uint32_t was = crm_circles_find(&before->circles, crm_circles_id(&state->circles, slot));
        require(is_within_walls(state, slot) || !is_within_walls(before, was));
    }
}

static void make_call(trial *run) {
    uint64_t before = hash_of(run->world);
    int64_t steps = carom_world_steps(run->world);
    double start = carom_world_time(run->world);
    caller echo = run->by;
    carom_world *earlier = clone_of(run->world);
    carom_status status = random_call(&run->by, run->world);
    require(status == random_call(&echo, run->twin));
    require(status != CAROM_ERROR_MEMORY);
    bool edits =
        status == CAROM_OK && strcmp(run->by.name, "ask") != 0 && strcmp(run->by.name, "copy") != 0;
    require(edits || hash_of(run->world) == before);
    check_circles(run);
    check_sensors(run);
    /* Only the world is hashed after every call, so the twin wakes circles in larger batches. */
    if (carom_world_steps(run->world) > steps) {
        require(hash_of(run->twin) == hash_of(run->world));
        check_events(run, start);
        if (!run->by.wild_every && earlier->state.settings.stepping == CAROM_STEPPING_CONTINUOUS &&
            count_events(run->world, CAROM_EVENT_MERGE) == 0 &&
            !(crm_features(&earlier->state) & CRM_USES_THEN)) {
            check_walls(run, &earlier->state);
        }
    }
    carom_world_destroy(earlier);
    if (run->call % 7 == 0) {
        snapshot saved = snapshot_of(run->world);
        carom_world_destroy(run->twin);
        run->twin = empty_world();
        status = carom_world_restore(run->twin, saved.bytes, saved.size);
        free(saved.bytes);
        if (status != CAROM_OK) {
            fail_msg("seed %d, call %d: %s", (int)run->seed, run->call,
                     carom_world_error(run->twin));
        }
    }
}

static void make_calls(trial *run, int calls) {
    for (; run->call < calls; run->call++) {
        make_call(run);
    }
    carom_world_destroy(run->world);
    carom_world_destroy(run->twin);
}

static void try_seeds(uint64_t wild_every, int calls) {
    for (uint64_t seed = first_seed; seed <= last_seed; seed++) {
        trial run = {.seed = seed, .by = {seed, wild_every, NULL}};
        run.world = busy_world((int32_t)(seed % 2), NULL);
        assert_ok(carom_world_advance(run.world, (int64_t)(seed % 5) * 15));
        run.twin = clone_of(run.world);
        make_calls(&run, calls);
    }
}

TEST(ordinary_values) {
    try_seeds(0, 300);
}

TEST(wild_values) {
    try_seeds(25, 100);
}

/* An elastic ball rattles in a cage, far too fast for the bound on work. */
static void take_a_limited_step(carom_world *world) {
    const carom_vec cage[] = {{2, 15}, {5, 15}, {5, 18}, {2, 18}};
    for (int i = 0; i < 4; i++) {
        add_wall(world, cage[i], cage[(i + 1) % 4]);
    }
    CAROM_DECLARE(carom_material, elastic);
    carom_id id = add_ball(world, 3.5, 16.5, 1);
    carom_circle ball = circle_of(world, id);
    ball.material = add_material(world, elastic);
    ball.v = (carom_vec){1e12, 3e11};
    assert_ok(carom_world_set_circle(world, id, &ball));
    assert_ok(carom_world_record(world, 0));
    assert_ok(carom_world_step(world));
    assert_int_equal(stats_of(world).limited_steps, 1);
    assert_ok(carom_world_record(world, CAROM_EVENT_ALL));
    set_velocity(world, id, 10, 3);
}

/* Such a step is slow, so this takes a tenth of the seeds. */
TEST(after_a_limited_step) {
    for (uint64_t seed = first_seed; seed <= last_seed; seed += 10) {
        trial run = {.seed = seed, .by = {seed, 0, NULL}};
        run.world = busy_world(CAROM_STEPPING_CONTINUOUS, NULL);
        assert_ok(carom_world_advance(run.world, (int64_t)(seed % 3) * 30));
        take_a_limited_step(run.world);
        run.twin = restored_from(run.world);
        make_calls(&run, 300);
    }
}

int main(int argc, char **argv) {
    take_seeds(argc, argv, 30);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_values),
        cmocka_unit_test(wild_values),
        cmocka_unit_test(after_a_limited_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
