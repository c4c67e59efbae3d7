/* `carom sweep` as a user runs it: two workers against one, and memory against the number of runs.
 */
#include "harness/harness.h"

#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MEANS_BYTES = 16384
};

typedef struct outcome {
    double seconds, peak_megabytes;
    char means[MEANS_BYTES];
} outcome;

static outcome sweep(char *scene, char *seeds, char *threads) {
    char *argv[] = {CAROM_PROGRAM, "sweep",   scene,   "--seeds", seeds,          "--threads",
                    threads,       "--until", "empty", "--json",  "--no-timings", NULL};
    FILE *output = tmpfile();
    bench_require(output, "cannot make a temporary file");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    double began = bench_now();
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    bench_require(posix_spawn(&child, argv[0], &actions, NULL, argv, environ) == 0 &&
                      wait4(child, &status, 0, &usage) == child && status == 0,
                  "the sweep failed");
    outcome result = {bench_now() - began, (double)usage.ru_maxrss / 1024, ""};
    rewind(output);
    bench_require(fread(result.means, 1, MEANS_BYTES - 1, output) > 0, "the sweep printed nothing");
    fclose(output);
    posix_spawn_file_actions_destroy(&actions);
    return result;
}

typedef struct entrant {
    char *threads;
    const outcome *known;
} entrant;

static double seconds_of(const void *data) {
    const entrant *own = data;
    outcome result = sweep("galton", "1..40", own->threads);
    bench_require(strcmp(result.means, own->known->means) == 0, "%s workers gave other means",
                  own->threads);
    return result.seconds;
}

static void sweeps(void) {
    outcome one = sweep("galton", "1..40", "1");
    bench_report("40 Galton boards, one worker", one.seconds, "s", NULL);
    if (!bench_alone()) {
        bench_report("two workers against one",
                     bench_ratio(seconds_of, &(entrant){"1", &one}, &(entrant){"2", &one}), "x",
                     ">= 1.8");
        double few = sweep("demo", "1..500", "1").peak_megabytes;
        bench_report("memory, 10,000 runs against 500",
                     sweep("demo", "1..10000", "1").peak_megabytes / few, "x", "<= 1.1");
    }
}

int main(int argc, char **argv) {
    const bench_workload workloads[] = {{"sweep", sweeps}};
    return bench_main(argc, argv, workloads, 1);
}
