/* Seeded random tables with every feature. For more seeds, see take_seeds. A single seed
 * prints its scenes. */
#include "play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum temper {
    TAME,    /* few balls, and nothing but what is exact at any dt */
    PASSIVE, /* also all that can store energy or take it away */
    DRIVEN   /* also all that can give it */
} temper;

typedef struct table {
    uint64_t seed;
    temper temper;
    bool has_floor;
    char keys[12000];
} table;

__attribute__((format(printf, 2, 3))) static void say(table *made, const char *format, ...) {
    size_t used = strlen(made->keys);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made->keys + used, sizeof made->keys - used, format, arguments);
    va_end(arguments);
}

static int pick(table *made, int count) {
    return (int)(random_bits(&made->seed) % (uint64_t)count);
}

/* One number a call, since arguments are evaluated in no fixed order. */
static void say_number(table *made, const char *key, double low, double high) {
    say(made, ", '%s': %.4f", key, random_between(&made->seed, low, high));
}

static void say_pair(table *made, const char *key, double size) {
    double x = random_between(&made->seed, -size, size);
    say(made, ", '%s': [%.4f, %.4f]", key, x, random_between(&made->seed, -size, size));
}

static void say_sensor(table *made, double x) {
    say(made, "{'shape': 'ellipse', 'at': [%g, 0], 'r': [0.9, 1.2], 'sensor': %s", x,
        pick(made, 2) ? "true" : "'center'");
    switch (pick(made, 3 + (int)made->temper)) {
    case 0:
        say(made, ", 'zone': {'floor': {'g': 10, 'sliding': 0.5, 'rolling': 0.05}}");
        break;
    case 1:
        say(made, pick(made, 2) ? ", 'then': {'become': 'b'}" : ", 'only': 'b', 'then': 'remove'");
        break;
    case 2:
        /* Level, so as to give no energy, and to where there is no fixture. */
        say(made, ", 'then': {'shift': [%g, 0], 'turn_degrees': 70}", -x);
        break;
    case 3:
        say(made, ", 'zone': {'drag': 3}");
        break;
    default:
        say(made, ", 'zone': {'drag': 1");
        say_pair(made, "gravity", 20);
        say_pair(made, "wind", 9);
        say(made, "}");
    }
}

static void say_solid(table *made, double x) {
    if (pick(made, 2)) {
        say(made, "{'shape': 'curve', 'r': 0.05, 'points': [[%g, -1], [%g, 0], [%g, 0], [%g, 1]]",
            x, x + 1, x - 1, x);
    } else {
        say(made, "{'shape': 'segment', 'r': 0.05, 'from': [%g, -1], 'to': [%g, 1]", x, x);
    }
    switch (pick(made, 2 + 2 * (int)made->temper)) {
    case 0:
        say(made, ", 'breaks_after': %d", 1 + pick(made, 3));
        break;
    case 1:
        say(made, ", 'motion': {'pivot': [%g, 0], 'inertia': 2}", x);
        break;
    case 2:
        say(made, ", 'motion': {'pivot': [%g, 0.2], 'inertia': 0.3, 'limits_degrees': [-20, 50]}",
            x);
        break;
    case 3:
        say(made, ", 'motion': {'pivot': [%g, 0], 'inertia': 1, 'spring': 20", x);
        say_number(made, "damping", 0, 1);
        say(made, "}");
        break;
    case 4:
        say_number(made, "surface_speed", -9, 9);
        break;
    default:
        say(made, ", 'motion': {'period': 0.3");
        say_pair(made, "amplitude", 0.2);
        say(made, "}");
    }
}

/* Fixture 0 is the rim: the ellipse with radii 8 and 5, or a curve within 0.1% of it. */
static void say_fixtures(table *made) {
    static const double places[] = {-5.2, -2.6, 2.6, 5.2};
    say(made, pick(made, 2)
                  ? ", 'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': [8, 5]}"
                  : ", 'fixtures': [{'shape': 'curve', 'closed': true, 'points': [[8, 0], [8, "
                    "2.76], [4.42, 5], [0, 5], [-4.42, 5], [-8, 2.76], [-8, 0], [-8, -2.76], "
                    "[-4.42, -5], [0, -5], [4.42, -5], [8, -2.76], [8, 0]]}");
    for (size_t i = 0; i < COUNT(places); i++) {
        say(made, ", ");
        (pick(made, 2) ? say_sensor : say_solid)(made, places[i]);
        say(made, "}");
    }
    say(made, "]");
}

static void say_circles(table *made, bool rolls) {
    int count = made->temper == TAME ? 3 : 14;
    for (int i = 0; i < count; i++) {
        say(made, "%s{'at': [%g, %g], 'kind': '%c', 'mass': 1", i ? ", " : ", 'circles': [",
            1.3 * ((i + 3) % 7 - 3), i % 2 ? 2.4 : -2.4, i % 3 ? 'a' : 'b');
        say_number(made, "r", 0.15, 0.35);
        say_number(made, "spin", -20, 20);
        say_pair(made, "v", 9);
        if (rolls) {
            say_pair(made, "roll", 9);
        }
        if (made->temper == DRIVEN && i % 4 == 0) {
            say_pair(made, "thrust", 9);
            say_number(made, "growth", -0.15, 0.1);
        }
        say(made, "}");
    }
    say(made, "]");
}

static table table_for(uint64_t seed, temper sort) {
    static const char *const rules[] = {
        "'do': 'sense', 'depth': 0.2", "'do': 'vanish', 'min_ratio': 1.8",
        "'do': 'merge', 'min_ratio': 1.3, 'depth': 0.3, 'else': 'sense'", "'do': 'bounce'"};
    table made = {.seed = seed, .temper = sort};
    bool spheres = pick(&made, 4) > 0;
    made.has_floor = pick(&made, 3) > 0;
    say(&made, "'contact_events': true, 'solid': '%s', 'kinds': {'a': {}, 'b': {}}",
        spheres ? "sphere" : "disc");
    say(&made, ", 'touch': [{'between': ['a', 'b'], %s}], 'materials': {'default': {'falloff': 0",
        rules[pick(&made, COUNT(rules))]);
    say_number(&made, "restitution", sort == TAME ? 0.8 : 0.2, 1);
    say_number(&made, "friction", 0, 0.4);
    say(&made, "}}");
    if (made.has_floor) {
        say(&made, ", 'floor': {'g': 10, 'sliding': 0.2, 'rolling': 0.02, 'spinning': 0.05}");
    }
    if (sort != TAME && pick(&made, 2)) {
        say(&made, ", 'gravity': [0, %d]", made.has_floor ? -1 : -10);
    }
    if (sort == DRIVEN && pick(&made, 3) == 0) {
        say(&made, ", 'drag': 0.1, 'drag_exponent': 1, 'temperature': 1, 'wind': [2, 0]");
    }
    say_fixtures(&made);
    say_circles(&made, spheres && made.has_floor);
    if (first_seed == last_seed) {
        printf("{%s}\n", made.keys);
    }
    return made;
}

/* The mass-weighted height by which circles will be lifted out of the fixtures that they overlap.
 */
static double lift_to_come(carom_world *world) {
    const carom_contact *contacts = NULL;
    int64_t count = 0;
    assert_ok(carom_world_query_contacts(world, &contacts, &count));
    double sum = 0;
    for (const carom_contact *each = contacts; count-- > 0; each++) {
        if (each->fixture != CAROM_NONE && each->gap < 0) {
            sum -= circle_of(world, each->circle).mass * each->gap * each->normal.y;
        }
    }
    return sum;
}

/* Two balls on the ground merge into one whose centre must stand higher than theirs, so a ball's
 * height is that of its lowest point, once it is clear of fixtures. Heights count from under the
 * rim, so that a ball that is removed takes energy with it. */
static double energy_of(carom_world *world) {
    CAROM_DECLARE(carom_settings, settings);
    assert_ok(carom_world_get_settings(world, &settings));
    double masses[16], radii[16];
    int64_t count = 0;
    assert_ok(carom_world_read_circles(
        world, 0, &(carom_columns){sizeof(carom_columns), .mass = masses, .r = radii}, 16, &count));
    carom_stats stats = stats_of(world);
    double energy = stats.kinetic + stats.potential - lift_to_come(world) * settings.gravity.y;
    for (int64_t i = 0; i < count; i++) {
        energy -= (5 - radii[i]) * masses[i] * settings.gravity.y;
    }
    for (carom_id id = 0; id < carom_world_fixture_count(world); id++) {
        CAROM_DECLARE(carom_motion, motion);
        assert_ok(carom_world_get_fixture_motion(world, id, &motion));
        carom_fixture_state state = fixture_state_of(world, id);
        energy += 0.5 * (motion.inertia * state.spin * state.spin +
                         motion.spring * state.angle * state.angle);
    }
    return energy;
}

static int64_t read_places(carom_world *world, vec at[16]) {
    int64_t count = 0;
    assert_ok(carom_world_read_circles(
        world, 0, &(carom_columns){sizeof(carom_columns), .at = &at->x}, 16, &count));
    return count;
}

static void require_inside(carom_world *world, uint64_t seed) {
    vec at[16];
    for (int64_t i = read_places(world, at); i-- > 0;) {
        if (!(vec_length((vec){at[i].x / 8, at[i].y / 5}) < 1.001)) {
            fail_msg("seed %d: a ball escaped in step %d", (int)seed,
                     (int)carom_world_steps(world));
        }
    }
}

/* Lifting a ball out of another, as after a portal or a merge, may add a little. */
TEST(passive_parts_give_no_energy_and_let_nothing_escape) {
    for (uint64_t seed = first_seed; seed <= last_seed; seed++) {
        carom_world *world =
            world_of("'dt': %g, %s", seed % 2 ? 0.02 : 0.2, table_for(seed, PASSIVE).keys);
        double least = energy_of(world), slack = 1e-3 * stats_of(world).kinetic;
        while (carom_world_time(world) < 4) {
            assert_ok(carom_world_step(world));
            require_inside(world, seed);
            if (energy_of(world) > least + slack) {
                fail_msg("seed %d: the energy rose from %g to %g by step %d", (int)seed, least,
                         energy_of(world), (int)carom_world_steps(world));
            }
            least = lesser(least, energy_of(world));
        }
        carom_world_destroy(world);
    }
}

/* The twin is forever being rebuilt, and never sleeps on a cache. */
TEST(driven_tables_let_nothing_escape_and_go_on_from_snapshots_bit_for_bit) {
    for (uint64_t seed = first_seed; seed <= last_seed; seed++) {
        carom_world *world =
            world_of("'dt': %g, %s", seed % 2 ? 0.03 : 0.2, table_for(seed, DRIVEN).keys);
        while (carom_world_time(world) < 3) {
            carom_world *twin = restored_from(world);
            for (int step = 0; step < 5; step++) {
                assert_ok(carom_world_step(world));
                assert_ok(carom_world_step(twin));
                require_inside(world, seed);
                if (hash_of(world) != hash_of(twin) ||
                    count_events(world, CAROM_EVENT_ALL) != count_events(twin, CAROM_EVENT_ALL)) {
                    fail_msg("seed %d: the twin differs at step %d", (int)seed,
                             (int)carom_world_steps(world));
                }
            }
            carom_world_destroy(twin);
        }
        carom_world_destroy(world);
    }
}

/* Many hits make the motion chaotic, and resting contact is solved by substeps. */
TEST(the_end_is_the_same_whatever_the_dt) {
    uint64_t compared = 0;
    for (uint64_t seed = first_seed; seed <= last_seed; seed++) {
        table made = table_for(seed, TAME);
        carom_world *fine = played("'dt': 0.005, 'steps': 400, %s", made.keys);
        bool tame = stats_of(fine).hits <= 12 && !count_events(fine, CAROM_EVENT_CONTACT);
        for (int steps = 1; tame && steps < 100; steps *= 7) {
            carom_world *coarse =
                played("'dt': %.17g, 'steps': %d, %s", 2.0 / steps, steps, made.keys);
            vec want[16], got[16];
            int64_t count = read_places(fine, want);
            bool same = read_places(coarse, got) == count;
            for (int64_t i = 0; same && i < count; i++) {
                same = vec_length(vec_sub(got[i], want[i])) < 1e-6;
            }
            if (!same) {
                fail_msg("seed %d: %d steps end otherwise than 400", (int)seed, steps);
            }
            carom_world_destroy(coarse);
        }
        compared += tame;
        carom_world_destroy(fine);
    }
    assert_true(2 * compared >= last_seed - first_seed);
}

int main(int argc, char **argv) {
    take_seeds(argc, argv, 40);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passive_parts_give_no_energy_and_let_nothing_escape),
        cmocka_unit_test(driven_tables_let_nothing_escape_and_go_on_from_snapshots_bit_for_bit),
        cmocka_unit_test(the_end_is_the_same_whatever_the_dt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
