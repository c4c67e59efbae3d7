#include "step/continuous/events/predict.h"

#include "geometry/exit.h"
#include "step/continuous/contacts/fixtures.h"
#include "step/continuous/events/approach.h"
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
    crm_approach now; /* its horizon is no later than the best event so far */
    double wait;      /* for that event */
    crm_event *best;  /* the body's, in the queue */
} outlook;

/* If this event comes before the best so far, the caller fills in the rest of it. */
static inline bool comes_first(outlook *view, double wait, double priority, uint64_t ranks) {
    if (!(wait <= view->now.horizon) ||
        (wait == view->wait &&
         !crm_event_precedes(&(crm_event){.priority = priority, .ranks = ranks}, view->best))) {
        return false;
    }
    view->now.horizon = view->wait = wait;
    view->best->priority = priority;
    view->best->ranks = ranks;
    return true;
}

/* An event that involves no other body. */
static inline void consider(outlook *view, double wait, crm_event_type type, uint32_t what) {
    if (comes_first(view, wait, -INFINITY, (uint64_t)view->own->rank << 32 | CRM_NOBODY)) {
        view->best->what = what;
        view->best->substep = 0;
        view->best->type = (uint8_t)type;
    }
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
    uint32_t smaller = view->now.r < crm_radius(island, entry.other) ? view->body : entry.other;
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
            double blur = crm_sensing_blur(view->now.r + crm_radius(island, entry.other),
                                           view->now.flight.at);
            impact = crm_circles_exit(relative, reach.distance + blur, reach.rate, period, horizon);
        }
    } else if (action == CAROM_TOUCH_PASS) {
        impact = CRM_NO_IMPACT;
    } else if (action == CAROM_TOUCH_BOUNCE || !crm_touches(relative->at, reach.distance)) {
        double speed =
            vec_span(view->now.flight.v) + vec_span(vec_sub(view->now.flight.v, relative->v));
        impact = crm_circles_impact_growing(relative, reach.distance, reach.rate, speed, period,
                                            horizon);
    }
    double turn =
        island->context->grows ? crm_time_to_ratio(island, view->body, entry.other) : INFINITY;
    return turn < lesser(impact.time, horizon) ? (crm_impact){turn, false} : impact;
}

static void look_closer(crm_island *island, outlook *view, crm_neighbour entry) {
    uint32_t other = entry.other;
    const crm_body *second = &island->bodies.items[other];
    const crm_trajectory *trajectory = &island->trajectories.items[other];
    crm_flight theirs = crm_flight_after(&trajectory->flight, island->now - trajectory->since);
    crm_flight relative = {crm_island_offset(island, view->now.flight.at, theirs.at),
                           vec_sub(view->now.flight.v, theirs.v),
                           vec_sub(view->now.flight.a, theirs.a)};
    double r = crm_radius(island, other), horizon = view->now.horizon;
    int32_t action = crm_bodies_action(island, view->body, other);
    bool sensed = island->broad->any_rules && island->pairs.items[entry.pair].sensed;
    if (second->regime != CRM_FLYING) {
        horizon = lesser(horizon, supported_horizon(island, theirs.v, r));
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
                            : crm_circles_impact(&relative, view->now.r + r,
                                                 vec_span(view->now.flight.v) + vec_span(theirs.v),
                                                 island->context->period, horizon);
    if (impact.time == INFINITY) {
        return;
    }
    bool first = view->own->rank < second->rank;
    const crm_body *a = first ? view->own : second, *b = first ? second : view->own;
    double priority = -INFINITY;
    if (action == CAROM_TOUCH_MERGE) {
        priority = crm_merge_priority(island->context->state, a->kind, b->kind,
                                      first ? view->now.r : r, first ? r : view->now.r);
    }
    if (comes_first(view, impact.time, priority, (uint64_t)a->rank << 32 | b->rank)) {
        view->best->what = other;
        view->best->version = second->version;
        view->best->substep = second->regime == CRM_FLYING ? 0 : island->solver.substep;
        view->best->type = !impact.found ? CRM_EVENT_RECHECK
                           : sensed      ? CRM_EVENT_PARTING
                                         : CRM_EVENT_CIRCLE;
    }
}

static void note_rival(crm_body *own, uint32_t other) {
    own->rival = ((own->rival == 0) | (own->rival == other + 1)) ? other + 1 : CRM_NOBODY;
}

/* Whichever of two bodies looked last has noted it in both, if they may meet. So an impact need not
 * look round for others of the same moment unless one of its bodies has another rival. */
static void look_at_circles(crm_island *island, outlook *view, uint32_t least) {
    const bool senses = island->context->features & CRM_USES_SENSE;
    crm_body *bodies = island->bodies.items;
    const crm_neighbour *entries = crm_neighbours_of(island, view->body);
    uint32_t count = view->own->neighbours.count, first = 0;
    while (first < count && entries[first].other < least) {
        first++;
    }
    bodies[view->body].rival = first ? view->own->rival : 0;
    for (; first < count; first += CRM_APPROACHES) {
        uint32_t near = crm_may_approach(island, &view->now, entries + first, count - first);
        for (uint32_t i = 0; senses && i < count - first && i < CRM_APPROACHES; i++) {
            near |= island->pairs.items[entries[first + i].pair].sensed << i;
        }
        for (; near; near &= near - 1) {
            crm_neighbour entry = entries[first + (uint32_t)__builtin_ctz(near)];
            note_rival(&bodies[view->body], entry.other);
            note_rival(&bodies[entry.other], view->body);
            if (entry.other >= least) {
                look_closer(island, view, entry);
            }
        }
    }
}

/* A contact has an impact only when something has driven the body into it. */
static bool is_driven_into(crm_island *island, const outlook *view, const crm_near_part *near) {
    if (crm_has_collapsed(island, view->own)) {
        return false;
    }
    crm_touch touch = crm_measure(island, near->part, crm_present_leg(island, near),
                                  view->now.flight.at, view->now.r)
                          .touch;
    double approach =
        view->now.growth - vec_dot(touch.normal, vec_sub(view->now.flight.v, touch.surface));
    return approach > 0 && touch.gap < CRM_CONTACT_GAP * view->now.r &&
           approach * approach > crm_impact_threshold(island, view->body, near->normal);
}

static crm_impact search_part(crm_island *island, const outlook *view, const crm_near_part *near) {
    if (near->part->plain && !near->passing && !island->context->wraps) {
        return crm_piece_impact_growing(&near->part->piece, NULL, &view->now.flight, view->now.r,
                                        view->now.growth, view->now.horizon);
    }
    crm_probe probe = {island->context->state,
                       near->part,
                       near->mover == CRM_NOBODY ? NULL : crm_mover_present(island, near->mover),
                       near->sensed || near->passing ? CRM_PROBE_EXIT
                       : near->sensor                ? CRM_PROBE_ENTER
                                                     : CRM_PROBE_HIT,
                       view->now.flight,
                       view->now.r,
                       view->now.horizon,
                       view->now.growth};
    return crm_probe_search(&probe);
}

static void look_at_part(crm_island *island, outlook *view, uint32_t number) {
    const crm_near_part *near = &crm_parts_of(island, view->body)[number];
    bool blocks = !near->sensor && !near->passing;
    if (blocks && (crm_is_passing(island, view->body, near->part->fixture) ||
                   (!near->touching && view->own->regime != CRM_FLYING &&
                    crm_continues_surface(island, view->body, near)))) {
        return;
    }
    if (!blocks || !near->touching) {
        crm_impact impact = search_part(island, view, near);
        consider(view, impact.time, impact.found ? CRM_EVENT_PART : CRM_EVENT_RECHECK, number);
    } else if (crm_then_is_due(island, view->body, near) || is_driven_into(island, view, near)) {
        consider(view, 0, CRM_EVENT_PART, number);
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
        double room = vec_dot(vec_sub(view->now.flight.at, corner), inwards) + view->now.r;
        double wait =
            room < 0 ? 0
                     : crm_first_root(room, vec_dot(view->now.flight.v, inwards) + view->now.growth,
                                      -vec_dot(view->now.flight.a, inwards));
        consider(view, wait, CRM_EVENT_SIDE, side);
    }
}

static void look_at_medium(const crm_island *island, outlook *view) {
    const crm_body_medium *own = &island->media.items[view->body];
    bool flying = view->own->regime == CRM_FLYING;
    if (flying && own->phase_end < INFINITY) {
        consider(view, greater(own->phase_end - island->now, 0), CRM_EVENT_PHASE, 0);
    }
    if (own->growth < 0) {
        /* Substeps shrink with a supported body, and would never reach the very end. */
        double early = flying ? 0 : LAST_SHRINKING * island->context->dt;
        consider(view, greater(crm_time_to_vanish(view->now.r, own->growth) - early, 0),
                 CRM_EVENT_SHRUNK, 0);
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
    view.now.flight = crm_flight_now(island, body);
    view.now.r = crm_radius(island, body);
    view.now.growth = crm_growth(island, body);
    view.now.closing = !island->broad->any_rules && !island->context->grows;
    view.wait = INFINITY;
    view.best = &island->queue.events.items[body];
    bool flying = own->regime == CRM_FLYING;
    view.now.horizon = flying ? island->until - island->now
                              : supported_horizon(island, view.now.flight.v, view.now.r);
    if (island->context->has_media) {
        look_at_medium(island, &view);
    }
    if (own->regime != CRM_PILED) {
        consider(&view, crm_skin_time(island, body, &view.now.flight, view.now.horizon),
                 CRM_EVENT_SKIN, 0);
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
    view.best->substep = flying ? view.best->substep : island->solver.substep;
    double end = view.best->substep && island->solver.running ? island->solver.end : island->until;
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
