#include "index/tree.h"

enum {
    LEAF_SIZE = CRM_LIST_BATCH,
    GRAIN = 2048
};

typedef struct level_job {
    crm_list *list;
    crm_quad *nodes;
    size_t count;
    int32_t parts;
} level_job;

/* Centres above it go to the upper side. A thin box is not cut lengthwise, which would leave its
 * leaves long and thin and each beside many others. */
static double cut_along(double low, double high, double other_extent) {
    double middle = low + 0.5 * (high - low);
    if (high - low < 0.5 * other_extent) {
        return INFINITY;
    }
    return middle < high ? middle : low;
}

static vec cut_of(crm_box box) {
    vec extent = vec_sub(box.max, box.min);
    return (vec){cut_along(box.min.x, box.max.x, extent.y),
                 cut_along(box.min.y, box.max.y, extent.x)};
}

static void swap_doubles(double *values, uint32_t i, uint32_t j) {
    double kept = values[i];
    values[i] = values[j];
    values[j] = kept;
}

/* Returns where the upper side begins. It swaps every circle, as a branch would be mispredicted. */
static uint32_t partition(const crm_list *list, const double *key, uint32_t begin, uint32_t end,
                          double cut) {
    if (cut == INFINITY) {
        return end;
    }
    uint32_t upper = begin;
    for (uint32_t i = begin; i < end; i++) {
        bool lower = key[i] <= cut;
        uint32_t id = list->id[i];
        swap_doubles(list->x, i, upper);
        swap_doubles(list->y, i, upper);
        swap_doubles(list->r, i, upper);
        list->id[i] = list->id[upper];
        list->id[upper] = id;
        upper += lower;
    }
    return upper;
}

static bool is_leaf(const crm_quad *node) {
    return node->end - node->begin <= LEAF_SIZE ||
           vec_is_zero(vec_sub(node->box.max, node->box.min));
}

static void measure_and_split(const crm_list *list, crm_quad *node) {
    double smallest = INFINITY, largest = 0;
    for (uint32_t i = node->begin; i < node->end; i++) {
        smallest = lesser(smallest, list->r[i]);
        largest = greater(largest, list->r[i]);
    }
    node->largest = largest;
    node->box = crm_list_bounds(list, node->begin, node->end);
    vec diagonal = vec_sub(node->box.max, node->box.min);
    double reach = smallest + smallest + list->margin;
    node->clique = vec_dot(diagonal, diagonal) <= reach * reach;
    if (!is_leaf(node)) {
        vec cut = cut_of(node->box);
        node->cuts[1] = partition(list, list->y, node->begin, node->end, cut.y);
        node->cuts[0] = partition(list, list->x, node->begin, node->cuts[1], cut.x);
        node->cuts[2] = partition(list, list->x, node->cuts[1], node->end, cut.x);
    }
}

static void split_level(void *data, int32_t part) {
    const level_job *job = data;
    size_t end = crm_part_start(job->count, part + 1, job->parts);
    for (size_t i = crm_part_start(job->count, part, job->parts); i < end; i++) {
        measure_and_split(job->list, &job->nodes[i]);
    }
}

static uint32_t quadrant_start(const crm_quad *node, int quadrant) {
    if (quadrant == 0) {
        return node->begin;
    }
    return quadrant < 4 ? node->cuts[quadrant - 1] : node->end;
}

static uint64_t pairs_among(uint64_t count) {
    return count * (count - 1) / 2;
}

static bool add_children(const crm_runtime *runtime, crm_tree *tree, size_t parent) {
    if (!CRM_RESERVE(runtime, tree->nodes, tree->nodes.count + 4)) {
        return false;
    }
    crm_quad *nodes = tree->nodes.items, *node = &nodes[parent];
    node->child = (uint32_t)tree->nodes.count;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        uint32_t begin = quadrant_start(node, quadrant), end = quadrant_start(node, quadrant + 1);
        if (begin == end) {
            continue;
        }
        size_t child = tree->nodes.count++;
        nodes[child] = (crm_quad){.begin = begin,
                                  .end = end,
                                  .child = CRM_NO_NODE,
                                  .next = end == node->end ? node->next : (uint32_t)child + 1};
        /* A clique's children are cliques too, and will count their own pairs again. */
        tree->sure_pairs -= node->clique ? pairs_among(end - begin) : 0;
    }
    return true;
}

bool crm_tree_build(const crm_runtime *runtime, crm_tree *tree, crm_list *list) {
    crm_quad root = {.end = list->count, .child = CRM_NO_NODE, .next = CRM_NO_NODE};
    tree->nodes.count = 0;
    tree->sure_pairs = 0;
    if (list->count && !CRM_PUSH(runtime, tree->nodes, root)) {
        return false;
    }
    size_t circles = list->count;
    for (size_t done = 0; done < tree->nodes.count;) {
        level_job job = {list, tree->nodes.items + done, tree->nodes.count - done,
                         crm_parts(runtime, circles, GRAIN)};
        crm_parallel(runtime, split_level, &job, job.parts);
        circles = 0;
        for (size_t end = tree->nodes.count; done < end; done++) {
            const crm_quad *node = &tree->nodes.items[done];
            tree->sure_pairs += node->clique ? pairs_among(node->end - node->begin) : 0;
            if (!is_leaf(node)) {
                circles += node->end - node->begin;
                if (!add_children(runtime, tree, done)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static carom_cell quadrant_of(carom_cell cell, vec cut, int quadrant) {
    if (quadrant & 1) {
        cell.min.x = cut.x;
    } else {
        cell.max.x = lesser(cell.max.x, cut.x);
    }
    if (quadrant & 2) {
        cell.min.y = cut.y;
    } else {
        cell.max.y = lesser(cell.max.y, cut.y);
    }
    return cell;
}

bool crm_tree_cells(const crm_runtime *runtime, const crm_tree *tree, crm_cells *cells) {
    if (!tree->nodes.count) {
        return true;
    }
    if (!CRM_RESERVE(runtime, *cells, cells->count + tree->nodes.count)) {
        return false;
    }
    /* Every node gets a region here; the leaves' are then packed to the front. */
    carom_cell *regions = cells->items + cells->count;
    regions[0] = (carom_cell){tree->nodes.items[0].box.min, tree->nodes.items[0].box.max, 0};
    for (size_t i = 0; i < tree->nodes.count; i++) {
        const crm_quad *node = &tree->nodes.items[i];
        if (node->child == CRM_NO_NODE) {
            regions[i].circles = node->end - node->begin;
            cells->items[cells->count++] = regions[i];
            continue;
        }
        uint32_t child = node->child;
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            if (quadrant_start(node, quadrant) < quadrant_start(node, quadrant + 1)) {
                regions[child++] = quadrant_of(regions[i], cut_of(node->box), quadrant);
            }
        }
    }
    return true;
}
