/* Closed containers that move, for tests. */
#ifndef TESTS_CONTINUOUS_VESSEL_H
#define TESTS_CONTINUOUS_VESSEL_H

#include "stage.h"

enum {
    MOST_CORNERS = 24
};

/* A regular polygon about the origin, with the middle of a side on +x. */
typedef struct vessel {
    int corners;    /* 0: it is round */
    double radius;  /* to a corner */
    double wall;    /* half its thickness; a round one has none */
    bool in_pieces; /* a fixture for each side, in place of one chain */
} vessel;

carom_motion steady_motion(double vx, double vy, double spin, double start);
/* It answers to control 0. */
carom_motion paddle_motion(double vx, double vy);

/* It must be the world's first fixture. */
void add_vessel(carom_world *world, const vessel *shape, const carom_motion *motion);
carom_vec vessel_corner(const vessel *shape, int corner);
/* Balls at rest, of unlike sizes, that overlap nothing. */
void fill_vessel(carom_world *world, const vessel *shape, int count, uint64_t *seed);
carom_fixture_state vessel_state(carom_world *world);
/* The circles whose centre is past the middle of a wall. Their ids must have no gaps. */
int count_escapes(carom_world *world, const vessel *shape);

#endif
