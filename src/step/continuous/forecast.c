#include "step/continuous/forecast.h"

#include "step/continuous/contacts.h"
#include "step/continuous/links.h"
#include "step/merge.h"

/* Events at one moment: merges in the greedy order, then by lower id, then by higher. */
static inline bool comes_first(const crm_due *a, const crm_due *b) {
    if (a->time != b->time) {
        return a->time < b->time;
    }
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    uint64_t pair_a = a->body < a->other ? (uint64_t)a->body << 32 | a->other
                                         : (uint64_t)a->other << 32 | a->body;
    uint64_t pair_b = b->body < b->other ? (uint64_t)b->body << 32 | b->other
                                         : (uint64_t)b->other << 32 | b->body;
    return pair_a != pair_b ? pair_a < pair_b : a->body < b->body;
}

static void enqueue(crm_group *group, const crm_due *due) {
    if (!CRM_KEEP(group, group->queue, *due)) {
        return;
    }
    crm_due *heap = group->queue.items;
    size_t at = group->queue.count - 1;
    for (; at && comes_first(due, &heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = *due;
}

static void dequeue(crm_group *group) {
    crm_due *heap = group->queue.items;
    size_t count = --group->queue.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && comes_first(&heap[child + 1], &heap[child]);
        if (!comes_first(&heap[child], &heap[count])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
}

bool crm_forecast_next(crm_group *group, double until, crm_due *due) {
    while (group->queue.count && group->queue.items[0].time <= until) {
        *due = group->queue.items[0];
        dequeue(group);
        if (due->forecast != group->bodies.items[due->body].forecast) {
            continue;
        }
        if (due->other != CRM_NOBODY && due->version != group->bodies.items[due->other].version) {
            due->type = CRM_DUE_RECHECK;
        }
        return true;
    }
    return false;
}

crm_circle crm_body_circle(const crm_group *group, uint32_t body) {
    const crm_body *own = &group->bodies.items[body];
    crm_flight flight = crm_body_flight(group, body);
    return (crm_circle){.at = flight.at,
                        .v = flight.v,
                        .r = own->r,
                        .mass = own->mass,
                        .spin = group->kinetics.items[body].rim / own->r,
                        .gravity_scale = own->gravity_scale,
                        .rank = group->setting->state->circles.rank[own->slot],
                        .extras = own->extras};
}

bool crm_link_would_merge(const crm_group *group, const crm_link *link) {
    if (!link->merges) {
        return false;
    }
    crm_circle a = crm_body_circle(group, link->body[0]);
    crm_circle b = crm_body_circle(group, link->body[1]);
    return crm_touch_action(group->setting->state, &a, &b) == CAROM_TOUCH_MERGE;
}

bool crm_contact_is_overrun(const crm_group *group, const crm_link *link, double approach) {
    crm_row row = crm_contact_row(group, link);
    double r = row.block->r[row.lane];
    double slowness = row.block->slack[row.lane] < -CRM_SQUASHED * r ? CRM_SQUASHED_SLOWNESS : 1;
    if (approach <= slowness * row.block->slow[row.lane] || link->shadowed || link->yielding) {
        return false;
    }
    const crm_body *bodies = group->bodies.items;
    return approach * group->substep_length > CRM_HARD_FLOOR * r ||
           row.block->slack[row.lane] < -CRM_DEEP * r ||
           bodies[link->body[0]].hit_in == group->substep ||
           (link->part ? link->part->fixture->def.motion != NULL
                       : bodies[link->body[1]].hit_in == group->substep);
}

typedef struct outlook {
    uint32_t body;
    crm_flight flight;
    double horizon; /* from now; no later than the best event so far */
    crm_due best;
} outlook;

static void consider(const crm_group *group, outlook *view, double wait, crm_due due) {
    due.time = group->now + wait;
    due.body = view->body;
    if (wait <= view->horizon && comes_first(&due, &view->best)) {
        view->best = due;
        view->horizon = wait;
    }
}

static void look_at_circle(crm_group *group, outlook *view, uint32_t id) {
    const crm_link *link = &group->links.items[id];
    uint32_t other = crm_link_other(link, view->body);
    const crm_body *theirs = &group->bodies.items[other];
    crm_flight flight = crm_body_flight(group, other);
    crm_flight relative = {crm_group_offset(group, view->flight.at, flight.at),
                           vec_sub(view->flight.v, flight.v), vec_sub(view->flight.a, flight.a)};
    double reach = group->bodies.items[view->body].r + theirs->r;
    crm_impact impact = {0, true};
    if (!link->merges || !crm_touches(relative.at, reach) || !crm_link_would_merge(group, link)) {
        if (crm_link_rests(link) &&
            !crm_contact_is_overrun(group, link, -vec_dot(relative.at, relative.v) / reach)) {
            return;
        }
        double horizon = lesser(view->horizon, crm_body_horizon(group, other) - group->now);
        impact = crm_circles_impact(&relative, reach, vec_span(view->flight.v) + vec_span(flight.v),
                                    group->setting->period, horizon);
    }
    if (impact.time < INFINITY) {
        const crm_body *a = &group->bodies.items[link->body[0]];
        const crm_body *b = &group->bodies.items[link->body[1]];
        double priority = link->merges ? crm_merge_priority(group->setting->state, a->extras.kind,
                                                            b->extras.kind, a->r, b->r)
                                       : -INFINITY;
        consider(group, view, impact.time,
                 (crm_due){.priority = priority,
                           .other = other,
                           .version = theirs->version,
                           .type = impact.found ? CRM_DUE_LINK : CRM_DUE_RECHECK,
                           .what = id});
    }
}

/* How near a body that rests on a part may come to it before an impact stops it. */
static double resting_reach(crm_group *group, const outlook *view, const crm_link *link) {
    double r = group->bodies.items[view->body].r;
    crm_touch touch;
    crm_touch_measure(group, view->body, link->part, &touch);
    if (crm_contact_is_overrun(
            group, link, vec_dot(vec_sub(touch.surface, view->flight.v), touch.near.normal))) {
        return r;
    }
    if (link->yielding) {
        return (1 - CRM_CRUSHED - CRM_HARD_FLOOR) * r;
    }
    crm_row row = crm_contact_row(group, link);
    /* An overlap that it began with may deepen only a little, or each seam would let it sink more.
     */
    double clear = r - (link->shadowed ? link->sunk * r : row.block->offset[row.lane]);
    double further = (link->shadowed ? 1 : 0.01) * CRM_HARD_FLOOR * r;
    return lesser((1 - CRM_HARD_FLOOR) * r,
                  clear > 0 ? greater(clear - further, 0.5 * clear) : clear - further);
}

static void look_at_part(crm_group *group, outlook *view, uint32_t id) {
    const crm_link *link = &group->links.items[id];
    const crm_fixture *fixture = link->part->fixture;
    crm_probe probe = {group->setting->state, link->part,   NULL,
                       CRM_PROBE_HIT,         view->flight, group->bodies.items[view->body].r,
                       view->horizon};
    if (link->type != CRM_LINK_SOLID) {
        probe.goal =
            link->sensed || link->type == CRM_LINK_PASSING ? CRM_PROBE_EXIT : CRM_PROBE_ENTER;
        group->work_left -= fixture->part_count / 4;
    } else if (crm_link_passes(group, view->body, fixture)) {
        return;
    } else if (crm_link_rests(link)) {
        probe.r = resting_reach(group, view, link);
    }
    crm_course course;
    if (fixture->def.motion) {
        course = crm_group_course(group, fixture);
        probe.course = &course;
        group->work_left -= 4;
    }
    crm_impact impact = crm_probe_search(&probe, &group->links.items[id].image);
    consider(group, view, impact.time,
             (crm_due){.priority = -INFINITY,
                       .other = CRM_NOBODY,
                       .type = impact.found ? CRM_DUE_LINK : CRM_DUE_RECHECK,
                       .what = id});
}

static void look_at_sides(const crm_group *group, outlook *view) {
    const carom_settings *settings = &group->setting->state->settings;
    for (uint32_t side = 0; side < 4; side++) {
        if (settings->sides[side] < CAROM_BOUND_OPEN) {
            continue;
        }
        vec inwards = crm_side_inwards((int32_t)side);
        vec corner = side % 2 ? settings->max : settings->min;
        /* Just past a wrapped side, so that it does not come straight back. */
        double past = settings->sides[side] == CAROM_BOUND_OPEN
                          ? group->bodies.items[view->body].r
                          : 1e-9 * fabs(vec_dot(group->setting->period, inwards)) +
                                8 * DBL_EPSILON * fabs(vec_dot(corner, inwards));
        double room = vec_dot(vec_sub(view->flight.at, corner), inwards) + past;
        double wait = room < 0 ? 0
                               : crm_first_root(room, vec_dot(view->flight.v, inwards),
                                                -vec_dot(view->flight.a, inwards));
        consider(
            group, view, wait,
            (crm_due){
                .priority = -INFINITY, .other = CRM_NOBODY, .type = CRM_DUE_SIDE, .what = side});
    }
}

void crm_forecast(crm_group *group, uint32_t body) {
    crm_body *own = &group->bodies.items[body];
    own->forecast++;
    if (own->gone) {
        return;
    }
    double horizon = crm_body_horizon(group, body);
    outlook view = {body, crm_body_flight(group, body), horizon - group->now, {.time = INFINITY}};
    if (own->leash_until < horizon) {
        view.horizon = greater(own->leash_until - group->now, 0);
        view.best = (crm_due){group->now + view.horizon, -INFINITY, body, CRM_NOBODY,
                              .type = CRM_DUE_LEASH};
    }
    int64_t looks = 4;
    CRM_EACH_LINK(group, body, id) {
        const crm_link *link = &group->links.items[id];
        if (link->part) {
            look_at_part(group, &view, id);
        } else if (group->started || link->body[0] == body) {
            look_at_circle(group, &view, id);
        }
        looks++;
    }
    group->work_left -= looks / 4;
    if (own->by_side) {
        look_at_sides(group, &view);
    }
    if (view.best.time < INFINITY) {
        view.best.time = lesser(view.best.time, horizon);
        view.best.forecast = own->forecast;
        enqueue(group, &view.best);
    }
}

void crm_forecast_changed(crm_group *group, uint32_t body) {
    group->bodies.items[body].version++;
    crm_leash_check(group, body);
    crm_forecast(group, body);
}
