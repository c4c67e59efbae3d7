#include "world/world.h"
#include "worlds.h"

TEST(a_circle_takes_its_own_values_then_its_kinds_then_the_defaults) {
    carom_world *world = empty_world();
    carom_circle plain = circle_of(world, add_ball(world, 1, 2, 3));
    assert_near(plain.mass, 36 * PI, 1e-12);
    assert_int_equal(plain.color, CAROM_DEFAULT_COLOR);

    CAROM_DECLARE(carom_material, material);
    CAROM_DECLARE(carom_kind, kind);
    assert_ok(carom_world_add_material(world, &material, &kind.material));
    kind.r = 2;
    kind.mass = 5;
    kind.color = 0x123456;
    kind.gravity_scale = -1;
    CAROM_DECLARE(carom_circle, circle);
    assert_ok(carom_world_add_kind(world, &kind, &circle.kind));
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_circle(world, &circle, &id));
    carom_circle preset = circle_of(world, id);
    assert_true(preset.r == 2 && preset.mass == 5 && preset.gravity_scale == -1);
    assert_true(preset.color == 0x123456 && preset.material == 1);

    circle.r = 4;
    circle.gravity_scale = 0;
    circle.color = circle.material = 0;
    circle.user = UINT64_MAX;
    assert_ok(carom_world_set_circle(world, id, &circle));
    carom_circle own = circle_of(world, id);
    assert_true(own.r == 4 && own.mass == 5 && own.gravity_scale == 0);
    assert_true(own.color == 0 && own.material == 0 && own.user == UINT64_MAX);
    carom_world_destroy(world);
}

#define REFUSE_CIRCLE(change, words)                                                               \
    do {                                                                                           \
        carom_circle bad = circle_of(world, 0);                                                    \
        bad.change;                                                                                \
        assert_invalid(world, carom_world_add_circle(world, &bad, NULL), words);                   \
        assert_invalid(world, carom_world_set_circle(world, 0, &bad), words);                      \
    } while (0)

TEST(bad_circles_are_refused_by_name) {
    carom_world *world = empty_world();
    add_ball(world, 0, 0, 1);
    REFUSE_CIRCLE(r = 0, "r must");
    REFUSE_CIRCLE(r = 1e-31, "r must");
    REFUSE_CIRCLE(at.x = NAN, "at must");
    REFUSE_CIRCLE(v.y = 1e31, "v must");
    REFUSE_CIRCLE(mass = -1, "mass");
    REFUSE_CIRCLE(spin = INFINITY, "spin");
    REFUSE_CIRCLE(gravity_scale = -INFINITY, "gravity_scale");
    REFUSE_CIRCLE(color = 0x1000000, "color");
    REFUSE_CIRCLE(material = 1, "material");
    REFUSE_CIRCLE(kind = -1, "kind");
    assert_invalid(world, carom_world_add_circle(world, NULL, NULL), "the circle is NULL");
    carom_world_destroy(world);
}

TEST(writing_back_what_was_read_changes_nothing) {
    carom_world *world = busy_world(CAROM_STEPPING_CONTINUOUS, NULL);
    add_ball(world, 1, 19, 1e-30);
    assert_ok(carom_world_advance(world, 50));
    assert_true(stats_of(world).merges > 0);
    uint64_t before = hash_of(world);
    for (carom_id id = 0; id < 25; id++) {
        CAROM_DECLARE(carom_circle, circle);
        if (carom_world_get_circle(world, id, &circle) == CAROM_OK) {
            assert_ok(carom_world_set_circle(world, id, &circle));
        }
    }
    assert_int_equal(hash_of(world), before);
    carom_world_destroy(world);
}

TEST(ids_are_never_given_twice_and_the_id_table_stays_small) {
    carom_world *world = empty_world();
    for (carom_id id = 0; id < 50000; id++) {
        assert_int_equal(add_ball(world, (double)id, 0, 1), id);
        if (id % 1000) {
            assert_ok(carom_world_remove_circle(world, id));
        }
    }
    assert_true(world->state.circles.ids.capacity < 1000);
    CAROM_DECLARE(carom_circle, circle);
    for (carom_id id = -1000; id < 51000; id++) {
        bool alive = id >= 0 && id < 50000 && id % 1000 == 0;
        assert_int_equal(carom_world_get_circle(world, id, &circle),
                         alive ? CAROM_OK : CAROM_ERROR_NOT_FOUND);
        assert_true(!alive || circle.at.x == (double)id);
    }
    assert_missing(world, carom_world_remove_circle(world, INT64_MIN));
    assert_missing(world, carom_world_remove_circle(world, INT64_MAX));
    carom_world_destroy(world);
}

TEST(a_removed_circle_gets_its_exit_however_many_come_and_go) {
    carom_world *world = empty_world();
    add_sensor(world, 0, 0, 1);
    assert_ok(carom_world_remove_circle(world, add_ball(world, 9, 9, 1)));
    carom_id ball = add_ball(world, 0, 0, 1);
    assert_ok(carom_world_step(world));
    assert_ok(carom_world_remove_circle(world, ball));
    for (int i = 0; i < 2000; i++) {
        assert_ok(carom_world_remove_circle(world, add_ball(world, 9, 9, 1)));
    }
    carom_world *worlds[] = {world, restored_from(world), clone_of(world)};
    for (int i = 0; i < 3; i++) {
        assert_ok(carom_world_step(worlds[i]));
        assert_int_equal(count_events(worlds[i], CAROM_EVENT_EXIT), 1);
        assert_int_equal(carom_world_events(worlds[i], NULL)->circle, ball);
        carom_world_destroy(worlds[i]);
    }
}

TEST(arrays_are_added_whole_or_not_at_all) {
    carom_world *world = empty_world();
    add_ball(world, 0, 0, 1);
    carom_id ids[3] = {-5, -5, -5};
    CAROM_DECLARE(carom_columns, columns);
    columns.id = ids;
    columns.at = (double[]){1, 2, 3, 4, 5, 6};
    columns.r = (double[]){1, 2, -3};
    assert_invalid(world, carom_world_add_circles(world, &columns, 3), "r must");
    assert_int_equal(carom_world_error_index(world), 2);
    assert_int_equal(ids[0], -5);
    assert_refused(world, carom_world_add_circles(world, &columns, INT64_MAX), CAROM_ERROR_LIMIT,
                   "a world holds at most");
    columns.r[2] = 3;
    assert_ok(carom_world_add_circles(world, &columns, 3));
    assert_true(ids[0] == 1 && ids[2] == 3);
    assert_near(circle_of(world, 3).at.y, 6, 0);
    carom_world_destroy(world);
}

TEST(reserving_gives_just_the_room_asked_for) {
    carom_world *world = empty_world();
    assert_ok(carom_world_reserve(world, 5000));
    for (int i = 0; i < 5000; i++) {
        add_ball(world, i, 0, 1);
    }
    assert_int_equal(world->state.circles.capacity, 5000);
    assert_int_equal(world->state.circles.ids.capacity, 5000);
    assert_refused(world, carom_world_reserve(world, CAROM_MAX_CIRCLES + 1), CAROM_ERROR_LIMIT,
                   "a");
    carom_world_destroy(world);
}

TEST(arrays_are_read_in_pages_by_id) {
    carom_world *world = empty_world();
    for (int i = 0; i < 6; i++) {
        add_ball(world, 10 * i, -i, 1 + i);
    }
    assert_ok(carom_world_remove_circles(world, (carom_id[]){2, 0}, 2));
    carom_id ids[3];
    double at[6];
    double r[3];
    CAROM_DECLARE(carom_columns, columns);
    columns.id = ids;
    columns.at = at;
    columns.r = r;
    int64_t count = 0;
    assert_ok(carom_world_read_circles(world, 0, &columns, 3, &count));
    assert_true(count == 3 && ids[0] == 1 && ids[1] == 3 && ids[2] == 4);
    assert_true(at[2] == 30 && at[3] == -3 && r[2] == 5);
    assert_ok(carom_world_read_circles(world, ids[2] + 1, &columns, 3, &count));
    assert_true(count == 1 && ids[0] == 5);
    carom_world_destroy(world);
}

TEST(arrays_are_written_and_removed_whole_or_not_at_all) {
    carom_world *world = empty_world();
    add_ball(world, 0, 0, 1);
    add_ball(world, 5, 0, 2);
    CAROM_DECLARE(carom_columns, columns);
    columns.v = (double[]){1, 2, 3, NAN};
    assert_invalid(world, carom_world_write_circles(world, &columns, 2), "the id column");
    columns.id = (carom_id[]){1, 0};
    assert_invalid(world, carom_world_write_circles(world, &columns, 2), "v must");
    assert_int_equal(carom_world_error_index(world), 1);
    columns.v[3] = 4;
    assert_ok(carom_world_write_circles(world, &columns, 2));
    assert_true(circle_of(world, 1).v.y == 2 && circle_of(world, 1).r == 2);
    assert_near(circle_of(world, 0).v.x, 3, 0);

    assert_missing(world, carom_world_remove_circles(world, (carom_id[]){0, 9}, 2));
    assert_invalid(world, carom_world_remove_circles(world, (carom_id[]){0, 1, 0}, 3), "ids names");
    assert_int_equal(carom_world_error_index(world), 2);
    carom_world_destroy(world);
}

TEST(a_push_divides_by_mass_and_a_resize_keeps_density) {
    carom_world *world = empty_world();
    carom_id ball = add_ball(world, 0, 0, 1);
    double mass = circle_of(world, ball).mass;
    assert_ok(carom_world_push(world, ball, 2 * mass, -mass));
    assert_true(circle_of(world, ball).v.x == 2 && circle_of(world, ball).v.y == -1);
    assert_ok(carom_world_resize(world, ball, 2));
    assert_near(circle_of(world, ball).mass, 8 * mass, 1e-13);
    assert_invalid(world, carom_world_push(world, ball, NAN, 0), "the impulse");
    assert_invalid(world, carom_world_resize(world, ball, 0), "r must");
    carom_world_destroy(world);
}

static void check_split(int32_t solid, double share) {
    carom_world *world = empty_world();
    carom_settings settings = settings_of(world);
    settings.solid = solid;
    assert_ok(carom_world_set_settings(world, &settings));
    carom_id old = add_ball(world, 0, 0, 2);
    set_velocity(world, old, 1, -3);
    carom_stats before = stats_of(world);
    CAROM_DECLARE(carom_split, split);
    split.share = share;
    split.direction = (carom_vec){0, -7};
    split.speed = 4;
    carom_id fresh = CAROM_NONE;
    assert_ok(carom_world_split(world, old, &split, &fresh));
    carom_circle stays = circle_of(world, old);
    carom_circle leaves = circle_of(world, fresh);
    assert_near(stats_of(world).volume, before.volume, 1e-13);
    assert_near(stats_of(world).momentum.y, before.momentum.y, 1e-13);
    assert_near(leaves.mass, share * before.volume, 1e-13);
    assert_near(stays.mass * stays.at.y + leaves.mass * leaves.at.y, 0, 1e-13);
    assert_near(leaves.v.y - stays.v.y, -4, 1e-14);
    assert_true(leaves.at.y > -2 && leaves.at.y < 0 && stays.at.y < 2);
    carom_world_destroy(world);
}

TEST(a_split_keeps_volume_momentum_and_the_centre_of_mass) {
    const double shares[] = {0.001, 0.5, 0.9};
    for (size_t i = 0; i < COUNT(shares); i++) {
        check_split(CAROM_SOLID_SPHERE, shares[i]);
        check_split(CAROM_SOLID_DISC, shares[i]);
    }
}

TEST(split_parts_stay_apart_for_the_time_given) {
    carom_world *world = boxed_world(6, CAROM_BOUND_WALL, 0);
    carom_settings settings = settings_of(world);
    settings.on_touch = CAROM_TOUCH_MERGE;
    assert_ok(carom_world_set_settings(world, &settings));
    carom_id ball = add_ball(world, 3, 3, 1);
    CAROM_DECLARE(carom_split, split);
    split.share = 1;
    assert_invalid(world, carom_world_split(world, ball, &split, NULL), "share");
    split.share = 0.5;
    split.speed = 20;
    split.rejoin_after = 1;
    assert_ok(carom_world_split(world, ball, &split, NULL));
    assert_ok(carom_world_advance(world, 59));
    assert_int_equal(carom_world_circle_count(world), 2);
    assert_ok(carom_world_advance(world, 30));
    assert_int_equal(carom_world_circle_count(world), 1);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_takes_its_own_values_then_its_kinds_then_the_defaults),
        cmocka_unit_test(bad_circles_are_refused_by_name),
        cmocka_unit_test(writing_back_what_was_read_changes_nothing),
        cmocka_unit_test(ids_are_never_given_twice_and_the_id_table_stays_small),
        cmocka_unit_test(a_removed_circle_gets_its_exit_however_many_come_and_go),
        cmocka_unit_test(arrays_are_added_whole_or_not_at_all),
        cmocka_unit_test(reserving_gives_just_the_room_asked_for),
        cmocka_unit_test(arrays_are_read_in_pages_by_id),
        cmocka_unit_test(arrays_are_written_and_removed_whole_or_not_at_all),
        cmocka_unit_test(a_push_divides_by_mass_and_a_resize_keeps_density),
        cmocka_unit_test(a_split_keeps_volume_momentum_and_the_centre_of_mass),
        cmocka_unit_test(split_parts_stay_apart_for_the_time_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
