#include "cli/output.h"

#include "cli/failure.h"
#include "cli/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* A reader that has seen enough, as `head` has, needs no message. */
static int fail_to_write(const char *path) {
    path = strcmp(path, "-") == 0 ? "standard output" : path;
    return errno == EPIPE ? CRM_EXIT_FAILURE
                          : crm_fail("cannot write %s: %s", path, strerror(errno ? errno : EIO));
}

static bool is_stream(const struct stat *file, FILE *stream) {
    struct stat held;
    return fstat(fileno(stream), &held) == 0 && crm_same_file(file, &held);
}

static FILE *open_descriptor(int descriptor) {
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file && descriptor >= 0) {
        close(descriptor);
    }
    return file;
}

/* It goes on from where the descriptor stands, or appends, as whoever opened it chose. Those that
 * close on exec are this program's own. */
static FILE *open_inherited(int descriptor) {
    if (fcntl(descriptor, F_GETFD) != 0 || (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return NULL;
    }
    return open_descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
}

static FILE *open_one(crm_output *output) {
    struct stat old;
    char target[PATH_MAX];
    if (strcmp(output->path, "-") == 0) {
        return stdout;
    }
    bool exists = stat(output->path, &old) == 0;
    if ((!exists && errno != ENOENT) || !crm_follow_links(target, output->path)) {
        return NULL;
    }
    if (strcmp(output->path, "/dev/null") == 0) {
        return fopen(output->path, "wbe");
    }
    if (exists && (is_stream(&old, stdout) || is_stream(&old, stderr))) {
        return is_stream(&old, stdout) ? stdout : stderr;
    }
    if (crm_descriptor_named(target) >= 0) {
        return open_inherited(crm_descriptor_named(target));
    }
    if (exists && !S_ISREG(old.st_mode)) {
        return fopen(output->path, "wbe");
    }
    memcpy(output->draft.target, target, sizeof target);
    return open_descriptor(crm_draft_create(&output->draft));
}

/* Of the file that the output goes to in the end. */
static bool describe(const crm_output *output, struct stat *about) {
    return (crm_output_is_drafted(output) ? stat(output->draft.target, about)
                                          : fstat(fileno(output->file), about)) == 0;
}

static bool collide(const crm_output *a, const crm_output *b) {
    struct stat of_a;
    struct stat of_b;
    if (crm_output_is_drafted(a) && crm_output_is_drafted(b) && !a->draft.to_be_copied) {
        return crm_same_place(a->draft.target, b->draft.target);
    }
    return a->file == b->file || (describe(a, &of_a) && describe(b, &of_b) &&
                                  !S_ISCHR(of_a.st_mode) && crm_same_file(&of_a, &of_b));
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
        if (outputs[i].file && describe(&outputs[i], &written) && S_ISREG(written.st_mode) &&
            crm_same_file(&read, &written)) {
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

bool crm_output_divert(crm_output *output, const char *suffix) {
    crm_draft *draft = &output->draft;
    if (!output->file || !crm_output_is_drafted(output) || access(draft->target, F_OK) != 0) {
        return false;
    }
    draft->to_be_copied = false;
    if (!crm_path_suffixed(draft->target, draft->target, suffix)) {
        crm_outputs_close(output, 1, CRM_EXIT_FAILURE);
        return false;
    }
    return true;
}

static bool secure(crm_output *output) {
    return fflush(output->file) == 0 && !ferror(output->file) &&
           (!crm_output_is_drafted(output) ||
            crm_draft_secure(&output->draft, fileno(output->file)));
}

/* All are whole by now, so one that fails stops none of the others, and is not thrown away. */
static int commit(crm_output *outputs, size_t count) {
    int status = 0;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    for (crm_output *output = outputs; output < outputs + count; output++) {
        if (output->file && crm_output_is_drafted(output) &&
            !crm_draft_commit(&output->draft, fileno(output->file))) {
            status = crm_fail("cannot write %s: %s; its new contents are in %s", output->path,
                              strerror(errno), output->draft.name);
            output->draft.name[0] = '\0';
        }
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status;
}

int crm_outputs_close(crm_output *outputs, size_t count, int status) {
    for (size_t i = 0; !status && i < count; i++) {
        if (outputs[i].file && !secure(&outputs[i])) {
            status = fail_to_write(outputs[i].path);
        }
    }
    status = status ? status : commit(outputs, count);
    for (crm_output *output = outputs; output < outputs + count; output++) {
        if (output->file && output->file != stdout && output->file != stderr) {
            fclose(output->file);
        }
        output->file = NULL;
        crm_draft_discard(&output->draft);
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
