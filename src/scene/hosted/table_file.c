/* Opens a table in whichever format its file begins in, and follows a trajectory's frames. */
#include "base/sized.h"
#include "scene/hosted/file.h"
#include "scene/hosted/table.h"

#include <stdlib.h>
#include <strings.h>

#define SIZE_ADVICE "; for circles of one size, give a radius (--radius in carom pairs)"

void carom_frame_init(carom_frame *frame, size_t size) {
    const carom_frame defaults = {0};
    crm_sized_init(frame, size, &defaults, sizeof defaults);
}

static carom_status advise(carom_message *message, const char *advice) {
    carom_message cause = message ? *message : (carom_message){""};
    return crm_report(message, CAROM_ERROR_FORMAT, "%s%s", cause.text, advice);
}

static carom_status read_frame(carom_table *table, carom_message *message) {
    const crm_frame_header *header = &table->trajectory.header;
    carom_status status = crm_trajectory_read(&table->trajectory, &table->schema, message);
    if (status) {
        return status == CAROM_ERROR_NOT_FOUND
                   ? advise(message, table->radius < 0 ? SIZE_ADVICE : "")
                   : status;
    }
    const char *fault = crm_trajectory_box_fault(&table->trajectory);
    vec period = {header->wraps_x ? header->sides.x : 0, header->wraps_y ? header->sides.y : 0};
    table->frame = (carom_frame){.has_next = table->trajectory.next_line != NULL,
                                 .title = header->title,
                                 .label = header->label,
                                 .period = fault ? (vec){0, 0} : period,
                                 .box_fault = fault};
    return CAROM_OK;
}

/* After the first frame. Every array must get a cell from every row. */
static carom_status pool_frames(carom_table *table, carom_message *message) {
    const crm_buffer *names = &table->trajectory.header.names;
    char *first_names = crm_copy_text(names->data, names->size);
    carom_frame pooled = {.period = table->frame.period, .box_fault = table->frame.box_fault};
    carom_status status = first_names ? CAROM_OK : crm_out_of_memory(message);
    while (!status && table->frame.has_next) {
        int64_t line = table->input.line;
        status = read_frame(table, message);
        if (!status && strcmp(first_names, names->data) != 0) {
            status = crm_refuse_line(
                message, line, "%s",
                "this frame has other columns than the first, so they cannot be pooled");
        }
        if (table->frame.box_fault || !vec_is_zero(vec_sub(table->frame.period, pooled.period))) {
            pooled.box_fault =
                pooled.box_fault ? pooled.box_fault : "the frames have different boxes";
            pooled.period = (vec){0, 0};
        }
    }
    table->frame = pooled;
    free(first_names);
    return status;
}

static bool is_named_xyz(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".xyz") == 0;
}

static carom_status read_plain_table(carom_table *table, carom_message *message) {
    bool may_be_xyz = is_named_xyz(table->name) && crm_is_xyz(table->input.next, true);
    if (table->radius >= 0) {
        return crm_report(message, CAROM_ERROR_FORMAT,
                          "one radius for all serves only a LAMMPS dump or an XYZ file; a table "
                          "needs a column of sizes");
    }
    carom_status status = crm_read_input_rows(&table->input, &table->schema, message);
    crm_file_close(table->input.file);
    table->input.file = NULL;
    return status == CAROM_ERROR_FORMAT && may_be_xyz
               ? crm_report(message, status, "plain XYZ has no sizes" SIZE_ADVICE)
               : status;
}

static carom_status read_file(carom_table *table, const char *path,
                              const carom_table_options *options, carom_message *message) {
    CRM_TRY(crm_input_open(&table->input, path, message));
    bool is_dump = crm_is_lammps_dump(table->input.next);
    bool is_trajectory = is_dump || crm_is_xyz(table->input.next, options->radius >= 0);
    if (!crm_table_prepare(table, options, is_trajectory)) {
        return crm_out_of_memory(message);
    }
    table->trajectory = (crm_trajectory_reader){&table->input, is_dump};
    CRM_TRY(is_trajectory ? read_frame(table, message) : read_plain_table(table, message));
    if (is_trajectory && !(options->columns & CAROM_COLUMN_FRAME)) {
        CRM_TRY(pool_frames(table, message));
    }
    return crm_table_finish(table, message);
}

carom_status carom_table_open(carom_table **table, const char *path,
                              const carom_table_options *options, carom_message *message) {
    carom_table_options ours;
    carom_table_options_init(&ours, sizeof ours);
    if (!table || !path || (options && !crm_sized_read(&ours, sizeof ours, options)) ||
        !(ours.r_scale >= 0 && ours.r_scale <= CAROM_MAX_MAGNITUDE) ||
        !(ours.radius == CAROM_NONE || (ours.radius >= 0 && ours.radius <= CAROM_MAX_MAGNITUDE)) ||
        ours.size_is < CAROM_SIZE_BY_NAME || ours.size_is > CAROM_SIZE_AREA) {
        return crm_report(message, CAROM_ERROR_ARGUMENT, "an argument is missing or out of range");
    }
    const char *name = crm_file_name(path);
    carom_table *made = calloc(1, sizeof *made);
    if (!made || !(made->name = crm_copy_text(name, strlen(name)))) {
        free(made);
        return crm_out_of_memory(message);
    }
    carom_status status = read_file(made, path, &ours, message);
    if (status) {
        crm_message_place(message, name);
        carom_table_destroy(made);
        return status;
    }
    *table = made;
    return CAROM_OK;
}

void carom_table_destroy(carom_table *table) {
    if (table) {
        for (int i = 0; i < CRM_MAX_COLUMNS; i++) {
            free(table->arrays[i].data);
            free(table->chosen_titles[i]);
        }
        free(table->texts.data);
        free(table->lines.data);
        free(table->name);
        crm_labels_free(&table->frames);
        crm_trajectory_release(&table->trajectory);
        crm_input_close(&table->input);
        free(table);
    }
}

carom_status carom_table_get_frame(const carom_table *table, carom_frame *frame) {
    return table && crm_sized_write(frame, &table->frame, sizeof table->frame)
               ? CAROM_OK
               : CAROM_ERROR_ARGUMENT;
}

carom_status carom_table_next_frame(carom_table *table, carom_message *message) {
    if (!table) {
        return crm_report(message, CAROM_ERROR_ARGUMENT, "the table is NULL");
    }
    if (!table->frame.has_next) {
        return crm_report(message, CAROM_ERROR_NOT_FOUND, "%s: there is no further frame",
                          table->name);
    }
    crm_table_empty(table);
    table->lines_above = table->input.line;
    carom_status status = read_frame(table, message);
    status = status ? status : crm_table_finish(table, message);
    if (status) {
        crm_table_empty(table);
        table->frame = (carom_frame){0};
        crm_message_place(message, table->name);
    }
    return status;
}
