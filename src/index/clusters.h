/* The connected components of the graph of touching pairs, by union-find. */
#ifndef CRM_INDEX_CLUSTERS_H
#define CRM_INDEX_CLUSTERS_H

#include "index/index.h"

/* All zeros is empty. Clusters are numbered by their first circle. */
typedef struct crm_clusters {
    crm_u32s numbers; /* by circle */
    crm_u32s sizes;   /* by cluster */
} crm_clusters;

/* False if memory runs out. */
bool crm_find_clusters(const crm_runtime *runtime, const crm_pairs *pairs, size_t circles,
                       crm_clusters *clusters);

#endif
