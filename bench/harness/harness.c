#include "harness/harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum {
    FLOOR_PASSES = 20,
    FEWEST_TURNS = 3,
    MOST_TURNS = 15,
    SECONDS_OF_TURNS = 15
};

static const char *running = "";
static bool alone;
static const char *only_peer;
static int numbers[BENCH_OPTIONS];
static bool has_number[BENCH_OPTIONS];
static clockid_t timer = CLOCK_MONOTONIC;

static bool is_given(int argc, char **argv, const char *word) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], word) == 0) {
            return true;
        }
    }
    return false;
}

static const char *value_of(const char *word, const char *prefix) {
    return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

/* Whether the word is an option with a valid value. */
static bool read_option(const char *word) {
    static const struct {
        const char *prefix;
        long least, most;
    } known[BENCH_OPTIONS] = {[BENCH_CIRCLES] = {"--circles=", 1, 10000000},
                              [BENCH_RUNS] = {"--runs=", 1, 1000},
                              [BENCH_THREADS] = {"--threads=", 1, 256},
                              [BENCH_SAMPLE] = {"--sample=", 0, 1000000}};
    for (int i = 0; i < BENCH_OPTIONS; i++) {
        const char *value = value_of(word, known[i].prefix);
        if (value) {
            char *end = NULL;
            long number = strtol(value, &end, 10);
            numbers[i] = (int)number;
            has_number[i] = true;
            return *value && !*end && number >= known[i].least && number <= known[i].most;
        }
    }
    const char *peer = value_of(word, "--peer=");
    only_peer = peer ? peer : only_peer;
    return peer != NULL;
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
    int options = 0;
    for (int i = 1; i < argc; i++) {
        options += read_option(argv[i]);
    }
    if (1 + list + cpu + alone + options + named != argc) {
        fprintf(stderr,
                "usage: %s [--list] [--alone] [--cpu] [--peer=NAME] [--circles=N] [--runs=N]\n"
                "       [--threads=N] [--sample=N] [WORKLOAD...]\n",
                argv[0]);
        return 2;
    }
    for (size_t i = 0; i < count; i++) {
        running = workloads[i].name;
        if (list) {
            printf("%s%s\n", running, workloads[i].on_request ? "\ton request" : "");
        } else if (named ? is_given(argc, argv, running) : !workloads[i].on_request) {
            workloads[i].run();
        }
    }
    return 0;
}

bool bench_alone(void) {
    return alone;
}

bool bench_wants_peer(const char *name) {
    return !alone && (!only_peer || strcasecmp(only_peer, name) == 0);
}

int bench_number(bench_option option, int otherwise) {
    return has_number[option] ? numbers[option] : otherwise;
}

const char *bench_label(void) {
    return running;
}

void bench_set_label(const char *label) {
    running = label;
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

void bench_report_of(const char *figure, const char *whose, double value, const char *unit,
                     const char *target) {
    char both[128];
    snprintf(both, sizeof both, "%s, %s", figure, whose);
    bench_report(both, value, unit, target);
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
    size_t turns = 0, most = bench_number(BENCH_RUNS, MOST_TURNS);
    for (double end = bench_now() + SECONDS_OF_TURNS;
         turns < most && (turns < FEWEST_TURNS || (turns < MOST_TURNS && bench_now() < end));
         turns++) {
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
