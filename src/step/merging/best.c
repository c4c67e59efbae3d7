/* Both greedy orders, and a search of each group, bid sequences of merges. Bids are granted largest
 * first, as long as their circles are free, so no greedy order can end in a larger circle.
 *
 * A group starts as circles that touch. It takes in whatever one of its outcomes could reach, and
 * is searched again, until it is closed or too large. */
#include "step/merging/best.h"

#include "step/dynamics/merge.h"

/* Puts a merge in front of the sequence that begins at *first. */
static bool prepend(crm_best *best, const crm_runtime *runtime, uint32_t a, uint32_t b,
                    uint32_t *first) {
    if (!CRM_PUSH(runtime, best->links, ((crm_link){a, b, *first}))) {
        return false;
    }
    *first = (uint32_t)best->links.count;
    return true;
}

/* Of equal bids, that of the earlier `source` wins. */
static bool bid(crm_best *best, const crm_runtime *runtime, const crm_circle *circle,
                int32_t source, uint32_t first) {
    return crm_offers_push(runtime, &best->bids,
                           (crm_offer){circle->r, -source, circle->rank, first, 0});
}

/* Going backwards, `roots` holds a final node's sequence so far, and any other node's final one. */
static bool bid_for_overlay(crm_best *best, const crm_overlay *overlay, int32_t source) {
    const crm_merge_node *nodes = overlay->nodes.items;
    bool ok = CRM_RESIZE(overlay->runtime, best->roots, overlay->nodes.count);
    uint32_t *roots = best->roots.items;
    for (size_t i = overlay->nodes.count; ok && i-- > 0;) {
        uint32_t root = (uint32_t)i;
        roots[i] = 0;
        if (nodes[i].parent) {
            uint32_t parent = nodes[i].parent - 1;
            roots[i] = root = nodes[parent].parent ? roots[parent] : parent;
        }
        ok = prepend(best, overlay->runtime, nodes[i].slot, nodes[i].other, &roots[root]);
    }
    for (size_t i = 0; i < overlay->nodes.count && ok; i++) {
        ok = nodes[i].parent || bid(best, overlay->runtime, &nodes[i].circle, source, roots[i]);
    }
    return ok;
}

static bool prepend_outcome(crm_best *best, const crm_overlay *overlay,
                            const crm_search_outcome *outcome, uint32_t *first) {
    const crm_search_outcome *outcomes = best->searcher.outcomes.items;
    const uint32_t *slots = overlay->state->circles.slots.items;
    const crm_search_outcome *pending[CRM_LARGEST_GROUP] = {outcome};
    bool ok = true;
    for (size_t count = 1; count && ok;) {
        const crm_search_outcome *whole = pending[--count];
        if (whole->parts[0] != whole->parts[1]) {
            const crm_search_outcome *a = pending[count++] = &outcomes[whole->parts[0]];
            const crm_search_outcome *b = pending[count++] = &outcomes[whole->parts[1]];
            ok = prepend(best, overlay->runtime, slots[a->circle.rank], slots[b->circle.rank],
                         first);
        }
    }
    return ok;
}

/* The largest outcome, then the largest of what that leaves, and so on. */
static bool bid_for_outcomes(crm_best *best, const crm_overlay *overlay, uint32_t count,
                             int32_t source) {
    const crm_outcomes *outcomes = &best->searcher.outcomes;
    for (uint64_t used = 0;;) {
        const crm_search_outcome *largest = NULL;
        for (size_t i = count; i < outcomes->count; i++) {
            const crm_search_outcome *outcome = &outcomes->items[i];
            if (!(outcome->members & used) && (!largest || outcome->circle.r > largest->circle.r)) {
                largest = outcome;
            }
        }
        if (!largest) {
            return true;
        }
        uint32_t first = 0;
        if (!prepend_outcome(best, overlay, largest, &first) ||
            !bid(best, overlay->runtime, &largest->circle, source, first)) {
            return false;
        }
        used |= largest->members;
    }
}

static uint32_t leader_of(crm_member *members, uint32_t member) {
    while (members[member].leader != member) {
        member = members[member].leader = members[members[member].leader].leader;
    }
    return member;
}

/* While groups are formed, a slot's mark is its member's number from 1. */
static bool enrol(crm_best *best, crm_overlay *overlay, uint32_t slot) {
    uint32_t number = (uint32_t)best->members.count;
    if (overlay->marks.items[slot]) {
        return true;
    }
    crm_member member = {slot, number, number, 1, false, overlay->state->circles.r[slot]};
    if (!CRM_PUSH(overlay->runtime, best->members, member)) {
        return false;
    }
    overlay->marks.items[slot] = number + 1;
    return true;
}

static bool join(crm_best *best, crm_overlay *overlay, uint32_t slot_a, uint32_t slot_b) {
    if (!enrol(best, overlay, slot_a) || !enrol(best, overlay, slot_b)) {
        return false;
    }
    crm_member *members = best->members.items;
    crm_member *a = &members[leader_of(members, overlay->marks.items[slot_a] - 1)];
    crm_member *b = &members[leader_of(members, overlay->marks.items[slot_b] - 1)];
    if (a != b) {
        uint32_t next = a->next;
        a->next = b->next;
        b->next = next;
        b->leader = a->leader;
        a->size += b->size;
        a->searched = false;
    }
    return true;
}

static double distance_between(const crm_state *state, vec a, vec b) {
    return vec_length(vec_nearest_image(vec_sub(a, b), crm_period(&state->settings)));
}

/* Each outcome is left to the halo of the member that is nearest to it. */
static bool widen_halos(crm_best *best, crm_overlay *overlay, const uint32_t *slots,
                        uint32_t count) {
    const crm_outcomes *outcomes = &best->searcher.outcomes;
    double halos[CRM_LARGEST_GROUP] = {0};
    for (size_t i = count; i < outcomes->count; i++) {
        const crm_circle *circle = &outcomes->items[i].circle;
        int nearest = 0;
        double least = INFINITY;
        for (uint64_t left = outcomes->items[i].members; left; left &= left - 1) {
            int place = __builtin_ctzll(left);
            double distance =
                distance_between(overlay->state, circle->at, outcomes->items[place].circle.at);
            nearest = distance < least ? place : nearest;
            least = lesser(least, distance);
        }
        halos[nearest] = greater(halos[nearest], (least + circle->r) * (1 + 1e-9));
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = overlay->marks.items[slots[i]] - 1;
        if (halos[i] <= best->members.items[number].halo) {
            continue;
        }
        best->members.items[number].halo = halos[i];
        if (!CRM_PUSH(overlay->runtime, best->widened, number) ||
            crm_disc_grid_add(overlay->runtime, &overlay->discs, outcomes->items[i].circle.at,
                              halos[i], slots[i]) == CRM_NO_HANDLE) {
            return false;
        }
    }
    return true;
}

static uint32_t largest_member(const crm_best *best, const crm_circles *all,
                               const crm_member *leader) {
    uint32_t largest = leader->slot;
    for (const crm_member *member = &best->members.items[leader->next]; member != leader;
         member = &best->members.items[member->next]) {
        double excess = all->r[member->slot] - all->r[largest];
        if (excess > 0 || (excess == 0 && all->rank[member->slot] < all->rank[largest])) {
            largest = member->slot;
        }
    }
    return largest;
}

/* Of a group that is too large, only the circles nearest to its largest one are searched. */
static bool search_group(crm_best *best, crm_overlay *overlay, const crm_member *leader,
                         int32_t source) {
    const crm_circles *all = &overlay->state->circles;
    vec middle = all->at[largest_member(best, all, leader)];
    crm_offers *nearest = &best->searcher.ranking;
    nearest->count = 0;
    for (const crm_member *member = leader; nearest->count < leader->size;
         member = &best->members.items[member->next]) {
        double distance = distance_between(overlay->state, all->at[member->slot], middle);
        if (!crm_offers_push(overlay->runtime, nearest,
                             (crm_offer){-distance, 0, all->rank[member->slot], member->slot, 0})) {
            return false;
        }
    }
    uint32_t slots[CRM_LARGEST_GROUP];
    uint32_t count = 0;
    while (count < CRM_LARGEST_GROUP && nearest->count) {
        slots[count++] = crm_offers_pop(nearest).a;
    }
    return crm_search_group(overlay->runtime, &best->searcher, overlay->state, slots, count) &&
           bid_for_outcomes(best, overlay, count, source) &&
           (count < leader->size || widen_halos(best, overlay, slots, count));
}

static bool join_the_reached(crm_best *best, crm_overlay *overlay, crm_member member) {
    const crm_circles *all = &overlay->state->circles;
    vec at = all->at[member.slot];
    overlay->found.count = 0;
    bool ok = crm_sweeps_near(overlay->sweeps, overlay->state, at, member.halo, &overlay->found) &&
              crm_disc_grid_find(overlay->runtime, &overlay->discs, at, member.halo,
                                 &overlay->boxes, &overlay->found);
    for (size_t i = 0; i < overlay->found.count && ok; i++) {
        uint32_t slot = overlay->found.items[i];
        uint32_t mark = overlay->marks.items[slot];
        double halo = mark ? best->members.items[mark - 1].halo : all->r[slot];
        vec offset = vec_nearest_image(vec_sub(at, all->at[slot]), overlay->discs.period);
        if (crm_touches(offset, member.halo + halo) &&
            !crm_is_inert(overlay->state, all->extras[slot].kind)) {
            ok = join(best, overlay, member.slot, slot);
        }
    }
    return ok;
}

/* All groups are searched before any grows, so that the order of the members decides nothing. */
static bool bid_for_groups(crm_best *best, crm_overlay *overlay, const crm_pairs *touching,
                           int32_t source) {
    bool ok = true;
    best->members.count = 0;
    for (size_t i = 0; i < touching->count && ok; i++) {
        ok = join(best, overlay, touching->items[i].a, touching->items[i].b);
    }
    do {
        best->widened.count = 0;
        for (size_t i = 0; i < best->members.count && ok; i++) {
            crm_member *member = &best->members.items[i];
            if (member->leader == i && !member->searched) {
                member->searched = true;
                ok = search_group(best, overlay, member, source);
            }
        }
        for (size_t i = 0; i < best->widened.count && ok; i++) {
            ok = join_the_reached(best, overlay, best->members.items[best->widened.items[i]]);
        }
        source++;
    } while (ok && best->widened.count);
    for (size_t i = 0; i < best->members.count; i++) {
        overlay->marks.items[best->members.items[i].slot] = 0;
    }
    crm_overlay_clear(overlay);
    return ok;
}

static bool grant(const crm_best *best, crm_overlay *overlay, uint32_t first) {
    const crm_link *links = best->links.items;
    for (uint32_t link = first; link; link = links[link - 1].next) {
        if (overlay->marks.items[links[link - 1].a] || overlay->marks.items[links[link - 1].b]) {
            return true;
        }
    }
    for (uint32_t link = first; link; link = links[link - 1].next) {
        if (!crm_overlay_merge(overlay, links[link - 1].a, links[link - 1].b)) {
            return false;
        }
    }
    return true;
}

carom_status crm_best_cascade(crm_best *best, crm_greedy *greedy, crm_overlay *overlay,
                              const crm_pairs *touching) {
    best->links.count = best->bids.count = 0;
    for (int32_t order = CAROM_ORDER_LARGEST; order < CAROM_ORDER_BEST; order++) {
        carom_status status = crm_greedy_cascade(greedy, overlay, order, touching);
        if (status || !bid_for_overlay(best, overlay, order)) {
            return status ? status : CAROM_ERROR_MEMORY;
        }
        crm_overlay_clear(overlay);
    }
    bool ok = bid_for_groups(best, overlay, touching, CAROM_ORDER_BEST);
    while (ok && best->bids.count) {
        ok = grant(best, overlay, crm_offers_pop(&best->bids).a);
    }
    /* What is left of the bids that lost may still touch. */
    return ok ? crm_greedy_cascade(greedy, overlay, CAROM_ORDER_LARGEST, touching)
              : CAROM_ERROR_MEMORY;
}

void crm_best_release(const crm_runtime *runtime, crm_best *best) {
    CRM_RELEASE(runtime, best->links);
    CRM_RELEASE(runtime, best->bids);
    CRM_RELEASE(runtime, best->roots);
    CRM_RELEASE(runtime, best->members);
    CRM_RELEASE(runtime, best->widened);
    crm_searcher_release(runtime, &best->searcher);
}
