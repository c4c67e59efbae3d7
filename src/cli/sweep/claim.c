#include "cli/sweep/claim.h"

#include "cli/failure.h"
#include "cli/paths.h"
#include "cli/progress.h"
#include "cli/sweep/journal.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    LOCK_TRIES = 40,
    LOCK_PAUSE_MICROSECONDS = 50000
};

static const char HISTOGRAMS[] = ".histograms";

static int refuse_to_write(const char *path) {
    return crm_refuse("--out: cannot write %s: %s", path, strerror(errno));
}

static bool is_still_at(FILE *file, const char *path) {
    struct stat held;
    struct stat named;
    return fstat(fileno(file), &held) == 0 && stat(path, &named) == 0 &&
           crm_same_file(&held, &named);
}

/* A sweep that was just killed may take a moment to let go, and one that ends replaces the file.
 * Some file systems have no locks. */
static int lock(crm_claim *claim) {
    for (int attempt = 0; attempt < LOCK_TRIES; attempt++) {
        FILE *file = crm_open_to_append(claim->out);
        if (!file) {
            return refuse_to_write(claim->out);
        }
        if ((flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
            is_still_at(file, claim->out)) {
            claim->lock = file;
            return 0;
        }
        fclose(file);
        usleep(LOCK_PAUSE_MICROSECONDS);
    }
    return crm_refuse("%s is being written by another sweep", claim->out);
}

/* Whether a file has more in it than the header of a sweep. */
static bool has_something_to_lose(const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return errno != ENOENT;
    }
    int next = getc(file);
    const char *start = "seed,";
    for (; *start && next == *start; start++) {
        next = getc(file);
    }
    while (!*start && next != EOF && next != '\n') {
        next = getc(file);
    }
    bool more = (*start ? next : getc(file)) != EOF;
    fclose(file);
    return more;
}

/* Without its mark, as when it has been copied, only a part of this same sweep can be told. */
static int check_finished(const crm_claim *claim, const crm_plan *plan) {
    const char *path = claim->aside ? claim->unfinished : claim->out;
    int64_t held = crm_journal_count(path, plan);
    if (held > 0 && (held < plan->runs || claim->aside)) {
        return crm_refuse("%s holds %" PRId64 " of this sweep's %" PRId64
                          " runs: add --resume to go on, or delete it to start again",
                          path, held, plan->runs);
    }
    if (held == 0 && access(claim->unfinished, F_OK) == 0 && has_something_to_lose(path)) {
        return crm_refuse("%s holds a different sweep that is unfinished: finish that with its own "
                          "command and --resume, or delete %s",
                          path, path);
    }
    return 0;
}

int crm_claim_take(crm_claim *claim, const char *out, const crm_plan *plan, bool resume) {
    claim->out = out;
    int status = crm_path_suffixed(claim->unfinished, out, ".unfinished") ? lock(claim)
                                                                          : refuse_to_write(out);
    if (status) {
        return status;
    }
    struct stat about;
    claim->aside = stat(claim->unfinished, &about) == 0 && about.st_size > 0;
    if (!resume) {
        status = check_finished(claim, plan);
        claim->aside |= has_something_to_lose(out);
    }
    const char *rows = claim->aside ? claim->unfinished : out;
    bool named = crm_path_suffixed(claim->journals[CRM_ROW], rows, "") &&
                 crm_path_suffixed(claim->journals[CRM_HISTOGRAMS], rows, HISTOGRAMS);
    return status || named ? status : refuse_to_write(out);
}

int crm_claim_mark(crm_claim *claim) {
    FILE *mark = crm_open_to_append(claim->unfinished);
    if (!mark) {
        return refuse_to_write(claim->unfinished);
    }
    fclose(mark);
    claim->taken = true;
    return 0;
}

void crm_claim_release(crm_claim *claim, bool complete) {
    /* After an interrupt, --resume must find the journal even if it has no row yet. */
    if (claim->taken &&
        (complete || (!crm_interrupted() && !has_something_to_lose(claim->journals[CRM_ROW])))) {
        char kept[PATH_MAX];
        if (claim->aside && complete && crm_path_suffixed(kept, claim->out, HISTOGRAMS)) {
            rename(claim->journals[CRM_HISTOGRAMS], kept);
        } else if (claim->aside) {
            unlink(claim->journals[CRM_HISTOGRAMS]);
        }
        unlink(claim->unfinished);
    }
    if (claim->lock) {
        fclose(claim->lock);
    }
}
