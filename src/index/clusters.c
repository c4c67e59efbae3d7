#include "index/clusters.h"

static uint32_t root_of(uint32_t *parents, uint32_t circle) {
    while (parents[circle] != circle) {
        parents[circle] = parents[parents[circle]];
        circle = parents[circle];
    }
    return circle;
}

bool crm_find_clusters(const crm_runtime *runtime, const crm_pairs *pairs, size_t circles,
                       crm_clusters *clusters) {
    if (!CRM_RESERVE(runtime, clusters->numbers, circles) ||
        !CRM_RESERVE(runtime, clusters->sizes, circles)) {
        return false;
    }
    uint32_t *parents = clusters->numbers.items, *sizes = clusters->sizes.items;
    for (uint32_t i = 0; i < circles; i++) {
        parents[i] = i;
    }
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t a = root_of(parents, pairs->items[i].a), b = root_of(parents, pairs->items[i].b);
        parents[a > b ? a : b] = a > b ? b : a;
    }
    /* A parent comes before its child, so it already holds the cluster's number. */
    uint32_t count = 0;
    for (uint32_t i = 0; i < circles; i++) {
        if (parents[i] == i) {
            sizes[count] = 0;
            parents[i] = count++;
        } else {
            parents[i] = parents[parents[i]];
        }
        sizes[parents[i]]++;
    }
    clusters->numbers.count = circles;
    clusters->sizes.count = count;
    return true;
}
