/* What a drawing says beyond its geometry: names, and JSON in descriptions and labels. */
#ifndef CRM_SCENE_SVG_KEYS_H
#define CRM_SCENE_SVG_KEYS_H

#include "scene/svg/document.h"

enum {
    CRM_SVG_MAX_KEYS = 64 /* of one shape, or of the scene */
};

/* What one element says. All zeros is nothing. */
typedef struct crm_svg_notes {
    char *name; /* its label, or else its id, less any JSON; or NULL */
    bool is_label;
    carom_node *keys;  /* an object, or NULL */
    carom_node *scene; /* the same, of the keys that it gives the whole scene */
} crm_svg_notes;

/* Adds the length of the descriptions to *bytes_read. Free the notes also after a failure. */
carom_status crm_svg_read_notes(crm_svg *svg, const crm_svg_element *element, crm_svg_notes *notes,
                                size_t *bytes_read);
void crm_svg_free_notes(crm_svg_notes *notes);

/* Moves the members of `from` into *to, which is made if it is NULL. Refuses one that both have
 * with different values. */
carom_status crm_svg_merge_keys(crm_svg *svg, const crm_svg_element *element, carom_node *from,
                                carom_node **to);

/* The keys that a shape gets from itself and the elements round it. They belong to their notes. */
typedef struct crm_svg_keys {
    const carom_node *members[CRM_SVG_MAX_KEYS];
    int32_t count;
} crm_svg_keys;

/* NULL if there is none. */
const carom_node *crm_svg_key(const crm_svg_keys *keys, const char *key);
/* Adds an object's members, in place of any of the same keys. False if there are too many. */
bool crm_svg_add_keys(crm_svg_keys *keys, const carom_node *object);

#endif
