/* Shots on a nine-foot table with 16 balls, each played to rest, as a program that chooses one
 * does.
 */
#include "workloads.h"

#include "engines/engines.h"
#include "harness/harness.h"

#include <math.h>

#define LENGTH 2.54
#define WIDTH 1.27
#define RADIUS 0.028575
/* The floor is exact at any dt, so one step may hold a whole shot. */
#define DT 20.0

enum {
    BREAKS = 100,
    SHOTS_A_BREAK = 10
};

static void add_table(carom_world *world) {
    static const carom_vec cushions[6][2] = {
        {{0.085, -0.02}, {1.185, -0.02}}, {{1.355, -0.02}, {2.455, -0.02}},
        {{0.085, 1.29}, {1.185, 1.29}},   {{1.355, 1.29}, {2.455, 1.29}},
        {{-0.02, 0.085}, {-0.02, 1.185}}, {{2.56, 0.085}, {2.56, 1.185}}};
    static const carom_vec pockets[6] = {{-0.015, -0.015}, {1.27, -0.04}, {2.555, -0.015},
                                         {-0.015, 1.285},  {1.27, 1.31},  {2.555, 1.285}};
    CAROM_DECLARE(carom_material, material);
    CAROM_DECLARE(carom_fixture, cushion);
    CAROM_DECLARE(carom_fixture, pocket);
    material.restitution = 0.95;
    material.friction = 0.05;
    require_ok(world, carom_world_set_material(world, 0, &material));
    material.restitution = 0.8;
    material.friction = 0.2;
    require_ok(world, carom_world_add_material(world, &material, &cushion.material));
    cushion.shape = CAROM_SHAPE_SEGMENT;
    cushion.r = 0.02;
    pocket.r = 0.06;
    pocket.sensor = CAROM_SENSOR_CENTER;
    pocket.then = CAROM_THEN_REMOVE;
    for (int i = 0; i < 6; i++) {
        cushion.from = cushions[i][0];
        cushion.to = cushions[i][1];
        pocket.at = pockets[i];
        require_ok(world, carom_world_add_fixture(world, &cushion, NULL));
        require_ok(world, carom_world_add_fixture(world, &pocket, NULL));
    }
}

static carom_world *racked_table(void) {
    CAROM_DECLARE(carom_settings, settings);
    CAROM_DECLARE(carom_runtime, runtime);
    CAROM_DECLARE(carom_circle, ball);
    settings.dt = DT;
    settings.floor = (carom_floor){9.81, 0.2, 0.01, 0.044};
    settings.min = (carom_vec){-0.02, -0.02};
    settings.max = (carom_vec){LENGTH + 0.02, WIDTH + 0.02};
    for (int side = 0; side < 4; side++) {
        settings.sides[side] = CAROM_BOUND_OPEN;
    }
    runtime.threads = 1;
    carom_world *world = NULL;
    bench_require(carom_world_create(&world, &settings, &runtime) == CAROM_OK, "no world");
    add_table(world);
    ball.r = RADIUS;
    ball.mass = 0.17;
    ball.at = (carom_vec){LENGTH / 4, WIDTH / 2};
    require_ok(world, carom_world_add_circle(world, &ball, NULL));
    for (int row = 0; row < 5; row++) {
        for (int i = 0; i <= row; i++) {
            double spacing = 1.0001 * RADIUS;
            ball.at = (carom_vec){0.75 * LENGTH + row * sqrt(3) * spacing,
                                  WIDTH / 2 + (2 * i - row) * spacing};
            require_ok(world, carom_world_add_circle(world, &ball, NULL));
        }
    }
    return world;
}

typedef struct tally {
    double seconds, slowest;
    int64_t shots, hits;
} tally;

/* Strikes the ball with the lowest id, with some follow or draw and side. */
static void shoot(carom_world *world, double speed, double heading, uint64_t *seed, tally *sum) {
    carom_id id = 0;
    int64_t count = 0;
    carom_vec v = {speed * cos(heading), speed * sin(heading)};
    double follow = bench_random(seed, -1, 1);
    double spin = bench_random(seed, -0.5, 0.5) * speed / RADIUS;
    carom_vec roll = {follow * v.x, follow * v.y};
    CAROM_DECLARE(carom_stats, before);
    CAROM_DECLARE(carom_stats, after);
    require_ok(world, carom_world_get_stats(world, &before));
    require_ok(world, carom_world_read_circles(
                          world, 0, &(carom_columns){sizeof(carom_columns), .id = &id}, 1, &count));
    double start = bench_now();
    require_ok(world, carom_world_write_circles(world,
                                                &(carom_columns){sizeof(carom_columns), .id = &id,
                                                                 .v = &v.x, .spin = &spin,
                                                                 .roll = &roll.x},
                                                count));
    for (int steps = 0; steps < 5 && !carom_world_settled(world); steps++) {
        require_ok(world, carom_world_step(world));
    }
    double seconds = bench_now() - start;
    require_ok(world, carom_world_get_stats(world, &after));
    bench_require(after.settled && after.kinetic == 0 && !after.limited_steps,
                  "a shot did not come to rest");
    *sum = (tally){sum->seconds + seconds, fmax(sum->slowest, seconds), sum->shots + 1,
                   sum->hits + after.hits - before.hits};
}

static void report(const char *what, const tally *sum, const char *target) {
    bench_report_of("played to rest", what, 1e3 * sum->seconds / (double)sum->shots, "ms", target);
    bench_report_of("slowest", what, 1e3 * sum->slowest, "ms", NULL);
    bench_report_of("hits", what, (double)sum->hits / (double)sum->shots, "", NULL);
}

/* Each shot is from the places that a break has left, on a fresh copy. */
void bench_pool(void) {
    uint64_t seed = 1;
    tally breaks = {0}, shots = {0};
    for (int game = 0; game < BREAKS; game++) {
        carom_world *world = racked_table();
        shoot(world, 9, bench_random(&seed, -0.01, 0.01), &seed, &breaks);
        for (int shot = 0; shot < SHOTS_A_BREAK; shot++) {
            carom_world *copy = NULL;
            require_ok(world, carom_world_clone(world, &copy));
            double speed = bench_random(&seed, 1, 5);
            shoot(copy, speed, bench_random(&seed, 0, 6.283), &seed, &shots);
            carom_world_destroy(copy);
        }
        carom_world_destroy(world);
    }
    report("a shot", &shots, "<= 0.2");
    report("a break", &breaks, "<= 1");
}
