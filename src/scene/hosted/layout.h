/* Making sense of a table's rows of text: which is the header, and what the cells under it hold. */
#ifndef CRM_SCENE_HOSTED_LAYOUT_H
#define CRM_SCENE_HOSTED_LAYOUT_H

#include "scene/hosted/numerals.h"
#include "scene/hosted/rows.h"

/* A row that is not blank. Its cells are trimmed. */
typedef struct crm_record {
    const char *const *cells;
    int32_t count;
    int32_t width; /* without the empty cells at its end */
    int64_t line;
} crm_record;

/* Set the first three and leave the rest zero. */
typedef struct crm_table_layout {
    const crm_schema *schema;
    char separator; /* a space stands for any run of blanks */
    crm_numerals numerals;

    int64_t first_line; /* of the header or, with none, the first row; 0 until it is found */
    bool has_header;
    int32_t width;
    crm_heading headings[CRM_MAX_COLUMNS];

    /* Until then, the row that comes nearest to being the header or a first row, and its fault. */
    int32_t likeness;
    carom_message fault;
    int64_t title_line; /* with columns chosen by position: of the row that may be the header */
    bool title_has_numbers;
    carom_message stray_header; /* why a table with no header must be refused, or "" */
} crm_table_layout;

/* Takes each line from above the table as it stands, before it is cut into cells. */
void crm_layout_note_line(crm_table_layout *layout, const char *text, size_t length, int64_t line);
/* Takes a row from above the table, or its header, or a first row with no header. */
carom_status crm_layout_seek(crm_table_layout *layout, const crm_record *record,
                             carom_message *message);
/* Takes a row that is known to be the header, in place of seeking. */
carom_status crm_layout_adopt(crm_table_layout *layout, const crm_record *header,
                              carom_message *message);
/* Hands a row's cells to the schema's `take`. */
carom_status crm_layout_hand_over(const crm_table_layout *layout, const crm_cell *cells,
                                  int64_t line, carom_message *message);
/* Whether a row inside the table is a comment, or the header over again. */
bool crm_layout_skips(const crm_table_layout *layout, const crm_record *record);
carom_status crm_layout_read(crm_table_layout *layout, const crm_record *record, crm_cell *cells,
                             carom_message *message);
/* Why no table was found. */
carom_status crm_layout_refuse(const crm_table_layout *layout, carom_message *message);

#endif
