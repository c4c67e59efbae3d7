/* Piles: they settle, sleep, wake, carry weight, and take blows and growth calmly. */
#include "stage.h"
#include "vessel.h"
#include "world/world.h"

static carom_world *settled_pile(int count, double restitution, uint64_t seed) {
    carom_world *world = stage(boxed(20, 60, 10), restitution, 0.3);
    add_rows(world, count, 20, &seed);
    for (int step = 0; step < 3000 && !carom_world_settled(world); step++) {
        assert_ok(carom_world_step(world));
    }
    assert_true(carom_world_settled(world));
    return world;
}

static void assert_all_in_box(carom_world *world, carom_id count, double width, double height) {
    for (carom_id id = 0; id < count; id++) {
        carom_circle one = circle_of(world, id);
        assert_near(one.at.x, width / 2, width / 2 - 0.9 * one.r);
        assert_near(one.at.y, height / 2, height / 2 - 0.9 * one.r);
    }
}

TEST(a_pile_settles_and_sleeps) {
    carom_world *world = settled_pile(200, 0.7, 1);
    assert_below(worst_overlap(world), 0.02);
    assert_ok(carom_world_advance(world, 2));
    assert_int_equal(stats_of(world).asleep, 200);
    carom_circle before = circle_of(world, 150);
    assert_ok(carom_world_advance(world, 100));
    assert_near(circle_of(world, 150).at.y, before.at.y, 0);
    carom_world_destroy(world);
}

TEST(a_pile_is_still_with_sleeping_off) {
    carom_settings settings = boxed(20, 60, 10);
    settings.sleeping = 0;
    carom_world *world = stage(settings, 0.3, 0.3);
    add_rows(world, 200, 20, &(uint64_t){2});
    assert_ok(carom_world_advance(world, 1500));
    assert_true(carom_world_settled(world));
    assert_int_equal(stats_of(world).asleep, 0);
    assert_below(stats_of(world).kinetic, 1e-3);
    assert_below(top_speed(world), 0.05);
    carom_world_destroy(world);
}

TEST(sleepers_wake_when_hit_or_undermined) {
    carom_world *world = stage(boxed(9, 30, 10), 0, 0.3);
    carom_id shelf = add_fixture(world, segment(0, 5, 9, 5));
    carom_id lower = add_ball(world, 4, 5.5, 0.5, 0, 0);
    carom_id upper = add_ball(world, 4, 6.5, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 120));
    assert_true(circle_of(world, upper).asleep);
    assert_ok(carom_world_remove_circle(world, lower));
    assert_ok(carom_world_advance(world, 150));
    assert_near(circle_of(world, upper).at.y, 5.5, 0.005);
    assert_true(circle_of(world, upper).asleep);
    assert_ok(carom_world_enable_fixture(world, shelf, 0));
    assert_ok(carom_world_advance(world, 200));
    assert_near(circle_of(world, upper).at.y, 0.5, 0.005);
    assert_true(circle_of(world, upper).asleep);
    add_ball(world, 1, 0.5, 0.5, 9, 0);
    assert_ok(carom_world_advance(world, 30));
    assert_true(circle_of(world, upper).at.x > 4.2);
    carom_world_destroy(world);
}

TEST(a_ball_that_bounces_for_ever_lets_a_far_pile_sleep) {
    carom_world *world = stage(boxed(40, 60, 10), 0, 0.3);
    add_fixture(world, segment(20, 0, 20, 60));
    carom_fixture trampoline = segment(25, 1, 35, 1);
    trampoline.material = add_material(world, plain_material(1, 0));
    add_fixture(world, trampoline);
    add_rows(world, 300, 20, &(uint64_t){3});
    add_ball(world, 30, 9, 0.5, 0, 0);
    assert_ok(carom_world_advance(world, 2000));
    assert_int_equal(stats_of(world).asleep, 300);
    carom_world_destroy(world);
}

TEST(a_stack_holds_ten_thousand_times_its_weight) {
    carom_world *world = stage(boxed(9, 9, 10), 0, 0);
    carom_id light = add_weight(world, 4, 0.5, 0.5, 0, 1);
    carom_id heavy = add_weight(world, 4, 1.5, 0.5, 0, 1e4);
    assert_ok(carom_world_advance(world, 300));
    assert_near(circle_of(world, light).at.y, 0.5, 0.03);
    assert_near(circle_of(world, heavy).at.y, 1.5, 0.06);
    carom_world_destroy(world);
}

TEST(a_ball_fired_into_a_pile_adds_no_energy) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        carom_world *world = settled_pile(120, seed % 2 ? 0.6 : 0, seed % 2);
        double fast = pow(10, 0.5 + 0.25 * (double)seed);
        add_ball(world, 7.3, 20, seed % 3 ? 0.5 : 1.5, 0.2 * fast, -fast);
        double before = energy(world);
        for (int step = 0; step < 150; step++) {
            assert_ok(carom_world_step(world));
            assert_below(energy(world) / before, 1.002);
            before = energy(world);
        }
        assert_all_in_box(world, 121, 20, 60);
        carom_world_destroy(world);
    }
}

/* The step is just long enough for the bullet to reach the floor, were the pile not there. */
static void assert_pile_stops(double fast) {
    carom_world *world = settled_pile(200, 0, 4);
    double top = 0;
    for (carom_id id = 0; id < 200; id++) {
        top = fmax(top, circle_of(world, id).at.y);
    }
    carom_settings settings = boxed(20, 60, 10);
    settings.dt = (top + 1) / fast;
    assert_ok(carom_world_set_settings(world, &settings));
    carom_id bullet = add_ball(world, 10.2, top + 1.5, 0.5, 0, -fast);
    double given = stats_of(world).kinetic;
    assert_ok(carom_world_step(world));
    assert_true(circle_of(world, bullet).at.y > top / 2);
    assert_below(-circle_of(world, bullet).v.y, 0.1 * fast);
    assert_below(stats_of(world).kinetic, 0.3 * given);
    carom_world_destroy(world);
}

TEST(a_fast_ball_does_not_pass_through_a_pile) {
    assert_pile_stops(300);
    assert_pile_stops(3000);
    assert_pile_stops(1e5);

    carom_world *world = settled_pile(200, 0, 4);
    carom_id bullet = add_ball(world, 10.2, 30, 0.5, 0, -1e5);
    assert_ok(carom_world_step(world));
    assert_below(worst_overlap(world), 0.3);
    assert_all_in_box(world, bullet + 1, 20, 60);
    int64_t count = 0;
    const carom_event *hits = carom_world_events(world, &count);
    assert_true(count > 0 && hits[0].other == bullet);
    assert_near(hits[0].speed, 0.6e5, 0.41e5);
    for (int64_t i = 0; i < count; i++) {
        if (hits[i].circle == bullet && hits[i].side == CAROM_SIDE_YMIN) {
            assert_below(hits[i].speed, 1e4);
        }
    }
    assert_below(speed(world, bullet), 1e4);
    carom_world_destroy(world);
}

TEST(a_step_that_reaches_its_bound_says_so_and_lets_nothing_out) {
    carom_world *world = stage(boxed(3, 3, 0), 1, 0);
    assert_ok(carom_world_record(world, 0));
    carom_id id = add_ball(world, 1.5, 1.5, 1, 1e12, 3e11);
    double before = energy(world);
    assert_ok(carom_world_step(world));
    assert_int_equal(stats_of(world).limited_steps, 1);
    assert_all_in_box(world, id + 1, 3, 3);
    assert_near(energy(world) / before, 1, 1e-9);
    carom_world_destroy(world);
}

TEST(a_press_goes_through_what_it_cannot_move) {
    carom_world *world = stage(boxed(12, 20, 10), 0.3, 0.3);
    add_rows(world, 100, 12, &(uint64_t){5});
    carom_motion down;
    carom_motion_init(&down, sizeof down);
    down.type = CAROM_MOTION_STEADY;
    down.velocity.y = -4;
    carom_fixture press = segment(0, 16, 12, 16);
    press.motion = &down;
    add_fixture(world, press);
    for (int step = 0; step < 300; step++) {
        assert_ok(carom_world_step(world));
        assert_all_in_box(world, 100, 12, 20);
        assert_below(top_speed(world), 150);
        assert_below(worst_overlap(world), 0.5);
    }
    assert_below(worst_overlap(world), 0.1);
    carom_world_destroy(world);
}

TEST(a_piston_lifts_a_pile) {
    carom_world *world = stage(boxed(12, 90, 10), 0, 0.1);
    carom_motion up;
    carom_motion_init(&up, sizeof up);
    up.type = CAROM_MOTION_STEADY;
    up.velocity.y = 15;
    up.start = 3;
    carom_fixture piston = segment(-1, 0.2, 13, 0.2);
    piston.motion = &up;
    add_fixture(world, piston);
    add_rows(world, 100, 12, &(uint64_t){6});
    assert_ok(carom_world_advance(world, 300));
    for (carom_id id = 0; id < 100; id++) {
        assert_true(circle_of(world, id).at.y > 30.2);
    }
    carom_world_destroy(world);
}

/* Masses span 500 to 1. Two of the heaviest have just doubled their volume. */
static carom_world *mixed_pile_with_growth(uint64_t seed) {
    carom_world *world = stage(boxed(12, 90, 10), 0.1, 0.3);
    for (int i = 0; i < 80; i++) {
        double r = i % 4 ? random_between(&seed, 0.2, 0.5) : random_between(&seed, 0.8, 1.6);
        int row = i / 3;
        add_ball(world, 2 + 4 * (i % 3) + random_between(&seed, -0.3, 0.3), 2 + 3.3 * row, r, 0, 0);
    }
    assert_ok(carom_world_advance(world, 1200));
    assert_below(worst_overlap(world), 0.05);
    assert_ok(carom_world_resize(world, 4, 1.26 * circle_of(world, 4).r));
    assert_ok(carom_world_resize(world, 8, 1.26 * circle_of(world, 8).r));
    return world;
}

TEST(a_ball_wedged_between_heavy_ones_does_not_throw_them) {
    for (uint64_t seed = 11; seed <= 18; seed++) {
        carom_world *world = mixed_pile_with_growth(seed);
        for (int step = 0; step < 90; step++) {
            carom_stats before = stats_of(world);
            assert_ok(carom_world_step(world));
            carom_stats after = stats_of(world);
            double fallen = fmax(before.potential - after.potential, 0);
            assert_below(after.kinetic - before.kinetic - fallen, 0.01 * before.potential);
        }
        carom_world_destroy(world);
    }
}

TEST(correction_ends_in_a_ball_that_an_attractor_holds_together) {
    carom_world *world = stage(boxed(0, 0, 0), 0.3, 0.3);
    CAROM_DECLARE(carom_attractor, sun);
    sun.at = (carom_vec){15, 12};
    sun.strength = 4000;
    sun.softening = 12;
    assert_ok(carom_world_add_attractor(world, &sun, NULL));
    add_rows(world, 600, 30, &(uint64_t){3});
    assert_ok(carom_world_advance(world, 240));
    assert_ok(carom_world_resize(world, 315, 0.6));
    assert_ok(carom_world_advance(world, 600));
    assert_below(worst_overlap(world), 0.03);
    carom_world_destroy(world);
}

/* The last three rest on each other, across gaps that the blow crosses at each moment of a step. */
TEST(a_blow_keeps_its_rebound_through_balls_in_contact) {
    for (int moment = 0; moment < 200; moment++) {
        carom_world *world = stage(boxed(40, 10, 10), 1, 0);
        for (int i = 0; i < 3; i++) {
            add_ball(world, 10 + 0.999 * i, 0.5, 0.5, 0, 0);
        }
        assert_ok(carom_world_advance(world, 10));
        add_ball(world, circle_of(world, 0).at.x - 1.001 - moment * 4.0 / 60 / 200, 0.5, 0.5, 4, 0);
        assert_ok(carom_world_advance(world, 3));
        assert_near(circle_of(world, 2).v.x, 4, 0.1);
        carom_world_destroy(world);
    }
}

TEST(hops_too_low_to_see_keep_their_energy_and_are_no_hits) {
    carom_world *world = stage(boxed(4, 4, 10), 1, 0);
    add_ball(world, 2, 0.5001, 0.5, 0, 0);
    double before = energy(world);
    assert_ok(carom_world_advance(world, 60));
    assert_near(energy(world), before, 1e-9);
    assert_int_equal(stats_of(world).hits, 0);
    carom_world_destroy(world);
}

TEST(gravel_that_crashes_into_a_heap_overlaps_little) {
    for (uint64_t first = 1; first <= 4; first++) {
        uint64_t seed = first;
        carom_world *world = stage(boxed(21, 90, 10), 0.3, 0.4);
        for (int i = 0; i < 150; i++) {
            int row = i / 10;
            add_ball(world, 1.05 + 2.1 * (i % 10) + random_between(&seed, -0.04, 0.04),
                     18 + 2.1 * row, 0.1 * pow(10, random_between(&seed, 0, 1)), 0, 0);
        }
        for (int step = 0; step < 240; step++) {
            assert_ok(carom_world_step(world));
            assert_below(worst_overlap(world), 0.1);
        }
        carom_world_destroy(world);
    }
}

/* As a forged snapshot might hold them. */
TEST(cached_forces_beyond_all_reason_throw_nothing) {
    for (int which = 0; which < 3; which++) {
        carom_world *world = settled_pile(60, 0.3, 1);
        carom_material rough = plain_material(0.3, 0.3);
        rough.rolling = 0.1;
        assert_ok(carom_world_set_material(world, 0, &rough));
        assert_ok(carom_world_push(world, 0, 1e-3, 0));
        for (size_t i = 0; i < world->state.contacts.count; i++) {
            crm_cached_contact *contact = &world->state.contacts.items[i];
            *(which == 0   ? &contact->force
              : which == 1 ? &contact->friction
                           : &contact->torque) = 1e164;
        }
        assert_ok(carom_world_advance(world, 10));
        assert_below(stats_of(world).kinetic, 1);
        carom_world_destroy(world);
    }
}

TEST(growth_among_unlike_sizes_throws_nothing) {
    carom_world *world = mixed_pile_with_growth(7);
    double top = 0;
    for (int step = 0; step < 300; step++) {
        assert_ok(carom_world_step(world));
        for (carom_id id = 0; id < 80; id++) {
            top = fmax(top, circle_of(world, id).v.y);
        }
    }
    assert_below(top, 3);
    assert_below(worst_overlap(world), 0.05);
    carom_world_destroy(world);
}

static carom_world *fruit_jar(int kinds) {
    carom_world *world = stage(boxed(14, 200, 10), 0.1, 0.3);
    for (int size = 0; size < kinds; size++) {
        carom_kind kind;
        carom_kind_init(&kind, sizeof kind);
        kind.r = 0.35 * pow(1.26, size);
        int32_t number = 0;
        assert_ok(carom_world_add_kind(world, &kind, &number));
        if (size) {
            assert_ok(
                carom_world_set_touch(world, number - 1, number - 1, CAROM_TOUCH_MERGE, number));
        }
    }
    return world;
}

TEST(five_hundred_fruits_settle_in_a_jar) {
    uint64_t seed = 8;
    carom_world *world = fruit_jar(10);
    carom_circle fruit;
    carom_circle_init(&fruit, sizeof fruit);
    double fastest_rise = 0;
    for (int dropped = 0; dropped < 500; dropped++) {
        fruit.kind = 1 + (int32_t)(random_bits(&seed) % 4);
        fruit.at = (carom_vec){random_between(&seed, 1, 13), 28};
        assert_ok(carom_world_add_circle(world, &fruit, NULL));
        for (int step = 0; step < 30; step++) {
            assert_ok(carom_world_step(world));
            carom_vec at[200];
            carom_vec v[200];
            carom_columns columns;
            carom_columns_init(&columns, sizeof columns);
            columns.at = &at->x;
            columns.v = &v->x;
            int64_t count = 0;
            assert_ok(carom_world_read_circles(world, 0, &columns, 200, &count));
            for (int64_t i = 0; i < count; i++) {
                assert_below(at[i].y, 28.01);
                fastest_rise = fmax(fastest_rise, v[i].y);
            }
        }
    }
    assert_ok(carom_world_advance(world, 1500));
    assert_true(carom_world_settled(world));
    assert_true(stats_of(world).merges > 300);
    assert_below(worst_overlap(world), 0.05);
    assert_below(fastest_rise, 20);
    assert_int_equal(stats_of(world).limited_steps, 0);
    carom_world_destroy(world);
}

TEST(three_touching_fruits_make_one_that_merges_on) {
    carom_world *world = fruit_jar(4);
    carom_circle fruit;
    carom_circle_init(&fruit, sizeof fruit);
    const double places[][3] = {{5, 9, 1}, {5.6, 9, 1}, {5.3, 9.5, 1}, {5.3, 8.2, 2}};
    for (int i = 0; i < 4; i++) {
        fruit.at = (carom_vec){places[i][0], places[i][1]};
        fruit.kind = (int32_t)places[i][2];
        assert_ok(carom_world_add_circle(world, &fruit, NULL));
    }
    assert_ok(carom_world_step(world));
    assert_int_equal(count_events(world, CAROM_EVENT_MERGE), 2);
    assert_int_equal(circle_of(world, 2).kind, 1);
    assert_int_equal(circle_of(world, stats_of(world).largest).kind, 3);
    carom_world_destroy(world);
}

TEST(a_deep_slippery_pile_stops_bouncing_and_sleeps) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        carom_world *world = stage(boxed(5.25, 300, 10), 0.2, 0);
        uint64_t chance = seed;
        for (int row = 0; row < 100; row++) {
            for (int column = 0; column < 5; column++) {
                double x = 1.05 * (column + 0.5) + random_between(&chance, -0.02, 0.02);
                add_ball(world, x, 1.02 * (row + 0.5), random_between(&chance, 0.35, 0.5), 0, 0);
            }
        }
        assert_ok(carom_world_advance(world, 900));
        assert_int_equal(stats_of(world).asleep, 500);
        assert_below(worst_overlap(world), 0.04);
        carom_world_destroy(world);
    }
}

TEST(balls_that_fly_over_a_large_pile_meet_at_their_own_moments) {
    carom_world *world = stage(boxed(1000, 40, 10), 0.5, 0);
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 1000; column++) {
            add_ball(world, 0.5 + column, 0.5 + row, 0.5, 0, 0);
        }
    }
    for (int pair = 0; pair < 40; pair++) {
        add_ball(world, 10 + 20 * pair, 20, 0.5, 4, 0);
        add_ball(world, 11.1 + 20.04 * pair, 20, 0.5, 0, 0);
    }
    assert_ok(carom_world_advance(world, 30));
    assert_true(stats_of(world).contacts > 4000);
    for (int pair = 0; pair < 40; pair++) {
        carom_circle struck = circle_of(world, 5001 + 2 * pair);
        double since = 0.5 - (0.1 + 0.04 * pair) / 4;
        assert_near(struck.at.x, 11.1 + 20.04 * pair + 3 * since, 1e-9);
        assert_near(struck.at.y, 20 - 5 * 0.5 * 0.5, 1e-9);
    }
    carom_world_destroy(world);
}

/* A material that resists rolling takes every body off the solver's short way for one part. */
static carom_world *stacks_on_each_shape(bool long_way) {
    carom_world *world = stage(boxed(40, 20, 10), 0, 0.3);
    carom_material unused = plain_material(0, 0);
    unused.rolling = long_way ? 0.1 : 0;
    add_material(world, unused);
    add_fixture(world, segment(8, 5, 14, 5));
    add_fixture(world, disc(20, 3, 2));
    carom_motion lift = steady_motion(0.2, 0.3, 0, 0);
    carom_fixture shelf = segment(27, 5, 33, 5);
    shelf.motion = &lift;
    add_fixture(world, shelf);
    for (int stack = 0; stack < 4; stack++) {
        double x = stack ? 10 * stack : 3, y = stack ? 5.5 : 0.5;
        add_ball(world, x, y, 0.5, 0.3, 0);
        add_ball(world, x, y + 1, 0.5, 0.3, 0);
    }
    assert_ok(carom_world_advance(world, 20));
    return world;
}

TEST(a_piled_ball_on_one_part_moves_as_it_would_among_many) {
    carom_world *short_way = stacks_on_each_shape(false), *long_way = stacks_on_each_shape(true);
    assert_int_equal(stats_of(short_way).contacts, 8);
    for (carom_id id = 0; id < 8; id++) {
        carom_circle got = circle_of(short_way, id), want = circle_of(long_way, id);
        assert_near(got.at.x, want.at.x, 1e-6);
        assert_near(got.at.y, want.at.y, 1e-6);
        assert_near(got.spin, want.spin, 1e-5);
    }
    carom_world_destroy(short_way);
    carom_world_destroy(long_way);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_settles_and_sleeps),
        cmocka_unit_test(a_pile_is_still_with_sleeping_off),
        cmocka_unit_test(sleepers_wake_when_hit_or_undermined),
        cmocka_unit_test(a_ball_that_bounces_for_ever_lets_a_far_pile_sleep),
        cmocka_unit_test(a_stack_holds_ten_thousand_times_its_weight),
        cmocka_unit_test(a_ball_fired_into_a_pile_adds_no_energy),
        cmocka_unit_test(a_fast_ball_does_not_pass_through_a_pile),
        cmocka_unit_test(a_step_that_reaches_its_bound_says_so_and_lets_nothing_out),
        cmocka_unit_test(a_press_goes_through_what_it_cannot_move),
        cmocka_unit_test(a_piston_lifts_a_pile),
        cmocka_unit_test(a_ball_wedged_between_heavy_ones_does_not_throw_them),
        cmocka_unit_test(correction_ends_in_a_ball_that_an_attractor_holds_together),
        cmocka_unit_test(a_blow_keeps_its_rebound_through_balls_in_contact),
        cmocka_unit_test(hops_too_low_to_see_keep_their_energy_and_are_no_hits),
        cmocka_unit_test(gravel_that_crashes_into_a_heap_overlaps_little),
        cmocka_unit_test(cached_forces_beyond_all_reason_throw_nothing),
        cmocka_unit_test(growth_among_unlike_sizes_throws_nothing),
        cmocka_unit_test(five_hundred_fruits_settle_in_a_jar),
        cmocka_unit_test(three_touching_fruits_make_one_that_merges_on),
        cmocka_unit_test(a_deep_slippery_pile_stops_bouncing_and_sleeps),
        cmocka_unit_test(balls_that_fly_over_a_large_pile_meet_at_their_own_moments),
        cmocka_unit_test(a_piled_ball_on_one_part_moves_as_it_would_among_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
