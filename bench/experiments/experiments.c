/* A dense start and growing drops, each beside the ordinary steps that it should not dwarf. */
#include "harness/harness.h"

#include <carom/scene.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    STEPS = 60
};

static const double PI = 3.14159265358979323846;

/* `keys` are the rest of a scene in a wrapped square. */
static carom_scene *load(double area, const char *keys) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"bounds\": {\"min\": [0, 0], \"max\": [%.17g, %.17g], \"sides\": \"wrap\"}, %s}",
             sqrt(area), sqrt(area), keys);
    CAROM_DECLARE(carom_runtime, runtime);
    CAROM_DECLARE(carom_scene_options, options);
    runtime.threads = 1;
    options.runtime = &runtime;
    carom_scene *scene = NULL;
    carom_message message = {""};
    bench_require(!carom_scene_load(&scene, text, strlen(text), &options, &message), "%s",
                  message.text);
    return scene;
}

typedef struct cost {
    double seconds, slowest_step;
    double circle_steps; /* the sum over the steps of the circles that there were */
    carom_stats stats;
} cost;

/* Ends the scene. */
static cost run(carom_scene *scene, int steps) {
    cost spent = {0};
    for (int step = 0; step < steps; step++) {
        spent.circle_steps += (double)carom_world_circle_count(carom_scene_world(scene));
        double start = bench_now();
        bench_require(!carom_scene_step(scene), "%s", carom_scene_error(scene));
        double taken = bench_now() - start;
        spent.seconds += taken;
        spent.slowest_step = fmax(spent.slowest_step, taken);
    }
    carom_stats_init(&spent.stats, sizeof spent.stats);
    carom_world_get_stats(carom_scene_world(scene), &spent.stats);
    bench_require(!spent.stats.limited_steps, "a step reached the bound on work");
    carom_scene_destroy(scene);
    return spent;
}

static void packed_start(void) {
    const double area = 50000 * PI * (0.5 * 0.5 + 0.7 * 0.7) / 0.78;
    double start = bench_now();
    carom_scene *scene =
        load(area, "\"solid\": \"disc\", \"scatter\": ["
                   "{\"count\": 50000, \"r\": 0.5, \"layout\": \"packed\", \"temperature\": 1},"
                   "{\"count\": 50000, \"r\": 0.7, \"layout\": \"packed\", \"temperature\": 1}]");
    double seconds = bench_now() - start;
    bench_report("the start", seconds, "s", NULL);
    bench_report("the same in steps of them", seconds / (run(scene, STEPS).seconds / STEPS),
                 "steps", "< 600");
}

/* The plain steps are those of `merge-million`, in continuous stepping as the dew's are. */
static void dew(void) {
    cost drops = run(load(1e7, "\"on_touch\": \"merge\", \"dt\": 0.1, "
                               "\"scatter\": [{\"count\": 1000000, \"r\": 0.1, \"growth\": 1}]"),
                     STEPS);
    bench_require(drops.stats.circles < 200000, "%lld drops are left",
                  (long long)drops.stats.circles);
    bench_report("a step", 1e3 * drops.seconds / STEPS, "ms", NULL);
    bench_report("the slowest step", 1e3 * drops.slowest_step, "ms", NULL);
    cost plain = run(load(1.25e8, "\"on_touch\": \"merge\", \"dt\": 0.1, "
                                  "\"scatter\": [{\"count\": 1000000, \"r\": [0.5, 2], \"v\": 2}]"),
                     STEPS);
    bench_report("time against plain merging", drops.seconds / plain.seconds, "x", "<= 3");
    bench_report("the same, for each circle there is",
                 drops.seconds / drops.circle_steps / (plain.seconds / plain.circle_steps), "x",
                 NULL);
}

int main(int argc, char **argv) {
    static const bench_workload workloads[] = {{"packed-start", packed_start}, {"dew", dew}};
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
