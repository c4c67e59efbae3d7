/* A gas, a pachinko board and a pile, beside Chipmunk. Times are of one step. */
#include "workloads.h"

#include "engines/audit.h"
#include "engines/engines.h"
#include "harness/harness.h"

#include <math.h>

typedef struct contest {
    const char *speed_target;
    const char *figure, *unit, *target; /* of what `measure` gives */
    double (*measure)(const layout *input, const balls *end);
    /* Paths soon part in any chaotic scene, so the engines are held to the same mean height, to
     * within this distance. */
    double height_within;
} contest;

static void report_measure(const contest *rules, const char *name, double value,
                           const char *target) {
    bench_report_of(rules->figure, name, value, rules->unit, target);
}

static void hold_contest(layout *input, const contest *rules) {
    outcome carom = run_carom(input);
    report_carom(input, &carom);
    report_measure(rules, "Carom", rules->measure(input, &carom.balls), rules->target);
    if (!bench_alone()) {
        outcome peer = run_chipmunk(input);
        report_measure(rules, "Chipmunk", rules->measure(input, &peer.balls), NULL);
        double ours = balls_mean_height(&carom.balls), theirs = balls_mean_height(&peer.balls);
        bench_require(fabs(ours - theirs) <= rules->height_within,
                      "the mean height is %g in Carom and %g in Chipmunk", ours, theirs);
        bench_versus("Chipmunk", peer.seconds / input->steps, carom.seconds / input->steps,
                     rules->speed_target);
        report_two_threads(input, &carom, ">= 1.5");
        balls_free(&peer.balls);
    }
    balls_free(&carom.balls);
    layout_free(input);
}

static double energy_drift(const layout *input, const balls *end) {
    return fabs(balls_energy(end) / balls_energy(&input->balls) - 1);
}

void bench_gas(void) {
    layout input = dilute_gas(100000);
    hold_contest(&input, &(contest){.speed_target = ">= 8, aim 20",
                                    .figure = "energy drift",
                                    .unit = "",
                                    .target = "<= 1e-9",
                                    .measure = energy_drift,
                                    .height_within = 0.1});
}

static double mean_fall(const layout *input, const balls *end) {
    return balls_mean_height(&input->balls) - balls_mean_height(end);
}

void bench_pachinko(void) {
    const double r = 0.1, space = 0.6, width = 101.5 * space, top = 51 * space;
    layout input = layout_box(width, top + 3, CAROM_BOUND_WALL);
    input.settings.gravity.y = -10;
    input.settings.on_touch = CAROM_TOUCH_PASS;
    input.restitution = 0.5;
    input.steps = 300;
    input.hash_cell = 0.3;
    input.pegs = staggered_pegs(100, 50, space, r);
    input.balls = balls_make(10000, r);
    uint64_t seed = 1;
    for (int i = 0; i < input.balls.count; i++) {
        input.balls.at[i].x = bench_random(&seed, space, width - space);
        input.balls.at[i].y = bench_random(&seed, top, top + 2);
    }
    hold_contest(&input, &(contest){.speed_target = ">= 6, aim 15",
                                    .figure = "mean fall",
                                    .unit = "",
                                    .measure = mean_fall,
                                    .height_within = 3});
}

static double worst_overlap(const layout *input, const balls *end) {
    audit findings = {0};
    auditor *checker = auditor_create(input);
    auditor_sample(checker, end, input->steps * input->settings.dt, &findings);
    auditor_destroy(checker);
    return findings.overlap;
}

void bench_pile(void) {
    const int across = 90;
    const double r = 0.5, space = 1.1;
    layout input = layout_box(100, 200, CAROM_BOUND_WALL);
    input.settings.gravity.y = -10;
    input.restitution = 0;
    input.friction = 0.3;
    input.steps = 900;
    input.hash_cell = 1;
    input.balls = balls_make(10000, r);
    uint64_t seed = 1;
    for (int i = 0; i < input.balls.count; i++) {
        int row = i / across;
        input.balls.at[i].x = 1 + space * (i % across) + bench_random(&seed, -0.04, 0.04);
        input.balls.at[i].y = space * (row + 0.5);
    }
    hold_contest(&input, &(contest){.speed_target = ">= 4, aim 12",
                                    .figure = "worst overlap",
                                    .unit = "r",
                                    .target = "< 0.1",
                                    .measure = worst_overlap,
                                    .height_within = 8});
}
