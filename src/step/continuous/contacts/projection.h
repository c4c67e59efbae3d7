/* The nearest point of a convex polygon. A circle has two degrees of freedom, so this solves all
 * its contacts with fixtures together, and exactly. */
#ifndef CRM_CONTACTS_PROJECTION_H
#define CRM_CONTACTS_PROJECTION_H

#include "base/vec.h"

#include <stddef.h>

/* The points x with dot(normal, x) >= least. */
typedef struct crm_half_plane {
    vec normal;
    double least;
} crm_half_plane;

/* `at` is the first point plus each weight times its plane's normal. */
typedef struct crm_projection {
    vec at;
    int count;
    size_t planes[2];
    double weights[2];
} crm_projection;

/* False if no point is in all the planes, to within the tolerance. */
bool crm_project(const crm_half_plane *planes, size_t count, vec from, double tolerance,
                 crm_projection *nearest);

#endif
