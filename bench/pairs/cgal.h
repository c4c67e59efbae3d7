/* The peer for touching pairs: CGAL's search for boxes that meet, then the same touch test. */
#ifndef BENCH_PAIRS_CGAL_H
#define BENCH_PAIRS_CGAL_H

#include <carom/pairs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the seconds that CGAL took, and ends the program unless it finds exactly these pairs. */
double cgal_seconds(const carom_search *search, const carom_pair *pairs, int64_t count);

#ifdef __cplusplus
}
#endif
#endif
