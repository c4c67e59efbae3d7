/* Numbers that read back exactly, and users' text that stays text. */
#ifndef CRM_CLI_TEXT_H
#define CRM_CLI_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    CRM_NUMBER_BYTES = 32
};

/* These write fewer than CRM_NUMBER_BYTES, with no NUL, and return the end. A number gets the
 * fewest digits that read back to the same double. */
char *crm_format_number(char *text, double number);
char *crm_format_integer(char *text, int64_t integer);

/* False unless all of the text is one finite number. */
bool crm_parse_number(const char *text, double *number);

void crm_put_number(FILE *file, double number);
/* A comma before each, as the rest of a CSV row. */
void crm_put_cells(FILE *file, const double *numbers, size_t count);
/* `null` if it is not finite. */
void crm_put_json_number(FILE *file, double number);

/* Quoted where CSV needs it, and behind an apostrophe if a spreadsheet would run it as a formula.
 * Except in a regular file or in memory, a control character is spelt out, as in `\x1b`. */
void crm_put_csv_text(FILE *file, const char *text);
/* For CSV that was put together in memory: spells out control characters in the same way. */
void crm_put_csv_rows(FILE *file, const char *rows);
/* With its quotes. */
void crm_put_json_text(FILE *file, const char *text);
/* For a terminal: control characters become `?`. */
void crm_put_plain_text(FILE *file, const char *text);

#endif
