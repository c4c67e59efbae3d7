/* Puts pairs in order, by a radix sort from the highest digit: one pass deals them into buckets,
 * and each bucket is finished while it is in the nearest cache. */
#ifndef CRM_INDEX_PAIR_SORT_H
#define CRM_INDEX_PAIR_SORT_H

#include "index/sink.h"

typedef CRM_ARRAY(size_t) crm_sizes;

typedef struct crm_pair_sort {
    const crm_sink *sinks; /* hold the pairs, one for each part; NULL: they are in `sorted` */
    int32_t parts;
    size_t count;            /* of all the pairs */
    size_t a_bound, b_bound; /* above every a, and every b */
    /* Both have room for all. `sorted` may be where a sink has its pairs. */
    carom_pair *spare, *sorted;
    crm_sizes *cursors; /* memory that is kept from one sort to the next */
} crm_pair_sort;

/* By a, then b. False if memory runs out. */
bool crm_sort_pairs_into(const crm_runtime *runtime, const crm_pair_sort *asked);

/* Memory kept from one sort to the next. All zeros is an empty one. */
typedef struct crm_pair_sorter {
    crm_pairs spare;
    crm_sizes cursors;
} crm_pair_sorter;

/* The same in place. Both a and b are below `bound`. */
bool crm_sort_pairs(const crm_runtime *runtime, crm_pair_sorter *sorter, crm_pairs *pairs,
                    size_t bound);
void crm_pair_sorter_release(const crm_runtime *runtime, crm_pair_sorter *sorter);

#endif
