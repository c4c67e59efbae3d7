/* What wakes a circle at rest, what leaves it asleep, and the contacts that hold it. */
#include "worlds.h"

enum {
    LEFT,
    RIGHT,
    TOP
};

/* LEFT and RIGHT lie on shelves with their own ids, and TOP lies on LEFT. */
static carom_world *sleeping_world(int32_t sides) {
    carom_world *world = boxed_world(100, sides, -10);
    deaden(world);
    add_wall(world, (carom_vec){0, 10}, (carom_vec){5, 10});
    add_wall(world, (carom_vec){50, 10}, (carom_vec){60, 10});
    add_ball(world, 1, 11, 1);
    add_ball(world, 55, 11, 1);
    add_ball(world, 1, 13, 1);
    assert_ok(carom_world_advance(world, 300));
    assert_true(carom_world_settled(world));
    assert_int_equal(stats_of(world).asleep, 3);
    return world;
}

#define assert_wakes(call, left, right)                                                            \
    do {                                                                                           \
        carom_world *world = clone_of(asleep);                                                     \
        assert_ok(call);                                                                           \
        assert_int_equal(carom_world_settled(world), !(left) && !(right));                         \
        assert_int_equal(circle_of(world, LEFT).asleep, !(left));                                  \
        assert_int_equal(circle_of(world, RIGHT).asleep, !(right));                                \
        carom_world_destroy(world);                                                                \
    } while (0)

TEST(a_change_to_a_circle_wakes_it_unless_only_its_looks_change) {
    carom_world *asleep = sleeping_world(CAROM_BOUND_NONE);
    assert_wakes(carom_world_push(world, RIGHT, 1, 0), false, true);
    assert_wakes(carom_world_resize(world, RIGHT, 0.5), false, true);
    assert_wakes(carom_world_split(world, RIGHT, NULL, NULL), false, true);
    carom_circle circle = circle_of(asleep, RIGHT);
    circle.color = 0xff0000;
    circle.user = 5;
    assert_wakes(carom_world_set_circle(world, RIGHT, &circle), false, false);
    circle.gravity_scale = -1;
    assert_wakes(carom_world_set_circle(world, RIGHT, &circle), false, true);
    carom_world_destroy(asleep);
}

TEST(a_fixture_wakes_those_near_where_it_was_and_where_it_is) {
    carom_world *asleep = sleeping_world(CAROM_BOUND_WRAP);
    assert_wakes(carom_world_remove_fixture(world, RIGHT), false, true);
    assert_wakes(carom_world_enable_fixture(world, LEFT, 0), true, false);
    assert_wakes(carom_world_enable_fixture(world, LEFT, 1), false, false);
    assert_wakes(carom_world_place_fixture(world, RIGHT, 0, 0, 0), false, false);
    assert_wakes(carom_world_place_fixture(world, RIGHT, 0, 50, 0), false, true);
    assert_wakes(carom_world_place_fixture(world, RIGHT, -52, 1, 0), true, true);
    CAROM_DECLARE(carom_fixture, peg);
    peg.r = 1;
    peg.at = (carom_vec){30, 11};
    assert_wakes(carom_world_add_fixture(world, &peg, NULL), false, false);
    assert_wakes(carom_world_set_fixture(world, RIGHT, &peg), false, true);
    peg.at.x = 99.5;
    assert_wakes(carom_world_add_fixture(world, &peg, NULL), true, false);
    carom_world_destroy(asleep);
}

TEST(many_edits_wake_just_those_that_each_would) {
    carom_world *world = boxed_world(1, CAROM_BOUND_NONE, 0);
    for (int y = 0; y < 20; y++) {
        for (int x = 0; x < 20; x++) {
            add_ball(world, 10 * x, 10 * y, 1);
        }
    }
    assert_ok(carom_world_advance(world, 300));
    for (carom_id id = 0; id < 400; id += 3) {
        carom_vec at = circle_of(world, id).at;
        add_peg(world, at.x + 1.5, at.y, 0.5);
    }
    for (carom_id id = 0; id < 400; id++) {
        assert_int_equal(circle_of(world, id).asleep, id % 3 != 0);
    }
    carom_world_destroy(world);
}

TEST(rules_wake_all_but_only_if_they_change) {
    carom_world *asleep = sleeping_world(CAROM_BOUND_NONE);
    carom_settings settings = settings_of(asleep);
    settings.merge_order = CAROM_ORDER_GAIN;
    assert_wakes(carom_world_set_settings(world, &settings), false, false);
    settings.gravity.x = 1;
    assert_wakes(carom_world_set_settings(world, &settings), true, true);
    CAROM_DECLARE(carom_material, material);
    assert_wakes(carom_world_add_material(world, &material, NULL), false, false);
    assert_wakes(carom_world_set_material(world, 0, &material), true, true);
    assert_ok(carom_world_get_material(asleep, 0, &material));
    assert_wakes(carom_world_set_material(world, 0, &material), false, false);
    assert_wakes(carom_world_set_touch(world, 0, 0, CAROM_NONE, CAROM_NONE), false, false);
    assert_wakes(carom_world_set_touch(world, 0, 0, CAROM_TOUCH_PASS, CAROM_NONE), true, true);
    CAROM_DECLARE(carom_attractor, attractor);
    assert_wakes(carom_world_add_attractor(world, &attractor, NULL), true, true);
    carom_world_destroy(asleep);
}

TEST(a_stack_falls_when_its_shelf_goes) {
    carom_world *world = sleeping_world(CAROM_BOUND_NONE);
    assert_ok(carom_world_remove_fixture(world, LEFT));
    assert_ok(carom_world_advance(world, 60));
    assert_near(circle_of(world, TOP).at.y, 13 - 5, 0.2);
    assert_true(circle_of(world, RIGHT).asleep);
    carom_world_destroy(world);
}

TEST(a_circle_falls_when_the_one_under_it_goes) {
    carom_world *world = sleeping_world(CAROM_BOUND_NONE);
    assert_ok(carom_world_remove_circle(world, LEFT));
    assert_false(carom_world_settled(world));
    assert_ok(carom_world_advance(world, 300));
    assert_true(carom_world_settled(world));
    assert_near(circle_of(world, TOP).at.y, 11, 0.01);
    carom_world_destroy(world);
}

static void set_masses(carom_world *world, double mass) {
    for (carom_id id = LEFT; id <= TOP; id++) {
        carom_circle circle = circle_of(world, id);
        circle.mass = mass;
        assert_ok(carom_world_set_circle(world, id, &circle));
    }
}

TEST(circles_that_are_made_much_lighter_stay_at_rest) {
    const double masses[] = {1e12, 1e30, 1e100};
    for (size_t i = 0; i < COUNT(masses); i++) {
        carom_world *world = sleeping_world(CAROM_BOUND_NONE);
        set_masses(world, masses[i]);
        assert_ok(carom_world_advance(world, 300));
        set_masses(world, 1);
        assert_ok(carom_world_advance(world, 2));
        assert_near(stats_of(world).kinetic, 0, 1e-4);
        assert_near(circle_of(world, TOP).at.y, 13, 0.05);
        carom_world_destroy(world);
    }
}

TEST(contacts_carry_the_weight) {
    carom_world *world = sleeping_world(CAROM_BOUND_NONE);
    double weight = 10 * circle_of(world, TOP).mass;
    const carom_contact *contacts = NULL;
    int64_t count = 0;
    assert_ok(carom_world_query_contacts(world, &contacts, &count));
    assert_int_equal(count, 3);
    assert_true(contacts[0].circle == LEFT && contacts[0].other == TOP);
    assert_near(contacts[0].normal.y, -1, 1e-9);
    assert_near(contacts[0].force, weight, 0.02 * weight);
    assert_true(contacts[1].circle == LEFT && contacts[1].fixture == LEFT);
    assert_near(contacts[1].at.y, 10, 1e-9);
    assert_near(contacts[1].gap, 0, 0.01);
    assert_near(contacts[1].force, 2 * weight, 0.04 * weight);

    assert_ok(carom_world_remove_circle(world, TOP));
    assert_ok(carom_world_remove_fixture(world, RIGHT));
    assert_ok(carom_world_query_contacts(world, &contacts, &count));
    assert_true(count == 1 && stats_of(world).contacts == 1);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_to_a_circle_wakes_it_unless_only_its_looks_change),
        cmocka_unit_test(a_fixture_wakes_those_near_where_it_was_and_where_it_is),
        cmocka_unit_test(many_edits_wake_just_those_that_each_would),
        cmocka_unit_test(rules_wake_all_but_only_if_they_change),
        cmocka_unit_test(a_stack_falls_when_its_shelf_goes),
        cmocka_unit_test(a_circle_falls_when_the_one_under_it_goes),
        cmocka_unit_test(circles_that_are_made_much_lighter_stay_at_rest),
        cmocka_unit_test(contacts_carry_the_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
