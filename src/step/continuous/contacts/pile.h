/* The piled bodies' part of a substep. */
#ifndef CRM_CONTACTS_PILE_H
#define CRM_CONTACTS_PILE_H

#include "step/continuous/islands/island.h"

/* Makes the floats and the rows, and adds to the solver's rates. `contacts` is as for
 * crm_rows_lay_out. */
void crm_pile_open(crm_island *island, const crm_cached_contact *contacts);
/* Solves the substep, and sets the solver's rates. False if it was too short to find forces. */
bool crm_pile_solve(crm_island *island);
/* Finishes a body that has waited for a hinge. */
void crm_pile_relax_body(crm_island *island, crm_placed placed);

/* The share of an offset, and of a quarter radius more, that goes in a time: it then looks like
 * growth and not like a jump. `pull` is over the radius. */
static inline double crm_correction_share(const crm_island *island, double pull, double time) {
    return lesser(4 * time * sqrt(crm_characteristic_square(pull, 1, island->context->dt)), 1);
}

#endif
