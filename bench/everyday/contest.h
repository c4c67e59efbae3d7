/* Carom and its peers on one layout: their times, and how well each kept the balls apart. */
#ifndef BENCH_EVERYDAY_CONTEST_H
#define BENCH_EVERYDAY_CONTEST_H

#include "engines/engines.h"

enum {
    BOX2D,
    CHIPMUNK,
    PEERS
};

extern const engine *const peers[PEERS];

typedef struct contest_targets {
    const char *against[PEERS], *overlap; /* any may be NULL */
} contest_targets;

typedef struct contest_result {
    outcome carom;         /* its balls are already freed */
    double against[PEERS]; /* times faster; 0 if the peer did not run */
} contest_result;

/* Reports all that it measures. */
contest_result hold_contest(const layout *input, const contest_targets *targets);

#endif
