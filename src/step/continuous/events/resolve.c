#include "step/continuous/events/resolve.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/contacts/substep.h"
#include "step/continuous/events/impacts.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/events/report.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"
#include "step/dynamics/merge.h"

static void report_crossing(crm_island *island, uint32_t body, const crm_near_part *near,
                            int32_t type) {
    crm_fixture *fixture = near->part->fixture;
    carom_event event = {.type = type};
    if (island->context->recorded & type) {
        crm_flight flight = crm_flight_now(island, body);
        vec image = crm_part_image(near->part, flight.at, island->context->period);
        const crm_leg *moving = crm_present_leg(island, near);
        const crm_leg *leg = moving ? moving : &fixture->leg;
        crm_nearest nearest = crm_fixture_local_nearest(fixture, crm_leg_to_local(leg, image));
        event.normal = vec_turn(nearest.normal, leg->turn);
        event.at = vec_step(flight.at, event.normal, -nearest.distance);
        event.speed = vec_dot(vec_sub(crm_leg_velocity(leg, image), flight.v), event.normal);
    }
    crm_island_report(island, &event, body, CRM_NOBODY, fixture);
}

static void cross_part(crm_island *island, uint32_t body, crm_near_part *near) {
    if (near->passing) {
        near->passing = false;
        island->bodies.items[body].passing--;
        if (crm_is_supported(&island->bodies.items[body])) {
            crm_watch_fixtures(island, body);
        }
    } else {
        near->sensed = !near->sensed;
        report_crossing(island, body, near, near->sensed ? CAROM_EVENT_ENTER : CAROM_EVENT_EXIT);
    }
    crm_predict(island, body, 0);
}

/* Ends all that a body has with others. One that lives on stays in the sensors and gates that
 * still affect it. */
static void cut_loose(crm_island *island, uint32_t body, bool lives) {
    crm_body *own = &island->bodies.items[body];
    crm_skin_unlist(island, body);
    crm_release_body(island, body);
    crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        if (!lives || !crm_fixture_affects(parts[i].part->fixture, own->kind)) {
            if (parts[i].sensed) {
                report_crossing(island, body, &parts[i], CAROM_EVENT_EXIT);
            }
            own->passing -= parts[i].passing;
            parts[i].sensed = parts[i].passing = false;
        }
    }
    if (!lives) {
        own->regime = CRM_GONE;
        own->parts.count = 0;
        crm_queue_set(&island->queue, body, INFINITY);
    }
}

static void lose(crm_island *island, uint32_t body, int32_t side) {
    crm_flight flight = crm_flight_now(island, body);
    vec inwards = crm_side_inwards(side);
    carom_event event = {.type = CAROM_EVENT_LOST,
                         .side = side,
                         .at = vec_step(flight.at, inwards, crm_radius(island, body)),
                         .normal = vec_scale(inwards, -1),
                         .speed = -vec_dot(flight.v, inwards)};
    crm_island_report(island, &event, body, CRM_NOBODY, NULL);
    cut_loose(island, body, false);
}

static void become(crm_island *island, uint32_t body, const crm_circle *circle) {
    crm_body *own = &island->bodies.items[body];
    if (own->reborn == CRM_NOBODY && CRM_KEEP(island, island->reborn, *circle)) {
        own->reborn = (uint32_t)island->reborn.count - 1;
    } else if (own->reborn != CRM_NOBODY) {
        island->reborn.items[own->reborn] = *circle;
    }
    /* The merged circle is wrapped, but the solver's floats count from where the body was. */
    vec was = crm_advance(island, body)->at;
    crm_changed(island, body);
    own->mass = circle->mass;
    own->rim = circle->spin * circle->r;
    own->material = circle->extras.material;
    own->kind = circle->extras.kind;
    own->stride = greater(own->stride, circle->r);
    own->pull =
        crm_pull(&island->context->field, circle->at, circle->v, circle->r, circle->gravity_scale);
    vec at = island->context->wraps ? vec_add(was, crm_island_offset(island, circle->at, was))
                                    : circle->at;
    island->trajectories.items[body] =
        (crm_trajectory){{at, circle->v, {0, 0}}, island->now, circle->r};
}

static void merge(crm_island *island, uint32_t first, uint32_t second) {
    const crm_state *state = island->context->state;
    crm_circle a = crm_body_circle(island, first);
    crm_circle b = crm_body_circle(island, second);
    crm_circle merged = crm_merged(state, &a, &b);
    uint32_t winner = merged.rank == a.rank ? first : second;
    uint32_t loser = first + second - winner;
    carom_event event = crm_merge_event(state, &a, &b, &merged, 0);
    become(island, winner, &merged);
    crm_island_report(island, &event, winner, loser, NULL);
    cut_loose(island, loser, false);
    cut_loose(island, winner, true);
    crm_skin_renew(island, winner);
    size_t joined = island->solver.joined.count;
    crm_catch_part_overlaps(island, winner);
    for (uint32_t i = 0; i < island->bodies.items[winner].neighbours.count; i++) {
        crm_catch_circle_overlap(island, winner, crm_neighbours_of(island, winner)[i].other);
    }
    if (crm_is_supported(&island->bodies.items[winner])) {
        crm_substep_cut(island, crm_own_rate(merged.v, merged.r));
    }
    for (; joined < island->solver.joined.count; joined++) {
        crm_predict(island, island->solver.joined.items[joined], 0);
    }
    crm_predict(island, winner, 0);
}

static void meet_circle(crm_island *island, uint32_t body, uint32_t other) {
    bool in_order = island->bodies.items[body].rank < island->bodies.items[other].rank;
    uint32_t first = in_order ? body : other, second = in_order ? other : body;
    if (island->broad->any_merging && crm_bodies_merge(island, first, second)) {
        merge(island, first, second);
    } else {
        crm_resolve_impact(island, first, second, 0);
    }
}

void crm_resolve(crm_island *island, uint32_t body) {
    crm_event event = island->queue.events.items[body];
    bool outdated = (event.substep && event.substep != island->solver.substep) ||
                    (event.type == CRM_EVENT_CIRCLE &&
                     event.version != island->bodies.items[event.what].version);
    switch (outdated ? CRM_EVENT_RECHECK : event.type) {
    case CRM_EVENT_CIRCLE:
        meet_circle(island, body, event.what);
        break;
    case CRM_EVENT_PART: {
        crm_near_part *near = &crm_parts_of(island, body)[event.what];
        if (near->sensor || near->passing) {
            cross_part(island, body, near);
        } else {
            crm_resolve_impact(island, body, CRM_NOBODY, event.what);
        }
        break;
    }
    case CRM_EVENT_SIDE:
        lose(island, body, (int32_t)event.what);
        break;
    case CRM_EVENT_SKIN:
        crm_skin_renew(island, body);
        crm_predict(island, body, 0);
        break;
    default:
        crm_predict(island, body, 0);
    }
}
