/* An impact, with all others of its moment. Each ends in a bounce or in a contact. */
#ifndef CRM_EVENTS_IMPACTS_H
#define CRM_EVENTS_IMPACTS_H

#include "step/continuous/islands/island.h"

/* Between two bodies, the lower rank first; or, if `other` is CRM_NOBODY, on one of its parts. */
void crm_resolve_impact(crm_island *island, uint32_t body, uint32_t other, uint32_t part);

#endif
