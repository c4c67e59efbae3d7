#include "cli/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool join(char *result, const char *head, size_t head_length, const char *tail) {
    size_t tail_size = strlen(tail) + 1;
    if (head_length + tail_size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(result, head, head_length);
    memcpy(result + head_length, tail, tail_size);
    return true;
}

bool crm_path_beside(char *result, const char *path, const char *name) {
    return join(result, path, name[0] == '/' ? 0 : (size_t)(last_part(path) - path), name);
}

bool crm_path_suffixed(char *result, const char *path, const char *suffix) {
    return join(result, path, strlen(path), suffix);
}

static bool same_folder(const char *a, const char *b) {
    char folder[PATH_MAX];
    struct stat of_a;
    struct stat of_b;
    return crm_path_beside(folder, a, ".") && stat(folder, &of_a) == 0 &&
           crm_path_beside(folder, b, ".") && stat(folder, &of_b) == 0 &&
           crm_same_file(&of_a, &of_b);
}

bool crm_same_place(const char *a, const char *b) {
    return strcmp(last_part(a), last_part(b)) == 0 && same_folder(a, b);
}

int crm_descriptor_named(const char *path) {
    char *end = NULL;
    long number = strtol(last_part(path), &end, 10);
    bool numbered = end != last_part(path) && !*end && number >= 0 && number <= INT_MAX;
    return numbered && (same_folder(path, "/dev/fd/") || same_folder(path, "/proc/self/fd/"))
               ? (int)number
               : -1;
}

bool crm_follow_links(char *target, const char *path) {
    bool named = crm_path_suffixed(target, path, "");
    for (int i = 0; named && i < MAX_LINKS; i++) {
        if (crm_descriptor_named(target) >= 0) {
            return true;
        }
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return errno == EINVAL || errno == ENOENT;
        }
        link[length] = '\0';
        named = crm_path_beside(target, target, link);
    }
    errno = named ? ELOOP : errno;
    return false;
}
