#include "worlds.h"

static carom_id fixture_at(carom_world *world, double x, double y) {
    const carom_found *found = NULL;
    int64_t count = 0;
    assert_ok(carom_world_query_point(world, x, y, NULL, &found, &count));
    return count ? found[count - 1].fixture : CAROM_NONE;
}

TEST(a_definition_is_copied_and_can_be_handed_back) {
    carom_world *world = empty_world();
    carom_vec points[] = {{0, 0}, {1, 0}, {1, 1}};
    int32_t only[] = {0};
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.spin = 2;
    CAROM_DECLARE(carom_fixture, chain);
    chain.shape = CAROM_SHAPE_CHAIN;
    chain.points = points;
    chain.point_count = 3;
    chain.only = only;
    chain.only_count = 1;
    chain.motion = &motion;
    chain.user = 42;
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_fixture(world, &chain, &id));
    points[2].y = motion.spin = only[0] = 9;

    uint64_t before = hash_of(world);
    assert_ok(carom_world_get_fixture(world, id, &chain));
    assert_true(chain.points[2].y == 1 && chain.only[0] == 0 && chain.motion->spin == 2);
    assert_int_equal(chain.user, 42);
    assert_ok(carom_world_set_fixture(world, id, &chain));
    assert_int_equal(hash_of(world), before);
    carom_world_destroy(world);
}

#define REFUSE_FIXTURE(change, words)                                                              \
    do {                                                                                           \
        CAROM_DECLARE(carom_fixture, bad);                                                         \
        bad.change;                                                                                \
        assert_invalid(world, carom_world_add_fixture(world, &bad, NULL), words);                  \
    } while (0)

TEST(bad_fixtures_are_refused_by_name) {
    carom_world *world = empty_world();
    const int32_t unknown_kind = 1;
    REFUSE_FIXTURE(shape = 6, "shape");
    REFUSE_FIXTURE(r = -1, "r must");
    REFUSE_FIXTURE(to.y = NAN, "to must");
    REFUSE_FIXTURE(shape = CAROM_SHAPE_ARC, "r must");
    REFUSE_FIXTURE(shape = CAROM_SHAPE_ARC; bad.r = 1, "angle_to");
    REFUSE_FIXTURE(shape = CAROM_SHAPE_CHAIN; bad.point_count = 2, "points");
    REFUSE_FIXTURE(material = 1, "material");
    REFUSE_FIXTURE(sensor = 3, "sensor");
    REFUSE_FIXTURE(only_count = 1, "only_count");
    REFUSE_FIXTURE(only = &unknown_kind; bad.only_count = 1, "only must");
    carom_world_destroy(world);
}

#define REFUSE_MOTION(change, words)                                                               \
    do {                                                                                           \
        CAROM_DECLARE(carom_motion, bad);                                                          \
        bad.change;                                                                                \
        assert_invalid(world, carom_world_set_fixture_motion(world, 0, &bad), words);              \
    } while (0)

TEST(bad_motions_are_refused_by_name) {
    carom_world *world = empty_world();
    add_peg(world, 0, 0, 1);
    REFUSE_MOTION(spin = 1, "type must be set");
    REFUSE_MOTION(until = -1, "until");
    REFUSE_MOTION(control = CAROM_MAX_CONTROLS, "control");
    REFUSE_MOTION(travel_min = 1, "travel_min");
    REFUSE_MOTION(type = CAROM_MOTION_PADDLE, "velocity");
    REFUSE_MOTION(type = CAROM_MOTION_FLIPPER, "swing");
    REFUSE_MOTION(type = CAROM_MOTION_FLIPPER; bad.swing = 51, "swing");
    REFUSE_MOTION(type = CAROM_MOTION_FLIPPER; bad.swing = 1, "inertia");
    carom_world_destroy(world);
}

TEST(fixtures_are_walked_by_id_and_stale_ids_are_errors) {
    carom_world *world = boxed_world(10, CAROM_BOUND_WALL, 0);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(add_peg(world, 2 * i + 1, 5, 0.5), i);
    }
    assert_ok(carom_world_remove_fixture(world, 1));
    assert_ok(carom_world_remove_fixture(world, 3));
    assert_int_equal(carom_world_fixture_count(world), 2);
    assert_int_equal(carom_world_next_fixture(world, -9), 0);
    assert_int_equal(carom_world_next_fixture(world, 1), 2);
    assert_int_equal(carom_world_next_fixture(world, 3), CAROM_NONE);
    assert_int_equal(fixture_at(world, 3, 5), CAROM_NONE);
    assert_int_equal(add_peg(world, 3, 5, 0.5), 4);
    for (carom_id id = -6; id < 0; id++) {
        assert_missing(world, carom_world_remove_fixture(world, id));
    }
    assert_missing(world, carom_world_enable_fixture(world, 1, 1));
    carom_world_destroy(world);
}

static carom_status fail_removal(void *told, carom_id fixture) {
    *(carom_id *)told = fixture;
    return CAROM_ERROR_MEMORY;
}

TEST(a_removal_whose_hook_fails_changes_nothing) {
    carom_world *world = empty_world();
    carom_id peg = add_peg(world, 5, 0, 1), told = CAROM_NONE;
    assert_ok(carom_world_set_removal_hook(world, fail_removal, &told));
    assert_int_equal(carom_world_remove_fixture(world, peg), CAROM_ERROR_MEMORY);
    assert_true(told == peg && fixture_at(world, 5, 0) == peg);
    carom_world_destroy(world);
}

TEST(a_fixture_can_be_switched_and_placed) {
    carom_world *world = empty_world();
    carom_id peg = add_peg(world, 5, 0, 1);
    assert_ok(carom_world_enable_fixture(world, peg, 0));
    assert_int_equal(fixture_at(world, 5, 0), CAROM_NONE);
    assert_false(fixture_state_of(world, peg).enabled);
    assert_ok(carom_world_enable_fixture(world, peg, 7));
    assert_int_equal(fixture_at(world, 5, 0), peg);
    assert_ok(carom_world_place_fixture(world, peg, 10, 0, PI / 2));
    assert_int_equal(fixture_at(world, 5, 0), CAROM_NONE);
    assert_int_equal(fixture_at(world, 10, 5), peg);
    assert_invalid(world, carom_world_place_fixture(world, peg, 0, 0, NAN), "angle");
    carom_world_destroy(world);
}

TEST(a_motion_goes_on_from_where_the_fixture_is) {
    carom_world *world = empty_world();
    carom_id peg = add_peg(world, 0, 0, 0.1);
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.velocity.x = 2;
    assert_ok(carom_world_set_fixture_motion(world, peg, &motion));
    assert_near(fixture_state_of(world, peg).velocity.x, 2, 0);
    assert_ok(carom_world_advance(world, 60));
    motion.velocity.x = 0;
    motion.pivot.x = 1;
    motion.spin = PI / 2;
    assert_ok(carom_world_set_fixture_motion(world, peg, &motion));
    assert_ok(carom_world_advance(world, 60));
    assert_ok(carom_world_set_fixture_motion(world, peg, NULL));
    assert_ok(carom_world_advance(world, 60));
    assert_near(fixture_state_of(world, peg).spin, 0, 0);
    assert_int_equal(fixture_at(world, 0, 2), CAROM_NONE);
    assert_int_equal(fixture_at(world, 3, 0), CAROM_NONE);
    assert_int_equal(fixture_at(world, 3, -1), peg);
    carom_world_destroy(world);
}

TEST(a_new_definition_keeps_the_counts) {
    carom_world *world = empty_world();
    carom_id peg = add_peg(world, 3, 0, 1);
    set_velocity(world, add_ball(world, 0, 0, 1), 2, 0);
    assert_ok(carom_world_advance(world, 60));
    CAROM_DECLARE(carom_fixture, moved);
    moved.at.y = 20;
    moved.r = 1;
    assert_ok(carom_world_set_fixture(world, peg, &moved));
    assert_int_equal(fixture_state_of(world, peg).hits, 1);
    assert_int_equal(fixture_at(world, 0, 20), peg);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_definition_is_copied_and_can_be_handed_back),
        cmocka_unit_test(bad_fixtures_are_refused_by_name),
        cmocka_unit_test(bad_motions_are_refused_by_name),
        cmocka_unit_test(fixtures_are_walked_by_id_and_stale_ids_are_errors),
        cmocka_unit_test(a_removal_whose_hook_fails_changes_nothing),
        cmocka_unit_test(a_fixture_can_be_switched_and_placed),
        cmocka_unit_test(a_motion_goes_on_from_where_the_fixture_is),
        cmocka_unit_test(a_new_definition_keeps_the_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
