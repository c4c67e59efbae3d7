#include "step/continuous/events/resolve.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/events/changes.h"
#include "step/continuous/events/fixture_rules.h"
#include "step/continuous/events/impacts.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/events/touch.h"
#include "step/continuous/islands/skins.h"

static vec way_across(crm_island *island, uint32_t body, const crm_near_part *near) {
    if (near->mover != CRM_NOBODY) {
        return (vec){0, 0};
    }
    vec at = crm_part_image(near->part, crm_flight_now(island, body).at, island->context->period);
    crm_nearest edge = crm_fixture_nearest(near->part->fixture, at);
    double reach =
        near->part->fixture->def.sensor == CAROM_SENSOR_CENTER ? 0 : crm_radius(island, body);
    bool on_edge = fabs(edge.distance - reach) < CRM_SLOP * crm_radius(island, body);
    return vec_scale(edge.normal, !on_edge ? 0 : near->sensed ? -1 : 1);
}

static void cross_part(crm_island *island, uint32_t body, crm_near_part *near) {
    crm_fixture *fixture = near->part->fixture;
    if (near->passing) {
        near->passing = false;
        island->bodies.items[body].passing--;
        if (crm_is_supported(&island->bodies.items[body])) {
            crm_watch_fixtures(island, body);
        }
    } else {
        near->sensed = !near->sensed;
        crm_report_crossing(island, body, near,
                            near->sensed ? CAROM_EVENT_ENTER : CAROM_EVENT_EXIT);
        if (fixture->def.zone) {
            crm_medium_rezone(island, body, way_across(island, body, near));
        }
        if (near->sensed) {
            crm_do_then(island, body, fixture);
        }
    }
    crm_predict(island, body, 0);
}

static void meet_part(crm_island *island, uint32_t body, uint32_t number) {
    crm_near_part *near = &crm_parts_of(island, body)[number];
    if (near->sensor || near->passing) {
        cross_part(island, body, near);
    } else if (near->touching && crm_then_is_due(island, body, near)) {
        crm_fixture *fixture = near->part->fixture;
        crm_do_then(island, body, fixture);
        for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
            near = &crm_parts_of(island, body)[i];
            near->acted |= near->touching && near->part->fixture == fixture;
        }
        crm_predict(island, body, 0);
    } else {
        crm_resolve_impact(island, body, CRM_NOBODY, number);
    }
}

/* Both may have predicted it, so the other's event must go too. */
static void set_sensing(crm_island *island, uint32_t body, uint32_t other, bool sensed) {
    const crm_neighbour *entries = crm_neighbours_of(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].neighbours.count; i++) {
        crm_body_pair *pair = &island->pairs.items[entries[i].pair];
        if (entries[i].other == other && pair->sensed != sensed) {
            crm_toggle_sensing(island, pair);
        }
    }
    crm_predict(island, body, 0);
    crm_predict(island, other, 0);
}

/* The action may have changed since the prediction, to one at another distance. */
static bool has_come_to(crm_island *island, uint32_t a, uint32_t b, int32_t action) {
    if (!(island->context->features & CRM_USES_DEPTH)) {
        return true;
    }
    vec at = crm_flight_now(island, a).at;
    double blur = crm_sensing_blur(crm_radius(island, a) + crm_radius(island, b), at);
    return vec_length(crm_island_offset(island, at, crm_flight_now(island, b).at)) <=
           crm_action_reach(island, a, b, action).distance + blur;
}

static void meet_circle(crm_island *island, uint32_t body, uint32_t other) {
    bool in_order = island->bodies.items[body].rank < island->bodies.items[other].rank;
    uint32_t first = in_order ? body : other, second = in_order ? other : body;
    int32_t action = crm_bodies_action(island, first, second);
    if (action == CAROM_TOUCH_BOUNCE) {
        crm_resolve_impact(island, first, second, 0);
    } else if (action == CAROM_TOUCH_SENSE) {
        set_sensing(island, body, other, true);
    } else if (action == CAROM_TOUCH_VANISH) {
        crm_lose_pair(island, first, second);
    } else if (action == CAROM_TOUCH_MERGE && has_come_to(island, first, second, action)) {
        crm_merge_bodies(island, first, second);
    } else {
        crm_predict(island, body, 0);
    }
}

/* An impact would wait for each of these in turn. It is inlined since GCC drops a call that only
 * prefetches. */
static inline __attribute__((always_inline)) void fetch_body(const crm_island *island,
                                                             uint32_t body) {
    for (size_t offset = 0; offset < offsetof(crm_body, stride); offset += 64) {
        __builtin_prefetch((const char *)&island->bodies.items[body] + offset);
    }
    __builtin_prefetch(&island->trajectories.items[body]);
    __builtin_prefetch(&island->trajectories.items[body].r);
    __builtin_prefetch(&island->queue.events.items[body]);
}

void crm_resolve(crm_island *island, uint32_t body) {
    fetch_body(island, body);
    crm_event event = island->queue.events.items[body];
    fetch_body(island, event.type == CRM_EVENT_CIRCLE ? event.what : body);
    bool outdated = (event.substep && event.substep != island->solver.substep) ||
                    (event.type <= CRM_EVENT_PARTING &&
                     event.version != island->bodies.items[event.what].version);
    switch (outdated ? CRM_EVENT_RECHECK : event.type) {
    case CRM_EVENT_CIRCLE:
        meet_circle(island, body, event.what);
        break;
    case CRM_EVENT_PARTING:
        set_sensing(island, body, event.what, false);
        break;
    case CRM_EVENT_PART:
        meet_part(island, body, event.what);
        break;
    case CRM_EVENT_SIDE:
        crm_lose_at_side(island, body, (int32_t)event.what);
        break;
    case CRM_EVENT_SHRUNK:
        crm_lose_body(island, body, CRM_NOBODY, NULL);
        break;
    case CRM_EVENT_PHASE:
        /* The time of the event was rounded, but the phase must be over. */
        island->media.items[body].phase_end = island->now;
        crm_advance(island, body);
        crm_changed(island, body);
        crm_predict(island, body, 0);
        break;
    case CRM_EVENT_SKIN:
        crm_skin_renew(island, body);
        crm_predict(island, body, 0);
        break;
    default:
        crm_predict(island, body, 0);
    }
}
