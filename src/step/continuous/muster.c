/* Takes one group of the forest through a worker. Several threads do this at once: each writes only
 * to its own worker, its run, and the `body` of its members' nodes. */
#include "base/sort.h"
#include "step/continuous/errand.h"
#include "step/continuous/links.h"
#include "step/continuous/plan.h"
#include "step/continuous/run.h"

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
            if (slot != CRM_NO_SLOT && crm_forest_root(plan, slot) == root) {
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

/* Leaves in `partners` each higher body's number and its link, in order. */
static void link_partners(const crm_continuous *plan, crm_worker *worker, uint32_t body,
                          const crm_node *node) {
    crm_u64s *partners = &worker->partners;
    partners->count = 0;
    for (uint32_t i = node->first_pair; i != CRM_NOBODY; i = plan->next_pair.items[i]) {
        CRM_KEEP(&worker->group, *partners,
                 (uint64_t)plan->nodes.items[plan->pairs.items[i].b].body << 32);
    }
    crm_sort_keys(partners->items, partners->count);
    for (size_t i = 0; i < partners->count; i++) {
        partners->items[i] |=
            crm_link_circles(&worker->group, body, (uint32_t)(partners->items[i] >> 32));
    }
}

static void add_ties(const crm_continuous *plan, crm_worker *worker, uint32_t body, uint32_t rank,
                     const crm_node *node) {
    const crm_state *state = plan->state;
    const crm_u64s *partners = &worker->partners;
    size_t next = 0;
    for (size_t i = node->first_tie; i < state->ties.count && state->ties.items[i].rank == rank;
         i++) {
        const crm_tie *tie = &state->ties.items[i];
        uint32_t link = CRM_NOBODY;
        if (tie->type == CRM_TIE_CIRCLE && !plan->linked) {
            uint32_t slot = state->circles.slots.items[tie->other];
            if (slot != CRM_NO_SLOT) {
                link = crm_link_circles(&worker->group, body, plan->nodes.items[slot].body);
            }
        }
        for (; tie->type == CRM_TIE_CIRCLE && next < partners->count; next++) {
            int64_t other = (int64_t)(worker->members.items[partners->items[next] >> 32] >> 32);
            if (other >= tie->other) {
                link = other == tie->other ? (uint32_t)partners->items[next] : CRM_NOBODY;
                break;
            }
        }
        if (tie->type != CRM_TIE_CIRCLE || link != CRM_NOBODY) {
            crm_group_add_tie(&worker->group, body, tie, link);
        }
    }
}

typedef struct roll_call {
    crm_node *nodes;
    const uint64_t *members;
} roll_call;

static uint32_t *add_bodies(crm_group *group, const void *data, size_t from, size_t to,
                            uint32_t *flagged) {
    const roll_call *call = data;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        call->nodes[(uint32_t)call->members[body]].body = body;
        crm_group_add_body(group, body, (uint32_t)call->members[body]);
    }
    return flagged;
}

static void load(crm_continuous *plan, crm_worker *worker) {
    crm_group *group = &worker->group;
    const uint64_t *members = worker->members.items;
    crm_errand_over(group, group->bodies.count, add_bodies,
                    &(roll_call){plan->nodes.items, members});
    for (uint32_t body = 0; body < group->bodies.count && !group->failed; body++) {
        const crm_node *node = &plan->nodes.items[(uint32_t)members[body]];
        link_partners(plan, worker, body, node);
        add_ties(plan, worker, body, (uint32_t)(members[body] >> 32), node);
    }
    if (group->resumed.count && !group->failed) {
        crm_group_resume_contacts(group);
    }
}

/* If two strays' widened reaches touch, the one that grew more finds the other by looking as far
 * again. */
static void list_suspects(const crm_continuous *plan, crm_worker *worker, const crm_run *run) {
    const crm_state *state = plan->state;
    const crm_extras *extras = state->circles.extras;
    for (size_t i = run->from.strays;
         i < run->to.strays && worker->looked_at <= crm_most_looks(plan); i++) {
        crm_stray stray = worker->group.outcome.strays.items[i];
        if (plan->reach.items[stray.slot] < 0 || !plan->any_company) {
            continue;
        }
        worker->found.count = 0;
        worker->group.failed |= crm_index_query(plan->index, plan->reach_at.items[stray.slot],
                                                2 * stray.reach - plan->reach.items[stray.slot],
                                                &worker->found) != CAROM_OK;
        worker->looked_at += worker->found.count;
        for (size_t k = 0; k < worker->found.count; k++) {
            uint32_t other = worker->found.items[k];
            /* A merge may change a kind. */
            bool matters =
                state->kinds.count == 1 || plan->any_merging ||
                crm_touch_between(state, extras[stray.slot].kind, extras[other].kind).action !=
                    CAROM_TOUCH_PASS;
            if (matters && crm_forest_root(plan, other) != run->root) {
                CRM_KEEP(&worker->group, worker->suspects, ((carom_pair){stray.slot, other}));
            }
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
    if (size < plan->state->circles.count) {
        list_suspects(plan, worker, run);
    }
}
