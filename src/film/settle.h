/* Brings a foam to a local minimum of its length. Films that shrink away are flipped. */
#ifndef CRM_FILM_SETTLE_H
#define CRM_FILM_SETTLE_H

#include "film/foam.h"
#include "film/minimise.h"

/* `areas` holds those wanted for `cell_count` cells, of which some may be absent. Unless the
 * outcome is CRM_SETTLED, the foam is of no further use. */
crm_convergence crm_foam_settle(crm_foam *foam, const double *areas, int cell_count,
                                double tolerance, int max_iterations);

#endif
