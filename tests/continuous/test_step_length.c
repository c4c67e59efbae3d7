/* Results do not depend on dt, and no circle loses time. */
#include "stage.h"

static void coast_and_fall(double drag, double dt, double g) {
    carom_settings settings = boxed(0, 0, g);
    settings.dt = dt;
    settings.drag = drag;
    carom_world *world = stage(settings, 1, 0);
    add_ball(world, 0, 0, 0.1, 10, 0);
    while (carom_world_time(world) < 10) {
        assert_ok(carom_world_step(world));
        double time = carom_world_time(world);
        double spent = 1 - exp(-drag * time);
        carom_circle one = circle_of(world, 0);
        assert_near(one.at.x, 10 / drag * spent, 1e-3 * 10 / drag);
        assert_near(one.v.x, 10 * (1 - spent), 1e-3 * 10);
        assert_near(one.v.y, -g / drag * spent, 1e-3 * g / drag);
        assert_near(one.at.y, -g / drag * (time - spent / drag), 1e-3 * g / drag * (1 + time));
    }
    carom_world_destroy(world);
}

TEST(drag_ignores_the_frame_rate) {
    const double drags[] = {2, 0.3, 8};
    const double steps[] = {1.0 / 240, 1.0 / 30, 0.1};
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            coast_and_fall(drags[i], steps[k], 0);
            coast_and_fall(drags[i], steps[k], 10);
        }
    }
}

/* Grains of radius `r` to twice that fall in a box, until about when the last has landed. */
static double height_of_sand(double r, int steps) {
    uint64_t seed = 1;
    carom_settings settings = boxed(100 * r, 400 * r, 9.81);
    settings.dt = 0.2 * sqrt(r / 0.0005) / steps;
    carom_world *world = stage(settings, 0.3, 0.4);
    assert_ok(carom_world_record(world, 0));
    for (int row = 0; row < 75; row++) {
        for (int column = 0; column < 20; column++) {
            double x = 5 * column + random_between(&seed, 2, 3);
            double y = 5.3 * row + random_between(&seed, 2, 3.3);
            add_ball(world, x * r, y * r, r * random_between(&seed, 1, 2), 0, 0);
        }
    }
    assert_ok(carom_world_advance(world, steps));
    double potential = stats_of(world).potential;
    carom_world_destroy(world);
    return potential;
}

/* Scaled with its time, sand of any size is the same problem. */
TEST(fine_sand_needs_no_smaller_step) {
    double fine = height_of_sand(0.0005, 96);
    assert_near(height_of_sand(0.0005, 12) / fine, 1, 0.03);
    assert_near(height_of_sand(0.0005 / 4, 6) * pow(4, 4) / fine, 1, 0.03);
}

/* Circle 0 flies free, and circle 1 bounces on a shelf. */
static carom_world *far_balls(void) {
    carom_world *world = stage(boxed(0, 0, 10), 0.3, 0.3);
    add_ball(world, 1000, 0, 0.5, 10, 0);
    add_ball(world, -1000, 12, 0.5, 1, 0);
    add_fixture(world, segment(-1010, 0, -990, 0));
    return world;
}

static void add_hard_pile(carom_world *world, int count, double heavy, uint64_t seed) {
    add_fixture(world, segment(0, 0, 38.4, 0));
    add_fixture(world, segment(0, 0, 0, 99));
    add_fixture(world, segment(38.4, 0, 38.4, 99));
    for (int i = 0; i < count; i++) {
        int row = i / 32;
        double x = 0.6 + 1.2 * (i % 32) + random_between(&seed, -0.09, 0.09);
        add_weight(world, x, 0.6 + 1.2 * row, 0.5, 0, random_bits(&seed) % 2 ? heavy : 1);
    }
}

static void assert_far_balls_go_on(carom_world *world) {
    carom_world *alone = far_balls();
    assert_ok(carom_world_record(world, 0));
    for (int step = 0; step < 120; step++) {
        assert_ok(carom_world_step(world));
        assert_ok(carom_world_step(alone));
        double time = carom_world_time(world);
        assert_near(circle_of(world, 0).at.x, 1000 + 10 * time, 1e-6);
        assert_near(circle_of(world, 0).at.y, -5 * time * time, 1e-6);
        assert_near(circle_of(world, 1).at.x, circle_of(alone, 1).at.x, 1e-6);
        assert_near(circle_of(world, 1).at.y, circle_of(alone, 1).at.y, 1e-6);
    }
    carom_world_destroy(alone);
    carom_world_destroy(world);
}

TEST(a_far_ball_ignores_a_pile_of_unlike_masses) {
    carom_world *world = far_balls();
    add_hard_pile(world, 1000, 1000, 1);
    assert_far_balls_go_on(world);
}

TEST(a_far_ball_ignores_a_pile_under_a_heavy_blow) {
    carom_world *world = far_balls();
    add_hard_pile(world, 300, 1, 2);
    carom_id shot = add_weight(world, 19, 60, 3, 0, 1e4);
    assert_ok(carom_world_push(world, shot, 0, -1e4 * 100));
    assert_far_balls_go_on(world);
}

/* In unit time, among discs of radius 0.5 over 0.46 of a wrapped square. */
static double rate_of_hits(int across, double dt, int steps) {
    uint64_t seed = 3;
    carom_settings settings = boxed(1.3 * across, 1.3 * across, 0);
    settings.dt = dt;
    settings.solid = CAROM_SOLID_DISC;
    for (int side = 0; side < 4; side++) {
        settings.sides[side] = CAROM_BOUND_WRAP;
    }
    carom_world *world = stage(settings, 1, 0);
    assert_ok(carom_world_record(world, 0));
    for (int i = 0; i < across * across; i++) {
        int row = i / across;
        double angle = random_between(&seed, 0, 2 * PI);
        add_ball(world, 1.3 * (i % across + 0.5), 1.3 * (row + 0.5), 0.5, 1.4 * cos(angle),
                 1.4 * sin(angle));
    }
    double before = energy(world);
    assert_ok(carom_world_advance(world, steps));
    assert_near(energy(world) / before, 1, 1e-9);
    double rate = (double)stats_of(world).hits / (dt * steps);
    carom_world_destroy(world);
    return rate;
}

TEST(a_long_step_keeps_a_gas_going) {
    assert_near(rate_of_hits(30, 20, 1) / rate_of_hits(30, 0.1, 200), 1, 0.02);
    double usual = rate_of_hits(10, 1, 400);
    assert_near(rate_of_hits(10, 100, 4) / usual, 1, 0.02);
    assert_near(rate_of_hits(10, 4000, 1) / usual, 1, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drag_ignores_the_frame_rate),
        cmocka_unit_test(fine_sand_needs_no_smaller_step),
        cmocka_unit_test(a_far_ball_ignores_a_pile_of_unlike_masses),
        cmocka_unit_test(a_far_ball_ignores_a_pile_under_a_heavy_blow),
        cmocka_unit_test(a_long_step_keeps_a_gas_going),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
