/* CSS selectors of tags, classes and ids, with descendants and children. */
#ifndef CRM_SCENE_SVG_SELECTOR_H
#define CRM_SCENE_SVG_SELECTOR_H

#include "scene/svg/document.h"

/* One test of an element, or a step to one of its ancestors. */
typedef struct crm_selector_part {
    /* As CSS writes it: * # . > or a blank. Also 't' for a tag, ':' for :root, and '!' for a state
     * such as :hover, which a drawing at rest is never in. */
    char sort;
    uint32_t length;
    const char *name;
} crm_selector_part;

/* Adds the parts of the selector from `text` to `end`, where a comma or NUL stands. Gives false
 * for one of another sort. */
bool crm_selector_read(const char *text, const char *end, crm_buffer *parts, uint32_t *specificity);

/* Takes its work from *budget, and gives false once that is spent. */
bool crm_selector_matches(const crm_svg *svg, const crm_svg_element *element,
                          const crm_selector_part *parts, uint32_t count, int64_t *budget);

/* Steps to the next of a `class` attribute's names. Start with a length of 0. */
bool crm_next_class(crm_selector_part *part);

#endif
