#include "step/continuous/events/fixture_rules.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/events/changes.h"
#include "step/continuous/events/predict.h"
#include "step/dynamics/then.h"

/* Each fixture acts on a body once at one moment, so two that undo each other come to an end. */
static bool acts_for_first_time(crm_island *island, uint32_t body, const crm_fixture *fixture) {
    uint32_t *last = &island->bodies.items[body].last_action;
    if (island->actions.count && island->actions.items[0].time != island->now) {
        island->actions.count = 0;
    }
    const crm_action *actions = island->actions.items;
    uint32_t known =
        *last < island->actions.count && actions[*last].body == body ? *last : CRM_NOBODY;
    for (uint32_t i = known; i != CRM_NOBODY; i = actions[i].earlier) {
        if (actions[i].fixture == fixture) {
            return false;
        }
    }
    *last = (uint32_t)island->actions.count;
    return CRM_KEEP(island, island->actions, ((crm_action){fixture, island->now, body, known}));
}

/* A body arrives on the very edge of the portal back, which must not take it. */
static bool may_travel(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    crm_flight flight = crm_flight_now(island, body);
    if (own->travelled) {
        double since = island->now - own->arrived;
        if (since * (vec_span(flight.v) + since * vec_span(flight.a)) <=
            CRM_SAME_MOMENT * (crm_radius(island, body) + CRM_SLOP * vec_span(flight.at))) {
            return false;
        }
        if (since < CRM_STALLED * island->context->dt && --island->stalls_left < 0) {
            island->counts.limited_steps = 1;
            return false;
        }
    }
    own->travelled = true;
    own->arrived = island->now;
    return true;
}

void crm_do_then(crm_island *island, uint32_t body, crm_fixture *fixture) {
    const carom_fixture *def = &fixture->def;
    if (def->then == CAROM_THEN_REMOVE) {
        crm_lose_body(island, body, CRM_NOBODY, fixture);
    } else if (def->then == CAROM_THEN_PORTAL
                   ? may_travel(island, body)
                   : def->then && acts_for_first_time(island, body, fixture)) {
        crm_advance(island, body);
        crm_circle circle;
        crm_body_circle(island, body, &circle);
        crm_then_apply(island->context->state, def, &circle);
        circle.at = crm_wrap_counting(&island->context->state->settings, circle.at, &circle.image);
        crm_transform(island, body, &circle);
    }
}

static crm_worn *find_worn(const crm_island *island, const crm_fixture *fixture) {
    for (size_t i = 0; i < island->worn.count; i++) {
        if (island->worn.items[i].fixture == fixture) {
            return &island->worn.items[i];
        }
    }
    return NULL;
}

void crm_wear(crm_island *island, const crm_fixture *fixture) {
    crm_worn *worn = find_worn(island, fixture);
    if (!worn && CRM_KEEP(island, island->worn, ((crm_worn){fixture, fixture->hits_left}))) {
        worn = &island->worn.items[island->worn.count - 1];
    }
    island->breaking |= worn && --worn->hits_left == 0;
}

bool crm_is_broken(const crm_island *island, const crm_fixture *fixture) {
    const crm_worn *worn = fixture->def.breaks_after ? find_worn(island, fixture) : NULL;
    return worn && worn->hits_left <= 0;
}

void crm_clear_broken(crm_island *island) {
    island->breaking = false;
    for (uint32_t body = 0; body < island->bodies.count; body++) {
        crm_body *own = &island->bodies.items[body];
        crm_near_part *parts = crm_parts_of(island, body);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < own->parts.count; i++) {
            bool broken = crm_is_broken(island, parts[i].part->fixture);
            own->passing -= broken && parts[i].passing;
            parts[kept] = parts[i];
            kept += !broken;
        }
        if (kept < own->parts.count) {
            own->parts.count = kept;
            crm_predict(island, body, 0);
        }
    }
}
