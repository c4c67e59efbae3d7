/* Hands a fuzzer's bytes to a reader that wants a path. */
#ifndef TESTS_FUZZ_AS_FILE_H
#define TESTS_FUZZ_AS_FILE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static inline const char *as_file(const uint8_t *data, size_t size) {
    static FILE *file;
    static char path[32];
    file = file ? file : tmpfile();
    if (!file || pwrite(fileno(file), data, size, 0) != (ssize_t)size ||
        ftruncate(fileno(file), (off_t)size) != 0) {
        abort();
    }
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

#endif
