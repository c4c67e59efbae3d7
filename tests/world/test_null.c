/* A NULL in place of a world or a result is an error, and never a crash. */
#include "worlds.h"

#define assert_argument(call) assert_int_equal(call, CAROM_ERROR_ARGUMENT)

/* Every pointer that must be there is NULL. */
static void refuse_all(carom_world *world) {
    assert_argument(carom_world_get_settings(world, NULL));
    assert_argument(carom_world_set_settings(world, NULL));
    assert_argument(carom_world_get_runtime(world, NULL));
    assert_argument(carom_world_add_material(world, NULL, NULL));
    assert_argument(carom_world_get_material(world, 0, NULL));
    assert_argument(carom_world_set_material(world, 0, NULL));
    assert_argument(carom_world_add_kind(world, NULL, NULL));
    assert_argument(carom_world_get_kind(world, 0, NULL));
    assert_argument(carom_world_get_control(world, 0, NULL));
    assert_argument(carom_world_add_attractor(world, NULL, NULL));
    assert_argument(carom_world_get_attractor(world, 0, NULL));
    assert_argument(carom_world_set_attractor(world, 0, NULL));
    assert_argument(carom_world_get_stats(world, NULL));
    assert_argument(carom_world_get_circle(world, 0, NULL));
    assert_argument(carom_world_set_circle(world, 0, NULL));
    assert_argument(carom_world_add_circles(world, NULL, 1));
    assert_argument(carom_world_read_circles(world, 0, NULL, 1, NULL));
    assert_argument(carom_world_write_circles(world, NULL, 1));
    assert_argument(carom_world_remove_circles(world, NULL, 1));
    assert_argument(carom_world_plan_merges(world, 0, NULL, NULL));
    assert_argument(carom_world_add_fixture(world, NULL, NULL));
    assert_argument(carom_world_get_fixture(world, 0, NULL));
    assert_argument(carom_world_set_fixture(world, 0, NULL));
    assert_argument(carom_world_get_fixture_state(world, 0, NULL));
    assert_argument(carom_world_get_fixture_motion(world, 0, NULL));
    assert_argument(carom_world_get_fixture_zone(world, 0, NULL));
    assert_argument(carom_world_set_touch_rule(world, 0, 0, NULL));
    assert_argument(carom_world_get_touch_rule(world, 0, 0, NULL));
    assert_argument(carom_world_query_contact_forces(world, NULL, NULL));
    assert_argument(carom_world_query_point(world, 0, 0, NULL, NULL, NULL));
    assert_argument(carom_world_cast_ray(world, 0, 0, 1, 1, NULL, NULL));
    assert_argument(carom_world_query_contacts(world, NULL, NULL));
    assert_argument(carom_world_predict(world, 0, 1, CAROM_NONE, NULL));
    assert_argument(carom_world_reach_line(world, 0, 0, 0, 1, 1, NULL));
    assert_argument(carom_world_clone(world, NULL));
    assert_argument(carom_world_save(world, NULL, 0, NULL));
    assert_argument(carom_world_restore(world, NULL, 1));
    assert_argument(carom_world_hash(world, NULL));
    assert_argument(carom_world_set_attachment(world, NULL, 1));
}

TEST(missing_definitions_and_results) {
    carom_world *world = busy_world(CAROM_STEPPING_CONTINUOUS, NULL);
    uint64_t before = hash_of(world);
    refuse_all(world);
    assert_int_equal(hash_of(world), before);
    carom_world_destroy(world);
}

TEST(a_missing_world) {
    CAROM_DECLARE(carom_circle, circle);
    CAROM_DECLARE(carom_path, path);
    const carom_found *found = NULL;
    int64_t count = 1;
    refuse_all(NULL);
    assert_argument(carom_world_create(NULL, NULL, NULL));
    assert_argument(carom_world_set_runtime(NULL, NULL));
    assert_argument(carom_world_step(NULL));
    assert_argument(carom_world_record(NULL, 0));
    assert_argument(carom_world_set_touch(NULL, 0, 0, 0, CAROM_NONE));
    assert_argument(carom_world_get_touch(NULL, 0, 0, NULL, NULL));
    assert_argument(carom_world_press(NULL, 0, 1, 0));
    assert_argument(carom_world_remove_attractor(NULL, 0));
    assert_argument(carom_world_add_circle(NULL, &circle, NULL));
    assert_argument(carom_world_remove_circle(NULL, 0));
    assert_argument(carom_world_reserve(NULL, 1));
    assert_argument(carom_world_push(NULL, 0, 1, 1));
    assert_argument(carom_world_resize(NULL, 0, 1));
    assert_argument(carom_world_split(NULL, 0, NULL, NULL));
    assert_argument(carom_world_enable_fixture(NULL, 0, 1));
    assert_argument(carom_world_place_fixture(NULL, 0, 0, 0, 0));
    assert_argument(carom_world_set_fixture_motion(NULL, 0, NULL));
    assert_argument(carom_world_remove_fixture(NULL, 0));
    assert_argument(carom_world_set_removal_hook(NULL, NULL, NULL));
    assert_argument(carom_world_query_point(NULL, 0, 0, NULL, &found, &count));
    assert_argument(carom_world_cast_ray(NULL, 0, 0, 1, 1, NULL, &found));
    assert_argument(carom_world_predict(NULL, 0, 1, CAROM_NONE, &path));
    assert_null(carom_world_events(NULL, &count));
    assert_null(carom_world_attachment(NULL, NULL));
    assert_true(count == 0 && carom_world_time(NULL) == 0 && carom_world_steps(NULL) == 0);
    assert_true(carom_world_circle_count(NULL) == 0 && carom_world_fixture_count(NULL) == 0);
    assert_true(carom_world_material_count(NULL) == 0 && carom_world_kind_count(NULL) == 0);
    assert_int_equal(carom_world_next_attractor(NULL, 0), CAROM_NONE);
    assert_false(carom_world_settled(NULL));
    assert_int_equal(carom_world_next_fixture(NULL, 0), CAROM_NONE);
    assert_int_equal(carom_world_error_index(NULL), CAROM_NONE);
    assert_string_equal(carom_world_error(NULL), "the world is NULL");
    carom_world_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_definitions_and_results),
        cmocka_unit_test(a_missing_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
