/* When a circle that overlaps a piece gets clear of it. */
#ifndef CRM_GEOMETRY_EXIT_H
#define CRM_GEOMETRY_EXIT_H

#include "geometry/impact.h"

/* A time for which a centre that is within r of the piece stays within r + overshoot. Taken again
 * and again, it converges on the way out. `left` is the longest time that matters. */
double crm_piece_stay_growing(const crm_piece *piece, const crm_sighting *seen, double r,
                              double growth, double overshoot, double left);

/* The first moment at which two centres are further apart than r + growth * time, from the one's
 * flight less the other's. */
crm_impact crm_circles_exit(const crm_flight *relative, double r, double growth, vec period,
                            double horizon);

#endif
