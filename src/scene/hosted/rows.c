/* From a file to records, by libcsv. The separator is the one under which the head of the file
 * reads best; the rest then streams through. */
#include "scene/buffer.h"
#include "scene/hosted/file.h"
#include "scene/hosted/layout.h"

#include <carom/table.h>
#include <csv.h>
#include <stdlib.h>

enum {
    TRIAL_LINES = 20, /* after the header */
    MAX_TITLE_LINES = 1000,
    MAX_LINES = 1000000000
};

static const char SEPARATORS[] = "\t;,| ";
static const char NO_BREAK_SPACE[] = "\xc2\xa0";

typedef struct reader {
    struct csv_parser parser;
    crm_table_layout layout;
    bool is_trial;          /* rows are checked and not handed over */
    crm_buffer text, cells; /* of the row so far: its cells with their NULs; pointers to them */
    int32_t cell_count;
    int64_t line, row_line;
    size_t row_bytes;
    bool after_return;
    carom_status status;
    carom_message message;
} reader;

static size_t blank_length(const char *text, size_t left) {
    if (left >= 2 && memcmp(text, NO_BREAK_SPACE, 2) == 0) {
        return 2;
    }
    return left >= 1 && (*text == ' ' || *text == '\t');
}

static void end_cell(void *bytes, size_t size, void *context) {
    reader *in = context;
    if (!bytes && in->layout.separator == ' ') {
        return;
    }
    const char *cell = bytes ? bytes : "";
    /* Each of several joined files may begin with a mark. */
    size_t mark = sizeof CRM_BYTE_ORDER_MARK - 1;
    if (size >= mark && memcmp(cell, CRM_BYTE_ORDER_MARK, mark) == 0) {
        cell += mark;
        size -= mark;
    }
    for (size_t blank = 0; (blank = blank_length(cell, size)); size -= blank) {
        cell += blank;
    }
    while (size > 0 && blank_length(cell + size - 1, 1)) {
        size--;
    }
    size -= size >= 2 && blank_length(cell + size - 2, 2) == 2 ? 2 : 0;
    crm_buffer_add(&in->text, cell, size);
    crm_buffer_add(&in->text, "", 1);
    in->cell_count++;
}

static carom_status take_record(reader *in, const crm_record *record) {
    crm_table_layout *layout = &in->layout;
    if (!layout->first_line) {
        CRM_TRY(crm_layout_seek(layout, record, &in->message));
        if (!layout->first_line || (layout->has_header && layout->first_line == record->line)) {
            return CAROM_OK;
        }
    }
    if (crm_layout_skips(layout, record)) {
        return CAROM_OK;
    }
    crm_cell cells[CRM_MAX_COLUMNS];
    CRM_TRY(crm_layout_read(layout, record, cells, &in->message));
    return in->is_trial ? CAROM_OK
                        : crm_layout_hand_over(layout, cells, record->line, &in->message);
}

static carom_status take_row(reader *in) {
    if (in->text.failed ||
        !crm_buffer_reserve(&in->cells, (size_t)in->cell_count * sizeof(char *))) {
        return crm_out_of_memory(&in->message);
    }
    const char **cells = in->cells.data;
    crm_record record = {cells, in->cell_count, 0, in->row_line};
    const char *cell = in->text.data;
    for (int32_t i = 0; i < record.count; i++, cell += strlen(cell) + 1) {
        cells[i] = cell;
        record.width = *cell ? i + 1 : record.width;
    }
    return record.width > 0 ? take_record(in, &record) : CAROM_OK;
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    reader *in = context;
    if (!in->status) {
        in->status = take_row(in);
    }
    in->text.size = in->row_bytes = 0;
    in->cell_count = 0;
}

static void set_strict(reader *in, bool strict) {
    csv_set_opts(&in->parser,
                 CSV_REPALL_NL | CSV_EMPTY_IS_NULL | CSV_STRICT_FINI | (strict ? CSV_STRICT : 0));
}

/* A quote inside a bare cell, as in 3" pipe, is only text. One that ends a quoted cell early is an
 * error, since rows may have been swallowed on the way. */
static void parse(reader *in, const char *bytes, size_t size) {
    while (!in->status) {
        set_strict(in, in->layout.first_line > 0);
        size_t used = csv_parse(&in->parser, bytes, size, end_cell, end_row, in);
        if (used == size || in->status) {
            return;
        }
        if (csv_error(&in->parser) != CSV_EPARSE) {
            in->status = crm_out_of_memory(&in->message);
        } else if (in->parser.quoted) {
            in->status = crm_refuse_line(&in->message, in->row_line, "%s",
                                         "a quoted cell is not closed properly");
        } else {
            set_strict(in, false);
            csv_parse(&in->parser, bytes + used, 1, end_cell, end_row, in);
            bytes += used + 1;
            size -= used + 1;
        }
    }
}

/* Among blanks, tabs count as spaces. */
static void parse_piece(reader *in, const char *bytes, size_t size) {
    const char *tab = NULL;
    while (in->layout.separator == ' ' && (tab = memchr(bytes, '\t', size))) {
        parse(in, bytes, (size_t)(tab - bytes));
        parse(in, " ", 1);
        size -= (size_t)(tab + 1 - bytes);
        bytes = tab + 1;
    }
    parse(in, bytes, size);
}

static carom_status check_limits(reader *in) {
    if (in->row_bytes > CAROM_MAX_ROW_BYTES) {
        return crm_report(&in->message, CAROM_ERROR_LIMIT,
                          "line %lld: the row is longer than %d bytes, or a quote is not closed",
                          (long long)in->row_line, CAROM_MAX_ROW_BYTES);
    }
    if (in->line > MAX_LINES) {
        return crm_report(&in->message, CAROM_ERROR_LIMIT, "has more than %d lines", MAX_LINES);
    }
    if (!in->layout.first_line && in->line > MAX_TITLE_LINES) {
        return crm_layout_refuse(&in->layout, &in->message);
    }
    return CAROM_OK;
}

static bool has_seen_enough(const reader *in) {
    return in->is_trial && in->layout.first_line && in->line > in->layout.first_line + TRIAL_LINES;
}

/* A line at a time, to count them. The bytes end in a NUL. */
static void feed(reader *in, const char *bytes, size_t size) {
    const char *end = bytes + size;
    while (bytes < end && !in->status && !has_seen_enough(in)) {
        const char *last = bytes + strcspn(bytes, "\r\n");
        if (last < end && !*last) {
            in->status = crm_refuse_line(&in->message, in->line, "%s",
                                         "this is not UTF-8 text; save the table as CSV in UTF-8");
            return;
        }
        size_t length = (size_t)(last - bytes) + (last < end);
        in->row_line = in->row_bytes ? in->row_line : in->line;
        in->row_bytes += length;
        in->status = check_limits(in);
        if (!in->layout.first_line) {
            crm_layout_note_line(&in->layout, bytes, (size_t)(last - bytes), in->line);
        }
        parse_piece(in, bytes, length);
        in->line += last < end && !(in->after_return && *bytes == '\n');
        in->after_return = *last == '\r';
        bytes += length;
    }
}

static void finish(reader *in) {
    if (in->status || has_seen_enough(in)) {
        return;
    }
    set_strict(in, true);
    if (csv_fini(&in->parser, end_cell, end_row, in) != 0) {
        in->status = crm_refuse_line(&in->message, in->row_line, "%s", "a quote is not closed");
    } else if (!in->status && !in->layout.first_line) {
        in->status = crm_layout_refuse(&in->layout, &in->message);
    }
}

static void begin(reader *in, const crm_schema *schema, locale_t plain, char separator) {
    *in = (reader){.layout = {schema, separator, {.plain = plain}}, .line = 1};
    csv_init(&in->parser, 0);
    csv_set_delim(&in->parser, (unsigned char)separator);
    csv_set_blk_size(&in->parser, 4096);
}

static void release(reader *in) {
    csv_free(&in->parser);
    free(in->text.data);
    free(in->cells.data);
}

/* A table that begins earlier is better, then one that reads further; with none, a nearer miss. */
static int64_t merit(const reader *in) {
    const int64_t span = 2 * (int64_t)CRM_INPUT_CHUNK;
    if (!in->layout.first_line) {
        return in->layout.likeness;
    }
    return (span - in->layout.first_line) * span + (in->status ? in->row_line : span - 1);
}

static carom_status choose_separator(const crm_schema *schema, locale_t plain, const char *head,
                                     size_t size, char *separator) {
    int64_t best = -1;
    for (const char *tried = SEPARATORS; *tried; tried++) {
        reader trial;
        begin(&trial, schema, plain, *tried);
        trial.is_trial = true;
        feed(&trial, head, size);
        finish(&trial);
        release(&trial);
        if (trial.status == CAROM_ERROR_MEMORY) {
            return trial.status;
        }
        if (merit(&trial) > best) {
            best = merit(&trial);
            *separator = *tried;
        }
    }
    return CAROM_OK;
}

carom_status crm_read_input_rows(crm_text_input *input, const crm_schema *schema,
                                 carom_message *message) {
    char separator = ',';
    if (choose_separator(schema, input->plain, input->next, (size_t)(input->end - input->next),
                         &separator)) {
        return crm_out_of_memory(message);
    }
    reader in;
    begin(&in, schema, input->plain, separator);
    do {
        feed(&in, input->next, (size_t)(input->end - input->next));
    } while (!in.status && crm_input_refill(input));
    if (ferror(input->file)) {
        in.status = crm_file_failure(&in.message);
    }
    finish(&in);
    release(&in);
    return in.status ? crm_report(message, in.status, "%s", in.message.text)
                     : crm_check_numerals(&in.layout.numerals, separator, message);
}

carom_status crm_read_rows(const char *path, const crm_schema *schema, carom_message *message) {
    crm_text_input input;
    carom_status status = crm_input_open(&input, path, message);
    status = status ? status : crm_read_input_rows(&input, schema, message);
    crm_input_close(&input);
    if (status) {
        crm_message_place(message, crm_file_name(path));
    }
    return status;
}
