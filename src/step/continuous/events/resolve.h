/* Takes an event at the island's present time, and predicts for the bodies that it changes. */
#ifndef CRM_EVENTS_RESOLVE_H
#define CRM_EVENTS_RESOLVE_H

#include "step/continuous/islands/island.h"

void crm_resolve(crm_island *island, uint32_t body);

#endif
