#include "step/continuous/events/changes.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/contacts/substep.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/events/report.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"
#include "step/dynamics/merge.h"

void crm_report_crossing(crm_island *island, uint32_t body, const crm_near_part *near,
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
                crm_report_crossing(island, body, &parts[i], CAROM_EVENT_EXIT);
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

static void report_loss(crm_island *island, uint32_t body, uint32_t other, crm_fixture *fixture) {
    carom_event event = {
        .type = CAROM_EVENT_LOST, .side = CAROM_NONE, .at = crm_flight_now(island, body).at};
    crm_island_report(island, &event, body, other, fixture);
}

void crm_lose_body(crm_island *island, uint32_t body, uint32_t other, crm_fixture *fixture) {
    report_loss(island, body, other, fixture);
    cut_loose(island, body, false);
}

void crm_lose_pair(crm_island *island, uint32_t first, uint32_t second) {
    report_loss(island, first, second, NULL);
    crm_lose_body(island, second, first, NULL);
    cut_loose(island, first, false);
}

void crm_lose_at_side(crm_island *island, uint32_t body, int32_t side) {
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
    const crm_context *context = island->context;
    crm_body *own = &island->bodies.items[body];
    crm_changed(island, body);
    if (own->reborn == CRM_NOBODY && CRM_KEEP(island, island->reborn, *circle)) {
        own->reborn = (uint32_t)island->reborn.count - 1;
    } else if (own->reborn != CRM_NOBODY) {
        island->reborn.items[own->reborn] = *circle;
    }
    if (own->kind != circle->extras.kind) {
        /* It may now meet circles that were left out of its island because it passed them. */
        double reach = fabs(island->broad->reach.items[own->slot]);
        own->extent = greater(own->extent, reach * (1 + DBL_EPSILON));
    }
    own->mass = circle->mass;
    own->rim = circle->spin * circle->r;
    own->angle = 0;
    own->image = (crm_turns){0, 0};
    own->material = circle->extras.material;
    own->kind = circle->extras.kind;
    own->stride = greater(own->stride, circle->r);
    own->pull = crm_pull(&context->field, circle->at, circle->v, circle->r, circle->gravity_scale);
    island->trajectories.items[body] =
        (crm_trajectory){{circle->at, circle->v, {0, 0}}, island->now, circle->r};
    if (island->solver.laid_out) {
        island->solver.origins.items[body].at = circle->at;
    }
    if (context->has_media) {
        crm_medium_open(island, body, circle,
                        context->varied ? island->media.items[body].zone : NULL);
    }
}

static void settle_in(crm_island *island, uint32_t body) {
    cut_loose(island, body, true);
    if (island->context->features & CRM_USES_ZONES) {
        crm_medium_rezone(island, body, (vec){0, 0});
    }
    crm_skin_renew(island, body);
    size_t joined = island->solver.joined.count;
    crm_catch_part_overlaps(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].neighbours.count; i++) {
        crm_catch_circle_overlap(island, body, crm_neighbours_of(island, body)[i].other);
    }
    if (crm_is_supported(&island->bodies.items[body])) {
        crm_substep_cut(island,
                        crm_own_rate(crm_flight_now(island, body).v, crm_radius(island, body)));
    }
    for (; joined < island->solver.joined.count; joined++) {
        crm_predict(island, island->solver.joined.items[joined], 0);
    }
    crm_predict(island, body, 0);
}

void crm_transform(crm_island *island, uint32_t body, const crm_circle *circle) {
    become(island, body, circle);
    settle_in(island, body);
}

void crm_merge_bodies(crm_island *island, uint32_t first, uint32_t second) {
    const crm_state *state = island->context->state;
    crm_advance(island, first);
    crm_advance(island, second);
    crm_circle a, b;
    crm_body_circle(island, first, &a);
    crm_body_circle(island, second, &b);
    crm_circle merged = crm_merged(state, &a, &b);
    uint32_t winner = merged.rank == a.rank ? first : second;
    uint32_t loser = first + second - winner;
    carom_event event = crm_merge_event(state, &a, &b, &merged, 0);
    become(island, winner, &merged);
    crm_island_report(island, &event, winner, loser, NULL);
    cut_loose(island, loser, false);
    settle_in(island, winner);
}
