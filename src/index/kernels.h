/* The index's inner loops, once for each instruction set. All give the same answers. */
#ifndef CRM_INDEX_KERNELS_H
#define CRM_INDEX_KERNELS_H

#include "index/grid.h"
#include "index/sink.h"
#include "index/tree.h"

/* A search for pairs does one part's share. A query gives false when memory runs out. */
typedef struct crm_index_kernels {
    bool (*all_within)(const double *values, size_t count, double low, double high);
    /* False if one is NaN. */
    bool (*bounds_of)(const vec *at, size_t count, crm_box *box);
    void (*list_pairs)(const crm_list *list, int32_t part, int32_t parts, crm_sink *sink);
    bool (*list_query)(const crm_runtime *runtime, const crm_list *list, uint32_t begin,
                       uint32_t end, vec at, double r, double margin, crm_u32s *found);
    void (*tree_pairs)(const crm_tree *tree, const crm_list *list, int32_t part, int32_t parts,
                       crm_sink *sink);
    bool (*tree_query)(const crm_runtime *runtime, const crm_tree *tree, const crm_list *list,
                       vec at, double r, double margin, crm_u32s *found);
    void (*count_rows)(const crm_grid_plan *plan, const crm_discs *discs, size_t begin, size_t end,
                       uint32_t *counts);
    crm_grid_spread (*fill_rows)(const crm_grid_plan *plan, const crm_discs *discs, size_t begin,
                                 size_t end, uint32_t *cursors, crm_grid_circle *circles);
    void (*grid_pairs)(const crm_grid *grid, const crm_discs *discs, int32_t part, int32_t parts,
                       crm_sink *sink);
    void (*grid_prefetch)(const crm_grid *grid, vec period, const vec *at, const double *r,
                          size_t count);
    /* Appends the circles that may touch this one, even with the margin. */
    bool (*grid_gather)(const crm_runtime *runtime, const crm_grid *grid, vec period, vec at,
                        double r, crm_u32s *found);
} crm_index_kernels;

#define CRM_INDEX_KERNELS                                                                          \
    {                                                                                              \
        all_within, bounds_of, list_pairs, list_query, tree_pairs, tree_query, count_rows,         \
            fill_rows, grid_pairs, grid_prefetch, grid_gather                                      \
    }

extern const crm_index_kernels crm_index_scalar, crm_index_baseline, crm_index_avx2;

static inline const crm_index_kernels *crm_index_kernels_for(const crm_runtime *runtime) {
    return CRM_KERNEL_FOR(runtime, crm_index);
}

#endif
