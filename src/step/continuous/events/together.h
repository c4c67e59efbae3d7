/* Impacts that are solved together, and not pair by pair. */
#ifndef CRM_EVENTS_TOGETHER_H
#define CRM_EVENTS_TOGETHER_H

#include "step/continuous/islands/island.h"

/* To the island's one hit, adds all others that its bodies have at this moment, and theirs in turn.
 * Lists their bodies in `members`. Only pairs that are approaching count: Smith, Kaufman, Vouga,
 * Tamstorf and Grinspun, "Reflections on Simultaneous Impact" (2012). */
void crm_gather_simultaneous(crm_island *island);
/* The same for all contacts of the pile that a body is in. False if they are more than `most`. */
bool crm_gather_pile(crm_island *island, uint32_t body, size_t most);
/* Gives the members the velocities that follow the hits, and each hit its impulse. Returns the work
 * done, as crm_solve_impacts does. */
int64_t crm_solve_together(crm_island *island, double tolerance, int64_t most_work);

#endif
