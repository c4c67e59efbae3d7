/* Bodies in a world whose circles grow, or do not all share one medium.
 *
 * In flight such a body follows its phases (dynamics/phase.h), and the end of each is an event.
 * While it is supported, its medium acts once in each substep. */
#ifndef CRM_ISLANDS_MEDIA_H
#define CRM_ISLANDS_MEDIA_H

#include "step/continuous/islands/island.h"

/* Sets up a body that has just become this circle, in flight. */
void crm_medium_open(crm_island *island, uint32_t body, const crm_circle *circle,
                     const carom_zone *zone);
/* Takes a body's medium from the zones that it is now in. `across` is the normal of a still edge
 * that it has just crossed, pointing the way that it went, or else 0. */
void crm_medium_rezone(crm_island *island, uint32_t body, vec across);
/* Begins a phase, for a flying body whose trajectory starts at the present. */
void crm_medium_begin_phase(crm_island *island, uint32_t body);
/* Brings the rest of a body up to the present, once its trajectory has been moved on. */
void crm_medium_follow(crm_island *island, uint32_t body, double elapsed);
/* Sets a supported body's acceleration for a substep, in which its contacts are expected to add
 * `contacts` to it. Returns the rate at which the floor changes its rim's speed. */
double crm_medium_act(crm_island *island, uint32_t body, vec v, double rim, vec contacts, double h);

#endif
