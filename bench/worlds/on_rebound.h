#ifndef BENCH_WORLDS_ON_REBOUND_H
#define BENCH_WORLDS_ON_REBOUND_H

#include "engines/layout.h"

/* Merges in a wrapped square. The outcome has only the time and the radii. */
outcome run_rebound(const layout *input);
bool has_rebound(void);

#endif
