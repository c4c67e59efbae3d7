#include "scene/hosted/numerals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST = 400 /* %f prints the largest double in fewer */
};

static const char MINUS_SIGN[] = "\xe2\x88\x92";

typedef struct numeral {
    char plain[LONGEST]; /* as strtod reads it */
    char mark;           /* the decimal mark, or 0 */
    bool doubtful;
} numeral;

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9') {
        count++;
    }
    return count;
}

static size_t sign_length(const char *text) {
    return *text == '-' || *text == '+';
}

/* Stricter than strtod, which also takes nan, inf and hexadecimal. */
static bool scan(const char *text, numeral *found) {
    bool typeset = strncmp(text, MINUS_SIGN, sizeof MINUS_SIGN - 1) == 0;
    found->plain[0] = typeset || *text == '-' ? '-' : '+';
    text += typeset ? sizeof MINUS_SIGN - 1 : sign_length(text);
    size_t whole = count_digits(text);
    found->mark = (char)(text[whole] == '.' || text[whole] == ',' ? text[whole] : 0);
    size_t fraction = found->mark ? count_digits(text + whole + 1) : 0;
    const char *end = text + whole + (found->mark != 0) + fraction;
    found->doubtful = whole >= 1 && whole <= 3 && fraction == 3 && *text != '0' && !*end;
    if (*end == 'e' || *end == 'E') {
        const char *digits = end + 1 + sign_length(end + 1);
        end = count_digits(digits) ? digits + count_digits(digits) : end;
    }
    if (*end || whole + fraction == 0 || end - text > LONGEST - 2) {
        return false;
    }
    memcpy(found->plain + 1, text, (size_t)(end - text) + 1);
    if (found->mark) {
        found->plain[1 + whole] = '.';
    }
    return true;
}

bool crm_is_numeral(const char *text) {
    numeral found;
    return scan(text, &found);
}

void crm_respell_fortran_exponent(char *text) {
    char *mark = text + sign_length(text);
    mark += count_digits(mark);
    if (*mark == '.') {
        mark += 1 + count_digits(mark + 1);
        if ((*mark == 'd' || *mark == 'D') && crm_is_numeral(mark + 1)) {
            *mark = 'e';
        }
    }
}

bool crm_read_numeral(crm_numerals *numerals, const char *text, int64_t line, double *number) {
    numeral found;
    if (!scan(text, &found)) {
        return false;
    }
    crm_mark_use *use = found.mark == ',' ? &numerals->comma : &numerals->point;
    use->decimal |= found.mark && !found.doubtful;
    numerals->unmarked |= !found.mark;
    if (found.doubtful && !use->doubtful_line) {
        use->doubtful_line = line;
        snprintf(use->doubtful, sizeof use->doubtful, "%s", text);
    }
    *number = strtod_l(found.plain, NULL, numerals->plain);
    return true;
}

static bool is_used(const crm_mark_use *use) {
    return use->decimal || use->doubtful_line;
}

carom_status crm_check_numerals(const crm_numerals *numerals, char separator,
                                carom_message *message) {
    const crm_mark_use *point = &numerals->point;
    const crm_mark_use *comma = &numerals->comma;
    /* Semicolons are how spreadsheets that have decimal commas save a table. */
    bool comma_is_decimal = !is_used(point) && (comma->decimal || separator == ';');
    const crm_mark_use *doubt = NULL;
    /* Whole numbers there are saved as 999 and 1.000. */
    bool may_be_grouped = separator == ';' && !point->decimal && numerals->unmarked;
    if (point->doubtful_line && (comma->decimal || may_be_grouped)) {
        doubt = point;
    } else if (comma->doubtful_line && !comma_is_decimal) {
        doubt = comma;
    }
    if (!doubt) {
        return CAROM_OK;
    }
    return crm_report(message, CAROM_ERROR_FORMAT,
                      "line %lld: \"%s\" may have a decimal mark or a thousands separator; save "
                      "the table with decimal points and no thousands separators",
                      (long long)doubt->doubtful_line, doubt->doubtful);
}
