/* Contact and release events, as the difference between the cached contacts before a step and after
 * it. A contact is with a whole fixture, whichever of its pieces bear the circle. */
#ifndef CRM_DYNAMICS_CONTACT_EVENTS_H
#define CRM_DYNAMICS_CONTACT_EVENTS_H

#include "step/event_log.h"
#include "store/state.h"

/* The most events that crm_report_contacts can give, to make room for while a step may still fail.
 */
size_t crm_count_contact_changes(const crm_contact_cache *before, const crm_contact_cache *after);
/* Appends those of the `recorded` types, at the time of the step's end. The state holds the new
 * cached contacts and places, but its fixtures and clock have not moved on yet. */
void crm_report_contacts(const crm_state *state, const crm_contact_cache *before, int32_t recorded,
                         crm_event_log *log);

#endif
