/* What two bodies do when they touch, by the rule between their kinds. */
#ifndef CRM_EVENTS_TOUCH_H
#define CRM_EVENTS_TOUCH_H

#include "step/continuous/islands/island.h"

int32_t crm_ruled_action(crm_island *island, uint32_t a, uint32_t b);

/* CAROM_TOUCH_*, if two neighbours touched now. */
static inline int32_t crm_bodies_action(crm_island *island, uint32_t a, uint32_t b) {
    return island->broad->any_rules ? crm_ruled_action(island, a, b) : CAROM_TOUCH_BOUNCE;
}

/* The distance between two centres at which an action happens, and how fast that distance grows. */
typedef struct crm_reach {
    double distance, rate;
} crm_reach;

crm_reach crm_action_reach(const crm_island *island, uint32_t a, uint32_t b, int32_t action);
/* How long until growth takes two bodies across their rule's ratio of sizes, or infinity. */
double crm_time_to_ratio(const crm_island *island, uint32_t a, uint32_t b);
/* Begins or ends a pair's sensing, with its event. */
void crm_toggle_sensing(crm_island *island, crm_body_pair *pair);

#endif
