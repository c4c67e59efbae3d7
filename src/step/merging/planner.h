/* Works out a step's merges without changing the state, and then makes them. */
#ifndef CRM_STEP_MERGING_PLANNER_H
#define CRM_STEP_MERGING_PLANNER_H

#include "step/merging/best.h"
#include "step/step.h"

/* All zeros is an empty one. crm_overlay_begin on its overlay comes before each plan. */
typedef struct crm_planner {
    crm_pairs merges;    /* in sequence: the circle in the slot `a` absorbs the one in `b` */
    crm_overlay overlay; /* has a node for each merge, unless the plan is a single round */
    crm_greedy greedy;
    crm_best best;
} crm_planner;

/* `touching` has the pairs that would merge, each with the circle that keeps its id first. The
 * order `best` always cascades. It leaves the overlay's marks at zero. */
carom_status crm_plan(crm_planner *planner, int32_t order, bool cascade, const crm_pairs *touching);
/* Appends an event for each merge. */
bool crm_plan_events(const crm_planner *planner, double time, crm_events *events);
/* Puts the merged circles in their slots. The absorbed ones are the caller's to remove. */
void crm_plan_apply(const crm_planner *planner, crm_state *state);
void crm_planner_release(const crm_runtime *runtime, crm_planner *planner);

#endif
