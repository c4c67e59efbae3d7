/* A hinge is one more degree of freedom among the bodies that lie on it. */
#ifndef CRM_CONTACTS_HINGES_H
#define CRM_CONTACTS_HINGES_H

#include "step/continuous/islands/island.h"

/* At a substep's end, and before its bodies are solved: gives each hinge the spin at which the
 * impulses that they will take from it balance its own change of momentum. */
void crm_turn_hinges(crm_island *island);

#endif
