#include "cli/failure.h"
#include "cli/options.h"
#include "cli/play/recording.h"
#include "cli/text.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    LINE_BYTES = PATH_MAX + 64,
    MOST_LINES = 20000000
};

typedef struct reader {
    const char *path;
    FILE *file;
    long line;
    char text[LINE_BYTES];
    char *rest;        /* of the line */
    const char *fault; /* why the lines stopped before the end of the file, or NULL */
    crm_recording *recording;
    crm_round *round; /* that has not yet ended, or NULL */
} reader;

static int refuse(const reader *in, const char *why) {
    return crm_refuse("%s:%ld: %s", in->path, in->line, why);
}

/* A line ends in LF, CRLF or CR. */
static bool read_line(reader *in) {
    int byte = getc(in->file);
    if (byte == EOF) {
        return false;
    }
    if (++in->line > MOST_LINES) {
        in->fault = "a recording may have 20 million lines";
        return false;
    }
    size_t length = 0;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc(in->file)) {
        if (!byte || length == LINE_BYTES - 1) {
            in->fault = byte ? "the line is too long" : "this is not text";
            return false;
        }
        in->text[length++] = (char)byte;
    }
    in->text[length] = 0;
    if (byte == '\r' && (byte = getc(in->file)) != '\n') {
        ungetc(byte, in->file);
    }
    return true;
}

/* Passes over empty lines. */
static bool next_line(reader *in) {
    do {
        if (!read_line(in)) {
            return false;
        }
        in->rest = in->text;
        if (in->line == 1 && strncmp(in->rest, BYTE_ORDER_MARK, 3) == 0) {
            in->rest += 3;
        }
        in->rest += strspn(in->rest, BLANKS);
        size_t length = strlen(in->rest);
        while (length && strchr(BLANKS, in->rest[length - 1])) {
            in->rest[--length] = 0;
        }
    } while (!*in->rest);
    return true;
}

/* "" at the end of the line. */
static char *next_word(reader *in) {
    char *word = in->rest;
    in->rest += strcspn(in->rest, BLANKS);
    if (*in->rest) {
        *in->rest++ = 0;
        in->rest += strspn(in->rest, BLANKS);
    }
    return word;
}

/* Doubles the array when its count reaches a power of two. NULL if memory runs out. */
static void *with_room(void *items, size_t count, size_t item_size) {
    return count & (count - 1) ? items : reallocarray(items, count ? 2 * count : 1, item_size);
}

static int read_game(reader *in) {
    crm_recording *recording = in->recording;
    const char *seed = next_word(in);
    crm_round round = {.seed = CAROM_NONE,
                       .first_change = recording->change_count,
                       .end_change = recording->change_count};
    if ((strcmp(seed, "-") != 0 && (!crm_parse_integer(seed, &round.seed) || round.seed < 0)) ||
        !*in->rest) {
        return refuse(in, "expected `game SEED NAME`");
    }
    crm_round *rounds = with_room(recording->rounds, recording->round_count, sizeof round);
    recording->rounds = rounds ? rounds : recording->rounds;
    if (!rounds || !(round.name = strdup(in->rest))) {
        return crm_fail("out of memory");
    }
    in->round = &rounds[recording->round_count++];
    *in->round = round;
    return 0;
}

/* The first tick after those that have been read. */
static int64_t next_tick(const reader *in) {
    return in->round->end_change > in->round->first_change
               ? in->recording->changes[in->round->end_change - 1].tick + 1
               : 0;
}

static int read_end(reader *in) {
    crm_round *round = in->round;
    if (!crm_parse_integer(next_word(in), &round->ticks) ||
        !crm_parse_integer(next_word(in), &round->score) || *in->rest) {
        return refuse(in, "expected `end TICKS SCORE`");
    }
    if (round->ticks < next_tick(in)) {
        return refuse(in, "the round ends before its last input");
    }
    in->round = NULL;
    return round->ticks > CRM_MAX_RECORDED_TICKS ? refuse(in, "a round may last 10^9 ticks") : 0;
}

static bool read_buttons(char *names, uint32_t *held) {
    if (strcmp(names, "-") == 0) {
        return true;
    }
    for (const char *name = strsep(&names, "+"); name; name = strsep(&names, "+")) {
        int bit = 0;
        while (crm_button_name(bit) && strcmp(crm_button_name(bit), name) != 0) {
            bit++;
        }
        if (!crm_button_name(bit)) {
            return false;
        }
        *held |= 1U << bit;
    }
    return true;
}

static bool read_number(reader *in, double *number) {
    return crm_parse_number(next_word(in), number) && fabs(*number) <= 1e15;
}

/* Only a second finger has a place to give. */
static bool read_second_place(reader *in, crm_input *input) {
    input->has_pointer_2 = *in->rest;
    return !*in->rest ||
           (read_number(in, &input->pointer_2.x) && read_number(in, &input->pointer_2.y));
}

static int read_change(reader *in, const char *tick) {
    crm_recording *recording = in->recording;
    crm_change change = {0};
    char *buttons = next_word(in);
    if (!crm_parse_integer(tick, &change.tick) || !read_number(in, &change.input.pointer.x) ||
        !read_number(in, &change.input.pointer.y) || !read_number(in, &change.input.wheel) ||
        !read_second_place(in, &change.input) || *in->rest) {
        return refuse(in, "expected `TICK BUTTONS X Y WHEEL [X2 Y2]` or `end TICKS SCORE`");
    }
    if (!read_buttons(buttons, &change.input.held)) {
        return refuse(in, "unknown button");
    }
    if (change.tick < next_tick(in) || change.tick >= CRM_MAX_RECORDED_TICKS) {
        return refuse(in, "ticks must rise from line to line, from 0 to under 10^9");
    }
    crm_change *changes = with_room(recording->changes, recording->change_count, sizeof change);
    if (!changes) {
        return crm_fail("out of memory");
    }
    recording->changes = changes;
    changes[recording->change_count++] = change;
    in->round->end_change++;
    return 0;
}

/* Version 1 names no release, and only one wrote it. */
static int read_head(reader *in) {
    int64_t version = 0;
    in->rest += strlen(CRM_RECORDING_MARK);
    in->rest += strspn(in->rest, BLANKS);
    if (!crm_parse_integer(next_word(in), &version) || version < 1 ||
        version > CRM_RECORDING_VERSION) {
        return refuse(in, "this release reads only recordings of versions 1 and 2");
    }
    const char *release = version == 1 ? "1.0.0" : next_word(in);
    size_t length = strspn(release, "0123456789.");
    if (!length || length >= CRM_RELEASE_SIZE || release[length] || *in->rest) {
        return refuse(in, "expected `" CRM_RECORDING_MARK " 2 RELEASE`");
    }
    in->recording->version = (int32_t)version;
    memcpy(in->recording->release, release, length + 1);
    return 0;
}

static int read_rounds(reader *in) {
    int status = read_head(in);
    while (!status && next_line(in)) {
        const char *word = next_word(in);
        if (!in->round) {
            status =
                strcmp(word, "game") == 0 ? read_game(in) : refuse(in, "expected `game SEED NAME`");
        } else {
            status = strcmp(word, "end") == 0 ? read_end(in) : read_change(in, word);
        }
    }
    if (status) {
        return status;
    }
    if (ferror(in->file) || in->fault) {
        return refuse(in, in->fault ? in->fault : strerror(errno));
    }
    if (in->round) {
        return refuse(in, "the recording is cut short: its last round has no `end`");
    }
    return in->recording->round_count ? 0 : refuse(in, "the recording holds no game");
}

int crm_read_recording(crm_recording *recording, const char *path) {
    bool piped = strcmp(path, "-") == 0;
    reader in = {.path = piped ? "standard input" : path,
                 .file = piped ? stdin : fopen(path, "r"),
                 .recording = recording};
    if (!in.file) {
        return crm_refuse("%s: %s", path, strerror(errno));
    }
    int status = 0;
    if (next_line(&in) && strncmp(in.rest, CRM_RECORDING_MARK, strlen(CRM_RECORDING_MARK)) == 0) {
        status = read_rounds(&in);
    }
    if (!piped) {
        fclose(in.file);
    }
    return status;
}

void crm_release_recording(crm_recording *recording) {
    for (size_t i = 0; i < recording->round_count; i++) {
        free(recording->rounds[i].name);
    }
    free(recording->rounds);
    free(recording->changes);
}
