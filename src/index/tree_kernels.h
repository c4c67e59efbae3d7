/* Walks of the quadtree. A gap to a box is worked out by the same roundings as the touch test, and
 * rounding keeps order, so no touching pair is ever pruned. */
#ifndef CRM_INDEX_TREE_KERNELS_H
#define CRM_INDEX_TREE_KERNELS_H

#include "index/list_kernels.h"
#include "index/tree.h"

enum {
    NODES_A_TURN = 64 /* threads take turns at runs of nodes, as levels differ in their work */
};

/* The least offset between two intervals, given each one's start less the other's end. */
SIMD_INLINE f64s gaps_along(f64s ahead, f64s behind, double period) {
    f64s gaps = f64s_greater(ahead, behind);
    if (period > 0) {
        f64s round_the_back = period - f64s_greater(-ahead, -behind);
        gaps = -f64s_greater(-gaps, -round_the_back);
    }
    return f64s_greater(gaps, f64s_all(0));
}

SIMD_INLINE uint32_t boxes_reach(const crm_quad *node, f64s min_x, f64s max_x, f64s min_y,
                                 f64s max_y, f64s reach, vec period) {
    f64s dx = gaps_along(node->box.min.x - max_x, min_x - node->box.max.x, period.x);
    f64s dy = gaps_along(node->box.min.y - max_y, min_y - node->box.max.y, period.y);
    return f64s_at_most(dx * dx + dy * dy, reach * reach);
}

SIMD_INLINE bool box_reaches(const crm_quad *node, crm_box box, double reach, vec period) {
    return boxes_reach(node, f64s_all(box.min.x), f64s_all(box.max.x), f64s_all(box.min.y),
                       f64s_all(box.max.y), f64s_all(reach), period);
}

/* Which of a batch of circles may touch one in the node. */
SIMD_INLINE uint32_t batch_reaches(const crm_quad *node, const crm_list *list, uint32_t begin,
                                   uint32_t end) {
    uint32_t near = 0;
    for (uint32_t k = 0; k < end - begin; k += LANES_64) {
        f64s x = f64s_load(list->x + begin + k), y = f64s_load(list->y + begin + k);
        f64s reach = f64s_load(list->r + begin + k) + node->largest + list->margin;
        near |= boxes_reach(node, x, x, y, y, reach, list->period) << k;
    }
    return near & low_bits(end - begin);
}

/* Pairs a batch of a leaf with the circles after it, which are those that `next` leads to. */
SIMD_INLINE bool batch_pairs(const crm_quad *nodes, const crm_list *list, const crm_quad *leaf,
                             uint32_t begin, crm_sink *sink) {
    uint32_t end = batch_end(begin, leaf->end);
    bool goes_on = true;
    for (uint32_t one = begin; goes_on && one < end; one++) {
        goes_on = list_pair_with(list, one, one + 1, leaf->end, sink);
    }
    for (uint32_t at = leaf->next; goes_on && at != CRM_NO_NODE;) {
        const crm_quad *node = &nodes[at];
        at = node->next;
        if (!box_reaches(node, leaf->box, leaf->largest + node->largest + list->margin,
                         list->period)) {
            continue;
        }
        uint32_t near = batch_reaches(node, list, begin, end);
        if (node->child != CRM_NO_NODE) {
            at = near ? node->child : at;
            continue;
        }
        for (; goes_on && near; near &= near - 1) {
            goes_on =
                list_pair_with(list, begin + __builtin_ctz(near), node->begin, node->end, sink);
        }
    }
    return goes_on;
}

static void tree_pairs(const crm_tree *tree, const crm_list *shared, int32_t part, int32_t parts,
                       crm_sink *sink) {
    const crm_list list = *shared;
    const crm_quad *nodes = tree->nodes.items;
    size_t count = tree->nodes.count;
    for (size_t turn = (size_t)part; turn * NODES_A_TURN < count; turn += (size_t)parts) {
        for (size_t i = turn * NODES_A_TURN; i < (turn + 1) * NODES_A_TURN && i < count; i++) {
            const crm_quad *leaf = &nodes[i];
            uint32_t end = leaf->child == CRM_NO_NODE ? leaf->end : 0;
            for (uint32_t begin = leaf->begin; begin < end; begin += CRM_LIST_BATCH) {
                if (!batch_pairs(nodes, &list, leaf, begin, sink)) {
                    return;
                }
            }
        }
    }
}

static bool tree_query(const crm_runtime *runtime, const crm_tree *tree, const crm_list *list,
                       vec at, double r, double margin, crm_u32s *found) {
    for (uint32_t i = 0; i != CRM_NO_NODE;) {
        const crm_quad *node = &tree->nodes.items[i];
        i = node->next;
        if (!box_reaches(node, (crm_box){at, at}, r + node->largest + margin, list->period)) {
            continue;
        }
        if (node->child != CRM_NO_NODE) {
            i = node->child;
        } else if (!list_query(runtime, list, node->begin, node->end, at, r, margin, found)) {
            return false;
        }
    }
    return true;
}

#endif
