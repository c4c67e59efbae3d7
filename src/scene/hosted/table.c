/* A table of circles, as arrays. */
#include "base/sized.h"
#include "scene/buffer.h"
#include "scene/color.h"
#include "scene/hosted/rows.h"

#include <carom/table.h>
#include <float.h>
#include <math.h>

enum {
    X,
    Y,
    R,
    ID,
    VX,
    VY,
    MASS,
    SPIN,
    COLOR,
    KIND,
    COLUMN_COUNT
};

static const struct {
    int32_t bit; /* 0: always read */
    crm_column column;
} COLUMNS[COLUMN_COUNT] = {
    [X] = {0, {{"x"}, .limit = CAROM_MAX_MAGNITUDE}},
    [Y] = {0, {{"y"}, .limit = CAROM_MAX_MAGNITUDE}},
    [R] = {0, {{"r", "radius"}, "diameter", .limit = CAROM_MAX_MAGNITUDE}},
    [ID] = {CAROM_COLUMN_ID, {{"id"}, .is_text = true, .may_be_empty = true}},
    [VX] = {CAROM_COLUMN_V, {{"vx", "v_x"}, .limit = CAROM_MAX_MAGNITUDE}},
    [VY] = {CAROM_COLUMN_V, {{"vy", "v_y"}, .limit = CAROM_MAX_MAGNITUDE}},
    [MASS] = {CAROM_COLUMN_MASS, {{"mass"}, .may_be_empty = true, .limit = DBL_MAX}},
    [SPIN] = {CAROM_COLUMN_SPIN, {{"spin"}, .limit = CAROM_MAX_MAGNITUDE}},
    [COLOR] = {CAROM_COLUMN_COLOR, {{"color", "colour"}, .is_text = true, .may_be_empty = true}},
    [KIND] = {CAROM_COLUMN_KIND, {{"kind"}, .is_text = true, .may_be_empty = true}},
};

struct carom_table {
    int64_t rows;
    double r_scale;
    bool begins_0_1_2; /* and has no header */
    /* By column. X holds y too, and VX vy; ID and KIND hold offsets into `texts`. */
    crm_buffer arrays[COLUMN_COUNT];
    crm_buffer texts, lines;
};

void carom_table_options_init(carom_table_options *options, size_t size) {
    const carom_table_options defaults = {.columns = CAROM_COLUMN_ALL, .r_scale = 1};
    crm_sized_init(options, size, &defaults, sizeof defaults);
}

static carom_status check_units(const carom_table *table, const crm_heading *headings,
                                carom_message *message) {
    for (int column = Y; column <= (table->r_scale == 1 ? R : Y); column++) {
        const char *unit = headings[column].unit;
        if (*unit && *headings[X].unit && strcmp(unit, headings[X].unit) != 0) {
            return crm_report(message, CAROM_ERROR_FORMAT,
                              "the header above has x in %s but %s in %s; convert one of them%s",
                              headings[X].unit, column == Y ? "y" : "the size", unit,
                              column == Y ? "" : ", or scale the size (--r-scale in carom pairs)");
        }
    }
    return CAROM_OK;
}

/* pandas heads unnamed columns 0,1,2, and writes every float under them with a decimal mark. */
static carom_status check_numbered_columns(carom_table *table, const crm_row *row,
                                           carom_message *message) {
    bool numbered = !row->under_header;
    bool decimals = table->begins_0_1_2;
    for (int column = X; column <= R; column++) {
        const char *text = row->cells[column].text;
        numbered &= text[0] == '0' + column && !text[1];
        decimals &= strpbrk(text, ".,eE") != NULL;
    }
    table->begins_0_1_2 = numbered;
    return decimals ? crm_report(message, CAROM_ERROR_FORMAT,
                                 "the row above, 0,1,2, may be a circle or the columns' numbers; "
                                 "begin the table with the header x,y,r")
                    : CAROM_OK;
}

static carom_status check_row(const crm_cell *cells, double r, int32_t *color,
                              carom_message *message) {
    if (r < 0 || r > CAROM_MAX_MAGNITUDE) {
        return crm_report(message, CAROM_ERROR_FORMAT, "the radius must be from 0 to %g, not %g",
                          CAROM_MAX_MAGNITUDE, r);
    }
    if (cells[MASS].text && *cells[MASS].text && cells[MASS].number <= 0) {
        return crm_report(message, CAROM_ERROR_FORMAT, "the mass must be above 0, not %g",
                          cells[MASS].number);
    }
    const char *text = cells[COLOR].text;
    if (text && *text && !crm_parse_color(text, color)) {
        return crm_report(message, CAROM_ERROR_FORMAT,
                          "the color must be as in #ff8800, not \"%.60s\"", text);
    }
    return CAROM_OK;
}

static bool add_number(carom_table *table, int array, double number) {
    return crm_buffer_add(&table->arrays[array], &number, sizeof number);
}

static bool add_text(carom_table *table, int array, const char *text) {
    return !text || (crm_buffer_add(&table->arrays[array], &table->texts.size, sizeof(size_t)) &&
                     crm_buffer_add(&table->texts, text, strlen(text) + 1));
}

static carom_status take_row(void *context, const crm_row *row, carom_message *message) {
    carom_table *table = context;
    const crm_cell *cells = row->cells;
    if (table->rows == 0) {
        CRM_TRY(check_units(table, row->headings, message));
    }
    if (table->rows <= 1) {
        CRM_TRY(check_numbered_columns(table, row, message));
    }
    if (table->rows == CAROM_MAX_CIRCLES) {
        return crm_report(message, CAROM_ERROR_LIMIT, "a table may have at most %d circles",
                          CAROM_MAX_CIRCLES);
    }
    double r = cells[R].number * table->r_scale * (row->headings[R].is_last_resort ? 0.5 : 1);
    int32_t color = CAROM_NONE;
    int32_t line = (int32_t)row->line;
    CRM_TRY(check_row(cells, r, &color, message));
    bool added = add_number(table, X, cells[X].number) && add_number(table, X, cells[Y].number) &&
                 add_number(table, R, r) && crm_buffer_add(&table->lines, &line, sizeof line) &&
                 add_text(table, ID, cells[ID].text) && add_text(table, KIND, cells[KIND].text);
    if (cells[VX].text || cells[VY].text) {
        added &= add_number(table, VX, cells[VX].number) && add_number(table, VX, cells[VY].number);
    }
    added &= !cells[MASS].text || add_number(table, MASS, cells[MASS].number);
    added &= !cells[SPIN].text || add_number(table, SPIN, cells[SPIN].number);
    added &= !cells[COLOR].text || crm_buffer_add(&table->arrays[COLOR], &color, sizeof color);
    table->rows++;
    return added ? CAROM_OK : crm_out_of_memory(message);
}

static crm_schema schema_for(carom_table *table, const carom_table_options *options) {
    crm_schema schema = {.column_count = COLUMN_COUNT, .take = take_row, .context = table};
    const char *chosen[COLUMN_COUNT] = {options->x, options->y, options->r};
    for (int i = 0; i < COLUMN_COUNT; i++) {
        crm_column *column = &schema.columns[i];
        if (!COLUMNS[i].bit || (COLUMNS[i].bit & options->columns)) {
            *column = COLUMNS[i].column;
        }
        if (chosen[i]) {
            *column = (crm_column){
                {chosen[i]}, column->last_resort, .is_chosen = true, .limit = column->limit};
        }
    }
    return schema;
}

carom_status carom_table_open(carom_table **table, const char *path,
                              const carom_table_options *options, carom_message *message) {
    carom_table_options ours;
    carom_table_options_init(&ours, sizeof ours);
    if (!table || !path || (options && !crm_sized_read(&ours, sizeof ours, options)) ||
        !(ours.r_scale >= 0 && ours.r_scale <= CAROM_MAX_MAGNITUDE)) {
        return crm_report(message, CAROM_ERROR_ARGUMENT, "an argument is missing or out of range");
    }
    carom_table *made = calloc(1, sizeof *made);
    if (!made) {
        return crm_out_of_memory(message);
    }
    made->r_scale = ours.r_scale;
    crm_schema schema = schema_for(made, &ours);
    carom_status status = crm_read_rows(path, &schema, message);
    if (status) {
        carom_table_destroy(made);
        return status;
    }
    *table = made;
    return CAROM_OK;
}

void carom_table_destroy(carom_table *table) {
    if (table) {
        for (int i = 0; i < COLUMN_COUNT; i++) {
            free(table->arrays[i].data);
        }
        free(table->texts.data);
        free(table->lines.data);
        free(table);
    }
}

int64_t carom_table_rows(const carom_table *table) {
    return table ? table->rows : 0;
}

carom_status carom_table_get_columns(const carom_table *table, carom_columns *columns) {
    if (!table) {
        return CAROM_ERROR_ARGUMENT;
    }
    const crm_buffer *arrays = table->arrays;
    const carom_columns ours = {.at = arrays[X].data,
                                .v = arrays[VX].data,
                                .r = arrays[R].data,
                                .mass = arrays[MASS].data,
                                .spin = arrays[SPIN].data,
                                .color = arrays[COLOR].data};
    return crm_sized_write(columns, &ours, sizeof ours) ? CAROM_OK : CAROM_ERROR_ARGUMENT;
}

static bool has_row(const carom_table *table, int64_t row) {
    return table && row >= 0 && row < table->rows;
}

const char *carom_table_text(const carom_table *table, int32_t column, int64_t row) {
    if (!has_row(table, row) || (column != CAROM_COLUMN_ID && column != CAROM_COLUMN_KIND)) {
        return NULL;
    }
    const size_t *offsets = table->arrays[column == CAROM_COLUMN_ID ? ID : KIND].data;
    return offsets ? (const char *)table->texts.data + offsets[row] : NULL;
}

int64_t carom_table_line(const carom_table *table, int64_t row) {
    return has_row(table, row) ? ((const int32_t *)table->lines.data)[row] : CAROM_NONE;
}
