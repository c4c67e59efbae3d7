/* How a continuous step is cut into groups that cannot affect each other.
 *
 * Each circle has a *reach*: a disc that holds its whole path if nothing disturbs it. Circles whose
 * reaches touch are one group. Most groups are quiet, and their circles just fly. Each of the
 * others is run as a closed world, on any thread. If a circle strays into the reach of another
 * group, the two groups are joined and run again. All of this follows from the state alone. */
#ifndef CRM_CONTINUOUS_PLAN_H
#define CRM_CONTINUOUS_PLAN_H

#include "index/index.h"
#include "step/continuous/group.h"
#include "step/forces.h"

/* Of a slot. */
enum {
    CRM_HAS_NODE = 1,
    CRM_TIED = 2,
    CRM_DISTURBED = 4, /* what held it has changed, so it may not sleep */
    CRM_RESTING = 8,   /* it sleeps, unless its group is run */
    CRM_PAIRED = 16,
    CRM_INVOLVED = 32,  /* it is in a busy pair, or in several */
    CRM_DEFERRED = 64,  /* its group is one quiet pair, which is not in the forest yet */
    CRM_OWNS_TIES = 128 /* its node's `first_tie` is set, even before it has the rest */
};

/* Of a pair whose reaches touch. */
typedef enum crm_heat {
    CRM_PAIR_PASSES,
    CRM_PAIR_QUIET,
    CRM_PAIR_BUSY,
    CRM_PAIR_MERGES_NOW
} crm_heat;

/* Of a root: whether any member is so. */
enum {
    CRM_BUSY = 1,
    CRM_AWAKE = 2
};

/* A circle in the forest of groups. Only those that need one have one. */
typedef struct crm_node {
    uint32_t parent;
    uint32_t next; /* in the ring of its group's members */
    uint32_t first_pair, pairs, first_tie;
    uint32_t body;      /* its number in the group that is being run */
    uint32_t size, run; /* of a root */
    uint32_t traits;
    double reach; /* once it has strayed, the widest so far */
} crm_node;

enum {
    CRM_SCENERY_PARTS = 4
};

/* The parts that were found in a square round a circle's path, to serve until it leaves the square.
 * Any circle that gets the slot can use it. */
typedef struct crm_scenery {
    vec centre;
    double per_half; /* one over half its width */
    /* A disc round each part, from the centre and in halves. Only a peg's is finite. */
    float x[CRM_SCENERY_PARTS], y[CRM_SCENERY_PARTS], r[CRM_SCENERY_PARTS];
    float room;  /* scales the next square */
    bool listed; /* false: there were too many */
    const crm_part *parts[CRM_SCENERY_PARTS];
} crm_scenery;

typedef struct crm_run {
    uint32_t root;
    int32_t worker;
    bool stands; /* false once its group has been joined to another */
    crm_bookmark from, to;
    crm_counts counts;
} crm_run;

typedef struct crm_worker {
    crm_group group;
    crm_u32s busy; /* slots that the survey found near an event; then, roots of busy groups */
    crm_u32s inner, outer; /* pairs that it plants; those that leave its slots */
    crm_u64s members;      /* ranks and slots */
    crm_u32s found;
    crm_pairs suspects; /* a stray, and a circle of another group that it may have met */
    size_t looked_at;   /* circles that strays have been compared with */
    size_t next_run;    /* of its share of a round */
    bool crowded;
    char own_cache_line[64];
} crm_worker;

typedef struct crm_sorted_event {
    const carom_event *event;
    carom_id lead; /* the lower id, raised where needed to keep a cause before its effect */
} crm_sorted_event;

/* The step's scratch memory. */
typedef struct crm_continuous {
    crm_setting setting;
    const crm_runtime *runtime;
    crm_state *state;
    CRM_ARRAY(crm_worker) workers;
    crm_index *index;
    crm_bytes reorder_scratch;
    size_t steps_in_order, count_in_order;

    int32_t plots; /* runs of slots, one for each thread of the survey and the forest */

    /* By slot. */
    CRM_ARRAY(vec) reach_at;
    crm_doubles reach; /* negative if it is solitary, which leaves it out of the index */
    CRM_ARRAY(crm_scenery) scenery;
    crm_bytes flags;
    CRM_ARRAY(crm_node) nodes;

    bool solitary[CAROM_MAX_KINDS];
    bool any_company, any_merging;

    bool scenery_stands; /* the fixtures have not changed since the last step */
    bool linked; /* false: there were too many pairs; only tied ones are listed, and all is one
                    group */
    crm_pairs pairs;
    crm_bytes heat;
    crm_u32s next_pair;
    crm_u32s deferred; /* by slot */

    CRM_ARRAY(crm_run) runs;
    size_t runs_done;
    crm_pairs suspects;

    crm_events exits; /* from sensors, owed since the last step */
    crm_ties ties;    /* the coming ones; swapped with the state's */
    CRM_ARRAY(const crm_tie *) spans;
    crm_u64s keys;
    CRM_ARRAY(crm_sorted_event) sorted;
} crm_continuous;

enum {
    CRM_CIRCLES_A_THREAD = 2048, /* with fewer, a pass over them wakes none */
    CRM_PAIRS_AHEAD = 16         /* how far ahead of the work on pairs their data is fetched */
};

/* What acts on a circle in flight, copied to be at hand in a loop over many. */
typedef struct crm_field {
    const crm_state *state;
    vec gravity;
    double decay;
    bool attracts, pulls;
} crm_field;

static inline crm_field crm_field_of(const crm_state *state, double decay) {
    bool attracts = state->attractors.count > 0;
    return (crm_field){state, state->settings.gravity, decay, attracts,
                       attracts || !vec_is_zero(state->settings.gravity)};
}

static inline crm_flight crm_field_flight(const crm_field *field, const crm_circles *all,
                                          size_t slot) {
    crm_flight flight = {all->at[slot], vec_scale(all->v[slot], field->decay), {0, 0}};
    if (field->attracts) {
        flight.a = crm_acceleration(field->state, flight.at, flight.v, all->r[slot],
                                    all->gravity_scale[slot]);
    } else if (field->pulls) {
        flight.a = vec_scale(field->gravity, all->gravity_scale[slot]);
    }
    return flight;
}

/* scenery.c */
bool crm_scenery_prepare(crm_continuous *plan);
/* Readies the cache for a stretch of slots, each with its `path`. */
void crm_scenery_fetch(const crm_continuous *plan, size_t first, const double *paths, size_t count);
/* Whether a circle that stays within `path` of its reach's centre may meet a fixture or a wall. A
 * mover near it also keeps it awake. */
bool crm_scenery_meets(crm_continuous *plan, crm_worker *worker, size_t slot,
                       const crm_flight *flight, double path);

/* check_ties.c: flags the circles that have ties, and those whose ties have broken since the last
 * step. Lists the exits that this owes. */
bool crm_check_ties(crm_continuous *plan);

/* survey.c: finds the reaches, the pairs, and what is near an event. */
carom_status crm_survey(crm_continuous *plan);
/* Whether two circles that merge already touch. */
bool crm_survey_found_merges(const crm_continuous *plan);

/* forest.c */
/* Leaves a member of each busy group in the workers' `busy`. */
bool crm_forest_grow(crm_continuous *plan);

/* Returns the root. The runs of both groups no longer stand. */
uint32_t crm_forest_join(crm_continuous *plan, uint32_t a, uint32_t b);
/* Joins all circles, or all but the resting and the solitary. Returns the root, if there is one. */
uint32_t crm_forest_join_all(crm_continuous *plan, bool idle_too);

static inline uint32_t crm_forest_root(const crm_continuous *plan, uint32_t slot) {
    if (plan->flags.items[slot] & CRM_HAS_NODE) {
        while (plan->nodes.items[slot].parent != slot) {
            slot = plan->nodes.items[slot].parent;
        }
    }
    return slot;
}

static inline __attribute__((always_inline)) void crm_fetch_node(const crm_continuous *plan,
                                                                 uint32_t slot) {
    __builtin_prefetch(&plan->nodes.items[slot]);
    __builtin_prefetch(&plan->nodes.items[slot].reach);
}

/* muster.c: loads one group into a worker, and runs it. */
void crm_muster(crm_continuous *plan, crm_worker *worker, crm_run *run);
/* Lists whom a worker's strays, from this one on, may have met. */
void crm_list_suspects(const crm_continuous *plan, crm_worker *worker, size_t first);
/* Past this many comparisons, strays are so many that all circles are run as one group. */
static inline size_t crm_most_looks(const crm_continuous *plan) {
    return 4096 + 64 * plan->state->circles.count;
}

/* rounds.c: runs groups until none has strayed into another. */
carom_status crm_run_rounds(crm_continuous *plan);

/* commit.c: writes the outcome into the state, or fails and writes nothing. */
bool crm_commit(crm_continuous *plan, crm_stepper *stepper);

#endif
