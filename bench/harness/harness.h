/* What every benchmark program shares: its options, its clock and the form of its results.
 *
 *     bench_NAME [--list] [--alone] [--cpu] [WORKLOAD...]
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
} bench_workload;

/* Runs the workloads that the command line names, or all. Returns the exit status. */
int bench_main(int argc, char **argv, const bench_workload *workloads, size_t count);

/* True under --alone, which is for tuning: time Carom on one thread, and nothing else. */
bool bench_alone(void);

/* Seconds of wall time, or of processor time under --cpu. */
double bench_now(void);

/* `target` is NULL or begins with a relation and a number: "<= 8", ">= 8, aim 12". */
void bench_report(const char *figure, double value, const char *unit, const char *target);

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
