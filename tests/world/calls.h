/* Seeded random calls of the whole API. */
#ifndef TESTS_WORLD_CALLS_H
#define TESTS_WORLD_CALLS_H

#include "worlds.h"

typedef struct caller {
    uint64_t seed;
    /* One number in this many is NaN, infinite, huge or tiny; 0: none. */
    uint64_t wild_every;
    const char *name; /* of the last call */
} caller;

/* Makes one call, which depends only on the seed and the world's state, and returns its status. */
carom_status random_call(caller *by, carom_world *world);

#endif
