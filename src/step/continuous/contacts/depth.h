/* How deep a pile is, from its bodies' places alone. Its forces cannot say, since they fall as soon
 * as the springs soften: a deep pile whose substeps followed them would bounce for ever. */
#ifndef CRM_CONTACTS_DEPTH_H
#define CRM_CONTACTS_DEPTH_H

#include "step/continuous/islands/island.h"

/* The most piled bodies that lie one over another. The floats must be open. */
double crm_pile_layers(crm_island *island);

#endif
