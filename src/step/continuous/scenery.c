/* The survey's look at the fixtures round each circle. */
#include "step/continuous/plan.h"

/* A box is made to last for about this many steps, but reaches no more radii ahead than this. */
#define STEPS_AHEAD 12
#define RADII_AHEAD 2.5

bool crm_scenery_prepare(crm_continuous *plan) {
    crm_fixtures *fixtures = &plan->state->fixtures;
    /* Any mover that is found counts as near, so with movers a wider box would change the result.
     */
    plan->scenery_stands = !fixtures->changed && fixtures->all.count && !fixtures->movers.count;
    fixtures->changed = false;
    if (!plan->scenery_stands) {
        plan->scenery.count = 0;
        return true;
    }
    if (!CRM_RESERVE(plan->runtime, plan->scenery, plan->state->circles.count)) {
        return false;
    }
    while (plan->scenery.count < plan->state->circles.count) {
        plan->scenery.items[plan->scenery.count++].box = box_around((vec){0, 0}, -INFINITY);
    }
    return true;
}

static bool stirs(const crm_state *state, const crm_fixture *fixture) {
    if (!fixture->def.motion) {
        return false;
    }
    crm_course course = crm_course_first(state, fixture);
    return crm_leg_moves(&course.leg) || course.until < state->settings.dt;
}

/* The commonest case, with no square root: a peg that the path's chord stays well away from. */
static bool misses_peg(const crm_piece *peg, const crm_flight *flight, double r, double dt) {
    vec from = vec_sub(flight->at, peg->a);
    vec way = vec_scale(vec_step(flight->v, flight->a, 0.5 * dt), dt);
    double reach = (peg->ra + r + 0.125 * dt * dt * vec_span(flight->a)) * (1 + 1e-6);
    double closing = -vec_dot(from, way);
    return vec_dot(from, from) - 2 * greater(closing, 0) > reach * reach;
}

static crm_impact meet_part(const crm_continuous *plan, const crm_part *part,
                            const crm_flight *flight, double r) {
    const crm_setting *setting = &plan->setting;
    bool sensor = part->fixture->def.sensor != CAROM_SENSOR_NONE;
    if (!sensor &&
        crm_part_nearest(part, crm_part_image(part, flight->at, setting->period)).distance < r) {
        return (crm_impact){0, true};
    }
    crm_probe probe = {plan->state, part, NULL,       sensor ? CRM_PROBE_ENTER : CRM_PROBE_HIT,
                       *flight,     r,    setting->dt};
    crm_image image;
    return crm_probe_search(&probe, &image);
}

/* The first of the parts' impacts that is found, or else any search that gave up. */
static crm_impact meet_parts(crm_continuous *plan, const crm_part *const *parts, size_t count,
                             size_t slot, const crm_flight *flight) {
    const crm_state *state = plan->state;
    double r = state->circles.r[slot];
    bool flat = vec_is_zero(plan->setting.period);
    crm_impact first = CRM_NO_IMPACT;
    for (size_t i = 0; i < count; i++) {
        const crm_part *part = parts[i];
        if (part->plain && part->piece.shape == CRM_PIECE_DISC && flat &&
            misses_peg(&part->piece, flight, r, plan->setting.dt)) {
            continue;
        }
        if (part->fixture->filters &&
            !crm_fixture_affects(part->fixture, state->circles.extras[slot].kind)) {
            continue;
        }
        if (stirs(state, part->fixture)) {
            plan->flags.items[slot] &= (uint8_t)~CRM_RESTING;
            return (crm_impact){0, true};
        }
        crm_impact impact = first.found ? first : meet_part(plan, part, flight, r);
        first = impact.time < INFINITY ? impact : first;
    }
    return first;
}

static void find_parts(const crm_continuous *plan, crm_group *group, const crm_box *box) {
    group->failed |= !crm_fixtures_around(plan->runtime, &plan->state->fixtures, *box,
                                          plan->setting.period, &group->found);
}

static const crm_scenery *recall(crm_continuous *plan, crm_group *group, size_t slot,
                                 const crm_box *box, vec v, double r) {
    crm_scenery *known = &plan->scenery.items[slot];
    if (!((box->min.x >= known->box.min.x) & (box->max.x <= known->box.max.x) &
          (box->min.y >= known->box.min.y) & (box->max.y <= known->box.max.y))) {
        double time = lesser(STEPS_AHEAD * plan->setting.dt, RADII_AHEAD * r / vec_span(v));
        crm_box wider = box_grow(box_join(*box, box_shift(*box, vec_scale(v, time))), 0.5 * r);
        find_parts(plan, group, &wider);
        known->box = group->failed ? known->box : wider;
        known->count = group->failed ? CRM_SCENERY_PARTS + 1 : group->found.count;
        for (size_t i = 0; i < group->found.count && i < CRM_SCENERY_PARTS; i++) {
            known->parts[i] = group->found.items[i];
        }
    }
    return known->count <= CRM_SCENERY_PARTS ? known : NULL;
}

bool crm_scenery_meets(crm_continuous *plan, crm_worker *worker, size_t slot,
                       const crm_flight *flight) {
    const crm_state *state = plan->state;
    double r = state->circles.r[slot];
    crm_box box = box_grow(crm_flight_box(flight, plan->setting.dt), (1 + CRM_RELEASE_GAP) * r);
    const crm_scenery *known =
        plan->scenery_stands ? recall(plan, &worker->group, slot, &box, flight->v, r) : NULL;
    if (known) {
        crm_impact impact = meet_parts(plan, known->parts, known->count, slot, flight);
        /* A search that gave up must count only if it would have been made without the memory. */
        if (impact.found || impact.time == INFINITY) {
            return impact.found;
        }
    }
    const crm_parts_found *found = &worker->group.found;
    find_parts(plan, &worker->group, &box);
    return meet_parts(plan, found->items, found->count, slot, flight).time < INFINITY;
}
