/* Islands that may have affected each other after all. */
#include "base/sort.h"
#include "step/continuous/islands/schedule.h"
#include "step/dynamics/merge.h"

/* If two widened bounds touch, the one that grew more finds the other by looking as far
 * again. */
static double search_radius(const crm_schedule *schedule, crm_widened_bound bound) {
    return 2 * bound.reach - schedule->sets.broad->reach.items[bound.slot];
}

static void look_round(const crm_schedule *schedule, crm_worker *worker, crm_widened_bound bound) {
    const crm_state *state = crm_state_of(schedule);
    const crm_extras *extras = state->circles.extras;
    uint32_t root = crm_partition_root(&schedule->sets, bound.slot);
    if (schedule->sets.broad->reach.items[bound.slot] < 0 ||
        schedule->sets.nodes.items[root].size == state->circles.count ||
        worker->looked_at > crm_most_looks(schedule)) {
        return;
    }
    worker->island.found.count = 0;
    worker->island.failed |=
        crm_index_query(schedule->sets.broad->index, schedule->sets.broad->centre.items[bound.slot],
                        search_radius(schedule, bound), &worker->island.found) != CAROM_OK;
    worker->looked_at += worker->island.found.count;
    for (size_t k = 0; k < worker->island.found.count; k++) {
        uint32_t other = worker->island.found.items[k];
        /* A merge or a `then` may change a kind. */
        bool matters = state->kinds.count == 1 || schedule->sets.broad->any_merging ||
                       schedule->sets.broad->context->features & CRM_USES_THEN ||
                       !crm_kinds_pass(state, extras[bound.slot].kind, extras[other].kind);
        if (matters && crm_partition_root(&schedule->sets, other) != root) {
            CRM_KEEP(&worker->island, worker->possible_conflicts,
                     ((carom_pair){bound.slot, other}));
        }
    }
}

void crm_list_possible_conflicts(const crm_schedule *schedule, crm_worker *worker, size_t first) {
    const crm_outcome *outcome = &worker->island.outcome;
    for (; schedule->sets.broad->any_company && first < outcome->widened.count;
         first += CRM_INDEX_BATCH) {
        const crm_widened_bound *widened = outcome->widened.items + first;
        size_t left = outcome->widened.count - first;
        size_t count = left < CRM_INDEX_BATCH ? left : CRM_INDEX_BATCH;
        vec at[CRM_INDEX_BATCH];
        double r[CRM_INDEX_BATCH];
        for (size_t i = 0; i < count; i++) {
            at[i] = schedule->sets.broad->centre.items[widened[i].slot];
            /* A fast circle's search is too wide to fetch. */
            r[i] = lesser(search_radius(schedule, widened[i]),
                          2 * fabs(schedule->sets.broad->reach.items[widened[i].slot]));
        }
        crm_index_prefetch(schedule->sets.broad->index, at, r, count);
        for (size_t i = 0; i < count; i++) {
            look_round(schedule, worker, widened[i]);
        }
    }
}

static bool gather_widened_bounds(crm_schedule *schedule) {
    for (size_t i = schedule->runs_done; i < schedule->sets.runs.count; i++) {
        const crm_run *run = &schedule->sets.runs.items[i];
        for (size_t k = run->from.widened; run->stands && k < run->to.widened; k++) {
            crm_widened_bound bound =
                schedule->workers.items[run->worker].island.outcome.widened.items[k];
            crm_node *node = &schedule->sets.nodes.items[bound.slot];
            node->reach = greater(node->reach, bound.reach);
        }
    }
    for (size_t i = 0; i < schedule->workers.count; i++) {
        crm_pairs *possible_conflicts = &schedule->workers.items[i].possible_conflicts;
        for (size_t k = 0; k < possible_conflicts->count; k++) {
            if (!CRM_PUSH(crm_runtime_of(schedule), schedule->possible_conflicts,
                          possible_conflicts->items[k])) {
                return false;
            }
        }
        possible_conflicts->count = 0;
    }
    return true;
}

static double widest_reach(const crm_schedule *schedule, uint32_t slot) {
    double widened = schedule->sets.flags.items[slot] & CRM_HAS_NODE
                         ? schedule->sets.nodes.items[slot].reach
                         : 0;
    return greater(widened, schedule->sets.broad->reach.items[slot]);
}

static inline __attribute__((always_inline)) void fetch_bound(const crm_schedule *schedule,
                                                              uint32_t slot) {
    __builtin_prefetch(&schedule->sets.broad->centre.items[slot]);
    __builtin_prefetch(&schedule->sets.broad->reach.items[slot]);
    __builtin_prefetch(&schedule->sets.nodes.items[slot].reach);
}

/* Pairs that are cleared stay on the list, since either may be widened further in a later round. */
static bool join_conflicting_pairs(crm_schedule *schedule) {
    size_t kept = 0;
    for (size_t i = 0; i < schedule->possible_conflicts.count; i++) {
        carom_pair pair = schedule->possible_conflicts.items[i];
        if (i + CRM_PREFETCH < schedule->possible_conflicts.count) {
            fetch_bound(schedule, schedule->possible_conflicts.items[i + CRM_PREFETCH].a);
            fetch_bound(schedule, schedule->possible_conflicts.items[i + CRM_PREFETCH].b);
        }
        vec offset = vec_nearest_image(vec_sub(schedule->sets.broad->centre.items[pair.a],
                                               schedule->sets.broad->centre.items[pair.b]),
                                       schedule->sets.broad->context->period);
        if (!crm_touches(offset, widest_reach(schedule, pair.a) + widest_reach(schedule, pair.b))) {
            schedule->possible_conflicts.items[kept++] = pair;
        } else if (!crm_add_run(schedule, crm_partition_join(&schedule->sets, pair.a, pair.b))) {
            return false;
        }
    }
    schedule->possible_conflicts.count = kept;
    return true;
}

/* Sorts by fixture, and then puts first the islands that have changed it. */
static bool list_sharer(crm_schedule *schedule, carom_id fixture, bool changed, uint32_t slot) {
    uint64_t place = crm_fixtures_seek(&crm_state_of(schedule)->fixtures, fixture);
    return CRM_PUSH(crm_runtime_of(schedule), schedule->keys,
                    place << 33 | (uint64_t)!changed << 32 | slot);
}

/* What rests on a fixture that breaks depends on it, even in an island that sleeps. */
static bool list_resting_sharers(crm_schedule *schedule) {
    const crm_state *state = crm_state_of(schedule);
    for (size_t i = 0; i < state->contacts.count; i++) {
        const crm_cached_contact *contact = &state->contacts.items[i];
        const crm_fixture *fixture = contact->type == CRM_CONTACT_PIECE
                                         ? crm_fixtures_find(&state->fixtures, contact->other)
                                         : NULL;
        uint32_t slot = state->circles.slots.items[contact->rank];
        if (fixture && fixture->def.breaks_after && slot != CRM_NO_SLOT &&
            !list_sharer(schedule, fixture->id, false, slot)) {
            return false;
        }
    }
    return true;
}

/* Lists the islands that depend on each shared fixture. */
static bool list_sharing_runs(crm_schedule *schedule, size_t done) {
    bool worn = false;
    schedule->keys.count = 0;
    for (size_t i = 0; i < done; i++) {
        const crm_run *run = &schedule->sets.runs.items[i];
        for (size_t k = run->from.shared; run->stands && k < run->to.shared; k++) {
            const crm_shared_fixture *seen =
                &schedule->workers.items[run->worker].island.outcome.shared.items[k];
            worn |= seen->changed && seen->now.fixture->def.breaks_after;
            if (!list_sharer(schedule, seen->now.fixture->id, seen->changed, run->root)) {
                return false;
            }
        }
    }
    if (worn && !list_resting_sharers(schedule)) {
        return false;
    }
    crm_sort_keys(schedule->keys.items, schedule->keys.count);
    return true;
}

static bool join_round_fixtures(crm_schedule *schedule, size_t done) {
    if (!crm_state_of(schedule)->fixtures.movers.count &&
        !(schedule->sets.broad->context->features & CRM_USES_BREAKING)) {
        return true;
    }
    if (!list_sharing_runs(schedule, done)) {
        return false;
    }
    const uint64_t *keys = schedule->keys.items;
    for (size_t first = 0, i = 1; i < schedule->keys.count; i++) {
        first = keys[i] >> 33 == keys[first] >> 33 ? first : i;
        bool pushed = !(keys[first] >> 32 & 1);
        if (first != i && pushed &&
            !crm_add_run(schedule, crm_partition_join(&schedule->sets, (uint32_t)keys[first],
                                                      (uint32_t)keys[i]))) {
            return false;
        }
    }
    return true;
}

bool crm_join_conflicts(crm_schedule *schedule) {
    return gather_widened_bounds(schedule) &&
           join_round_fixtures(schedule, schedule->sets.runs.count) &&
           join_conflicting_pairs(schedule);
}
