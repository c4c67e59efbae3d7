/* Counts events, and records those that the caller asked for. */
#ifndef CRM_EVENTS_REPORT_H
#define CRM_EVENTS_REPORT_H

#include "step/continuous/islands/island.h"

/* Fills in the time and the names. `other` may be CRM_NOBODY, and `fixture` NULL. */
void crm_island_report(crm_island *island, carom_event *event, uint32_t body, uint32_t other,
                       crm_fixture *fixture);

#endif
