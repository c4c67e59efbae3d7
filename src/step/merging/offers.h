/* Merges that could be made, in a heap that gives the most wanted first. */
#ifndef CRM_STEP_MERGING_OFFERS_H
#define CRM_STEP_MERGING_OFFERS_H

#include "store/state.h"

/* Ordered by falling `priority`, falling `tie`, then rising `ranks`. */
typedef struct crm_offer {
    double priority, tie;
    uint64_t ranks;
    uint32_t a, b;
} crm_offer;

typedef CRM_ARRAY(crm_offer) crm_offers;

/* For the circles in the slots `a` and `b`, under a greedy order. */
crm_offer crm_offer_for(const crm_state *state, int32_t order, uint32_t a, const crm_circle *first,
                        uint32_t b, const crm_circle *second);

bool crm_offers_push(const crm_runtime *runtime, crm_offers *heap, crm_offer offer);
crm_offer crm_offers_pop(crm_offers *heap);

/* Two ranks as one number that orders pairs by the lower, then the higher. */
static inline uint64_t crm_rank_pair(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

#endif
