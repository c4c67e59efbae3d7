/* The order `best`. */
#ifndef CRM_STEP_MERGING_BEST_H
#define CRM_STEP_MERGING_BEST_H

#include "step/merging/greedy.h"
#include "step/merging/search.h"

/* One merge of a bid: a sequence of merges that ends in one circle. */
typedef struct crm_link {
    uint32_t a, b; /* slots */
    uint32_t next; /* its number from 1, or 0 */
} crm_link;

/* A circle that can take part in a merge. Groups are a union-find forest, and each is a ring. */
typedef struct crm_member {
    uint32_t slot, leader, next;
    uint32_t size; /* of a leader: its group's */
    bool searched; /* of a leader: since its group last grew */
    double halo;   /* the halos of a group's members cover all that it can merge into */
} crm_member;

typedef struct crm_best {
    CRM_ARRAY(crm_link) links;
    crm_offers bids; /* by final radius; `a` is the number of the first link */
    crm_u32s roots;
    CRM_ARRAY(crm_member) members;
    crm_u32s widened; /* the members whose halos have grown */
    crm_searcher searcher;
} crm_best;

/* As crm_greedy_cascade, for an overlay with no nodes. */
carom_status crm_best_cascade(crm_best *best, crm_greedy *greedy, crm_overlay *overlay,
                              const crm_pairs *touching);
void crm_best_release(const crm_runtime *runtime, crm_best *best);

#endif
