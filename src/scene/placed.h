/* The circles that one release has placed so far, in a grid, to keep the next one clear of them. */
#ifndef CRM_SCENE_PLACED_H
#define CRM_SCENE_PLACED_H

#include "base/vec.h"

typedef struct crm_spot {
    vec at;
    double r;
    uint32_t next; /* in its cell: a position + 1, or 0 */
} crm_spot;

typedef struct crm_placed_circles {
    crm_box region; /* holds every centre */
    vec period;     /* 0 along an axis that does not wrap */
    double largest_r;
    vec cells_a_unit;
    int32_t columns, rows;
    uint32_t *first; /* of each cell: a position + 1, or 0 */
    crm_spot *spots;
    uint32_t count;
} crm_placed_circles;

/* Free it also after a failure. */
bool crm_placed_create(crm_placed_circles *placed, crm_box region, vec period, double largest_r,
                       size_t capacity);
void crm_placed_free(crm_placed_circles *placed);
bool crm_placed_touches(const crm_placed_circles *placed, vec at, double r);
void crm_placed_add(crm_placed_circles *placed, vec at, double r);

#endif
