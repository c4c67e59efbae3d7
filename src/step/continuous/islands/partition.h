/* Sorts circles into islands, by union-find over the broad phase's pairs. Circles whose swept
 * bounds touch are in one island. It may change the broad phase's lists of busy circles, and
 * nothing else. */
#ifndef CRM_ISLANDS_PARTITION_H
#define CRM_ISLANDS_PARTITION_H

#include "step/continuous/islands/body.h"
#include "step/continuous/islands/outcome.h"
#include "step/neighbours/broad_phase.h"

/* Of a slot. */
enum {
    CRM_HAS_NODE = 1,
    CRM_PAIRED = 2,
    CRM_INVOLVED = 4, /* it is in a busy pair, or in several */
    CRM_DEFERRED = 8  /* its island is one quiet pair, which has no nodes yet */
};

/* Of a root: whether any member is so. */
enum {
    CRM_BUSY = 1,
    CRM_AWAKE = 2
};

/* Only the circles that need one have one. */
typedef struct crm_node {
    uint32_t parent;
    uint32_t next; /* in the ring of its island's members */
    uint32_t first_pair;
    uint32_t size, run; /* of a root */
    uint32_t traits;
    double reach; /* once it has left its bound, the widest so far */
} crm_node;

/* One run of an island through the step. */
typedef struct crm_run {
    uint32_t root;
    int32_t worker;
    bool stands; /* false once its island has been joined to another */
    crm_bookmark from, to;
    crm_counts counts;
} crm_run;

/* Of one thread's slots: the pairs within them, and those that leave them. */
typedef struct crm_pair_lists {
    crm_u32s inner, outer;
    char own_cache_line[64];
} crm_pair_lists;

typedef struct crm_partition {
    const crm_broad_phase *broad;
    crm_bytes flags; /* these three by slot */
    CRM_ARRAY(crm_node) nodes;
    crm_u32s deferred;
    crm_u32s next_pair;
    CRM_ARRAY(crm_pair_lists) lists;
    CRM_ARRAY(crm_run) runs;
} crm_partition;

/* Leaves a member of each busy island in the broad phase's `busy`. */
bool crm_partition_build(crm_partition *sets);
/* Returns the root. The runs of both islands no longer stand. */
uint32_t crm_partition_join(crm_partition *sets, uint32_t a, uint32_t b);
/* Joins all circles, or all but the resting and the solitary. Returns the root, if there is one. */
uint32_t crm_partition_join_all(crm_partition *sets, bool idle_too);
void crm_partition_release(const crm_runtime *runtime, crm_partition *sets);

static inline uint32_t crm_partition_root(const crm_partition *sets, uint32_t slot) {
    if (sets->flags.items[slot] & CRM_HAS_NODE) {
        while (sets->nodes.items[slot].parent != slot) {
            slot = sets->nodes.items[slot].parent;
        }
    }
    return slot;
}

static inline __attribute__((always_inline)) void crm_fetch_node(const crm_partition *sets,
                                                                 uint32_t slot) {
    __builtin_prefetch(&sets->nodes.items[slot]);
    __builtin_prefetch(&sets->nodes.items[slot].reach);
}

#endif
