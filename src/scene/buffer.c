#include "scene/buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool crm_buffer_reserve(crm_buffer *buffer, size_t size) {
    if (buffer->failed || size > SIZE_MAX / 2 - buffer->size) {
        buffer->failed = true;
        return false;
    }
    if (buffer->data && buffer->size + size <= buffer->capacity) {
        return true;
    }
    size_t capacity = buffer->size + buffer->size / 2 + size + 64;
    void *data = realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool crm_buffer_add(crm_buffer *buffer, const void *bytes, size_t size) {
    if (!crm_buffer_reserve(buffer, size)) {
        return false;
    }
    if (size > 0) {
        memcpy((char *)buffer->data + buffer->size, bytes, size);
        buffer->size += size;
    }
    return true;
}

char *crm_copy_text(const char *text, size_t length) {
    char *copy = malloc(length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}
