#include "engines.h"

#include "harness/harness.h"

#include <stdlib.h>

enum {
    MOST_RUNS = 9,
    SECONDS_OF_RUNS = 15,
    STATE_BYTES = 5 * sizeof(double) /* a position, a velocity and a radius */
};

typedef struct usage {
    size_t now, peak;
} usage;

typedef union block_header {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *count_memory(void *context, void *block, size_t bytes) {
    usage *used = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    used->now += bytes - (header ? header->bytes : 0);
    used->peak = used->now > used->peak ? used->now : used->peak;
    if (!bytes) {
        free(header);
        return NULL;
    }
    block_header *moved = realloc(header, sizeof *header + bytes);
    if (!moved) {
        return NULL;
    }
    moved->bytes = bytes;
    return moved + 1;
}

void require_ok(const carom_world *world, carom_status status) {
    bench_require(status == CAROM_OK, "%s", status ? carom_world_error(world) : "");
}

static carom_columns columns_of(const balls *set) {
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    columns.at = &set->at->x;
    columns.v = &set->v->x;
    columns.r = set->r;
    return columns;
}

static void add_fixtures(carom_world *world, const layout *input) {
    carom_fixture fixture;
    carom_fixture_init(&fixture, sizeof fixture);
    for (int i = 0; i < input->pegs.count; i++) {
        fixture.at = input->pegs.at[i];
        fixture.r = input->pegs.r[i];
        require_ok(world, carom_world_add_fixture(world, &fixture, NULL));
    }
    if (input->thin_wall) {
        carom_fixture_init(&fixture, sizeof fixture);
        fixture.shape = CAROM_SHAPE_SEGMENT;
        fixture.to.y = input->settings.max.y;
        require_ok(world, carom_world_add_fixture(world, &fixture, NULL));
    }
}

carom_world *make_world(const layout *input, const carom_runtime *runtime) {
    carom_world *world = NULL;
    bench_require(carom_world_create(&world, &input->settings, runtime) == CAROM_OK, "no world");
    carom_material material;
    carom_material_init(&material, sizeof material);
    material.restitution = input->restitution;
    material.friction = input->friction;
    carom_columns columns = columns_of(&input->balls);
    require_ok(world, carom_world_set_material(world, 0, &material));
    require_ok(world, carom_world_record(world, 0));
    require_ok(world, carom_world_add_circles(world, &columns, input->balls.count));
    add_fixtures(world, input);
    return world;
}

static outcome run_once(const layout *input, int threads, usage *used) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = threads;
    runtime.reallocate = used ? count_memory : NULL;
    runtime.memory_context = used;
    carom_world *world = make_world(input, &runtime);

    double start = bench_now();
    for (int step = 0; step < input->steps; step++) {
        require_ok(world, carom_world_step(world));
    }
    outcome result = {.seconds = bench_now() - start};

    result.balls = balls_make((int)carom_world_circle_count(world), 0);
    carom_columns columns = columns_of(&result.balls);
    int64_t count = 0;
    require_ok(world, carom_world_read_circles(world, 0, &columns, result.balls.count, &count));
    require_ok(world, carom_world_hash(world, &result.hash));
    carom_world_destroy(world);
    return result;
}

size_t peak_bytes(const layout *input) {
    usage used = {0};
    outcome result = run_once(input, 1, &used);
    balls_free(&result.balls);
    return used.peak;
}

outcome run_carom(const layout *input) {
    outcome result = run_once(input, 1, NULL);
    double times[MOST_RUNS] = {result.seconds};
    int runs = 1;
    for (; runs < MOST_RUNS && runs * result.seconds < SECONDS_OF_RUNS; runs++) {
        outcome again = run_once(input, 1, NULL);
        times[runs] = again.seconds;
        balls_free(&again.balls);
    }
    result.seconds = bench_median(times, runs);
    return result;
}

void report_carom(const layout *input, const outcome *result) {
    double step = result->seconds / input->steps;
    bench_report("Carom", 1e3 * step, "ms", NULL);
    bench_floor(step, (size_t)input->balls.count * STATE_BYTES);
}

typedef struct entrant {
    const layout *input;
    int threads;
    const outcome *known; /* whose bits it must give; may be NULL */
} entrant;

static double seconds_of(const void *data) {
    const entrant *own = data;
    outcome result = run_once(own->input, own->threads, NULL);
    bench_require(!own->known || result.hash == own->known->hash, "%d threads gave other bits",
                  own->threads);
    balls_free(&result.balls);
    return result.seconds;
}

double time_ratio(const layout *first, const layout *second) {
    return bench_ratio(seconds_of, &(entrant){first, 1}, &(entrant){second, 1});
}

void report_two_threads(const layout *input, const outcome *one, const char *target) {
    bench_report("two threads against one",
                 bench_ratio(seconds_of, &(entrant){input, 1, one}, &(entrant){input, 2, one}), "x",
                 target);
}
