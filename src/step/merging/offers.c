#include "step/merging/offers.h"

#include "step/dynamics/merge.h"

/* Beside a giant, partners of different sizes can give new radii that round to the same double. The
 * larger partner then still comes first, as it would in exact arithmetic. */
crm_offer crm_offer_for(const crm_state *state, int32_t order, uint32_t a, const crm_circle *first,
                        uint32_t b, const crm_circle *second) {
    crm_offer offer = {crm_preset_radius(state, first->extras.kind, second->extras.kind), 0,
                       crm_rank_pair(first->rank, second->rank), a, b};
    if (offer.priority == 0) {
        offer.priority = crm_joint_radius(&state->settings, first->r, second->r);
        offer.tie = lesser(first->r, second->r);
    }
    if (order == CAROM_ORDER_GAIN) {
        offer.priority -= greater(first->r, second->r);
    }
    return offer;
}

static bool comes_before(const crm_offer *a, const crm_offer *b) {
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    return a->tie != b->tie ? a->tie > b->tie : a->ranks < b->ranks;
}

static void rise(crm_offer *items, size_t place, crm_offer offer) {
    while (place > 0 && comes_before(&offer, &items[(place - 1) / 2])) {
        items[place] = items[(place - 1) / 2];
        place = (place - 1) / 2;
    }
    items[place] = offer;
}

bool crm_offers_push(const crm_runtime *runtime, crm_offers *heap, crm_offer offer) {
    if (!CRM_RESERVE(runtime, *heap, heap->count + 1)) {
        return false;
    }
    rise(heap->items, heap->count++, offer);
    return true;
}

crm_offer crm_offers_pop(crm_offers *heap) {
    crm_offer *items = heap->items;
    crm_offer top = items[0];
    size_t count = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(&items[child + 1], &items[child]);
        items[hole] = items[child];
        hole = child;
    }
    rise(items, hole, items[count]);
    return top;
}
