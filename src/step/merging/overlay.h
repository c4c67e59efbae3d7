/* The circles as they would be after some merges, laid over a state that does not change. */
#ifndef CRM_STEP_MERGING_OVERLAY_H
#define CRM_STEP_MERGING_OVERLAY_H

#include "step/discrete/nearby/sweeps.h"
#include "step/merging/disc_grid.h"

#define CRM_ABSORBED UINT32_MAX

/* A merge and the circle that it makes. Nodes are numbered from 1, as they are made. */
typedef struct crm_merge_node {
    crm_circle circle;
    uint32_t slot, other; /* the circle in `slot` absorbs the one in `other` */
    uint32_t children[2]; /* the nodes that those two were, or 0 */
    uint32_t parent;      /* the node of its next merge, or 0 */
    uint32_t depth;       /* the longest chain of merges that leads here */
    uint32_t handle;      /* in the grid */
    uint32_t hub;         /* its number from 1, or 0 */
} crm_merge_node;

typedef struct crm_overlay {
    const crm_runtime *runtime;
    const crm_state *state;
    const crm_sweeps *sweeps;
    /* By slot: its latest node, CRM_ABSORBED, or 0. While there are no nodes, others may borrow
     * these if they put back the zeros. */
    crm_u32s marks;
    CRM_ARRAY(crm_merge_node) nodes;
    crm_disc_grid discs; /* of the slots that have merged */
    crm_box_items boxes;
    crm_u32s found;
} crm_overlay;

/* The marks must be zero, and the sweeps valid by the first merge. */
bool crm_overlay_begin(crm_overlay *overlay, const crm_state *state, const crm_sweeps *sweeps);
/* Takes back every merge. */
void crm_overlay_clear(crm_overlay *overlay);
/* Puts the marks back to zero, and leaves the nodes to be read. */
void crm_overlay_unmark(const crm_overlay *overlay);
void crm_overlay_release(const crm_runtime *runtime, crm_overlay *overlay);

static inline crm_merge_node *crm_overlay_node(const crm_overlay *overlay, uint32_t slot) {
    uint32_t mark = overlay->marks.items[slot];
    return mark && mark != CRM_ABSORBED ? &overlay->nodes.items[mark - 1] : NULL;
}

static inline crm_circle crm_overlay_circle(const crm_overlay *overlay, uint32_t slot) {
    const crm_merge_node *node = crm_overlay_node(overlay, slot);
    return node ? node->circle : crm_circles_get(&overlay->state->circles, slot);
}

/* Whether two circles touch, and would merge. */
bool crm_would_merge(const crm_state *state, const crm_circle *a, const crm_circle *b);

/* The new node is not in the grid, unless it takes over a hub from the circle that keeps its id.
 */
crm_merge_node *crm_overlay_merge(crm_overlay *overlay, uint32_t a, uint32_t b);
/* Lets a node be found by all that come within `margin` of it. */
bool crm_overlay_index(crm_overlay *overlay, crm_merge_node *node, double margin);
/* Replaces `found` with the slots that may come within `margin` of a node, or did before they were
 * absorbed. One may come twice. */
bool crm_overlay_near(crm_overlay *overlay, const crm_merge_node *node, double margin);

#endif
