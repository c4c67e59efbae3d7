/* Seeded crowds of circles, awkward ones above all, and a brute force that shares no code with the
 * engine to hold the indexes to. */
#ifndef TESTS_INDEX_CROWDS_H
#define TESTS_INDEX_CROWDS_H

#include "index/index.h"

typedef enum layout {
    UNIFORM,
    LATTICE,
    DENSE,
    GIANTS,
    MILLION_TO_ONE,
    FAR_CLUMPS,
    MANY_CLUMPS,
    OUTLIERS,
    ACROSS,
    UPRIGHT,
    CROSS,
    POINTS,
    TANGENT,
    FAR_FROM_ORIGIN,
    EVERY_SCALE,
    LAYOUTS
} layout;

typedef struct crowd {
    vec *at;
    double *r;
    crm_discs discs;
} crowd;

crowd crowd_make(layout kind, size_t count, uint64_t seed);
/* Scales the crowd and may give it a margin, wrapped axes and circles that are left out. */
void crowd_vary(crowd *circles, uint64_t seed);
void crowd_free(crowd *circles);
carom_search crowd_search(const crowd *circles);

bool crowd_touches(const crm_discs *discs, size_t id, vec at, double r, double margin);
/* In order; to be freed. */
crm_pairs crowd_pairs(const crm_discs *discs);

crm_runtime runtime_of(int32_t index, int32_t simd, int32_t threads);
void sort_pairs(crm_pairs *pairs);
/* Sorts `got`. */
void assert_same_pairs(crm_pairs *got, const crm_pairs *want);
/* Builds an index of the discs, and gives its pairs; to be freed. */
crm_pairs pairs_by(const crm_runtime *runtime, const crm_discs *discs);

#endif
