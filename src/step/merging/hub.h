/* A circle that merges round after round, with its neighbours kept in order.
 *
 * A giant takes one small circle a round. To look at all the others again each time would make a
 * cascade quadratic. */
#ifndef CRM_STEP_MERGING_HUB_H
#define CRM_STEP_MERGING_HUB_H

#include "step/merging/offers.h"
#include "step/merging/overlay.h"

/* A neighbour whose offer does not simply fall with its radius: it is asked in every round. */
typedef struct crm_peer {
    uint32_t slot, mark, hub;
} crm_peer;

typedef struct crm_hub {
    uint32_t slot;
    crm_circle circle;
    double margin; /* it knows all that was within this of it when it began */
    double travel; /* the most by which its rim can have advanced since */
    double change; /* the sum of the shares by which its centre, radius, mass and velocity have */
    double speed;  /* what a change of velocity is a share of */
    /* Smaller neighbours, as a slot and its mark: by radius those that may merge, by the travel
     * that it would take those out of reach, and by the change that it would take those that
     * bounce. */
    crm_offers ready, distant, bouncing;
    CRM_ARRAY(crm_peer) peers;
} crm_hub;

crm_hub crm_hub_make(const crm_state *state, const crm_merge_node *node);
/* Tells a hub of a circle that has come near it, or has changed. */
bool crm_hub_meet(const crm_overlay *overlay, crm_hub *hub, uint32_t slot);
/* Call after its circle has merged. False if what the hub knows is no longer enough. */
bool crm_hub_follow(crm_hub *hub, const crm_state *state, const crm_circle *circle);
/* Makes its offers for a new round: to its peers, and to the best of the rest. */
bool crm_hub_open(const crm_overlay *overlay, crm_hub *hub, int32_t order, crm_offers *offers);
/* Makes the next offer, once the last one's partner has been taken. */
bool crm_hub_offer(const crm_overlay *overlay, crm_hub *hub, int32_t order, crm_offers *offers);
void crm_hub_release(const crm_runtime *runtime, crm_hub *hub);

#endif
