/* The orders `largest` and `gain`. */
#ifndef CRM_STEP_MERGING_GREEDY_H
#define CRM_STEP_MERGING_GREEDY_H

#include "step/merging/hub.h"

typedef struct crm_greedy {
    crm_offers offers;
    CRM_ARRAY(crm_hub) hubs;
} crm_greedy;

/* Replaces `chosen` with the pairs, of those that touch, that one round takes. The overlay must
 * have no nodes, and gets none. */
bool crm_greedy_round(crm_greedy *greedy, crm_overlay *overlay, int32_t order,
                      const crm_pairs *touching, crm_pairs *chosen);

/* Merges in the overlay, round after round, until nothing that would merge touches. `touching` has
 * the pairs that did before any merge. */
carom_status crm_greedy_cascade(crm_greedy *greedy, crm_overlay *overlay, int32_t order,
                                const crm_pairs *touching);

void crm_greedy_release(const crm_runtime *runtime, crm_greedy *greedy);

#endif
