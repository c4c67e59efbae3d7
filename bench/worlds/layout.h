/* A workload's input, in a form that Carom and each peer are all given, and what came of it. */
#ifndef BENCH_WORLDS_LAYOUT_H
#define BENCH_WORLDS_LAYOUT_H

#include <carom/carom.h>

#include <stdbool.h>

typedef struct balls {
    int count;
    carom_vec *at, *v;
    double *r;
} balls;

typedef struct layout {
    carom_settings settings;
    double restitution, friction;
    balls balls, pegs;
    bool thin_wall; /* along the y axis, between the bounds */
    int steps;
    double hash_cell; /* the size at which Chipmunk's spatial hash is fastest */
} layout;

typedef struct outcome {
    double seconds; /* of all the steps */
    uint64_t hash;
    balls balls;
} outcome;

balls balls_make(int count, double r);
void balls_free(balls *set);
/* The mean of v^2 / 2: for equal balls, the kinetic energy of a unit of mass. */
double balls_energy(const balls *set);
double balls_mean_height(const balls *set);
/* As a fraction of the radius. */
double balls_worst_overlap(const balls *set);

/* Elastic, with no gravity and no sleeping, in a box with a corner at the origin. */
layout layout_box(double width, double height, int32_t bound);
void layout_free(layout *input);

/* Each row is shifted half a space from the last. They are a space clear of the axes. */
balls staggered_pegs(int columns, int rows, double space, double r);

#endif
