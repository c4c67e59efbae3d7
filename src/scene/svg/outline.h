/* A shape's outline, as subpaths of cubic Béziers. */
#ifndef CRM_SCENE_SVG_OUTLINE_H
#define CRM_SCENE_SVG_OUTLINE_H

#include "base/vec.h"
#include "scene/buffer.h"

enum {
    CRM_SVG_MAX_SEGMENTS = 300000 /* in all of a drawing */
};

typedef struct crm_subpath {
    uint32_t first, segments; /* it has 3 * segments + 1 points */
    bool closed;              /* its last point is its first */
    bool curved;              /* false if every segment is a line */
} crm_subpath;

/* All zeros is empty. Free both buffers when done. */
typedef struct crm_outline {
    crm_buffer points, subpaths;
    vec pen, start;
    bool drawing;      /* the last subpath goes on from the pen */
    uint32_t segments; /* of all shapes so far. Past the limit, nothing more is added */
} crm_outline;

/* Begins the next shape. */
void crm_outline_clear(crm_outline *outline);
void crm_outline_move(crm_outline *outline, vec to);
void crm_outline_line(crm_outline *outline, vec to);
void crm_outline_cubic(crm_outline *outline, vec first, vec second, vec to);
/* A part of an ellipse, with the parameters of a path's A. */
void crm_outline_arc(crm_outline *outline, vec radii, double degrees, bool large, bool clockwise,
                     vec to);
void crm_outline_close(crm_outline *outline);

/* Adds the commands of a path's `d`, or a list of `points`. Gives NULL, or where the fault lies. */
const char *crm_outline_read_path(crm_outline *outline, const char *text);
const char *crm_outline_read_points(crm_outline *outline, const char *text);

/* Fits a circle to these Béziers, and gives how far they stray from it, as a share of its radius.
 */
double crm_fit_circle(const vec *points, uint32_t segments, vec *centre, double *radius);

#endif
