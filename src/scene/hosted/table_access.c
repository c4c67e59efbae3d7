/* The public calls that read a table once its rows are in. */
#include "base/sized.h"
#include "scene/hosted/table.h"

int64_t carom_table_rows(const carom_table *table) {
    return table ? table->rows : 0;
}

carom_status carom_table_get_columns(const carom_table *table, carom_columns *columns) {
    if (!table) {
        return CAROM_ERROR_ARGUMENT;
    }
    void *arrays[COLUMN_COUNT];
    for (int i = 0; i < COLUMN_COUNT; i++) {
        arrays[i] = table->arrays[i].size ? table->arrays[i].data : NULL;
    }
    const carom_columns ours = {.at = arrays[X],
                                .v = arrays[VX],
                                .r = arrays[R],
                                .mass = arrays[MASS],
                                .spin = arrays[SPIN],
                                .gravity_scale = arrays[GRAVITY_SCALE],
                                .color = arrays[COLOR],
                                .angle = arrays[ANGLE],
                                .roll = arrays[ROLL_X],
                                .thrust = arrays[THRUST_X],
                                .growth = arrays[GROWTH]};
    return crm_sized_write(columns, &ours, sizeof ours) ? CAROM_OK : CAROM_ERROR_ARGUMENT;
}

static bool has_row(const carom_table *table, int64_t row) {
    return table && row >= 0 && row < table->rows;
}

const char *carom_table_text(const carom_table *table, int32_t column, int64_t row) {
    if (!has_row(table, row)) {
        return NULL;
    }
    if (column == CAROM_COLUMN_FRAME) {
        return crm_labels_text(&table->frames, row);
    }
    const crm_buffer *offsets = column == CAROM_COLUMN_ID         ? &table->arrays[ID]
                                : column == CAROM_COLUMN_KIND     ? &table->arrays[KIND]
                                : column == CAROM_COLUMN_MATERIAL ? &table->arrays[MATERIAL]
                                                                  : NULL;
    return offsets && offsets->size
               ? (const char *)table->texts.data + ((const size_t *)offsets->data)[row]
               : NULL;
}

int64_t carom_table_line(const carom_table *table, int64_t row) {
    return has_row(table, row) ? table->lines_above + ((const int32_t *)table->lines.data)[row]
                               : CAROM_NONE;
}

int64_t carom_table_frame_count(const carom_table *table) {
    return !table ? 0 : table->frames.rows ? table->frames.groups : 1;
}

int64_t carom_table_frame(const carom_table *table, int64_t row) {
    return has_row(table, row) ? crm_labels_group_of(&table->frames, row) : CAROM_NONE;
}

int64_t carom_table_find_frame(const carom_table *table, const char *text) {
    crm_numerals numerals = {.plain = table ? table->input.plain : NULL};
    crm_cell cell = {text, NAN};
    if (!table || !text) {
        return CAROM_NONE;
    }
    crm_read_numeral(&numerals, text, 0, &cell.number);
    return crm_labels_find(&table->frames, cell);
}

const char *carom_table_frame_title(const carom_table *table) {
    return table && *table->frame_title ? table->frame_title : NULL;
}

const char *carom_table_warning(const carom_table *table) {
    return table && *table->warning.text ? table->warning.text : NULL;
}
