/* One layout, stepped by each engine. Only the steps are timed, and none records events. */
#ifndef BENCH_ENGINES_ENGINES_H
#define BENCH_ENGINES_ENGINES_H

#include "layout.h"

typedef struct engine {
    const char *name;
    /* NULL if the engine is not installed. Only Carom heeds the runtime. */
    void *(*create)(const layout *input, const carom_runtime *runtime);
    /* With all that the engine's user must do for each step, such as steering. */
    void (*step)(void *scene);
    void (*read)(void *scene, balls *into);
    /* Adds to the outcome what only the engine knows. */
    void (*finish)(void *scene, outcome *result);
} engine;

extern const engine carom_engine, chipmunk_engine, box2d_engine;

/* One run. It is audited, between the timed parts, if `audited`. The runtime may be NULL, for one
 * thread or as many as --threads says. */
outcome run_engine(const engine *kind, const layout *input, const carom_runtime *runtime,
                   bool audited);
/* The engines take turns, so that a machine's changing speed touches all alike. Each outcome has
 * the median times, and the audit of the first turn. */
void run_in_turns(const engine *const *kinds, int count, const layout *input, bool audited,
                  outcome *results);
outcome run_chipmunk(const layout *input);

/* With the median time of several runs. */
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

#endif
