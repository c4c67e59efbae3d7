#include "swarm.h"
#include "workloads.h"

#include "engines/engines.h"
#include "harness/harness.h"

#include <math.h>
#include <stdlib.h>

#define GOLDEN_ANGLE 2.399963229728653

enum {
    MEMBERS = 5000,
    TURNS = 3
};

/* A sunflower that covers a quarter of its disc. */
carom_vec swarm_start(int member, int count) {
    double distance = 2 * SWARM_RADIUS * sqrt(member + 0.05 * count);
    return (carom_vec){distance * cos(member * GOLDEN_ANGLE),
                       distance * sin(member * GOLDEN_ANGLE)};
}

carom_vec swarm_player(int step) {
    return (carom_vec){20 * sin(0.4 * step * SWARM_DT), 20 * (1 - cos(0.4 * step * SWARM_DT))};
}

double swarm_distance(carom_vec at, carom_vec player) {
    return sqrt((player.x - at.x) * (player.x - at.x) + (player.y - at.y) * (player.y - at.y));
}

/* For a top speed of 5. */
carom_vec swarm_thrust(carom_vec at, carom_vec player) {
    double scale = 5 * SWARM_DRAG / fmax(swarm_distance(at, player), 1);
    return (carom_vec){(player.x - at.x) * scale, (player.y - at.y) * scale};
}

carom_vec bullet_velocity(int bullet) {
    return (carom_vec){40 * cos(bullet * GOLDEN_ANGLE), 40 * sin(bullet * GOLDEN_ANGLE)};
}

static carom_world *make_swarm(int count) {
    CAROM_DECLARE(carom_settings, settings);
    CAROM_DECLARE(carom_runtime, runtime);
    CAROM_DECLARE(carom_material, material);
    CAROM_DECLARE(carom_kind, kind);
    CAROM_DECLARE(carom_circle, circle);
    settings.drag = SWARM_DRAG;
    settings.solid = CAROM_SOLID_DISC;
    runtime.threads = bench_number(BENCH_THREADS, 1);
    material.restitution = 0;
    carom_world *world = NULL;
    bench_require(carom_world_create(&world, &settings, &runtime) == CAROM_OK, "no world");
    require_ok(world, carom_world_set_material(world, 0, &material));
    require_ok(world, carom_world_record(world, CAROM_EVENT_ENTER | CAROM_EVENT_EXIT));
    circle.r = SWARM_RADIUS;
    for (int i = 0; i < count; i++) {
        circle.at = swarm_start(i, count);
        require_ok(world, carom_world_add_circle(world, &circle, NULL));
    }
    require_ok(world, carom_world_add_kind(world, &kind, &circle.kind));
    require_ok(world, carom_world_set_touch(world, circle.kind, 0, CAROM_TOUCH_SENSE, CAROM_NONE));
    require_ok(world, carom_world_set_touch(world, circle.kind, circle.kind, CAROM_TOUCH_PASS,
                                            CAROM_NONE));
    circle.r = BULLET_RADIUS;
    circle.at = swarm_player(0);
    for (int i = 0; i < BULLETS; i++) {
        circle.v = bullet_velocity(i);
        circle.thrust = (carom_vec){SWARM_DRAG * circle.v.x, SWARM_DRAG * circle.v.y};
        require_ok(world, carom_world_add_circle(world, &circle, NULL));
    }
    return world;
}

static swarm_run swarm_on_carom(int count) {
    carom_world *world = make_swarm(count);
    carom_id *ids = bench_allocate(count, sizeof *ids);
    carom_vec *at = bench_allocate(count, sizeof *at),
              *thrust = bench_allocate(count, sizeof *thrust);
    const carom_columns seen = {sizeof seen, .id = ids, .at = &at->x};
    const carom_columns steered = {sizeof steered, .id = ids, .thrust = &thrust->x};
    swarm_run run = {.seconds = -bench_now()};
    for (int step = 0; step < SWARM_STEPS; step++) {
        carom_vec player = swarm_player(step);
        int64_t read = 0;
        require_ok(world, carom_world_read_circles(world, 0, &seen, count, &read));
        for (int i = 0; i < count; i++) {
            thrust[i] = swarm_thrust(at[i], player);
        }
        require_ok(world, carom_world_write_circles(world, &steered, count));
        for (int i = step % BULLET_LIFE; i < BULLETS; i += BULLET_LIFE) {
            const carom_columns fired = {sizeof fired, .id = &(carom_id){count + i},
                                         .at = &player.x};
            require_ok(world, carom_world_write_circles(world, &fired, 1));
        }
        require_ok(world, carom_world_step(world));
        const carom_event *events = carom_world_events(world, &read);
        for (int64_t i = 0; i < read; i++) {
            run.sensings += events[i].type == CAROM_EVENT_ENTER;
        }
    }
    run.seconds += bench_now();
    for (int i = 0; i < count; i++) {
        run.spread += swarm_distance(at[i], swarm_player(SWARM_STEPS)) / count;
    }
    free(ids);
    free(at);
    free(thrust);
    carom_world_destroy(world);
    return run;
}

static void report_answers(const char *whose, swarm_run run) {
    bench_report_of("sensings a step", whose, (double)run.sensings / SWARM_STEPS, "", NULL);
    bench_report_of("distance from the player at the end", whose, run.spread, "", NULL);
}

void bench_swarm(void) {
    int count = bench_number(BENCH_CIRCLES, MEMBERS),
        turns = (int)fmin(bench_number(BENCH_RUNS, TURNS), TURNS);
    double ours[TURNS], theirs[TURNS];
    swarm_run carom = {0}, box2d = {0};
    for (int turn = 0; turn < turns; turn++) {
        carom = swarm_on_carom(count);
        box2d = bench_wants_peer("Box2D") ? swarm_on_box2d(count) : box2d;
        ours[turn] = carom.seconds / SWARM_STEPS;
        theirs[turn] = box2d.seconds / SWARM_STEPS;
    }
    bench_report("Carom", 1e3 * bench_median(ours, turns), "ms", NULL);
    report_answers("Carom", carom);
    if (box2d.seconds > 0) {
        bench_require(fabs(carom.spread / box2d.spread - 1) < 0.2, "the swarms end apart");
        bench_versus("Box2D", bench_median(theirs, turns), bench_median(ours, turns), ">= 2.5");
        report_answers("Box2D", box2d);
    }
}
