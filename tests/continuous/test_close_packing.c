/* Circles that touch, or nearly: crystals, stacks, and impacts of one moment. */
#include "stage.h"

enum {
    ACROSS = 14,
    UP = 16
};

static carom_world *crystal(double area_fraction, double restitution, double dt) {
    uint64_t seed = 1;
    double pitch = sqrt(PI / 2 / sqrt(3) / area_fraction);
    double rise = pitch * sqrt(3) / 2;
    carom_settings settings = boxed(ACROSS * pitch, UP * rise, 0);
    settings.dt = dt;
    for (int side = 0; side < 4; side++) {
        settings.sides[side] = CAROM_BOUND_WRAP;
    }
    carom_world *world = stage(settings, restitution, 0);
    for (int row = 0; row < UP; row++) {
        for (int column = 0; column < ACROSS; column++) {
            double vx = random_between(&seed, -1.7, 1.7);
            double vy = random_between(&seed, -1.7, 1.7);
            add_ball(world, (column + 0.25 + 0.5 * (row % 2)) * pitch, (row + 0.5) * rise, 0.5, vx,
                     vy);
        }
    }
    return world;
}

/* An impact takes (1 - e) / 2 of its impulse times its speed. */
static void cool(double area_fraction, double restitution, int steps) {
    carom_world *world = crystal(area_fraction, restitution, 2.0 / steps);
    double before = energy(world);
    double taken = 0;
    for (int step = 0; step < steps; step++) {
        assert_ok(carom_world_step(world));
        int64_t count = 0;
        const carom_event *hits = carom_world_events(world, &count);
        for (int64_t i = 0; i < count; i++) {
            taken += (1 - restitution) / 2 * hits[i].impulse * hits[i].speed;
        }
    }
    assert_true(stats_of(world).hits > 20 * ACROSS * UP);
    assert_near((energy(world) + taken) / before, 1, 0.003);
    carom_world_destroy(world);
}

TEST(dense_discs_lose_only_what_restitution_takes) {
    const int steps[] = {1000, 120, 10};
    for (int i = 0; i < 3; i++) {
        cool(0.89, 0.999999, steps[i]);
        cool(0.88, 0.999, steps[i]);
        cool(0.8, 0.99, steps[i]);
    }
}

/* In a box that holds ten in a row. */
static void lay_stack(int rows, double r, double restitution, double friction) {
    carom_world *world = stage(boxed(20 * r, 60 * r, 10), restitution, friction);
    carom_id top = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < 10 - row % 2; column++) {
            top = add_ball(world, r * (1 + 2 * column + row % 2), r * (1 + row * sqrt(3)), r, 0, 0);
        }
    }
    double height = circle_of(world, top).at.y;
    for (int step = 0; step < 120; step++) {
        assert_ok(carom_world_step(world));
        assert_near(circle_of(world, top).at.y, height, 0.03 * r * rows);
    }
    assert_in_range(stats_of(world).hits, 0, top);
    assert_below(top_speed(world), 0.05 * sqrt(10 * r));
    carom_world_destroy(world);
}

TEST(a_stack_laid_at_rest_lies_still) {
    const double radii[] = {0.5, 0.03, 7};
    for (int i = 0; i < 3; i++) {
        lay_stack(10, radii[i], 1, 0);
        lay_stack(3, radii[i], 1, 0);
        lay_stack(10, radii[i], 0.5, 0.3);
        lay_stack(16, radii[i], 0, 0.5);
    }
}

typedef struct shot {
    double heading, speed, mass, restitution;
    double aside; /* of each object ball, whose radius and mass are 1 */
    int cue;      /* its id: 0, 1 or 2 */
} shot;

static carom_vec turned(double angle, double x, double y) {
    return (carom_vec){x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)};
}

static void split(const shot *given) {
    carom_world *world = stage(boxed(0, 0, 0), given->restitution, 0);
    const double sides[] = {0, 1, -1};
    for (int id = 0; id < 3; id++) {
        double side = sides[(id + 3 - given->cue) % 3];
        carom_vec at = turned(given->heading, side != 0 ? 0 : -5, side * given->aside);
        add_weight(world, at.x, at.y, 1, 0, side != 0 ? 1 : given->mass);
    }
    carom_vec push = turned(given->heading, given->mass * given->speed, 0);
    assert_ok(carom_world_push(world, given->cue, push.x, push.y));
    assert_ok(carom_world_advance(world, 60));

    double sine = given->aside / 2;
    double cosine = sqrt(1 - sine * sine);
    double impulse =
        (1 + given->restitution) * given->speed * cosine / (1 + 2 * cosine * cosine / given->mass);
    for (int id = 0; id < 3; id++) {
        double side = sides[(id + 3 - given->cue) % 3];
        carom_vec v = circle_of(world, id).v;
        v = turned(-given->heading, v.x, v.y);
        double along =
            side != 0 ? impulse * cosine : given->speed - 2 * impulse * cosine / given->mass;
        assert_near(v.x, along, 1e-7 * given->speed);
        assert_near(v.y, side * impulse * sine, 1e-7 * given->speed);
    }
    carom_world_destroy(world);
}

static void split_every_way(double heading) {
    for (int variant = 0; variant < 48; variant++) {
        split(&(shot){.heading = heading,
                      .speed = variant & 1 ? 900 : 10,
                      .mass = variant & 2 ? 5 : 1,
                      .restitution = variant & 4 ? 0.6 : 1,
                      .aside = variant & 8 ? 1.5 : 1,
                      .cue = variant / 16});
    }
}

TEST(a_split_shot_is_symmetric) {
    split_every_way(0);
}

/* Here the two times of impact differ by rounding. */
TEST(a_split_shot_is_symmetric_in_any_direction) {
    for (int i = 1; i < 8; i++) {
        split_every_way(0.83 * i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_discs_lose_only_what_restitution_takes),
        cmocka_unit_test(a_stack_laid_at_rest_lies_still),
        cmocka_unit_test(a_split_shot_is_symmetric),
        cmocka_unit_test(a_split_shot_is_symmetric_in_any_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
