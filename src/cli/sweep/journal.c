#include "cli/sweep/journal.h"

#include "cli/failure.h"
#include "cli/progress.h"
#include "cli/sweep/one_run.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double SYNC_SECONDS = 30;
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static const char *header_of(const crm_journal *journal) {
    return journal->part == CRM_ROW ? journal->plan->header : "histograms,run,sweep\n";
}

/* Linux may refuse O_CREAT on another user's file in a sticky folder, though it is writable. */
FILE *crm_open_to_append(const char *path) {
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return descriptor < 0 ? fopen(path, "abe") : fdopen(descriptor, "ab");
}

/* The next line that is not blank, to be freed, with a plain newline if it has one; or NULL. */
static char *next_line(FILE *file, int64_t *number) {
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0;) {
        ++*number;
        if (length >= 2 && strcmp(line + length - 2, "\r\n") == 0) {
            memcpy(line + length - 2, "\n", 2);
        }
        if (*line != '\n') {
            return line;
        }
    }
    free(line);
    return NULL;
}

typedef enum finding {
    SOUND,
    FOREIGN,
    DAMAGED
} finding;

/* A header that is cut short is sound, and is not kept. */
static finding check_header(crm_journal *journal) {
    FILE *file = journal->old;
    const char *mark = BYTE_ORDER_MARK;
    while (*mark && getc(file) == (unsigned char)*mark) {
        mark++;
    }
    if (*mark) {
        fseeko(file, 0, SEEK_SET);
    }
    for (const char *wanted = header_of(journal); *wanted; wanted++) {
        int found = getc(file);
        found = found == '\r' && *wanted == '\n' ? getc(file) : found;
        if (found != (unsigned char)*wanted) {
            return found == EOF ? SOUND : FOREIGN;
        }
    }
    journal->kept = journal->replayed = ftello(file);
    return SOUND;
}

/* Only the last line may be damaged, and it is not kept. */
static finding check_lines(crm_journal *journal, int64_t *damaged) {
    int64_t number = 1, run = 0;
    for (char *line; (line = next_line(journal->old, &number));) {
        crm_verdict verdict = crm_read_line(journal->plan, journal->part, line, &run);
        free(line);
        if (verdict == CRM_LINE_FOREIGN) {
            return FOREIGN;
        }
        if (*damaged) {
            return DAMAGED;
        }
        if (verdict == CRM_LINE_DAMAGED) {
            *damaged = number;
        } else {
            journal->lines++;
            journal->kept = ftello(journal->old);
        }
    }
    return SOUND;
}

static finding check_all(crm_journal *journal, int64_t *damaged) {
    finding found = check_header(journal);
    return journal->kept ? check_lines(journal, damaged) : found;
}

int64_t crm_journal_count(const char *path, const crm_plan *plan) {
    crm_journal journal = {path, plan, CRM_ROW, .old = fopen(path, "rbe")};
    int64_t damaged = 0;
    bool ours = journal.old && check_all(&journal, &damaged) != FOREIGN;
    crm_journal_close(&journal);
    return ours ? journal.lines : 0;
}

static int check(crm_journal *journal) {
    int64_t damaged = 0;
    finding found = check_all(journal, &damaged);
    if (ferror(journal->old)) {
        return crm_fail("cannot read %s: %s", journal->path, strerror(errno));
    }
    if (found == FOREIGN) {
        return crm_refuse("%s is from a different sweep, or was saved again by another program: to "
                          "resume, the scene, the options and Carom's version must be the same",
                          journal->path);
    }
    if (found == DAMAGED) {
        return crm_refuse("%s: line %" PRId64
                          " is damaged; delete that line to have its run done again",
                          journal->path, damaged);
    }
    return 0;
}

int crm_journal_open(crm_journal *journal, bool resume) {
    if (!journal->path) {
        return 0;
    }
    journal->file = crm_open_to_append(journal->path);
    journal->old = journal->file ? fopen(journal->path, "rb") : NULL;
    if (!journal->old) {
        return crm_refuse("--out: cannot write %s: %s", journal->path, strerror(errno));
    }
    return resume ? check(journal) : 0;
}

static int fail_to_write(const crm_journal *journal) {
    return crm_fail("cannot write %s: %s", journal->path, strerror(errno));
}

int crm_journal_begin(crm_journal *journal) {
    if (!journal->file) {
        return 0;
    }
    journal->synced = crm_now();
    if (ftruncate(fileno(journal->file), journal->kept) != 0 ||
        fseeko(journal->old, journal->replayed, SEEK_SET) != 0) {
        return fail_to_write(journal);
    }
    return journal->kept ? 0 : crm_journal_add(journal, header_of(journal));
}

char *crm_journal_replay(crm_journal *journal, int64_t limit, int64_t *run) {
    if (!journal->held && journal->replayed < journal->kept) {
        int64_t number = 0;
        journal->held = next_line(journal->old, &number);
        journal->replayed = ftello(journal->old);
        if (!journal->held || crm_read_line(journal->plan, journal->part, journal->held,
                                            &journal->held_run) != CRM_LINE_GOOD) {
            free(journal->held);
            journal->held = NULL;
            journal->replayed = journal->kept; /* it has changed under us: do those runs again */
        }
    }
    char *line = journal->held;
    if (!line || journal->held_run >= limit) {
        return NULL;
    }
    journal->held = NULL;
    *run = journal->held_run;
    return line;
}

int crm_journal_add(crm_journal *journal, const char *line) {
    if (!journal->file) {
        return 0;
    }
    if (fputs(line, journal->file) < 0 || fflush(journal->file) != 0) {
        return fail_to_write(journal);
    }
    /* So that even a machine that loses power loses little. */
    if (crm_now() - journal->synced > SYNC_SECONDS) {
        journal->synced = crm_now();
        return fdatasync(fileno(journal->file)) == 0 ? 0 : fail_to_write(journal);
    }
    return 0;
}

void crm_journal_close(crm_journal *journal) {
    if (journal->file) {
        fclose(journal->file);
    }
    if (journal->old) {
        fclose(journal->old);
    }
    free(journal->held);
}
