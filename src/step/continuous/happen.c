/* Merges, crossings and losses, and the reports of all events. */
#include "step/continuous/happen.h"

#include "step/continuous/contacts.h"
#include "step/continuous/forecast.h"
#include "step/continuous/links.h"
#include "step/forces.h"
#include "step/merge.h"

static void tally(crm_group *group, crm_fixture *fixture, int32_t type) {
    crm_outcome *outcome = &group->outcome;
    if (outcome->tallies.count > group->began.tallies) {
        crm_tally *last = &outcome->tallies.items[outcome->tallies.count - 1];
        if (last->fixture == fixture && last->type == type) {
            last->count++;
            return;
        }
    }
    CRM_KEEP(group, outcome->tallies, ((crm_tally){fixture, type, 1}));
}

void crm_group_report(crm_group *group, carom_event *event, uint32_t body, uint32_t other,
                      crm_fixture *fixture) {
    bool wall = fixture && fixture->id < 0;
    if (event->type != CAROM_EVENT_LOST) {
        event->side = wall ? CRM_WALL_SIDE(fixture->id) : CAROM_NONE;
    }
    group->counts.hits += event->type == CAROM_EVENT_HIT;
    group->counts.merges += event->type == CAROM_EVENT_MERGE;
    group->counts.lost += event->type == CAROM_EVENT_LOST;
    if (event->side != CAROM_NONE) {
        group->counts.side_events[event->side]++;
    } else if (fixture) {
        tally(group, fixture, event->type);
    }
    if (group->setting->recorded & event->type) {
        event->time = group->setting->start + group->now;
        event->circle = crm_body_id(group, body);
        event->other = other == CRM_NOBODY ? CAROM_NONE : crm_body_id(group, other);
        event->fixture = fixture && !wall ? fixture->id : CAROM_NONE;
        event->at = crm_wrap(&group->setting->state->settings, event->at);
        event->r = group->bodies.items[body].r;
        event->kind = group->bodies.items[body].extras.kind;
        CRM_KEEP(group, group->outcome.events, *event);
    }
}

static void report_crossing(crm_group *group, const crm_link *link, int32_t type) {
    crm_fixture *fixture = link->part->fixture;
    carom_event event = {.type = type};
    if (group->setting->recorded & type) {
        crm_flight flight = crm_body_flight(group, link->body[0]);
        vec image = crm_part_image(link->part, flight.at, group->setting->period);
        crm_leg leg = fixture->def.motion ? crm_group_course(group, fixture).leg : fixture->leg;
        crm_nearest near = crm_fixture_local_nearest(fixture, crm_leg_to_local(&leg, image));
        event.normal = vec_turn(near.normal, leg.turn);
        event.at = vec_step(flight.at, event.normal, -near.distance);
        event.speed = vec_dot(vec_sub(crm_leg_velocity(&leg, image), flight.v), event.normal);
    }
    crm_group_report(group, &event, link->body[0], CRM_NOBODY, fixture);
}

void crm_cross_fixture(crm_group *group, uint32_t id) {
    crm_link *link = &group->links.items[id];
    uint32_t body = link->body[0];
    if (link->type == CRM_LINK_PASSING) {
        crm_link_remove(group, id);
    } else {
        link->sensed = !link->sensed;
        group->bodies.items[body].ties += link->sensed ? 1 : -1;
        report_crossing(group, link, link->sensed ? CAROM_EVENT_ENTER : CAROM_EVENT_EXIT);
    }
    crm_forecast(group, body);
}

/* Ends a body's links. One that lives on stays in the sensors and gates that still affect it. */
static void cut_loose(crm_group *group, uint32_t body) {
    crm_body *own = &group->bodies.items[body];
    for (uint32_t id = own->first_link, next = 0; id != CRM_NOBODY; id = next) {
        const crm_link *link = &group->links.items[id];
        next = link->next[link->body[0] != body];
        if ((link->sensed || link->type == CRM_LINK_PASSING) && !own->gone &&
            crm_fixture_affects(link->part->fixture, own->extras.kind)) {
            continue;
        }
        if (link->sensed) {
            report_crossing(group, link, CAROM_EVENT_EXIT);
        }
        if (crm_link_rests(link)) {
            crm_contact_release(group, id);
        }
        crm_link_remove(group, id);
    }
    own->version++;
    own->forecast++;
}

static void remove_body(crm_group *group, uint32_t body) {
    group->bodies.items[body].gone = true;
    cut_loose(group, body);
    crm_leash_drop(group, body);
}

void crm_cross_side(crm_group *group, uint32_t body, int32_t side) {
    const carom_settings *settings = &group->setting->state->settings;
    crm_kinetics *k = crm_body_sync(group, body);
    vec inwards = crm_side_inwards(side);
    if (settings->sides[side] == CAROM_BOUND_WRAP) {
        k->at = vec_step(k->at, inwards, fabs(vec_dot(group->setting->period, inwards)));
        crm_leash_renew(group, body);
        crm_forecast(group, body);
        return;
    }
    carom_event event = {.type = CAROM_EVENT_LOST,
                         .side = side,
                         .at = vec_step(k->at, inwards, group->bodies.items[body].r),
                         .normal = vec_scale(inwards, -1),
                         .speed = -vec_dot(k->v, inwards)};
    crm_group_report(group, &event, body, CRM_NOBODY, NULL);
    remove_body(group, body);
}

static void become(crm_group *group, uint32_t body, const crm_circle *circle) {
    crm_body *own = &group->bodies.items[body];
    crm_tether *tether = &group->tethers.items[body];
    const crm_state *state = group->setting->state;
    own->r = circle->r;
    own->mass = tether->mass = circle->mass;
    own->gravity_scale = circle->gravity_scale;
    own->extras = circle->extras;
    own->reborn = true;
    own->stride = greater(own->stride, own->r);
    tether->pull = crm_acceleration(state, circle->at, circle->v, circle->r, circle->gravity_scale);
    tether->gained = (vec){0, 0};
    tether->pulled_until = group->now;
    own->pace = crm_pace(vec_length(tether->pull), own->r, group->setting->dt);
    group->kinetics.items[body] =
        (crm_kinetics){circle->v, circle->spin * circle->r, group->now, circle->at,
                       own->held ? (vec){0, 0} : tether->pull};
}

void crm_merge_bodies(crm_group *group, uint32_t id) {
    const crm_state *state = group->setting->state;
    const crm_link *link = &group->links.items[id];
    crm_circle a = crm_body_circle(group, link->body[0]);
    crm_circle b = crm_body_circle(group, link->body[1]);
    crm_circle merged = crm_merged(state, &a, &b);
    uint32_t winner = link->body[merged.rank != a.rank];
    uint32_t loser = crm_link_other(link, winner);
    carom_event event = crm_merge_event(state, &a, &b, &merged, 0);
    become(group, winner, &merged);
    crm_group_report(group, &event, winner, loser, NULL);
    remove_body(group, loser);
    cut_loose(group, winner);
    crm_leash_renew(group, winner);
    CRM_EACH_LINK(group, winner, near) {
        if (!crm_link_would_merge(group, &group->links.items[near])) {
            crm_contact_catch_overlap(group, near);
        }
    }
    CRM_EACH_LINK(group, winner, near) {
        const crm_link *made = &group->links.items[near];
        if (!made->part && crm_link_rests(made)) {
            crm_forecast_changed(group, crm_link_other(made, winner));
        }
    }
    crm_forecast_changed(group, winner);
}
