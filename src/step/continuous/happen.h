/* What each kind of event does to a group. Each finds the next events of the bodies it changes. */
#ifndef CRM_CONTINUOUS_HAPPEN_H
#define CRM_CONTINUOUS_HAPPEN_H

#include "step/continuous/group.h"

void crm_hit_circles(crm_group *group, uint32_t id);
void crm_hit_part(crm_group *group, uint32_t id);
void crm_merge_bodies(crm_group *group, uint32_t id);
/* Enters or leaves a sensor, or gets clear of a fixture that it was passing. */
void crm_cross_fixture(crm_group *group, uint32_t id);
void crm_cross_side(crm_group *group, uint32_t body, int32_t side);

/* Counts an event of a body and, if its type is recorded, fills in the rest and keeps it. `other`
 * may be CRM_NOBODY and `fixture` NULL. */
void crm_group_report(crm_group *group, carom_event *event, uint32_t body, uint32_t other,
                      crm_fixture *fixture);

#endif
