/* Takes one group of the forest through a worker. Several threads do this at once: each writes only
 * to its own worker, its run, and the `body` of its members' nodes. */
#include "base/sort.h"
#include "step/continuous/errand.h"
#include "step/continuous/links.h"
#include "step/continuous/plan.h"
#include "step/continuous/run.h"

#include <stdlib.h>

static bool list_members(const crm_continuous *plan, crm_worker *worker, uint32_t root) {
    const crm_circles *all = &plan->state->circles;
    size_t size = plan->nodes.items[root].size;
    if (!CRM_RESIZE(plan->runtime, worker->members, size)) {
        return false;
    }
    uint64_t *members = worker->members.items;
    if (size > 32 && size > all->ids.count / 16) {
        /* The ledger is in order already. */
        for (size_t rank = 0; rank < all->ids.count; rank++) {
            uint32_t slot = all->slots.items[rank];
            if (slot != CRM_NO_SLOT &&
                (size == all->count || crm_forest_root(plan, slot) == root)) {
                *members++ = (uint64_t)rank << 32 | slot;
            }
        }
        return true;
    }
    for (uint32_t i = 0, slot = root; i < size; i++, slot = plan->nodes.items[slot].next) {
        members[i] = (uint64_t)all->rank[slot] << 32 | slot;
    }
    crm_sort_keys(members, size);
    return true;
}

typedef struct roll_call {
    const crm_continuous *plan;
    const uint64_t *members;
} roll_call;

static uint32_t *add_bodies(crm_group *group, const void *data, size_t from, size_t to,
                            uint32_t *flagged) {
    const roll_call *call = data;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        crm_node *node = &call->plan->nodes.items[(uint32_t)call->members[body]];
        node->body = body;
        group->starts.items[body] = node->pairs;
        crm_group_add_body(group, body, (uint32_t)call->members[body]);
    }
    return flagged;
}

static int compare_pairings(const void *left, const void *right) {
    uint32_t a = ((const crm_pairing *)left)->body[1];
    uint32_t b = ((const crm_pairing *)right)->body[1];
    return (a > b) - (a < b);
}

static void list_partners(const crm_continuous *plan, uint32_t body, const crm_node *node,
                          crm_pairing *first) {
    bool few = node->pairs <= 32;
    crm_pairing *end = first;
    for (uint32_t i = node->first_pair; i != CRM_NOBODY; i = plan->next_pair.items[i]) {
        uint32_t other = plan->nodes.items[plan->pairs.items[i].b].body;
        crm_pairing *at = end++;
        for (; few && at > first && at[-1].body[1] > other; at--) {
            *at = at[-1];
        }
        *at = (crm_pairing){{body, other}, NULL};
    }
    if (!few) {
        qsort(first, node->pairs, sizeof *first, compare_pairings);
    }
}

/* The place after a member's last tie. */
static size_t ties_end(const crm_ties *ties, size_t first, uint64_t member) {
    while (first < ties->count && ties->items[first].rank == member >> 32) {
        first++;
    }
    return first;
}

/* Flags the bodies that have ties to fixtures. */
static uint32_t *add_pairings(crm_group *group, const void *data, size_t from, size_t to,
                              uint32_t *flagged) {
    const roll_call *call = data;
    const crm_ties *ties = &call->plan->state->ties;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        const crm_node *node = &call->plan->nodes.items[(uint32_t)call->members[body]];
        crm_pairing *pairings = group->pairings.items + group->starts.items[body];
        list_partners(call->plan, body, node, pairings);
        size_t tie = node->first_tie;
        size_t end = ties_end(ties, tie, call->members[body]);
        for (uint32_t i = 0;
             tie < end && ties->items[tie].type == CRM_TIE_CIRCLE && i < node->pairs;) {
            int64_t rank = (int64_t)(call->members[pairings[i].body[1]] >> 32);
            int64_t tied = ties->items[tie].other;
            pairings[i].tie = rank == tied ? &ties->items[tie] : NULL;
            i += rank <= tied;
            tie += tied <= rank;
        }
        if (tie < end && ties->items[end - 1].type != CRM_TIE_CIRCLE) {
            *flagged++ = body;
        }
    }
    return flagged;
}

static void load(const crm_continuous *plan, crm_worker *worker) {
    crm_group *group = &worker->group;
    const crm_ties *ties = &plan->state->ties;
    const uint64_t *members = worker->members.items;
    size_t count = group->bodies.count;
    roll_call call = {plan, members};
    group->flagged.count = 0;
    crm_errand_over(group, count, add_bodies, &call);
    uint32_t pairs = group->failed ? 0 : crm_counts_to_starts(group);
    if (group->failed || !CRM_RESERVE(plan->runtime, group->pairings, pairs + 1)) {
        group->failed = true;
        return;
    }
    group->pairings.count = pairs;
    crm_errand_over(group, count, add_pairings, &call);
    size_t tied = group->flagged.count;
    crm_group_weave(group);
    for (size_t i = 0; i < tied && !group->failed; i++) {
        uint32_t body = group->flagged.items[i];
        size_t tie = plan->nodes.items[(uint32_t)members[body]].first_tie;
        for (size_t end = ties_end(ties, tie, members[body]); tie < end; tie++) {
            crm_group_add_tie(group, body, &ties->items[tie]);
        }
    }
}

/* If two strays' widened reaches touch, the one that grew more finds the other by looking as far
 * again. */
static double lookout_radius(const crm_continuous *plan, crm_stray stray) {
    return 2 * stray.reach - plan->reach.items[stray.slot];
}

static void look_round(const crm_continuous *plan, crm_worker *worker, crm_stray stray) {
    const crm_state *state = plan->state;
    const crm_extras *extras = state->circles.extras;
    uint32_t root = crm_forest_root(plan, stray.slot);
    if (plan->reach.items[stray.slot] < 0 || plan->nodes.items[root].size == state->circles.count ||
        worker->looked_at > crm_most_looks(plan)) {
        return;
    }
    worker->found.count = 0;
    worker->group.failed |=
        crm_index_query(plan->index, plan->reach_at.items[stray.slot], lookout_radius(plan, stray),
                        &worker->found) != CAROM_OK;
    worker->looked_at += worker->found.count;
    for (size_t k = 0; k < worker->found.count; k++) {
        uint32_t other = worker->found.items[k];
        /* A merge may change a kind. */
        bool matters =
            state->kinds.count == 1 || plan->any_merging ||
            crm_touch_between(state, extras[stray.slot].kind, extras[other].kind).action !=
                CAROM_TOUCH_PASS;
        if (matters && crm_forest_root(plan, other) != root) {
            CRM_KEEP(&worker->group, worker->suspects, ((carom_pair){stray.slot, other}));
        }
    }
}

void crm_list_suspects(const crm_continuous *plan, crm_worker *worker, size_t first) {
    const crm_outcome *outcome = &worker->group.outcome;
    for (; plan->any_company && first < outcome->strays.count; first += CRM_INDEX_BATCH) {
        const crm_stray *strays = outcome->strays.items + first;
        size_t left = outcome->strays.count - first;
        size_t count = left < CRM_INDEX_BATCH ? left : CRM_INDEX_BATCH;
        vec at[CRM_INDEX_BATCH];
        double r[CRM_INDEX_BATCH];
        for (size_t i = 0; i < count; i++) {
            at[i] = plan->reach_at.items[strays[i].slot];
            /* A fast circle's search is too wide to fetch. */
            r[i] = lesser(lookout_radius(plan, strays[i]),
                          2 * fabs(plan->reach.items[strays[i].slot]));
        }
        crm_index_prefetch(plan->index, at, r, count);
        for (size_t i = 0; i < count; i++) {
            look_round(plan, worker, strays[i]);
        }
    }
}

void crm_muster(crm_continuous *plan, crm_worker *worker, crm_run *run) {
    crm_group *group = &worker->group;
    size_t size = plan->nodes.items[run->root].size;
    group->failed |= !list_members(plan, worker, run->root);
    crm_group_open(group, size);
    if (!group->failed) {
        load(plan, worker);
        crm_group_run(group, plan->linked);
    }
    worker->crowded |= group->crowded;
    if (group->failed || group->crowded) {
        return;
    }
    crm_group_close(group);
    run->worker = (int32_t)(worker - plan->workers.items);
    run->from = group->began;
    run->to = crm_outcome_end(&group->outcome);
    run->counts = group->counts;
}
