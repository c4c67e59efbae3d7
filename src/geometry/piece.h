/* The parts that fixtures are made of, and how far a point is from each. */
#ifndef CRM_GEOMETRY_PIECE_H
#define CRM_GEOMETRY_PIECE_H

#include "base/vec.h"

typedef enum crm_piece_shape {
    CRM_PIECE_DISC, /* centre a, radius ra; where it ends or joins others, `axis` runs along them */
    CRM_PIECE_CAPSULE, /* the hull of the discs (a, ra) and (b, rb) */
    CRM_PIECE_RAIL,    /* at most a quarter circle, with no ends: centre a, radius ra, from the
                          direction b to the direction `axis`, and rb thick to either side */
    CRM_PIECE_PLANE    /* all behind the point a, whose normal is `axis` */
} crm_piece_shape;

typedef struct crm_piece {
    crm_piece_shape shape;
    bool reversed; /* of a rail: its fixture runs from `axis` to b */
    vec a;
    double ra;
    vec b;
    double rb;
    vec axis;      /* of a capsule: the direction from a to b */
    double length; /* of a capsule */
    vec slope;     /* of a capsule: its left face's normal, along and across the axis */
} crm_piece;

typedef struct crm_nearest {
    double distance; /* negative inside; infinite beside a rail's span */
    vec normal;      /* out of the surface, so the nearest point is at - distance * normal */
    double bend;     /* curvature of a path at this distance: > 0 round the outside, < 0 inside a
                        rail, 0 along a face */
} crm_nearest;

crm_piece crm_disc_piece(vec at, double r);
/* A disc, if one end holds the other. */
crm_piece crm_capsule_piece(vec a, double ra, vec b, double rb);
crm_piece crm_rail_piece(vec centre, double r, vec from, vec to);
crm_piece crm_plane_piece(vec at, vec normal);

static inline crm_nearest crm_disc_nearest(vec centre, double r, vec at) {
    vec out = vec_sub(at, centre);
    double apart = vec_length(out);
    if (apart == 0) {
        return (crm_nearest){-r, {0, 1}, 0};
    }
    double per_length = 1 / apart;
    return (crm_nearest){apart - r, vec_scale(out, per_length), per_length};
}

static inline crm_nearest crm_plane_nearest(const crm_piece *plane, vec at) {
    return (crm_nearest){vec_dot(vec_sub(at, plane->a), plane->axis), plane->axis, 0};
}

crm_nearest crm_piece_nearest(const crm_piece *piece, vec at);
/* The unit tangent, at the point nearest to `at`, that runs along the fixture, or round a disc from
 * +x towards +y. */
vec crm_piece_along(const crm_piece *piece, vec at);
crm_box crm_piece_box(const crm_piece *piece);

#endif
