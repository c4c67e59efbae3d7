/* The names of things that are numbered from 0, with look-ups both ways. */
#ifndef CRM_SCENE_NAMES_H
#define CRM_SCENE_NAMES_H

#include "scene/buffer.h"

#include <carom/node.h>

typedef struct crm_named {
    const char *name;
    int64_t number;
} crm_named;

/* All zeros is an empty list. */
typedef struct crm_names {
    crm_buffer texts;  /* of char *, by number; NULL for a thing with no name */
    crm_named *sorted; /* by name, then number */
    size_t sorted_count;
    int64_t sorted_below; /* the numbers from here on were added since */
} crm_names;

/* `name` may be NULL. It cannot be found until the names are next sorted. */
bool crm_names_add(crm_names *names, const char *name);
bool crm_names_sort(crm_names *names);
/* Drops all but the first `count`. */
void crm_names_truncate(crm_names *names, int64_t count);
void crm_names_free(crm_names *names);

int64_t crm_names_count(const crm_names *names);
const char *crm_names_text(const crm_names *names, int64_t number);
int64_t crm_names_find(const crm_names *names, const char *name, int64_t from);
/* Says that no `noun` has this name, and which name is nearest. */
void crm_names_explain(const crm_names *names, const char *noun, const char *name,
                       carom_message *message);

#endif
