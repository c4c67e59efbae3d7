#include "base/sort.h"
#include "step/continuous/plan.h"
#include "step/merge.h"

enum {
    RUNS_A_THREAD = 24, /* with fewer, waking it costs more than it saves */
    MEMBERS_FETCHED = 4,
    RUNS_AHEAD = 2,
    RUNS_A_BATCH = 32,   /* taken by a thread at a time */
    LARGE_GROUP = 2048,  /* it gets all threads for its contacts, and is run alone */
    DOMINANT_GROUP = 256 /* from here, running a group twice costs more than running all with it */
};

static bool add_run(crm_continuous *plan, uint32_t slot) {
    uint32_t root = crm_forest_root(plan, slot);
    crm_node *node = &plan->nodes.items[root];
    if (node->run != CRM_NOBODY) {
        return true;
    }
    if (!CRM_RESERVE(plan->runtime, plan->runs, plan->runs.count + 1)) {
        return false;
    }
    node->run = (uint32_t)plan->runs.count;
    crm_run *run = &plan->runs.items[plan->runs.count++];
    run->root = root;
    run->stands = true;
    return true;
}

static bool add_busy_runs(crm_continuous *plan) {
    for (int32_t part = 0; part < plan->plots; part++) {
        const crm_u32s *busy = &plan->workers.items[part].busy;
        for (size_t i = 0; i < busy->count; i++) {
            size_t ahead = i + CRM_PAIRS_AHEAD < busy->count ? i + CRM_PAIRS_AHEAD : i;
            crm_fetch_node(plan, busy->items[ahead]);
            uint32_t root = crm_forest_root(plan, busy->items[i]);
            const crm_node *node = &plan->nodes.items[root];
            if (node->traits == (CRM_BUSY | CRM_AWAKE) && !add_run(plan, root)) {
                return false;
            }
        }
    }
    return true;
}

static size_t run_size(const crm_continuous *plan, size_t run) {
    return plan->runs.items[run].stands ? plan->nodes.items[plan->runs.items[run].root].size : 0;
}

/* Each thread starts on the runs whose circles it surveyed, and then helps the others. */
typedef struct errand {
    crm_continuous *plan;
    int32_t parts;
} errand;

/* A small group's circles are scattered over many arrays, and would each be waited for in turn. It
 * is inlined since GCC drops a call that only prefetches. */
static inline __attribute__((always_inline)) void fetch_members(const crm_continuous *plan,
                                                                size_t run) {
    const crm_circles *all = &plan->state->circles;
    size_t size = run < plan->runs.count ? run_size(plan, run) : 0;
    for (uint32_t i = 0, slot = size ? plan->runs.items[run].root : 0;
         i < size && i < MEMBERS_FETCHED; i++, slot = plan->nodes.items[slot].next) {
        const void *places[] = {
            &all->at[slot],           &all->v[slot],           &all->r[slot],
            &all->mass[slot],         &all->spin[slot],        &all->gravity_scale[slot],
            &all->rank[slot],         &all->extras[slot],      &plan->reach_at.items[slot],
            &plan->reach.items[slot], &all->extras[slot].kind, &all->calm[slot]};
        for (size_t k = 0; k < sizeof places / sizeof *places; k++) {
            __builtin_prefetch(places[k]);
        }
    }
}

static inline __attribute__((always_inline)) void fetch_roots(const crm_continuous *plan,
                                                              size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        crm_fetch_node(plan, plan->runs.items[i].root);
    }
    for (size_t i = first; i < end; i++) {
        crm_fetch_node(plan, plan->nodes.items[plan->runs.items[i].root].next);
    }
}

static void run_batch(crm_continuous *plan, crm_worker *worker, size_t first, size_t end) {
    size_t strays = worker->group.outcome.strays.count;
    fetch_roots(plan, first, end);
    for (size_t i = first; i < end; i++) {
        size_t size = run_size(plan, i);
        fetch_members(plan, i + RUNS_AHEAD);
        if (size > 0 && size < LARGE_GROUP) {
            crm_muster(plan, worker, &plan->runs.items[i]);
        }
    }
    crm_list_suspects(plan, worker, strays);
}

static size_t share_start(const errand *job, int32_t part) {
    const crm_continuous *plan = job->plan;
    return plan->runs_done + crm_part_start(plan->runs.count - plan->runs_done, part, job->parts);
}

static void run_small_groups(void *data, int32_t part) {
    const errand *job = data;
    crm_worker *workers = job->plan->workers.items;
    for (int32_t turn = 0; turn < job->parts; turn++) {
        int32_t owner = (part + turn) % job->parts;
        size_t end = share_start(job, owner + 1);
        for (size_t first = 0; (first = __atomic_fetch_add(&workers[owner].next_run, RUNS_A_BATCH,
                                                           __ATOMIC_RELAXED)) < end;) {
            run_batch(job->plan, &workers[part], first,
                      first + RUNS_A_BATCH < end ? first + RUNS_A_BATCH : end);
        }
    }
}

static carom_status run_round(crm_continuous *plan) {
    crm_worker *workers = plan->workers.items;
    size_t circles = 0;
    size_t groups = 0;
    workers[0].group.threaded = true;
    for (size_t i = plan->runs_done; i < plan->runs.count; i++) {
        size_t size = run_size(plan, i);
        if (size >= LARGE_GROUP) {
            size_t strays = workers[0].group.outcome.strays.count;
            crm_muster(plan, &workers[0], &plan->runs.items[i]);
            crm_list_suspects(plan, &workers[0], strays);
        } else {
            circles += size;
            groups += size > 0;
        }
    }
    workers[0].group.threaded = false;
    errand job = {plan, crm_parts(plan->runtime, groups > RUNS_A_BATCH ? circles : 0,
                                  2 * (size_t)RUNS_A_THREAD)};
    for (int32_t part = 0; part < job.parts; part++) {
        workers[part].next_run = share_start(&job, part);
    }
    crm_parallel(plan->runtime, run_small_groups, &job, job.parts);
    for (size_t i = 0; i < plan->workers.count; i++) {
        if (workers[i].group.failed || workers[i].crowded) {
            return workers[i].group.failed ? CAROM_ERROR_MEMORY : CAROM_ERROR_LIMIT;
        }
    }
    return CAROM_OK;
}

static bool gather_strays(crm_continuous *plan) {
    for (size_t i = plan->runs_done; i < plan->runs.count; i++) {
        const crm_run *run = &plan->runs.items[i];
        for (size_t k = run->from.strays; run->stands && k < run->to.strays; k++) {
            crm_stray stray = plan->workers.items[run->worker].group.outcome.strays.items[k];
            crm_node *node = &plan->nodes.items[stray.slot];
            node->reach = greater(node->reach, stray.reach);
        }
    }
    for (size_t i = 0; i < plan->workers.count; i++) {
        crm_pairs *suspects = &plan->workers.items[i].suspects;
        for (size_t k = 0; k < suspects->count; k++) {
            if (!CRM_PUSH(plan->runtime, plan->suspects, suspects->items[k])) {
                return false;
            }
        }
        suspects->count = 0;
    }
    return true;
}

static double widest_reach(const crm_continuous *plan, uint32_t slot) {
    double strayed = plan->flags.items[slot] & CRM_HAS_NODE ? plan->nodes.items[slot].reach : 0;
    return greater(strayed, plan->reach.items[slot]);
}

/* Suspects that are cleared stay on the list, since either may stray further in a later round. */
static bool join_strays(crm_continuous *plan) {
    size_t kept = 0;
    for (size_t i = 0; i < plan->suspects.count; i++) {
        carom_pair pair = plan->suspects.items[i];
        vec offset =
            vec_nearest_image(vec_sub(plan->reach_at.items[pair.a], plan->reach_at.items[pair.b]),
                              plan->setting.period);
        if (!crm_touches(offset, widest_reach(plan, pair.a) + widest_reach(plan, pair.b))) {
            plan->suspects.items[kept++] = pair;
        } else if (!add_run(plan, crm_forest_join(plan, pair.a, pair.b))) {
            return false;
        }
    }
    plan->suspects.count = kept;
    return true;
}

/* Lists, by fixture, the runs that have seen each flipper; one that pushed it comes first. */
static bool list_flipper_runs(crm_continuous *plan, size_t done) {
    plan->keys.count = 0;
    for (size_t i = 0; i < done; i++) {
        const crm_run *run = &plan->runs.items[i];
        for (size_t k = run->from.flippers; run->stands && k < run->to.flippers; k++) {
            const crm_flipper_seen *seen =
                &plan->workers.items[run->worker].group.outcome.flippers.items[k];
            uint64_t place = crm_fixtures_seek(&plan->state->fixtures, seen->now.fixture->id);
            if (!CRM_PUSH(plan->runtime, plan->keys,
                          place << 33 | (uint64_t)!seen->pushed << 32 | run->root)) {
                return false;
            }
        }
    }
    crm_sort_keys(plan->keys.items, plan->keys.count);
    return true;
}

static bool join_round_flippers(crm_continuous *plan, size_t done) {
    if (!plan->state->fixtures.movers.count) {
        return true;
    }
    if (!list_flipper_runs(plan, done)) {
        return false;
    }
    const uint64_t *keys = plan->keys.items;
    for (size_t first = 0, i = 1; i < plan->keys.count; i++) {
        first = keys[i] >> 33 == keys[first] >> 33 ? first : i;
        bool pushed = !(keys[first] >> 32 & 1);
        if (first != i && pushed &&
            !add_run(plan, crm_forest_join(plan, (uint32_t)keys[first], (uint32_t)keys[i]))) {
            return false;
        }
    }
    return true;
}

/* A group that holds much of the world takes in all that is awake, so that it is run only once. */
static bool let_dominant_group_absorb(crm_continuous *plan) {
    size_t count = plan->state->circles.count;
    for (size_t i = 0; i < plan->runs.count; i++) {
        size_t size = run_size(plan, i);
        if (size >= DOMINANT_GROUP && size >= count / 4 && size < count) {
            uint32_t root = crm_forest_join_all(plan, false);
            return root == CRM_NOBODY || add_run(plan, root);
        }
    }
    return true;
}

static bool join_everything(crm_continuous *plan) {
    crm_forest_join_all(plan, true);
    return !plan->state->circles.count || add_run(plan, 0);
}

static bool too_tangled(const crm_continuous *plan, size_t *rerun) {
    size_t looks = 0;
    for (size_t i = 0; i < plan->workers.count; i++) {
        looks += plan->workers.items[i].looked_at;
    }
    for (size_t i = plan->runs_done; i < plan->runs.count; i++) {
        *rerun += run_size(plan, i);
    }
    return looks > crm_most_looks(plan) || *rerun > plan->state->circles.count + 64;
}

carom_status crm_run_rounds(crm_continuous *plan) {
    plan->suspects.count = 0;
    bool ok = crm_forest_grow(plan) &&
              (plan->linked ? add_busy_runs(plan) && let_dominant_group_absorb(plan)
                            : join_everything(plan));
    size_t rerun = 0;
    while (ok && plan->runs_done < plan->runs.count) {
        carom_status status = run_round(plan);
        if (status != CAROM_OK) {
            return status;
        }
        size_t done = plan->runs.count;
        ok = gather_strays(plan) && join_round_flippers(plan, done) && join_strays(plan);
        plan->runs_done = done;
        if (ok && too_tangled(plan, &rerun)) {
            ok = join_everything(plan);
        }
    }
    return ok ? CAROM_OK : CAROM_ERROR_MEMORY;
}
