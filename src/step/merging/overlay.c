#include "step/merging/overlay.h"

#include "step/dynamics/merge.h"

#include <string.h>

bool crm_overlay_begin(crm_overlay *overlay, const crm_state *state, const crm_sweeps *sweeps) {
    overlay->runtime = sweeps->runtime;
    overlay->state = state;
    overlay->sweeps = sweeps;
    overlay->nodes.count = 0;
    crm_overlay_clear(overlay);
    size_t had = overlay->marks.count;
    if (had < state->circles.count) {
        if (!CRM_RESIZE(overlay->runtime, overlay->marks, state->circles.count)) {
            return false;
        }
        memset(overlay->marks.items + had, 0, (overlay->marks.count - had) * sizeof(uint32_t));
    }
    return true;
}

void crm_overlay_unmark(const crm_overlay *overlay) {
    for (size_t i = 0; i < overlay->nodes.count; i++) {
        overlay->marks.items[overlay->nodes.items[i].slot] = 0;
        overlay->marks.items[overlay->nodes.items[i].other] = 0;
    }
}

void crm_overlay_clear(crm_overlay *overlay) {
    crm_overlay_unmark(overlay);
    overlay->nodes.count = 0;
    crm_disc_grid_clear(&overlay->discs, &overlay->state->settings);
}

void crm_overlay_release(const crm_runtime *runtime, crm_overlay *overlay) {
    crm_box_grid_release(runtime, &overlay->discs.grid);
    CRM_RELEASE(runtime, overlay->marks);
    CRM_RELEASE(runtime, overlay->nodes);
    CRM_RELEASE(runtime, overlay->boxes);
    CRM_RELEASE(runtime, overlay->found);
}

bool crm_would_merge(const crm_state *state, const crm_circle *a, const crm_circle *b) {
    vec offset = vec_nearest_image(vec_sub(a->at, b->at), crm_period(&state->settings));
    return crm_touches(offset, a->r + b->r) && crm_touch_action(state, a, b) == CAROM_TOUCH_MERGE;
}

static void unshelve(crm_overlay *overlay, crm_merge_node *node) {
    if (node->handle != CRM_NO_HANDLE) {
        crm_box_grid_remove(&overlay->discs.grid, node->handle);
        node->handle = CRM_NO_HANDLE;
    }
}

static void descend(crm_overlay *overlay, crm_merge_node *node, uint32_t slot) {
    crm_merge_node *child = crm_overlay_node(overlay, slot);
    if (!child) {
        return;
    }
    node->children[slot != node->slot] = overlay->marks.items[slot];
    child->parent = (uint32_t)overlay->nodes.count;
    node->depth = child->depth < node->depth ? node->depth : child->depth + 1;
    if (child->hub && slot == node->slot) {
        node->hub = child->hub;
        node->handle = child->handle;
    } else {
        unshelve(overlay, child);
    }
}

crm_merge_node *crm_overlay_merge(crm_overlay *overlay, uint32_t a, uint32_t b) {
    crm_circle first = crm_overlay_circle(overlay, a);
    crm_circle second = crm_overlay_circle(overlay, b);
    if (!CRM_RESERVE(overlay->runtime, overlay->nodes, overlay->nodes.count + 1)) {
        return NULL;
    }
    crm_merge_node *node = &overlay->nodes.items[overlay->nodes.count++];
    *node = (crm_merge_node){
        .circle = crm_merged(overlay->state, &first, &second), .depth = 1, .handle = CRM_NO_HANDLE};
    node->slot = node->circle.rank == first.rank ? a : b;
    node->other = node->slot == a ? b : a;
    descend(overlay, node, a);
    descend(overlay, node, b);
    overlay->marks.items[node->slot] = (uint32_t)overlay->nodes.count;
    overlay->marks.items[node->other] = CRM_ABSORBED;
    return node;
}

bool crm_overlay_index(crm_overlay *overlay, crm_merge_node *node, double margin) {
    unshelve(overlay, node);
    node->handle = crm_disc_grid_add(overlay->runtime, &overlay->discs, node->circle.at,
                                     node->circle.r + margin, node->slot);
    return node->handle != CRM_NO_HANDLE;
}

bool crm_overlay_near(crm_overlay *overlay, const crm_merge_node *node, double margin) {
    vec at = node->circle.at;
    double r = node->circle.r + margin;
    overlay->found.count = 0;
    if (!crm_sweeps_near(overlay->sweeps, overlay->state, at, r, &overlay->found)) {
        return false;
    }
    /* A circle that has merged is in the grid, and no longer where the sweeps have it. */
    size_t kept = 0;
    for (size_t i = 0; i < overlay->found.count; i++) {
        overlay->found.items[kept] = overlay->found.items[i];
        kept += !crm_overlay_node(overlay, overlay->found.items[i]);
    }
    overlay->found.count = kept;
    return crm_disc_grid_find(overlay->runtime, &overlay->discs, at, r, &overlay->boxes,
                              &overlay->found);
}
