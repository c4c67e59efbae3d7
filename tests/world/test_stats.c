/* Statistics and the hash, and the exact sums behind them. */
#include "world/sum.h"
#include "worlds.h"

TEST(sums_are_exact) {
    crm_sum sum = {0};
    assert_near(crm_sum_total(&sum), 0, 0);
    uint64_t seed = 3;
    double terms[500];
    for (size_t i = 0; i < COUNT(terms); i++) {
        terms[i] = ldexp(random_between(&seed, -1, 1), (int)random_between(&seed, -1074, 1024));
        crm_sum alone = {0};
        crm_sum_add(&alone, terms[i]);
        assert_near(crm_sum_total(&alone), terms[i], 0);
        crm_sum_add(&sum, terms[i]);
    }
    crm_sum_add(&sum, -0.1);
    for (size_t i = 0; i < COUNT(terms); i++) {
        crm_sum_add(&sum, -terms[i]);
    }
    assert_near(crm_sum_total(&sum), -0.1, 0);
}

TEST(sums_of_blocks_are_exact) {
    uint64_t seed = 4;
    for (int trial = 0; trial < 2000; trial++) {
        double top = random_between(&seed, -1074, 1024), range = trial % 200;
        double terms[CRM_SUM_BLOCK];
        crm_sum sum = {0};
        for (int i = 0; i < CRM_SUM_BLOCK; i++) {
            terms[i] = ldexp(random_between(&seed, trial % 3 - 2, trial % 3) / 2,
                             (int)random_between(&seed, top - range, top));
            crm_sum_add(&sum, -terms[i]);
        }
        crm_sum_add_block(&sum, terms);
        assert_near(crm_sum_total(&sum), 0, 0);
    }
}

TEST(statistics_follow_their_formulas) {
    carom_world *world = boxed_world(100, CAROM_BOUND_NONE, -10);
    CAROM_DECLARE(carom_circle, ball);
    ball.at.y = 3;
    ball.v = (carom_vec){3, -4};
    ball.r = 2;
    ball.mass = 6;
    ball.spin = 5;
    assert_ok(carom_world_add_circle(world, &ball, NULL));
    ball.gravity_scale = -0.5;
    assert_ok(carom_world_add_circle(world, &ball, NULL));
    carom_stats stats = stats_of(world);
    assert_near(stats.kinetic, 2 * (75 + 120), 1e-12);
    assert_near(stats.potential, 180 - 90, 0);
    assert_true(stats.momentum.x == 36 && stats.momentum.y == -48);
    assert_near(stats.volume, 64 * PI / 3, 1e-13);
    assert_true(stats.circles == 2 && stats.largest_r == 2 && stats.largest == 0);

    carom_settings settings = settings_of(world);
    settings.solid = CAROM_SOLID_DISC;
    assert_ok(carom_world_set_settings(world, &settings));
    assert_near(stats_of(world).kinetic, 2 * (75 + 150), 1e-12);
    assert_near(stats_of(world).volume, 8 * PI, 1e-13);
    carom_world_destroy(world);
}

TEST(slots_and_ranks_change_neither_statistics_nor_hash_nor_snapshot) {
    carom_world *shuffled = boxed_world(100, CAROM_BOUND_NONE, -10);
    uint64_t seed = 5;
    for (int i = 0; i < 300; i++) {
        carom_id id = add_ball(shuffled, 0, random_between(&seed, 0, 1e6), 1 + i % 7);
        set_velocity(shuffled, id, random_between(&seed, -1e3, 1e3), 0);
    }
    for (carom_id id = 0; id < 300; id += 3) {
        assert_ok(carom_world_remove_circle(shuffled, id));
    }
    carom_world *in_order = restored_from(shuffled);
    carom_stats stats[] = {stats_of(shuffled), stats_of(in_order)};
    snapshot saved[] = {snapshot_of(shuffled), snapshot_of(in_order)};
    assert_memory_equal(&stats[0], &stats[1], sizeof *stats);
    assert_int_equal(hash_of(shuffled), hash_of(in_order));
    assert_memory_equal(saved[0].bytes, saved[1].bytes, saved[0].size);
    free(saved[0].bytes);
    free(saved[1].bytes);
    carom_world_destroy(shuffled);
    carom_world_destroy(in_order);
}

TEST(the_hash_tells_which_circle_has_which_value) {
    carom_world *worlds[] = {empty_world(), empty_world()};
    for (int i = 0; i < 2; i++) {
        add_ball(worlds[i], i, 0, 1);
        add_ball(worlds[i], 1 - i, 0, 1);
    }
    assert_int_not_equal(hash_of(worlds[0]), hash_of(worlds[1]));
    carom_world_destroy(worlds[0]);
    carom_world_destroy(worlds[1]);
}

TEST(a_discrete_world_has_settled_when_nothing_will_move) {
    carom_world *world = empty_world();
    carom_settings settings = settings_of(world);
    settings.stepping = CAROM_STEPPING_DISCRETE;
    assert_ok(carom_world_set_settings(world, &settings));
    carom_id ball = add_ball(world, 0, 0, 1);
    assert_true(carom_world_settled(world));
    set_velocity(world, ball, 1e-9, 0);
    assert_false(carom_world_settled(world));
    set_velocity(world, ball, 0, 0);
    settings.gravity.y = -1;
    assert_ok(carom_world_set_settings(world, &settings));
    assert_false(stats_of(world).settled);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_are_exact),
        cmocka_unit_test(sums_of_blocks_are_exact),
        cmocka_unit_test(statistics_follow_their_formulas),
        cmocka_unit_test(slots_and_ranks_change_neither_statistics_nor_hash_nor_snapshot),
        cmocka_unit_test(the_hash_tells_which_circle_has_which_value),
        cmocka_unit_test(a_discrete_world_has_settled_when_nothing_will_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
