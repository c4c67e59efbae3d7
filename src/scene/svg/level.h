/* The scene that a drawing becomes, while it is gathered: walk.c visits the elements, entries.c
 * writes each shape as fixtures or circles, and import.c puts the scene together and loads it. */
#ifndef CRM_SCENE_SVG_LEVEL_H
#define CRM_SCENE_SVG_LEVEL_H

#include "scene/svg/keys.h"
#include "scene/svg/outline.h"
#include "scene/svg/style.h"

typedef struct crm_level_list {
    crm_buffer json;    /* its entries, each after a comma and on a line of its own */
    crm_buffer origins; /* for each, the element that answers for a fault in it */
} crm_level_list;

typedef struct crm_svg_level {
    crm_svg *svg;
    carom_node *scene; /* the scene's own keys, or NULL */
    bool has_page;
    crm_box page;
    crm_level_list fixtures, circles;
    uint32_t beziers;    /* in its curves */
    crm_outline outline; /* of the shape in hand */
    crm_buffer points;   /* of its subpath in hand, in the scene's units */
} crm_svg_level;

/* All that an element has from those that it is in. */
typedef struct crm_level_context {
    crm_svg_style style;
    crm_svg_keys keys;
    const crm_svg_element *describer; /* the innermost that gave keys, or NULL */
    const char *name;                 /* or NULL */
    bool name_is_label;
} crm_level_context;

carom_status crm_level_walk(crm_svg_level *level);
carom_status crm_level_add_shape(crm_svg_level *level, const crm_svg_element *element,
                                 const crm_level_context *context);

#endif
