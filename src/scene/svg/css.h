/* CSS's cascade: presentation attributes, then style sheets by specificity and order, then `style`
 * attributes, then what is !important. */
#ifndef CRM_SCENE_SVG_CSS_H
#define CRM_SCENE_SVG_CSS_H

#include "scene/svg/document.h"

/* Leaves each property's winning value in the element's attribute of that name. Call it once. */
carom_status crm_svg_cascade(crm_svg *svg);

#endif
