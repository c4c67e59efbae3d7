/* Groups, as a forest of sets that can be joined. */
#include "step/continuous/plan.h"

crm_node *crm_forest_node(crm_continuous *plan, uint32_t slot) {
    uint8_t *flags = &plan->flags.items[slot];
    if (!(*flags & CRM_HAS_NODE)) {
        *flags |= CRM_HAS_NODE;
        plan->noded.items[plan->noded.count++] = slot;
        plan->nodes.items[slot] = (crm_node){.parent = slot,
                                             .next = slot,
                                             .first_pair = CRM_NOBODY,
                                             .first_tie = CRM_NOBODY,
                                             .size = 1,
                                             .run = CRM_NOBODY,
                                             .awake = !(*flags & CRM_RESTING)};
    }
    return &plan->nodes.items[slot];
}

static void cancel_run(crm_continuous *plan, crm_node *root) {
    if (root->run != CRM_NOBODY) {
        plan->runs.items[root->run].stands = false;
        root->run = CRM_NOBODY;
    }
}

uint32_t crm_forest_join(crm_continuous *plan, uint32_t a, uint32_t b) {
    crm_node *nodes = plan->nodes.items;
    crm_forest_node(plan, a);
    crm_forest_node(plan, b);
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
    larger->busy |= smaller->busy;
    larger->awake |= smaller->awake;
    cancel_run(plan, larger);
    cancel_run(plan, smaller);
    return root;
}

void crm_forest_join_all(crm_continuous *plan, bool idle_too) {
    uint32_t root = CRM_NOBODY;
    for (uint32_t slot = 0; slot < plan->state->circles.count; slot++) {
        if (idle_too || (!(plan->flags.items[slot] & CRM_RESTING) && plan->reach.items[slot] > 0)) {
            root = crm_forest_join(plan, root == CRM_NOBODY ? slot : root, slot);
            plan->nodes.items[root].busy = true;
        }
    }
}

static void plant_ties(crm_continuous *plan) {
    const crm_ties *ties = &plan->state->ties;
    for (uint32_t i = 0; i < ties->count; i++) {
        if (i == 0 || ties->items[i].rank != ties->items[i - 1].rank) {
            uint32_t slot = plan->state->circles.slots.items[ties->items[i].rank];
            if (slot != CRM_NO_SLOT) {
                crm_forest_node(plan, slot)->first_tie = i;
            }
        }
    }
}

bool crm_forest_grow(crm_continuous *plan) {
    if (!CRM_RESIZE(plan->runtime, plan->next_pair, plan->pairs.count)) {
        return false;
    }
    plan->noded.count = plan->runs.count = plan->runs_done = 0;
    for (size_t i = 0; i < plan->workers.count; i++) {
        const crm_u32s *busy = &plan->workers.items[i].busy;
        for (size_t k = 0; k < busy->count; k++) {
            crm_forest_node(plan, busy->items[k])->busy = true;
        }
    }
    plant_ties(plan);
    for (uint32_t i = 0; i < plan->pairs.count; i++) {
        carom_pair pair = plan->pairs.items[i];
        if (i + CRM_PAIRS_AHEAD < plan->pairs.count) {
            __builtin_prefetch(&plan->nodes.items[plan->pairs.items[i + CRM_PAIRS_AHEAD].a], 1);
            __builtin_prefetch(&plan->nodes.items[plan->pairs.items[i + CRM_PAIRS_AHEAD].b], 1);
        }
        if (plan->heat.items[i] != CRM_PAIR_PASSES) {
            uint32_t root = crm_forest_join(plan, pair.a, pair.b);
            plan->nodes.items[root].busy |= plan->heat.items[i] != CRM_PAIR_QUIET;
            plan->next_pair.items[i] = plan->nodes.items[pair.a].first_pair;
            plan->nodes.items[pair.a].first_pair = i;
            plan->nodes.items[pair.a].pairs++;
        }
    }
    return true;
}
