/* A workload's input, in a form that Carom and each peer are all given, and what came of it. */
#ifndef BENCH_ENGINES_LAYOUT_H
#define BENCH_ENGINES_LAYOUT_H

#include <carom/carom.h>

#include <stdbool.h>

typedef struct balls {
    int count;
    carom_vec *at, *v;
    double *r;
} balls;

/* A wall that may turn. Two points make a segment. */
typedef struct chain {
    carom_vec *points;
    int count;
    bool closed;
    double r; /* half its thickness */
    carom_vec pivot;
    double spin;
} chain;

enum {
    MOST_CHAINS = 2
};

typedef struct layout {
    carom_settings settings;
    double restitution, friction;
    balls balls, pegs;
    chain chains[MOST_CHAINS];
    int chain_count;
    double attraction, softening; /* of an attractor at the origin; 0: none */
    double steering_speed; /* towards the origin, given to each ball before every step; 0: none */
    double sensor_r;       /* of a disc at the origin, which only Carom is given; 0: none */
    int steps;
    double hash_cell; /* about the size at which Chipmunk's spatial hash is fastest */
} layout;

/* The worst of a run. An overlap is in radii, of the smaller ball. */
typedef struct audit {
    int samples;
    int escapes; /* balls whose centre was ever past a side, or outside a closed chain */
    double overlap, fixture_overlap;
    double parted_at; /* the time from which no two balls overlap by 0.1; may be infinite */
} audit;

typedef struct outcome {
    double seconds; /* of all the steps */
    double slowest_step;
    balls balls;
    audit audit;
    /* Only Carom gives these. */
    uint64_t hash;
    int64_t hits, limited_steps;
} outcome;

balls balls_make(int count, double r);
balls balls_copy(const balls *set);
void balls_append(balls *set, carom_vec at, carom_vec v, double r);
/* Gives each part of each velocity a random value, up to `speed` either way. */
void balls_stir(balls *set, double speed, uint64_t seed);
/* Renumbers them row by row, so that neighbours have near ids. */
void balls_sort_by_place(balls *set);
void balls_free(balls *set);
/* The mean of v^2 / 2: for equal balls, the kinetic energy of a unit of mass. */
double balls_energy(const balls *set);
double balls_mean_height(const balls *set);

/* Elastic, with no gravity and no sleeping, in a box with a corner at the origin. */
layout layout_box(double width, double height, int32_t bound);
/* Equal discs over a fifth of the area, in a square of about this many. */
layout dilute_gas(int count);
void layout_free(layout *input);

chain *layout_add_segment(layout *input, carom_vec from, carom_vec to, double r);
/* A regular polygon about the origin. */
chain *layout_add_ring(layout *input, double radius, int corners, double r);
bool layout_is_walled(const layout *input);
/* The four sides, for a peer: thick, so that no ball gets through. The caller frees the points. */
chain layout_sides(const layout *input);

static inline int chain_segments(const chain *wall) {
    return wall->closed ? wall->count : wall->count - 1;
}

static inline carom_vec chain_segment_end(const chain *wall, int segment) {
    return wall->points[segment + 1 < wall->count ? segment + 1 : 0];
}

/* What Carom works out by itself, for the peers. */
double ball_mass(const layout *input, int ball);
double ball_inertia(const layout *input, int ball);
carom_vec attractor_force(const layout *input, int ball, carom_vec at);

carom_vec steered_velocity(const layout *input, carom_vec at);

/* Each row is shifted half a space from the last. They are a space clear of the axes. */
balls staggered_pegs(int columns, int rows, double space, double r);

#endif
