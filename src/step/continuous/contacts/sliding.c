#include "step/continuous/contacts/sliding.h"

#include "step/continuous/contacts/fixtures.h"
#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/hinges.h"
#include "step/continuous/contacts/pile.h"
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/islands/movers.h"

/* A curve that stands still does no work, so what a body gains on one is the method's error. */
static vec without_gain(const crm_body *own, const crm_flight *from, vec to, vec pull,
                        crm_motion_state motion, double per_inertia) {
    double square = vec_dot(motion.v, motion.v);
    double gain = square - vec_dot(from->v, from->v) - 2 * vec_dot(pull, vec_sub(to, from->at)) +
                  (motion.rim * motion.rim - own->rim * own->rim) / per_inertia;
    return gain > 0 && gain < 0.5 * square ? vec_scale(motion.v, sqrt(1 - gain / square))
                                           : motion.v;
}

static bool is_by_mover(const crm_island *island, uint32_t body) {
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        if (!vec_is_zero(crm_parts_of(island, body)[i].touch.surface)) {
            return true;
        }
    }
    return false;
}

static bool lies_on_hinge(const crm_island *island, uint32_t body) {
    const crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        if (parts[i].touching && crm_is_hinge(&parts[i])) {
            return true;
        }
    }
    return false;
}

void crm_slide_relax(crm_island *island, crm_placed placed) {
    uint32_t body = placed.body;
    crm_body *own = &island->bodies.items[body];
    crm_trajectory *trajectory = &island->trajectories.items[body];
    vec pull = crm_free_acceleration(island, body), support = own->support;
    crm_motion_state motion = placed.free;
    bool supported = crm_fixtures_relax(island, body, placed.at, &motion, placed.h);
    if (fabs(vec_cross(support, own->support)) > CRM_SINK_SLACK && !is_by_mover(island, body)) {
        motion.v = without_gain(own, &trajectory->flight, placed.at, pull, motion,
                                island->context->per_inertia);
    }
    trajectory->flight = (crm_flight){placed.at, motion.v, vec_add(pull, own->held)};
    trajectory->since = island->now;
    own->angle += 0.5 * (own->rim + motion.rim) * placed.h / crm_radius(island, body);
    own->rim = motion.rim;
    if (island->context->grows) {
        crm_medium_follow(island, body, 0);
    }
    crm_changed(island, body);
    if (!supported && !island->solver.unbounded) {
        crm_release_body(island, body);
        CRM_KEEP(island, island->released, body);
    }
}

void crm_slide(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    crm_flight *flight = &island->trajectories.items[body].flight;
    double h = island->now - island->trajectories.items[body].since;
    if (h < 1e-6 * island->solver.wanted) {
        crm_advance(island, body);
        crm_changed(island, body);
        return;
    }
    if (crm_fixtures_absorb(island, body, (vec){0, 0})) {
        double share =
            crm_correction_share(island, crm_weight(island, body) / crm_radius(island, body), h);
        vec shift = crm_fixtures_correct(island, body, (vec){0, 0}, share);
        flight->at = vec_add(flight->at, shift);
        crm_fixtures_absorb(island, body, shift);
    }
    if (island->context->varied) {
        own->rim += crm_medium_act(island, body, flight->v, own->rim, own->held, h) * h;
    }
    bool hinged = island->context->features & CRM_USES_HINGES;
    /* A hinge has all its impulse after it has moved, and so must a body that moves with it. */
    double pushed = hinged && lies_on_hinge(island, body) ? 0 : 0.5 * h;
    vec pull = crm_free_acceleration(island, body);
    crm_motion_state motion = {vec_step(flight->v, pull, pushed), own->rim};
    vec guess = vec_step(flight->v, flight->a, pushed);
    motion = crm_fixtures_place(island, body, flight->at, guess, motion, h, pushed);
    crm_placed placed = {
        body, vec_step(flight->at, motion.v, h), {vec_step(flight->v, pull, h), own->rim}, h};
    if (!hinged || !crm_waits_for_hinge(island, placed)) {
        crm_slide_relax(island, placed);
    }
}
