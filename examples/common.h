/* What the longer examples share. */
#ifndef EXAMPLES_COMMON_H
#define EXAMPLES_COMMON_H

#include <carom/carom.h>
#include <stdio.h>
#include <stdlib.h>

/* Stops at a call that fails, with the reason. */
static inline void check(const carom_world *world, carom_status status) {
    if (status != CAROM_OK) {
        fprintf(stderr, "%s: %s\n", carom_status_text(status), carom_world_error(world));
        exit(EXIT_FAILURE);
    }
}

/* A world with walls from (0, 0) to (width, height), and gravity downwards. */
static inline carom_world *walled_world(double width, double height, double gravity) {
    CAROM_DECLARE(carom_settings, settings);
    settings.gravity.y = -gravity;
    settings.max = (carom_vec){width, height};
    for (int side = CAROM_SIDE_XMIN; side <= CAROM_SIDE_YMAX; side++) {
        settings.sides[side] = CAROM_BOUND_WALL;
    }
    carom_world *world = NULL;
    check(NULL, carom_world_create(&world, &settings, NULL));
    return world;
}

#endif
