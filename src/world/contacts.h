/* The ties that callers see as contacts. */
#ifndef CRM_WORLD_CONTACTS_H
#define CRM_WORLD_CONTACTS_H

#include "store/state.h"

/* Whether a tie is one of rest, between two things that are still there. */
static inline bool crm_is_contact(const crm_state *state, const crm_tie *tie) {
    const uint32_t *slots = state->circles.slots.items;
    if (slots[tie->rank] == CRM_NO_SLOT) {
        return false;
    }
    if (tie->type != CRM_TIE_PIECE) {
        return tie->type == CRM_TIE_CIRCLE && slots[tie->other] != CRM_NO_SLOT;
    }
    const crm_fixture *fixture = crm_fixtures_find(&state->fixtures, tie->other);
    return fixture && fixture->def.enabled && !fixture->def.sensor &&
           tie->piece < fixture->part_count;
}

#endif
