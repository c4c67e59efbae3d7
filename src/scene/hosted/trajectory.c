#include "scene/hosted/trajectory.h"

#include "scene/hosted/layout.h"

#include <stdlib.h>
#include <string.h>

/* One frame's reading. */
typedef struct frame {
    crm_trajectory_reader *from;
    crm_table_layout layout;
    bool is_scaled[2];  /* x and y are shares of the box */
    int32_t red;        /* the first of three columns of color, or CAROM_NONE */
    int32_t names[2];   /* the columns of kinds and materials, or CAROM_NONE */
    size_t last_length; /* of the last cell in the row above */
} frame;

/* A table's name for a column, then those that these formats have for it, the best first. */
static const char *const SYNONYMS[][4] = {{"x", "xu", "xs", "xsu"}, {"y", "yu", "ys", "ysu"},
                                          {"z", "zu", "zs", "zsu"}, {"radius", "radii"},
                                          {"mass", "masses"},       {"spin", "omegaz"},
                                          {"color", "color_r"}};

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

/* Cuts the text up, and points the trajectory's `cells` at its words. False if memory runs out. */
static bool split(crm_trajectory_reader *trajectory, char *text, crm_record *record) {
    crm_buffer *cells = &trajectory->cells;
    cells->size = 0;
    while (*text) {
        if (is_blank(*text)) {
            *text++ = '\0';
            continue;
        }
        crm_buffer_add(cells, &text, sizeof text);
        text += strcspn(text, " \t");
    }
    int32_t count = (int32_t)(cells->size / sizeof text);
    *record = (crm_record){cells->data, count, count, trajectory->input->line};
    return !cells->failed;
}

static int32_t position_of(const crm_record *names, const char *name) {
    for (int32_t i = 0; i < names->count; i++) {
        if (strcmp(names->cells[i], name) == 0) {
            return i;
        }
    }
    return CAROM_NONE;
}

static bool is_chosen(const crm_schema *schema, const char *name) {
    for (int32_t i = 0; i < schema->column_count; i++) {
        if (schema->columns[i].is_chosen && strcmp(schema->columns[i].titles[0], name) == 0) {
            return true;
        }
    }
    return false;
}

static void rename_synonyms(const crm_schema *schema, const crm_record *names, const char **cells) {
    for (size_t i = 0; i < sizeof SYNONYMS / sizeof *SYNONYMS; i++) {
        int32_t found = CAROM_NONE;
        for (size_t k = 0; k < 4 && SYNONYMS[i][k] && found == CAROM_NONE; k++) {
            found = position_of(names, SYNONYMS[i][k]);
        }
        if (found != CAROM_NONE && !is_chosen(schema, cells[found])) {
            cells[found] = SYNONYMS[i][0];
        }
    }
}

static carom_status adopt_names(frame *job, carom_message *message) {
    static const char *const scaled_names[2][2] = {{"xs", "xsu"}, {"ys", "ysu"}};
    crm_trajectory_reader *from = job->from;
    crm_record names;
    from->column_names.size = 0;
    if (!crm_buffer_add(&from->header.names, "", 1) ||
        !crm_buffer_add(&from->column_names, from->header.names.data, from->header.names.size) ||
        !split(from, from->column_names.data, &names)) {
        return crm_out_of_memory(message);
    }
    int32_t scaled[2][2];
    for (int i = 0; i < 4; i++) {
        scaled[i / 2][i % 2] = position_of(&names, scaled_names[i / 2][i % 2]);
    }
    int32_t blue = position_of(&names, "color_b");
    bool has_color = blue >= 2 && position_of(&names, "color_r") == blue - 2;
    job->red = has_color ? blue - 2 : CAROM_NONE;
    job->names[0] = position_of(&names, "kind");
    job->names[1] = position_of(&names, "material");
    rename_synonyms(job->layout.schema, &names, from->cells.data);
    CRM_TRY(crm_layout_adopt(&job->layout, &names, message));
    for (int axis = 0; axis < 2; axis++) {
        int32_t position = job->layout.headings[axis].position;
        job->is_scaled[axis] =
            from->is_dump && (position == scaled[axis][0] || position == scaled[axis][1]);
    }
    if (from->header.is_tilted && (job->is_scaled[0] || job->is_scaled[1])) {
        return crm_refuse_line(message, names.line, "%s",
                               "places scaled to a tilted box are not read; dump x and y");
    }
    return CAROM_OK;
}

/* From three shares of 1. Anything else is left for the table to refuse. */
static void respell_color(const frame *job, char **cells, char *color, size_t size) {
    unsigned packed = 0;
    for (int i = 0; i < 3; i++) {
        crm_numerals numerals = {.plain = job->layout.numerals.plain};
        double share = 0;
        if (!crm_read_numeral(&numerals, cells[i], 0, &share) || share < 0 || share > 1) {
            return;
        }
        packed = packed << 8 | (unsigned)lround(255 * share);
    }
    snprintf(color, size, "#%06x", packed);
    cells[0] = color;
}

/* A cell has no blanks, so a name has %20 for them. */
static void unescape(char *text) {
    const char *from = text;
    for (; *from; text++) {
        if (*from == '%' && strspn(from + 1, "0123456789ABCDEF") >= 2) {
            *text = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 3;
        } else {
            *text = *from++;
        }
    }
    *text = '\0';
}

static bool reads_position(const crm_table_layout *layout, int32_t position) {
    for (int32_t i = 0; position != CAROM_NONE && i < layout->schema->column_count; i++) {
        if (layout->headings[i].position == position) {
            return true;
        }
    }
    return false;
}

static void respell_xyz(const frame *job, char **cells, char *color, size_t color_size) {
    for (int32_t i = 0; i < job->layout.schema->column_count; i++) {
        int32_t position = job->layout.headings[i].position;
        if (position != CAROM_NONE && !job->layout.schema->columns[i].is_text) {
            crm_respell_fortran_exponent(cells[position]);
        }
    }
    for (int i = 0; i < 2; i++) {
        if (reads_position(&job->layout, job->names[i])) {
            unescape(cells[job->names[i]]);
        }
    }
    if (reads_position(&job->layout, job->red)) {
        respell_color(job, cells + job->red, color, color_size);
    }
}

/* A file that stops inside its last number would be misread. A last line with no end is common in
 * typed files too, so only a cell that is shorter than the one above is doubted. */
static carom_status check_width(frame *job, crm_record *record, carom_message *message) {
    int32_t width = job->layout.width;
    bool ended = job->from->input->line_ended;
    if (job->from->header.takes_more_cells && record->count > width) {
        record->count = record->width = width;
    }
    if (record->count != width) {
        return crm_refuse_line(
            message, record->line, "has %d cell%s, but the frame has %d columns%s", record->count,
            record->count == 1 ? "" : "s", width, ended ? "" : "; the file has been cut short");
    }
    size_t length = strlen(record->cells[width - 1]);
    if (!ended && length < job->last_length && reads_position(&job->layout, width - 1)) {
        return crm_refuse_line(
            message, record->line,
            "the file may have been cut short inside \"%.60s\"; if it is whole, end the line",
            record->cells[width - 1]);
    }
    job->last_length = length;
    return CAROM_OK;
}

static carom_status read_row(frame *job, char *line, carom_message *message) {
    const crm_frame_header *header = &job->from->header;
    crm_record record;
    if (!split(job->from, line, &record)) {
        return crm_out_of_memory(message);
    }
    CRM_TRY(check_width(job, &record, message));
    char color[sizeof "#rrggbbxx"];
    if (!job->from->is_dump) {
        respell_xyz(job, job->from->cells.data, color, sizeof color);
    }
    crm_cell cells[CRM_MAX_COLUMNS];
    CRM_TRY(crm_layout_read(&job->layout, &record, cells, message));
    if (job->is_scaled[0]) {
        cells[0].number = header->origin.x + cells[0].number * header->sides.x;
    }
    if (job->is_scaled[1]) {
        cells[1].number = header->origin.y + cells[1].number * header->sides.y;
    }
    return crm_layout_hand_over(&job->layout, cells, record.line, message);
}

static carom_status next_filled_line(crm_text_input *input, char **line, carom_message *message) {
    do {
        CRM_TRY(crm_input_line(input, line, message));
    } while (*line && !**line);
    return CAROM_OK;
}

static carom_status read_header(crm_trajectory_reader *trajectory, carom_message *message) {
    crm_frame_header *header = &trajectory->header;
    char *line = trajectory->next_line;
    trajectory->next_line = NULL;
    if (!trajectory->frames) {
        CRM_TRY(next_filled_line(trajectory->input, &line, message));
    }
    *header = (crm_frame_header){.names = header->names};
    header->names.size = 0;
    CRM_TRY((trajectory->is_dump ? crm_read_lammps_header
                                 : crm_read_xyz_header)(trajectory->input, line, header, message));
    if (!trajectory->frames) {
        trajectory->title = header->title;
    }
    if (trajectory->title && !header->title) {
        return crm_refuse_line(message, trajectory->input->line,
                               "the first frame has a %s, and this one has none",
                               trajectory->title);
    }
    if (!trajectory->title) {
        snprintf(header->label, sizeof header->label, "%lld", (long long)trajectory->frames);
    }
    header->title = trajectory->title ? trajectory->title : "frame";
    trajectory->frames++;
    return CAROM_OK;
}

carom_status crm_trajectory_read(crm_trajectory_reader *trajectory, const crm_schema *schema,
                                 carom_message *message) {
    crm_text_input *input = trajectory->input;
    const crm_frame_header *header = &trajectory->header;
    frame job = {trajectory, {schema, ' ', {.plain = input->plain}}};
    CRM_TRY(read_header(trajectory, message));
    CRM_TRY(adopt_names(&job, message));
    for (int64_t row = 0; row < header->count; row++) {
        char *line = NULL;
        CRM_TRY(next_filled_line(input, &line, message));
        if (!line || (trajectory->is_dump ? crm_is_lammps_dump(line) : crm_is_whole(line))) {
            return crm_refuse_line(message, input->line, "%s %s ends after %lld of its %lld rows%s",
                                   header->title, header->label, (long long)row,
                                   (long long)header->count,
                                   line ? "" : "; the file has been cut short");
        }
        CRM_TRY(read_row(&job, line, message));
    }
    CRM_TRY(crm_check_numerals(&job.layout.numerals, ' ', message));
    char *next = NULL;
    CRM_TRY(next_filled_line(input, &next, message));
    if (next && !(trajectory->is_dump ? *next == 'I' : crm_is_whole(next))) {
        return crm_refuse_line(message, input->line,
                               "%s %s goes on after the %lld rows of its count", header->title,
                               header->label, (long long)header->count);
    }
    trajectory->next_line = next;
    return CAROM_OK;
}

const char *crm_trajectory_box_fault(const crm_trajectory_reader *trajectory) {
    const crm_frame_header *header = &trajectory->header;
    if (header->hides_wrapping) {
        return "the dump does not say whether its box wraps";
    }
    if (header->is_tilted && (header->wraps_x || header->wraps_y)) {
        return "the periodic box is tilted, and only a rectangle can wrap";
    }
    if ((header->wraps_x && header->sides.x < CAROM_MIN_MAGNITUDE) ||
        (header->wraps_y && header->sides.y < CAROM_MIN_MAGNITUDE)) {
        return "the periodic box has no size";
    }
    return NULL;
}

void crm_trajectory_release(crm_trajectory_reader *trajectory) {
    free(trajectory->header.names.data);
    free(trajectory->cells.data);
    free(trajectory->column_names.data);
}
