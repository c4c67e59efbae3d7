#include "scene/bundled.h"

#include <carom/scene.h>
#include <string.h>

const char *carom_bundled_name(int32_t position) {
    for (int32_t i = 0; crm_bundle[i].name; i++) {
        if (i == position) {
            return crm_bundle[i].name;
        }
    }
    return NULL;
}

const char *carom_bundled_text(const char *name, size_t *size) {
    for (const crm_bundled *scene = crm_bundle; name && scene->name; scene++) {
        if (strcmp(scene->name, name) == 0) {
            if (size) {
                *size = scene->size;
            }
            return (const char *)scene->text;
        }
    }
    return NULL;
}
