/* Sorts keys that are usually few, or already in order. */
#ifndef CRM_BASE_SORT_H
#define CRM_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

void crm_sort_many_keys(uint64_t *keys, size_t count);

static inline void crm_sort_keys(uint64_t *keys, size_t count) {
    if (count > 32) {
        crm_sort_many_keys(keys, count);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t to = i;
        for (; to && keys[to - 1] > key; to--) {
            keys[to] = keys[to - 1];
        }
        keys[to] = key;
    }
}

#endif
