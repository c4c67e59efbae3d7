/* Saving reads the file afresh and changes one line, so that it keeps lines which it does not
 * understand, and scores from a game in another window. */
#include "cli/play/scores.h"
#include "cli/failure.h"
#include "cli/options.h"
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MARK "carom scores "
#define HEADER MARK "1"
#define MUTED "muted"

enum {
    MOST_BYTES = 1 << 20
};

typedef struct text {
    char *bytes;
    size_t size;
} text;

typedef struct line {
    const char *start;
    size_t size; /* with its ending */
    char trimmed[PATH_MAX + 32];
    const char *name; /* NULL unless it is a score */
    int64_t score;
} line;

static void give_up(crm_scores *scores, const char *why) {
    crm_say("%s: %s; best scores will not be kept", scores->path, why);
    scores->path[0] = 0;
}

/* Start with a line of zeros. */
static bool next_line(const text *all, line *one) {
    const char *start = one->start ? one->start + one->size : all->bytes;
    size_t left = all->size - (size_t)(start - all->bytes);
    const char *end = memchr(start, '\n', left);
    *one = (line){.start = start, .size = end ? (size_t)(end - start) + 1 : left};
    if (one->size < sizeof one->trimmed && !memchr(start, 0, one->size)) {
        memcpy(one->trimmed, start, one->size);
        one->trimmed[strcspn(one->trimmed, "\r\n")] = 0;
        char *space = strchr(one->trimmed, ' ');
        if (space) {
            *space = 0;
            one->name = crm_parse_integer(one->trimmed, &one->score) ? space + 1 : NULL;
            *space = ' ';
        }
    }
    return left;
}

/* A missing file is an empty one. `bytes` is the caller's to free in any case. */
static bool read_all(crm_scores *scores, text *all) {
    *all = (text){malloc(MOST_BYTES + 1), 0};
    FILE *file = all->bytes ? fopen(scores->path, "r") : NULL;
    int error = file || errno == ENOENT ? 0 : errno;
    if (file) {
        all->size = fread(all->bytes, 1, MOST_BYTES + 1, file);
        error = ferror(file) ? errno : all->size > MOST_BYTES ? EFBIG : 0;
        fclose(file);
    }
    if (error || !all->bytes) {
        give_up(scores, strerror(error));
        return false;
    }
    line first = {0};
    int64_t version = 0;
    if (next_line(all, &first) && strncmp(first.trimmed, MARK, strlen(MARK)) == 0 &&
        crm_parse_integer(first.trimmed + strlen(MARK), &version) && version > 1) {
        give_up(scores, "written by a later release");
    }
    return scores->path[0];
}

void crm_load_scores(crm_scores *scores, crm_app *app, const char *name) {
    *scores = (crm_scores){0};
    struct stat about;
    if (name && stat(name, &about) == 0 && S_ISREG(about.st_mode) &&
        realpath(name, scores->full_name)) {
        scores->typed_name = name;
    }
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/') {
        snprintf(scores->folder, sizeof scores->folder, "%s/carom", data);
    } else if (home && home[0]) {
        snprintf(scores->folder, sizeof scores->folder, "%s/.local/share/carom", home);
    } else {
        crm_say("HOME is not set; best scores will not be kept");
        return;
    }
    snprintf(scores->path, sizeof scores->path, "%s/scores.txt", scores->folder);
    text all;
    if (read_all(scores, &all)) {
        for (line one = {0}; next_line(&all, &one);) {
            if (one.name && scores->typed_name && strcmp(one.name, scores->full_name) == 0) {
                crm_app_set_high_score(app, scores->typed_name, one.score);
            } else if (one.name && one.name[0] != '/' &&
                       !(scores->typed_name && strcmp(one.name, scores->typed_name) == 0)) {
                crm_app_set_high_score(app, one.name, one.score);
            }
        }
    }
    free(all.bytes);
}

static void copy_with(FILE *file, const text *all, const char *name, int64_t score) {
    fputs(HEADER "\n", file);
    for (line one = {0}; next_line(all, &one);) {
        if (one.name && strcmp(one.name, name) == 0) {
            score = one.score > score ? one.score : score;
        } else if (strcmp(one.trimmed, HEADER) != 0) {
            fwrite(one.start, 1, one.size, file);
            fputs(one.start[one.size - 1] == '\n' ? "" : "\n", file);
        }
    }
    fprintf(file, "%" PRId64 " %s\n", score, name);
}

static int open_folder(char *folder) {
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(folder, S_IRWXU);
        *slash = '/';
    }
    mkdir(folder, S_IRWXU);
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static void save(crm_scores *scores, const char *name, int64_t score) {
    int folder = open_folder(scores->folder);
    if (folder < 0) {
        give_up(scores, strerror(errno));
        return;
    }
    flock(folder, LOCK_EX);
    text all;
    if (read_all(scores, &all)) {
        crm_output output = {.flag = "best scores", .path = scores->path};
        int status = crm_outputs_open(&output, 1);
        if (!status) {
            copy_with(output.file, &all, name, score);
            status = crm_outputs_close(&output, 1, 0);
        }
        if (status) {
            scores->path[0] = 0;
        }
    }
    free(all.bytes);
    close(folder);
}

void crm_save_scores(crm_scores *scores, crm_app *app) {
    int64_t score = 0;
    for (const char *name = NULL;
         scores->path[0] && (name = crm_app_take_high_score(app, &score));) {
        if (scores->typed_name && strcmp(name, scores->typed_name) == 0) {
            name = scores->full_name;
        }
        if (!strpbrk(name, "\r\n")) {
            save(scores, name, score);
        }
    }
}

bool crm_was_muted(const crm_scores *scores) {
    char path[sizeof scores->path];
    snprintf(path, sizeof path, "%s/" MUTED, scores->folder);
    return scores->folder[0] && access(path, F_OK) == 0;
}

void crm_remember_mute(crm_scores *scores, bool muted) {
    int folder = scores->folder[0] ? open_folder(scores->folder) : -1;
    if (folder < 0) {
        return;
    }
    if (muted) {
        int file = openat(folder, MUTED, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (file >= 0) {
            close(file);
        }
    } else {
        unlinkat(folder, MUTED, 0);
    }
    close(folder);
}
