#include "step/continuous/events/predict.h"

#include "geometry/exit.h"
#include "step/continuous/contacts/fixtures.h"
#include "step/continuous/contacts/floats.h"
#include "step/continuous/events/fixture_rules.h"
#include "step/continuous/events/touch.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"
#include "step/dynamics/merge.h"

/* Steps. */
#define LAST_SHRINKING 0x1p-10

typedef struct outlook {
    uint32_t body;
    const crm_body *own;
    crm_flight flight;
    double r;
    double horizon; /* from now; no later than the best event so far */
    double wait;    /* for that event */
    crm_event best;
} outlook;

static inline void consider(outlook *view, double wait, crm_event event) {
    if (wait <= view->horizon && (wait < view->wait || crm_event_precedes(&event, &view->best))) {
        view->best = event;
        view->horizon = view->wait = wait;
    }
}

static crm_event lone_event(const outlook *view, crm_event_type type, uint32_t what) {
    return (crm_event){.priority = -INFINITY,
                       .ranks = (uint64_t)view->own->rank << 32 | CRM_NOBODY,
                       .what = what,
                       .type = (uint8_t)type};
}

/* How long a supported body's trajectory holds. If the solver cannot keep up with it, not at all.
 */
static double supported_horizon(const crm_island *island, vec v, double r) {
    const crm_solver *solver = &island->solver;
    bool outruns = solver->unbounded && vec_length(v) * solver->wanted > CRM_LONGEST_MOVE * r;
    return solver->running && !outruns ? solver->end - island->now : 0;
}

/* Two piled bodies have an impact only if it would show against the load between them. */
static bool is_left_to_solver(const crm_island *island, const outlook *view, crm_neighbour entry,
                              const crm_flight *relative) {
    const crm_body *second = &island->bodies.items[entry.other];
    double closing = vec_dot(relative->at, relative->v);
    if (closing >= 0 || crm_has_collapsed(island, view->own) || crm_has_collapsed(island, second)) {
        return true;
    }
    const crm_solver *solver = &island->solver;
    uint32_t row = solver->laid_out ? island->pairs.items[entry.pair].row : CRM_NOBODY;
    double load = row == CRM_NOBODY
                      ? 0
                      : solver->blocks.items[row / CRM_LANES].normal_impulse[row % CRM_LANES] *
                            solver->speed_unit / solver->warm_length;
    double restitution = lesser(crm_material_of(island, view->own, NULL)->restitution,
                                crm_material_of(island, second, NULL)->restitution);
    uint32_t smaller = view->r < crm_radius(island, entry.other) ? view->body : entry.other;
    return closing * closing <= crm_pile_threshold(island, smaller, restitution, load) *
                                    vec_dot(relative->at, relative->at);
}

/* When two bodies that do not simply bounce come to their rule's action, or stop sensing. */
static crm_impact follow_rule(crm_island *island, const outlook *view, crm_neighbour entry,
                              int32_t action, const crm_flight *relative, double horizon) {
    crm_reach reach = crm_action_reach(island, view->body, entry.other, action);
    vec period = island->context->period;
    crm_impact impact = {0, true};
    if (island->pairs.items[entry.pair].sensed) {
        if (action == CAROM_TOUCH_SENSE) {
            double blur =
                crm_sensing_blur(view->r + crm_radius(island, entry.other), view->flight.at);
            impact = crm_circles_exit(relative, reach.distance + blur, reach.rate, period, horizon);
        }
    } else if (action == CAROM_TOUCH_PASS) {
        impact = CRM_NO_IMPACT;
    } else if (action == CAROM_TOUCH_BOUNCE || !crm_touches(relative->at, reach.distance)) {
        double speed = vec_span(view->flight.v) + vec_span(vec_sub(view->flight.v, relative->v));
        impact = crm_circles_impact_growing(relative, reach.distance, reach.rate, speed, period,
                                            horizon);
    }
    double turn =
        island->context->grows ? crm_time_to_ratio(island, view->body, entry.other) : INFINITY;
    return turn < lesser(impact.time, horizon) ? (crm_impact){turn, false} : impact;
}

static void look_closer(crm_island *island, outlook *view, crm_neighbour entry,
                        const crm_flight *theirs) {
    uint32_t other = entry.other;
    const crm_body *second = &island->bodies.items[other];
    crm_flight relative = {crm_island_offset(island, view->flight.at, theirs->at),
                           vec_sub(view->flight.v, theirs->v), vec_sub(view->flight.a, theirs->a)};
    double r = crm_radius(island, other), horizon = view->horizon;
    int32_t action = crm_bodies_action(island, view->body, other);
    bool sensed = island->broad->any_rules && island->pairs.items[entry.pair].sensed;
    if (second->regime != CRM_FLYING) {
        horizon = lesser(horizon, supported_horizon(island, theirs->v, r));
    }
    if (second->regime == CRM_PILED && view->own->regime == CRM_PILED &&
        action == CAROM_TOUCH_BOUNCE && !sensed &&
        is_left_to_solver(island, view, entry, &relative)) {
        return;
    }
    if (second->regime == CRM_PILED || view->own->regime == CRM_PILED) {
        relative.a = (vec){0, 0}; /* a piled body's own is not known, and a substep is short */
    }
    crm_impact impact = island->broad->any_rules || island->context->grows
                            ? follow_rule(island, view, entry, action, &relative, horizon)
                            : crm_circles_impact(&relative, view->r + r,
                                                 vec_span(view->flight.v) + vec_span(theirs->v),
                                                 island->context->period, horizon);
    if (impact.time == INFINITY) {
        return;
    }
    bool first = view->own->rank < second->rank;
    const crm_body *a = first ? view->own : second, *b = first ? second : view->own;
    double priority = -INFINITY;
    if (action == CAROM_TOUCH_MERGE) {
        priority = crm_merge_priority(island->context->state, a->kind, b->kind, first ? view->r : r,
                                      first ? r : view->r);
    }
    consider(view, impact.time,
             (crm_event){.priority = priority,
                         .ranks = (uint64_t)a->rank << 32 | b->rank,
                         .what = other,
                         .version = second->version,
                         .substep = second->regime == CRM_FLYING ? 0 : island->solver.substep,
                         .type = !impact.found ? CRM_EVENT_RECHECK
                                 : sensed      ? CRM_EVENT_PARTING
                                               : CRM_EVENT_CIRCLE});
}

static void look_at_circles(crm_island *island, outlook *view, uint32_t least) {
    const crm_neighbour *entries = crm_neighbours_of(island, view->body);
    const crm_flight own = view->flight;
    const bool piled = island->solver.piled, wraps = island->context->wraps;
    const bool grows = island->context->grows, senses = island->context->features & CRM_USES_SENSE;
    const vec period = island->context->period;
    const double now = island->now;
    /* Across wrapped sides, a second image is never nearer than this. */
    double room =
        0.5 * lesser(period.x > 0 ? period.x : INFINITY, period.y > 0 ? period.y : INFINITY);
    for (uint32_t i = 0, count = view->own->neighbours.count; i < count; i++) {
        uint32_t other = entries[i].other;
        if (other < least) {
            continue;
        }
        const crm_trajectory *trajectory =
            piled ? crm_trajectory_of(island, other) : &island->trajectories.items[other];
        crm_flight theirs = crm_flight_after(&trajectory->flight, now - trajectory->since);
        vec apart = vec_sub(own.at, theirs.at), v = vec_sub(own.v, theirs.v);
        apart = wraps ? vec_nearest_image(apart, period) : apart;
        double time = view->horizon;
        double reach = (view->r + trajectory->r) * (1 + 1e-9) +
                       0.5 * time * time * vec_span(vec_sub(own.a, theirs.a));
        if (vec_dot(apart, apart) + 2 * time * lesser(vec_dot(apart, v), 0) <= reach * reach ||
            grows || (senses && island->pairs.items[entries[i].pair].sensed) ||
            (wraps && reach + vec_span(v) * time >= room)) {
            look_closer(island, view, entries[i], &theirs);
        }
    }
}

/* A contact has an impact only when something has driven the body into it. */
static bool is_driven_into(crm_island *island, const outlook *view, const crm_near_part *near) {
    if (crm_has_collapsed(island, view->own)) {
        return false;
    }
    crm_touch touch =
        crm_measure(island, near->part, crm_present_leg(island, near), view->flight.at, view->r)
            .touch;
    double approach = crm_growth(island, view->body) -
                      vec_dot(touch.normal, vec_sub(view->flight.v, touch.surface));
    return approach > 0 && touch.gap < CRM_CONTACT_GAP * view->r &&
           approach * approach > crm_impact_threshold(island, view->body, near->normal);
}

static void look_at_part(crm_island *island, outlook *view, uint32_t number) {
    const crm_near_part *near = &crm_parts_of(island, view->body)[number];
    crm_event event = lone_event(view, CRM_EVENT_PART, number);
    crm_probe probe = {
        island->context->state, near->part, NULL,          CRM_PROBE_HIT,
        view->flight,           view->r,    view->horizon, crm_growth(island, view->body)};
    if (near->sensor || near->passing) {
        probe.goal = near->sensed || near->passing ? CRM_PROBE_EXIT : CRM_PROBE_ENTER;
    } else if (crm_is_passing(island, view->body, near->part->fixture) ||
               (!near->touching && view->own->regime != CRM_FLYING &&
                crm_continues_surface(island, view->body, near))) {
        return;
    } else if (near->touching) {
        if (crm_then_is_due(island, view->body, near) || is_driven_into(island, view, near)) {
            consider(view, 0, event);
        }
        return;
    }
    probe.course = near->mover == CRM_NOBODY ? NULL : crm_mover_present(island, near->mover);
    crm_impact impact = crm_probe_search(&probe);
    if (impact.time < INFINITY) {
        event.type = impact.found ? CRM_EVENT_PART : CRM_EVENT_RECHECK;
        consider(view, impact.time, event);
    }
}

static void look_at_sides(const crm_island *island, outlook *view) {
    const carom_settings *settings = &island->context->state->settings;
    for (uint32_t side = 0; side < 4; side++) {
        if (settings->sides[side] != CAROM_BOUND_OPEN) {
            continue;
        }
        vec inwards = crm_side_inwards((int32_t)side);
        vec corner = side % 2 ? settings->max : settings->min;
        double room = vec_dot(vec_sub(view->flight.at, corner), inwards) + view->r;
        double wait =
            room < 0
                ? 0
                : crm_first_root(room,
                                 vec_dot(view->flight.v, inwards) + crm_growth(island, view->body),
                                 -vec_dot(view->flight.a, inwards));
        consider(view, wait, lone_event(view, CRM_EVENT_SIDE, side));
    }
}

static void look_at_medium(const crm_island *island, outlook *view) {
    const crm_body_medium *own = &island->media.items[view->body];
    bool flying = view->own->regime == CRM_FLYING;
    if (flying && own->phase_end < INFINITY) {
        consider(view, greater(own->phase_end - island->now, 0),
                 lone_event(view, CRM_EVENT_PHASE, 0));
    }
    if (own->growth < 0) {
        /* Substeps shrink with a supported body, and would never reach the very end. */
        double early = flying ? 0 : LAST_SHRINKING * island->context->dt;
        consider(view, greater(crm_time_to_vanish(view->r, own->growth) - early, 0),
                 lone_event(view, CRM_EVENT_SHRUNK, 0));
    }
}

void crm_predict(crm_island *island, uint32_t body, uint32_t least) {
    const crm_body *own = &island->bodies.items[body];
    if (own->regime == CRM_GONE) {
        crm_queue_set(&island->queue, body, INFINITY);
        return;
    }
    island->effort += 1 + own->neighbours.count + 4 * own->parts.count;
    outlook view;
    view.body = body;
    view.own = own;
    view.flight = crm_flight_now(island, body);
    view.r = crm_radius(island, body);
    view.wait = INFINITY;
    view.best = (crm_event){0};
    bool flying = own->regime == CRM_FLYING;
    view.horizon =
        flying ? island->until - island->now : supported_horizon(island, view.flight.v, view.r);
    if (island->context->has_media) {
        look_at_medium(island, &view);
    }
    if (own->regime != CRM_PILED) {
        consider(&view, crm_skin_time(island, body, &view.flight, view.horizon),
                 lone_event(&view, CRM_EVENT_SKIN, 0));
    }
    look_at_circles(island, &view, least);
    for (uint32_t number = 0; number < own->parts.count; number++) {
        look_at_part(island, &view, number);
    }
    if (island->context->open && !box_holds(&island->context->kept, own->centre, own->skin)) {
        look_at_sides(island, &view);
    }
    if (view.wait == INFINITY) {
        crm_queue_set(&island->queue, body, INFINITY);
        return;
    }
    view.best.substep = flying ? view.best.substep : island->solver.substep;
    island->queue.events.items[body] = view.best;
    double end = view.best.substep && island->solver.running ? island->solver.end : island->until;
    crm_queue_set(&island->queue, body, lesser(island->now + view.wait, end));
}

void crm_predict_jolted(crm_island *island) {
    bool any = false;
    for (size_t mover = 0; mover < island->movers.count; mover++) {
        any |= island->movers.items[mover].jolted;
    }
    for (uint32_t body = 0; any && body < island->bodies.count; body++) {
        const crm_near_part *parts = crm_parts_of(island, body);
        bool near = false;
        for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
            near |= parts[i].mover != CRM_NOBODY && island->movers.items[parts[i].mover].jolted;
        }
        if (near) {
            crm_predict(island, body, 0);
        }
    }
    for (size_t mover = 0; any && mover < island->movers.count; mover++) {
        island->movers.items[mover].jolted = false;
    }
}
