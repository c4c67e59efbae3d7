/* Least-area films, on one thread. */
#include "harness/harness.h"

#include <carom/film.h>
#include <math.h>

enum {
    CELLS = 19,
    MERGES = 200,
    FRAMES = 24,
    POINTS = 40
};

static double time_solving(const double *volumes, int count, bool planar, double known) {
    carom_shaper *shaper = NULL;
    carom_shape_def def;
    carom_cluster cluster;
    carom_shape_def_init(&def, sizeof def);
    carom_cluster_init(&cluster, sizeof cluster);
    def.volumes = volumes;
    def.count = count;
    def.planar = planar;
    def.threads = 1;
    bench_require(carom_shaper_create(&shaper) == CAROM_OK, "out of memory");
    double began = bench_now();
    carom_status status = carom_shaper_solve(shaper, &def, &cluster);
    double seconds = bench_now() - began;
    bench_require(status == CAROM_OK, "%s", carom_shaper_error(shaper));
    bench_require(fabs(cluster.area / known - 1) < 1e-6, "area %.9g, not %.9g", cluster.area,
                  known);
    carom_shaper_destroy(shaper);
    return seconds;
}

static void shapes(void) {
    bench_report("two bubbles, 1 to 2", 1e3 * time_solving((double[]){1, 2}, 2, false, 11.854293),
                 "ms", "<= 100");
    bench_report("two bubbles, 1 to 1000",
                 1e3 * time_solving((double[]){1, 1000}, 2, false, 487.03428), "ms", "<= 100");
    double areas[CELLS];
    for (int i = 0; i < CELLS; i++) {
        areas[i] = 1;
    }
    bench_report("19 planar cells", time_solving(areas, CELLS, true, 43.539040), "s", "<= 5");

    static carom_vec outlines[FRAMES * POINTS];
    double began = bench_now();
    for (int i = 1; i <= MERGES; i++) {
        carom_status status =
            carom_relax_pair(1, 0.1 + 0.9 * i / MERGES, FRAMES, POINTS, outlines, NULL);
        bench_require(status == CAROM_OK, "a merged pair did not relax");
    }
    bench_report("relaxing a merged pair", 1e3 * (bench_now() - began) / MERGES, "ms", NULL);
}

int main(int argc, char **argv) {
    const bench_workload workloads[] = {{"shape", shapes}};
    return bench_main(argc, argv, workloads, 1);
}
