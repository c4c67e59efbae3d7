/* An island's neighbour lists (Verlet, 1967). A body's centre stays within its skin, and it lists
 * every body and part that it could meet from there. */
#ifndef CRM_ISLANDS_SKINS_H
#define CRM_ISLANDS_SKINS_H

#include "step/continuous/islands/island.h"

/* Gives a body a skin round the next stretch of its path, and mends its lists. */
void crm_skin_renew(crm_island *island, uint32_t body);
/* Lists the parts within a body's skin. Those that it has a contact with, or is in or passing,
 * stay. */
void crm_skin_list_parts(crm_island *island, uint32_t body);
/* Adds `mark` to the `marks` of each body whose first skin may meet a fixture, if that is quicker
 * than a search for each. Returns whether it has. */
bool crm_mark_near_fixtures(crm_island *island, uint8_t mark);
/* Takes a body out of all others' lists, and empties its own list of bodies. */
void crm_skin_unlist(crm_island *island, uint32_t body);
/* A new entry at the end of the body's parts, or NULL if memory runs out. */
crm_near_part *crm_skin_add_part(crm_island *island, uint32_t body, const crm_part *part);
/* A time for which a flight that starts now is sure to stay in the body's skin: infinity if that is
 * past the horizon. */
double crm_skin_time(const crm_island *island, uint32_t body, const crm_flight *flight,
                     double horizon);

/* Whether a body is going through a fixture, until it is clear of it. */
static inline bool crm_is_passing(const crm_island *island, uint32_t body,
                                  const crm_fixture *fixture) {
    const crm_body *own = &island->bodies.items[body];
    const crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; own->passing && i < own->parts.count; i++) {
        if (parts[i].passing && parts[i].part->fixture == fixture) {
            return true;
        }
    }
    return false;
}

static inline bool crm_is_solid(const crm_island *island, uint32_t body,
                                const crm_near_part *near) {
    return !near->sensor && !crm_is_passing(island, body, near->part->fixture);
}

#endif
