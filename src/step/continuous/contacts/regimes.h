/* A body's way from flight into contact, and back. */
#ifndef CRM_CONTACTS_REGIMES_H
#define CRM_CONTACTS_REGIMES_H

#include "step/continuous/islands/island.h"

/* Each of these leaves it to the caller to begin a substep, and to predict. */

/* Puts a flying body into CRM_SLIDING or CRM_PILED, or a sliding one into the latter. */
void crm_support_body(crm_island *island, uint32_t body, crm_regime regime);
/* The same as piling it, before anything has moved or the solver has any floats. */
void crm_pile_at_start(crm_island *island, uint32_t body);
/* Ends all of a body's contacts with fixtures. It must have none with circles. */
void crm_release_body(crm_island *island, uint32_t body);
/* Measures a supported body's parts, and has the solver look at them in each substep. */
void crm_watch_fixtures(crm_island *island, uint32_t body);
/* Lets a body through a fixture until it is clear of it. */
void crm_let_pass(crm_island *island, uint32_t body, uint32_t part);
/* Makes contacts of the parts that a body was placed in or has grown into. */
void crm_catch_part_overlaps(crm_island *island, uint32_t body);
/* The same for two bodies, unless they merge. */
void crm_catch_circle_overlap(crm_island *island, uint32_t a, uint32_t b);
/* At a substep's end: sends the piled bodies that bear no load back to flight. On a floor, where
 * one step may hold a whole shot, that cannot wait for the step's end. */
void crm_release_unloaded(crm_island *island);

#endif
