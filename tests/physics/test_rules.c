/* Rules that act inside the step: breaking, `then`, touch rules and contact events. */
#include "play.h"

#define KINDS "'kinds': {'a': {}, 'b': {}}"
#define LINE(x) "'shape': 'segment', 'from': [" #x ", -1], 'to': [" #x ", 1]"
#define SLOW_BALL "{'at': [0, 0], 'r': 0.1, 'v': [1, 0], 'kind': 'a'}"

TEST(a_brick_gives_its_hits_and_no_more_to_a_crowd) {
    FOR_STEPPING(stepping) {
        carom_world *world =
            played("'stepping': '%s', 'steps': 90, 'on_touch': 'pass', 'fixtures': [{" LINE(
                       1) ", 'breaks_after': 3}], 'scatter': [{'count': 50, 'r': 0.1, 'drift': [1, "
                          "0], 'region': {'min': [0, -0.9], 'max': [0.005, 0.9]}}]",
                   stepping);
        carom_fixture_state brick = fixture_state_of(world, 0);
        assert_true(brick.hits == 3 && brick.hits_left == 0 && !brick.enabled);
        int through = 0;
        for (carom_id id = 0; id < 50; id++) {
            through += circle_of(world, id).v.x > 0;
        }
        assert_int_equal(through, 47);
        assert_ok(carom_world_enable_fixture(world, 0, 1));
        assert_int_equal(fixture_state_of(world, 0).hits_left, 3);
        carom_world_destroy(world);
    }
}

TEST(a_brick_breaks_in_mid_step) {
    carom_world *world = played("'dt': 0.1, 'steps': 1, 'fixtures': [{" LINE(0) "}, {" LINE(
        1) ", 'breaks_after': 3}], 'circles': [{'at': [0.5, 0], 'r': 0.1, 'v': [1000, 0]}]");
    assert_near(circle_of(world, 0).at.x, 95.7, 1e-9);
    carom_world_destroy(world);
}

/* The shelf breaks at t = 3, which is in mid-step. */
TEST(sleepers_fall_at_the_moment_that_their_shelf_breaks) {
    carom_world *world =
        played("'dt': 0.07, 'steps': 42, 'gravity': [0, -10], 'materials': {'default': "
               "{'restitution': 0}}, 'fixtures': [{'shape': 'segment', 'from': [-9, 0], 'to': [9, "
               "0], 'breaks_after': 1}], 'circles': [{'at': [-5, 0.5], 'r': 0.5}, {'at': [-2, "
               "0.5], 'r': 0.5}, {'at': [-2, 1.5], 'r': 0.5}, {'at': [5, 45.5], 'r': 0.5}]");
    assert_true(circle_of(world, 0).asleep && circle_of(world, 2).asleep);
    assert_ok(carom_world_advance(world, 8));
    for (carom_id id = 0; id < 3; id++) {
        assert_near(circle_of(world, id).v.y, -5, 0.01);
    }
    carom_world_destroy(world);
}

TEST(a_prediction_breaks_only_its_own_bricks) {
    FOR_STEPPING(stepping) {
        carom_world *world =
            world_of("'stepping': '%s', " KINDS
                     ", 'fixtures': [{" LINE(1) ", 'breaks_after': 1}], 'circles': [" SLOW_BALL "]",
                     stepping);
        CAROM_DECLARE(carom_path, path);
        for (int round = 0; round < 2; round++) {
            assert_ok(carom_world_predict(world, 0, 90, CAROM_NONE, &path));
            assert_int_equal(path.event_count, 1);
            assert_near(path.event_velocities[0].x, -1, 1e-12);
        }
        assert_true(fixture_state_of(world, 0).enabled);
        carom_world_destroy(world);
    }
}

TEST(a_pocket_or_a_spike_removes_a_ball_and_is_named) {
    FOR_STEPPING(stepping) {
        for (int senses = 0; senses < 2; senses++) {
            carom_world *world =
                played("'stepping': '%s', " KINDS ", 'fixtures': [{" LINE(
                           1) ", 'then': 'remove', 'sensor': %s}], 'circles': [" SLOW_BALL "]",
                       stepping, senses ? "true" : "false");
            carom_event lost = event_of(world, CAROM_EVENT_LOST, 0);
            assert_true(lost.fixture == 0 && lost.side == CAROM_NONE);
            assert_near(lost.time, 0.9, *stepping == 'd' ? 0.017 : 1e-9);
            carom_fixture_state state = fixture_state_of(world, 0);
            assert_true(state.enters == senses && state.exits == senses && state.hits == !senses);
            assert_true(stats_of(world).circles == 0 && stats_of(world).lost == 1);
            carom_world_destroy(world);
        }
    }
}

TEST(a_ramp_gives_a_kind_with_its_presets) {
    FOR_STEPPING(stepping) {
        carom_world *world = played(
            "'stepping': '%s', 'steps': 240, 'kinds': {'a': {'mass': 1}, 'b': {'r': 0.2, 'color': "
            "'#123456'}}, 'fixtures': [{" LINE(1) ", 'sensor': true, 'then': {'become': 'b'}}, "
                                                  "{" LINE(2) ", 'only': 'a'}, {" LINE(
                                                      3) ", 'only': 'b'}], 'circles': [" SLOW_BALL
                                                         "]",
            stepping);
        carom_circle ball = circle_of(world, 0);
        assert_true(ball.kind == 2 && ball.r == 0.2 && ball.color == 0x123456);
        assert_near(ball.mass, 8, 1e-12);
        assert_true(fixture_state_of(world, 1).hits == 0 && fixture_state_of(world, 2).hits == 1);
        carom_world_destroy(world);
    }
}

TEST(a_portal_moves_a_ball_and_turns_its_velocity_and_roll) {
    FOR_STEPPING(stepping) {
        carom_world *world =
            played("'stepping': '%s', 'steps': 120, 'floor': {'g': 1}, 'fixtures': [{" LINE(
                       1) ", 'sensor': true, 'then': {'shift': [0, 50], 'turn_degrees': 90}}], "
                          "'circles': [{'at': [0, 0], 'r': 0.1, 'v': [1, 0], 'roll': [2, 0]}]",
                   stepping);
        carom_circle ball = circle_of(world, 0);
        assert_below(vec_length(vec_sub(ball.at, (vec){0.9, 51.1})),
                     *stepping == 'd' ? 0.03 : 1e-9);
        assert_near(ball.roll.y, 2, 1e-12);
        assert_true(fixture_state_of(world, 0).enters == 1 &&
                    fixture_state_of(world, 0).exits == 1);
        carom_world_destroy(world);
    }
}

TEST(a_portal_does_not_send_back_what_arrives_in_it) {
    FOR_STEPPING(stepping) {
        carom_world *world = played(
            "'stepping': '%s', 'steps': 180, " KINDS
            ", 'fixtures': [{" LINE(1) ", 'sensor': true, 'then': {'shift': [10, 0]}}, {" LINE(
                11) ", 'sensor': true, 'then': {'shift': [-10, 0]}}], 'circles': [" SLOW_BALL "]",
            stepping);
        assert_near(circle_of(world, 0).at.x, 13, 1e-9);
        carom_world_destroy(world);
    }
}

TEST(a_portal_into_a_pocket_ends_there) {
    FOR_STEPPING(stepping) {
        carom_world *world = played(
            "'stepping': '%s', " KINDS ", 'fixtures': [{" LINE(
                1) ", 'sensor': true, 'then': {'shift': [10, 0]}}, {'shape': 'disc', 'at': [11, "
                   "0], 'r': 1, 'sensor': 'center', 'then': 'remove'}], 'circles': [" SLOW_BALL "]",
            stepping);
        assert_near(event_of(world, CAROM_EVENT_LOST, 0).time, 0.9, 0.017);
        carom_world_destroy(world);
    }
}

/* Each portal puts the ball just short of itself, so that it comes again at once. */
TEST(a_loop_of_portals_cannot_hang_a_step) {
    FOR_STEPPING(stepping) {
        for (int digits = 3; digits <= 18; digits += 3) {
            carom_world *world = world_of(
                "'stepping': '%s', " KINDS ", 'fixtures': [{" LINE(
                    1) ", 'sensor': true, 'then': {'shift': [-1e-%d, 0]}}], 'circles': [" SLOW_BALL
                       "]",
                stepping, digits);
            assert_ok(carom_world_record(world, 0));
            assert_ok(carom_world_advance(world, 58));
            assert_near(circle_of(world, 0).at.x, 0.93, 0.04);
            carom_world_destroy(world);
        }
    }
}

TEST(rules_that_undo_each_other_cannot_hang_a_step) {
    FOR_STEPPING(stepping) {
        carom_world *world = played(
            "'stepping': '%s', 'steps': 120, " KINDS
            ", 'fixtures': [{" LINE(1) ", 'sensor': true, 'only': 'a', 'then': {'become': 'b'}}, "
                                       "{" LINE(1) ", 'sensor': true, 'only': 'b', 'then': "
                                                   "{'become': 'a'}}], 'circles': [" SLOW_BALL "]",
            stepping);
        assert_near(circle_of(world, 0).at.x, 2, 1e-9);
        assert_below(count_events(world, CAROM_EVENT_ENTER), 100);
        assert_int_equal(count_events(world, CAROM_EVENT_ENTER),
                         count_events(world, CAROM_EVENT_EXIT));
        carom_world_destroy(world);
    }
}

/* A circle of radius 1 goes through the place of one of radius r, whose rim it reaches at 9 - r. */
static carom_world *meeting(const char *stepping, const char *rule, double r) {
    return played("'stepping': '%s', %s, " KINDS
                  ", 'touch': [{'between': ['a', 'b'], %s}], 'circles': [{'at': [0, 0], 'r': %g, "
                  "'kind': 'a'}, {'at': [10, 0], 'r': 1, 'v': [-1, 0], 'kind': 'b'}]",
                  stepping, *stepping == 'd' ? "'dt': 0.01, 'steps': 2000" : "'dt': 20, 'steps': 1",
                  rule, r);
}

static double slack(const char *stepping) {
    return *stepping == 'd' ? 0.0101 : 1e-9;
}

TEST(only_a_larger_cell_eats_and_only_at_a_depth) {
    FOR_STEPPING(stepping) {
        carom_world *world = meeting(stepping, "'do': 'merge', 'min_ratio': 1.1, 'depth': 0.5", 2);
        assert_near(event_of(world, CAROM_EVENT_MERGE, 0).time, 8, slack(stepping));
        carom_world_destroy(world);
        world = meeting(stepping, "'do': 'merge', 'min_ratio': 1.1, 'depth': 0.5", 1.05);
        assert_near(event_of(world, CAROM_EVENT_HIT, 0).time, 7.95, slack(stepping));
        carom_world_destroy(world);
        world = meeting(stepping, "'do': 'merge', 'min_ratio': 1.1, 'else': 'pass'", 1.05);
        assert_int_equal(count_events(world, CAROM_EVENT_ALL), 0);
        carom_world_destroy(world);
        world = meeting(stepping, "'do': 'pass', 'min_ratio': 1.1, 'else': 'merge'", 1.05);
        assert_int_equal(count_events(world, CAROM_EVENT_MERGE), 1);
        carom_world_destroy(world);
    }
}

TEST(circles_sense_each_other_from_a_depth) {
    FOR_STEPPING(stepping) {
        carom_world *world = meeting(stepping, "'do': 'sense', 'depth': 0.25", 2);
        carom_event enter = event_of(world, CAROM_EVENT_ENTER, 0);
        assert_true(enter.circle == 0 && enter.other == 1 && enter.fixture == CAROM_NONE);
        assert_near(enter.time, 7.5, slack(stepping));
        assert_near(event_of(world, CAROM_EVENT_EXIT, 0).time, 12.5, slack(stepping));
        assert_int_equal(count_events(world, CAROM_EVENT_ALL), 2);
        carom_world_destroy(world);
    }
}

TEST(a_sensing_ends_when_either_is_removed_or_the_rule_is) {
    FOR_STEPPING(stepping) {
        for (int ending = 0; ending < 3; ending++) {
            carom_world *first =
                played("'stepping': '%s', 'steps': 60, " KINDS
                       ", 'touch': [{'between': ['a', 'a'], 'do': 'sense'}], 'circles': [{'at': "
                       "[0, 0], 'r': 1, 'kind': 'a'}, {'at': [1, 0], 'r': 1, 'kind': 'a'}]",
                       stepping);
            assert_int_equal(count_events(first, CAROM_EVENT_ALL), 1);
            assert_ok(ending < 2
                          ? carom_world_remove_circle(first, ending)
                          : carom_world_set_touch(first, 1, 1, CAROM_TOUCH_PASS, CAROM_NONE));
            carom_world *world = restored_from(first);
            assert_ok(carom_world_advance(world, 3));
            assert_int_equal(count_events(world, CAROM_EVENT_ALL), 1);
            assert_int_equal(event_of(world, CAROM_EVENT_EXIT, 0).other, 1);
            carom_world_destroy(first);
            carom_world_destroy(world);
        }
    }
}

TEST(two_vanish_and_a_third_is_left) {
    FOR_STEPPING(stepping) {
        carom_world *world =
            played("'stepping': '%s', 'on_touch': 'vanish', 'circles': [{'at': [0, 0], 'r': 1}, "
                   "{'at': [5, 0], 'r': 1, 'v': [-1, 0]}, {'at': [-5, 0], 'r': 1, 'v': [1, 0]}]",
                   stepping);
        carom_event first = event_of(world, CAROM_EVENT_LOST, 0),
                    second = event_of(world, CAROM_EVENT_LOST, 1);
        assert_true(first.other == second.circle && second.other == first.circle);
        assert_true(stats_of(world).circles == 1 && stats_of(world).lost == 2);
        carom_world_destroy(world);
    }
}

TEST(rolling_over_a_fixture_is_one_contact_and_one_release) {
    carom_world *world =
        played("'steps': 150, 'gravity': [0, -10], 'contact_events': true, 'materials': "
               "{'default': {'restitution': 0.2}}, 'fixtures': [{'shape': 'segment', 'from': [-5, "
               "0], 'to': [0, 0]}, {'shape': 'chain', 'points': [[0, 0], [1, 0], [2, 0], [3, "
               "0]]}], 'circles': [{'at': [-1, 0.2], 'r': 0.2, 'v': [2, 0]}]");
    assert_true(count_events(world, CAROM_EVENT_CONTACT) == 2 &&
                count_events(world, CAROM_EVENT_RELEASE) == 2);
    carom_event contact = event_of(world, CAROM_EVENT_CONTACT, 1);
    assert_int_equal(contact.fixture, 1);
    assert_near(contact.time, 0.5, 0.03);
    assert_near(contact.normal.y, 1, 1e-9);
    assert_near(event_of(world, CAROM_EVENT_RELEASE, 1).time, 2, 0.03);
    carom_world_destroy(world);
}

TEST(an_event_has_its_circles_velocity_afterwards) {
    FOR_STEPPING(stepping) {
        carom_world *world = played(
            "'stepping': '%s', 'materials': {'default': {'restitution': 0.5}}, 'fixtures': [{" LINE(
                -1) "}], 'circles': [{'at': [0, 0], 'r': 0.1, 'v': [1, 0], 'mass': 1}, {'at': [1, "
                    "0], 'r': 0.1, 'v': [-3, 0], 'mass': 1}], 'steps': 45",
            stepping);
        int64_t count = 0;
        const carom_vec *v = carom_world_event_velocities(world, &count);
        assert_int_equal(count, 2);
        assert_near(v[0].x, -2, 1e-12);
        assert_near(v[1].x, 1, 1e-12);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brick_gives_its_hits_and_no_more_to_a_crowd),
        cmocka_unit_test(a_brick_breaks_in_mid_step),
        cmocka_unit_test(sleepers_fall_at_the_moment_that_their_shelf_breaks),
        cmocka_unit_test(a_prediction_breaks_only_its_own_bricks),
        cmocka_unit_test(a_pocket_or_a_spike_removes_a_ball_and_is_named),
        cmocka_unit_test(a_ramp_gives_a_kind_with_its_presets),
        cmocka_unit_test(a_portal_moves_a_ball_and_turns_its_velocity_and_roll),
        cmocka_unit_test(a_portal_does_not_send_back_what_arrives_in_it),
        cmocka_unit_test(a_portal_into_a_pocket_ends_there),
        cmocka_unit_test(a_loop_of_portals_cannot_hang_a_step),
        cmocka_unit_test(rules_that_undo_each_other_cannot_hang_a_step),
        cmocka_unit_test(only_a_larger_cell_eats_and_only_at_a_depth),
        cmocka_unit_test(circles_sense_each_other_from_a_depth),
        cmocka_unit_test(a_sensing_ends_when_either_is_removed_or_the_rule_is),
        cmocka_unit_test(two_vanish_and_a_third_is_left),
        cmocka_unit_test(rolling_over_a_fixture_is_one_contact_and_one_release),
        cmocka_unit_test(an_event_has_its_circles_velocity_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
