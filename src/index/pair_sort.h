/* Puts pairs in order, by a radix sort. */
#ifndef CRM_INDEX_PAIR_SORT_H
#define CRM_INDEX_PAIR_SORT_H

#include "index/index.h"

/* Memory kept from one sort to the next. All zeros is an empty one. */
typedef struct crm_pair_sorter {
    crm_pairs spare;
    CRM_ARRAY(size_t) cursors;
} crm_pair_sorter;

/* By a, then b; both are below `bound`. */
bool crm_sort_pairs(const crm_runtime *runtime, crm_pair_sorter *sorter, crm_pairs *pairs,
                    size_t bound);
void crm_pair_sorter_release(const crm_runtime *runtime, crm_pair_sorter *sorter);

#endif
