/* The circles that a small group can merge into, in whatever order. */
#ifndef CRM_STEP_MERGING_SEARCH_H
#define CRM_STEP_MERGING_SEARCH_H

#include "step/merging/offers.h"

enum {
    CRM_EXACT_GROUP = 12,  /* up to this many circles, every outcome is found */
    CRM_LARGEST_GROUP = 64 /* up to this many, the largest outcomes of each size are followed */
};

typedef struct crm_search_outcome {
    crm_circle circle;
    uint64_t members;  /* a bit for each circle of the group that is in it */
    uint32_t parts[2]; /* the two outcomes that merge into it */
} crm_search_outcome;

typedef CRM_ARRAY(crm_search_outcome) crm_outcomes;

typedef struct crm_searcher {
    crm_outcomes outcomes; /* by number of members: so first the circles themselves */
    crm_outcomes fresh;    /* of the size that is being made */
    crm_u32s table;        /* of the fresh ones, hashed by members: their numbers from 1 */
    crm_offers ranking;
} crm_searcher;

/* Replaces `outcomes`. The result depends on the order of the slots. */
bool crm_search_group(const crm_runtime *runtime, crm_searcher *searcher, const crm_state *state,
                      const uint32_t *slots, uint32_t count);
void crm_searcher_release(const crm_runtime *runtime, crm_searcher *searcher);

#endif
