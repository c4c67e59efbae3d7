#include "cli/text.h"

#include "cli/options.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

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

static bool is_formula(const char *text) {
    double number = 0;
    return *text && strchr("=+-@\t\r", *text) && !crm_parse_number(text, &number);
}

void crm_put_csv_text(FILE *file, const char *text) {
    bool formula = is_formula(text);
    if (!formula && !strpbrk(text, ",;\"\t\r\n ")) {
        fputs(text, file);
        return;
    }
    fputs(formula ? "\"'" : "\"", file);
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', file);
        }
        fputc(*text, file);
    }
    fputc('"', file);
}

void crm_put_json_text(FILE *file, const char *text) {
    fputc('"', file);
    for (; *text; text++) {
        if (iscntrl((unsigned char)*text)) {
            fprintf(file, "\\u%04x", (unsigned)*text);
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
    for (; *text; text++) {
        fputc(iscntrl((unsigned char)*text) ? '?' : *text, file);
    }
}
