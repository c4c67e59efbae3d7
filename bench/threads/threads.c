/* The default threads against one: with the cores free, and with as many programs as cores. */
#include "base/cores.h"
#include "base/workers.h"
#include "harness/harness.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    EMPTY_CALLS = 200000,
    SHORT_CALLS = 4000,
    SHORT_PART = 10000 /* multiplications, each waiting for the last: about 20 microseconds */
};

static void do_nothing(void *data, int32_t part) {
    (void)data;
    (void)part;
}

static void multiply(void *data, int32_t part) {
    (void)data;
    double x = part;
    for (int i = 0; i < SHORT_PART; i++) {
        x = x * 0.5 + 1;
    }
    bench_require(x == 2, "the series did not converge");
}

/* Many short calls, as a solver's iterations make. */
static void run_short_parts(bool threaded) {
    int32_t cores = crm_usable_cores();
    for (int call = 0; call < SHORT_CALLS; call++) {
        crm_workers_run(threaded ? cores : 1, multiply, NULL, cores);
    }
}

static void run_gas(bool threaded) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    execl(CAROM_PROGRAM, CAROM_PROGRAM, "run", "gas", "--steps", "300",
          threaded ? NULL : "--threads", "1", NULL);
    _exit(1);
}

static void run_for_ever(bool threaded) {
    (void)threaded;
    alarm(600); /* in case the benchmark is killed */
    for (;;) {
        multiply(NULL, 0);
    }
}

typedef struct load {
    void (*run)(bool threaded);
    int copies;
    bool threaded;
} load;

static void start(const load *job, pid_t *children) {
    for (int i = 0; i < job->copies; i++) {
        children[i] = fork();
        bench_require(children[i] >= 0, "cannot fork");
        if (children[i] == 0) {
            job->run(job->threaded);
            _exit(0);
        }
    }
}

static double seconds_of(const void *data) {
    const load *job = data;
    pid_t children[CAROM_MAX_THREADS] = {0};
    double began = bench_now();
    start(job, children);
    for (int i = 0, status = 0; i < job->copies; i++) {
        bench_require(waitpid(children[i], &status, 0) > 0 && status == 0, "a run failed");
    }
    return bench_now() - began;
}

static double threaded_against_one(void (*run)(bool), int copies) {
    return bench_ratio(seconds_of, &(load){run, copies, true}, &(load){run, copies, false});
}

static void compare(void (*run)(bool)) {
    int cores = crm_usable_cores();
    bench_report("time against one thread, cores free", threaded_against_one(run, 1), "x", "<= 1");
    bench_report("the same, a copy for each core", threaded_against_one(run, cores), "x", "<= 1.5");
    pid_t others[CAROM_MAX_THREADS] = {0};
    start(&(load){run_for_ever, cores, false}, others);
    double among_others = threaded_against_one(run, 1);
    for (int i = 0; i < cores; i++) {
        kill(others[i], SIGKILL);
        waitpid(others[i], NULL, 0);
    }
    bench_report("the same, another program on each core", among_others, "x", "<= 1.5");
}

static void busy_gas(void) {
    compare(run_gas);
}

static void short_parts(void) {
    int32_t cores = crm_usable_cores();
    double began = bench_now();
    for (int call = 0; call < EMPTY_CALLS; call++) {
        crm_workers_run(cores, do_nothing, NULL, cores);
    }
    bench_report("an empty parallel-for", (bench_now() - began) / EMPTY_CALLS * 1e6, "us", "<= 2");
    compare(run_short_parts);
}

int main(int argc, char **argv) {
    const bench_workload workloads[] = {{"threads-gas", busy_gas}, {"threads-parts", short_parts}};
    return bench_main(argc, argv, workloads, 2);
}
