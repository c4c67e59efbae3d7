/* While any body is supported, the step goes by substeps. In each, the event loop first takes the
 * impacts, and then the solver moves the supported bodies from its start to its end. */
#ifndef CRM_CONTACTS_SUBSTEP_H
#define CRM_CONTACTS_SUBSTEP_H

#include "step/continuous/islands/island.h"

/* Chooses the length of a substep from the present, and predicts for the supported bodies. */
void crm_substep_begin(crm_island *island);
/* Ends the substep at the present if it is too long for a speed, over the radius that it acts on.
 * The next one will suit that speed. */
bool crm_substep_cut(crm_island *island, double speed);
/* Solves the substep, whose end is the present. */
void crm_substep_finish(crm_island *island);

/* What a supported body's own speed counts for, as a speed between neighbours. */
static inline double crm_own_rate(vec v, double r) {
    return 0.5 * vec_length(v) / r;
}

#endif
