#include "scene/hosted/table.h"

#include "base/maths.h"
#include "base/sized.h"
#include "scene/color.h"
#include "scene/hosted/numerals.h"
#include "scene/hosted/sizes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    ANGLE,
    ROLL_X,
    ROLL_Y,
    THRUST_X,
    THRUST_Y,
    GROWTH,
    FRAME,
    Z,
    COLUMN_COUNT
};

enum {
    LEAST_NUMBERED_ROWS = 3
};

_Static_assert((int)COLUMN_COUNT <= CRM_MAX_COLUMNS, "a schema has room for them");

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
    [ANGLE] = {CAROM_COLUMN_ANGLE, {{"angle"}, .may_be_empty = true, .limit = CAROM_MAX_MAGNITUDE}},
    [ROLL_X] = {CAROM_COLUMN_ROLL,
                {{"roll_x", "roll x", "rollx"},
                 .may_be_empty = true,
                 .limit = CAROM_MAX_MAGNITUDE}},
    [ROLL_Y] = {CAROM_COLUMN_ROLL,
                {{"roll_y", "roll y", "rolly"},
                 .may_be_empty = true,
                 .limit = CAROM_MAX_MAGNITUDE}},
    [THRUST_X] = {CAROM_COLUMN_THRUST,
                  {{"thrust_x", "thrust x", "thrustx"},
                   .may_be_empty = true,
                   .limit = CAROM_MAX_MAGNITUDE}},
    [THRUST_Y] = {CAROM_COLUMN_THRUST,
                  {{"thrust_y", "thrust y", "thrusty"},
                   .may_be_empty = true,
                   .limit = CAROM_MAX_MAGNITUDE}},
    [GROWTH] = {CAROM_COLUMN_GROWTH,
                {{"growth"}, .may_be_empty = true, .limit = CAROM_MAX_MAGNITUDE}},
    [FRAME] = {CAROM_COLUMN_FRAME, {{"frame"}, rank_frame, .is_text = true, .is_label = true}},
    [Z] = {0, {{"z"}, .is_text = true, .is_label = true, .may_be_empty = true}},
};

void carom_table_options_init(carom_table_options *options, size_t size) {
    const carom_table_options defaults = {
        .columns = CAROM_COLUMN_ALL, .r_scale = 1, .radius = CAROM_NONE};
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

/* Nothing says which column is which. */
static bool is_bare(const carom_table *table, const crm_row *row) {
    return !row->under_header && !table->schema.columns[X].position;
}

/* pandas heads unnamed columns 0,1,2, and writes every float under them with a decimal mark. */
static carom_status check_numbered_columns(carom_table *table, const crm_row *row,
                                           carom_message *message) {
    bool numbered = true;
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
    table->counts_up = (first || table->counts_up) && is_bare(table, row) && start <= 1 &&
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
        crm_message_set(
            &table->warning,
            "%s: the column z varies and is left out: circles count as lying in one plane",
            table->name);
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

static bool is_in_degrees(const crm_heading *heading) {
    return strncasecmp(heading->unit, "deg", 3) == 0 || strcmp(heading->unit, "°") == 0;
}

static bool is_filled(const crm_cell *cell) {
    return cell->text && *cell->text;
}

/* A value of one or two cells, of which an empty one is 0. With none filled, they are `blank`. */
static bool add_optional(carom_table *table, const crm_cell *cells, int first, int last,
                         double blank) {
    bool any = is_filled(&cells[first]) || is_filled(&cells[last]);
    bool added = true;
    for (int i = first; (cells[first].text || cells[last].text) && i <= last; i++) {
        added &= add_number(table, first, is_filled(&cells[i]) ? cells[i].number : any ? 0 : blank);
    }
    return added;
}

static carom_status take_row(void *context, const crm_row *row, carom_message *message) {
    carom_table *table = context;
    const crm_cell *cells = row->cells;
    if (table->rows == 0) {
        CRM_TRY(take_headings(table, row->headings, message));
    }
    if (table->rows <= 1 && is_bare(table, row)) {
        CRM_TRY(check_numbered_columns(table, row, message));
    }
    if (table->rows == CAROM_MAX_CIRCLES) {
        return crm_report(message, CAROM_ERROR_LIMIT, "a table may have at most %d circles",
                          CAROM_MAX_CIRCLES);
    }
    follow_numbering(table, row);
    double r = (cells[R].text ? crm_radius_from(table->size_is, cells[R].number) : table->radius) *
               table->r_scale;
    int32_t color = CAROM_NONE;
    int32_t line = (int32_t)(row->line - table->lines_above);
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
    added &= add_optional(table, cells, GRAVITY_SCALE, GRAVITY_SCALE, NAN) &&
             add_optional(table, cells, ANGLE, ANGLE, 0) &&
             add_optional(table, cells, ROLL_X, ROLL_Y, 0) &&
             add_optional(table, cells, THRUST_X, THRUST_Y, NAN) &&
             add_optional(table, cells, GROWTH, GROWTH, NAN);
    if (added && cells[ANGLE].text && is_in_degrees(&row->headings[ANGLE])) {
        ((double *)table->arrays[ANGLE].data)[table->rows] *= CRM_PI / 180;
    }
    added &= !cells[FRAME].text || crm_labels_add(&table->frames, cells[FRAME]);
    added &= !cells[Z].text || follow_z(table, row);
    table->rows++;
    return added ? CAROM_OK : crm_out_of_memory(message);
}

static int32_t position_in(const char *title) {
    return crm_is_whole(title) && strlen(title) <= 6 ? (int32_t)strtol(title, NULL, 10) : 0;
}

bool crm_table_prepare(carom_table *table, const carom_table_options *options, bool is_trajectory) {
    table->r_scale = options->r_scale;
    table->radius = options->radius;
    table->size_asked = table->size_is = options->size_is;
    table->schema = (crm_schema){.column_count = COLUMN_COUNT, .take = take_row, .context = table};
    const char *chosen[COLUMN_COUNT] = {options->x, options->y,
                                        options->r, [FRAME] = options->frame};
    /* A trajectory's frames are apart in any case, and their step is no column. */
    if (is_trajectory && options->frame && rank_frame(table, options->frame)) {
        chosen[FRAME] = NULL;
    }
    int32_t wanted = options->columns & ~(is_trajectory ? CAROM_COLUMN_FRAME : 0);
    for (int i = 0; i < COLUMN_COUNT; i++) {
        crm_column *column = &table->schema.columns[i];
        if (i == R && options->radius >= 0) {
            continue;
        }
        if (!COLUMNS[i].bit || (COLUMNS[i].bit & wanted)) {
            *column = COLUMNS[i].column;
        }
        if (chosen[i]) {
            table->chosen_titles[i] = crm_copy_text(chosen[i], strlen(chosen[i]));
            if (!table->chosen_titles[i]) {
                return false;
            }
            *column = (crm_column){{table->chosen_titles[i]},
                                   .is_chosen = true,
                                   .position = position_in(chosen[i]),
                                   .is_text = i == FRAME,
                                   .is_label = i == FRAME,
                                   .limit = column->limit};
        }
    }
    return true;
}

carom_status crm_table_finish(carom_table *table, carom_message *message) {
    if (table->counts_up && table->rows >= LEAST_NUMBERED_ROWS && table->y_is_measured &&
        table->r_is_measured) {
        return crm_report(message, CAROM_ERROR_FORMAT, "%s", NUMBERED_ROWS);
    }
    return crm_labels_group(&table->frames) ? CAROM_OK : crm_out_of_memory(message);
}

void crm_table_empty(carom_table *table) {
    for (int i = 0; i < COLUMN_COUNT; i++) {
        table->arrays[i].size = 0;
    }
    table->rows = 0;
    table->texts.size = table->lines.size = 0;
    table->size_is = table->size_asked;
    crm_labels_free(&table->frames);
}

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
