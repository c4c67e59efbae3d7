/* Usage: worlds_in_turn STEPS <STARTS
 * Steps classic tables in turn, with no batch. Each start is three doubles: the ball's velocity and
 * the paddle's control. Prints the steps a second, and the last world's hash. */
#include "harness/harness.h"

#include <carom/scene.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_WORLDS = 4096
};

static carom_world *started(carom_world *table, double *start) {
    carom_world *world = NULL;
    CAROM_DECLARE(carom_columns, serve);
    serve.id = &(carom_id){0};
    serve.v = start;
    bench_require(!carom_world_clone(table, &world) && !carom_world_record(world, 0) &&
                      !carom_world_write_circles(world, &serve, 1) &&
                      !carom_world_press(world, 0, start[2], 0),
                  "a start was refused");
    return world;
}

int main(int argc, char **argv) {
    CAROM_DECLARE(carom_scene_options, options);
    options.overrides = (const char *const[]){"bounds.sides=wall"};
    options.override_count = 1;
    carom_scene *table = NULL;
    bench_require(argc == 2 && !carom_scene_open(&table, "classic", &options, NULL), "no table");

    static carom_world *worlds[MOST_WORLDS];
    int count = 0;
    for (double start[3]; count < MOST_WORLDS && fread(start, sizeof start, 1, stdin); count++) {
        worlds[count] = started(carom_scene_world(table), start);
    }
    long steps = strtol(argv[1], NULL, 10);
    double began = bench_now();
    for (long step = 0; step < steps; step++) {
        for (int i = 0; i < count; i++) {
            bench_require(!carom_world_step(worlds[i]), "a step failed");
        }
    }
    double seconds = bench_now() - began;

    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        carom_world_hash(worlds[i], &hash);
        carom_world_destroy(worlds[i]);
    }
    carom_scene_destroy(table);
    printf("%g %016" PRIx64 "\n", (double)(steps * count) / seconds, hash);
    return 0;
}
