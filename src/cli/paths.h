/* What a file name leads to. Results hold PATH_MAX bytes, and a failure sets errno. */
#ifndef CRM_CLI_PATHS_H
#define CRM_CLI_PATHS_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

static inline bool crm_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whether two names are one entry of one folder, whether or not it exists. */
bool crm_same_place(const char *a, const char *b);
/* Names a file in the folder that `path` lies in, unless `name` is absolute. */
bool crm_path_beside(char *result, const char *path, const char *name);
bool crm_path_suffixed(char *result, const char *path, const char *suffix);

/* Unlike realpath, this also follows a link to a file that is not there yet. It stops at the name
 * of an open descriptor. */
bool crm_follow_links(char *target, const char *path);
/* The N of /dev/fd/N or /proc/self/fd/N, or -1. */
int crm_descriptor_named(const char *path);

#endif
