/* A body's way from flight into contact, and back. */
#ifndef CRM_CONTACTS_REGIMES_H
#define CRM_CONTACTS_REGIMES_H

#include "step/continuous/contacts/substep.h"

/* Each of these leaves it to the caller to begin a substep, and to predict. */

/* Puts a flying body into CRM_SLIDING or CRM_PILED, or a sliding one into the latter. */
void crm_support_body(crm_island *island, uint32_t body, crm_regime regime);
/* Adds a census to the island's counts. */
void crm_count_piled(crm_island *island, const crm_census *census);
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

/* For a body that has a trajectory for the present. Before anything has moved, this and counting
 * the census are all of crm_support_body. */
static inline void crm_enter_regime(crm_island *island, uint32_t body, crm_regime regime,
                                    crm_census *census) {
    crm_body *own = &island->bodies.items[body];
    crm_flight *flight = &island->trajectories.items[body].flight;
    double pull = crm_weight(island, body), r = crm_radius(island, body);
    census->flew += own->regime == CRM_FLYING;
    own->characteristic = crm_characteristic_square(pull, r, island->context->dt);
    own->regime = (uint8_t)regime;
    flight->a = (vec){0, 0};
    if (regime == CRM_PILED) {
        census->piled++;
        census->masses += own->mass;
        census->per_masses += 1 / own->mass;
        census->radii += r;
        census->lightest = lesser(census->lightest, own->mass);
        census->heaviest = greater(census->heaviest, own->mass);
        if (pull > census->pull * r) {
            census->pull = pull / r;
        }
        if (vec_span(flight->v) > census->speed * r) {
            census->speed = greater(census->speed, crm_own_rate(flight->v, r));
        }
    }
}

#endif
