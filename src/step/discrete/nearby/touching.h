/* The pairs that touch now, sorted by what they do. */
#ifndef CRM_STEP_NEARBY_TOUCHING_H
#define CRM_STEP_NEARBY_TOUCHING_H

#include "step/discrete/nearby/sweeps.h"

/* Pairs of slots, each once, in no fixed order. Of two that merge, `a` would keep its id. The
 * arrays are the sweeps'. */
typedef struct crm_touching {
    const crm_pairs *merging, *bouncing, *sensing, *vanishing;
} crm_touching;

/* Call once a step, with valid sweeps. False if memory runs out. */
bool crm_find_touching(crm_sweeps *sweeps, const crm_state *state, crm_touching *touching);

#endif
