/* The rules for one pair of circles. */
#include "step/dynamics/merge.h"

#include "base/maths.h"

/* Proportional to the volume of a sphere, or to the area of a disc. */
static double bulk(const carom_settings *settings, double r) {
    return settings->solid == CAROM_SOLID_DISC ? r * r : r * r * r;
}

double crm_joint_radius(const carom_settings *settings, double r_a, double r_b) {
    double sum = bulk(settings, r_a) + bulk(settings, r_b);
    return settings->solid == CAROM_SOLID_DISC ? sqrt(sum) : crm_cbrt(sum);
}

static vec offset_between(const carom_settings *settings, vec from, vec to) {
    return vec_nearest_image(vec_sub(to, from), crm_period(settings));
}

crm_meeting crm_meet(const carom_settings *settings, const crm_circle *a, const crm_circle *b) {
    vec offset = offset_between(settings, b->at, a->at);
    crm_meeting meeting = {.normal = {-1, 0}, .distance = vec_length(offset)};
    if (meeting.distance > 0) {
        meeting.normal = (vec){offset.x / meeting.distance, offset.y / meeting.distance};
    }
    meeting.at = crm_wrap(settings, vec_step(a->at, offset, -a->r / (a->r + b->r)));
    meeting.speed = vec_dot(vec_sub(b->v, a->v), meeting.normal);
    return meeting;
}

/* An upper bound on the square of the speed along the line of centres when the rims met, if the
 * offset and the radii may be off by `shift` and the velocities by `nudge`. Taking the speed there,
 * and not where a discrete step has left the circles, keeps the outcome the same for any dt. */
static double closing_speed_squared(const carom_settings *settings, const crm_circle *a,
                                    const crm_circle *b, double shift, double nudge) {
    vec offset = offset_between(settings, a->at, b->at);
    vec relative = vec_sub(b->v, a->v);
    double unseen = settings->stepping == CAROM_STEPPING_DISCRETE ? settings->dt : 0;
    double speed = vec_span(relative);
    double faster = nudge * (2 * speed + nudge);
    double doubt = shift * (speed + nudge) + nudge * vec_span(offset);
    if (vec_dot(vec_step(offset, relative, -unseen), relative) > doubt + unseen * faster) {
        return 0;
    }
    double sideways = greater(fabs(vec_cross(offset, relative)) - doubt, 0) / (a->r + b->r + shift);
    return vec_dot(relative, relative) + faster - sideways * sideways;
}

static double weber_number(const carom_settings *settings, const crm_circle *a, const crm_circle *b,
                           double shift, double nudge) {
    double shape = settings->solid == CAROM_SOLID_DISC ? CRM_PI : 4 * CRM_PI / 3;
    double density = (a->mass + b->mass) / (shape * (bulk(settings, a->r) + bulk(settings, b->r)));
    double diameter = 4 * (a->r * b->r) / (a->r + b->r);
    return density * closing_speed_squared(settings, a, b, shift, nudge) * diameter /
           settings->surface_tension;
}

static bool are_fresh(const crm_state *state, const crm_circle *a, const crm_circle *b) {
    return crm_now(state) < lesser(a->extras.apart_until, b->extras.apart_until);
}

bool crm_stay_apart(const crm_state *state, const crm_circle *a, const crm_circle *b, double share,
                    double nudge) {
    const carom_settings *settings = &state->settings;
    vec offset = offset_between(settings, a->at, b->at);
    double shift = share * a->r;
    vec period = crm_period(settings);
    bool may_wrap = (period.x > 0 && fabs(offset.x) + shift > 0.5 * period.x) ||
                    (period.y > 0 && fabs(offset.y) + shift > 0.5 * period.y);
    return are_fresh(state, a, b) ||
           (!may_wrap && settings->surface_tension > 0 &&
            weber_number(settings, a, b, shift, nudge) * (1 + share) * (1 + share) < 1);
}

bool crm_is_inert(const crm_state *state, uint32_t kind) {
    for (uint32_t other = 0; other < state->kinds.count; other++) {
        crm_touch_rule rule = crm_touch_between(state, kind, other);
        if (!crm_rule_must(&rule, CAROM_TOUCH_PASS)) {
            return false;
        }
    }
    return true;
}

int32_t crm_open_touch_action(const crm_state *state, const crm_circle *a, const crm_circle *b) {
    crm_touch_rule rule = crm_touch_between(state, a->extras.kind, b->extras.kind);
    int32_t action = crm_rule_action(&rule, a->r, b->r);
    if (action != CAROM_TOUCH_MERGE) {
        return action;
    }

    bool gentle =
        state->settings.surface_tension > 0 && weber_number(&state->settings, a, b, 0, 0) < 1;
    return gentle || are_fresh(state, a, b) ? CAROM_TOUCH_BOUNCE : CAROM_TOUCH_MERGE;
}

int32_t crm_touch_action(const crm_state *state, const crm_circle *a, const crm_circle *b) {
    int32_t action = crm_open_touch_action(state, a, b);
    if (state->rule_features.set & CRM_USES_DEPTH) {
        crm_touch_rule rule = crm_touch_between(state, a->extras.kind, b->extras.kind);
        double reach = crm_rule_reach(&rule, action, a->r, b->r);
        if (reach < a->r + b->r &&
            !crm_touches(offset_between(&state->settings, a->at, b->at), reach)) {
            return CAROM_TOUCH_PASS;
        }
    }
    if (action != CAROM_TOUCH_MERGE || !state->fixtures.all.count ||
        state->settings.stepping == CAROM_STEPPING_DISCRETE) {
        return action;
    }
    const crm_circle *first = a->rank < b->rank ? a : b, *second = a->rank < b->rank ? b : a;
    return crm_fixtures_divide(
               &state->fixtures, first->at, offset_between(&state->settings, first->at, second->at),
               crm_period(&state->settings), (uint32_t[]){a->extras.kind, b->extras.kind})
               ? CAROM_TOUCH_BOUNCE
               : action;
}

double crm_preset_radius(const crm_state *state, uint32_t kind_a, uint32_t kind_b) {
    int32_t into = crm_touch_between(state, kind_a, kind_b).into;
    return into == CAROM_NONE ? 0 : state->kinds.items[into].r;
}

/* In this form the mean of two equal values is exactly that value. */
static double mean(double from, double to, double share) {
    return from + (to - from) * share;
}

/* Proportional to the moment of inertia. */
static double inertia(const crm_circle *circle) {
    return circle->mass * circle->r * circle->r;
}

/* Keeps the angular momentum of the two spins. A kind's presets can leave less inertia than the two
 * had, where that would take energy: the spin is then their mean by inertia. */
static double joint_spin(const crm_circle *a, const crm_circle *b, const crm_circle *merged,
                         double spin_a, double spin_b) {
    double whole = greater(inertia(merged), inertia(a) + inertia(b));
    return (inertia(a) * spin_a + inertia(b) * spin_b) / whole;
}

/* Roll over the radius is a spin about a level axis. */
static vec joint_roll(const crm_circle *a, const crm_circle *b, const crm_circle *merged) {
    return (vec){merged->r * joint_spin(a, b, merged, a->roll.x / a->r, b->roll.x / b->r),
                 merged->r * joint_spin(a, b, merged, a->roll.y / a->r, b->roll.y / b->r)};
}

crm_circle crm_merged(const crm_state *state, const crm_circle *a, const crm_circle *b) {
    const carom_settings *settings = &state->settings;
    const crm_circle *keeper = crm_keeps_id(a, b) ? a : b;
    const crm_circle *other = keeper == a ? b : a;
    crm_circle merged = *keeper;
    merged.mass = keeper->mass + other->mass;
    merged.r = crm_joint_radius(settings, keeper->r, other->r);
    merged.sleep_timer = 0;

    double share = other->mass / merged.mass;
    vec offset = offset_between(settings, keeper->at, other->at);
    merged.at = crm_wrap_counting(settings, vec_step(keeper->at, offset, share), &merged.image);
    merged.v = vec_step(keeper->v, vec_sub(other->v, keeper->v), share);
    merged.gravity_scale = mean(keeper->gravity_scale, other->gravity_scale, share);
    merged.thrust = vec_step(keeper->thrust, vec_sub(other->thrust, keeper->thrust), share);

    double tint = bulk(settings, other->r) / (bulk(settings, keeper->r) + bulk(settings, other->r));
    for (int channel = 0; channel < 3; channel++) {
        merged.extras.color[channel] =
            (float)mean(keeper->extras.color[channel], other->extras.color[channel], tint);
    }

    int32_t into = crm_touch_between(state, a->extras.kind, b->extras.kind).into;
    if (into != CAROM_NONE) {
        double mass = merged.mass;
        crm_become(state, &merged, (uint32_t)into);
        merged.mass = state->kinds.items[into].mass > 0 ? merged.mass : mass;
    }
    merged.spin = joint_spin(keeper, other, &merged, keeper->spin, other->spin);
    if (!vec_is_zero(keeper->roll) || !vec_is_zero(other->roll)) {
        merged.roll = joint_roll(keeper, other, &merged);
    }
    return merged;
}

carom_event crm_merge_event(const crm_state *state, const crm_circle *a, const crm_circle *b,
                            const crm_circle *merged, double time) {
    const crm_circle *keeper = a->rank == merged->rank ? a : b;
    const crm_circle *other = keeper == a ? b : a;
    crm_meeting meeting = crm_meet(&state->settings, keeper, other);
    double speed = greater(meeting.speed, 0);
    return (carom_event){.time = time,
                         .type = CAROM_EVENT_MERGE,
                         .side = CAROM_NONE,
                         .circle = state->circles.ids.items[keeper->rank],
                         .other = state->circles.ids.items[other->rank],
                         .fixture = CAROM_NONE,
                         .at = meeting.at,
                         .normal = meeting.normal,
                         .speed = speed,
                         .impulse = speed * keeper->mass * (other->mass / (a->mass + b->mass)),
                         .r = merged->r,
                         .kind = merged->extras.kind};
}

double crm_merge_priority(const crm_state *state, uint32_t kind_a, uint32_t kind_b, double r_a,
                          double r_b) {
    double r = crm_preset_radius(state, kind_a, kind_b);
    r = r > 0 ? r : crm_joint_radius(&state->settings, r_a, r_b);
    return state->settings.merge_order == CAROM_ORDER_GAIN ? r - greater(r_a, r_b) : r;
}
