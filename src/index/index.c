/* Chooses among the indexes and shares their searches among threads.
 *
 * Each circle is in the grid or in the list. The list is searched through the quadtree, or by brute
 * force if the tree has no nodes. */
#include "index/index.h"

#include "index/kernels.h"
#include "index/pair_sort.h"

#include <string.h>

enum {
    MOST_FOR_BRUTE = 64, /* circles up to which no index pays for its build */
    GRID_GRAIN = 4096,
    LIST_GRAIN = 1024,
    MOST_VISITS = 64, /* a circle, by queries of the grid, past which the quadtree is faster */
    UNCOUNTED_PAIRS = 1 << 23 /* more are counted before they are given memory */
};

struct crm_index {
    const crm_runtime *runtime;
    const crm_index_kernels *kernels;
    crm_discs discs;
    crm_grid grid;
    crm_list list;
    crm_tree tree;
    CRM_ARRAY(crm_sink) sinks;
    crm_sizes sort_cursors;
    /* Of the search under way. */
    int32_t parts;
    const crm_discs *others; /* NULL: it is within the index's own circles */
};

crm_index *crm_index_create(const crm_runtime *runtime) {
    crm_index *index = crm_allocate_zeroed(runtime, 1, sizeof *index);
    if (index) {
        index->runtime = runtime;
        index->kernels = crm_index_kernels_for(runtime);
    }
    return index;
}

void crm_index_destroy(crm_index *index) {
    if (!index) {
        return;
    }
    const crm_runtime *runtime = index->runtime;
    for (size_t i = 0; i < index->sinks.count; i++) {
        CRM_RELEASE(runtime, index->sinks.items[i].pairs);
        CRM_RELEASE(runtime, index->sinks.items[i].scratch);
    }
    CRM_RELEASE(runtime, index->sinks);
    CRM_RELEASE(runtime, index->sort_cursors);
    CRM_RELEASE(runtime, index->tree.nodes);
    CRM_RELEASE(runtime, index->list.memory);
    crm_grid_release(runtime, &index->grid);
    crm_free(runtime, index);
}

static void empty(crm_index *index) {
    index->grid.count = 0;
    index->list.count = 0;
    index->tree.nodes.count = 0;
    index->tree.sure_pairs = 0;
}

static carom_status build(crm_index *index, const crm_discs *discs, int32_t kind) {
    const crm_runtime *runtime = index->runtime;
    if (kind == CAROM_INDEX_AUTO) {
        kind = discs->count <= MOST_FOR_BRUTE ? CAROM_INDEX_BRUTE : CAROM_INDEX_GRID;
    }
    index->kernels = crm_index_kernels_for(runtime);
    index->discs = *discs;
    empty(index);
    if ((kind == CAROM_INDEX_GRID && !crm_grid_build(runtime, &index->grid, discs, &index->list)) ||
        (!index->grid.count && !crm_list_fill(runtime, &index->list, discs)) ||
        (kind != CAROM_INDEX_BRUTE && !crm_tree_build(runtime, &index->tree, &index->list))) {
        empty(index);
        return CAROM_ERROR_MEMORY;
    }
    return CAROM_OK;
}

carom_status crm_index_build(crm_index *index, const crm_discs *discs) {
    return build(index, discs, index->runtime->asked.index);
}

static bool query_grid(const crm_index *index, vec at, double r, double margin, crm_u32s *found) {
    const crm_discs discs = index->discs;
    size_t kept = found->count;
    bool fits =
        index->kernels->grid_gather(index->runtime, &index->grid, discs.period, at, r, found);
    for (size_t i = kept; i < found->count; i++) {
        uint32_t id = found->items[i];
        vec offset = vec_nearest_image(vec_sub(discs.at[id], at), discs.period);
        double sum = discs.r[id] + r + margin;
        found->items[kept] = id;
        kept += vec_dot(offset, offset) <= sum * sum;
    }
    found->count = kept;
    return fits;
}

static bool query_list(const crm_index *index, vec at, double r, double margin, crm_u32s *found) {
    const crm_list *list = &index->list;
    if (index->tree.nodes.count) {
        return index->kernels->tree_query(index->runtime, &index->tree, list, at, r, margin, found);
    }
    return !list->count ||
           index->kernels->list_query(index->runtime, list, 0, list->count, at, r, margin, found);
}

static bool query(const crm_index *index, vec at, double r, double margin, crm_u32s *found) {
    return (!index->grid.count || query_grid(index, at, r, margin, found)) &&
           query_list(index, at, r, margin, found);
}

static void search_across(void *data, int32_t part) {
    const crm_index *index = data;
    const crm_discs *others = index->others;
    crm_sink *sink = &index->sinks.items[part];
    crm_u32s *found = &sink->scratch;
    size_t first = crm_part_start(others->count, part, index->parts);
    size_t end = crm_part_start(others->count, part + 1, index->parts);
    for (size_t i = first; i < end; i++) {
        if ((i - first) % CRM_INDEX_BATCH == 0) {
            crm_index_prefetch(index, others->at + i, others->r + i,
                               end - i < CRM_INDEX_BATCH ? end - i : CRM_INDEX_BATCH);
        }
        found->count = 0;
        if (!query(index, others->at[i], others->r[i], index->discs.margin, found)) {
            sink->status = CAROM_ERROR_MEMORY;
        }
        if (sink->status || !crm_sink_room(sink, found->count)) {
            return;
        }
        for (size_t k = 0; k < found->count; k++) {
            sink->pairs.items[sink->pairs.count + k] = (carom_pair){(uint32_t)i, found->items[k]};
        }
        sink->pairs.count += found->count;
    }
}

static void pair_list_with_grid(const crm_index *index, int32_t part, crm_sink *sink) {
    const crm_list *list = &index->list;
    crm_u32s *found = &sink->scratch;
    for (uint32_t i = (uint32_t)part; i < list->count; i += (uint32_t)index->parts) {
        found->count = 0;
        if (!query_grid(index, (vec){list->x[i], list->y[i]}, list->r[i], list->margin, found)) {
            sink->status = CAROM_ERROR_MEMORY;
        }
        if (sink->status || !crm_sink_room(sink, found->count)) {
            return;
        }
        for (size_t k = 0; k < found->count; k++) {
            sink->pairs.items[sink->pairs.count + k] = crm_pair_of(list->id[i], found->items[k]);
        }
        sink->pairs.count += found->count;
    }
}

static void search_part(void *data, int32_t part) {
    const crm_index *index = data;
    crm_sink *sink = &index->sinks.items[part];
    if (index->tree.nodes.count) {
        index->kernels->tree_pairs(&index->tree, &index->list, part, index->parts, sink);
    } else {
        index->kernels->list_pairs(&index->list, part, index->parts, sink);
    }
    if (index->grid.count) {
        index->kernels->grid_pairs(&index->grid, &index->discs, part, index->parts, sink);
        pair_list_with_grid(index, part, sink);
    }
}

/* The first sink writes straight into `pairs`. Gives the count of all, kept or not. */
static carom_status search(crm_index *index, size_t most, size_t keep, crm_pairs *pairs,
                           uint64_t *total) {
    crm_sink *sinks = index->sinks.items;
    sinks[0].pairs = *pairs;
    for (int32_t part = 0; part < index->parts; part++) {
        sinks[part].pairs.count = 0;
        sinks[part].keep = keep;
        sinks[part].most = most;
        sinks[part].dropped = 0;
        sinks[part].status = CAROM_OK;
    }
    crm_parallel(index->runtime, index->others ? search_across : search_part, index, index->parts);
    carom_status status = CAROM_OK;
    *total = 0;
    for (int32_t part = 0; part < index->parts; part++) {
        *total += sinks[part].dropped + sinks[part].pairs.count;
        status = status ? status : sinks[part].status;
    }
    *pairs = sinks[0].pairs;
    sinks[0].pairs = (crm_pairs){0};
    return *total > most ? CAROM_ERROR_LIMIT : status;
}

/* Leaves the first part's pairs in `pairs`, with room for the `total` of all, and the others' in
 * their sinks. */
static carom_status find_pairs(crm_index *index, size_t most, crm_pairs *pairs, uint64_t *total) {
    const crm_runtime *runtime = index->runtime;
    const crm_discs *others = index->others;
    if (!others && index->tree.sure_pairs > most) {
        return CAROM_ERROR_LIMIT;
    }
    size_t queries = others ? others->count : index->list.count;
    index->parts =
        crm_parts(runtime, (others ? 0 : index->grid.count) + queries * (GRID_GRAIN / LIST_GRAIN),
                  GRID_GRAIN);
    while (index->sinks.count < (size_t)index->parts) {
        if (!CRM_PUSH(runtime, index->sinks, ((crm_sink){.runtime = runtime}))) {
            return CAROM_ERROR_MEMORY;
        }
    }
    uint64_t kept = 0;
    carom_status status = search(index, most, UNCOUNTED_PAIRS / index->parts, pairs, total);
    for (int32_t part = 1; part < index->parts; part++) {
        kept += index->sinks.items[part].pairs.count;
    }
    if (!status && kept + pairs->count < *total) {
        status = search(index, most, SIZE_MAX, pairs, total);
    }
    return status || CRM_RESERVE(runtime, *pairs, (size_t)*total) ? status : CAROM_ERROR_MEMORY;
}

carom_status crm_index_pairs(crm_index *index, size_t most, crm_pairs *pairs) {
    uint64_t total = 0;
    carom_status status = index->grid.count + index->list.count > 1
                              ? find_pairs(index, most, pairs, &total)
                              : CAROM_OK;
    if (status || !total) {
        pairs->count = 0;
        return status;
    }
    for (int32_t part = 1; part < index->parts; part++) {
        const crm_pairs *more = &index->sinks.items[part].pairs;
        if (more->count) {
            memcpy(pairs->items + pairs->count, more->items, more->count * sizeof *more->items);
            pairs->count += more->count;
        }
    }
    return CAROM_OK;
}

static bool crowds_the_grid(const crm_index *index, const crm_discs *others) {
    double share = 0;
    for (size_t i = 0; i < others->count; i++) {
        share += crm_grid_share_visited(&index->grid, 2 * others->r[i] + index->discs.margin);
    }
    return share * index->grid.count > MOST_VISITS * (double)(index->grid.count + others->count);
}

/* Fresh pages cost as much as the sort, so it borrows those of the grid, whose work is done. */
static bool put_in_order(crm_index *index, size_t a_bound, size_t total, crm_pairs *pairs) {
    crm_u32s *words = &index->grid.words;
    if (!CRM_RESERVE(index->runtime, *words, 2 * total)) {
        return false;
    }
    crm_sink *sinks = index->sinks.items;
    const crm_pair_sort sort = {sinks,        index->parts,        total,
                                a_bound,      index->discs.count,  (carom_pair *)words->items,
                                pairs->items, &index->sort_cursors};
    sinks[0].pairs = *pairs;
    bool sorted = crm_sort_pairs_into(index->runtime, &sort);
    sinks[0].pairs = (crm_pairs){0};
    return sorted;
}

carom_status crm_index_ordered_pairs(crm_index *index, const crm_discs *others,
                                     const crm_discs *discs, size_t most, crm_pairs *pairs) {
    carom_status status = crm_index_build(index, discs);
    if (!status && others && index->grid.count && crowds_the_grid(index, others)) {
        status = build(index, discs, CAROM_INDEX_QUADTREE);
    }
    uint64_t total = 0;
    index->others = others;
    status = status ? status : find_pairs(index, most, pairs, &total);
    index->others = NULL;
    empty(index);
    if (!status && total &&
        !put_in_order(index, (others ? others : discs)->count, (size_t)total, pairs)) {
        status = CAROM_ERROR_MEMORY;
    }
    pairs->count = status ? 0 : (size_t)total;
    return status;
}

carom_status crm_index_query(const crm_index *index, vec at, double r, crm_u32s *found) {
    return query(index, at, r, 0, found) ? CAROM_OK : CAROM_ERROR_MEMORY;
}

void crm_index_prefetch(const crm_index *index, const vec *at, const double *r, size_t count) {
    if (index->grid.count) {
        index->kernels->grid_prefetch(&index->grid, index->discs.period, at, r, count);
    }
}

carom_status crm_index_candidates(const crm_index *index, const vec *at, const double *r,
                                  size_t count, crm_u32s *found, size_t *ends) {
    const crm_grid *grid = &index->grid;
    vec period = index->discs.period;
    crm_index_prefetch(index, at, r, count);
    for (size_t i = 0; i < count; i++) {
        if ((grid->count &&
             !index->kernels->grid_gather(index->runtime, grid, period, at[i], r[i], found)) ||
            !query_list(index, at[i], r[i], 0, found)) {
            return CAROM_ERROR_MEMORY;
        }
        ends[i] = found->count;
    }
    return CAROM_OK;
}

carom_status crm_index_cells(const crm_index *index, crm_cells *cells) {
    const crm_runtime *runtime = index->runtime;
    const crm_list *list = &index->list;
    cells->count = 0;
    bool fits = !index->grid.count || crm_grid_cells(runtime, &index->grid, &index->discs, cells);
    if (fits && index->tree.nodes.count) {
        fits = crm_tree_cells(runtime, &index->tree, cells);
    } else if (fits && list->count) {
        crm_box box = crm_list_bounds(list, 0, list->count);
        fits = CRM_PUSH(runtime, *cells, ((carom_cell){box.min, box.max, list->count}));
    }
    return fits ? CAROM_OK : CAROM_ERROR_MEMORY;
}
