/* Tables as people save them: any separator, a title above the header, decimal commas. */
#ifndef CRM_SCENE_HOSTED_ROWS_H
#define CRM_SCENE_HOSTED_ROWS_H

#include "scene/hosted/input.h"

#include <stdbool.h>

enum {
    CRM_REQUIRED_COLUMNS = 3, /* the first ones: a table with no header has just these */
    CRM_MAX_COLUMNS = 20,
    CRM_MAX_TITLES = 3,
    CRM_TITLE_BYTES = 256,
    CRM_UNIT_BYTES = 16
};

typedef struct crm_column {
    /* Headers that mean this column, in any case. With none it is not read. */
    const char *titles[CRM_MAX_TITLES];
    /* If set, this chooses among the headers, which it gets in lower case and with no unit, and
     * `titles` are for messages. The highest wins, and 0 will not do. */
    int (*rank)(const void *context, const char *title);
    bool is_chosen;   /* by the user: there must be a header with titles[0] */
    int32_t position; /* from 1, if that title is a number, and so may be one; or else 0 */
    bool is_text;
    bool is_label; /* a text that may be a number: else the cell's number is NaN */
    bool may_be_empty;
    double limit; /* on the magnitude of its numbers */
} crm_column;

typedef struct crm_cell {
    const char *text; /* "" if it is empty; NULL if the table has no such column */
    double number;    /* 0 if it is empty */
} crm_cell;

/* What the header says of a column. */
typedef struct crm_heading {
    int32_t position;            /* or CAROM_NONE */
    char title[CRM_TITLE_BYTES]; /* as written, with no unit; "" if there is no header */
    char unit[CRM_UNIT_BYTES];   /* from brackets after the title, or "" */
} crm_heading;

typedef struct crm_row {
    const crm_heading *headings; /* both by column */
    const crm_cell *cells;
    int64_t line;
    bool under_header;
} crm_row;

typedef struct crm_schema {
    crm_column columns[CRM_MAX_COLUMNS];
    int32_t column_count;
    /* Its message gets the file and the line put in front. */
    carom_status (*take)(void *context, const crm_row *row, carom_message *message);
    void *context;
} crm_schema;

/* Hands over each row of the file in turn, with its numbers within their limits. */
carom_status crm_read_rows(const char *path, const crm_schema *schema, carom_message *message);
/* The same for a file that has just been opened. The message does not name it. */
carom_status crm_read_input_rows(crm_text_input *input, const crm_schema *schema,
                                 carom_message *message);

#endif
