#include "step/merging/crowd.h"

#include "step/dynamics/merge.h"

#include <string.h>

bool crm_crowd_begin(crm_crowd *crowd, const crm_state *state, const crm_sweeps *sweeps) {
    crowd->runtime = sweeps->runtime;
    crowd->state = state;
    crowd->sweeps = sweeps;
    crowd->nodes.count = 0;
    crm_crowd_clear(crowd);
    size_t had = crowd->marks.count;
    if (had < state->circles.count) {
        if (!CRM_RESIZE(crowd->runtime, crowd->marks, state->circles.count)) {
            return false;
        }
        memset(crowd->marks.items + had, 0, (crowd->marks.count - had) * sizeof(uint32_t));
    }
    return true;
}

void crm_crowd_unmark(const crm_crowd *crowd) {
    for (size_t i = 0; i < crowd->nodes.count; i++) {
        crowd->marks.items[crowd->nodes.items[i].slot] = 0;
        crowd->marks.items[crowd->nodes.items[i].other] = 0;
    }
}

void crm_crowd_clear(crm_crowd *crowd) {
    crm_crowd_unmark(crowd);
    crowd->nodes.count = 0;
    crm_disc_grid_clear(&crowd->discs, &crowd->state->settings);
}

void crm_crowd_release(const crm_runtime *runtime, crm_crowd *crowd) {
    crm_box_grid_release(runtime, &crowd->discs.grid);
    CRM_RELEASE(runtime, crowd->marks);
    CRM_RELEASE(runtime, crowd->nodes);
    CRM_RELEASE(runtime, crowd->boxes);
    CRM_RELEASE(runtime, crowd->found);
}

bool crm_would_merge(const crm_state *state, const crm_circle *a, const crm_circle *b) {
    vec offset = vec_nearest_image(vec_sub(a->at, b->at), crm_period(&state->settings));
    return crm_touches(offset, a->r + b->r) && crm_touch_action(state, a, b) == CAROM_TOUCH_MERGE;
}

static void unshelve(crm_crowd *crowd, crm_merge_node *node) {
    if (node->handle != CRM_NO_HANDLE) {
        crm_box_grid_remove(&crowd->discs.grid, node->handle);
        node->handle = CRM_NO_HANDLE;
    }
}

static void descend(crm_crowd *crowd, crm_merge_node *node, uint32_t slot) {
    crm_merge_node *child = crm_crowd_node(crowd, slot);
    if (!child) {
        return;
    }
    node->children[slot != node->slot] = crowd->marks.items[slot];
    child->parent = (uint32_t)crowd->nodes.count;
    node->depth = child->depth < node->depth ? node->depth : child->depth + 1;
    if (child->hub && slot == node->slot) {
        node->hub = child->hub;
        node->handle = child->handle;
    } else {
        unshelve(crowd, child);
    }
}

crm_merge_node *crm_crowd_merge(crm_crowd *crowd, uint32_t a, uint32_t b) {
    crm_circle first = crm_crowd_circle(crowd, a);
    crm_circle second = crm_crowd_circle(crowd, b);
    if (!CRM_RESERVE(crowd->runtime, crowd->nodes, crowd->nodes.count + 1)) {
        return NULL;
    }
    crm_merge_node *node = &crowd->nodes.items[crowd->nodes.count++];
    *node = (crm_merge_node){
        .circle = crm_merged(crowd->state, &first, &second), .depth = 1, .handle = CRM_NO_HANDLE};
    node->slot = node->circle.rank == first.rank ? a : b;
    node->other = node->slot == a ? b : a;
    descend(crowd, node, a);
    descend(crowd, node, b);
    crowd->marks.items[node->slot] = (uint32_t)crowd->nodes.count;
    crowd->marks.items[node->other] = CRM_ABSORBED;
    return node;
}

bool crm_crowd_index(crm_crowd *crowd, crm_merge_node *node, double margin) {
    unshelve(crowd, node);
    node->handle = crm_disc_grid_add(crowd->runtime, &crowd->discs, node->circle.at,
                                     node->circle.r + margin, node->slot);
    return node->handle != CRM_NO_HANDLE;
}

bool crm_crowd_near(crm_crowd *crowd, const crm_merge_node *node, double margin) {
    vec at = node->circle.at;
    double r = node->circle.r + margin;
    crowd->found.count = 0;
    if (!crm_sweeps_near(crowd->sweeps, crowd->state, at, r, &crowd->found)) {
        return false;
    }
    /* A circle that has merged is in the grid, and no longer where the sweeps have it. */
    size_t kept = 0;
    for (size_t i = 0; i < crowd->found.count; i++) {
        crowd->found.items[kept] = crowd->found.items[i];
        kept += !crm_crowd_node(crowd, crowd->found.items[i]);
    }
    crowd->found.count = kept;
    return crm_disc_grid_find(crowd->runtime, &crowd->discs, at, r, &crowd->boxes, &crowd->found);
}
