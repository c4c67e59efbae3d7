#include "step/continuous/islands/schedule.h"

#include "base/sort.h"

enum {
    RUNS_A_THREAD = 24, /* with fewer, waking it costs more than it saves */
    NODES_FETCHED = 4,  /* of each small island */
    MEMBERS_FETCHED = 8,
    RUNS_A_BATCH = 32,   /* taken by a thread at a time */
    LARGE_ISLAND = 2048, /* it gets all threads for its contacts, and is run alone */
    DOMINANT_ISLAND =
        256 /* from here, running an island twice costs more than running all with it */
};

static bool add_busy_runs(crm_schedule *schedule) {
    for (int32_t part = 0; part < schedule->sets.broad->shares_used; part++) {
        const crm_u32s *busy = &schedule->sets.broad->shares.items[part].busy;
        for (size_t i = 0; i < busy->count; i++) {
            size_t ahead = i + CRM_PREFETCH < busy->count ? i + CRM_PREFETCH : i;
            crm_fetch_node(&schedule->sets, busy->items[ahead]);
            uint32_t root = crm_partition_root(&schedule->sets, busy->items[i]);
            const crm_node *node = &schedule->sets.nodes.items[root];
            if (node->traits == (CRM_BUSY | CRM_AWAKE) && !crm_add_run(schedule, root)) {
                return false;
            }
        }
    }
    return true;
}

static size_t run_size(const crm_schedule *schedule, size_t run) {
    return schedule->sets.runs.items[run].stands
               ? schedule->sets.nodes.items[schedule->sets.runs.items[run].root].size
               : 0;
}

/* Lists the circles under a root, or all of them, in the order of their ranks. */
static bool list_members(const crm_schedule *schedule, crm_u64s *list, uint32_t root) {
    const crm_circles *all = &crm_state_of(schedule)->circles;
    size_t size = root == CRM_NOBODY ? all->count : schedule->sets.nodes.items[root].size;
    if (!CRM_RESIZE(crm_runtime_of(schedule), *list, size)) {
        return false;
    }
    uint64_t *members = list->items;
    if (size == all->count || (size > 32 && size > all->ids.count / 16)) {
        /* The id table is in order already. */
        for (size_t rank = 0; rank < all->ids.count; rank++) {
            uint32_t slot = all->slots.items[rank];
            if (slot != CRM_NO_SLOT &&
                (size == all->count || crm_partition_root(&schedule->sets, slot) == root)) {
                *members++ = (uint64_t)rank << 32 | slot;
            }
        }
        return true;
    }
    for (uint32_t i = 0, slot = root; i < size; i++, slot = schedule->sets.nodes.items[slot].next) {
        members[i] = (uint64_t)all->rank[slot] << 32 | slot;
    }
    crm_sort_keys(members, size);
    return true;
}

/* The pairs of a worker's members that do not pass each other, or NULL if memory runs out. */
static const crm_pairs *list_pairs(const crm_schedule *schedule, crm_worker *worker) {
    const crm_state *state = crm_state_of(schedule);
    const crm_pairs *all = &schedule->sets.broad->pairs;
    bool whole = worker->members.count == state->circles.count, ok = true;
    if (whole && state->kinds.count == 1) {
        return all;
    }
    worker->pairs.count = 0;
    for (size_t i = 0; whole && i < all->count; i++) {
        carom_pair pair = all->items[i];
        const crm_extras *extras = state->circles.extras;
        if (!crm_kinds_pass(state, extras[pair.a].kind, extras[pair.b].kind)) {
            ok &= CRM_PUSH(crm_runtime_of(schedule), worker->pairs, pair);
        }
    }
    for (size_t i = 0; !whole && i < worker->members.count; i++) {
        for (uint32_t number =
                 schedule->sets.nodes.items[(uint32_t)worker->members.items[i]].first_pair;
             number != CRM_NOBODY; number = schedule->sets.next_pair.items[number]) {
            ok &= CRM_PUSH(crm_runtime_of(schedule), worker->pairs, all->items[number]);
        }
    }
    return ok ? &worker->pairs : NULL;
}

/* A circle that only stays in the same sensors has cached contacts that need no writing. */
static bool has_same_contacts(const crm_island *island, uint32_t slot, size_t from, size_t count) {
    const crm_contact_cache *old = &island->context->state->contacts;
    size_t first = crm_first_contact(island->broad, slot);
    bool same = first >= old->count
                    ? count == 0
                    : crm_contacts_end(old, first, old->items[first].rank) - first == count;
    for (size_t i = 0; same && i < count; i++) {
        const crm_cached_contact *contact = &island->outcome.contacts.items[from + i];
        same = contact->type == CRM_CONTACT_SENSED &&
               crm_contact_compare(contact, &old->items[first + i]) == 0;
    }
    return same;
}

static void list_changed_contacts(crm_island *island, const crm_u64s *members) {
    const crm_state *state = island->context->state;
    const crm_contact_cache *contacts = &island->outcome.contacts;
    size_t first = island->began.contacts;
    if ((members->count == state->circles.count && first == 0) ||
        (!state->contacts.count && first == contacts->count)) {
        return;
    }
    for (size_t i = 0; i < members->count; i++) {
        uint32_t rank = (uint32_t)(members->items[i] >> 32);
        uint32_t count = (uint32_t)(crm_contacts_end(contacts, first, rank) - first);
        if (!has_same_contacts(island, (uint32_t)members->items[i], first, count)) {
            CRM_KEEP(island, island->outcome.changed, ((crm_changed_contacts){rank, count, first}));
        }
        first += count;
    }
}

/* Several threads do this at once: each writes only to its own worker and its run. */
static void run_island(const crm_schedule *schedule, crm_worker *worker, crm_run *run) {
    crm_island *island = &worker->island;
    const crm_pairs *pairs =
        list_members(schedule, &worker->members, run->root) ? list_pairs(schedule, worker) : NULL;
    island->failed |= !pairs;
    if (!island->failed && !island->crowded) {
        crm_island_build(island, &worker->members, pairs);
        crm_island_run(island);
    }
    if (!island->failed && !island->crowded) {
        crm_island_store(island);
        list_changed_contacts(island, &worker->members);
    }
    run->worker = (int32_t)(worker - schedule->workers.items);
    run->from = island->began;
    run->to = crm_outcome_end(&island->outcome);
    run->counts = island->counts;
}

static carom_status status_of(const crm_schedule *schedule) {
    for (size_t i = 0; i < schedule->workers.count; i++) {
        const crm_island *island = &schedule->workers.items[i].island;
        if (island->failed || island->crowded) {
            return island->failed ? CAROM_ERROR_MEMORY : CAROM_ERROR_LIMIT;
        }
    }
    return CAROM_OK;
}

/* Each thread starts on the runs of its own slots, and then helps the others. */
typedef struct stealing_job {
    crm_schedule *schedule;
    int32_t parts;
} stealing_job;

/* A small island's circles are scattered over many arrays, and would each be waited for in turn.
 * What a circle's rank or first cached contact leads to is fetched `later`, once those have come.
 * These are inlined since GCC drops a call that only prefetches. */
static inline __attribute__((always_inline)) void fetch_members(const crm_schedule *schedule,
                                                                size_t run, bool later) {
    const crm_broad_phase *broad = schedule->sets.broad;
    const crm_state *state = crm_state_of(schedule);
    size_t size = run < schedule->sets.runs.count ? run_size(schedule, run) : 0;
    for (uint32_t i = 0, slot = size ? schedule->sets.runs.items[run].root : 0;
         i < size && i < MEMBERS_FETCHED; i++, slot = schedule->sets.nodes.items[slot].next) {
        if (!later) {
            crm_circles_fetch(&state->circles, slot);
            __builtin_prefetch(&broad->centre.items[slot]);
            __builtin_prefetch(&broad->reach.items[slot]);
            __builtin_prefetch(&schedule->body_of.items[slot]);
        }
        if (later && broad->context->recorded) {
            __builtin_prefetch(&state->circles.ids.items[state->circles.rank[slot]]);
        }
        if (state->contacts.count && !later) {
            __builtin_prefetch(&broad->first_contact.items[slot]);
        } else if (state->contacts.count && broad->flags.items[slot] & CRM_OWNS_CONTACTS) {
            __builtin_prefetch(&state->contacts.items[broad->first_contact.items[slot]]);
            __builtin_prefetch(&state->contacts.items[broad->first_contact.items[slot] + 1]);
        }
    }
}

/* Follows the rings of a batch of islands side by side. */
static inline __attribute__((always_inline)) void fetch_nodes(const crm_schedule *schedule,
                                                              size_t first, size_t end) {
    uint32_t slots[RUNS_A_BATCH];
    for (int member = 0; member < NODES_FETCHED; member++) {
        for (size_t i = 0; i < end - first; i++) {
            slots[i] = member ? schedule->sets.nodes.items[slots[i]].next
                              : schedule->sets.runs.items[first + i].root;
            crm_fetch_node(&schedule->sets, slots[i]);
        }
    }
}

static void run_batch(crm_schedule *schedule, crm_worker *worker, size_t first, size_t end) {
    size_t widened = worker->island.outcome.widened.count;
    fetch_nodes(schedule, first, end);
    for (size_t i = first; i < end; i++) {
        size_t size = run_size(schedule, i);
        fetch_members(schedule, i + 2, false);
        if (crm_state_of(schedule)->contacts.count || schedule->sets.broad->context->recorded) {
            fetch_members(schedule, i + 1, true);
        }
        if (size > 0 && size < LARGE_ISLAND) {
            run_island(schedule, worker, &schedule->sets.runs.items[i]);
        }
    }
    crm_list_possible_conflicts(schedule, worker, widened);
}

static size_t share_start(const stealing_job *job, int32_t part) {
    const crm_schedule *schedule = job->schedule;
    return schedule->runs_done +
           crm_part_start(schedule->sets.runs.count - schedule->runs_done, part, job->parts);
}

static void run_small_islands(void *data, int32_t part) {
    const stealing_job *job = data;
    crm_worker *workers = job->schedule->workers.items;
    for (int32_t turn = 0; turn < job->parts; turn++) {
        int32_t owner = (part + turn) % job->parts;
        size_t end = share_start(job, owner + 1);
        for (size_t first = 0; (first = __atomic_fetch_add(&workers[owner].next_run, RUNS_A_BATCH,
                                                           __ATOMIC_RELAXED)) < end;) {
            run_batch(job->schedule, &workers[part], first,
                      first + RUNS_A_BATCH < end ? first + RUNS_A_BATCH : end);
        }
    }
}

static carom_status run_round(crm_schedule *schedule) {
    crm_worker *workers = schedule->workers.items;
    size_t circles = 0;
    size_t islands = 0;
    workers[0].island.threaded = crm_runtime_of(schedule)->threads > 1;
    for (size_t i = schedule->runs_done; i < schedule->sets.runs.count; i++) {
        size_t size = run_size(schedule, i);
        if (size >= LARGE_ISLAND) {
            size_t widened = workers[0].island.outcome.widened.count;
            run_island(schedule, &workers[0], &schedule->sets.runs.items[i]);
            crm_list_possible_conflicts(schedule, &workers[0], widened);
        } else {
            circles += size;
            islands += size > 0;
        }
    }
    workers[0].island.threaded = false;
    stealing_job job = {schedule,
                        crm_parts(crm_runtime_of(schedule), islands > RUNS_A_BATCH ? circles : 0,
                                  2 * (size_t)RUNS_A_THREAD)};
    for (int32_t part = 0; part < job.parts; part++) {
        workers[part].next_run = share_start(&job, part);
    }
    crm_parallel(crm_runtime_of(schedule), run_small_islands, &job, job.parts);
    return status_of(schedule);
}

/* An island that holds much of the world takes in all that is awake, so that it is run only once.
 */
static bool let_dominant_island_absorb(crm_schedule *schedule) {
    size_t count = crm_state_of(schedule)->circles.count;
    for (size_t i = 0; i < schedule->sets.runs.count; i++) {
        size_t size = run_size(schedule, i);
        if (size >= DOMINANT_ISLAND && size >= count / 4 && size < count) {
            uint32_t root = crm_partition_join_all(&schedule->sets, false);
            return root == CRM_NOBODY || crm_add_run(schedule, root);
        }
    }
    return true;
}

static bool join_everything(crm_schedule *schedule) {
    crm_partition_join_all(&schedule->sets, true);
    return !crm_state_of(schedule)->circles.count || crm_add_run(schedule, 0);
}

/* Whether retries have cost more than one run of everything would. */
static bool too_tangled(const crm_schedule *schedule, size_t *retried) {
    size_t looks = 0;
    for (size_t i = 0; i < schedule->workers.count; i++) {
        looks += schedule->workers.items[i].looked_at;
    }
    for (size_t i = schedule->runs_done; i < schedule->sets.runs.count; i++) {
        *retried += run_size(schedule, i);
    }
    return looks > crm_most_looks(schedule) ||
           *retried > crm_state_of(schedule)->circles.count + 64;
}

static bool make_workers(crm_schedule *schedule) {
    const crm_context *context = schedule->sets.broad->context;
    size_t known = schedule->body_of.count;
    if (!CRM_RESIZE(crm_runtime_of(schedule), schedule->body_of,
                    crm_state_of(schedule)->circles.count)) {
        return false;
    }
    for (; known < schedule->body_of.count; known++) {
        schedule->body_of.items[known] = CRM_NOBODY;
    }
    if (!CRM_EXTEND(crm_runtime_of(schedule), schedule->workers,
                    crm_runtime_of(schedule)->threads)) {
        return false;
    }
    for (size_t i = 0; i < schedule->workers.count; i++) {
        crm_worker *worker = &schedule->workers.items[i];
        crm_island *island = &worker->island;
        island->context = context;
        island->runtime = context->runtime;
        island->broad = schedule->sets.broad;
        island->body_of = schedule->body_of.items;
        island->failed = island->crowded = false;
        worker->possible_conflicts.count = worker->looked_at = 0;
        crm_outcome_clear(&island->outcome);
    }
    schedule->sets.runs.count = schedule->runs_done = schedule->possible_conflicts.count = 0;
    return true;
}

static carom_status run_whole(crm_schedule *schedule) {
    crm_worker *worker = schedule->workers.items;
    if (!CRM_PUSH(crm_runtime_of(schedule), schedule->sets.runs,
                  ((crm_run){.root = CRM_NOBODY, .stands = true}))) {
        return CAROM_ERROR_MEMORY;
    }
    worker->island.threaded = crm_runtime_of(schedule)->threads > 1;
    run_island(schedule, worker, schedule->sets.runs.items);
    return status_of(schedule);
}

carom_status crm_schedule_run(crm_schedule *schedule, const crm_broad_phase *broad) {
    schedule->sets.broad = broad;
    if (!make_workers(schedule)) {
        return CAROM_ERROR_MEMORY;
    }
    if (broad->whole) {
        return run_whole(schedule);
    }
    bool ok = crm_partition_build(&schedule->sets) && add_busy_runs(schedule) &&
              let_dominant_island_absorb(schedule);
    size_t retried = 0;
    while (ok && schedule->runs_done < schedule->sets.runs.count) {
        carom_status status = run_round(schedule);
        if (status != CAROM_OK) {
            return status;
        }
        size_t done = schedule->sets.runs.count;
        ok = crm_join_conflicts(schedule);
        schedule->runs_done = done;
        if (ok && too_tangled(schedule, &retried)) {
            ok = join_everything(schedule);
        }
    }
    return ok ? CAROM_OK : CAROM_ERROR_MEMORY;
}

void crm_schedule_release(const crm_runtime *runtime, crm_schedule *schedule) {
    for (size_t i = 0; i < schedule->workers.count; i++) {
        crm_worker *worker = &schedule->workers.items[i];
        worker->island.runtime = runtime;
        crm_island_release(&worker->island);
        CRM_RELEASE(runtime, worker->members);
        CRM_RELEASE(runtime, worker->pairs);
        CRM_RELEASE(runtime, worker->possible_conflicts);
    }
    crm_partition_release(runtime, &schedule->sets);
    CRM_RELEASE(runtime, schedule->workers);
    CRM_RELEASE(runtime, schedule->body_of);
    CRM_RELEASE(runtime, schedule->possible_conflicts);
    CRM_RELEASE(runtime, schedule->keys);
}
