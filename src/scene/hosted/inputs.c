/* A table of timed presses. */
#include "scene/hosted/rows.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    TIME,
    CONTROL,
    VALUE,
    COLUMN_COUNT
};

typedef struct inputs {
    const crm_names *controls;
    crm_buffer presses;
} inputs;

/* In any case, if that leaves no doubt. */
static int32_t find_control(const crm_names *controls, const char *name) {
    int64_t found = crm_names_find(controls, name, 0);
    if (found != CAROM_NONE) {
        return (int32_t)found;
    }
    int matches = 0;
    for (int64_t i = 0; i < crm_names_count(controls); i++) {
        const char *known = crm_names_text(controls, i);
        if (known && strcasecmp(known, name) == 0) {
            found = i;
            matches++;
        }
    }
    return matches == 1 ? (int32_t)found : CAROM_NONE;
}

static carom_status take_row(void *context, const crm_row *row, carom_message *message) {
    inputs *read = context;
    const char *name = row->cells[CONTROL].text;
    carom_press press = {row->cells[TIME].number, row->cells[VALUE].number,
                         find_control(read->controls, name), 0};
    if (press.control == CAROM_NONE) {
        crm_names_explain(read->controls, "control", name, message);
        return CAROM_ERROR_FORMAT;
    }
    if (*row->headings[TIME].unit && strcmp(row->headings[TIME].unit, "s") != 0) {
        return crm_report(message, CAROM_ERROR_FORMAT,
                          "the header has time in %s, but it is read in the scene's own unit; "
                          "convert it and call it \"time\"",
                          row->headings[TIME].unit);
    }
    const char *problem = crm_press_problem(&press);
    if (problem) {
        return crm_report(message, CAROM_ERROR_FORMAT, "%s", problem);
    }
    if (read->presses.size / sizeof press == CAROM_MAX_PRESSES) {
        return crm_report(message, CAROM_ERROR_LIMIT, "a table may have at most %d presses",
                          CAROM_MAX_PRESSES);
    }
    return crm_buffer_add(&read->presses, &press, sizeof press) ? CAROM_OK
                                                                : crm_out_of_memory(message);
}

carom_status carom_scene_read_inputs(carom_scene *scene, const char *path) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (!path) {
        return crm_report(&scene->error, CAROM_ERROR_ARGUMENT, "the path is missing");
    }
    inputs read = {.controls = &scene->script.names[CAROM_NAMED_CONTROL]};
    const crm_schema schema = {{[TIME] = {{"time"}, .limit = CAROM_MAX_MAGNITUDE},
                                [CONTROL] = {{"control"}, .is_text = true},
                                [VALUE] = {{"value"}, .limit = CAROM_MAX_MAGNITUDE}},
                               COLUMN_COUNT,
                               take_row,
                               &read};
    carom_status status = crm_read_rows(path, &schema, &scene->error);
    if (!status) {
        status = carom_scene_set_presses(scene, read.presses.data,
                                         (int64_t)(read.presses.size / sizeof(carom_press)));
    }
    free(read.presses.data);
    return status;
}
