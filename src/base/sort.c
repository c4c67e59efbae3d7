#include "base/sort.h"

#include <stdlib.h>

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void crm_sort_many_keys(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (keys[i - 1] > keys[i]) {
            qsort(keys, count, sizeof *keys, compare_keys);
            return;
        }
    }
}
