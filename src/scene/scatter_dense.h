/* The dense layouts. Each finds places for the circles of several entries at once, clear of each
 * other and of what the world holds, and adds nothing to the world. */
#ifndef CRM_SCENE_SCATTER_DENSE_H
#define CRM_SCENE_SCATTER_DENSE_H

#include "scene/message.h"
#include "scene/scatter.h"

/* A share of the radius that is kept free, so that rounding makes nothing touch. */
#define CRM_DENSE_HAIR 1e-9

typedef struct crm_dense {
    carom_world *world;
    carom_settings settings;
    vec period;
    bool has_obstacles; /* fixtures, or circles from before */
    crm_scatter **entries;
    size_t entry_count;
    uint64_t random;
    size_t count; /* of the entries' circles, which follow one another */
} crm_dense;

/* The room for the entry's circles of this radius, a hair inside walls. */
crm_box crm_dense_room(const crm_dense *dense, const crm_scatter *entry, double r);
/* The period along each axis on which that room goes all the way round, and otherwise 0. */
vec crm_dense_wrapping(const crm_dense *dense, crm_box room);
/* The obstacles that a circle of this kind would touch; CAROM_NONE is every kind. */
carom_status crm_dense_obstacles(const crm_dense *dense, int32_t kind, vec at, double r,
                                 const carom_found **found, int64_t *count);

/* These refuse at once what plainly cannot fit, and otherwise allocate `at`, which is to be freed
 * also after a failure. They set no message for CAROM_ERROR_MEMORY. */
carom_status crm_place_hex(crm_dense *dense, vec **at, carom_message *message);
carom_status crm_place_packed(crm_dense *dense, vec **at, carom_message *message);

#endif
