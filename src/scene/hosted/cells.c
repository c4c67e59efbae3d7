/* The cells of one row, checked against the header. */
#include "scene/hosted/layout.h"

#include <math.h>
#include <string.h>

static const char *title_of(const crm_table_layout *layout, int32_t column) {
    const crm_column *wanted = &layout->schema->columns[column];
    return (wanted->rank || wanted->position) && layout->has_header ? layout->headings[column].title
                                                                    : wanted->titles[0];
}

static bool looks_grouped(const char *text) {
    return strpbrk(text, "0123456789") && !strchr("+-", text[strlen(text) - 1]) &&
           !text[strspn(text, "0123456789+-.,' \xc2\xa0\xe2\x80\xaf\x99")];
}

static carom_status read_number(crm_table_layout *layout, int32_t column, int64_t line,
                                crm_cell *cell, carom_message *message) {
    const char *title = title_of(layout, column);
    if (!crm_read_numeral(&layout->numerals, cell->text, line, &cell->number)) {
        return crm_refuse_line(
            message, line, "%s is \"%.60s\", which is not a number%s", title, cell->text,
            looks_grouped(cell->text) ? " (thousands separators are not read)" : "");
    }
    if (fabs(cell->number) > layout->schema->columns[column].limit) {
        return crm_refuse_line(message, line, "%s is %.60s, and the limit is %g", title, cell->text,
                               layout->schema->columns[column].limit);
    }
    return CAROM_OK;
}

/* It has no say in which mark the table's decimals have. */
static double number_of_label(const crm_table_layout *layout, const char *text) {
    crm_numerals apart = {.plain = layout->numerals.plain};
    double number = 0;
    return crm_read_numeral(&apart, text, 0, &number) ? number : (double)NAN;
}

static carom_status refuse_width(const crm_table_layout *layout, const crm_record *record,
                                 carom_message *message) {
    bool commas = layout->separator == ',' && record->width > layout->width;
    return crm_refuse_line(message, record->line, "has %d cell%s, but the table has %d columns%s",
                           record->width, record->width == 1 ? "" : "s", layout->width,
                           commas ? " (a cell with a comma in it needs quotes)" : "");
}

carom_status crm_layout_read(crm_table_layout *layout, const crm_record *record, crm_cell *cells,
                             carom_message *message) {
    /* Among blanks, a missing cell could be any of them. */
    if (record->width > layout->width ||
        (layout->separator == ' ' && record->count < layout->width)) {
        return refuse_width(layout, record, message);
    }
    for (int32_t column = 0; column < layout->schema->column_count; column++) {
        int32_t position = layout->headings[column].position;
        const crm_column *wanted = &layout->schema->columns[column];
        cells[column] = (crm_cell){NULL, 0};
        if (position == CAROM_NONE) {
            continue;
        }
        if (position >= record->count && !wanted->may_be_empty) {
            return refuse_width(layout, record, message);
        }
        cells[column].text = position < record->count ? record->cells[position] : "";
        if (!*cells[column].text && !wanted->may_be_empty) {
            return crm_refuse_line(message, record->line, "%s is empty", title_of(layout, column));
        }
        if (wanted->is_label) {
            cells[column].number = number_of_label(layout, cells[column].text);
        } else if (*cells[column].text && !wanted->is_text) {
            CRM_TRY(read_number(layout, column, record->line, &cells[column], message));
        }
    }
    return CAROM_OK;
}

carom_status crm_layout_hand_over(const crm_table_layout *layout, const crm_cell *cells,
                                  int64_t line, carom_message *message) {
    const crm_row row = {layout->headings, cells, line, layout->has_header};
    carom_status status = layout->schema->take(layout->schema->context, &row, message);
    if (status) {
        char place[32];
        snprintf(place, sizeof place, "line %lld", (long long)line);
        crm_message_place(message, place);
    }
    return status;
}
