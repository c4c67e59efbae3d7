/* Circles that bounce off each other, or vanish together. Each pair sees what the earlier ones have
 * done. */
#include "step/discrete/discrete.h"
#include "step/dynamics/impact_rule.h"
#include "step/dynamics/merge.h"

static void bounce_pair(crm_discrete *step, crm_discrete_worker *worker, uint32_t slot_a,
                        uint32_t slot_b) {
    crm_state *state = step->state;
    crm_circle a = crm_circles_get(&state->circles, slot_a);
    crm_circle b = crm_circles_get(&state->circles, slot_b);
    if (!crm_touches(vec_nearest_image(vec_sub(a.at, b.at), step->sweeps.flight.period),
                     a.r + b.r)) {
        return;
    }
    crm_meeting meeting = crm_meet(&state->settings, &a, &b);
    meeting.speed += a.growth + b.growth;
    double share_a = b.mass / (a.mass + b.mass);
    double share_b = a.mass / (a.mass + b.mass);
    if (meeting.speed > 0) {
        const carom_material *materials = state->materials.items;
        double change = meeting.speed *
                        (1 + crm_pair_restitution(&materials[a.extras.material],
                                                  &materials[b.extras.material], meeting.speed));
        a.v = vec_step(a.v, meeting.normal, change * share_a);
        b.v = vec_step(b.v, meeting.normal, -change * share_b);
        carom_event event = crm_event_of(step, CAROM_EVENT_HIT, slot_a);
        event.other = crm_circles_id(&state->circles, slot_b);
        event.at = meeting.at;
        event.normal = meeting.normal;
        event.speed = meeting.speed;
        event.impulse = a.mass * share_a * change;
        step->virial += event.impulse * (a.r + b.r);
        crm_report(step, worker, &event, a.v);
        crm_tally(step, worker, &state->counts.hits);
    }
    double depth = greater(a.r + b.r - meeting.distance, 0);
    a.at = crm_wrap_counting(&state->settings, vec_step(a.at, meeting.normal, depth * share_a),
                             &a.image);
    b.at = crm_wrap_counting(&state->settings, vec_step(b.at, meeting.normal, -depth * share_b),
                             &b.image);
    crm_change_undoably(step, worker, slot_a, a.at, a.v, a.image);
    crm_change_undoably(step, worker, slot_b, b.at, b.v, b.image);
    worker->failed |= !CRM_PUSH(step->runtime, worker->disturbed, slot_a) ||
                      !CRM_PUSH(step->runtime, worker->disturbed, slot_b);
}

static void mark_taken(const crm_discrete *step, uint32_t mark) {
    const crm_pairs *merges = &step->planner.merges;
    const crm_u32s *gone = &step->workers.items[0].gone;
    for (size_t i = 0; i < merges->count; i++) {
        crm_marks(step)[merges->items[i].a] = crm_marks(step)[merges->items[i].b] = mark;
    }
    for (size_t i = 0; i < gone->count; i++) {
        crm_marks(step)[gone->items[i]] = mark;
    }
}

/* As ranks and in order, the pairs in which neither circle is gone or about to merge. */
static bool list_by_rank(crm_discrete *step, const crm_pairs *touching) {
    const uint32_t *ranks = step->state->circles.rank;
    step->by_rank.count = 0;
    if (!touching->count || !CRM_RESERVE(step->runtime, step->by_rank, touching->count)) {
        return !touching->count;
    }
    mark_taken(step, 1);
    for (size_t i = 0; i < touching->count; i++) {
        carom_pair pair = touching->items[i];
        if (!crm_marks(step)[pair.a] && !crm_marks(step)[pair.b]) {
            uint64_t both = crm_rank_pair(ranks[pair.a], ranks[pair.b]);
            step->by_rank.items[step->by_rank.count++] =
                (carom_pair){(uint32_t)(both >> 32), (uint32_t)both};
        }
    }
    mark_taken(step, 0);
    return crm_sort_pairs(step->runtime, &step->sorter.pairs, &step->by_rank,
                          step->state->circles.ids.count);
}

static void vanish(const crm_discrete *step, uint32_t slot, uint32_t other) {
    const crm_state *state = step->state;
    crm_circle own = crm_circles_get(&state->circles, slot);
    crm_circle theirs = crm_circles_get(&state->circles, other);
    crm_meeting meeting = crm_meet(&state->settings, &own, &theirs);
    carom_event event = crm_event_of(step, CAROM_EVENT_LOST, slot);
    event.other = crm_circles_id(&state->circles, other);
    event.at = meeting.at;
    event.normal = meeting.normal;
    event.speed = greater(meeting.speed, 0);
    crm_lose(step, step->workers.items, slot, &event, own.v);
}

/* Each circle vanishes with its first partner. */
static void vanish_pairs(crm_discrete *step) {
    const uint32_t *slots = step->state->circles.slots.items;
    uint32_t *marks = crm_marks(step);
    const crm_pairs *pairs = &step->by_rank;
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t a = slots[pairs->items[i].a];
        uint32_t b = slots[pairs->items[i].b];
        if (!marks[a] && !marks[b]) {
            marks[a] = marks[b] = 1;
            vanish(step, a, b);
            vanish(step, b, a);
        }
    }
    for (size_t i = 0; i < pairs->count; i++) {
        marks[slots[pairs->items[i].a]] = marks[slots[pairs->items[i].b]] = 0;
    }
}

bool crm_vanish(crm_discrete *step, const crm_pairs *touching) {
    if (!list_by_rank(step, touching)) {
        return false;
    }
    vanish_pairs(step);
    return !step->workers.items[0].failed;
}

bool crm_bounce(crm_discrete *step, const crm_pairs *touching) {
    const crm_circles *all = &step->state->circles;
    crm_discrete_worker *worker = step->workers.items;
    if (!list_by_rank(step, touching)) {
        return false;
    }
    for (size_t i = 0; i < step->by_rank.count && !worker->failed; i++) {
        carom_pair ranks = step->by_rank.items[i];
        bounce_pair(step, worker, all->slots.items[ranks.a], all->slots.items[ranks.b]);
    }
    return !worker->failed;
}
