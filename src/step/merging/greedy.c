/* A round leaves no two circles touching that have both sat it out. So after the first, only the
 * circles that the last round made need to look for partners. */
#include "step/merging/greedy.h"

enum {
    HUB_DEPTH = 4,      /* a circle becomes a hub after this many rounds, */
    HUB_NEIGHBOURS = 48 /* if a look around it turns up this many */
};

static bool offer_pair(crm_greedy *greedy, const crm_overlay *overlay, int32_t order,
                       carom_pair pair) {
    crm_circle a = crm_circles_get(&overlay->state->circles, pair.a);
    crm_circle b = crm_circles_get(&overlay->state->circles, pair.b);
    return crm_offers_push(overlay->runtime, &greedy->offers,
                           crm_offer_for(overlay->state, order, pair.a, &a, pair.b, &b));
}

/* The marks count each circle's partners, and drop to 0 when it is taken. Most pairs are alone, and
 * need no ordering. */
bool crm_greedy_round(crm_greedy *greedy, crm_overlay *overlay, int32_t order,
                      const crm_pairs *touching, crm_pairs *chosen) {
    uint32_t *marks = overlay->marks.items;
    size_t circles = overlay->state->circles.count;
    chosen->count = greedy->offers.count = 0;
    bool ok = CRM_RESERVE(overlay->runtime, *chosen,
                          touching->count < circles ? touching->count : circles);
    for (size_t i = 0; i < touching->count; i++) {
        marks[touching->items[i].a]++;
        marks[touching->items[i].b]++;
    }
    for (size_t i = 0; i < touching->count && ok; i++) {
        carom_pair pair = touching->items[i];
        if (marks[pair.a] == 1 && marks[pair.b] == 1) {
            chosen->items[chosen->count++] = pair;
        } else {
            ok = offer_pair(greedy, overlay, order, pair);
        }
    }
    while (ok && greedy->offers.count) {
        crm_offer offer = crm_offers_pop(&greedy->offers);
        if (marks[offer.a] && marks[offer.b]) {
            marks[offer.a] = marks[offer.b] = 0;
            chosen->items[chosen->count++] = (carom_pair){offer.a, offer.b};
        }
    }
    for (size_t i = 0; i < touching->count; i++) {
        marks[touching->items[i].a] = marks[touching->items[i].b] = 0;
    }
    return ok;
}

static crm_hub *hub_of(const crm_greedy *greedy, const crm_merge_node *node) {
    return node && node->hub ? &greedy->hubs.items[node->hub - 1] : NULL;
}

static bool is_other(const crm_overlay *overlay, const crm_merge_node *node, uint32_t slot) {
    return slot != node->slot && overlay->marks.items[slot] != CRM_ABSORBED;
}

static bool found_hub(crm_greedy *greedy, crm_overlay *overlay, crm_merge_node *node) {
    crm_hub hub = crm_hub_make(overlay->state, node);
    if (!CRM_PUSH(overlay->runtime, greedy->hubs, hub)) {
        return false;
    }
    node->hub = (uint32_t)greedy->hubs.count;
    return crm_overlay_index(overlay, node, hub.margin) &&
           crm_overlay_near(overlay, node, hub.margin);
}

/* A new circle tells the hubs around it of itself, and either makes its offers or becomes a hub. */
static bool look_around(crm_greedy *greedy, crm_overlay *overlay, int32_t order,
                        crm_merge_node *node) {
    bool ok = crm_overlay_near(overlay, node, 0);
    if (ok && node->depth >= HUB_DEPTH && overlay->found.count >= HUB_NEIGHBOURS) {
        ok = found_hub(greedy, overlay, node);
    }
    for (size_t i = 0; i < overlay->found.count && ok; i++) {
        uint32_t slot = overlay->found.items[i];
        if (!is_other(overlay, node, slot)) {
            continue;
        }
        crm_hub *theirs = hub_of(greedy, crm_overlay_node(overlay, slot));
        crm_circle other = crm_overlay_circle(overlay, slot);
        ok = !theirs || crm_hub_meet(overlay, theirs, node->slot);
        if (ok && node->hub) {
            ok = crm_hub_meet(overlay, hub_of(greedy, node), slot);
        } else if (ok && crm_would_merge(overlay->state, &node->circle, &other)) {
            ok = crm_offers_push(
                overlay->runtime, &greedy->offers,
                crm_offer_for(overlay->state, order, node->slot, &node->circle, slot, &other));
        }
    }
    return ok;
}

static bool take_place(crm_greedy *greedy, crm_overlay *overlay, crm_merge_node *node) {
    crm_hub *hub = hub_of(greedy, node);
    if (hub && crm_hub_follow(hub, overlay->state, &node->circle)) {
        return true;
    }
    if (hub) {
        crm_hub_release(overlay->runtime, hub);
        node->hub = 0;
    }
    return crm_overlay_index(overlay, node, 0);
}

/* Gathers the offers of the nodes from `first` on. */
static carom_status open_round(crm_greedy *greedy, crm_overlay *overlay, int32_t order,
                               size_t first) {
    crm_merge_node *nodes = overlay->nodes.items;
    bool ok = true;
    for (size_t i = first; i < overlay->nodes.count && ok; i++) {
        ok = nodes[i].parent || take_place(greedy, overlay, &nodes[i]);
    }
    for (size_t i = first; i < overlay->nodes.count && ok; i++) {
        ok = nodes[i].parent || nodes[i].hub || look_around(greedy, overlay, order, &nodes[i]);
        /* Two new circles offer themselves to each other. */
        if (greedy->offers.count / 2 > crm_most_pairs(overlay->state->circles.count)) {
            return CAROM_ERROR_LIMIT;
        }
    }
    for (size_t i = first; i < overlay->nodes.count && ok; i++) {
        ok = !nodes[i].hub ||
             crm_hub_open(overlay, hub_of(greedy, &nodes[i]), order, &greedy->offers);
    }
    return ok ? CAROM_OK : CAROM_ERROR_MEMORY;
}

static bool play_round(crm_greedy *greedy, crm_overlay *overlay, int32_t order) {
    const uint32_t *marks = overlay->marks.items;
    size_t earlier = overlay->nodes.count;
    bool ok = true;
    while (ok && greedy->offers.count) {
        crm_offer offer = crm_offers_pop(&greedy->offers);
        if (marks[offer.a] > earlier) {
            continue;
        }
        crm_hub *hub = hub_of(greedy, crm_overlay_node(overlay, offer.a));
        if (marks[offer.b] <= earlier) {
            ok = crm_overlay_merge(overlay, offer.a, offer.b) != NULL;
        } else if (hub) {
            ok = crm_hub_offer(overlay, hub, order, &greedy->offers);
        }
    }
    return ok;
}

carom_status crm_greedy_cascade(crm_greedy *greedy, crm_overlay *overlay, int32_t order,
                                const crm_pairs *touching) {
    const uint32_t *marks = overlay->marks.items;
    greedy->offers.count = 0;
    for (size_t i = 0; i < touching->count; i++) {
        carom_pair pair = touching->items[i];
        if (!marks[pair.a] && !marks[pair.b] && !offer_pair(greedy, overlay, order, pair)) {
            return CAROM_ERROR_MEMORY;
        }
    }
    carom_status status = open_round(greedy, overlay, order, 0);
    while (status == CAROM_OK && greedy->offers.count) {
        size_t first = overlay->nodes.count;
        status = play_round(greedy, overlay, order) ? open_round(greedy, overlay, order, first)
                                                    : CAROM_ERROR_MEMORY;
    }
    while (greedy->hubs.count) {
        crm_hub_release(overlay->runtime, &greedy->hubs.items[--greedy->hubs.count]);
    }
    return status;
}

void crm_greedy_release(const crm_runtime *runtime, crm_greedy *greedy) {
    CRM_RELEASE(runtime, greedy->offers);
    CRM_RELEASE(runtime, greedy->hubs);
}
