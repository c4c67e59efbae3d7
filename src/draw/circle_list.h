/* What is needed of circles to draw them. */
#ifndef CRM_DRAW_CIRCLE_LIST_H
#define CRM_DRAW_CIRCLE_LIST_H

#include "base/vec.h"
#include <carom/world.h>

/* Circles in order of id. */
typedef struct crm_circle_list {
    carom_id *id;
    vec *at;
    double *r;
    int32_t *color;
    size_t count, capacity;
} crm_circle_list;

/* Reads up to `most` circles, from the id `from`. */
carom_status crm_circle_list_read(crm_circle_list *listed, carom_world *world, carom_id from,
                                  size_t most);
void crm_circle_list_release(crm_circle_list *listed);
/* The position of the circle with this id, or CAROM_NONE. */
int64_t crm_circle_list_find(const crm_circle_list *listed, carom_id id);

/* All of a world's circles, a batch at a time, so that a great world takes little memory. */
carom_status crm_visit_circles(carom_world *world,
                               void (*visit)(void *context, const crm_circle_list *batch),
                               void *context);

/* For qsort and bsearch, over anything that begins with an id. */
int crm_compare_ids(const void *a, const void *b);

#endif
