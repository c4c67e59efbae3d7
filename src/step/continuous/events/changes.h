/* Events that take a body away, or make it another circle. */
#ifndef CRM_EVENTS_CHANGES_H
#define CRM_EVENTS_CHANGES_H

#include "step/continuous/islands/island.h"

/* Reports that a body has entered or left a sensor. */
void crm_report_crossing(crm_island *island, uint32_t body, const crm_near_part *near,
                         int32_t type);
/* Takes a body away with a lost event, which may name `other` or a fixture. */
void crm_lose_body(crm_island *island, uint32_t body, uint32_t other, crm_fixture *fixture);
void crm_lose_at_side(crm_island *island, uint32_t body, int32_t side);
void crm_lose_pair(crm_island *island, uint32_t first, uint32_t second);
/* The lower rank is first. */
void crm_merge_bodies(crm_island *island, uint32_t first, uint32_t second);
/* Makes a body, which has been advanced to the present, another circle in any place. */
void crm_transform(crm_island *island, uint32_t body, const crm_circle *circle);

#endif
