/* The search over which planar cell neighbours which. */
#ifndef CRM_FILM_SEARCH_H
#define CRM_FILM_SEARCH_H

#include "film/figure.h"
#include "film/minimise.h"

/* The def has three or more areas, of which the largest is 1. Its watcher sees lengths multiplied
 * by `scale`; the figure's are not. */
crm_convergence crm_search_planar(const carom_shape_def *def, double scale, crm_figure *figure,
                                  int32_t *arrangements);

#endif
