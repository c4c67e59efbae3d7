/* One or two cells that are symmetric about an axis, in space or in the plane. */
#ifndef CRM_FILM_AXIAL_H
#define CRM_FILM_AXIAL_H

#include "film/figure.h"
#include "film/minimise.h"

/* The largest of the def's volumes is 1. */
crm_convergence crm_axial_solve(const carom_shape_def *def, crm_figure *figure);

#endif
