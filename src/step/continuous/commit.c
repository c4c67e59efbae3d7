#include "step/continuous/commit.h"

#include "base/sort.h"
#include "step/continuous/free_flight.h"
#include "step/dynamics/contact_events.h"

#include <stdlib.h>
#include <string.h>

static const crm_outcome *outcome_of(const crm_committer *commit, const crm_run *run) {
    return &commit->schedule->workers.items[run->worker].island.outcome;
}

/* Drops the runs that no longer stand. */
static void keep_standing_runs(crm_committer *commit) {
    size_t kept = 0;
    for (size_t i = 0; i < commit->schedule->sets.runs.count; i++) {
        if (commit->schedule->sets.runs.items[i].stands) {
            commit->schedule->sets.runs.items[kept++] = commit->schedule->sets.runs.items[i];
        }
    }
    commit->schedule->sets.runs.count = kept;
}

static bool has_run_whole(const crm_committer *commit) {
    const crm_run *first = commit->schedule->sets.runs.items;
    return commit->schedule->sets.runs.count == 1 &&
           first->to.results - first->from.results == commit->state->circles.count;
}

static bool note_change(crm_committer *commit, uint32_t rank, const crm_cached_contact *first,
                        size_t count) {
    return CRM_PUSH(crm_runtime_of(commit->schedule), commit->keys,
                    (uint64_t)rank << 32 | commit->changes.count) &&
           CRM_PUSH(crm_runtime_of(commit->schedule), commit->changes,
                    ((crm_contact_change){first, count}));
}

/* Lists, by rank, the circles whose cached contacts change. */
static bool list_contact_changes(crm_committer *commit) {
    const crm_state *state = commit->state;
    bool ok = true;
    commit->keys.count = commit->changes.count = 0;
    for (size_t i = 0; i < commit->schedule->sets.broad->departed.count; i++) {
        ok &= note_change(
            commit, state->contacts.items[commit->schedule->sets.broad->departed.items[i]].rank,
            NULL, 0);
    }
    for (size_t number = 0; number < commit->schedule->sets.runs.count; number++) {
        const crm_run *run = &commit->schedule->sets.runs.items[number];
        const crm_outcome *outcome = outcome_of(commit, run);
        for (size_t i = run->from.changed; i < run->to.changed; i++) {
            crm_changed_contacts circle = outcome->changed.items[i];
            ok &= note_change(commit, circle.rank,
                              circle.count ? &outcome->contacts.items[circle.first] : NULL,
                              circle.count);
        }
    }
    crm_sort_keys(commit->keys.items, commit->keys.count);
    return ok;
}

static void append_contacts(crm_contact_cache *contacts, const crm_cached_contact *first,
                            size_t count) {
    if (count) {
        memcpy(contacts->items + contacts->count, first, count * sizeof *first);
        contacts->count += count;
    }
}

/* Sets `coming` to the array that holds the next cached contacts, which may be the state's own. */
static bool gather_contacts(crm_committer *commit, crm_contact_cache **coming) {
    const crm_run *first = commit->schedule->sets.runs.items;
    crm_contact_cache *old = &commit->state->contacts;
    if (has_run_whole(commit) && first->from.contacts == 0) {
        *coming = &commit->schedule->workers.items[first->worker].island.outcome.contacts;
        return true;
    }
    if (!list_contact_changes(commit)) {
        return false;
    }
    *coming = commit->keys.count ? &commit->contacts : old;
    size_t most = old->count;
    for (size_t i = 0; i < commit->changes.count; i++) {
        most += commit->changes.items[i].count;
    }
    if (!commit->keys.count ||
        !CRM_RESERVE(crm_runtime_of(commit->schedule), commit->contacts, most)) {
        return !commit->keys.count;
    }
    size_t done = 0;
    commit->contacts.count = 0;
    for (size_t i = 0; i < commit->keys.count; i++) {
        uint32_t rank = (uint32_t)(commit->keys.items[i] >> 32);
        crm_contact_change change = commit->changes.items[(uint32_t)commit->keys.items[i]];
        size_t kept = crm_contacts_seek(old, done, rank);
        append_contacts(&commit->contacts, kept > done ? &old->items[done] : NULL, kept - done);
        append_contacts(&commit->contacts, change.first, change.count);
        done = crm_contacts_end(old, kept, rank);
    }
    append_contacts(&commit->contacts, done < old->count ? &old->items[done] : NULL,
                    old->count - done);
    return true;
}

/* Events with one time and lead are from one run, so their addresses give their order in it. */
static int compare_events(const void *left, const void *right) {
    const crm_sorted_event *a = left;
    const crm_sorted_event *b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    if (a->lead != b->lead) {
        return a->lead < b->lead ? -1 : 1;
    }
    return (a->event > b->event) - (a->event < b->event);
}

static bool sort_events(crm_committer *commit) {
    commit->sorted.count = 0;
    for (size_t i = 0; i < commit->schedule->sets.runs.count; i++) {
        const crm_run *run = &commit->schedule->sets.runs.items[i];
        carom_id lead = 0;
        for (size_t k = run->from.events; k < run->to.events; k++) {
            const crm_full_event *full = &outcome_of(commit, run)->events.items[k];
            const carom_event *event = &full->event;
            carom_id lower =
                event->other >= 0 && event->other < event->circle ? event->other : event->circle;
            bool follows = k > run->from.events && full[-1].event.time == event->time;
            lead = follows && lead > lower ? lead : lower;
            if (!CRM_PUSH(crm_runtime_of(commit->schedule), commit->sorted,
                          ((crm_sorted_event){event, event->time, lead}))) {
                return false;
            }
        }
    }
    if (commit->schedule->sets.runs.count > 1 && commit->sorted.count > 1) {
        qsort(commit->sorted.items, commit->sorted.count, sizeof(crm_sorted_event), compare_events);
    }
    return true;
}

static void append_events(crm_committer *commit, crm_event_log *events) {
    for (size_t i = 0; i < commit->schedule->sets.broad->exits.count; i++) {
        const carom_event *exit = &commit->schedule->sets.broad->exits.items[i].event;
        crm_fixture *sensor = exit->other == CAROM_NONE
                                  ? crm_fixtures_find(&commit->state->fixtures, exit->fixture)
                                  : NULL;
        if (sensor) {
            sensor->exits++;
        }
        if (commit->schedule->sets.broad->context->recorded & CAROM_EVENT_EXIT) {
            const crm_full_event *full = &commit->schedule->sets.broad->exits.items[i];
            crm_event_log_append(events, &full->event, full->v);
        }
    }
    for (size_t i = 0; i < commit->sorted.count; i++) {
        const crm_full_event *full = (const crm_full_event *)commit->sorted.items[i].event;
        crm_event_log_append(events, &full->event, full->v);
    }
}

static inline void write_motion(const crm_committer *commit, const crm_result *result) {
    crm_circles *all = &commit->state->circles;
    all->at[result->slot] = result->at;
    all->v[result->slot] = result->v;
    all->spin[result->slot] = result->spin;
    all->sleep_timer[result->slot] = result->sleep_timer;
    if (all->angle) {
        all->angle[result->slot] = result->angle;
    }
    if (all->roll && commit->schedule->sets.broad->context->has_media) {
        all->roll[result->slot] = result->roll;
    }
    if (all->image) {
        all->image[result->slot] = result->image;
    }
}

static void write_runs(void *data, crm_range range) {
    const crm_committer *commit = data;
    for (size_t i = range.first; i < range.end; i++) {
        const crm_run *run = &commit->schedule->sets.runs.items[i];
        const crm_outcome *outcome = outcome_of(commit, run);
        for (size_t k = run->from.results, reborn = run->from.reborn; k < run->to.results; k++) {
            const crm_result *result = &outcome->results.items[k];
            if (result->fate == CRM_FATE_REBORN) {
                crm_circles_put(&commit->state->circles, result->slot,
                                &outcome->reborn.items[reborn++]);
            }
            write_motion(commit, result);
        }
    }
}

static void write_sole_run(void *data, crm_range range) {
    const crm_committer *commit = data;
    const crm_run *run = commit->schedule->sets.runs.items;
    const crm_result *results = outcome_of(commit, run)->results.items + run->from.results;
    for (size_t i = range.first; i < range.end; i++) {
        write_motion(commit, &results[i]);
    }
}

static void write_results(crm_committer *commit) {
    const crm_runtime *runtime = crm_runtime_of(commit->schedule);
    const crm_run *runs = commit->schedule->sets.runs.items;
    size_t count = commit->schedule->sets.runs.count;
    if (count == 1 && runs->from.reborn == runs->to.reborn) {
        crm_parallel_for(runtime, write_sole_run, commit, runs->to.results - runs->from.results,
                         CRM_CIRCLES_A_THREAD);
    } else {
        crm_parallel_for(runtime, write_runs, commit, count, CRM_CIRCLES_A_THREAD / 4);
    }
}

/* Lists the slots of the circles that are gone, and the flippers that were pushed. */
static bool list_changes(crm_committer *commit, crm_pushes *pushes) {
    bool ok = true;
    commit->keys.count = 0;
    for (size_t i = 0; i < commit->schedule->sets.runs.count; i++) {
        const crm_run *run = &commit->schedule->sets.runs.items[i];
        const crm_outcome *outcome = outcome_of(commit, run);
        for (size_t k = run->from.results;
             (run->counts.merges || run->counts.lost) && k < run->to.results; k++) {
            const crm_result *result = &outcome->results.items[k];
            ok &= result->fate != CRM_FATE_GONE ||
                  CRM_PUSH(crm_runtime_of(commit->schedule), commit->keys, result->slot);
        }
        for (size_t k = run->from.shared; k < run->to.shared; k++) {
            const crm_shared_fixture *seen = &outcome->shared.items[k];
            ok &= !seen->pushed || CRM_PUSH(crm_runtime_of(commit->schedule), *pushes, seen->now);
        }
    }
    return ok;
}

/* The order of the runs depends on the threads, so this sum is in whole numbers. */
static double sum_virials(const crm_run *runs, size_t count) {
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        most = greater(fabs(runs[i].counts.virial), most);
    }
    if (count == 1 || most == 0 || most == INFINITY) {
        return count == 1 ? runs->counts.virial : most;
    }
    double scale = 0x1p62 / (double)count;
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (int64_t)(runs[i].counts.virial / most * scale);
    }
    return (double)sum / scale * most;
}

static void add_counts(crm_committer *commit) {
    crm_counts *counts = &commit->state->counts;
    bool limited = false;
    for (size_t i = 0; i < commit->schedule->sets.runs.count; i++) {
        const crm_run *run = &commit->schedule->sets.runs.items[i];
        counts->hits += run->counts.hits;
        counts->merges += run->counts.merges;
        counts->lost += run->counts.lost;
        limited |= run->counts.limited_steps != 0;
        for (int side = 0; side < 4; side++) {
            counts->side_events[side] += run->counts.side_events[side];
        }
        for (size_t k = run->from.tallies; k < run->to.tallies; k++) {
            crm_tally tally = outcome_of(commit, run)->tallies.items[k];
            int64_t *count = tally.type == CAROM_EVENT_HIT     ? &tally.fixture->hits
                             : tally.type == CAROM_EVENT_ENTER ? &tally.fixture->enters
                                                               : &tally.fixture->exits;
            *count += tally.count;
            if (tally.type == CAROM_EVENT_HIT) {
                crm_fixtures_wear(&commit->state->fixtures, tally.fixture, tally.count);
            }
        }
    }
    counts->limited_steps += limited;
    counts->virial +=
        sum_virials(commit->schedule->sets.runs.items, commit->schedule->sets.runs.count);
}

/* A removal moves another circle, so the slots are first turned into ranks. */
static void remove_gone(crm_circles *all, uint64_t *gone, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gone[i] |= (uint64_t)all->rank[gone[i]] << 32;
    }
    for (size_t i = 0; i < count; i++) {
        if (i + CRM_PREFETCH < count) {
            __builtin_prefetch(&all->slots.items[gone[i + CRM_PREFETCH] >> 32]);
            crm_circles_fetch(all, (uint32_t)gone[i + CRM_PREFETCH]);
        }
        crm_circles_remove(all, all->slots.items[gone[i] >> 32]);
    }
}

bool crm_commit(crm_committer *commit, crm_schedule *schedule, crm_stepper *stepper,
                crm_state *state) {
    commit->schedule = schedule;
    commit->state = state;
    crm_contact_cache *contacts = NULL;
    crm_event_log *events = &stepper->events;
    keep_standing_runs(commit);
    if (!gather_contacts(commit, &contacts) || !sort_events(commit) ||
        !list_changes(commit, &stepper->pushes)) {
        return false;
    }
    bool reported = stepper->features & CRM_USES_CONTACT_EVENTS && contacts != &state->contacts;
    size_t more = schedule->sets.broad->exits.count + commit->sorted.count +
                  (reported ? crm_count_contact_changes(&state->contacts, contacts) : 0);
    if (!crm_event_log_make_room(crm_runtime_of(schedule), events, more)) {
        return false;
    }
    append_events(commit, events);
    add_counts(commit);
    crm_contact_cache spare = state->contacts;
    state->contacts = *contacts;
    *contacts = spare;
    if (!has_run_whole(commit) || schedule->sets.broad->context->grows) {
        crm_fly_freely(schedule->sets.broad, &state->circles);
    }
    write_results(commit);
    remove_gone(&state->circles, commit->keys.items, commit->keys.count);
    if (reported) {
        crm_report_contacts(state, contacts, stepper->recorded, events);
    }
    return true;
}

void crm_committer_release(const crm_runtime *runtime, crm_committer *commit) {
    CRM_RELEASE(runtime, commit->contacts);
    CRM_RELEASE(runtime, commit->changes);
    CRM_RELEASE(runtime, commit->keys);
    CRM_RELEASE(runtime, commit->sorted);
}
