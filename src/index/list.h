/* Circles as one array for each field: all that brute force needs, and the quadtree's leaves. */
#ifndef CRM_INDEX_LIST_H
#define CRM_INDEX_LIST_H

#include "index/index.h"

enum {
    CRM_LIST_BATCH = 32 /* circles whose answers fit one mask */
};

/* All zeros is an empty list. A vector may be loaded from any circle on. */
typedef struct crm_list {
    uint32_t count;
    double *x, *y, *r;
    uint32_t *id;
    double margin;
    vec period;
    bool wraps;
    crm_doubles memory;
} crm_list;

/* Empties the list and makes room for `count` of these discs. */
bool crm_list_start(const crm_runtime *runtime, crm_list *list, const crm_discs *discs,
                    size_t count);
/* Takes every disc that is not left out. */
bool crm_list_fill(const crm_runtime *runtime, crm_list *list, const crm_discs *discs);
crm_box crm_list_bounds(const crm_list *list, uint32_t begin, uint32_t end);

static inline void crm_list_add(crm_list *list, const crm_discs *discs, uint32_t id) {
    uint32_t slot = list->count;
    list->x[slot] = discs->at[id].x;
    list->y[slot] = discs->at[id].y;
    list->r[slot] = discs->r[id];
    list->id[slot] = id;
    list->count = slot + (discs->r[id] >= 0);
}

#endif
