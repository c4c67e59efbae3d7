/* The one stage that changes the state. It writes what the islands gave, and flies the rest. */
#ifndef CRM_CONTINUOUS_COMMIT_H
#define CRM_CONTINUOUS_COMMIT_H

#include "step/continuous/islands/schedule.h"

/* One circle's coming cached contacts. */
typedef struct crm_contact_change {
    const crm_cached_contact *first;
    size_t count;
} crm_contact_change;

typedef struct crm_sorted_event {
    const carom_event *event;
    double time;
    carom_id lead; /* the lower id, raised where needed to keep a cause before its effect */
} crm_sorted_event;

typedef struct crm_committer {
    crm_schedule *schedule;
    crm_state *state;
    crm_contact_cache contacts; /* the coming ones; swapped with the state's */
    CRM_ARRAY(crm_contact_change) changes;
    crm_u64s keys;
    CRM_ARRAY(crm_sorted_event) sorted;
} crm_committer;

/* If memory runs out it gives false, and has written nothing. */
bool crm_commit(crm_committer *commit, crm_schedule *schedule, crm_stepper *stepper,
                crm_state *state);
void crm_committer_release(const crm_runtime *runtime, crm_committer *commit);

#endif
