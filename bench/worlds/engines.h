/* One layout, stepped by each engine. Only the steps are timed, and none records events. */
#ifndef BENCH_WORLDS_ENGINES_H
#define BENCH_WORLDS_ENGINES_H

#include "layout.h"

/* On one thread, with the median time of several runs. */
outcome run_carom(const layout *input);
/* Of Carom's times, on one thread. */
double time_ratio(const layout *first, const layout *second);
/* All that Carom holds at once, spare room included. */
size_t peak_bytes(const layout *input);
/* Reports Carom's time, and its distance from the floor. */
void report_carom(const layout *input, const outcome *result);
/* Runs again on two threads, requires the same bits, and reports the gain. */
void report_two_threads(const layout *input, const outcome *one, const char *target);
carom_world *make_world(const layout *input, const carom_runtime *runtime);
void require_ok(const carom_world *world, carom_status status);

outcome run_chipmunk(const layout *input);

/* Merges in a wrapped square. The outcome has only the time and the radii. */
outcome run_rebound(const layout *input);
bool has_rebound(void);

#endif
