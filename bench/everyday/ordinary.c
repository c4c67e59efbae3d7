/* The everyday scenes at two sizes, and their geometric means. */
#include "contest.h"
#include "scenes.h"
#include "workloads.h"

#include "harness/harness.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    USUAL = 2000,
    LARGE = 20000,
    LONGER = 10
};

enum {
    RANDOM_IDS,
    SPATIAL_IDS,
    ID_ORDERS
};

static const char *const THREAD_FIGURES[ID_ORDERS] = {"two threads, random ids",
                                                      "two threads, spatial ids"};

typedef struct gains {
    double against[PEERS], two_threads[ID_ORDERS]; /* 0 if not measured */
} gains;

static outcome run_on_threads(const layout *input, int threads) {
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = threads;
    outcome result = run_engine(&carom_engine, input, &runtime, false);
    balls_free(&result.balls);
    return result;
}

/* One run each, as they are long. The mean over the scenes evens out the noise. */
static double gain_from_two_threads(const layout *input, const outcome *one, int order) {
    outcome two = run_on_threads(input, 2);
    bench_require(two.hash == one->hash, "two threads gave other bits");
    bench_report(THREAD_FIGURES[order], one->seconds / two.seconds, "x", NULL);
    return one->seconds / two.seconds;
}

static gains run_scene(const everyday_scene *scene, int circles) {
    contest_targets targets = {.overlap = "< 0.1"};
    if (circles == USUAL) {
        targets.against[BOX2D] = scene->box2d_target;
        targets.against[CHIPMUNK] = scene->chipmunk_target;
    }
    layout input = scene->make(circles);
    contest_result result = hold_contest(&input, &targets);
    gains made = {0};
    memcpy(made.against, result.against, sizeof made.against);
    if (circles >= LARGE && !bench_alone() && bench_number(BENCH_THREADS, 1) == 1) {
        made.two_threads[RANDOM_IDS] = gain_from_two_threads(&input, &result.carom, RANDOM_IDS);
        balls_sort_by_place(&input.balls);
        outcome one = run_on_threads(&input, 1);
        made.two_threads[SPATIAL_IDS] = gain_from_two_threads(&input, &one, SPATIAL_IDS);
    }
    layout_free(&input);
    return made;
}

static void run_all(int stated, const char *const *targets) {
    const char *workload = bench_label();
    int circles = bench_number(BENCH_CIRCLES, stated);
    char label[64];
    gains mean = {{1, 1}, {1, 1}};
    for (int i = 0; i < EVERYDAY_SCENES; i++) {
        snprintf(label, sizeof label, "%s-%d", everyday_scenes[i].name, circles);
        bench_set_label(label);
        gains one = run_scene(&everyday_scenes[i], circles);
        for (int peer = 0; peer < PEERS; peer++) {
            mean.against[peer] *= pow(one.against[peer], 1.0 / EVERYDAY_SCENES);
        }
        for (int order = 0; order < ID_ORDERS; order++) {
            mean.two_threads[order] *= pow(one.two_threads[order], 1.0 / EVERYDAY_SCENES);
        }
    }
    bench_set_label(workload);
    for (int peer = 0; peer < PEERS; peer++) {
        if (mean.against[peer] > 0) {
            snprintf(label, sizeof label, "against %s", peers[peer]->name);
            bench_report_of(label, "geometric mean", mean.against[peer], "x",
                            circles == stated ? targets[peer] : NULL);
        }
    }
    for (int order = 0; order < ID_ORDERS; order++) {
        if (mean.two_threads[order] > 0) {
            bench_report_of(THREAD_FIGURES[order], "geometric mean", mean.two_threads[order], "x",
                            ">= 1.6");
        }
    }
}

void bench_everyday(void) {
    run_all(USUAL, (const char *[PEERS]){[BOX2D] = ">= 2.5", [CHIPMUNK] = ">= 4.5"});
}

void bench_everyday_large(void) {
    run_all(LARGE, (const char *[PEERS]){[BOX2D] = ">= 2"});
}

void bench_one_scene(void) {
    for (int i = 0; i < EVERYDAY_SCENES; i++) {
        if (strcmp(everyday_scenes[i].name, bench_label()) == 0) {
            run_scene(&everyday_scenes[i], bench_number(BENCH_CIRCLES, USUAL));
        }
    }
}

static double report_impacts(const layout *input, const char *when) {
    outcome result = run_carom(input);
    bench_report_of("impacts a second", when, (double)result.hits / result.seconds, "", NULL);
    balls_free(&result.balls);
    return (double)result.hits;
}

/* The same span of time in a tenth of the steps has as many impacts, and should cost no more. */
void bench_long_steps(void) {
    layout usual = dense_gas(bench_number(BENCH_CIRCLES, USUAL)), longer = usual;
    longer.settings.dt *= LONGER;
    longer.steps /= LONGER;
    double usual_hits = report_impacts(&usual, "at dt");
    double longer_hits = report_impacts(&longer, "at ten times dt");
    bench_report("an impact's time, ten times dt against dt",
                 time_ratio(&longer, &usual) * usual_hits / longer_hits, "x", "<= 1.5");
    layout_free(&usual);
}
