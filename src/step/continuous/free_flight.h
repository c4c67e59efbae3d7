/* The step of the circles that meet nothing, which are most of them. */
#ifndef CRM_CONTINUOUS_FREE_FLIGHT_H
#define CRM_CONTINUOUS_FREE_FLIGHT_H

#include "step/neighbours/broad_phase.h"

/* Moves every circle as if nothing were in its way, and puts the resting ones to sleep. Those that
 * islands have run are then written over. */
void crm_fly_freely(const crm_broad_phase *broad, crm_circles *circles);

#endif
