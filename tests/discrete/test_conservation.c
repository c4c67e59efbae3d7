/* What merges and orbits keep, in either stepping. */
#include "base/maths.h"
#include "discrete/worlds.h"

/* Over the solid's factor, as are the next two. */
static double inertia(carom_circle circle) {
    return circle.mass * circle.r * circle.r;
}

static double spin_momentum(carom_circle circle) {
    return inertia(circle) * circle.spin;
}

static double spin_energy(carom_circle circle) {
    return 0.5 * spin_momentum(circle) * circle.spin;
}

/* Two circles of any size, mass and spin, which meet within two steps. */
static carom_world *closing_pair(uint64_t *seed, int variant) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    settings.stepping = variant % 2 ? CAROM_STEPPING_DISCRETE : CAROM_STEPPING_CONTINUOUS;
    settings.solid = variant / 2 % 2 ? CAROM_SOLID_DISC : CAROM_SOLID_SPHERE;
    carom_world *world = make_world(&settings);
    for (int side = -1; side <= 1; side += 2) {
        double r = pow(10, random_between(seed, -1, 1));
        carom_circle circle = ball(side * (r + 0.01), 0, r, -0.08 * side, 0);
        circle.mass = pow(10, random_between(seed, -2, 2));
        circle.spin = random_between(seed, -20, 20);
        add_circle(world, circle);
    }
    return world;
}

static carom_circle merged_in(carom_world *world) {
    assert_ok(carom_world_advance(world, 2));
    assert_int_equal(carom_world_circle_count(world), 1);
    return circle_of(world, stats_of(world).largest);
}

TEST(a_merge_keeps_the_angular_momentum_of_spin_and_gains_no_energy) {
    uint64_t seed = 1;
    for (int variant = 0; variant < 400; variant++) {
        carom_world *world = closing_pair(&seed, variant);
        double first = spin_momentum(circle_of(world, 0));
        double second = spin_momentum(circle_of(world, 1));
        double before = stats_of(world).kinetic;
        assert_near(spin_momentum(merged_in(world)), first + second,
                    1e-13 * (fabs(first) + fabs(second)));
        assert_below(stats_of(world).kinetic, before);
        carom_world_destroy(world);
    }
}

TEST(a_preset_radius_or_mass_gives_the_spin_no_energy) {
    uint64_t seed = 2;
    int smaller = 0;
    for (int variant = 0; variant < 400; variant++) {
        carom_world *world = closing_pair(&seed, variant);
        CAROM_DECLARE(carom_kind, preset);
        preset.r = pow(10, random_between(&seed, -1, 1.5));
        preset.mass = variant % 3 ? pow(10, random_between(&seed, -2, 2)) : 0;
        int32_t kind = 0;
        assert_ok(carom_world_add_kind(world, &preset, &kind));
        assert_ok(carom_world_set_touch(world, 0, 0, CAROM_TOUCH_MERGE, kind));
        carom_circle a = circle_of(world, 0);
        carom_circle b = circle_of(world, 1);
        carom_circle one = merged_in(world);
        double momentum = spin_momentum(a) + spin_momentum(b);
        double both = inertia(a) + inertia(b);
        assert_below(spin_energy(one), spin_energy(a) + spin_energy(b));
        assert_near(one.spin * fmax(inertia(one), both), momentum, 1e-12 * both);
        smaller += inertia(one) < both;
        carom_world_destroy(world);
    }
    assert_in_range(smaller, 100, 300);
}

/* It starts at its furthest, 10 from the sun, where a circular orbit has a speed of 10. */
static void follow_orbit(int32_t stepping, double dt, double speed) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_BOUNCE);
    settings.stepping = stepping;
    settings.dt = dt;
    carom_world *world = make_world(&settings);
    CAROM_DECLARE(carom_attractor, sun);
    sun.strength = 1000;
    assert_ok(carom_world_add_attractor(world, &sun, NULL));
    add_circle(world, ball(10, 0, 0.01, 0, speed));
    double furthest = 0;
    for (int turn = 0; turn < 30; turn++) {
        furthest = 0;
        for (int step = 0; step < 2 * CRM_PI / dt; step++) {
            assert_ok(carom_world_step(world));
            carom_circle moon = circle_of(world, 0);
            furthest = fmax(furthest, hypot(moon.at.x, moon.at.y));
            if (stepping == CAROM_STEPPING_DISCRETE) {
                assert_near(moon.at.x * moon.v.y - moon.at.y * moon.v.x, 10 * speed, 1e-9);
            }
        }
        assert_near(furthest, 10, 9 * dt);
    }
    carom_world_destroy(world);
}

TEST(an_orbit_holds_for_thirty_turns) {
    const double steps[] = {1.0 / 20, 1.0 / 60, 1.0 / 240};
    for (int i = 0; i < 3; i++) {
        follow_orbit(CAROM_STEPPING_DISCRETE, steps[i], 10);
        follow_orbit(CAROM_STEPPING_DISCRETE, steps[i], 8);
        follow_orbit(CAROM_STEPPING_CONTINUOUS, steps[i], 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_merge_keeps_the_angular_momentum_of_spin_and_gains_no_energy),
        cmocka_unit_test(a_preset_radius_or_mass_gives_the_spin_no_energy),
        cmocka_unit_test(an_orbit_holds_for_thirty_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
