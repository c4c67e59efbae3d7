#include "cli/output.h"

#include "cli/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
    MAX_DRAFT_NAMES = 1000,
    NEW_FILE_MODE = 0666
};

/* A reader that has seen enough, as `head` has, needs no message. */
static int fail_to_write(const char *path) {
    path = strcmp(path, "-") == 0 ? "standard output" : path;
    return errno == EPIPE ? CRM_EXIT_FAILURE
                          : crm_fail("cannot write %s: %s", path, strerror(errno ? errno : EIO));
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Names a file in the folder that `path` lies in, unless `name` is absolute. */
static bool beside(char *result, const char *path, const char *name) {
    char joined[PATH_MAX];
    int folder = name[0] == '/' ? 0 : (int)(last_part(path) - path);
    int length = snprintf(joined, sizeof joined, "%.*s%s", folder, path, name);
    if (length < 0 || length >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(result, joined, (size_t)length + 1);
    return true;
}

/* Unlike realpath, this also follows a link to a file that is not there yet. */
static bool follow_links(char *target, const char *path) {
    bool named = beside(target, "", path);
    for (int i = 0; named && i < MAX_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return errno == EINVAL || errno == ENOENT;
        }
        link[length] = '\0';
        named = beside(target, target, link);
    }
    return false;
}

static bool name_draft(crm_output *output, int attempt) {
    char name[64];
    snprintf(name, sizeof name, ".carom-%ld-%d.part", (long)getpid(), attempt);
    return beside(output->draft, output->target, name);
}

/* Gives the draft a free name: by linking the nameless file, or with -1 by creating one. */
static int claim_name(crm_output *output, int nameless) {
    char handle[64];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", nameless);
    for (int attempt = 0; attempt < MAX_DRAFT_NAMES && name_draft(output, attempt); attempt++) {
        int result = nameless < 0
                         ? open(output->draft, O_WRONLY | O_CREAT | O_EXCL, NEW_FILE_MODE)
                         : linkat(AT_FDCWD, handle, AT_FDCWD, output->draft, AT_SYMLINK_FOLLOW);
        if (result >= 0) {
            return result;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    output->draft[0] = '\0';
    return -1;
}

/* A file with no name leaves nothing behind, even if the program is killed. */
static int create_draft(crm_output *output) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    if (access("/proc/self/fd", X_OK) == 0 && beside(folder, output->target, ".")) {
        int descriptor = open(folder, O_TMPFILE | O_WRONLY, NEW_FILE_MODE);
        if (descriptor >= 0) {
            return descriptor;
        }
    }
#endif
    return claim_name(output, -1);
}

static FILE *open_draft(crm_output *output, const struct stat *old) {
    if (!follow_links(output->target, output->path) || (old && access(output->target, W_OK) != 0)) {
        return NULL;
    }
    int descriptor = create_draft(output);
    if (descriptor < 0) {
        return NULL;
    }
    if (old) {
        fchmod(descriptor, old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return fdopen(descriptor, "wb");
}

static bool is_stream(const struct stat *file, FILE *stream) {
    struct stat held;
    return fstat(fileno(stream), &held) == 0 && same_file(file, &held);
}

static FILE *open_one(crm_output *output) {
    struct stat old;
    if (strcmp(output->path, "-") == 0) {
        return stdout;
    }
    if (stat(output->path, &old) != 0) {
        return errno == ENOENT ? open_draft(output, NULL) : NULL;
    }
    if (strcmp(output->path, "/dev/null") == 0) {
        return fopen(output->path, "wb");
    }
    if (is_stream(&old, stdout)) {
        return stdout;
    }
    if (is_stream(&old, stderr)) {
        return stderr;
    }
    return S_ISREG(old.st_mode) ? open_draft(output, &old) : fopen(output->path, "wb");
}

static bool same_place(const char *a, const char *b) {
    char folder[PATH_MAX];
    struct stat of_a;
    struct stat of_b;
    return strcmp(last_part(a), last_part(b)) == 0 && beside(folder, a, ".") &&
           stat(folder, &of_a) == 0 && beside(folder, b, ".") && stat(folder, &of_b) == 0 &&
           same_file(&of_a, &of_b);
}

static bool collide(const crm_output *a, const crm_output *b) {
    struct stat of_a;
    if (a->target[0] && b->target[0]) {
        return same_place(a->target, b->target);
    }
    return a->file == b->file || (fstat(fileno(a->file), &of_a) == 0 && S_ISFIFO(of_a.st_mode) &&
                                  is_stream(&of_a, b->file));
}

static int open_next(crm_output *outputs, size_t next) {
    crm_output *output = &outputs[next];
    output->file = open_one(output);
    if (!output->file) {
        return crm_refuse("%s: cannot write %s: %s", output->flag, output->path, strerror(errno));
    }
    for (size_t i = 0; i < next; i++) {
        if (outputs[i].file && collide(&outputs[i], output)) {
            return crm_refuse("%s and %s both name %s", outputs[i].flag, output->flag,
                              output->path);
        }
    }
    return 0;
}

int crm_outputs_open(crm_output *outputs, size_t count) {
    int status = 0;
    for (size_t i = 0; !status && i < count; i++) {
        status = outputs[i].path ? open_next(outputs, i) : 0;
    }
    return status ? crm_outputs_close(outputs, count, status) : 0;
}

int crm_outputs_spare(const crm_output *outputs, size_t count, const char *input) {
    struct stat read;
    if (!input ||
        (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &read) : stat(input, &read)) != 0) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        struct stat written;
        if (outputs[i].target[0] && stat(outputs[i].target, &written) == 0 &&
            same_file(&read, &written)) {
            return crm_refuse("%s would replace the input %s", outputs[i].flag, outputs[i].path);
        }
    }
    return 0;
}

int crm_outputs_check(const crm_output *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].file && ferror(outputs[i].file)) {
            return fail_to_write(outputs[i].path);
        }
    }
    return 0;
}

static bool secure(crm_output *output) {
    if (fflush(output->file) != 0 || ferror(output->file)) {
        return false;
    }
    int descriptor = fileno(output->file);
    return !output->target[0] ||
           (fsync(descriptor) == 0 && (output->draft[0] || claim_name(output, descriptor) >= 0));
}

int crm_outputs_close(crm_output *outputs, size_t count, int status) {
    for (size_t i = 0; !status && i < count; i++) {
        if (outputs[i].file && !secure(&outputs[i])) {
            status = fail_to_write(outputs[i].path);
        }
    }
    for (size_t i = 0; i < count; i++) {
        crm_output *output = &outputs[i];
        if (output->file && output->file != stdout && output->file != stderr) {
            fclose(output->file);
        }
        if (!status && output->draft[0] && rename(output->draft, output->target) != 0) {
            status = fail_to_write(output->path);
        }
        if (status && output->draft[0]) {
            unlink(output->draft);
        }
        output->file = NULL;
        output->draft[0] = '\0';
    }
    return status;
}

bool crm_outputs_use_stdout(const crm_output *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].file == stdout) {
            return true;
        }
    }
    return false;
}

int crm_flush_stdout(void) {
    return fflush(stdout) != 0 || ferror(stdout) ? fail_to_write("standard output") : 0;
}

int crm_outputs_leave_stdout(const crm_output *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (crm_outputs_use_stdout(&outputs[i], 1)) {
            return crm_refuse("--json needs standard output to itself, so give %s a file",
                              outputs[i].flag);
        }
    }
    return 0;
}
