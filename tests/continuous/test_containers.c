/* Random closed containers that spin, shake and start suddenly. Nothing may escape, or gain more
 * speed than the walls could give. For more seeds, see take_seeds. */
#include "vessel.h"

#include <stdlib.h>

enum {
    MOST_JOLTS = 12
};

static const double DURATION = 1.5;

/* What soft contacts may store and give back, as a share of the speeds at play. */
static const double SLACK = 0.05;

/* A sudden change in the walls' velocity. */
typedef struct jolt {
    double time, speed;
} jolt;

typedef struct shaker {
    uint64_t seed, random;
    carom_world *world;
    vessel shape;
    int count;
    double scale, dt, g, restitution;
    double inertia; /* over m r^2 */
    jolt jolts[MOST_JOLTS];
    int jolt_count;
} shaker;

static double between(shaker *run, double low, double high) {
    return random_between(&run->random, low, high);
}

static int one_of(shaker *run, int choices) {
    return (int)(random_bits(&run->random) % choices);
}

/* Of either sign, and as often slow as fast. */
static double spread(shaker *run, double low, double high) {
    double size = low * pow(high / low, between(run, 0, 1));
    return one_of(run, 2) ? size : -size;
}

/* Half the time it falls on the end of a step. */
static double moment(shaker *run, double low, double high) {
    double time = between(run, low, high);
    return one_of(run, 2) ? time : run->dt * ceil(time / run->dt);
}

static shaker filled(uint64_t seed) {
    shaker run = {.seed = seed, .random = seed};
    run.count = (int[]){500, 1, 2, 5, 1, 20, 60, 150}[seed % 8];
    run.scale = pow(100, one_of(&run, 3) - 1);
    run.dt = one_of(&run, 4) ? 1.0 / 60 : 1.0 / 20;
    run.g = one_of(&run, 4) ? 10 * run.scale : 0;
    run.restitution = (double[]){0, 0.3, 0.5, 0.9, 1}[one_of(&run, 5)];
    run.shape.corners = (int[]){0, 3, 4, 4, 6, 24}[one_of(&run, 6)];
    run.shape.radius = 5 * run.scale;
    run.shape.wall = run.shape.corners && one_of(&run, 2) ? 0.1 * run.scale : 0;
    run.shape.in_pieces = one_of(&run, 4) == 0;
    carom_settings settings = boxed(0, 0, run.g);
    settings.dt = run.dt;
    settings.solid = one_of(&run, 2) ? CAROM_SOLID_DISC : CAROM_SOLID_SPHERE;
    run.inertia = settings.solid == CAROM_SOLID_DISC ? 0.5 : 0.4;
    run.world = stage(settings, run.restitution, 0.3 * one_of(&run, 3));
    assert_ok(carom_world_record(run.world, 0));
    fill_vessel(run.world, &run.shape, run.count, &run.random);
    return run;
}

static void add_jolt(shaker *run, double time, double speed) {
    assert_in_range(run->jolt_count, 0, MOST_JOLTS - 1);
    run->jolts[run->jolt_count++] = (jolt){time, speed};
}

/* One at either end of the span counts, as rounding decides which step has it. */
static double jolts_within(const shaker *run, double from, double to) {
    double sum = 0;
    for (const jolt *one = run->jolts; one < run->jolts + run->jolt_count; one++) {
        sum += one->time > from - 1e-9 && one->time < to + 1e-9 ? one->speed : 0;
    }
    return sum;
}

/* The energy in the container's frame as a speed, sqrt(2 E / M), with a centrifugal potential that
 * is zero at the corners. This is Jacobi's integral: walls in steady motion cannot raise it.
 * Gravity raises it by at most g in unit time, and a jolt by at most its own speed. */
static double agitation(const shaker *run) {
    carom_fixture_state frame = vessel_state(run->world);
    double sum = 0;
    double mass = 0;
    for (carom_id id = 0; id < run->count; id++) {
        carom_circle one = circle_of(run->world, id);
        double x = one.at.x - frame.offset.x;
        double y = one.at.y - frame.offset.y;
        double vx = one.v.x - frame.velocity.x + frame.spin * y;
        double vy = one.v.y - frame.velocity.y - frame.spin * x;
        double rim = one.r * (one.spin - frame.spin);
        double depth = run->shape.radius * run->shape.radius - x * x - y * y;
        sum += one.mass *
               (vx * vx + vy * vy + run->inertia * rim * rim + frame.spin * frame.spin * depth);
        mass += one.mass;
    }
    return sqrt(sum / mass);
}

static void require_at_most(const shaker *run, const char *what, double got, double limit) {
    if (!(got <= limit)) {
        fail_msg("seed %d (%d circles, %d corners, restitution %g), step %d: %s is %g, over %g",
                 (int)run->seed, run->count, run->shape.corners, run->restitution,
                 (int)carom_world_steps(run->world), what, got, limit);
    }
}

static void watch(shaker *run) {
    double at_play = sqrt(2 * run->g * 2 * run->shape.radius);
    double hardest = 0;
    for (int i = 0; i < run->jolt_count; i++) {
        hardest = fmax(hardest, run->jolts[i].speed);
    }
    at_play += hardest;
    double allowed = agitation(run);
    while (carom_world_time(run->world) < DURATION) {
        double start = carom_world_time(run->world);
        assert_ok(carom_world_step(run->world));
        require_at_most(run, "the count of escapes", count_escapes(run->world, &run->shape), 0);
        allowed += run->g * run->dt + jolts_within(run, start, start + run->dt);
        double now = agitation(run);
        require_at_most(run, "the agitation", now, allowed + SLACK * at_play);
        allowed = fmin(allowed, now + SLACK * at_play);
        /* In a large crowd, one circle that is thrown would hardly show in the energy. */
        if (run->restitution <= 0.5) {
            require_at_most(run, "the top speed", top_speed(run->world), 5 * at_play);
        }
    }
    carom_world_destroy(run->world);
}

static void move_steadily(shaker *run, const carom_motion *motion) {
    double fastest =
        hypot(motion->velocity.x, motion->velocity.y) + fabs(motion->spin) * run->shape.radius;
    add_vessel(run->world, &run->shape, motion);
    add_jolt(run, motion->start, fastest);
    add_jolt(run, motion->until, fastest);
    watch(run);
}

TEST(containers_that_spin) {
    for (uint64_t seed = first_seed; seed <= last_seed; seed++) {
        shaker run = filled(seed);
        carom_motion motion = steady_motion(0, 0, spread(&run, 1, 30), 0);
        move_steadily(&run, &motion);
    }
}

TEST(containers_that_shake) {
    for (uint64_t seed = first_seed; seed <= last_seed; seed++) {
        shaker run = filled(seed + 1000);
        run.seed = seed;
        double vx = run.scale * spread(&run, 3, 40);
        double vy = run.scale * spread(&run, 3, 40);
        carom_motion motion = paddle_motion(vx, vy);
        add_vessel(run.world, &run.shape, &motion);
        double time = moment(&run, 0, 0.6);
        for (int stroke = 0; stroke < MOST_JOLTS; stroke++) {
            assert_ok(carom_world_press(run.world, 0, stroke % 2 ? -1 : 1, time));
            add_jolt(&run, time, (stroke ? 2 : 1) * hypot(vx, vy));
            time = moment(&run, time + 0.01, time + 0.3);
        }
        watch(&run);
    }
}

TEST(containers_that_start_and_stop_suddenly) {
    for (uint64_t seed = first_seed; seed <= last_seed; seed++) {
        shaker run = filled(seed + 2000);
        run.seed = seed;
        carom_motion motion = steady_motion(0, 0, 0, moment(&run, 0.8, 1.1));
        motion.until = moment(&run, motion.start + 0.005, motion.start + 0.3);
        motion.velocity.x = run.scale * spread(&run, 1, 300);
        motion.velocity.y = run.scale * spread(&run, 1, 300);
        motion.spin = one_of(&run, 2) ? spread(&run, 1, 30) : 0;
        move_steadily(&run, &motion);
    }
}

int main(int argc, char **argv) {
    take_seeds(argc, argv, 16);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(containers_that_spin),
        cmocka_unit_test(containers_that_shake),
        cmocka_unit_test(containers_that_start_and_stop_suddenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
