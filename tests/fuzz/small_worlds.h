/* A runtime that keeps worlds small, and so each try quick. */
#ifndef TESTS_FUZZ_SMALL_WORLDS_H
#define TESTS_FUZZ_SMALL_WORLDS_H

#include <carom/core.h>
#include <stdlib.h>

static inline void *reallocate_within(void *limit, void *block, size_t bytes) {
    if (bytes == 0) {
        free(block);
        return NULL;
    }
    return bytes > *(const size_t *)limit ? NULL : realloc(block, bytes);
}

/* It refuses any block of more bytes than this. */
static inline const carom_runtime *small_runtime(size_t largest_block) {
    static size_t limit;
    static carom_runtime runtime;
    limit = largest_block;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = 1;
    runtime.reallocate = reallocate_within;
    runtime.memory_context = &limit;
    return &runtime;
}

#endif
