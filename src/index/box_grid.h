/* Boxes of any size that come and go one at a time: a hashed grid for each power of two. */
#ifndef CRM_INDEX_BOX_GRID_H
#define CRM_INDEX_BOX_GRID_H

#include "base/memory.h"
#include "base/vec.h"

#define CRM_NO_HANDLE UINT32_MAX

typedef struct crm_box_entry {
    crm_box box;
    const void *item;
    uint32_t next; /* in its bucket, or among the free entries */
    uint32_t level;
    uint32_t key; /* of its cell */
} crm_box_entry;

typedef struct crm_box_level {
    uint32_t count;
    double per_cell; /* one over a cell's width */
    vec largest;     /* of the boxes filed here */
    crm_box bounds;  /* of their lower corners */
    crm_u32s buckets;
} crm_box_level;

/* All zeros is an empty grid. */
typedef struct crm_box_grid {
    CRM_ARRAY(crm_box_entry) entries;
    CRM_ARRAY(crm_box_level) levels;
    uint32_t free_entries; /* the first one's handle + 1 */
    double least_cell;     /* smaller boxes share cells of about this width */
} crm_box_grid;

typedef CRM_ARRAY(const void *) crm_box_items;

/* CRM_NO_HANDLE if memory runs out. */
uint32_t crm_box_grid_add(const crm_runtime *runtime, crm_box_grid *grid, crm_box box,
                          const void *item);
void crm_box_grid_remove(crm_box_grid *grid, uint32_t handle);
/* Appends the items whose boxes meet this one, in a plane that repeats along each axis whose period
 * is above 0. An item comes once for each image of the box that it meets. */
bool crm_box_grid_find_wrapped(const crm_runtime *runtime, const crm_box_grid *grid, crm_box box,
                               vec period, crm_box_items *found);
/* Whether `wanted` is true of any item whose box meets this one. It needs no memory. */
bool crm_box_grid_any(const crm_box_grid *grid, crm_box box,
                      bool (*wanted)(const void *item, const void *data), const void *data);
/* Readies the cache for several searches, whose waits for memory then overlap. */
void crm_box_grid_fetch(const crm_box_grid *grid, const crm_box *boxes, size_t count);
/* Keeps the memory. */
void crm_box_grid_clear(crm_box_grid *grid);
void crm_box_grid_release(const crm_runtime *runtime, crm_box_grid *grid);

#endif
