/* Numbered discs that come and go one at a time, in a plane that may wrap. */
#ifndef CRM_STEP_MERGING_DISC_GRID_H
#define CRM_STEP_MERGING_DISC_GRID_H

#include "index/box_grid.h"
#include "store/state.h"

typedef struct crm_disc_grid {
    crm_box_grid grid;
    vec origin, period;
    double widest; /* the largest radius since it was cleared */
} crm_disc_grid;

void crm_disc_grid_clear(crm_disc_grid *discs, const carom_settings *settings);
/* A handle for crm_box_grid_remove, or CRM_NO_HANDLE if memory runs out. */
uint32_t crm_disc_grid_add(const crm_runtime *runtime, crm_disc_grid *discs, vec at, double r,
                           uint32_t number);
/* Appends the number of each disc that may touch this one. In a small wrapped world one may come
 * twice. Several threads may ask at once, each with a `scratch` of its own. */
bool crm_disc_grid_find(const crm_runtime *runtime, const crm_disc_grid *discs, vec at, double r,
                        crm_box_items *scratch, crm_u32s *found);

#endif
