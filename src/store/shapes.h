/* Cuts a fixture's shape into pieces. */
#ifndef CRM_STORE_SHAPES_H
#define CRM_STORE_SHAPES_H

#include "store/fixtures.h"

typedef struct crm_cut {
    crm_part *parts;      /* only their pieces are written */
    crm_vertex *vertices; /* the outline of an ellipse or a curve that is filled */
    uint32_t part_count, vertex_count;
} crm_cut;

/* Sets the counts, and fills the arrays unless they are NULL. */
void crm_shape_cut(const carom_fixture *def, crm_cut *cut);
/* Whether a sensor is filled, and a point lies within its outline by the even-odd rule. */
bool crm_shape_fills(const crm_fixture *fixture, vec local);

#endif
