/* Groups, as a forest of sets that can be joined. */
#include "step/continuous/plan.h"

static crm_node *plant(crm_continuous *plan, uint32_t slot) {
    uint8_t *flags = &plan->flags.items[slot];
    if (!(*flags & CRM_HAS_NODE)) {
        *flags |= CRM_HAS_NODE;
        uint32_t first_tie =
            *flags & CRM_OWNS_TIES ? plan->nodes.items[slot].first_tie : CRM_NOBODY;
        plan->nodes.items[slot] = (crm_node){.parent = slot,
                                             .next = slot,
                                             .first_pair = CRM_NOBODY,
                                             .first_tie = first_tie,
                                             .size = 1,
                                             .run = CRM_NOBODY,
                                             .traits = *flags & CRM_RESTING ? 0 : CRM_AWAKE};
    }
    return &plan->nodes.items[slot];
}

static void cancel_run(crm_continuous *plan, crm_node *root) {
    if (root->run != CRM_NOBODY) {
        plan->runs.items[root->run].stands = false;
        root->run = CRM_NOBODY;
    }
}

static uint32_t join(crm_continuous *plan, uint32_t a, uint32_t b) {
    crm_node *nodes = plan->nodes.items;
    plant(plan, a);
    plant(plan, b);
    a = crm_forest_root(plan, a);
    b = crm_forest_root(plan, b);
    if (a == b) {
        return a;
    }
    uint32_t root = nodes[a].size < nodes[b].size ? b : a;
    crm_node *larger = &nodes[root];
    crm_node *smaller = &nodes[a + b - root];
    uint32_t next = larger->next;
    larger->next = smaller->next;
    smaller->next = next;
    smaller->parent = root;
    larger->size += smaller->size;
    larger->traits |= smaller->traits;
    cancel_run(plan, larger);
    cancel_run(plan, smaller);
    return root;
}

static void plant_pair(crm_continuous *plan, uint32_t number) {
    carom_pair pair = plan->pairs.items[number];
    uint32_t root = join(plan, pair.a, pair.b);
    crm_node *first = &plan->nodes.items[pair.a];
    plan->nodes.items[root].traits |= plan->heat.items[number] != CRM_PAIR_QUIET ? CRM_BUSY : 0;
    plan->next_pair.items[number] = first->first_pair;
    first->first_pair = number;
    first->pairs++;
}

static void plant_deferred(crm_continuous *plan, uint32_t slot) {
    if ((plan->flags.items[slot] & (CRM_DEFERRED | CRM_HAS_NODE)) == CRM_DEFERRED) {
        plant_pair(plan, plan->deferred.items[slot]);
    }
}

uint32_t crm_forest_join(crm_continuous *plan, uint32_t a, uint32_t b) {
    plant_deferred(plan, a);
    plant_deferred(plan, b);
    return join(plan, a, b);
}

uint32_t crm_forest_join_all(crm_continuous *plan, bool idle_too) {
    uint32_t root = CRM_NOBODY;
    for (uint32_t slot = 0; slot < plan->state->circles.count; slot++) {
        if (idle_too || (!(plan->flags.items[slot] & CRM_RESTING) && plan->reach.items[slot] > 0)) {
            root = crm_forest_join(plan, root == CRM_NOBODY ? slot : root, slot);
            plan->nodes.items[root].traits |= CRM_BUSY;
        }
    }
    return root;
}

/* Each thread grows the trees of its own run of slots, and writes to no others. */
typedef struct plot {
    crm_continuous *plan;
    crm_worker *worker;
    uint32_t first, count;
} plot;

static bool is_inside(const plot *own, uint32_t slot) {
    return slot - own->first < own->count;
}

/* Lists the pairs that lie in the plot, and those that begin in it and end in another. Flags the
 * circles that are in any. */
static void sort_pairs(const plot *shared) {
    const plot own = *shared;
    const carom_pair *pairs = own.plan->pairs.items;
    const uint8_t *heat = own.plan->heat.items;
    uint8_t *flags = own.plan->flags.items;
    for (uint32_t i = 0, count = (uint32_t)own.plan->pairs.count; i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        int ends = is_inside(&own, a) + is_inside(&own, b);
        if (ends == 0 || heat[i] == CRM_PAIR_PASSES) {
            continue;
        }
        if (ends == 1) {
            flags[is_inside(&own, a) ? a : b] |= CRM_PAIRED | CRM_INVOLVED;
            if (is_inside(&own, a)) {
                CRM_KEEP(&own.worker->group, own.worker->outer, i);
            }
            continue;
        }
        int mark = CRM_PAIRED | (heat[i] >= CRM_PAIR_BUSY) * CRM_INVOLVED;
        flags[a] |= (uint8_t)(mark | (flags[a] & CRM_PAIRED) * (CRM_INVOLVED / CRM_PAIRED));
        flags[b] |= (uint8_t)(mark | (flags[b] & CRM_PAIRED) * (CRM_INVOLVED / CRM_PAIRED));
        CRM_KEEP(&own.worker->group, own.worker->inner, i);
    }
}

/* In a gas, most groups are one quiet pair, and matter only if a stray comes by. */
static void defer_quiet_pairs(crm_continuous *plan, crm_u32s *inner) {
    const carom_pair *pairs = plan->pairs.items;
    uint8_t *flags = plan->flags.items;
    uint32_t *deferred = plan->deferred.items;
    uint32_t *numbers = inner->items;
    size_t kept = 0;
    for (size_t i = 0, count = inner->count; i < count; i++) {
        uint32_t number = numbers[kept] = numbers[i];
        carom_pair pair = pairs[number];
        bool alone = !((flags[pair.a] | flags[pair.b]) & (CRM_INVOLVED | CRM_HAS_NODE));
        flags[pair.a] |= (uint8_t)(alone * CRM_DEFERRED);
        flags[pair.b] |= (uint8_t)(alone * CRM_DEFERRED);
        deferred[pair.a] = deferred[pair.b] = number;
        kept += !alone;
    }
    inner->count = kept;
}

static void plant_pairs(crm_continuous *plan, const crm_u32s *numbers) {
    for (size_t i = 0; i < numbers->count; i++) {
        size_t ahead = i + CRM_PAIRS_AHEAD < numbers->count ? i + CRM_PAIRS_AHEAD : i;
        carom_pair soon = plan->pairs.items[numbers->items[ahead]];
        crm_fetch_node(plan, soon.a);
        crm_fetch_node(plan, soon.b);
        plant_pair(plan, numbers->items[i]);
    }
}

/* Each busy group has a busy circle or a busy pair. This keeps one member for each, or a few. */
static void list_busy_groups(crm_continuous *plan, crm_worker *worker) {
    size_t kept = 0;
    for (size_t i = 0; i < worker->inner.count; i++) {
        if (plan->heat.items[worker->inner.items[i]] != CRM_PAIR_QUIET) {
            CRM_KEEP(&worker->group, worker->busy, plan->pairs.items[worker->inner.items[i]].a);
        }
    }
    for (size_t i = 0; i < worker->busy.count; i++) {
        uint32_t root = crm_forest_root(plan, worker->busy.items[i]);
        worker->busy.items[kept] = root;
        kept += !kept || worker->busy.items[kept - 1] != root;
    }
    worker->busy.count = kept;
}

static void grow_plot(void *data, int32_t part) {
    crm_continuous *plan = data;
    size_t count = plan->state->circles.count;
    size_t first = crm_part_start(count, part, plan->plots);
    crm_worker *worker = &plan->workers.items[part];
    plot own = {plan, worker, (uint32_t)first,
                (uint32_t)(crm_part_start(count, part + 1, plan->plots) - first)};
    for (size_t i = 0; i < worker->busy.count; i++) {
        plant(plan, worker->busy.items[i])->traits |= CRM_BUSY;
    }
    worker->inner.count = worker->outer.count = 0;
    if (plan->pairs.count) {
        sort_pairs(&own);
        defer_quiet_pairs(plan, &worker->inner);
        plant_pairs(plan, &worker->inner);
        list_busy_groups(plan, worker);
    }
}

bool crm_forest_grow(crm_continuous *plan) {
    crm_worker *workers = plan->workers.items;
    bool ok = CRM_RESIZE(plan->runtime, plan->next_pair, plan->pairs.count) &&
              CRM_RESERVE(plan->runtime, plan->deferred, plan->state->circles.count);
    if (!ok) {
        return false;
    }
    plan->runs.count = plan->runs_done = 0;
    crm_parallel(plan->runtime, grow_plot, plan, plan->plots);
    for (crm_worker *worker = workers; worker < workers + plan->plots; worker++) {
        plant_pairs(plan, &worker->outer);
        for (size_t i = 0; i < worker->outer.count; i++) {
            CRM_KEEP(&worker->group, worker->busy, plan->pairs.items[worker->outer.items[i]].a);
        }
        ok &= !worker->group.failed;
    }
    return ok;
}
