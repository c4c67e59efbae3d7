/* How many fast balls go through a thin wall, or through each other, at 60 steps a second. */
#include "workloads.h"

#include "engines/engines.h"
#include "harness/harness.h"

#include <stdio.h>

enum {
    LANES = 1000
};

/* In each lane a ball flies at the y axis from the left. It meets a wall there, or its like. */
static layout lanes(double speed, bool wall) {
    layout input = layout_box(0, LANES + 1, CAROM_BOUND_NONE);
    if (wall) {
        layout_add_segment(&input, (carom_vec){0, 0}, input.settings.max, 0);
    }
    input.steps = 30;
    input.hash_cell = 1;
    input.balls = balls_make(wall ? LANES : 2 * LANES, 0.1);
    uint64_t seed = 1;
    for (int i = 0; i < input.balls.count; i++) {
        double heading = i < LANES ? 1 : -1, seconds_away = bench_random(&seed, 0.1, 0.2);
        input.balls.at[i] = (carom_vec){-heading * speed * seconds_away, 1 + i % LANES};
        input.balls.v[i].x = heading * speed;
    }
    return input;
}

static void report_through(const layout *input, outcome result, const char *name,
                           const char *target) {
    const carom_vec *at = result.balls.at;
    int through = 0;
    for (int i = 0; i < LANES; i++) {
        through += at[i].x > (input->chain_count ? 0 : at[LANES + i].x);
    }
    char figure[128];
    snprintf(figure, sizeof figure, "through %s at speed %g, %s",
             input->chain_count ? "a wall" : "a ball", input->balls.v[0].x, name);
    bench_report(figure, 100.0 * through / LANES, "%", target);
    balls_free(&result.balls);
}

void bench_tunnelling(void) {
    for (int wall = 0; wall < 2; wall++) {
        for (int speed = 10; speed <= 1000; speed *= 10) {
            layout input = lanes(speed, wall);
            report_through(&input, run_carom(&input), "Carom", "<= 0");
            if (!bench_alone()) {
                report_through(&input, run_chipmunk(&input), "Chipmunk", NULL);
            }
            layout_free(&input);
        }
    }
}
