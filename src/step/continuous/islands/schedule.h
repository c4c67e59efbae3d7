/* Runs the busy islands, on any threads, until none is in conflict with another.
 *
 * A circle that is struck may leave its swept bound, which is then widened. If it may then have met
 * a circle of another island, or if one island has changed a fixture that another has seen, the two
 * are joined and run again. All of this follows from the state alone, and changes nothing in it. */
#ifndef CRM_ISLANDS_SCHEDULE_H
#define CRM_ISLANDS_SCHEDULE_H

#include "step/continuous/islands/island.h"
#include "step/continuous/islands/partition.h"

typedef struct crm_worker {
    crm_island island;
    crm_u64s members; /* ranks and slots */
    crm_pairs pairs;
    crm_pairs possible_conflicts; /* circles of two islands that may have met */
    size_t looked_at;             /* circles that widened bounds have been compared with */
    size_t next_run;              /* of its share of a round */
    char own_cache_line[64];
} crm_worker;

typedef struct crm_schedule {
    crm_partition sets;
    CRM_ARRAY(crm_worker) workers;
    crm_u32s body_of;
    size_t runs_done;
    crm_pairs possible_conflicts;
    crm_u64s keys;
} crm_schedule;

/* The outcome is that of the runs in `sets` that stand. */
carom_status crm_schedule_run(crm_schedule *schedule, const crm_broad_phase *broad);
void crm_schedule_release(const crm_runtime *runtime, crm_schedule *schedule);

/* conflicts.c: lists whom a worker's widened bounds, from this one on, may have met. */
void crm_list_possible_conflicts(const crm_schedule *schedule, crm_worker *worker, size_t first);
/* Joins the islands that the last round has brought into conflict, and adds runs for them. */
bool crm_join_conflicts(crm_schedule *schedule);

static inline const crm_state *crm_state_of(const crm_schedule *schedule) {
    return schedule->sets.broad->context->state;
}

static inline const crm_runtime *crm_runtime_of(const crm_schedule *schedule) {
    return schedule->sets.broad->context->runtime;
}

/* Past this many comparisons, widened bounds are so many that all circles are run as one island. */
static inline size_t crm_most_looks(const crm_schedule *schedule) {
    return 4096 + 64 * crm_state_of(schedule)->circles.count;
}

/* Has a circle's island run, unless it is to be already. */
static inline bool crm_add_run(crm_schedule *schedule, uint32_t slot) {
    crm_partition *sets = &schedule->sets;
    uint32_t root = crm_partition_root(sets, slot);
    crm_node *node = &sets->nodes.items[root];
    if (node->run != CRM_NOBODY) {
        return true;
    }
    if (!CRM_RESERVE(crm_runtime_of(schedule), sets->runs, sets->runs.count + 1)) {
        return false;
    }
    node->run = (uint32_t)sets->runs.count;
    crm_run *run = &sets->runs.items[sets->runs.count++];
    run->root = root;
    run->stands = true;
    return true;
}

#endif
