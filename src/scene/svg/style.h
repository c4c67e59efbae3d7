/* What an element inherits and then changes: its paint, its sizes and its coordinates. */
#ifndef CRM_SCENE_SVG_STYLE_H
#define CRM_SCENE_SVG_STYLE_H

#include "scene/svg/document.h"
#include "scene/svg/transform.h"

typedef struct crm_svg_paint {
    const char *value;
    bool clear; /* its opacity is 0 */
} crm_svg_paint;

typedef struct crm_svg_style {
    crm_affine map; /* from its user units to the scene's */
    vec viewport;   /* the size that percentages refer to */
    double em;
    double pixel; /* in the scene's units */
    crm_svg_paint fill, stroke;
    const char *color; /* what currentColor stands for */
    double stroke_width;
    bool has_caps; /* a stroke of no length leaves a dot */
    bool hidden;   /* by `visibility`, which a child may take back */
    bool clear;    /* by an `opacity` of 0, which it may not */
} crm_svg_style;

/* The style that the root inherits. */
crm_svg_style crm_svg_initial_style(void);
/* Changes the parent's style by the element's own properties. */
carom_status crm_svg_apply_style(crm_svg *svg, const crm_svg_element *element,
                                 crm_svg_style *style);
carom_status crm_svg_apply_transform(crm_svg *svg, const crm_svg_element *element,
                                     crm_svg_style *style);

/* In user units. Leaves *length as it is if the attribute is absent or `auto`. */
carom_status crm_svg_length(crm_svg *svg, const crm_svg_element *element,
                            const crm_svg_style *style, crm_svg_attribute attribute,
                            double *length);
/* The same for an attribute along x, and the one after it along y. */
carom_status crm_svg_lengths(crm_svg *svg, const crm_svg_element *element,
                             const crm_svg_style *style, crm_svg_attribute along_x, vec *lengths);

/* Whether the paint leaves a mark. If so, *color is 0xrrggbb, or CAROM_NONE if it has no one. */
bool crm_svg_paints(const crm_svg_style *style, crm_svg_paint paint, int32_t *color);

#endif
