/* Groups, as a forest of sets that can be joined. */
#include "step/continuous/plan.h"

static crm_node *plant(crm_continuous *plan, uint32_t slot) {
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
    larger->busy |= smaller->busy;
    larger->awake |= smaller->awake;
    cancel_run(plan, larger);
    cancel_run(plan, smaller);
    return root;
}

static void plant_pair(crm_continuous *plan, uint32_t number) {
    carom_pair pair = plan->pairs.items[number];
    uint32_t root = join(plan, pair.a, pair.b);
    crm_node *first = &plan->nodes.items[pair.a];
    plan->nodes.items[root].busy |= plan->heat.items[number] != CRM_PAIR_QUIET;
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
                plant(plan, slot)->first_tie = i;
            }
        }
    }
}

/* In a gas, most groups are one quiet pair, and matter only if a stray comes by. This defers those,
 * lists the other pairs in `keys` and counts them. It does not branch, as no guess would be good.
 */
static size_t sift_pairs(crm_continuous *plan) {
    const carom_pair *pairs = plan->pairs.items;
    const uint8_t *heat = plan->heat.items;
    const size_t count = plan->pairs.count;
    uint8_t *flags = plan->flags.items;
    uint32_t *deferred = plan->deferred.items;
    uint64_t *wanted = plan->keys.items;
    for (size_t i = 0; i < count; i++) {
        int mark =
            (heat[i] != CRM_PAIR_PASSES) * CRM_PAIRED | (heat[i] >= CRM_PAIR_BUSY) * CRM_INVOLVED;
        flags[pairs[i].a] |=
            (uint8_t)(mark | (flags[pairs[i].a] & mark & CRM_PAIRED) * (CRM_INVOLVED / CRM_PAIRED));
        flags[pairs[i].b] |=
            (uint8_t)(mark | (flags[pairs[i].b] & mark & CRM_PAIRED) * (CRM_INVOLVED / CRM_PAIRED));
    }
    size_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (heat[i] != CRM_PAIR_PASSES) {
            bool alone = !((flags[pairs[i].a] | flags[pairs[i].b]) & (CRM_INVOLVED | CRM_HAS_NODE));
            flags[pairs[i].a] |= (uint8_t)(alone * CRM_DEFERRED);
            flags[pairs[i].b] |= (uint8_t)(alone * CRM_DEFERRED);
            deferred[pairs[i].a] = deferred[pairs[i].b] = i;
            wanted[kept] = i;
            kept += !alone;
        }
    }
    return kept;
}

bool crm_forest_grow(crm_continuous *plan) {
    if (!CRM_RESIZE(plan->runtime, plan->next_pair, plan->pairs.count) ||
        !CRM_RESERVE(plan->runtime, plan->keys, plan->pairs.count) ||
        !CRM_RESERVE(plan->runtime, plan->deferred, plan->state->circles.count)) {
        return false;
    }
    plan->noded.count = plan->runs.count = plan->runs_done = 0;
    for (size_t i = 0; i < plan->workers.count; i++) {
        const crm_u32s *busy = &plan->workers.items[i].busy;
        for (size_t k = 0; k < busy->count; k++) {
            plant(plan, busy->items[k])->busy = true;
        }
    }
    plant_ties(plan);
    size_t wanted = sift_pairs(plan);
    for (size_t i = 0; i < wanted; i++) {
        carom_pair soon =
            plan->pairs
                .items[plan->keys.items[i + CRM_PAIRS_AHEAD < wanted ? i + CRM_PAIRS_AHEAD : i]];
        __builtin_prefetch(&plan->nodes.items[soon.a], 1);
        __builtin_prefetch(&plan->nodes.items[soon.b], 1);
        plant_pair(plan, (uint32_t)plan->keys.items[i]);
    }
    return true;
}
