/* The pairs that touch now, sorted by what they do. */
#ifndef CRM_STEP_NEARBY_MEETINGS_H
#define CRM_STEP_NEARBY_MEETINGS_H

#include "step/discrete/nearby/sweeps.h"

/* Pairs of slots, each once, in no fixed order. Of two that merge, `a` would keep its id. The
 * arrays are the sweeps'. */
typedef struct crm_meetings {
    const crm_pairs *merging, *bouncing, *sensing, *vanishing;
} crm_meetings;

/* Call once a step, with valid sweeps. False if memory runs out. */
bool crm_meetings_find(crm_sweeps *sweeps, const crm_state *state, crm_meetings *meetings);

#endif
