/* Colors as scenes and tables write them. */
#ifndef CRM_SCENE_COLOR_H
#define CRM_SCENE_COLOR_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static inline bool crm_parse_color(const char *text, int32_t *color) {
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7]) {
        return false;
    }
    *color = (int32_t)strtol(text + 1, NULL, 16);
    return true;
}

#endif
