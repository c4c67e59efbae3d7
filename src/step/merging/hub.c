#include "step/merging/hub.h"

#include "step/dynamics/merge.h"

static double distance_to(const crm_hub *hub, const crm_state *state, vec at) {
    return vec_length(vec_nearest_image(vec_sub(at, hub->circle.at), crm_period(&state->settings)));
}

static double rounding_error(const crm_hub *hub, const crm_state *state) {
    return 1e-14 *
           (vec_span(hub->circle.at) + vec_span(crm_period(&state->settings)) + hub->circle.r);
}

static bool make_ready(const crm_overlay *overlay, crm_hub *hub, uint32_t slot,
                       const crm_circle *circle) {
    crm_offer entry = {circle->r, 0, circle->rank, slot, overlay->marks.items[slot]};
    return crm_offers_push(overlay->runtime, &hub->ready, entry);
}

/* Its speed is about that at which it would merge with its like. */
crm_hub crm_hub_make(const crm_state *state, const crm_merge_node *node) {
    const crm_circle *circle = &node->circle;
    double density = circle->mass / crm_volume(state->settings.solid, circle->r);
    return (crm_hub){.slot = node->slot,
                     .circle = *circle,
                     .margin = circle->r / 4,
                     .speed = sqrt(state->settings.surface_tension / (density * circle->r))};
}

bool crm_hub_meet(const crm_overlay *overlay, crm_hub *hub, uint32_t slot) {
    const crm_state *state = overlay->state;
    const crm_merge_node *node = crm_overlay_node(overlay, slot);
    crm_circle circle = crm_overlay_circle(overlay, slot);
    crm_peer peer = {slot, overlay->marks.items[slot], node ? node->hub : 0};
    crm_touch_rule rule = crm_touch_between(state, hub->circle.extras.kind, circle.extras.kind);
    if (!crm_rule_may(&rule, CAROM_TOUCH_MERGE)) {
        return true;
    }
    if (peer.hub || circle.r > hub->circle.r || rule.min_ratio > 1 || rule.depth > 0 ||
        crm_preset_radius(state, hub->circle.extras.kind, circle.extras.kind) > 0) {
        return CRM_PUSH(overlay->runtime, hub->peers, peer);
    }
    return make_ready(overlay, hub, slot, &circle);
}

bool crm_hub_follow(crm_hub *hub, const crm_state *state, const crm_circle *circle) {
    double growth = circle->r - hub->circle.r;
    bool alike = growth >= 0 && circle->extras.kind == hub->circle.extras.kind;
    double advance = distance_to(hub, state, circle->at) + growth + rounding_error(hub, state);
    hub->travel += advance;
    if (hub->speed > 0) {
        hub->change += advance / hub->circle.r + fabs(circle->mass / hub->circle.mass - 1) +
                       vec_length(vec_sub(circle->v, hub->circle.v)) / hub->speed;
    }
    hub->circle = *circle;
    return alike && hub->travel < hub->margin;
}

static bool is_current(const crm_overlay *overlay, crm_offer entry) {
    return overlay->marks.items[entry.a] == entry.b;
}

static bool offer_to(const crm_overlay *overlay, const crm_hub *hub, int32_t order, uint32_t slot,
                     const crm_circle *circle, crm_offers *offers) {
    return crm_offers_push(
        overlay->runtime, offers,
        crm_offer_for(overlay->state, order, hub->slot, &hub->circle, slot, circle));
}

/* Asking for twice the change that is then waited for covers compounding, and rounding. */
static bool set_aside(const crm_overlay *overlay, crm_hub *hub, crm_offer entry,
                      const crm_circle *circle) {
    const crm_state *state = overlay->state;
    if (crm_touch_action(state, &hub->circle, circle) == CAROM_TOUCH_MERGE) {
        double gap = distance_to(hub, state, circle->at) - hub->circle.r - circle->r;
        entry.priority = -(hub->travel + gap - rounding_error(hub, state));
        return crm_offers_push(overlay->runtime, &hub->distant, entry);
    }
    double share = 0.25;
    while (share > 0 &&
           !crm_stay_apart(state, &hub->circle, circle, 2 * share, 2 * share * hub->speed)) {
        share = share > 1e-9 ? share / 4 : 0;
    }
    entry.priority = -(hub->change + share);
    return crm_offers_push(overlay->runtime, &hub->bouncing, entry);
}

bool crm_hub_offer(const crm_overlay *overlay, crm_hub *hub, int32_t order, crm_offers *offers) {
    const crm_state *state = overlay->state;
    for (; hub->ready.count; crm_offers_pop(&hub->ready)) {
        crm_offer entry = hub->ready.items[0];
        if (!is_current(overlay, entry)) {
            continue;
        }
        crm_circle circle = crm_overlay_circle(overlay, entry.a);
        if (crm_would_merge(state, &hub->circle, &circle)) {
            return offer_to(overlay, hub, order, entry.a, &circle, offers);
        }
        if (!set_aside(overlay, hub, entry, &circle)) {
            return false;
        }
    }
    return true;
}

static bool wake(const crm_overlay *overlay, crm_hub *hub, crm_offers *waiting, double reached) {
    while (waiting->count && -waiting->items[0].priority <= reached) {
        crm_offer entry = crm_offers_pop(waiting);
        if (!is_current(overlay, entry)) {
            continue;
        }
        crm_circle circle = crm_overlay_circle(overlay, entry.a);
        if (!make_ready(overlay, hub, entry.a, &circle)) {
            return false;
        }
    }
    return true;
}

/* A peer that has changed has met the hub again, unless it is a hub that has kept to its margin. */
static bool is_still_peer(const crm_overlay *overlay, crm_peer peer) {
    const crm_merge_node *node = crm_overlay_node(overlay, peer.slot);
    return peer.hub ? node && node->hub == peer.hub : overlay->marks.items[peer.slot] == peer.mark;
}

bool crm_hub_open(const crm_overlay *overlay, crm_hub *hub, int32_t order, crm_offers *offers) {
    size_t kept = 0;
    for (size_t i = 0; i < hub->peers.count; i++) {
        crm_peer peer = hub->peers.items[i];
        if (!is_still_peer(overlay, peer)) {
            continue;
        }
        hub->peers.items[kept++] = peer;
        crm_circle circle = crm_overlay_circle(overlay, peer.slot);
        if (crm_would_merge(overlay->state, &hub->circle, &circle) &&
            !offer_to(overlay, hub, order, peer.slot, &circle, offers)) {
            return false;
        }
    }
    hub->peers.count = kept;
    return wake(overlay, hub, &hub->distant, hub->travel) &&
           wake(overlay, hub, &hub->bouncing, hub->change) &&
           crm_hub_offer(overlay, hub, order, offers);
}

void crm_hub_release(const crm_runtime *runtime, crm_hub *hub) {
    CRM_RELEASE(runtime, hub->ready);
    CRM_RELEASE(runtime, hub->distant);
    CRM_RELEASE(runtime, hub->bouncing);
    CRM_RELEASE(runtime, hub->peers);
}
