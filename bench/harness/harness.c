#include "harness/harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    FLOOR_PASSES = 20,
    FEWEST_TURNS = 3,
    MOST_TURNS = 15,
    SECONDS_OF_TURNS = 15
};

static const char *running = "";
static bool alone;
static clockid_t timer = CLOCK_MONOTONIC;

static bool is_given(int argc, char **argv, const char *word) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], word) == 0) {
            return true;
        }
    }
    return false;
}

int bench_main(int argc, char **argv, const bench_workload *workloads, size_t count) {
    bool list = is_given(argc, argv, "--list");
    bool cpu = is_given(argc, argv, "--cpu");
    alone = is_given(argc, argv, "--alone");
    timer = cpu ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC;

    int named = 0;
    for (size_t i = 0; i < count; i++) {
        named += is_given(argc, argv, workloads[i].name);
    }
    if (1 + list + cpu + alone + named != argc) {
        fprintf(stderr, "usage: %s [--list] [--alone] [--cpu] [WORKLOAD...]\n", argv[0]);
        return 2;
    }
    for (size_t i = 0; i < count; i++) {
        running = workloads[i].name;
        if (list) {
            puts(running);
        } else if (!named || is_given(argc, argv, running)) {
            workloads[i].run();
        }
    }
    return 0;
}

bool bench_alone(void) {
    return alone;
}

double bench_now(void) {
    struct timespec now;
    clock_gettime(timer, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void bench_report(const char *figure, double value, const char *unit, const char *target) {
    printf("%s\t%s\t%.6g\t%s\t%s\n", running, figure, value, unit, target ? target : "");
    fflush(stdout);
}

void bench_versus(const char *peer, double peer_seconds, double carom_seconds, const char *target) {
    char figure[128];
    snprintf(figure, sizeof figure, "against %s", peer);
    bench_report(peer, 1e3 * peer_seconds, "ms", NULL);
    bench_report(figure, peer_seconds / carom_seconds, "x", target);
}

void bench_floor(double seconds, size_t bytes) {
    size_t count = bytes / sizeof(double);
    double *state = bench_allocate(count, sizeof *state);
    double fastest = INFINITY;
    for (int pass = 0; pass < FLOOR_PASSES; pass++) {
        double start = bench_now();
        for (size_t i = 0; i < count; i++) {
            state[i] += 1;
        }
        /* Keeps the compiler from dropping a pass that nothing reads. */
        __asm__ volatile("" : : "r"(state) : "memory");
        fastest = fmin(fastest, bench_now() - start);
    }
    free(state);
    bench_report("distance from one pass over its state", seconds / fastest, "x", NULL);
}

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void bench_sort(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
}

double bench_median(double *values, size_t count) {
    bench_sort(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double bench_ratio(bench_job *seconds, const void *first, const void *second) {
    double ratios[MOST_TURNS];
    size_t turns = 0;
    for (double end = bench_now() + SECONDS_OF_TURNS;
         turns < FEWEST_TURNS || (turns < MOST_TURNS && bench_now() < end); turns++) {
        ratios[turns] = seconds(first);
        ratios[turns] /= seconds(second);
    }
    return bench_median(ratios, turns);
}

void bench_require(bool holds, const char *format, ...) {
    if (holds) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", running);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *bench_allocate(size_t count, size_t item_size) {
    void *block = calloc(count ? count : 1, item_size);
    bench_require(block != NULL, "out of memory");
    return block;
}

/* SplitMix64. */
double bench_random(uint64_t *seed, double low, double high) {
    uint64_t bits = *seed += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return low + (high - low) * (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}
