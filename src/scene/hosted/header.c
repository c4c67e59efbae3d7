/* Finding where a table begins, and which column is which. */
#include "scene/hosted/layout.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* How well a cell names a column; the best wins. */
enum {
    NO_MATCH,
    LOOSE_MATCH,
    EXACT_MATCH /* only of a title that the caller chose */
};

/* How much a row that is not the header looks like a part of the table all the same. */
enum {
    LIKE_A_TITLE = 0,
    LIKE_A_ROW = 1,
    LIKE_A_HEADER = 2 /* and one more for each column that it names */
};

/* In ASCII, whatever the locale. */
static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter | ' ' : letter;
}

/* What follows the title in the cell, or NULL if it does not begin so. */
static const char *after_title(const char *cell, const char *title) {
    for (; *title; title++, cell++) {
        if (lower(*cell) != lower(*title)) {
            return NULL;
        }
    }
    return cell + strspn(cell, " ");
}

/* As in "X", "x (mm)" or "x [mm]". */
static bool has_title(const char *cell, const char *title, crm_heading *heading) {
    const char *rest = title ? after_title(cell, title) : NULL;
    if (!rest || (*rest && *rest != '(' && *rest != '[')) {
        return false;
    }
    rest += *rest != 0;
    snprintf(heading->title, sizeof heading->title, "%.*s", (int)strlen(title), cell);
    snprintf(heading->unit, sizeof heading->unit, "%.*s", (int)strcspn(rest, ")]"), rest);
    return true;
}

static int match_by_rank(const crm_schema *schema, const crm_column *column, const char *cell,
                         crm_heading *heading) {
    char title[CRM_TITLE_BYTES];
    size_t length = strcspn(cell, "([");
    while (length > 0 && cell[length - 1] == ' ') {
        length--;
    }
    if (length >= sizeof title) {
        return NO_MATCH;
    }
    for (size_t i = 0; i < length; i++) {
        title[i] = (char)lower(cell[i]);
    }
    title[length] = '\0';
    return has_title(cell, title, heading) ? column->rank(schema->context, title) : NO_MATCH;
}

static int match(const crm_schema *schema, int32_t number, const char *cell, crm_heading *heading) {
    const crm_column *column = &schema->columns[number];
    if (column->rank) {
        return match_by_rank(schema, column, cell, heading);
    }
    for (int i = 0; i < CRM_MAX_TITLES; i++) {
        if (has_title(cell, column->titles[i], heading)) {
            bool exact = column->is_chosen && strcmp(cell, column->titles[i]) == 0;
            return exact ? EXACT_MATCH : LOOSE_MATCH;
        }
    }
    return NO_MATCH;
}

/* As pandas heads unnamed columns: 0,1,2 and so on, perhaps after an empty cell. */
static bool is_numbered(const crm_record *record) {
    int32_t skipped = record->width > 0 && !*record->cells[0];
    for (int32_t i = skipped; i < record->width; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", (int)(i - skipped));
        if (strcmp(record->cells[i], number) != 0) {
            return false;
        }
    }
    return true;
}

/* As in `id,1,2,3`: it holds the numbers that chose the columns, and a word at one such position.
 */
static bool has_numbers_as_names(const crm_schema *schema, const crm_record *record) {
    bool has_word = false;
    for (int column = 0; column < CRM_REQUIRED_COLUMNS; column++) {
        const crm_column *wanted = &schema->columns[column];
        bool named = false;
        for (int32_t i = 0; wanted->titles[0] && i < record->width; i++) {
            named |= strcmp(record->cells[i], wanted->titles[0]) == 0;
        }
        if (!named) {
            return false;
        }
        has_word |= !crm_is_numeral(record->cells[wanted->position - 1]);
    }
    return has_word;
}

/* Numbers that could not be positions in this row are names, as years may be. */
static bool goes_by_position(const crm_schema *schema, const crm_record *record) {
    for (int column = 0; column < CRM_REQUIRED_COLUMNS; column++) {
        const crm_column *wanted = &schema->columns[column];
        if (wanted->titles[0] && (!wanted->position || wanted->position > record->width)) {
            return false;
        }
    }
    return !is_numbered(record) && !has_numbers_as_names(schema, record);
}

static void head_by_position(int32_t position, const char *cell, crm_heading *heading) {
    char title[CRM_TITLE_BYTES];
    size_t length = strcspn(cell, "([");
    while (length > 0 && cell[length - 1] == ' ') {
        length--;
    }
    snprintf(title, sizeof title, "%.*s", (int)length, cell);
    *heading = (crm_heading){.position = position};
    has_title(cell, title, heading);
}

/* Gives the position of a second cell that names the column as well, or CAROM_NONE. */
static int32_t find_column(const crm_schema *schema, int32_t column, const crm_record *record,
                           crm_heading *heading) {
    int best = NO_MATCH;
    int32_t rival = CAROM_NONE;
    *heading = (crm_heading){.position = CAROM_NONE};
    int32_t chosen = schema->columns[column].position - 1;
    if (chosen >= 0 && goes_by_position(schema, record)) {
        head_by_position(chosen, record->cells[chosen], heading);
        return CAROM_NONE;
    }
    for (int32_t i = 0; i < record->width; i++) {
        /* NumPy and gnuplot write the header as a comment. */
        const char *cell = record->cells[i];
        crm_heading found = {.position = i};
        int quality = match(schema, column, i == 0 ? cell + strspn(cell, "# ") : cell, &found);
        quality = quality == NO_MATCH ? match(schema, column, cell, &found) : quality;
        if (quality > best) {
            best = quality;
            *heading = found;
            rival = CAROM_NONE;
        } else if (quality == best && best != NO_MATCH) {
            rival = i;
        }
    }
    return rival;
}

static crm_record without_comment_mark(const crm_table_layout *layout, crm_record record) {
    if (layout->separator == ' ' && strcmp(record.cells[0], "#") == 0) {
        return (crm_record){record.cells + 1, record.count - 1, record.width - 1, record.line};
    }
    return record;
}

static int count_required(const crm_schema *schema, const crm_record *record, int *missing) {
    int found = 0;
    for (int column = CRM_REQUIRED_COLUMNS - 1; column >= 0; column--) {
        crm_heading heading;
        find_column(schema, column, record, &heading);
        found += heading.position != CAROM_NONE;
        *missing = heading.position == CAROM_NONE ? column : *missing;
    }
    return found;
}

static void describe_missing(crm_table_layout *layout, const crm_record *record,
                             const crm_column *column) {
    char wanted[200] = "";
    char found[200] = "";
    for (int i = 0; i < CRM_MAX_TITLES && column->titles[i]; i++) {
        size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s\"%.60s\"", i ? " or " : "",
                 column->titles[i]);
    }
    for (int32_t i = 0; i < record->width; i++) {
        size_t used = strlen(found);
        snprintf(found + used, sizeof found - used, "%s%.30s", i ? ", " : "", record->cells[i]);
    }
    crm_message_set(&layout->fault, "line %lld: no column is called %s; the header has %s",
                    (long long)record->line, wanted, found);
}

/* A column that the caller chose for one purpose is not taken for another by its name. */
static bool is_spoken_for(const crm_table_layout *layout, int32_t column) {
    const crm_column *columns = layout->schema->columns;
    for (int32_t other = 0; columns[column].is_label && other < column; other++) {
        if (columns[other].is_chosen && !columns[column].is_chosen &&
            layout->headings[other].position == layout->headings[column].position) {
            return true;
        }
    }
    return false;
}

static carom_status adopt_header(crm_table_layout *layout, const crm_record *record,
                                 carom_message *message) {
    layout->first_line = record->line;
    layout->has_header = true;
    layout->width = record->count;
    for (int32_t column = 0; column < layout->schema->column_count; column++) {
        crm_heading *heading = &layout->headings[column];
        const crm_column *wanted = &layout->schema->columns[column];
        int32_t rival = find_column(layout->schema, column, record, heading);
        if (wanted->is_chosen && heading->position == CAROM_NONE) {
            describe_missing(layout, record, wanted);
            return crm_report(message, CAROM_ERROR_FORMAT, "%s", layout->fault.text);
        }
        if (rival != CAROM_NONE) {
            return crm_refuse_line(message, record->line,
                                   "the columns \"%.60s\" and \"%.60s\" mean the same; rename one, "
                                   "or choose one by its name",
                                   record->cells[heading->position], record->cells[rival]);
        }
        if (is_spoken_for(layout, column)) {
            heading->position = CAROM_NONE;
        }
    }
    return CAROM_OK;
}

carom_status crm_layout_adopt(crm_table_layout *layout, const crm_record *header,
                              carom_message *message) {
    CRM_TRY(adopt_header(layout, header, message));
    for (int column = 0; column < CRM_REQUIRED_COLUMNS; column++) {
        const crm_column *wanted = &layout->schema->columns[column];
        if (wanted->titles[0] && layout->headings[column].position == CAROM_NONE) {
            describe_missing(layout, header, wanted);
            return crm_report(message, CAROM_ERROR_NOT_FOUND, "%s", layout->fault.text);
        }
    }
    return CAROM_OK;
}

static bool is_data(const crm_schema *schema, const crm_record *record) {
    for (int column = 0; column < CRM_REQUIRED_COLUMNS; column++) {
        if (column >= record->width ||
            (!schema->columns[column].is_text && !crm_is_numeral(record->cells[column]))) {
            return false;
        }
    }
    return true;
}

static carom_status adopt_no_header(crm_table_layout *layout, const crm_record *record,
                                    carom_message *message) {
    const crm_column *columns = layout->schema->columns;
    layout->first_line = record->line;
    if (layout->likeness > LIKE_A_TITLE) {
        return crm_layout_refuse(layout, message);
    }
    if (record->width != CRM_REQUIRED_COLUMNS || columns[0].is_chosen) {
        return crm_refuse_line(
            message, record->line, "these %d columns need a header row that names %s, %s and %s",
            record->width, columns[0].titles[0], columns[1].titles[0], columns[2].titles[0]);
    }
    if (*layout->stray_header.text) {
        return crm_report(message, CAROM_ERROR_FORMAT, "%s", layout->stray_header.text);
    }
    layout->width = CRM_REQUIRED_COLUMNS;
    for (int32_t column = 0; column < layout->schema->column_count; column++) {
        if (columns[column].is_chosen) {
            return crm_refuse_line(message, record->line, "there is no header row to name %.60s",
                                   columns[column].titles[0]);
        }
        layout->headings[column].position = column < CRM_REQUIRED_COLUMNS ? column : CAROM_NONE;
    }
    return CAROM_OK;
}

/* A row that has another separator than the rest. */
static bool is_joined_numbers(const char *cell) {
    return strpbrk(cell, "0123456789") && strpbrk(cell, ",;|\t ") &&
           !cell[strspn(cell, "0123456789+-.eE,;|\t ")];
}

/* Skipping a faulty first row, or a header of other names, as a title would misread the table. */
static int32_t likeness(const crm_table_layout *layout, const crm_record *record, int named) {
    int32_t numerals = 0;
    for (int32_t i = 0; i < record->width; i++) {
        numerals += crm_is_numeral(record->cells[i]);
    }
    const char *first = record->width ? record->cells[0] : "";
    bool spaced = layout->separator == ' ';
    if (named > spaced && record->width > 1) {
        return LIKE_A_HEADER + named;
    }
    if (*first == '#' && (!first[1] || first[1] == ' ')) {
        return LIKE_A_TITLE;
    }
    if (record->width == 1) {
        return !numerals && is_joined_numbers(first) ? LIKE_A_ROW : LIKE_A_TITLE;
    }
    if (spaced ? record->width == CRM_REQUIRED_COLUMNS : record->width >= CRM_REQUIRED_COLUMNS) {
        return numerals ? LIKE_A_ROW : LIKE_A_HEADER;
    }
    return crm_is_numeral(first) || 2 * numerals > record->width ? LIKE_A_ROW : LIKE_A_TITLE;
}

/* Any row of words may be the header, so that is known only at the first row of numbers. */
static carom_status seek_by_position(crm_table_layout *layout, const crm_record *header,
                                     const crm_record *record, carom_message *message) {
    const crm_column *columns = layout->schema->columns;
    int numerals = 0;
    for (int column = 0; column < CRM_REQUIRED_COLUMNS; column++) {
        numerals += crm_is_numeral(header->cells[columns[column].position - 1]);
    }
    if (numerals < CRM_REQUIRED_COLUMNS || *record->cells[0] == '#') {
        CRM_TRY(adopt_header(layout, header, message));
        layout->first_line = 0;
        layout->title_line = record->line;
        layout->title_has_numbers = numerals > 0;
        return CAROM_OK;
    }
    layout->has_header = layout->title_line && layout->width >= record->width;
    layout->first_line = layout->has_header ? layout->title_line : record->line;
    if (layout->has_header) {
        return layout->title_has_numbers
                   ? crm_refuse_line(message, layout->title_line, "%s",
                                     "this is neither a header nor a row of numbers")
                   : CAROM_OK;
    }
    layout->width = record->count;
    for (int32_t column = 0; column < layout->schema->column_count; column++) {
        if (columns[column].is_chosen && !columns[column].position) {
            return crm_refuse_line(message, record->line, "there is no header row to name %.60s",
                                   columns[column].titles[0]);
        }
        layout->headings[column] = (crm_heading){.position = columns[column].position - 1};
    }
    return CAROM_OK;
}

carom_status crm_layout_seek(crm_table_layout *layout, const crm_record *record,
                             carom_message *message) {
    const crm_schema *schema = layout->schema;
    crm_record header = without_comment_mark(layout, *record);
    if (goes_by_position(schema, &header)) {
        return seek_by_position(layout, &header, record, message);
    }
    int missing = 0;
    int named = count_required(schema, &header, &missing);
    if (named == CRM_REQUIRED_COLUMNS) {
        return adopt_header(layout, &header, message);
    }
    if (is_data(schema, record)) {
        return adopt_no_header(layout, record, message);
    }
    int32_t like = likeness(layout, record, named);
    if (like > layout->likeness) {
        layout->likeness = like;
        if (like == LIKE_A_ROW) {
            crm_message_set(&layout->fault,
                            "line %lld: this is neither a header nor a row of %s, %s and %s",
                            (long long)record->line, schema->columns[0].titles[0],
                            schema->columns[1].titles[0], schema->columns[2].titles[0]);
        } else {
            describe_missing(layout, &header, &schema->columns[missing]);
        }
    }
    return CAROM_OK;
}

carom_status crm_layout_refuse(const crm_table_layout *layout, carom_message *message) {
    const crm_column *columns = layout->schema->columns;
    if (layout->likeness > LIKE_A_TITLE) {
        return crm_report(message, CAROM_ERROR_FORMAT, "%s", layout->fault.text);
    }
    return crm_report(message, CAROM_ERROR_FORMAT, "found no table with the columns %s, %s and %s",
                      columns[0].titles[0], columns[1].titles[0], columns[2].titles[0]);
}

/* Spreadsheets write a cell that is in error as #N/A, and colors begin with # too. */
static bool is_comment(const crm_table_layout *layout, const crm_record *record) {
    const char *first = record->cells[0];
    if (first[0] != '#') {
        return false;
    }
    bool among_numbers = false;
    for (int32_t column = 0; column < layout->schema->column_count; column++) {
        among_numbers |=
            layout->headings[column].position == 0 && !layout->schema->columns[column].is_text;
    }
    bool set_off = !first[1] || first[1] == ' ';
    return record->width == 1 || (set_off && (among_numbers || record->count != layout->width));
}

static bool repeats_header(const crm_table_layout *layout, const crm_record *record) {
    if (!layout->has_header || layout->headings[0].position >= record->width ||
        crm_is_numeral(record->cells[layout->headings[0].position])) {
        return false;
    }
    for (int32_t column = 0; column < layout->schema->column_count; column++) {
        const crm_heading *first = &layout->headings[column];
        crm_heading again;
        find_column(layout->schema, column, record, &again);
        const crm_column *wanted = &layout->schema->columns[column];
        bool same_title =
            !(wanted->rank || wanted->position) || strcasecmp(again.title, first->title) == 0;
        if (first->position == CAROM_NONE && layout->schema->columns[column].is_label) {
            continue;
        }
        if (again.position != first->position || !same_title ||
            strcmp(again.unit, first->unit) != 0) {
            return false;
        }
    }
    return true;
}

bool crm_layout_skips(const crm_table_layout *layout, const crm_record *record) {
    return is_comment(layout, record) || repeats_header(layout, record);
}
