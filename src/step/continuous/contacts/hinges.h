/* A hinge is one more degree of freedom among the bodies that lie on it.
 *
 * While it bears any, it turns steadily through each substep. At the end it takes its spring's and
 * damper's impulse together with the opposite of what it gives the bodies. */
#ifndef CRM_CONTACTS_HINGES_H
#define CRM_CONTACTS_HINGES_H

#include "step/continuous/islands/island.h"

/* At a substep's start. */
void crm_load_hinges(crm_island *island);
/* Lists a body in `on_hinges` if it is by one. Its contacts are then relaxed after the hinges have
 * turned. */
bool crm_waits_for_hinge(crm_island *island, crm_placed placed);
/* At the end of a substep of this length, or 0 if it was too short to solve. */
void crm_turn_hinges(crm_island *island, double h);

#endif
