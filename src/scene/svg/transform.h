/* Affine maps, and the attributes that give them (SVG 2, chapter 8). */
#ifndef CRM_SCENE_SVG_TRANSFORM_H
#define CRM_SCENE_SVG_TRANSFORM_H

#include "base/vec.h"

/* Where it takes the two unit vectors, and the origin. */
typedef struct crm_affine {
    vec x, y, shift;
} crm_affine;

static inline crm_affine crm_affine_shift(vec by) {
    return (crm_affine){{1, 0}, {0, 1}, by};
}

static inline vec crm_affine_vector(const crm_affine *map, vec v) {
    return vec_step(vec_scale(map->x, v.x), map->y, v.y);
}

static inline vec crm_affine_point(const crm_affine *map, vec at) {
    return vec_add(crm_affine_vector(map, at), map->shift);
}

/* `inner` acts first. */
static inline crm_affine crm_affine_join(crm_affine outer, crm_affine inner) {
    return (crm_affine){crm_affine_vector(&outer, inner.x), crm_affine_vector(&outer, inner.y),
                        crm_affine_point(&outer, inner.shift)};
}

/* The factor by which it scales areas. */
static inline double crm_affine_area(const crm_affine *map) {
    return fabs(vec_cross(map->x, map->y));
}

/* The cosine and the sine. They are exact at right angles. */
vec crm_svg_turn(double degrees);
/* The angle of a vector, within half a turn of 0, with the same bits on every platform. */
double crm_svg_degrees(vec direction);

/* Each gives false if the text is malformed. `viewport` and `em` are the sizes that relative
 * lengths refer to. */

/* A list of transforms, as SVG or CSS writes it. */
bool crm_svg_read_transform(const char *text, vec viewport, double em, crm_affine *map);
bool crm_svg_read_origin(const char *text, vec viewport, double em, vec *origin);
bool crm_svg_read_view_box(const char *text, vec *corner, vec *size);
/* Fits a view box to a viewport at the origin, by a preserveAspectRatio that may be NULL. */
bool crm_svg_fit(const char *aspect, vec corner, vec size, vec viewport, crm_affine *map);

#endif
