/* Reading a scene's tree into a world, one part after another. */
#ifndef CRM_SCENE_LOADER_H
#define CRM_SCENE_LOADER_H

#include "base/maths.h"
#include "scene/scene.h"

typedef struct crm_kinds {
    carom_circle presets[CAROM_MAX_KINDS];
    uint8_t touch[CAROM_MAX_KINDS][CAROM_MAX_KINDS]; /* CAROM_TOUCH_* + 1, or 0 for no rule */
} crm_kinds;

typedef struct crm_loader {
    carom_scene *scene;
    carom_message *message;
    const carom_node *root;
    const char *source; /* the scene's file, or NULL */
    carom_settings settings;
    carom_id last_fixture;
    bool has_floor, has_drag; /* the world, or some zone */
    crm_kinds *kinds;
} crm_loader;

/* In the order in which they are called. */
carom_status crm_load_settings(crm_loader *loader);
carom_status crm_load_materials(crm_loader *loader);
carom_status crm_load_kinds(crm_loader *loader);
carom_status crm_load_attractors(crm_loader *loader);
carom_status crm_load_fixtures(crm_loader *loader);
/* Refuses the keys that nothing in the scene lets act. */
carom_status crm_check_medium(crm_loader *loader);
carom_status crm_load_circles(crm_loader *loader);

/* Adds the rows of the table that `node` names, leaving room for `more` circles after
 * them. hosted/circles_from.c has it; a port with no files refuses. */
carom_status crm_add_table_circles(crm_loader *loader, const carom_node *node, int64_t more);

/* Readers of an object's member, which leave the result alone if there is none. */
carom_status crm_get_number(crm_loader *loader, const carom_node *object, const char *key,
                            double low, double *number);
carom_status crm_get_vec(crm_loader *loader, const carom_node *object, const char *key, vec *value);
carom_status crm_get_flag(crm_loader *loader, const carom_node *object, const char *key,
                          int32_t *flag);
carom_status crm_get_choice(crm_loader *loader, const carom_node *object, const char *key,
                            const char *words, int32_t *position);
/* The number of the material or kind that a node names. */
carom_status crm_get_named(crm_loader *loader, const carom_node *node, int32_t what,
                           int32_t *number);
carom_status crm_get_floor(crm_loader *loader, const carom_node *object, carom_floor *floor);
carom_status crm_read_motion(crm_loader *loader, const carom_node *node, carom_motion *motion);
/* `min` and `max`. */
carom_status crm_get_box(crm_loader *loader, const carom_node *object, crm_box *box);
/* All of a circle's keys but `at`, `r`, `v`, `color` and `kind`, whose forms differ in a scatter.
 */
carom_status crm_get_traits(crm_loader *loader, const carom_node *object, carom_circle *circle);

#define CRM_TRAIT_KEYS "mass spin material gravity_scale angle roll thrust growth "
#define CRM_TOUCH_WORDS "bounce merge pass sense vanish"

/* Values for `low`. */
#define CRM_ANY (-CAROM_MAX_MAGNITUDE)
#define CRM_POSITIVE CAROM_MIN_MAGNITUDE

/* Dividing first makes right angles and whole turns exact multiples of pi. */
static inline double crm_radians(double degrees) {
    return degrees / 180 * CRM_PI;
}

typedef struct crm_key_set {
    const char *allowed, *required;
} crm_key_set;

/* The node, if it is there, is an object with only the keys `allowed` and all that are `required`.
 */
carom_status crm_check_keys(crm_loader *loader, const carom_node *object, const char *allowed,
                            const char *required);
/* Calls `read` for each element of the list, if it is there. */
carom_status crm_for_each(crm_loader *loader, const carom_node *list,
                          carom_status (*read)(crm_loader *loader, const carom_node *element));
carom_status crm_check_name(crm_loader *loader, const char *name, const carom_node *node);
/* Gives the next thing of this sort a name, or with NULL none. `node` is blamed for a bad one. */
carom_status crm_add_name(crm_loader *loader, int32_t what, const char *name,
                          const carom_node *node);
carom_status crm_sort_names(crm_loader *loader, int32_t what);
/* Blames the node for what the world refused, or its member if the cause begins with one of the
 * keys that only make sense with others. */
carom_status crm_blame(crm_loader *loader, const carom_node *node, carom_status status);
carom_status crm_blame_cause(crm_loader *loader, const carom_node *node, const char *cause);

#endif
