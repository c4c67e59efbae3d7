/* The resting contacts in the cache, which callers can read. */
#ifndef CRM_WORLD_CONTACTS_H
#define CRM_WORLD_CONTACTS_H

#include "store/state.h"

/* Whether a cached contact is one of rest, between two things that are still there. */
static inline bool crm_is_resting_contact(const crm_state *state,
                                          const crm_cached_contact *contact) {
    const uint32_t *slots = state->circles.slots.items;
    if (slots[contact->rank] == CRM_NO_SLOT) {
        return false;
    }
    if (contact->type != CRM_CONTACT_PIECE) {
        return contact->type == CRM_CONTACT_CIRCLE && slots[contact->other] != CRM_NO_SLOT;
    }
    const crm_fixture *fixture = crm_fixtures_find(&state->fixtures, contact->other);
    return fixture && fixture->def.enabled && !fixture->def.sensor &&
           contact->piece < fixture->part_count;
}

#endif
