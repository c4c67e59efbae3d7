#include "base/sort.h"
#include "step/continuous/plan.h"
#include "step/continuous/run.h"
#include "step/forces.h"

#include <stdlib.h>
#include <string.h>

static const crm_outcome *outcome_of(const crm_continuous *plan, const crm_run *run) {
    return &plan->workers.items[run->worker].group.outcome;
}

/* Drops the runs that no longer stand. */
static void keep_standing_runs(crm_continuous *plan) {
    size_t kept = 0;
    for (size_t i = 0; i < plan->runs.count; i++) {
        if (plan->runs.items[i].stands) {
            plan->runs.items[kept++] = plan->runs.items[i];
        }
    }
    plan->runs.count = kept;
}

/* A span is one circle's ties. Its key holds the rank, and its place among the spans. */
static bool add_span(crm_continuous *plan, const crm_tie *first, size_t count, size_t *total) {
    *total += count;
    return CRM_PUSH(plan->runtime, plan->keys, (uint64_t)first->rank << 32 | plan->spans.count) &&
           CRM_PUSH(plan->runtime, plan->spans, first) &&
           CRM_PUSH(plan->runtime, plan->spans, first + count);
}

static bool list_sleeping_spans(crm_continuous *plan, size_t *total) {
    const crm_ties *old = &plan->state->ties;
    for (size_t i = 0, end = 0; i < old->count; i = end) {
        for (end = i + 1; end < old->count && old->items[end].rank == old->items[i].rank; end++) {
        }
        uint32_t slot = plan->state->circles.slots.items[old->items[i].rank];
        if (slot != CRM_NO_SLOT &&
            plan->nodes.items[crm_forest_root(plan, slot)].run == CRM_NOBODY &&
            !add_span(plan, &old->items[i], end - i, total)) {
            return false;
        }
    }
    return true;
}

static bool gather_ties(crm_continuous *plan) {
    const crm_run *first = plan->runs.items;
    if (plan->runs.count == 1 && first->from.ties == 0 &&
        plan->nodes.items[first->root].size == plan->state->circles.count) {
        crm_ties *ties = &plan->workers.items[first->worker].group.outcome.ties;
        crm_ties spare = plan->ties;
        plan->ties = *ties;
        *ties = spare;
        return true;
    }
    size_t total = 0;
    plan->keys.count = plan->spans.count = plan->ties.count = 0;
    bool ok = list_sleeping_spans(plan, &total);
    for (size_t number = 0; ok && number < plan->runs.count; number++) {
        const crm_run *run = &plan->runs.items[number];
        const crm_outcome *outcome = outcome_of(plan, run);
        for (size_t i = run->from.results, tie = run->from.ties; ok && tie < run->to.ties; i++) {
            size_t count = outcome->results.items[i].ties;
            ok = !count || add_span(plan, &outcome->ties.items[tie], count, &total);
            tie += count;
        }
    }
    if (!ok || !CRM_RESERVE(plan->runtime, plan->ties, total)) {
        return false;
    }
    crm_sort_keys(plan->keys.items, plan->keys.count);
    for (size_t i = 0; i < plan->keys.count; i++) {
        const crm_tie *const *span = &plan->spans.items[(uint32_t)plan->keys.items[i]];
        size_t count = (size_t)(span[1] - span[0]);
        memcpy(plan->ties.items + plan->ties.count, span[0], count * sizeof(crm_tie));
        plan->ties.count += count;
    }
    return true;
}

/* Events with one time and lead are from one run, so their addresses give their order in it. */
static int compare_events(const void *left, const void *right) {
    const crm_sorted_event *a = left;
    const crm_sorted_event *b = right;
    if (a->event->time != b->event->time) {
        return a->event->time < b->event->time ? -1 : 1;
    }
    if (a->lead != b->lead) {
        return a->lead < b->lead ? -1 : 1;
    }
    return (a->event > b->event) - (a->event < b->event);
}

static bool sort_events(crm_continuous *plan) {
    plan->sorted.count = 0;
    for (size_t i = 0; i < plan->runs.count; i++) {
        const crm_run *run = &plan->runs.items[i];
        carom_id lead = 0;
        for (size_t k = run->from.events; k < run->to.events; k++) {
            const carom_event *event = &outcome_of(plan, run)->events.items[k];
            carom_id lower =
                event->other >= 0 && event->other < event->circle ? event->other : event->circle;
            bool follows = k > run->from.events && event[-1].time == event->time;
            lead = follows && lead > lower ? lead : lower;
            if (!CRM_PUSH(plan->runtime, plan->sorted, ((crm_sorted_event){event, lead}))) {
                return false;
            }
        }
    }
    if (plan->runs.count > 1 && plan->sorted.count > 1) {
        qsort(plan->sorted.items, plan->sorted.count, sizeof(crm_sorted_event), compare_events);
    }
    return true;
}

static void append_events(crm_continuous *plan, crm_events *events) {
    for (size_t i = 0; i < plan->exits.count; i++) {
        crm_fixture *sensor =
            crm_fixtures_find(&plan->state->fixtures, plan->exits.items[i].fixture);
        if (sensor) {
            sensor->exits++;
        }
        if (plan->setting.recorded & CAROM_EVENT_EXIT) {
            events->items[events->count++] = plan->exits.items[i];
        }
    }
    for (size_t i = 0; i < plan->sorted.count; i++) {
        events->items[events->count++] = *plan->sorted.items[i].event;
    }
}

typedef struct errand {
    crm_continuous *plan;
    int32_t parts;
} errand;

/* The same as `fly`, where nothing attracts, drags, wraps or rests, in loops that vectorise. */
static void coast(const crm_circles *all, size_t from, size_t to, vec gravity, double dt) {
    vec *restrict at = all->at;
    vec *restrict v = all->v;
    const double *restrict scales = all->gravity_scale;
    float *restrict calm = all->calm;
    for (size_t slot = from; vec_is_zero(gravity) && slot < to; slot++) {
        at[slot] = crm_flight_at(&(crm_flight){at[slot], v[slot], {0, 0}}, dt);
        calm[slot] = vec_span(v[slot]) == 0 ? CRM_SETTLED : 0;
    }
    for (size_t slot = from; !vec_is_zero(gravity) && slot < to; slot++) {
        crm_flight flight = {at[slot], v[slot], vec_scale(gravity, scales[slot])};
        flight = crm_flight_after(&flight, dt);
        at[slot] = flight.at;
        v[slot] = flight.v;
        calm[slot] = vec_span(flight.v) + vec_span(flight.a) == 0 ? CRM_SETTLED : 0;
    }
}

/* Moves every circle as if nothing were in its way. Those that were run are then written over. */
static void fly(void *data, int32_t part) {
    const errand *job = data;
    const crm_continuous *plan = job->plan;
    const carom_settings settings = plan->state->settings;
    const crm_circles all = plan->state->circles;
    const crm_field field = crm_field_of(plan->state, plan->setting.decay);
    const uint8_t *flags = plan->flags.items;
    const bool wraps = !vec_is_zero(plan->setting.period);
    const bool steady = !field.pulls && field.decay == 1;
    size_t slot = crm_part_start(all.count, part, job->parts);
    size_t end = crm_part_start(all.count, part + 1, job->parts);
    uint8_t any_flags = 0;
    for (size_t i = slot; i < end; i++) {
        any_flags |= flags[i];
    }
    if (!field.attracts && settings.drag == 0 && !wraps && !(any_flags & CRM_RESTING)) {
        coast(&all, slot, end, settings.gravity, settings.dt);
        return;
    }
    for (; slot < end; slot++) {
        if (flags[slot] & CRM_RESTING) {
            all.v[slot] = (vec){0, 0};
            all.calm[slot] = CRM_ASLEEP;
            continue;
        }
        crm_flight flight = crm_field_flight(&field, &all, slot);
        flight = crm_flight_after(&flight, settings.dt);
        all.at[slot] = wraps ? crm_wrap(&settings, flight.at) : flight.at;
        if (!steady) {
            all.v[slot] = flight.v;
        }
        bool stopped =
            steady ? vec_is_zero(flight.v)
                   : vec_is_zero(flight.a) && crm_has_stopped(&settings, flight.v, all.r[slot]);
        all.calm[slot] = stopped ? CRM_SETTLED : 0;
    }
}

static void write_results(void *data, int32_t part) {
    const errand *job = data;
    const crm_continuous *plan = job->plan;
    crm_circles *all = &plan->state->circles;
    size_t end = crm_part_start(plan->runs.count, part + 1, job->parts);
    for (size_t i = crm_part_start(plan->runs.count, part, job->parts); i < end; i++) {
        const crm_run *run = &plan->runs.items[i];
        const crm_outcome *outcome = outcome_of(plan, run);
        for (size_t k = run->from.results, reborn = run->from.reborn; k < run->to.results; k++) {
            const crm_result *result = &outcome->results.items[k];
            if (result->fate == CRM_FATE_REBORN) {
                crm_circles_put(all, result->slot, &outcome->reborn.items[reborn++]);
            }
            all->at[result->slot] = result->at;
            all->v[result->slot] = result->v;
            all->spin[result->slot] = result->spin;
            all->calm[result->slot] = result->calm;
        }
    }
}

/* Lists the ranks of the circles that are gone, and the flippers that were pushed. */
static bool list_changes(crm_continuous *plan, crm_pushes *pushes) {
    bool ok = true;
    plan->keys.count = 0;
    for (size_t i = 0; i < plan->runs.count; i++) {
        const crm_run *run = &plan->runs.items[i];
        const crm_outcome *outcome = outcome_of(plan, run);
        for (size_t k = run->from.results;
             (run->counts.merges || run->counts.lost) && k < run->to.results; k++) {
            const crm_result *result = &outcome->results.items[k];
            ok &= result->fate != CRM_FATE_GONE ||
                  CRM_PUSH(plan->runtime, plan->keys, plan->state->circles.rank[result->slot]);
        }
        for (size_t k = run->from.flippers; k < run->to.flippers; k++) {
            const crm_flipper_seen *seen = &outcome->flippers.items[k];
            ok &= !seen->pushed || CRM_PUSH(plan->runtime, *pushes, seen->now);
        }
    }
    return ok;
}

static void add_counts(crm_continuous *plan) {
    crm_counts *counts = &plan->state->counts;
    bool limited = false;
    for (size_t i = 0; i < plan->runs.count; i++) {
        const crm_run *run = &plan->runs.items[i];
        counts->hits += run->counts.hits;
        counts->merges += run->counts.merges;
        counts->lost += run->counts.lost;
        limited |= run->counts.limited_steps != 0;
        for (int side = 0; side < 4; side++) {
            counts->side_events[side] += run->counts.side_events[side];
        }
        for (size_t k = run->from.tallies; k < run->to.tallies; k++) {
            crm_tally tally = outcome_of(plan, run)->tallies.items[k];
            int64_t *count = tally.type == CAROM_EVENT_HIT     ? &tally.fixture->hits
                             : tally.type == CAROM_EVENT_ENTER ? &tally.fixture->enters
                                                               : &tally.fixture->exits;
            *count += tally.count;
        }
    }
    counts->limited_steps += limited;
}

bool crm_commit(crm_continuous *plan, crm_stepper *stepper) {
    crm_state *state = plan->state;
    crm_events *events = &stepper->events;
    keep_standing_runs(plan);
    if (!gather_ties(plan) || !sort_events(plan) || !list_changes(plan, &stepper->pushes) ||
        !CRM_RESERVE(plan->runtime, *events,
                     events->count + plan->exits.count + plan->sorted.count)) {
        return false;
    }
    append_events(plan, events);
    add_counts(plan);
    crm_ties spare = state->ties;
    state->ties = plan->ties;
    plan->ties = spare;
    errand job = {plan, crm_parts(plan->runtime, state->circles.count, CRM_CIRCLES_A_THREAD)};
    crm_parallel(plan->runtime, fly, &job, job.parts);
    job.parts = crm_parts(plan->runtime, plan->runs.count, CRM_CIRCLES_A_THREAD / 4);
    crm_parallel(plan->runtime, write_results, &job, job.parts);
    for (size_t i = 0; i < plan->keys.count; i++) {
        crm_circles_remove(&state->circles, state->circles.slots.items[plan->keys.items[i]]);
    }
    return true;
}
