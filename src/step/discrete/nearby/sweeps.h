/* Which circles touch, step after step, from one search.
 *
 * Each circle is indexed as a *sweep*: a disc that holds it until the horizon, some steps ahead, if
 * nothing disturbs it. Two circles whose sweeps meet are put down for just those steps in which
 * their flights may touch. A circle that is disturbed gets a *renewed* sweep, in a second
 * index. The exact test has the last word, so the horizon decides the speed and never a result. */
#ifndef CRM_STEP_NEARBY_SWEEPS_H
#define CRM_STEP_NEARBY_SWEEPS_H

#include "index/index.h"
#include "step/discrete/nearby/look_ahead.h"

enum {
    CRM_TOUCH_ACTIONS = CAROM_TOUCH_VANISH + 1
};

/* Two sweeps, whose circles are to be tested in each step up to the age `last`. */
typedef struct crm_candidate {
    uint32_t a, b;
    int32_t last;
} crm_candidate;

typedef CRM_ARRAY(crm_candidate) crm_candidates;

/* What one part of a parallel job writes to. */
typedef struct crm_pair_buffer {
    crm_candidates due[CRM_LONGEST_LOOK_AHEAD]; /* by age */
    size_t candidates;                          /* made since the last search */
    crm_u32s found;
    crm_pairs neighbours;

    crm_pairs touching[CRM_TOUCH_ACTIONS]; /* by what they do */
    bool failed;
} crm_pair_buffer;

/* All zeros but for `runtime` is an empty one. */
typedef struct crm_sweeps {
    const crm_runtime *runtime;
    bool valid;
    bool partial;         /* circles that pass through all others may have been left out */
    int32_t age, horizon; /* in steps; with a horizon of 1 the sweeps are the circles themselves */
    double longest_horizon; /* the longest horizon that recent steps have made worth trying */
    double crowding;        /* pairs a circle at the last search, over a sweep's radius squared */
    crm_look_ahead flight;

    crm_index *index;
    crm_bytes memory; /* of the indexed sweeps; free for other use while they are not valid */

    crm_u32s slot_of;   /* by sweep; CRM_NO_SLOT once it is out of date */
    uint32_t *sweep_of; /* by slot; in `memory` */
    size_t indexed;     /* later sweeps are renewed ones */
    crm_pairs pairs;
    crm_index *renewed_index;
    CRM_ARRAY(vec) renewed_at;
    crm_doubles renewed_r;
    CRM_ARRAY(crm_pair_buffer) buffers;
} crm_sweeps;

/* The limit on pairs that touch at once, and the message for it. */
static inline size_t crm_most_pairs(size_t circles) {
    return 4000000 + 32 * circles;
}
#define CRM_TOO_MANY_PAIRS "too many circles overlap: over 4 million pairs plus 32 for each circle"

/* Indexes the circles as they lie, but for the slots in `gone` (which may be NULL). Without
 * `look_ahead` the horizon is 1. CAROM_ERROR_LIMIT comes exactly when too many pairs touch. */
carom_status crm_sweeps_search(crm_sweeps *sweeps, const crm_state *state, const crm_u32s *gone,
                               bool look_ahead);
/* Grows `memory` to what a search of this many circles needs. */
bool crm_sweeps_reserve(crm_sweeps *sweeps, size_t count);
/* Call before each step. */
void crm_sweeps_advance(crm_sweeps *sweeps);
/* Call when circles have changed in ways that the sweeps were not told of. */
void crm_sweeps_forget(crm_sweeps *sweeps);

/* Drops the slots in `gone`, and gives new sweeps to the others in `disturbed`, where a slot may
 * come twice. They are tested from `wait` steps on. If that would cost more than a new search, or
 * memory runs out, the sweeps are no longer valid. */
void crm_sweeps_renew(crm_sweeps *sweeps, const crm_state *state, const crm_u32s *disturbed,
                      const crm_u32s *gone, int32_t wait);

static inline void crm_sweeps_follow(crm_sweeps *sweeps, uint32_t old_slot, uint32_t new_slot) {
    uint32_t sweep = sweeps->sweep_of[old_slot];
    sweeps->sweep_of[new_slot] = sweep;
    sweeps->slot_of.items[sweep] = new_slot;
}

/* Appends the slot of each circle that may touch this disc now. */
bool crm_sweeps_near(const crm_sweeps *sweeps, const crm_state *state, vec at, double r,
                     crm_u32s *slots);

void crm_sweeps_release(crm_sweeps *sweeps);

#endif
