/* Which circles touch: brute force, a grid or a quadtree behind one interface. */
#ifndef CRM_INDEX_INDEX_H
#define CRM_INDEX_INDEX_H

#include "base/memory.h"
#include "base/vec.h"

#include <carom/pairs.h>

enum {
    CRM_INDEX_BATCH = 32
};

typedef struct crm_index crm_index;
typedef CRM_ARRAY(carom_pair) crm_pairs;
typedef CRM_ARRAY(carom_cell) crm_cells;

/* The arrays must stay as they are for as long as the index is asked about them. */
typedef struct crm_discs {
    size_t count;
    const vec *at;
    const double *r; /* negative: leave this one out */
    double margin;   /* added to r1 + r2; not negative */
    /* Along an axis with a period above 0, offsets are taken by nearest_image. Centres lie from
     * `origin` to origin + period, or a little outside. */
    vec origin, period;
} crm_discs;

/* It keeps the pointer to the runtime, and follows its choice of index, threads and SIMD. */
crm_index *crm_index_create(const crm_runtime *runtime);
void crm_index_destroy(crm_index *index);

carom_status crm_index_build(crm_index *index, const crm_discs *discs);

/* Replaces `pairs` with each touching pair once, a < b, in no fixed order. CAROM_ERROR_LIMIT comes
 * quickly, exactly when there are over `most`. */
carom_status crm_index_pairs(crm_index *index, size_t most, crm_pairs *pairs);

/* A whole search, which leaves the index empty. Replaces `pairs` with those among `discs`, ordered
 * by a and then b; or, unless `others` is NULL, with those of an `a` from there and a `b` from
 * `discs`. The margin and the period are those of `discs`. */
carom_status crm_index_ordered_pairs(crm_index *index, const crm_discs *others,
                                     const crm_discs *discs, size_t most, crm_pairs *pairs);

/* Appends each circle that touches this one (by the same test, with no margin), once, in no fixed
 * order. Several threads may ask at once. */
carom_status crm_index_query(const crm_index *index, vec at, double r, crm_u32s *found);

/* For up to CRM_INDEX_BATCH circles, faster than a query each: appends, once, each circle that may
 * touch the first, then those for the next. `ends[i]` is the count of `found` after circle i. */
carom_status crm_index_candidates(const crm_index *index, const vec *at, const double *r,
                                  size_t count, crm_u32s *found, size_t *ends);
/* Readies the cache for up to CRM_INDEX_BATCH queries. */
void crm_index_prefetch(const crm_index *index, const vec *at, const double *r, size_t count);

/* Replaces `cells` with the occupied cells of the grid and leaves of the quadtree. */
carom_status crm_index_cells(const crm_index *index, crm_cells *cells);

#endif
