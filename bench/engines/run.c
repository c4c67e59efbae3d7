/* The loop that steps, times and audits any engine. */
#include "audit.h"
#include "engines.h"

#include "harness/harness.h"

#include <math.h>

enum {
    MOST_TURNS = 9,
    SECONDS_OF_TURNS = 8,
    MOST_ENGINES = 3
};

outcome run_engine(const engine *kind, const layout *input, const carom_runtime *runtime,
                   bool audited) {
    CAROM_DECLARE(carom_runtime, usual);
    usual.threads = bench_number(BENCH_THREADS, 1);
    void *scene = kind->create(input, runtime ? runtime : &usual);
    outcome result = {.balls = balls_copy(&input->balls)};
    int every = audited ? bench_number(BENCH_SAMPLE, 1) : 0;
    auditor *checker = every ? auditor_create(input) : NULL;
    for (int step = 1; step <= input->steps; step++) {
        double start = bench_now();
        kind->step(scene);
        double seconds = bench_now() - start;
        result.seconds += seconds;
        result.slowest_step = fmax(result.slowest_step, seconds);
        if (every && step % every == 0) {
            kind->read(scene, &result.balls);
            auditor_sample(checker, &result.balls, step * input->settings.dt, &result.audit);
        }
    }
    auditor_destroy(checker);
    kind->read(scene, &result.balls);
    kind->finish(scene, &result);
    return result;
}

void run_in_turns(const engine *const *kinds, int count, const layout *input, bool audited,
                  outcome *results) {
    bench_require(count <= MOST_ENGINES, "too many engines");
    double totals[MOST_ENGINES][MOST_TURNS], slowest[MOST_ENGINES][MOST_TURNS], spent = 0;
    int turns = 0, most = bench_number(BENCH_RUNS, MOST_TURNS);
    do {
        for (int i = 0; i < count; i++) {
            outcome result = run_engine(kinds[i], input, NULL, audited && turns == 0);
            spent += totals[i][turns] = result.seconds;
            slowest[i][turns] = result.slowest_step;
            if (turns == 0) {
                results[i] = result;
            } else {
                balls_free(&result.balls);
            }
        }
        turns++;
    } while (turns < most && turns < MOST_TURNS && spent < SECONDS_OF_TURNS);
    for (int i = 0; i < count; i++) {
        results[i].seconds = bench_median(totals[i], turns);
        results[i].slowest_step = bench_median(slowest[i], turns);
    }
}

outcome run_carom(const layout *input) {
    outcome result;
    run_in_turns((const engine *[]){&carom_engine}, 1, input, false, &result);
    return result;
}

outcome run_chipmunk(const layout *input) {
    return run_engine(&chipmunk_engine, input, NULL, false);
}
