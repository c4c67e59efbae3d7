/* Bytes that grow, for texts and for arrays of any type. */
#ifndef CRM_SCENE_BUFFER_H
#define CRM_SCENE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros is empty. Free `data` when done. */
typedef struct crm_buffer {
    void *data;
    size_t size, capacity;
    bool failed; /* memory ran out at some point, and nothing has been added since */
} crm_buffer;

/* Makes room for `size` more bytes. */
bool crm_buffer_reserve(crm_buffer *buffer, size_t size);
bool crm_buffer_add(crm_buffer *buffer, const void *bytes, size_t size);

/* A copy with a NUL after it, to be freed; NULL when memory runs out. */
char *crm_copy_text(const char *text, size_t length);

#endif
