#include "scenes.h"

#include "harness/harness.h"

#include <math.h>

typedef double radius_law(uint64_t *seed);

static double grain(uint64_t *seed) {
    return bench_random(seed, 0.35, 0.5);
}

static double stone(uint64_t *seed) {
    return 0.1 * pow(10, bench_random(seed, 0, 1));
}

static double pellet(uint64_t *seed) {
    (void)seed;
    return 0.4;
}

static double molecule(uint64_t *seed) {
    (void)seed;
    return 0.5;
}

/* Rows from `corner` upwards, a little out of line. Their order is shuffled, so that no engine
 * gains from neighbours that lie together in memory. */
static balls lattice(int count, double width, radius_law *radius, double pitch, carom_vec corner) {
    balls set = balls_make(count, 0);
    int across = (int)fmax(1, width / pitch);
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        int row = i / across, place = (int)bench_random(&seed, 0, i + 1);
        double r = radius(&seed), play = 0.9 * fmin(0.1, pitch / 2 - r);
        double x = corner.x + (i % across + 0.5) * pitch + bench_random(&seed, -play, play);
        set.at[i] = set.at[place];
        set.r[i] = set.r[place];
        set.at[place] = (carom_vec){x, corner.y + (row + 0.5) * pitch};
        set.r[place] = r;
    }
    return set;
}

/* With Carom's defaults: spheres that may sleep. */
static layout walled(carom_vec min, carom_vec max, double restitution, double friction) {
    layout input = layout_box(max.x, max.y, CAROM_BOUND_WALL);
    input.settings.min = min;
    input.settings.solid = CAROM_SOLID_SPHERE;
    input.settings.sleeping = 1;
    input.restitution = restitution;
    input.friction = friction;
    input.steps = 600;
    input.hash_cell = 2;
    return input;
}

static layout poured(int count, double restitution, double friction, radius_law *radius,
                     double pitch) {
    double width = pitch * round(1.5 * sqrt(count));
    layout input = walled((carom_vec){0}, (carom_vec){width, 1.5 * width}, restitution, friction);
    input.settings.gravity.y = -10;
    input.balls = lattice(count, width, radius, pitch, (carom_vec){0, width / 8});
    return input;
}

static layout sand(int count) {
    return poured(count, 0, 0.5, grain, 1.2);
}

static layout ball_pit(int count) {
    return poured(count, 0.5, 0.3, grain, 1.2);
}

static layout rubber_balls(int count) {
    return poured(count, 0.9, 0.3, grain, 1.2);
}

static layout no_material(int count) {
    return poured(count, 1, 0, grain, 1.2);
}

/* The masses span 1,000 to 1. */
static layout gravel(int count) {
    return poured(count, 0.3, 0.4, stone, 2.1);
}

static layout heap(int count) {
    return poured(count, 0.3, 0.3, grain, 1.2);
}

/* A ball of 64 times a grain's mass falls into the heap from far above. */
static layout cannon(int count) {
    layout input = heap(count);
    double width = input.settings.max.x;
    input.settings.max.y = 400 + width;
    input.steps = 720;
    balls_append(&input.balls, (carom_vec){width / 2, 380}, (carom_vec){0, -10}, 1.7);
    return input;
}

/* The neck is ten grains wide. */
static layout hourglass(int count) {
    layout input = heap(count);
    double width = input.settings.max.x;
    input.settings.min.y = -width;
    for (int side = 0; side < 2; side++) {
        carom_vec rim = {side * width, width / 8}, neck = {width / 2 + 9 * side - 4.5, -width / 4};
        layout_add_segment(&input, rim, neck, 0.2);
    }
    return input;
}

/* A square of grains, in the middle of a square box. */
static layout centred(int count, double pitch, double box_in_sides, double friction) {
    double side = pitch * round(sqrt(count)), half = box_in_sides * side / 2;
    layout input = walled((carom_vec){-half, -half}, (carom_vec){half, half}, 0.3, friction);
    input.balls = lattice(count, side + 0.1, grain, pitch, (carom_vec){-side / 2, -side / 2});
    return input;
}

static layout drum(int count) {
    layout input = centred(count, 1.2, 2, 0.6);
    double side = input.settings.max.x;
    input.settings.gravity.y = -10;
    layout_add_ring(&input, 0.8 * side, 24, 0.3)->spin = 0.3 * sqrt(10 / side);
    return input;
}

/* A blade turns in the heap, clear of the walls. */
static layout mixer(int count) {
    layout input = heap(count);
    double width = input.settings.max.x, height = 0.18 * width;
    for (int i = 0; i < count; i++) {
        input.balls.at[i].y += width / 8;
    }
    chain *blade = layout_add_segment(&input, (carom_vec){0.38 * width, height},
                                      (carom_vec){0.62 * width, height}, 0.5);
    blade->pivot = (carom_vec){width / 2, height};
    blade->spin = 1.5;
    return input;
}

/* Balls that also hit each other rain through pegs. */
static layout plinko(int count) {
    layout input = poured(count, 0.5, 0.1, pellet, 1.5);
    double width = input.settings.max.x;
    int rows = (int)(width / 3);
    input.settings.min.y = -1.5 * width;
    input.pegs = staggered_pegs(rows > 2 ? rows - 2 : 0, rows, 3, 0.3);
    for (int i = 0; i < input.pegs.count; i++) {
        input.pegs.at[i].y = 3 - input.pegs.at[i].y;
    }
    return input;
}

/* An attractor gathers a cloud. */
static layout planet(int count) {
    layout input = centred(count, 1.5, 4, 0.3);
    double side = input.settings.max.x / 2;
    input.attraction = 3 * side * side;
    input.softening = side / 3;
    return input;
}

layout loose_cloud(int circles) {
    layout input = centred(circles, 1.5, 4, 0);
    for (int side = 0; side < 4; side++) {
        input.settings.sides[side] = CAROM_BOUND_NONE;
    }
    return input;
}

static layout gas(int count, double area_fraction, double restitution) {
    int across = (int)round(sqrt(count));
    double pitch = sqrt(M_PI / 4 / area_fraction), side = across * pitch;
    layout input = walled((carom_vec){0}, (carom_vec){side, side}, restitution, 0);
    input.settings.solid = CAROM_SOLID_DISC;
    input.balls = lattice(across * across, side + pitch / 2, molecule, pitch, (carom_vec){0});
    balls_stir(&input.balls, 5, 2);
    return input;
}

layout dense_gas(int circles) {
    return gas(circles, 0.7, 1);
}

/* It clusters as it cools. */
static layout cooling_gas(int count) {
    return gas(count, 0.4, 0.7);
}

const everyday_scene everyday_scenes[EVERYDAY_SCENES] = {
    {"sand", sand},
    {"ball_pit", ball_pit},
    {"rubber_balls", rubber_balls},
    {"no_material", no_material},
    {"gravel", gravel, ">= 0.6"},
    {"cannon", cannon, ">= 2"},
    {"hourglass", hourglass},
    {"drum", drum, ">= 2"},
    {"mixer", mixer, ">= 2"},
    {"plinko", plinko},
    {"planet", planet, ">= 2"},
    {"dense_gas", dense_gas, NULL, ">= 2.5"},
    {"cooling_gas", cooling_gas},
};
