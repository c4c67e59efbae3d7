/* The stages of crm_island_build, which pass their findings on in the island's scratch arrays. */
#ifndef CRM_ISLANDS_BUILD_H
#define CRM_ISLANDS_BUILD_H

#include "step/continuous/islands/island.h"

/* numbering.c: fills `by_rank`, `ranks` and `body_of`, and clears `marks`. Returns the members in
 * the bodies' order. */
const uint64_t *crm_number_bodies(crm_island *island, const crm_u64s *members);
/* Fills `pairs`, and leaves in `starts` where each body's neighbours begin, and then their end. */
void crm_number_pairs(crm_island *island, const crm_pairs *pairs);
/* Fills `neighbours`. It touches no body. */
void crm_list_neighbours(crm_island *island);

/* restore.c: leaves the place of each pair's cached contact in its row, for the solver's layout,
 * and marks the bodies that have any. It touches no body. */
void crm_restore_circle_contacts(crm_island *island, const uint64_t *members);
/* Takes a body's cached contacts other than rest on circles. */
void crm_restore_other_contacts(crm_island *island, uint32_t body);

#endif
