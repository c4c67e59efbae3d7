/* What one very large fixture costs: a sensor round a whole gas, and a finely drawn bowl. */
#include "workloads.h"

#include "engines/engines.h"
#include "harness/harness.h"

static void report_step(const char *figure, const layout *input) {
    outcome result = run_carom(input);
    bench_report(figure, 1e3 * result.seconds / input->steps, "ms", NULL);
    balls_free(&result.balls);
}

void bench_sensor(void) {
    layout alone = dilute_gas(bench_number(BENCH_CIRCLES, 100000)), sensed = alone;
    sensed.sensor_r = 2 * alone.settings.max.x;
    report_step("the gas alone", &alone);
    report_step("the gas in a sensor", &sensed);
    bench_report("in a sensor against alone", time_ratio(&sensed, &alone), "x", "<= 1.5");
    layout_free(&alone);
}

static layout bowl(int points) {
    layout input = layout_box(0, 0, CAROM_BOUND_NONE);
    input.settings.gravity.y = -10;
    input.restitution = 0.5;
    input.friction = 0.3;
    input.steps = 300;
    layout_add_ring(&input, 20, points, 0);
    input.balls = staggered_pegs(10, 5, 2, 0.5);
    for (int i = 0; i < input.balls.count; i++) {
        input.balls.at[i].x -= 11.5;
        input.balls.at[i].y -= 15;
    }
    balls_stir(&input.balls, 2, 1);
    return input;
}

void bench_chain(void) {
    layout coarse = bowl(10000), fine = bowl(100000);
    report_step("50 balls in a chain of 10,000 points", &coarse);
    report_step("50 balls in a chain of 100,000 points", &fine);
    bench_report("100,000 against 10,000", time_ratio(&fine, &coarse), "x", "<= 10");
    layout_free(&coarse);
    layout_free(&fine);
}
