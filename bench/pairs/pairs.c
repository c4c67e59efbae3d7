/* Touching pairs among a million circles beside CGAL, and the three indexes beside each other. */
#include "cgal.h"
#include "harness/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    CIRCLES = 1000000,
    CLUMPS = 20,
    MOST_FOR_BRUTE = 10000,
    CAROM_RUNS = 7,
    PEER_RUNS = 2
};

static const double room = 20; /* the area that each circle has */

typedef struct crowd {
    int64_t count;
    double *at, *r;
} crowd;

static crowd uniform_crowd(int64_t count) {
    uint64_t seed = 1;
    double side = sqrt(room * (double)count);
    crowd made = {count, bench_allocate((size_t)count, 2 * sizeof(double)),
                  bench_allocate((size_t)count, sizeof(double))};
    for (int64_t i = 0; i < count; i++) {
        made.at[2 * i] = bench_random(&seed, 0, side);
        made.at[2 * i + 1] = bench_random(&seed, 0, side);
        made.r[i] = bench_random(&seed, 0.5, 1.5);
    }
    return made;
}

static void free_crowd(crowd circles) {
    free(circles.at);
    free(circles.r);
}

static carom_search search_of(crowd circles) {
    carom_search search;
    carom_search_init(&search, sizeof search);
    search.count = circles.count;
    search.at = circles.at;
    search.r = circles.r;
    return search;
}

typedef struct finding {
    carom_finder *finder;
    const carom_pair *pairs;
    int64_t count;
    double seconds; /* for one search, at best */
} finding;

/* Each run has a new finder, so its first search pays for its memory. */
static finding find(const carom_search *search, int32_t index, int32_t threads, int searches) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.index = index;
    runtime.threads = threads;
    finding found = {.seconds = INFINITY};
    for (int run = 0; run < CAROM_RUNS; run++) {
        carom_finder_destroy(found.finder);
        double start = bench_now();
        carom_status status = carom_finder_create(&found.finder, &runtime);
        for (int i = 0; i < searches && !status; i++) {
            status = carom_finder_find(found.finder, search, &found.pairs, &found.count);
        }
        found.seconds = fmin(found.seconds, (bench_now() - start) / searches);
        bench_require(!status, "the search failed: %s", carom_status_text(status));
    }
    return found;
}

/* Ends `other`. */
static void require_same(finding one, finding other) {
    bench_require(one.count == other.count &&
                      !memcmp(one.pairs, other.pairs, (size_t)one.count * sizeof *one.pairs),
                  "two searches of one crowd disagree");
    carom_finder_destroy(other.finder);
}

static void race(crowd circles, const char *target) {
    carom_search search = search_of(circles);
    finding alone = find(&search, CAROM_INDEX_AUTO, 1, 1);
    bench_report("Carom", 1e3 * alone.seconds, "ms", NULL);
    if (!bench_alone()) {
        finding shared = find(&search, CAROM_INDEX_AUTO, 2, 1);
        require_same(alone, shared);
        double peer = INFINITY;
        for (int run = 0; run < PEER_RUNS; run++) {
            peer = fmin(peer, cgal_seconds(&search, alone.pairs, alone.count));
        }
        bench_versus("CGAL", peer, alone.seconds, target);
        bench_report("two threads against one", alone.seconds / shared.seconds, "x", NULL);
        bench_floor(alone.seconds, (size_t)circles.count * 3 * sizeof(double));
    }
    carom_finder_destroy(alone.finder);
    free_crowd(circles);
}

static void uniform(void) {
    race(uniform_crowd(CIRCLES), ">= 8, aim 16");
}

/* Each clump is as dense as the uniform crowd. */
static void clustered(void) {
    crowd circles = uniform_crowd(CIRCLES);
    uint64_t seed = 2;
    double corners[CLUMPS][2];
    for (int i = 0; i < 2 * CLUMPS; i++) {
        corners[i / 2][i % 2] = bench_random(&seed, 0, 1000 * sqrt(room * CIRCLES));
    }
    for (int64_t i = 0; i < CIRCLES; i++) {
        const double *corner = corners[(int)bench_random(&seed, 0, CLUMPS)];
        for (int axis = 0; axis < 2; axis++) {
            circles.at[2 * i + axis] = corner[axis] + circles.at[2 * i + axis] / sqrt(CLUMPS);
        }
    }
    race(circles, ">= 6");
}

static void mixed(void) {
    crowd circles = uniform_crowd(CIRCLES);
    uint64_t seed = 3;
    for (int64_t i = 0; i < CIRCLES; i += 1000) {
        circles.r[i] = 5 * pow(20, bench_random(&seed, 0, 1));
    }
    race(circles, ">= 6");
}

static double search_seconds(const void *search) {
    finding found = find(search, CAROM_INDEX_AUTO, 1, 1);
    carom_finder_destroy(found.finder);
    return found.seconds;
}

static void periodic(void) {
    crowd circles = uniform_crowd(CIRCLES);
    carom_search plain = search_of(circles), wrapped = plain;
    wrapped.period.x = wrapped.period.y = sqrt(room * CIRCLES);
    finding found = find(&wrapped, CAROM_INDEX_AUTO, 1, 1);
    bench_report("Carom", 1e3 * found.seconds, "ms", NULL);
    require_same(found, find(&wrapped, CAROM_INDEX_QUADTREE, 1, 1));
    bench_report("time against no box", bench_ratio(search_seconds, &wrapped, &plain), "x",
                 "<= 1.2");
    carom_finder_destroy(found.finder);
    free_crowd(circles);
}

static void report_index(const char *name, int64_t count, finding found) {
    char figure[64];
    snprintf(figure, sizeof figure, "%s, %lld circles", name, (long long)count);
    bench_report(figure, 1e6 * found.seconds, "us", NULL);
}

static void indexes(void) {
    const int64_t counts[] = {50, 200, 1000, 10000, 100000, 1000000};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        crowd circles = uniform_crowd(counts[i]);
        carom_search search = search_of(circles);
        int searches = (int)(20000 / counts[i]) + 1;
        finding grid = find(&search, CAROM_INDEX_GRID, 1, searches);
        if (counts[i] <= MOST_FOR_BRUTE) {
            finding brute = find(&search, CAROM_INDEX_BRUTE, 1, searches);
            report_index("brute force", counts[i], brute);
            require_same(grid, brute);
        }
        finding tree = find(&search, CAROM_INDEX_QUADTREE, 1, searches);
        report_index("grid", counts[i], grid);
        report_index("quadtree", counts[i], tree);
        require_same(grid, tree);
        carom_finder_destroy(grid.finder);
        free_crowd(circles);
    }
}

int main(int argc, char **argv) {
#ifdef __GLIBC__
    /* Else a new finder would get the pages of the one before, which a first search never has. */
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
    const bench_workload workloads[] = {{"pairs-uniform", uniform},
                                        {"pairs-clustered", clustered},
                                        {"pairs-mixed", mixed},
                                        {"pairs-periodic", periodic},
                                        {"indexes", indexes}};
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
