/* A quadtree over the circles' centres. Each node is cut in the middle of what it really holds, so
 * empty space costs nothing and no mix of places and sizes slows it much. */
#ifndef CRM_INDEX_TREE_H
#define CRM_INDEX_TREE_H

#include "index/list.h"

#define CRM_NO_NODE UINT32_MAX

typedef struct crm_quad {
    crm_box box;    /* of the centres */
    double largest; /* radius */
    uint32_t begin, end;
    uint32_t child;   /* the first, or CRM_NO_NODE in a leaf */
    uint32_t next;    /* where a walk goes on after this node and all below it */
    uint32_t cuts[3]; /* where the second, third and fourth quadrants begin */
    bool clique;      /* all its circles surely touch each other */
} crm_quad;

/* All zeros is an empty tree. */
typedef struct crm_tree {
    CRM_ARRAY(crm_quad) nodes; /* level by level */
    uint64_t sure_pairs;       /* there are at least so many */
} crm_tree;

/* Reorders the list, so that each node holds a run of it. */
bool crm_tree_build(const crm_runtime *runtime, crm_tree *tree, crm_list *list);
/* Appends the leaves. */
bool crm_tree_cells(const crm_runtime *runtime, const crm_tree *tree, crm_cells *cells);

#endif
