/* A table with no header is taken for x, y and r. That would misread one whose header was skipped
 * as a title or a comment, because its names are not those. */
#include "scene/hosted/layout.h"

#include <string.h>

enum {
    LONGEST_HEADER = 256
};

/* The ways in which names may be set apart. */
static const char *const SEPARATORS[] = {",", ";", "|", "\t", "  ", " "};

static char *trimmed(char *text) {
    text += strspn(text, " \t\"");
    for (size_t length = strlen(text); length > 0 && strchr(" \t\"", text[length - 1]);) {
        text[--length] = '\0';
    }
    return text;
}

/* 0 if one is a number. */
static int count_names(const char *line, const char *separator) {
    char copy[LONGEST_HEADER];
    memcpy(copy, line, strlen(line) + 1);
    int count = 0;
    for (char *rest = copy, *end; rest; rest = end ? end + strlen(separator) : NULL) {
        end = strstr(rest, separator);
        if (end) {
            *end = '\0';
        }
        const char *name = trimmed(rest);
        if (crm_is_numeral(name)) {
            return 0;
        }
        count += *name != '\0';
    }
    return count;
}

static void copy_without_units(char *copy, const char *text, size_t length) {
    bool in_unit = false;
    for (size_t i = 0; i < length; i++) {
        in_unit |= text[i] == '(' || text[i] == '[';
        if (!in_unit) {
            *copy++ = text[i];
        }
        in_unit &= text[i] != ')' && text[i] != ']';
    }
    *copy = '\0';
}

void crm_layout_note_line(crm_table_layout *layout, const char *text, size_t length, int64_t line) {
    const crm_column *columns = layout->schema->columns;
    char plain[LONGEST_HEADER];
    if (length >= sizeof plain) {
        return;
    }
    copy_without_units(plain, text, length);
    const char *words = plain + strspn(plain, "#%/ \t");
    /* As in "Columns: size east north". */
    const char *colon = strrchr(words, ':');
    words = colon ? colon + 1 : words;
    for (size_t i = 0; i < sizeof SEPARATORS / sizeof *SEPARATORS; i++) {
        if (count_names(words, SEPARATORS[i]) == CRM_REQUIRED_COLUMNS) {
            crm_message_set(&layout->stray_header,
                            "line %lld: \"%.*s\" may be the names of the columns; put a header "
                            "that names %s, %s and %s right above the rows",
                            (long long)line, (int)length, text, columns[0].titles[0],
                            columns[1].titles[0], columns[2].titles[0]);
        }
    }
}
