#include "step/continuous/islands/partition.h"

#include <string.h>

static crm_node *node_of(crm_partition *sets, uint32_t slot) {
    uint8_t *flags = &sets->flags.items[slot];
    if (!(*flags & CRM_HAS_NODE)) {
        *flags |= CRM_HAS_NODE;
        bool resting = sets->broad->flags.items[slot] & CRM_RESTING;
        sets->nodes.items[slot] = (crm_node){.parent = slot,
                                             .next = slot,
                                             .first_pair = CRM_NOBODY,
                                             .size = 1,
                                             .run = CRM_NOBODY,
                                             .traits = resting ? 0 : CRM_AWAKE};
    }
    return &sets->nodes.items[slot];
}

static void cancel_run(crm_partition *sets, crm_node *root) {
    if (root->run != CRM_NOBODY) {
        sets->runs.items[root->run].stands = false;
        root->run = CRM_NOBODY;
    }
}

static uint32_t join(crm_partition *sets, uint32_t a, uint32_t b) {
    crm_node *nodes = sets->nodes.items;
    node_of(sets, a);
    node_of(sets, b);
    a = crm_partition_root(sets, a);
    b = crm_partition_root(sets, b);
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
    cancel_run(sets, larger);
    cancel_run(sets, smaller);
    return root;
}

static void join_pair(crm_partition *sets, uint32_t number) {
    carom_pair pair = sets->broad->pairs.items[number];
    uint32_t root = join(sets, pair.a, pair.b);
    crm_node *first = &sets->nodes.items[pair.a];
    sets->nodes.items[root].traits |=
        sets->broad->classes.items[number] != CRM_PAIR_QUIET ? CRM_BUSY : 0;
    sets->next_pair.items[number] = first->first_pair;
    first->first_pair = number;
}

static void join_deferred(crm_partition *sets, uint32_t slot) {
    if ((sets->flags.items[slot] & (CRM_DEFERRED | CRM_HAS_NODE)) == CRM_DEFERRED) {
        join_pair(sets, sets->deferred.items[slot]);
    }
}

uint32_t crm_partition_join(crm_partition *sets, uint32_t a, uint32_t b) {
    join_deferred(sets, a);
    join_deferred(sets, b);
    return join(sets, a, b);
}

uint32_t crm_partition_join_all(crm_partition *sets, bool idle_too) {
    uint32_t root = CRM_NOBODY;
    for (uint32_t slot = 0; slot < sets->broad->context->state->circles.count; slot++) {
        if (idle_too || (!(sets->broad->flags.items[slot] & CRM_RESTING) &&
                         sets->broad->reach.items[slot] > 0)) {
            root = crm_partition_join(sets, root == CRM_NOBODY ? slot : root, slot);
            sets->nodes.items[root].traits |= CRM_BUSY;
        }
    }
    return root;
}

/* Each thread joins the sets of its own run of slots, and writes to no others. */
typedef struct range {
    crm_partition *sets;
    crm_share *share;
    crm_pair_lists *lists;
    uint32_t first, count;
} range;

static inline void keep(const range *own, crm_u32s *list, uint32_t item) {
    own->share->failed |= !CRM_PUSH(own->sets->broad->context->runtime, *list, item);
}

static bool is_inside(const range *own, uint32_t slot) {
    return slot - own->first < own->count;
}

/* Lists the pairs that lie in the range, and those that begin in it and end in another. Flags the
 * circles that are in any. */
static void sort_pairs(const range *shared) {
    const range own = *shared;
    const carom_pair *pairs = own.sets->broad->pairs.items;
    const uint8_t *classes = own.sets->broad->classes.items;
    uint8_t *flags = own.sets->flags.items;
    for (uint32_t i = 0, count = (uint32_t)own.sets->broad->pairs.count; i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        int ends = is_inside(&own, a) + is_inside(&own, b);
        if (ends == 0 || classes[i] == CRM_PAIR_PASSES) {
            continue;
        }
        if (ends == 1) {
            flags[is_inside(&own, a) ? a : b] |= CRM_PAIRED | CRM_INVOLVED;
            if (is_inside(&own, a)) {
                keep(&own, &own.lists->outer, i);
            }
            continue;
        }
        int mark = CRM_PAIRED | (classes[i] >= CRM_PAIR_BUSY) * CRM_INVOLVED;
        flags[a] |= (uint8_t)(mark | (flags[a] & CRM_PAIRED) * (CRM_INVOLVED / CRM_PAIRED));
        flags[b] |= (uint8_t)(mark | (flags[b] & CRM_PAIRED) * (CRM_INVOLVED / CRM_PAIRED));
        keep(&own, &own.lists->inner, i);
    }
}

/* In a gas, most islands are one quiet pair, and matter only if a conflict involves them. */
static void defer_quiet_pairs(crm_partition *sets, crm_u32s *inner) {
    const carom_pair *pairs = sets->broad->pairs.items;
    uint8_t *flags = sets->flags.items;
    uint32_t *deferred = sets->deferred.items;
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

static void join_pairs(crm_partition *sets, const crm_u32s *numbers) {
    for (size_t i = 0; i < numbers->count; i++) {
        size_t ahead = i + CRM_PREFETCH < numbers->count ? i + CRM_PREFETCH : i;
        carom_pair soon = sets->broad->pairs.items[numbers->items[ahead]];
        crm_fetch_node(sets, soon.a);
        crm_fetch_node(sets, soon.b);
        join_pair(sets, numbers->items[i]);
    }
}

/* Each busy island has a busy circle or a busy pair. This keeps one member for each, or a few. */
static void list_busy_islands(const range *own) {
    const crm_partition *sets = own->sets;
    crm_share *share = own->share;
    size_t kept = 0;
    for (size_t i = 0; i < own->lists->inner.count; i++) {
        if (sets->broad->classes.items[own->lists->inner.items[i]] != CRM_PAIR_QUIET) {
            keep(own, &share->busy, sets->broad->pairs.items[own->lists->inner.items[i]].a);
        }
    }
    for (size_t i = 0; i < share->busy.count; i++) {
        uint32_t root = crm_partition_root(sets, share->busy.items[i]);
        share->busy.items[kept] = root;
        kept += !kept || share->busy.items[kept - 1] != root;
    }
    share->busy.count = kept;
}

static void join_range(void *data, int32_t part) {
    crm_partition *sets = data;
    size_t count = sets->broad->context->state->circles.count;
    size_t first = crm_part_start(count, part, sets->broad->shares_used);
    crm_share *share = &sets->broad->shares.items[part];
    range own = {sets, share, &sets->lists.items[part], (uint32_t)first,
                 (uint32_t)(crm_part_start(count, part + 1, sets->broad->shares_used) - first)};
    for (size_t i = 0; i < share->busy.count; i++) {
        node_of(sets, share->busy.items[i])->traits |= CRM_BUSY;
    }
    own.lists->inner.count = own.lists->outer.count = 0;
    if (sets->broad->pairs.count) {
        sort_pairs(&own);
        defer_quiet_pairs(sets, &own.lists->inner);
        join_pairs(sets, &own.lists->inner);
        list_busy_islands(&own);
    }
}

bool crm_partition_build(crm_partition *sets) {
    const crm_broad_phase *broad = sets->broad;
    const crm_runtime *runtime = broad->context->runtime;
    size_t count = broad->context->state->circles.count;
    bool ok = CRM_RESIZE(runtime, sets->next_pair, broad->pairs.count) &&
              CRM_RESERVE(runtime, sets->deferred, count) &&
              CRM_RESIZE(runtime, sets->nodes, count) &&
              CRM_RESIZE(runtime, sets->flags, count + 1) &&
              CRM_EXTEND(runtime, sets->lists, broad->shares_used);
    if (!ok) {
        return false;
    }
    sets->runs.count = 0;
    memset(sets->flags.items, 0, count);
    crm_parallel(runtime, join_range, sets, broad->shares_used);
    for (int32_t part = 0; part < broad->shares_used; part++) {
        const crm_u32s *outer = &sets->lists.items[part].outer;
        crm_share *share = &broad->shares.items[part];
        join_pairs(sets, outer);
        for (size_t i = 0; i < outer->count; i++) {
            ok &= CRM_PUSH(runtime, share->busy, broad->pairs.items[outer->items[i]].a);
        }
        ok &= !share->failed;
    }
    return ok;
}

void crm_partition_release(const crm_runtime *runtime, crm_partition *sets) {
    for (size_t i = 0; i < sets->lists.count; i++) {
        CRM_RELEASE(runtime, sets->lists.items[i].inner);
        CRM_RELEASE(runtime, sets->lists.items[i].outer);
    }
    void *blocks[] = {sets->lists.items,     sets->flags.items,    sets->nodes.items,
                      sets->next_pair.items, sets->deferred.items, sets->runs.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(runtime, blocks[i]);
    }
}
