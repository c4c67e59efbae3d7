/* Input files, of which `-` is standard input. */
#ifndef CRM_SCENE_HOSTED_FILE_H
#define CRM_SCENE_HOSTED_FILE_H

#include "scene/message.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static inline FILE *crm_file_open(const char *path) {
    return strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
}

static inline void crm_file_close(FILE *file) {
    if (file != stdin) {
        fclose(file);
    }
}

/* For messages. */
static inline const char *crm_file_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

#define crm_file_failure(message)                                                                  \
    crm_report(message, CAROM_ERROR_IO, "cannot read it: %s", strerror(errno))

#endif
