/* When two circles merge, what they become, and in which order a crowd of them does. */
#ifndef CRM_STEP_MERGE_H
#define CRM_STEP_MERGE_H

#include "step/dynamics/touch_rule.h"
#include "step/step.h"

#include <carom/circles.h>

typedef CRM_ARRAY(carom_merge) crm_merges;

/* How two circles that touch lie and move, seen from the first. */
typedef struct crm_meeting {
    vec at;     /* the point of contact, wrapped: it divides the line of centres as the radii do */
    vec normal; /* points at the first circle; -x if the centres are one */
    double distance;
    double speed; /* of approach; negative if they are parting */
} crm_meeting;

crm_meeting crm_meet(const carom_settings *settings, const crm_circle *a, const crm_circle *b);

static inline bool crm_touches(vec offset, double reach) {
    return offset.x * offset.x + offset.y * offset.y <= reach * reach;
}

/* A circle lies in many arrays, and a merge reads them all. */
#define CRM_PREFETCH_BASIC(type, name) __builtin_prefetch(&all->name[slot]);
#define CRM_PREFETCH_OPTIONAL(type, name)                                                          \
    if (all->name) {                                                                               \
        __builtin_prefetch(&all->name[slot]);                                                      \
    }
/* Always inlined, or the compiler drops it as a function with no effect. */
__attribute__((always_inline)) static inline void crm_prefetch_circle(const crm_circles *all,
                                                                      size_t slot) {
    CRM_BASIC_COLUMNS(CRM_PREFETCH_BASIC)
    if (all->optional) {
        CRM_OPTIONAL_COLUMNS(CRM_PREFETCH_OPTIONAL)
    }
}

/* Whether circles of this kind pass through all others. */
bool crm_is_inert(const crm_state *state, uint32_t kind);

/* What two circles that touch do: CAROM_TOUCH_*, by their kinds and sizes, a recent split (as of
 * the step's start) and their Weber number. */
int32_t crm_open_touch_action(const crm_state *state, const crm_circle *a, const crm_circle *b);
/* The same between steps, where two that are short of the rule's depth pass. In continuous
 * stepping, two with a wall between them do not merge. */
int32_t crm_touch_action(const crm_state *state, const crm_circle *a, const crm_circle *b);

/* Of two circles that bounce though their kinds merge: whether they surely still would if `a` moved
 * by `share` of its radius, grew by that share in radius and mass, and had its velocity changed by
 * `nudge`. */
bool crm_stay_apart(const crm_state *state, const crm_circle *a, const crm_circle *b, double share,
                    double nudge);

static inline bool crm_keeps_id(const crm_circle *a, const crm_circle *b) {
    return a->mass != b->mass ? a->mass > b->mass : a->rank < b->rank;
}

/* The circle that two become. It has the rank of the one that keeps its id, and is wrapped. */
crm_circle crm_merged(const crm_state *state, const crm_circle *a, const crm_circle *b);
carom_event crm_merge_event(const crm_state *state, const crm_circle *a, const crm_circle *b,
                            const crm_circle *merged, double time);

/* The radius that the rule between two circles' kinds gives their merger; 0 if it gives none. */
double crm_preset_radius(const crm_state *state, uint32_t kind_a, uint32_t kind_b);
/* The radius that holds the volume (or area) of both. */
double crm_joint_radius(const carom_settings *settings, double r_a, double r_b);

/* Of two pairs that meet at one moment, the one for which this is higher merges first. */
double crm_merge_priority(const crm_state *state, uint32_t kind_a, uint32_t kind_b, double r_a,
                          double r_b);

/* Merges in the settings' order until nothing that would merge touches, recording events at `time`
 * and counting them. Absorbed circles leave the store. Whether or not it fails, crm_merges_undo can
 * take it all back, until the next merging. */
carom_status crm_merge_all(crm_stepper *stepper, crm_state *state, double time);
/* Restores the circles. The caller restores the counts and the events. */
void crm_merges_undo(crm_stepper *stepper, crm_state *state);
/* Replaces `merges` with those that an order would make, round by round and then by id. */
carom_status crm_foresee_merges(crm_stepper *stepper, const crm_state *state, int32_t order,
                                crm_merges *merges);
void crm_merger_release(crm_stepper *stepper);

#endif
