#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

enum {
    HUGE_PAGE = 2 << 20
};

/* Large arrays are read at random, and huge pages spare most of the wait for their addresses. */
static void *ask_for_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (block && bytes >= 2 * (size_t)HUGE_PAGE) {
        size_t into_page = (uintptr_t)block % (uintptr_t)sysconf(_SC_PAGESIZE);
        (void)madvise((char *)block - into_page, into_page + bytes, MADV_HUGEPAGE);
    }
#endif
    (void)bytes;
    return block;
}

void *crm_reallocate(const crm_runtime *runtime, void *block, size_t count, size_t item_size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, item_size, &bytes)) {
        return NULL;
    }
    bytes += bytes == 0;
    const carom_runtime *hooks = &runtime->asked;
    return hooks->reallocate ? hooks->reallocate(hooks->memory_context, block, bytes)
                             : ask_for_huge_pages(realloc(block, bytes), bytes);
}

void *crm_allocate_zeroed(const crm_runtime *runtime, size_t count, size_t item_size) {
    void *block = crm_reallocate(runtime, NULL, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void crm_free(const crm_runtime *runtime, void *block) {
    const carom_runtime *hooks = &runtime->asked;
    if (!hooks->reallocate) {
        free(block);
    } else if (block) {
        hooks->reallocate(hooks->memory_context, block, 0);
    }
}

bool crm_grow(const crm_runtime *runtime, void *items, size_t *capacity, size_t wanted,
              size_t item_size) {
    size_t ample = *capacity + *capacity / 2 + 8;
    size_t granted = wanted > ample ? wanted : ample;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = crm_reallocate(runtime, block, granted, item_size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = granted;
    return true;
}

bool crm_array_grow(const crm_runtime *runtime, void *array, size_t wanted, size_t item_size) {
    size_t *capacity = (size_t *)((char *)array + offsetof(crm_bytes, capacity));
    return crm_grow(runtime, array, capacity, wanted, item_size);
}

void crm_array_release(const crm_runtime *runtime, void *array) {
    crm_bytes held;
    memcpy(&held, array, sizeof held);
    crm_free(runtime, held.items);
    memset(array, 0, sizeof held);
}
