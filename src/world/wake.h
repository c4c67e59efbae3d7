/* Whom the edits between two steps disturb. They are noted as they come and looked up together, so
 * that many edits share one pass over the circles. Since a circle that is added or moved is awake
 * anyway, it makes no difference when that pass is made. */
#ifndef CRM_WORLD_WAKE_H
#define CRM_WORLD_WAKE_H

#include "store/state.h"

typedef struct crm_wake_box {
    crm_box box;
    crm_box branch; /* around all places below this one, once they are arranged as a tree */
} crm_wake_box;

typedef struct crm_wake_list {
    bool everything;
    CRM_ARRAY(crm_wake_box) places;
} crm_wake_list;

/* Makes room for two calls of crm_wake_list_add: before an edit, and after it. */
bool crm_wake_list_reserve(const crm_runtime *runtime, crm_wake_list *to_wake);
/* Notes where a fixture is now. */
void crm_wake_list_add(crm_wake_list *to_wake, const crm_state *state, const crm_fixture *fixture);
/* Wakes all that was noted, and returns whether there was anything. It needs no memory. */
bool crm_wake_listed(crm_wake_list *to_wake, crm_state *state);

#endif
