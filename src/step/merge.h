/* When two circles merge, what they become, and in which order a crowd of them does. */
#ifndef CRM_STEP_MERGE_H
#define CRM_STEP_MERGE_H

#include "step/step.h"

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

/* What two circles that touch do: CAROM_TOUCH_*, by their kinds, a recent split (as of the step's
 * start) and their Weber number. */
int32_t crm_touch_action(const crm_state *state, const crm_circle *a, const crm_circle *b);

/* The circle that two become. It has the rank of the one that keeps its id, and is wrapped. */
crm_circle crm_merged(const crm_state *state, const crm_circle *a, const crm_circle *b);
carom_event crm_merge_event(const crm_state *state, const crm_circle *a, const crm_circle *b,
                            const crm_circle *merged, double time);

/* Of two pairs, the greedy orders take first the one for which this is higher. */
double crm_merge_priority(const carom_settings *settings, double r_a, double r_b);

/* Merges in the settings' order until nothing that would merge touches, recording events at `time`
 * and counting them. Absorbed circles leave the store. Whether or not it fails, crm_merges_undo can
 * take it all back, until the next merging. */
carom_status crm_merge_all(crm_stepper *stepper, crm_state *state, double time);
/* Restores the circles. The caller restores the counts and the events. */
void crm_merges_undo(crm_stepper *stepper, crm_state *state);
void crm_merger_release(crm_stepper *stepper);

#endif
