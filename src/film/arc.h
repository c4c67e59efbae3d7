/* A circular arc, given by its chord and its sag: how far its middle lies to the right of the
 * chord's. That is well conditioned from a straight line to almost a whole circle. */
#ifndef CRM_FILM_ARC_H
#define CRM_FILM_ARC_H

#include "base/vec.h"

typedef struct crm_arc {
    double chord, length;
    double curvature; /* positive if it turns left */
    vec slant;        /* the cosine and sine of the angle between it and the chord */
    double bulge;     /* the area between the two */
    double bulge_by_chord, bulge_by_sag;
} crm_arc;

crm_arc crm_arc_of(double chord, double sag);
double crm_arc_sag_for(double chord, double bulge);
bool crm_arcs_cross(const vec a[2], double sag_a, const vec b[2], double sag_b);

#endif
