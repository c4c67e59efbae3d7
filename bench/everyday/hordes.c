/* Crowds that a game presses together: by steering them, or by making them on one spot. */
#include "contest.h"
#include "scenes.h"
#include "workloads.h"

#include "harness/harness.h"

enum {
    HORDE = 5000,
    BIRTHS = 500
};

static layout horde(int circles, double restitution) {
    layout input = loose_cloud(circles);
    input.restitution = restitution;
    input.steering_speed = 5;
    return input;
}

static void run_horde(double restitution) {
    layout input = horde(bench_number(BENCH_CIRCLES, HORDE), restitution);
    hold_contest(&input, &(contest_targets){.against[BOX2D] = ">= 1"});
    layout_free(&input);
}

void bench_horde(void) {
    run_horde(0);
}

/* With the default material. */
void bench_elastic_horde(void) {
    run_horde(1);
}

void bench_births(void) {
    int circles = bench_number(BENCH_CIRCLES, BIRTHS);
    layout input = loose_cloud(circles);
    input.restitution = 1;
    input.steps = 300;
    for (int i = 0; i < circles; i++) {
        input.balls.at[i] = (carom_vec){0, 0};
    }
    outcome born;
    run_in_turns((const engine *[]){&carom_engine}, 1, &input, true, &born);
    double mean = born.seconds / input.steps;
    bench_report("Carom", 1e3 * mean, "ms", NULL);
    bench_report_of("slowest step", "Carom", 1e3 * born.slowest_step, "ms", NULL);
    if (born.audit.samples) {
        bench_report("time until no overlap is over 0.1 r", born.audit.parted_at, "s", "<= 3");
    }
    if (!bench_alone()) {
        layout crowd = horde(circles * (HORDE / BIRTHS), 0);
        outcome steered = run_carom(&crowd);
        double horde_step = steered.seconds / crowd.steps;
        bench_report("mean step against the horde's", mean / horde_step, "x", "<= 5");
        bench_report("slowest step against the horde's mean", born.slowest_step / horde_step, "x",
                     "<= 5");
        balls_free(&steered.balls);
        layout_free(&crowd);
    }
    balls_free(&born.balls);
    layout_free(&input);
}
