#include "step/continuous/events/impacts.h"

#include "step/continuous/contacts/regimes.h"
#include "step/continuous/contacts/substep.h"
#include "step/continuous/events/fixture_rules.h"
#include "step/continuous/events/hit.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/events/report.h"
#include "step/continuous/events/together.h"

/* Radians. An impact at less than this is an accident of rounding, and is not reported. */
#define GRAZING 1e-6
/* Steps. As CRM_STALLED, for circles that grow: their impacts quicken without end as they jam. */
#define JAMMING 0x1p-14
/* An elastic run never collapses by its losses, so two kinds of impact count as one: that on a
 * moving fixture, which would pump up a squeezed body's speed without end, and that with no travel
 * before it, between things that wedge the body. */
#define SQUEEZED_LOSS (CRM_COLLAPSE / 64)
#define WEDGED_LOSS (CRM_COLLAPSE / 1024)

enum {
    SIMULTANEOUS_ITERATIONS = 256,
    DRIVEN_WORK =
        1 << 20, /* more rows for collapses, once a step, when a fixture starts on a pile */
    COLLAPSE_ITERATIONS = 128 /* a pile is solved whole only if the work left allows so many */
};

static bool is_piled(const crm_island *island, uint32_t body) {
    return body == CRM_NOBODY || island->bodies.items[body].regime == CRM_PILED;
}

/* What a body's losses will be with this impact. */
static double losses_after(const crm_island *island, uint32_t body, const crm_hit *hit) {
    const crm_body *own = &island->bodies.items[body];
    double travel = (island->now - own->last_impact) * hit->speed;
    bool runs = own->regime == CRM_PILED ? own->last_impact >= island->solver.start
                                         : travel < CRM_CONTACT_GAP * hit->r;
    if (!runs) {
        return 1 - hit->restitution;
    }
    bool moving = hit->other == CRM_NOBODY && !vec_is_zero(hit->touch.surface) &&
                  crm_parts_of(island, body)[hit->part].mover != CRM_NOBODY;
    double least = moving ? SQUEEZED_LOSS : travel < CRM_SINK_SLACK * hit->r ? WEDGED_LOSS : 0;
    return own->losses + greater(1 - hit->restitution, least);
}

/* Whether a speed carries a body over this many radii, against the closing acceleration. */
static bool clears(const crm_hit *hit, double speed, double hop) {
    return speed * speed > 2 * hit->closing * hit->r * hop;
}

static bool is_in_run(const crm_island *island, uint32_t body, const crm_hit *hit) {
    return (island->now - island->bodies.items[body].last_impact) * hit->speed <
           CRM_CONTACT_GAP * hit->r;
}

static void decide(const crm_island *island, crm_hit *hit) {
    bool pair = hit->other != CRM_NOBODY;
    /* Two that fall freely do not close, but among other impacts they are held up and bear weight.
     */
    if (pair && (island->context->field.pulls || island->context->varied) &&
        (island->hits.count > 1 || is_in_run(island, hit->body, hit) ||
         is_in_run(island, hit->other, hit))) {
        hit->closing = greater(hit->closing, vec_length(island->bodies.items[hit->body].pull));
    }
    hit->losses[0] = losses_after(island, hit->body, hit);
    hit->losses[1] = pair ? losses_after(island, hit->other, hit) : 0;
    double kept = hit->restitution;
    if (!pair) {
        kept *= hit->material->damping;
        hit->kick = clears(hit, hit->speed, CRM_LEAST_ELASTIC_HOP)
                        ? crm_kick(hit->material, hit->speed)
                        : 0;
    }
    bool grazing = hit->speed <= GRAZING * fabs(hit->sliding);
    bool elastic =
        kept >= 1 && !is_piled(island, hit->body) && !(pair && is_piled(island, hit->other));
    hit->rests = greater(hit->losses[0], hit->losses[1]) >= CRM_COLLAPSE ||
                 crm_has_jammed(island) ||
                 (hit->closing > 0 && !clears(hit, kept * hit->speed + hit->kick,
                                              elastic ? CRM_LEAST_ELASTIC_HOP : CRM_LEAST_HOP));
    /* An elastic body that weight holds down goes on with hops too low to see. They are no hits,
     * unless they act. */
    bool acts = pair || hit->kick > 0 || vec_is_zero(island->bodies.items[hit->body].pull) ||
                crm_part_has_rules(island, crm_parts_of(island, hit->body)[hit->part].part);
    hit->reported = !grazing && ((!hit->rests && acts) || clears(hit, hit->speed, CRM_LEAST_HOP));
    hit->restitution = hit->rests ? 0 : hit->restitution;
    hit->kick = hit->rests || grazing ? 0 : hit->kick;
    hit->stalled = island->now - island->bodies.items[hit->body].last_impact <
                   (hit->growth > 0 ? JAMMING : CRM_STALLED) * island->context->dt;
}

static inline void apply(crm_island *island, uint32_t body, vec normal, double push, double drag) {
    crm_flight *flight = &island->trajectories.items[body].flight;
    flight->v = vec_step(vec_step(flight->v, normal, push), vec_left(normal), drag);
    island->bodies.items[body].rim -= drag * island->context->per_inertia;
    crm_changed(island, body);
}

static void solve_on_part(crm_island *island, crm_hit *hit) {
    const crm_body *own = &island->bodies.items[hit->body];
    const crm_near_part *near = &crm_parts_of(island, hit->body)[hit->part];
    double change = hit->speed * (1 + hit->restitution), per_inertia = island->context->per_inertia;
    vec normal = hit->touch.normal;
    crm_advance(island, hit->body);
    crm_tangent_impulse slip = {hit->sliding - own->rim, crm_hit_upright_slip(island, hit)},
                        tangent;
    change *= crm_mover_yield(island, near->mover, own->mass, hit->arm, normal, change);
    tangent = crm_tangent_impulse_of(slip, hit->friction * change, 1 + per_inertia, per_inertia);
    if (near->mover != CRM_NOBODY && near->part->fixture->motion.type == CAROM_MOTION_HINGE) {
        crm_hinge_impact turned = crm_hinge_impact_of(
            hit->arm, normal, own->mass / crm_hinge_inertia(island, near->mover), change, slip,
            hit->friction, per_inertia);
        if (crm_mover_set_spin(island, near->mover,
                               crm_present_leg(island, near)->spin + turned.spin)) {
            change = turned.normal;
            tangent = turned.tangent;
        }
    }
    hit->impulse = change * own->mass;
    crm_hit_grip_roll(island, hit, hit->body, tangent.upright);
    apply(island, hit->body, normal, change, tangent.level);
}

static void solve_pair(crm_island *island, crm_hit *hit) {
    const crm_body *a = &island->bodies.items[hit->body], *b = &island->bodies.items[hit->other];
    double change = hit->speed * (1 + hit->restitution), per_inertia = island->context->per_inertia;
    crm_advance(island, hit->body);
    crm_advance(island, hit->other);
    double share_a = b->mass / (a->mass + b->mass), share_b = a->mass / (a->mass + b->mass);
    double drag = 0;
    if (hit->friction != 0) {
        crm_tangent_impulse slip = {hit->sliding - a->rim - b->rim,
                                    crm_hit_upright_slip(island, hit)};
        crm_tangent_impulse tangent =
            slip.upright == 0 ? (crm_tangent_impulse){crm_friction_change(slip.level, hit->friction,
                                                                          change, per_inertia),
                                                      0}
                              : crm_tangent_impulse_of(slip, hit->friction * change,
                                                       1 + per_inertia, per_inertia);
        crm_hit_grip_roll(island, hit, hit->body, tangent.upright * share_a);
        crm_hit_grip_roll(island, hit, hit->other, tangent.upright * share_b);
        drag = tangent.level;
    }
    hit->impulse = change * share_a * a->mass;
    apply(island, hit->body, hit->touch.normal, change * share_a, drag * share_a);
    apply(island, hit->other, vec_scale(hit->touch.normal, -1), change * share_b, drag * share_b);
}

static void report(crm_island *island, const crm_hit *hit) {
    crm_flight *flight = &island->trajectories.items[hit->body].flight;
    vec normal = hit->touch.normal;
    double r = crm_radius(island, hit->body);
    /* Field by field, as clearing it is slow. The report fills in the rest. */
    carom_event event;
    event.type = CAROM_EVENT_HIT;
    event.normal = normal;
    event.speed = hit->speed;
    event.impulse = hit->impulse;
    if (hit->other != CRM_NOBODY) {
        double reach = r + crm_radius(island, hit->other);
        event.at = vec_step(flight->at, normal, -r * (1 + hit->touch.gap / reach));
        crm_island_report(island, &event, hit->body, hit->other, NULL);
        return;
    }
    crm_near_part *near = &crm_parts_of(island, hit->body)[hit->part];
    vec before = flight->v;
    flight->v = crm_damp_and_kick(hit->material, before, hit->touch.surface, normal, hit->kick);
    if (island->context->varied) {
        crm_changed(island, hit->body);
    }
    event.at = vec_step(flight->at, normal, -r - hit->touch.gap);
    event.impulse +=
        vec_dot(vec_sub(flight->v, before), normal) * island->bodies.items[hit->body].mass;
    near->struck = hit->rests;
    crm_island_report(island, &event, hit->body, CRM_NOBODY, near->part->fixture);
}

static void rest_on_part(crm_island *island, const crm_hit *hit) {
    crm_support_body(island, hit->body, CRM_SLIDING);
    crm_near_part *near = &crm_parts_of(island, hit->body)[hit->part];
    near->touching = true;
    near->touch = hit->touch;
    island->bodies.items[hit->body].support = hit->touch.normal;
}

static void conclude(crm_island *island, const crm_hit *hit) {
    crm_body *bodies = island->bodies.items;
    if (hit->reported) {
        report(island, hit);
    }
    bodies[hit->body].losses = hit->losses[0];
    bodies[hit->body].last_impact = island->now;
    island->stalls_left -= hit->stalled;
    /* With the work for stalled impacts spent, the solver takes the bodies on. */
    bool limited = hit->stalled && island->stalls_left < 0;
    island->counts.limited_steps |= limited;
    if (hit->other != CRM_NOBODY) {
        bodies[hit->other].losses = hit->losses[1];
        bodies[hit->other].last_impact = island->now;
        /* The solver has pushed one into the other, and will again until it has them both. */
        bool sunk = hit->touch.gap < -CRM_CONTACT_GAP * hit->r;
        if (hit->rests || limited || (sunk && island->solver.piled)) {
            crm_support_body(island, hit->body, CRM_PILED);
            crm_support_body(island, hit->other, CRM_PILED);
        }
    } else if (hit->rests) {
        rest_on_part(island, hit);
    } else if (limited) {
        crm_support_body(island, hit->body, CRM_SLIDING);
    }
}

/* A sliding body goes back to flight at once if a blow has lifted it off all that held it. */
static void release_if_clear(crm_island *island, uint32_t body) {
    const crm_body *own = &island->bodies.items[body];
    if (own->regime != CRM_SLIDING || island->stalls_left < 0) {
        return;
    }
    crm_watch_fixtures(island, body);
    vec v = island->trajectories.items[body].flight.v;
    const crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        if (!parts[i].touching) {
            continue;
        }
        crm_hit hit;
        crm_hit_measure(island, &hit, body, CRM_NOBODY, i);
        if (parts[i].offset > 0 || hit.speed >= -GRAZING * vec_span(v) ||
            !clears(&hit, hit.speed, CRM_LEAST_HOP)) {
            return;
        }
    }
    crm_release_body(island, body);
}

/* Pair by pair, a collapse would take impacts without end. Its limit is one impact of the whole
 * pile with no rebound. A large pile is left to the solver, which spreads the blow over many
 * substeps. */
static void collapse(crm_island *island, uint32_t body) {
    if (!crm_gather_pile(island, body, (size_t)(island->collapse_work / COLLAPSE_ITERATIONS))) {
        island->collapse_work = 0;
        island->large_pile = true;
        return;
    }
    double tolerance = 0.01 * sqrt(crm_impact_threshold(island, body, 0));
    island->collapse_work -=
        COLLAPSE_ITERATIONS + crm_solve_together(island, tolerance, island->collapse_work);
    for (size_t i = 0; i < island->members.count; i++) {
        island->bodies.items[island->members.items[i]].losses = 0;
    }
    for (size_t i = 0; i < island->members.count; i++) {
        crm_predict(island, island->members.items[i], 0);
    }
}

/* The solver could not follow what comes of an impact that is too fast for its substep. */
static bool must_wait(crm_island *island, const crm_hit *hit) {
    const crm_body *bodies = island->bodies.items;
    bool pair = hit->other != CRM_NOBODY;
    if (!hit->rests && island->stalls_left > 0 && bodies[hit->body].regime == CRM_FLYING &&
        !(pair && bodies[hit->other].regime != CRM_FLYING)) {
        return false;
    }
    double relative =
        vec_length((vec){(pair ? CRM_HEAD_ON : 1) * hit->speed, hit->sliding}) / hit->r;
    return crm_substep_cut(island, greater(relative, crm_own_rate(hit->touch.surface, hit->r)));
}

/* Whether the body goes through the part, or only comes to lean on it. */
static bool meets_softly(crm_island *island, const crm_hit *hit) {
    crm_near_part *near = &crm_parts_of(island, hit->body)[hit->part];
    if (crm_gate_is_open(near->part->fixture, crm_present_leg(island, near), hit->touch.normal)) {
        crm_let_pass(island, hit->body, hit->part);
        return true;
    }
    bool soft = island->bodies.items[hit->body].regime != CRM_FLYING && !near->touching &&
                hit->speed * hit->speed <= crm_impact_threshold(island, hit->body, 0);
    near->touching |= soft;
    return soft;
}

static void predict_both(crm_island *island, uint32_t body, uint32_t other) {
    crm_predict(island, body, 0);
    if (other != CRM_NOBODY) {
        crm_predict(island, other, 0);
    }
}

void crm_resolve_impact(crm_island *island, uint32_t body, uint32_t other, uint32_t part) {
    if (!CRM_FIT(island, island->hits, 1)) {
        return;
    }
    crm_hit *hit = island->hits.items;
    crm_hit_measure(island, hit, body, other, part);
    if (!(hit->speed > 0) || (other == CRM_NOBODY && meets_softly(island, hit))) {
        predict_both(island, body, other);
        return;
    }
    if (other == CRM_NOBODY && !island->driven && is_piled(island, body)) {
        const crm_near_part *near = &crm_parts_of(island, body)[part];
        island->driven =
            near->mover != CRM_NOBODY && near->touching &&
            !vec_is_zero(vec_sub(hit->touch.surface, near->touch.surface)) &&
            vec_span(vec_sub(hit->touch.surface, near->touch.surface)) > 0.5 * hit->speed;
        island->collapse_work += island->driven ? DRIVEN_WORK : 0;
        island->large_pile &= !island->driven;
    }
    crm_fixture *fixture =
        other == CRM_NOBODY ? crm_parts_of(island, body)[part].part->fixture : NULL;
    crm_gather_simultaneous(island);
    hit = island->hits.items;
    for (size_t i = 0; i < island->hits.count; i++) {
        decide(island, &hit[i]);
        if (must_wait(island, &hit[i])) {
            return;
        }
    }
    if (island->hits.count == 1 && other == CRM_NOBODY) {
        solve_on_part(island, hit);
    } else if (island->hits.count == 1) {
        solve_pair(island, hit);
        crm_hit_add_virial(island, hit);
    } else {
        crm_solve_together(island, 1e-13 * hit->speed,
                           SIMULTANEOUS_ITERATIONS * (int64_t)island->hits.count);
    }
    for (size_t i = 0; i < island->hits.count && !island->failed; i++) {
        conclude(island, &hit[i]);
    }
    for (size_t i = 0; island->supported && i < island->members.count; i++) {
        release_if_clear(island, island->members.items[i]);
    }
    for (size_t i = 0; i < island->members.count; i++) {
        crm_predict(island, island->members.items[i], 0);
    }
    if (other == CRM_NOBODY && island->movers.count) {
        crm_predict_jolted(island);
    }
    if (fixture && fixture->def.then && hit->reported) {
        crm_do_then(island, body, fixture);
    } else if (island->collapse_work > 0 && is_piled(island, body) &&
               greater(hit->losses[0], hit->losses[1]) >= CRM_COLLAPSE) {
        collapse(island, body);
    }
}
