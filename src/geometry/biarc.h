/* Smooth curves as runs of circular arcs that share their tangents, two at a time (biarcs). A step
 * then needs no shape but those that it has. */
#ifndef CRM_GEOMETRY_BIARC_H
#define CRM_GEOMETRY_BIARC_H

#include "geometry/piece.h"

/* Radians. An arc's direction is never further than this from the true curve's. */
#define CRM_BIARC_ERROR 3e-4

/* An arc of at most a quarter turn, or a straight line. */
typedef struct crm_edge {
    vec from, to;
    vec out, in;  /* its unit tangents at those two points */
    double bulge; /* the tangent of half its turn, which is positive to the left; 0: straight */
} crm_edge;

/* Is given the edges in order. Each begins where the last one ended, to the bit. */
typedef struct crm_edge_sink {
    void (*take)(void *context, const crm_edge *edge);
    void *context;
} crm_edge_sink;

/* None of these gives an edge of no length. */
void crm_fit_line(vec from, vec to, const crm_edge_sink *sink);
void crm_fit_bezier(const vec points[4], const crm_edge_sink *sink);
/* The points centre + (radii.x cos a, radii.y sin a), turned about the centre, as `a` rises from
 * `from` by `span`. With a span of 2 pi, it ends where it began. */
void crm_fit_ellipse(vec centre, vec radii, vec turn, double from, double span,
                     const crm_edge_sink *sink);

/* A rail or a capsule, with half the thickness r. */
crm_piece crm_edge_piece(const crm_edge *edge, double r);
/* Whether a ray from the point towards +x crosses the edge an odd number of times. */
bool crm_edge_is_crossed(vec from, vec to, double bulge, vec point);

#endif
