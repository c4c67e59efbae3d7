/* The scenes that embed.cmake compiles in. */
#ifndef CRM_SCENE_BUNDLED_H
#define CRM_SCENE_BUNDLED_H

#include <stddef.h>

typedef struct crm_bundled {
    const char *name;
    const unsigned char *text;
    size_t size;
} crm_bundled;

/* Ends with a NULL name. */
extern const crm_bundled crm_bundle[];

#endif
