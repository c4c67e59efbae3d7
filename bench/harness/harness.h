/* What every benchmark program shares: its options, its clock and the form of its results.
 *
 *     bench_NAME [--list] [--alone] [--cpu] [--OPTION=VALUE...] [WORKLOAD...]
 *
 * A result is a line on standard output: workload, figure, value, unit and target, between tabs.
 * bench/run.py gathers them. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_workload {
    const char *name;
    void (*run)(void);
    bool on_request; /* it runs only when named, being a part of another */
} bench_workload;

/* Runs the workloads that the command line names, or all. Returns the exit status. */
int bench_main(int argc, char **argv, const bench_workload *workloads, size_t count);

/* True under --alone, which is for tuning: time Carom on one thread, and nothing else. */
bool bench_alone(void);

/* False under --alone, or if --peer=NAME names another. */
bool bench_wants_peer(const char *name);

typedef enum bench_option {
    BENCH_CIRCLES, /* --circles=N, for the workloads that can have any size */
    BENCH_RUNS,    /* --runs=N: repeat nothing more often than this */
    BENCH_THREADS, /* --threads=N, for Carom in a world */
    BENCH_SAMPLE,  /* --sample=N: audit a run at every Nth step; 0: never */
    BENCH_OPTIONS
} bench_option;

int bench_number(bench_option option, int otherwise);

/* What results are listed under: at first, the running workload's name. The text is not copied. */
const char *bench_label(void);
void bench_set_label(const char *label);

/* Seconds of wall time, or of processor time under --cpu. */
double bench_now(void);

/* `target` is NULL or begins with a relation and a number: "<= 8", ">= 8, aim 12". */
void bench_report(const char *figure, double value, const char *unit, const char *target);

/* The same, for the figure "FIGURE, WHOSE". */
void bench_report_of(const char *figure, const char *whose, double value, const char *unit,
                     const char *target);

/* Reports a peer's time and how many times faster Carom was. */
void bench_versus(const char *peer, double peer_seconds, double carom_seconds, const char *target);

/* Reports how many times longer `seconds` is than one pass that reads and writes `bytes`. */
void bench_floor(double seconds, size_t bytes);

/* The median ratio of two jobs' times. They take turns, so that a machine's changing speed touches
 * both alike: at least 3 each, and up to 15 while time allows. */
typedef double bench_job(const void *data);
double bench_ratio(bench_job *seconds, const void *first, const void *second);
void bench_sort(double *values, size_t count);
/* Sorts the values. */
double bench_median(double *values, size_t count);

/* Ends the program with status 1 unless `holds`: a time counts only if its answer is right. */
void bench_require(bool holds, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Zeroed memory, or the end of the program. */
void *bench_allocate(size_t count, size_t item_size);

double bench_random(uint64_t *seed, double low, double high);

#ifdef __cplusplus
}
#endif
#endif
