/* The outlines of paths and of the basic shapes (SVG 2, chapter 10). */
#ifndef CRM_SCENE_SVG_SHAPES_H
#define CRM_SCENE_SVG_SHAPES_H

#include "scene/svg/outline.h"
#include "scene/svg/style.h"

/* Replaces the outline with the element's, in its own user units. For a circle or an ellipse,
 * *oval also takes the unit circle to it; for others that is all zeros. */
carom_status crm_svg_trace(crm_svg *svg, const crm_svg_element *element, const crm_svg_style *style,
                           crm_outline *outline, crm_affine *oval);

#endif
