/* Bubbles that drift and merge in a wrapped square. Times are of one step. */
#include "on_rebound.h"
#include "workloads.h"

#include "engines/engines.h"
#include "harness/harness.h"

#include <math.h>
#include <stdio.h>

static layout bubbles(int count) {
    double side = sqrt(125.0 * count);
    layout input = layout_box(side, side, CAROM_BOUND_WRAP);
    input.settings.stepping = CAROM_STEPPING_DISCRETE;
    input.settings.solid = CAROM_SOLID_SPHERE;
    input.settings.on_touch = CAROM_TOUCH_MERGE;
    input.settings.dt = 0.1;
    input.steps = 100;
    input.balls = balls_make(count, 0);
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        input.balls.at[i].x = bench_random(&seed, 0, side);
        input.balls.at[i].y = bench_random(&seed, 0, side);
        input.balls.v[i].x = bench_random(&seed, -2, 2);
        input.balls.v[i].y = bench_random(&seed, -2, 2);
        input.balls.r[i] = bench_random(&seed, 0.5, 2);
    }
    return input;
}

static double volume(const balls *set) {
    double sum = 0;
    for (int i = 0; i < set->count; i++) {
        sum += pow(set->r[i], 3);
    }
    return sum;
}

/* REBOUND merges only pairs that approach, and in a random order, so the counts differ a little. */
static void compare_with_rebound(const layout *input, const outcome *carom, const char *target) {
    outcome peer = run_rebound(input);
    bench_require(fabs(volume(&peer.balls) / volume(&carom->balls) - 1) < 1e-9, "volumes differ");
    bench_require(fabs((double)peer.balls.count / carom->balls.count - 1) < 0.05,
                  "REBOUND left %d bubbles and Carom %d", peer.balls.count, carom->balls.count);
    bench_report("bubbles left, REBOUND", peer.balls.count, "", NULL);
    bench_versus("REBOUND", peer.seconds / input->steps, carom->seconds / input->steps, target);
    balls_free(&peer.balls);
}

static void merge_beside_rebound(int32_t stepping, const char *target) {
    layout input = bubbles(100000);
    input.settings.stepping = stepping;
    outcome carom = run_carom(&input);
    report_carom(&input, &carom);
    bench_report("bubbles left, Carom", carom.balls.count, "", NULL);
    if (!bench_alone() && has_rebound()) {
        compare_with_rebound(&input, &carom, target);
    } else if (!bench_alone()) {
        fputs("  REBOUND is left out: REBOUND_PYTHON names no interpreter.\n", stderr);
    }
    balls_free(&carom.balls);
    layout_free(&input);
}

void bench_merge(void) {
    merge_beside_rebound(CAROM_STEPPING_DISCRETE, ">= 70, aim 150");
}

void bench_merge_continuous(void) {
    merge_beside_rebound(CAROM_STEPPING_CONTINUOUS, ">= 60");
}

void bench_merge_million(void) {
    layout tenth = bubbles(100000), input = bubbles(1000000);
    outcome carom = run_carom(&input);
    bench_require(fabs(volume(&carom.balls) / volume(&input.balls) - 1) < 1e-9, "volume was lost");
    report_carom(&input, &carom);
    bench_report("time against 100,000 bubbles", time_ratio(&input, &tenth), "x", "<= 13");
    bench_report("the engine's peak memory, a circle",
                 (double)peak_bytes(&input) / input.balls.count, "bytes", "<= 200");
    if (!bench_alone()) {
        report_two_threads(&input, &carom, ">= 1.6");
    }
    balls_free(&carom.balls);
    layout_free(&tenth);
    layout_free(&input);
}
