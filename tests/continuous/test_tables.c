/* Random closed tables, at every scale and speed: no escape, no overlap, no energy gained. */
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    CORNERS = 7,
    BALLS = 6
};

typedef struct table {
    carom_world *world;
    double scale;
    bool round;
    carom_vec corners[CORNERS];
} table;

static bool is_inside(const table *t, carom_vec at) {
    if (t->round) {
        return hypot(at.x, at.y) < 10 * t->scale;
    }
    bool inside = false;
    for (int i = 0; i < CORNERS; i++) {
        carom_vec a = t->corners[i];
        carom_vec b = t->corners[(i + 1) % CORNERS];
        inside ^=
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

static void add_outline(table *t, uint64_t *seed) {
    carom_fixture outline = arc(0, 0, 10 * t->scale, 17, 377);
    if (!t->round) {
        for (int i = 0; i < CORNERS; i++) {
            double angle = (i + random_between(seed, -0.3, 0.3)) * 2 * PI / CORNERS;
            double out = random_between(seed, 5, 12) * t->scale;
            t->corners[i] = (carom_vec){out * cos(angle), out * sin(angle)};
        }
        outline.shape = CAROM_SHAPE_CHAIN;
        outline.r = 0;
        outline.points = t->corners;
        outline.point_count = CORNERS;
        outline.closed = 1;
    }
    add_fixture(t->world, outline);
}

static void add_obstacle(const table *t, uint64_t *seed) {
    double x = random_between(seed, -8, 8) * t->scale;
    double y = random_between(seed, -8, 8) * t->scale;
    double size = random_between(seed, 0.05, 2.5) * t->scale;
    double angle = random_between(seed, 0, 360);
    carom_fixture tapered = segment(x, y, x + 2 * size * cos(angle), y + 2 * size * sin(angle));
    tapered.r = random_bits(seed) % 2 ? 0 : 0.3 * size;
    tapered.r_to = 0.3 * tapered.r;
    const carom_fixture choices[] = {disc(x, y, 0.5 * size), tapered,
                                     arc(x, y, size, angle, angle + random_between(seed, 10, 300))};
    add_fixture(t->world, choices[random_bits(seed) % 3]);
}

/* The deepest that anything else is in a circle at this place, or -1 if nothing touches it. */
static double depth_at(carom_world *world, carom_vec at, double r, carom_id itself) {
    const carom_found *found = NULL;
    int64_t count = 0;
    assert_ok(carom_world_query_overlap(world, at.x, at.y, r, NULL, &found, &count));
    double depth = -1;
    for (int64_t i = 0; i < count; i++) {
        if (found[i].circle == CAROM_NONE || found[i].circle != itself) {
            depth = fmax(depth, -found[i].distance);
        }
    }
    return depth;
}

static table make_table(uint64_t *seed, double restitution, double friction,
                        double radii_a_second) {
    table t = {.scale = pow(10, random_between(seed, -3, 3)), .round = random_bits(seed) % 3 == 0};
    t.world = stage(boxed(0, 0, random_bits(seed) % 3 ? 10 * t.scale : 0), restitution, friction);
    assert_ok(carom_world_record(t.world, 0));
    add_outline(&t, seed);
    for (int i = 0; i < 10; i++) {
        add_obstacle(&t, seed);
    }
    while (carom_world_circle_count(t.world) < BALLS) {
        carom_vec at = {random_between(seed, -10, 10) * t.scale,
                        random_between(seed, -10, 10) * t.scale};
        double r = random_between(seed, 0.2, 0.6) * t.scale;
        double angle = random_between(seed, 0, 2 * PI);
        if (is_inside(&t, at) && depth_at(t.world, at, r, CAROM_NONE) < 0) {
            add_ball(t.world, at.x, at.y, r, radii_a_second * r * cos(angle),
                     radii_a_second * r * sin(angle));
        }
    }
    return t;
}

/* Energies are compared with all that the balls could have: their speed, and a fall down the table.
 */
static void play(table *t, int steps, double most_overlap, double most_gain, double most_loss) {
    carom_settings settings = boxed(0, 0, 0);
    assert_ok(carom_world_get_settings(t->world, &settings));
    double first = energy(t->world);
    double plenty =
        stats_of(t->world).kinetic - settings.gravity.y * stats_of(t->world).volume * 10 * t->scale;
    double lowest = first;
    for (int step = 0; step < steps; step++) {
        assert_ok(carom_world_step(t->world));
        for (carom_id id = 0; id < BALLS; id++) {
            carom_circle one = circle_of(t->world, id);
            assert_true(is_inside(t, one.at));
            assert_below(depth_at(t->world, one.at, one.r, id) / one.r, most_overlap);
        }
        double now = energy(t->world);
        assert_below((now - lowest) / plenty, most_gain);
        assert_below((first - now) / plenty, most_loss);
        lowest = fmin(lowest, now);
    }
    assert_int_equal(stats_of(t->world).limited_steps, 0);
    carom_world_destroy(t->world);
}

/* CAROM_TABLES in the environment asks for more of them. */
static uint64_t table_count(void) {
    const char *asked = getenv("CAROM_TABLES");
    return asked ? strtoull(asked, NULL, 10) : 60;
}

TEST(elastic_tables_keep_their_energy) {
    for (uint64_t number = 0; number < table_count(); number++) {
        uint64_t seed = number;
        double radii_a_second = pow(10, random_between(&seed, 1.5, 6));
        table t = make_table(&seed, 1, 0, radii_a_second);
        play(&t, radii_a_second > 1e4 ? 2 : 60, 1e-6, 1e-9, 1e-9);
    }
}

TEST(lossy_tables_gain_no_energy) {
    for (uint64_t number = 0; number < table_count(); number++) {
        uint64_t seed = 1000000 + number;
        double radii_a_second = pow(10, random_between(&seed, 0, 6));
        double restitution = fmax(random_between(&seed, -0.2, 0.95), 0);
        double friction = fmax(random_between(&seed, -0.3, 0.8), 0);
        table t = make_table(&seed, restitution, friction, radii_a_second);
        play(&t, radii_a_second > 1e4 ? 10 : 300, 0.1, 3e-3, INFINITY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elastic_tables_keep_their_energy),
        cmocka_unit_test(lossy_tables_gain_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
