/* A scene from the bytes of an SVG file. It takes an XML parser, so it is the host's to provide. */
#ifndef CRM_SCENE_DRAWING_H
#define CRM_SCENE_DRAWING_H

#include <carom/scene.h>
#include <stdbool.h>
#include <string.h>

/* Whether the first sign is `<`, in UTF-8 or UTF-16, with or without a byte-order mark. */
static inline bool crm_is_drawing(const void *bytes, size_t size) {
    const char *text = bytes;
    size_t first = 0;
    while (first < size && strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", text[first])) {
        first++;
    }
    return first < size && text[first] == '<';
}

/* *json is the scene's text, for the caller to free. `json` may be NULL. */
carom_status crm_load_drawing(carom_scene **scene, const void *bytes, size_t size,
                              const carom_scene_options *options, char **json,
                              carom_message *message);

#endif
