/* The solver's rows: one for each pair of neighbours of which one is piled. */
#ifndef CRM_CONTACTS_LAYOUT_H
#define CRM_CONTACTS_LAYOUT_H

#include "step/continuous/islands/island.h"

/* Builds the rows in the order that the solver reads them. On entry, a pair's `row` is the place of
 * its cached contact among `contacts`, or CRM_NOBODY. */
void crm_rows_lay_out(crm_island *island, const crm_cached_contact *contacts);
/* Gives the bodies that have joined the pile, or have new neighbours, their rows. False if so many
 * have that it has put the contacts in the solver's `cached` instead, to be laid out anew. */
bool crm_rows_update(crm_island *island);
/* Runs a pass over all rows, and gives the extremes that it measured. */
crm_extremes crm_rows_iterate(crm_island *island, crm_iteration *iteration);

#endif
