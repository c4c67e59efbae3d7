/* Moving fixtures hold what they carry, and give each blow once. */
#include "vessel.h"

static const double DT = 1.0 / 60;

static void ride_in_a_corner(int corners, double spin, double r, double restitution) {
    vessel shape = {.corners = corners, .radius = sqrt(32)};
    carom_world *world = stage(boxed(0, 0, 0), restitution, 0);
    carom_motion motion = steady_motion(0, 0, spin, 0);
    add_vessel(world, &shape, &motion);
    double inset = r / cos(PI / corners);
    double x = (shape.radius - inset) * cos(PI / corners);
    double y = (shape.radius - inset) * sin(PI / corners);
    add_ball(world, x, y, r, -spin * y, spin * x);
    for (int step = 0; step < 60; step++) {
        assert_ok(carom_world_step(world));
        carom_vec at = circle_of(world, 0).at;
        assert_near(hypot(at.x, at.y), shape.radius - inset, 0.056 * inset);
    }
    carom_world_destroy(world);
}

TEST(a_ball_stays_in_the_corner_of_a_spinning_box) {
    const double spins[] = {4, 10, -17, 30, 100};
    const int corners[] = {4, 3, 6};
    for (int i = 0; i < 5; i++) {
        for (int k = 0; k < 3; k++) {
            ride_in_a_corner(corners[k], spins[i], 0.5, 1);
            ride_in_a_corner(corners[k], spins[i], 0.1, 0.3);
        }
    }
}

static void shake(double vx, double vy, double stroke, uint64_t seed) {
    vessel shape = {.corners = 4, .radius = sqrt(32)};
    carom_world *world = stage(boxed(0, 0, 10), 0.3, 0.3);
    carom_motion motion = paddle_motion(vx, vy);
    add_vessel(world, &shape, &motion);
    fill_vessel(world, &shape, 100, &seed);
    for (int i = 0; i <= 16; i++) {
        assert_ok(carom_world_press(world, 0, i < 16 ? 1 - 2 * (i % 2) : 0, 1 + i * stroke));
    }
    while (carom_world_time(world) < 1.5 + 16 * stroke) {
        assert_ok(carom_world_step(world));
        assert_int_equal(count_escapes(world, &shape), 0);
    }
    carom_world_destroy(world);
}

TEST(a_shaken_box_keeps_its_balls) {
    shake(32, 24, 0.25, 1);
    shake(0, 15, 0.11, 2);
    shake(-150, 60, 0.043, 3);
}

/* Balls of radius 0.5 stand in a column on it. */
static carom_world *loaded_plunger(const carom_motion *motion, double restitution, int balls) {
    carom_world *world = stage(boxed(0, 0, 10), restitution, 0);
    carom_fixture plunger = segment(-1, 0, 1, 0);
    plunger.motion = motion;
    add_fixture(world, plunger);
    for (int i = 0; i < balls; i++) {
        add_ball(world, 0, 0.5 + i, 0.5, 0, 0);
    }
    return world;
}

static void fire(double pace, double restitution, double start) {
    carom_motion motion = steady_motion(0, pace, 0, start);
    motion.until = start + 0.05;
    carom_world *world = loaded_plunger(&motion, restitution, 1);
    assert_ok(carom_world_advance(world, (int64_t)(start / DT) + 12));
    double launch = circle_of(world, 0).v.y + 10 * (carom_world_time(world) - start);
    assert_near(launch, (1 + restitution) * pace, fmax(0.1, pace / 200));
    assert_int_equal(stats_of(world).hits, 1);
    carom_world_destroy(world);
}

TEST(a_plunger_fires_alike_at_any_moment) {
    const double starts[] = {1, 1 + 1e-9, 1.001, 1 + 0.37 * DT, 1 + DT - 1e-9, 0.0521, 4.007};
    const double speeds[] = {20, 5, 400};
    for (int i = 0; i < 7; i++) {
        for (int k = 0; k < 3; k++) {
            fire(speeds[k], 0.5, starts[i]);
            fire(speeds[k], 0.25, starts[i]);
            fire(speeds[k], 1, starts[i]);
        }
    }
}

static void lift(int balls, double pace, double start) {
    carom_motion motion = steady_motion(0, pace, 0, start);
    carom_world *world = loaded_plunger(&motion, 0, balls);
    assert_ok(carom_world_advance(world, (int64_t)(start / DT) + 2));
    for (int step = 0; step < 20; step++) {
        assert_ok(carom_world_step(world));
        for (carom_id id = 0; id < balls; id++) {
            assert_near(circle_of(world, id).v.y, pace, pace / 12);
        }
    }
    assert_near(circle_of(world, 0).at.y, 0.5 + pace * (carom_world_time(world) - start), 0.25);
    carom_world_destroy(world);
}

TEST(a_plunger_gives_a_dead_stack_its_own_speed) {
    const int heights[] = {7, 1, 2, 20};
    const double starts[] = {2, 2 + 0.6 * DT, 0.205};
    for (int i = 0; i < 4; i++) {
        for (int k = 0; k < 3; k++) {
            lift(heights[i], 6, starts[k]);
            lift(heights[i], 90, starts[k]);
        }
    }
}

/* The wall stands at x = 0 and moves towards +x. */
static carom_vec rebound(int32_t stepping, const carom_material *felt, double wall_speed,
                         carom_vec v) {
    carom_settings settings = boxed(0, 0, 0);
    settings.stepping = stepping;
    carom_world *world = stage(settings, 1, 0);
    carom_motion motion = steady_motion(wall_speed, 0, 0, 0);
    carom_fixture wall = segment(0, -5, 0, 5);
    wall.material = add_material(world, *felt);
    wall.motion = wall_speed != 0 ? &motion : NULL;
    add_fixture(world, wall);
    add_ball(world, 1, 0, 0.2, v.x, v.y);
    assert_ok(carom_world_advance(world, 30));
    assert_true(stats_of(world).hits > 0);
    v = circle_of(world, 0).v;
    carom_world_destroy(world);
    return v;
}

static void compare_steppings(const carom_material *felt, double wall_speed, carom_vec v) {
    carom_vec exact = rebound(CAROM_STEPPING_CONTINUOUS, felt, wall_speed, v);
    carom_vec textbook = rebound(CAROM_STEPPING_DISCRETE, felt, wall_speed, v);
    assert_near(textbook.x, exact.x, 1e-9);
    assert_near(textbook.y, exact.y, 1e-9);
}

TEST(both_steppings_agree_on_one_impact) {
    for (int variant = 0; variant < 24; variant++) {
        carom_material felt = plain_material(variant & 1 ? 0.6 : 1, 0);
        felt.falloff = variant & 2 ? 0.05 : 0;
        felt.kick = variant & 4 ? 3 : 0;
        felt.kick_above = 4;
        felt.damping = (double[]){0.5, 0.9, 1}[variant / 8];
        compare_steppings(&felt, 5, (carom_vec){0, 0});
        compare_steppings(&felt, 2, (carom_vec){-1, 1});
        compare_steppings(&felt, 0, (carom_vec){-7, 2});
        compare_steppings(&felt, -2, (carom_vec){-8, -1});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_stays_in_the_corner_of_a_spinning_box),
        cmocka_unit_test(a_shaken_box_keeps_its_balls),
        cmocka_unit_test(a_plunger_fires_alike_at_any_moment),
        cmocka_unit_test(a_plunger_gives_a_dead_stack_its_own_speed),
        cmocka_unit_test(both_steppings_agree_on_one_impact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
