/* Whom the edits between two steps disturb. They are noted as they come and looked up together, so
 * that many edits share one pass over the circles. Since a circle that is added or moved is awake
 * anyway, it makes no difference when that pass is made. */
#ifndef CRM_WORLD_WAKE_H
#define CRM_WORLD_WAKE_H

#include "store/state.h"

typedef struct crm_stirred_place {
    crm_box box;
    crm_box branch; /* around all places below this one, once they are arranged as a tree */
} crm_stirred_place;

typedef struct crm_stirred {
    bool everything;
    CRM_ARRAY(crm_stirred_place) places;
} crm_stirred;

/* Makes room for two calls of crm_stir_fixture: before an edit, and after it. */
bool crm_stir_make_room(const crm_runtime *runtime, crm_stirred *stirred);
/* Notes where a fixture is now. */
void crm_stir_fixture(crm_stirred *stirred, const crm_state *state, const crm_fixture *fixture);
/* Wakes all that was noted, and returns whether there was anything. It needs no memory. */
bool crm_wake_stirred(crm_stirred *stirred, crm_state *state);

#endif
