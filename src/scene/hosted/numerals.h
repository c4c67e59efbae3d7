/* Numbers in cells, with a decimal point or a decimal comma. */
#ifndef CRM_SCENE_HOSTED_NUMERALS_H
#define CRM_SCENE_HOSTED_NUMERALS_H

#include "scene/message.h"

#include <locale.h>
#include <stdbool.h>

/* How one of the two marks is used in a table. In 1,234 or 1.234 it might mark thousands. */
typedef struct crm_mark_use {
    bool decimal;          /* some number leaves no doubt */
    int64_t doubtful_line; /* of the first that does, or 0 */
    char doubtful[16];
} crm_mark_use;

typedef struct crm_numerals {
    locale_t plain; /* the "C" locale, whatever the program's own */
    crm_mark_use point, comma;
    bool unmarked; /* some number has neither */
} crm_numerals;

bool crm_is_numeral(const char *text);
/* Turns 1.5d-3 into 1.5e-3, and leaves other text alone. */
void crm_respell_fortran_exponent(char *text);
/* False if it is no number. One too large for a double becomes infinite. */
bool crm_read_numeral(crm_numerals *numerals, const char *text, int64_t line, double *number);
/* After the last row: refuses if a mark that was read as decimal may have meant thousands. */
carom_status crm_check_numerals(const crm_numerals *numerals, char separator,
                                carom_message *message);

#endif
