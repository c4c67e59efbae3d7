/* What a game asks of the engine: many fixtures, and a look ahead in every frame. */
#include "workloads.h"

#include "engines/engines.h"
#include "harness/harness.h"

#include <math.h>

/* Balls spread over the whole field, so that each meets pegs equally often in any size of field. */
static layout among_pegs(int columns, int rows) {
    layout input = layout_box(columns + 1.5, rows + 1, CAROM_BOUND_WALL);
    input.settings.on_touch = CAROM_TOUCH_PASS;
    input.steps = 600;
    input.pegs = staggered_pegs(columns, rows, 1, 0.15);
    input.balls = balls_make(1000, 0.1);
    uint64_t seed = 1;
    for (int i = 0; i < input.balls.count; i++) {
        input.balls.at[i].x = bench_random(&seed, 1, columns);
        input.balls.at[i].y = floor(bench_random(&seed, 1, rows)) + 0.5;
        input.balls.v[i].x = bench_random(&seed, -5, 5);
        input.balls.v[i].y = bench_random(&seed, -5, 5);
    }
    return input;
}

static void report_among_pegs(const char *figure, const layout *input) {
    outcome result = run_carom(input);
    bench_report(figure, 1e9 * result.seconds / input->steps / input->balls.count, "ns", NULL);
    balls_free(&result.balls);
}

void bench_fixtures(void) {
    layout few = among_pegs(10, 10), many = among_pegs(400, 250);
    report_among_pegs("a ball's step among 100 fixtures", &few);
    report_among_pegs("a ball's step among 100,000 fixtures", &many);
    bench_report("100,000 against 100", time_ratio(&many, &few), "x", "<= 1");
    layout_free(&few);
    layout_free(&many);
}

static void add_flipper(carom_world *world, double x, double reach) {
    carom_motion motion;
    carom_motion_init(&motion, sizeof motion);
    motion.type = CAROM_MOTION_FLIPPER;
    motion.pivot = (carom_vec){x, 0.1};
    motion.control = 0;
    motion.swing = copysign(0.9, reach);
    motion.inertia = 1e-4;
    motion.torque = 0.2;
    motion.return_torque = 0.03;
    carom_fixture flipper;
    carom_fixture_init(&flipper, sizeof flipper);
    flipper.shape = CAROM_SHAPE_SEGMENT;
    flipper.from = motion.pivot;
    flipper.to = (carom_vec){x + reach, 0.06};
    flipper.r = 0.012;
    flipper.r_to = 0.006;
    flipper.motion = &motion;
    require_ok(world, carom_world_add_fixture(world, &flipper, NULL));
}

/* In metres: three balls, 150 posts and two flippers on a sloping table. */
static carom_world *pinball_sized_world(void) {
    layout input = layout_box(0.52, 1.07, CAROM_BOUND_WALL);
    input.settings.gravity.y = -1.1;
    input.restitution = 0.7;
    input.friction = 0.1;
    input.pegs = staggered_pegs(10, 15, 0.045, 0.003);
    for (int i = 0; i < input.pegs.count; i++) {
        input.pegs.at[i].y += 0.2;
    }
    input.balls = balls_make(3, 0.0135);
    for (int i = 0; i < input.balls.count; i++) {
        input.balls.at[i] = (carom_vec){0.1 + 0.15 * i, 1};
        input.balls.v[i] = (carom_vec){1 - 0.8 * i, -2};
    }
    carom_world *world = make_world(&input, NULL);
    add_flipper(world, 0.17, 0.07);
    add_flipper(world, 0.35, -0.07);
    layout_free(&input);
    return world;
}

void bench_predict(void) {
    const int frames = 300, ahead = 120;
    carom_world *world = pinball_sized_world();
    double seconds = 0;
    for (int frame = 0; frame < frames; frame++) {
        carom_world *copy = NULL;
        carom_path path;
        carom_path_init(&path, sizeof path);
        double start = bench_now();
        require_ok(world, carom_world_clone(world, &copy));
        require_ok(copy, carom_world_predict(copy, 0, ahead, CAROM_NONE, &path));
        bench_require(path.point_count == ahead + 1, "the path is cut short");
        carom_world_destroy(copy);
        seconds += bench_now() - start;
        require_ok(world, carom_world_step(world));
    }
    bench_report("clone a table and predict 120 steps", 1e3 * seconds / frames, "ms", "< 1");
    carom_world_destroy(world);
}
