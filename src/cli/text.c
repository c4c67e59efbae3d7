#include "cli/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool crm_parse_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number);
}

void crm_put_number(FILE *file, double number) {
    char text[CRM_NUMBER_BYTES];
    fwrite(text, 1, (size_t)(crm_format_number(text, number) - text), file);
}

void crm_put_cells(FILE *file, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[CRM_NUMBER_BYTES + 1] = ",";
        fwrite(text, 1, (size_t)(crm_format_number(text + 1, numbers[i]) - text), file);
    }
}

void crm_put_json_number(FILE *file, double number) {
    if (isfinite(number)) {
        crm_put_number(file, number);
    } else {
        fputs("null", file);
    }
}

/* The bytes in the control character at `text`, or 0. The last of them is its code. */
static int control_length(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    return at[0] < 0x20 || at[0] == 0x7f ? 1 : at[0] == 0xc2 && (at[1] & 0xe0) == 0x80 ? 2 : 0;
}

/* A pipe may end at a terminal too, as through `head`. */
static bool may_be_shown(FILE *file) {
    struct stat about;
    return fileno(file) >= 0 && (fstat(fileno(file), &about) != 0 || !S_ISREG(about.st_mode));
}

/* Writes one character of CSV, and returns the next. Tabs and line ends are part of the format. */
static const char *put_csv_character(FILE *file, const char *text) {
    int length = control_length(text);
    bool spacing = *text == '\t' || *text == '\n' || (*text == '\r' && text[1] == '\n');
    if (length && !spacing && may_be_shown(file)) {
        fprintf(file, "\\x%02x", (unsigned char)text[length - 1]);
        return text + length;
    }
    fputc(*text, file);
    return text + 1;
}

void crm_put_csv_rows(FILE *file, const char *rows) {
    while (*rows) {
        rows = put_csv_character(file, rows);
    }
}

static bool is_formula(const char *text) {
    double number = 0;
    return *text && strchr("=+-@\t\r", *text) && !crm_parse_number(text, &number);
}

void crm_put_csv_text(FILE *file, const char *text) {
    bool formula = is_formula(text);
    if (!formula && !strpbrk(text, ",;\"\t\r\n ")) {
        crm_put_csv_rows(file, text);
        return;
    }
    fputs(formula ? "\"'" : "\"", file);
    while (*text) {
        if (*text == '"') {
            fputc('"', file);
        }
        text = put_csv_character(file, text);
    }
    fputc('"', file);
}

void crm_put_json_text(FILE *file, const char *text) {
    fputc('"', file);
    for (; *text; text++) {
        int length = control_length(text);
        if (length) {
            text += length - 1;
            fprintf(file, "\\u%04x", (unsigned char)*text);
            continue;
        }
        if (*text == '"' || *text == '\\') {
            fputc('\\', file);
        }
        fputc(*text, file);
    }
    fputc('"', file);
}

void crm_put_plain_text(FILE *file, const char *text) {
    while (*text) {
        int length = control_length(text);
        fputc(length ? '?' : *text, file);
        text += length ? length : 1;
    }
}
