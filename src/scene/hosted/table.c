/* A table of circles, as arrays. */
#include "base/sized.h"
#include "scene/buffer.h"
#include "scene/color.h"
#include "scene/hosted/file.h"
#include "scene/hosted/labels.h"
#include "scene/hosted/sizes.h"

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
    MATERIAL,
    GRAVITY_SCALE,
    FRAME,
    Z,
    COLUMN_COUNT
};

enum {
    LEAST_NUMBERED_ROWS = 3
};

struct carom_table {
    int64_t rows;
    double r_scale;
    int32_t size_asked, size_is; /* as in the options, and as the header has settled it */
    /* By column. X holds y too, and VX vy; those of text hold offsets into `texts`. */
    crm_buffer arrays[COLUMN_COUNT];
    crm_buffer texts, lines;
    crm_labels frames;
    char frame_title[CRM_TITLE_BYTES];
    carom_message warning;

    /* For the checks that span rows. */
    bool begins_0_1_2;                 /* and has no header */
    bool counts_up;                    /* it has no header, and its first column goes 1, 2, 3 */
    bool y_is_measured, r_is_measured; /* they vary, and have fractions */
    size_t first_z;                    /* an offset into `texts` */
    double first_z_number;
};

static int rank_size(const void *table, const char *title) {
    return crm_rank_size_title(title, ((const carom_table *)table)->size_asked);
}

static int rank_frame(const void *table, const char *title) {
    static const char *const weakest_first[] = {"slice", "timestep", "step", "frame"};
    (void)table;
    int rank = sizeof weakest_first / sizeof *weakest_first;
    while (rank > 0 && strcmp(title, weakest_first[rank - 1]) != 0) {
        rank--;
    }
    return rank;
}

static const struct {
    int32_t bit; /* 0: always read */
    crm_column column;
} COLUMNS[COLUMN_COUNT] = {
    [X] = {0, {{"x"}, .limit = CAROM_MAX_MAGNITUDE}},
    [Y] = {0, {{"y"}, .limit = CAROM_MAX_MAGNITUDE}},
    [R] = {0, {{"r", "radius", "diameter"}, rank_size, .limit = CAROM_MAX_MAGNITUDE}},
    [ID] = {CAROM_COLUMN_ID, {{"id"}, .is_text = true, .may_be_empty = true}},
    [VX] = {CAROM_COLUMN_V, {{"vx", "v_x"}, .limit = CAROM_MAX_MAGNITUDE}},
    [VY] = {CAROM_COLUMN_V, {{"vy", "v_y"}, .limit = CAROM_MAX_MAGNITUDE}},
    [MASS] = {CAROM_COLUMN_MASS, {{"mass"}, .may_be_empty = true, .limit = DBL_MAX}},
    [SPIN] = {CAROM_COLUMN_SPIN, {{"spin"}, .limit = CAROM_MAX_MAGNITUDE}},
    [COLOR] = {CAROM_COLUMN_COLOR, {{"color", "colour"}, .is_text = true, .may_be_empty = true}},
    [KIND] = {CAROM_COLUMN_KIND, {{"kind"}, .is_text = true, .may_be_empty = true}},
    [MATERIAL] = {CAROM_COLUMN_MATERIAL, {{"material"}, .is_text = true, .may_be_empty = true}},
    [GRAVITY_SCALE] = {CAROM_COLUMN_GRAVITY_SCALE,
                       {{"gravity_scale", "gravity scale", "gravityscale"},
                        .may_be_empty = true,
                        .limit = CAROM_MAX_MAGNITUDE}},
    [FRAME] = {CAROM_COLUMN_FRAME, {{"frame"}, rank_frame, .is_text = true, .is_label = true}},
    [Z] = {0, {{"z"}, .is_text = true, .is_label = true, .may_be_empty = true}},
};

void carom_table_options_init(carom_table_options *options, size_t size) {
    const carom_table_options defaults = {.columns = CAROM_COLUMN_ALL, .r_scale = 1};
    crm_sized_init(options, size, &defaults, sizeof defaults);
}

static carom_status check_units(const carom_table *table, const crm_heading *headings,
                                carom_message *message) {
    for (int column = Y; column <= (table->r_scale == 1 ? R : Y); column++) {
        const char *unit = headings[column].unit;
        int32_t holds = column == R ? table->size_is : CAROM_SIZE_RADIUS;
        if (*unit && *headings[X].unit && !crm_size_unit_fits(holds, unit, headings[X].unit)) {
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

static const double *numbers_of(const carom_table *table, int array) {
    return table->arrays[array].data;
}

/* Rows of number, x and y have three columns too. */
static void follow_numbering(carom_table *table, const crm_row *row) {
    const crm_cell *cells = row->cells;
    bool first = table->rows == 0;
    double start = first ? cells[X].number : numbers_of(table, X)[0];
    table->counts_up = (first || table->counts_up) && !row->under_header && start <= 1 &&
                       !cells[X].text[strspn(cells[X].text, "0123456789")] &&
                       cells[X].number == start + (double)table->rows;
    if (table->counts_up && !first) {
        double r = crm_radius_from(table->size_is, cells[R].number) * table->r_scale;
        table->y_is_measured |=
            cells[Y].number != numbers_of(table, X)[1] && cells[Y].number != floor(cells[Y].number);
        table->r_is_measured |=
            r != numbers_of(table, R)[0] && cells[R].number != floor(cells[R].number);
    }
}

#define NUMBERED_ROWS                                                                              \
    "the first column may be the rows' numbers, and the size missing; if it is x, begin the "      \
    "table with the header x,y,r"

static carom_status check_row(const carom_table *table, const crm_cell *cells, double r,
                              int32_t *color, carom_message *message) {
    if (cells[R].number < 0 || r > CAROM_MAX_MAGNITUDE) {
        return crm_report(message, CAROM_ERROR_FORMAT, "the %s must be from 0 to %g, not %g%s",
                          isnan(r) ? "area" : "radius", CAROM_MAX_MAGNITUDE,
                          isnan(r) ? cells[R].number : r,
                          table->counts_up ? "; " NUMBERED_ROWS : "");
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

static bool follow_z(carom_table *table, const crm_row *row) {
    crm_cell z = row->cells[Z];
    if (table->rows == 0) {
        table->first_z = table->texts.size;
        table->first_z_number = z.number;
        return crm_buffer_add(&table->texts, z.text, strlen(z.text) + 1);
    }
    crm_cell first = {(const char *)table->texts.data + table->first_z, table->first_z_number};
    if (!*table->warning.text && crm_compare_labels(first, z) != 0) {
        crm_message_set(&table->warning,
                        "the column z varies and is left out: circles count as lying in one plane");
    }
    return true;
}

static carom_status take_headings(carom_table *table, const crm_heading *headings,
                                  carom_message *message) {
    if (headings[FRAME].position != CAROM_NONE) {
        memcpy(table->frame_title, headings[FRAME].title, sizeof table->frame_title);
    }
    CRM_TRY(crm_settle_size(&table->size_is, &headings[R], table->r_scale, message));
    return check_units(table, headings, message);
}

static carom_status take_row(void *context, const crm_row *row, carom_message *message) {
    carom_table *table = context;
    const crm_cell *cells = row->cells;
    if (table->rows == 0) {
        CRM_TRY(take_headings(table, row->headings, message));
    }
    if (table->rows <= 1) {
        CRM_TRY(check_numbered_columns(table, row, message));
    }
    if (table->rows == CAROM_MAX_CIRCLES) {
        return crm_report(message, CAROM_ERROR_LIMIT, "a table may have at most %d circles",
                          CAROM_MAX_CIRCLES);
    }
    follow_numbering(table, row);
    double r = crm_radius_from(table->size_is, cells[R].number) * table->r_scale;
    int32_t color = CAROM_NONE;
    int32_t line = (int32_t)row->line;
    CRM_TRY(check_row(table, cells, r, &color, message));
    bool added = add_number(table, X, cells[X].number) && add_number(table, X, cells[Y].number) &&
                 add_number(table, R, r) && crm_buffer_add(&table->lines, &line, sizeof line) &&
                 add_text(table, ID, cells[ID].text) && add_text(table, KIND, cells[KIND].text) &&
                 add_text(table, MATERIAL, cells[MATERIAL].text);
    if (cells[VX].text || cells[VY].text) {
        added &= add_number(table, VX, cells[VX].number) && add_number(table, VX, cells[VY].number);
    }
    added &= !cells[MASS].text || add_number(table, MASS, cells[MASS].number);
    added &= !cells[SPIN].text || add_number(table, SPIN, cells[SPIN].number);
    added &= !cells[COLOR].text || crm_buffer_add(&table->arrays[COLOR], &color, sizeof color);
    const crm_cell *scale = &cells[GRAVITY_SCALE];
    added &= !scale->text ||
             add_number(table, GRAVITY_SCALE, *scale->text ? scale->number : (double)NAN);
    added &= !cells[FRAME].text || crm_labels_add(&table->frames, cells[FRAME]);
    added &= !cells[Z].text || follow_z(table, row);
    table->rows++;
    return added ? CAROM_OK : crm_out_of_memory(message);
}

static crm_schema schema_for(carom_table *table, const carom_table_options *options) {
    crm_schema schema = {.column_count = COLUMN_COUNT, .take = take_row, .context = table};
    const char *chosen[COLUMN_COUNT] = {options->x, options->y,
                                        options->r, [FRAME] = options->frame};
    for (int i = 0; i < COLUMN_COUNT; i++) {
        crm_column *column = &schema.columns[i];
        if (!COLUMNS[i].bit || (COLUMNS[i].bit & options->columns)) {
            *column = COLUMNS[i].column;
        }
        if (chosen[i]) {
            *column = (crm_column){{chosen[i]},
                                   .is_chosen = true,
                                   .is_text = i == FRAME,
                                   .is_label = i == FRAME,
                                   .limit = column->limit};
        }
    }
    return schema;
}

static carom_status finish(carom_table *table, const char *path, carom_message *message) {
    if (table->counts_up && table->rows >= LEAST_NUMBERED_ROWS && table->y_is_measured &&
        table->r_is_measured) {
        return crm_report(message, CAROM_ERROR_FORMAT, "%s: %s", crm_file_name(path),
                          NUMBERED_ROWS);
    }
    if (*table->warning.text) {
        crm_message_place(&table->warning, crm_file_name(path));
    }
    return crm_labels_group(&table->frames) ? CAROM_OK : crm_out_of_memory(message);
}

carom_status carom_table_open(carom_table **table, const char *path,
                              const carom_table_options *options, carom_message *message) {
    carom_table_options ours;
    carom_table_options_init(&ours, sizeof ours);
    if (!table || !path || (options && !crm_sized_read(&ours, sizeof ours, options)) ||
        !(ours.r_scale >= 0 && ours.r_scale <= CAROM_MAX_MAGNITUDE) ||
        ours.size_is < CAROM_SIZE_BY_NAME || ours.size_is > CAROM_SIZE_AREA) {
        return crm_report(message, CAROM_ERROR_ARGUMENT, "an argument is missing or out of range");
    }
    carom_table *made = calloc(1, sizeof *made);
    if (!made) {
        return crm_out_of_memory(message);
    }
    made->r_scale = ours.r_scale;
    made->size_asked = made->size_is = ours.size_is;
    crm_schema schema = schema_for(made, &ours);
    carom_status status = crm_read_rows(path, &schema, message);
    status = status ? status : finish(made, path, message);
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
        crm_labels_free(&table->frames);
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
                                .gravity_scale = arrays[GRAVITY_SCALE].data,
                                .color = arrays[COLOR].data};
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
    const size_t *offsets = column == CAROM_COLUMN_ID         ? table->arrays[ID].data
                            : column == CAROM_COLUMN_KIND     ? table->arrays[KIND].data
                            : column == CAROM_COLUMN_MATERIAL ? table->arrays[MATERIAL].data
                                                              : NULL;
    return offsets ? (const char *)table->texts.data + offsets[row] : NULL;
}

int64_t carom_table_line(const carom_table *table, int64_t row) {
    return has_row(table, row) ? ((const int32_t *)table->lines.data)[row] : CAROM_NONE;
}

int64_t carom_table_frame_count(const carom_table *table) {
    return !table ? 0 : table->frames.rows ? table->frames.groups : 1;
}

int64_t carom_table_frame(const carom_table *table, int64_t row) {
    return has_row(table, row) ? crm_labels_group_of(&table->frames, row) : CAROM_NONE;
}

const char *carom_table_frame_title(const carom_table *table) {
    return table && *table->frame_title ? table->frame_title : NULL;
}

const char *carom_table_warning(const carom_table *table) {
    return table && *table->warning.text ? table->warning.text : NULL;
}
