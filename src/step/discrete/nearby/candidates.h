/* What searching and renewing share: from pairs of sweeps to the steps in which to test them. */
#ifndef CRM_STEP_NEARBY_CANDIDATES_H
#define CRM_STEP_NEARBY_CANDIDATES_H

#include "step/discrete/nearby/sweeps.h"

enum {
    CRM_FEW = 32,         /* added to each share of the circles, for the sake of small worlds */
    CRM_MOST_CROWDING = 8 /* pairs of sweeps a circle, past which looking ahead does not pay */
};

static inline int32_t crm_span_left(const crm_sweeps *sweeps) {
    return sweeps->horizon - 1 - sweeps->age;
}

/* Below crm_most_pairs, so that only an exact search can run into that limit. */
static inline size_t crm_most_candidates(const crm_sweeps *sweeps) {
    return CRM_MOST_CROWDING * (sweeps->indexed + CRM_FEW);
}

/* With more renewed sweeps than this, a new search is due. */
static inline size_t crm_most_renewed(const crm_sweeps *sweeps) {
    return sweeps->indexed / 10 + CRM_FEW;
}

/* Puts down pairs of current sweeps for the steps, from `wait` on, in which they may touch. */
void crm_add_candidates(const crm_sweeps *sweeps, const crm_circles *all, crm_pair_buffer *buffer,
                        const carom_pair *pairs, size_t count, int32_t wait);
/* Whether memory has run out in any buffer, or there are too many candidate pairs. */
bool crm_candidates_failed(const crm_sweeps *sweeps);

#endif
