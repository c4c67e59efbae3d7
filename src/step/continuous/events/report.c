#include "step/continuous/events/report.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/events/fixture_rules.h"

#include <string.h>

static void tally(crm_island *island, crm_fixture *fixture, int32_t type) {
    crm_outcome *outcome = &island->outcome;
    if (outcome->tallies.count > island->began.tallies) {
        crm_tally *last = &outcome->tallies.items[outcome->tallies.count - 1];
        if (last->fixture == fixture && last->type == type) {
            last->count++;
            return;
        }
    }
    CRM_KEEP(island, outcome->tallies, ((crm_tally){fixture, type, 1}));
}

void crm_island_report(crm_island *island, carom_event *event, uint32_t body, uint32_t other,
                       crm_fixture *fixture) {
    const crm_context *context = island->context;
    bool wall = fixture && fixture->id < 0;
    if (event->type != CAROM_EVENT_LOST) {
        event->side = wall ? CRM_WALL_SIDE(fixture->id) : CAROM_NONE;
    }
    island->counts.hits += event->type == CAROM_EVENT_HIT;
    island->counts.merges += event->type == CAROM_EVENT_MERGE;
    island->counts.lost += event->type == CAROM_EVENT_LOST;
    if (event->side != CAROM_NONE) {
        island->counts.side_events[event->side]++;
    } else if (fixture && event->type != CAROM_EVENT_LOST) {
        tally(island, fixture, event->type);
        if (fixture->def.breaks_after && event->type == CAROM_EVENT_HIT) {
            crm_wear(island, fixture);
        }
    }
    if (context->recorded & event->type) {
        const carom_id *ids = context->state->circles.ids.items;
        const crm_body *bodies = island->bodies.items;
        event->time = lesser(context->start + island->now,
                             crm_time_at(context->state, context->state->steps + 1));
        event->circle = ids[bodies[body].rank];
        event->other = other == CRM_NOBODY ? CAROM_NONE : ids[bodies[other].rank];
        event->fixture = fixture && !wall ? fixture->id : CAROM_NONE;
        event->at = context->wraps ? crm_wrap(&context->state->settings, event->at) : event->at;
        event->r = crm_radius(island, body);
        event->kind = bodies[body].kind;
        memset(event->reserved, 0, sizeof event->reserved);
        CRM_KEEP(island, island->outcome.events,
                 ((crm_full_event){*event, crm_flight_now(island, body).v}));
    }
}
