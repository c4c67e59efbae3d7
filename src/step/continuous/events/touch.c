#include "step/continuous/events/touch.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/events/report.h"
#include "step/continuous/islands/movers.h"
#include "step/dynamics/merge.h"

static crm_touch_rule rule_between(const crm_island *island, uint32_t a, uint32_t b) {
    return crm_touch_between(island->context->state, island->bodies.items[a].kind,
                             island->bodies.items[b].kind);
}

static bool has_wall_towards(crm_island *island, uint32_t body, const crm_circle *own,
                             const crm_circle *other) {
    const crm_near_part *parts = crm_parts_of(island, body);
    vec way = crm_island_offset(island, other->at, own->at);
    /* Before they touch, what lies between them may yet be passed. */
    if (!crm_touches(way, (own->r + other->r) * (1 + CRM_SLOP))) {
        return false;
    }
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        const crm_leg *leg = crm_present_leg(island, &parts[i]);
        if (crm_part_divides(parts[i].part, leg ? leg : &parts[i].part->fixture->leg, own->at, way,
                             island->context->period,
                             (uint32_t[]){own->extras.kind, other->extras.kind})) {
            return true;
        }
    }
    return false;
}

int32_t crm_ruled_action(crm_island *island, uint32_t a, uint32_t b) {
    crm_touch_rule rule = rule_between(island, a, b);
    int32_t action = crm_rule_action(&rule, crm_radius(island, a), crm_radius(island, b));
    if (action != CAROM_TOUCH_MERGE) {
        return action;
    }
    bool in_order = island->bodies.items[a].rank < island->bodies.items[b].rank;
    crm_circle first, second;
    crm_body_circle(island, in_order ? a : b, &first);
    crm_body_circle(island, in_order ? b : a, &second);
    bool merges =
        crm_open_touch_action(island->context->state, &first, &second) == CAROM_TOUCH_MERGE &&
        !has_wall_towards(island, in_order ? a : b, &first, &second) &&
        !has_wall_towards(island, in_order ? b : a, &second, &first);
    return merges ? CAROM_TOUCH_MERGE : CAROM_TOUCH_BOUNCE;
}

crm_reach crm_action_reach(const crm_island *island, uint32_t a, uint32_t b, int32_t action) {
    crm_touch_rule rule = rule_between(island, a, b);
    double r_a = crm_radius(island, a), r_b = crm_radius(island, b);
    double growth_a = crm_growth(island, a), growth_b = crm_growth(island, b);
    double smaller = r_a == r_b ? lesser(growth_a, growth_b) : r_a < r_b ? growth_a : growth_b;
    double distance = crm_rule_reach(&rule, action, r_a, r_b);
    /* At a depth of 1 between equal circles, rounding could let the centres miss each other. */
    return (crm_reach){greater(distance, CRM_SAME_MOMENT * (r_a + r_b)),
                       growth_a + growth_b - (distance < r_a + r_b ? 2 * rule.depth * smaller : 0)};
}

double crm_time_to_ratio(const crm_island *island, uint32_t a, uint32_t b) {
    crm_touch_rule rule = rule_between(island, a, b);
    double soonest = INFINITY;
    /* At a ratio of 1 the other one becomes the smaller, which counts for a depth. */
    double ratios[] = {rule.min_ratio, 1 / rule.min_ratio, 1};
    for (int i = 0; i < 3 && (rule.min_ratio > 1 || rule.depth > 0); i++) {
        double short_by = ratios[i] * crm_radius(island, b) - crm_radius(island, a);
        double gain = crm_growth(island, a) - ratios[i] * crm_growth(island, b);
        if (gain != 0 && short_by / gain >= 0) {
            double past = CRM_SAME_MOMENT * crm_radius(island, a) / fabs(gain);
            soonest = lesser(soonest, short_by / gain + greater(past, DBL_EPSILON * island->until));
        }
    }
    return soonest;
}

void crm_toggle_sensing(crm_island *island, crm_body_pair *pair) {
    crm_circle a, b;
    crm_body_circle(island, pair->a, &a);
    crm_body_circle(island, pair->b, &b);
    crm_meeting meeting = crm_meet(&island->context->state->settings, &a, &b);
    pair->sensed = !pair->sensed;
    carom_event event = {.type = pair->sensed ? CAROM_EVENT_ENTER : CAROM_EVENT_EXIT,
                         .at = meeting.at,
                         .normal = meeting.normal,
                         .speed = meeting.speed};
    crm_island_report(island, &event, pair->a, pair->b, NULL);
}
