/* The substep of a body that rests on fixtures alone: velocity Verlet, with their impulses. */
#ifndef CRM_CONTACTS_SLIDING_H
#define CRM_CONTACTS_SLIDING_H

#include "step/continuous/islands/island.h"

/* Takes it to the present. If nothing holds it there, it goes back to flight. */
void crm_slide(crm_island *island, uint32_t body);
/* Finishes a body that has waited for a hinge. */
void crm_slide_relax(crm_island *island, crm_placed placed);

#endif
