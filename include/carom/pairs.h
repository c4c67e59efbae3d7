/* Circles in, touching pairs out. It knows nothing of physics and needs no world.
 *
 * Two circles touch when dx*dx + dy*dy <= (r1 + r2) * (r1 + r2) in doubles, with no fused
 * multiply-add. Every index gives the same pairs in the same order. */
#ifndef CAROM_PAIRS_H
#define CAROM_PAIRS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps its memory from one search to the next. */
typedef struct carom_finder carom_finder;

typedef struct carom_pair {
    uint32_t a, b; /* positions in the caller's arrays; within one set, a < b */
} carom_pair;

typedef struct carom_search {
    uint32_t size;
    uint32_t reserved;
    int64_t count;     /* up to CAROM_MAX_CIRCLES */
    const double *at;  /* x and y in turn; these, r and margin up to CAROM_MAX_MAGNITUDE */
    const double *r;   /* 0 is a point */
    double margin;     /* gaps up to this count too: it is added to r1 + r2; not negative */
    int64_t max_pairs; /* more gets CAROM_ERROR_LIMIT; 200 million by default */
    /* The sides of a periodic box; 0 along an axis that does not wrap. Centres may lie outside the
     * box. A pair counts once, by its nearest images. */
    carom_vec period;
    /* A second set, unless the count is CAROM_NONE: then only pairs with `a` from the first set and
     * `b` from this one are found. */
    int64_t against_count;
    const double *against_at, *against_r;
} carom_search;

/* A cell of the grid or a leaf of the quadtree. */
typedef struct carom_cell {
    carom_vec min, max;
    int64_t circles;
} carom_cell;

CAROM_API void carom_search_init(carom_search *search, size_t size);

/* `runtime` may be NULL. CAROM_INDEX_AUTO is brute force for a few dozen circles, else the grid.
 * The grid hands the quadtree whatever would slow it: a few giants, or at worst every circle. */
CAROM_API carom_status carom_finder_create(carom_finder **finder, const carom_runtime *runtime);
CAROM_API void carom_finder_destroy(carom_finder *finder);

/* The pairs are ordered by a, then b, and are the finder's until its next search. */
CAROM_API carom_status carom_finder_find(carom_finder *finder, const carom_search *search,
                                         const carom_pair **pairs, int64_t *count);
/* Groups the circles that touch, directly or through others; a lone circle is a cluster too.
 * `clusters` has each circle's number, and `sizes` each of the `count` clusters' circles. Clusters
 * are numbered by their first circle. The arrays are the finder's until this is called again. It
 * counts as a search, and takes no second set. */
CAROM_API carom_status carom_finder_clusters(carom_finder *finder, const carom_search *search,
                                             const uint32_t **clusters, const uint32_t **sizes,
                                             int64_t *count);
/* For drawing: the occupied cells of the index that this search would use. Brute force has one.
 * They are the finder's until this is called again. */
CAROM_API carom_status carom_finder_cells(carom_finder *finder, const carom_search *search,
                                          const carom_cell **cells, int64_t *count);

/* Why the last failed call failed, and which circle it refused (or CAROM_NONE). */
CAROM_API const char *carom_finder_error(const carom_finder *finder);
CAROM_API int64_t carom_finder_error_index(const carom_finder *finder);

#ifdef __cplusplus
}
#endif
#endif
