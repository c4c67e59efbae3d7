/* A scene's `circles_from`. */
#include "scene/loader.h"

#include <carom/table.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Relative to the folder of the scene's file. To be freed. */
static char *resolve(const char *source, const char *path) {
    const char *slash = source && path[0] != '/' ? strrchr(source, '/') : NULL;
    crm_buffer joined = {0};
    if (slash) {
        crm_buffer_add(&joined, source, (size_t)(slash + 1 - source));
    }
    if (!crm_buffer_add(&joined, path, strlen(path) + 1)) {
        free(joined.data);
        return NULL;
    }
    return joined.data;
}

/* An empty cell leaves `number` as it is. */
static carom_status read_name(crm_loader *loader, int32_t what, const char *name, int32_t *number) {
    const crm_names *names = &loader->scene->script.names[what];
    if (!name || !*name) {
        return CAROM_OK;
    }
    int64_t found = crm_names_find(names, name, 0);
    /* One that a spreadsheet would run as a formula is written behind an apostrophe. */
    found = found == CAROM_NONE && *name == '\'' ? crm_names_find(names, name + 1, 0) : found;
    if (found == CAROM_NONE) {
        crm_names_explain(names, what == CAROM_NAMED_KIND ? "kind" : "material", name,
                          loader->message);
        return CAROM_ERROR_FORMAT;
    }
    *number = (int32_t)found;
    return CAROM_OK;
}

static carom_status add_row(crm_loader *loader, const carom_table *table,
                            const carom_columns *columns, int64_t row) {
    int32_t kind = 0;
    CRM_TRY(read_name(loader, CAROM_NAMED_KIND, carom_table_text(table, CAROM_COLUMN_KIND, row),
                      &kind));
    carom_circle circle = loader->kinds->presets[kind];
    CRM_TRY(read_name(loader, CAROM_NAMED_MATERIAL,
                      carom_table_text(table, CAROM_COLUMN_MATERIAL, row), &circle.material));
    circle.at = (vec){columns->at[2 * row], columns->at[2 * row + 1]};
    circle.r = columns->r[row];
    if (circle.r == 0) {
        return crm_report(loader->message, CAROM_ERROR_FORMAT,
                          "the radius is 0, and a scene's circles need one above that");
    }
    if (columns->v) {
        circle.v = (vec){columns->v[2 * row], columns->v[2 * row + 1]};
    }
    circle.mass = columns->mass ? columns->mass[row] : circle.mass;
    circle.spin = columns->spin ? columns->spin[row] : circle.spin;
    circle.gravity_scale =
        columns->gravity_scale ? columns->gravity_scale[row] : circle.gravity_scale;
    circle.angle = columns->angle ? columns->angle[row] : circle.angle;
    circle.growth = columns->growth ? columns->growth[row] : circle.growth;
    if (columns->roll) {
        circle.roll = (vec){columns->roll[2 * row], columns->roll[2 * row + 1]};
    }
    if (columns->thrust) {
        circle.thrust = (vec){columns->thrust[2 * row], columns->thrust[2 * row + 1]};
    }
    circle.color = columns->color ? columns->color[row] : circle.color;
    return crm_blame(loader, NULL, carom_world_add_circle(loader->scene->world, &circle, NULL));
}

enum {
    NUMBER_BYTES = 32
};

/* The long form's keys. The texts are the nodes'. */
typedef struct request {
    const carom_node *file;
    carom_table_options options;
    const char *frame;             /* the one to start from, or NULL */
    char numbers[4][NUMBER_BYTES]; /* the texts of columns and a frame that are given as numbers */
} request;

static carom_status refuse_row(crm_loader *loader, const carom_table *table, int64_t row,
                               carom_status status) {
    carom_message place;
    crm_message_set(&place, "%s: line %lld", loader->scene->table_path,
                    (long long)carom_table_line(table, row));
    crm_message_place(loader->message, place.text);
    return status;
}

static carom_status refuse_frame(crm_loader *loader, const char *wanted) {
    return crm_report(loader->message, CAROM_ERROR_FORMAT, "%s has no frame %.60s",
                      loader->scene->table_path, wanted);
}

/* Leaves a trajectory at the frame that is wanted, and gives the number of that among the table's.
 */
static carom_status choose_frame(crm_loader *loader, carom_table *table, const char *wanted,
                                 int64_t *chosen) {
    CAROM_DECLARE(carom_frame, frame);
    carom_table_get_frame(table, &frame);
    bool last = wanted && strcmp(wanted, "last") == 0;
    if (!frame.title) {
        int64_t row = last ? carom_table_rows(table) - 1 : 0;
        *chosen =
            wanted && !last ? carom_table_find_frame(table, wanted) : carom_table_frame(table, row);
        return wanted && !last && *chosen == CAROM_NONE ? refuse_frame(loader, wanted) : CAROM_OK;
    }
    *chosen = 0;
    if (!wanted && frame.has_next) {
        return crm_report(loader->message, CAROM_ERROR_FORMAT,
                          "%s has several frames, and a scene starts from one; choose it, as in "
                          "{\"file\": ..., \"frame\": %s} or \"frame\": \"last\"",
                          loader->scene->table_path, frame.label);
    }
    while (wanted && strcmp(wanted, frame.label) != 0) {
        if (!frame.has_next) {
            return last ? CAROM_OK : refuse_frame(loader, wanted);
        }
        CRM_TRY(carom_table_next_frame(table, loader->message));
        carom_table_get_frame(table, &frame);
    }
    return CAROM_OK;
}

static carom_status add_rows(crm_loader *loader, carom_table *table, const char *wanted,
                             int64_t more) {
    carom_world *world = loader->scene->world;
    int64_t frame = 0, count = 0;
    CRM_TRY(choose_frame(loader, table, wanted, &frame));
    for (int64_t row = 0; row < carom_table_rows(table); row++) {
        count += carom_table_frame(table, row) == frame;
        if (!wanted && count <= row) {
            crm_message_set(
                loader->message,
                "the column \"%.60s\" changes here, as in a film, and a scene starts from one "
                "frame; choose it with the key \"frame\", or rename the column",
                carom_table_frame_title(table));
            return refuse_row(loader, table, row, CAROM_ERROR_FORMAT);
        }
    }
    CAROM_DECLARE(carom_columns, columns);
    carom_table_get_columns(table, &columns);
    CRM_TRY(crm_blame(loader, NULL,
                      carom_world_reserve(world, carom_world_circle_count(world) + count + more)));
    for (int64_t row = 0; row < carom_table_rows(table); row++) {
        carom_status status = carom_table_frame(table, row) == frame
                                  ? add_row(loader, table, &columns, row)
                                  : CAROM_OK;
        if (status) {
            return refuse_row(loader, table, row, status);
        }
    }
    return CAROM_OK;
}

/* A string, or a whole number, which is spelt out in `digits`. */
static carom_status read_label(crm_loader *loader, const carom_node *node, char *digits,
                               const char **text) {
    if (carom_node_type(node) != CAROM_NODE_NUMBER) {
        return carom_node_string(node, text, loader->message);
    }
    int64_t number = 0;
    CRM_TRY(carom_node_integer(node, -CRM_MAX_WHOLE, CRM_MAX_WHOLE, &number, loader->message));
    snprintf(digits, NUMBER_BYTES, "%lld", (long long)number);
    *text = digits;
    return CAROM_OK;
}

static carom_status read_titles(crm_loader *loader, const carom_node *list, request *asked) {
    carom_table_options *options = &asked->options;
    const char **titles[] = {&options->x, &options->y, &options->r};
    if (list && (carom_node_type(list) != CAROM_NODE_ARRAY || carom_node_count(list) != 3)) {
        return carom_node_refuse(list, "must list three columns: x, y and the size",
                                 loader->message);
    }
    for (int i = 0; list && i < 3; i++) {
        CRM_TRY(read_label(loader, carom_node_at(list, i), asked->numbers[i], titles[i]));
        for (int k = 0; k < i; k++) {
            if (strcmp(*titles[k], *titles[i]) == 0) {
                return crm_refuse_node(list, loader->message, "names \"%.60s\" twice", *titles[i]);
            }
        }
    }
    return CAROM_OK;
}

static carom_status read_request(crm_loader *loader, const carom_node *node, request *asked) {
    carom_table_options *options = &asked->options;
    carom_table_options_init(options, sizeof *options);
    options->columns = CAROM_COLUMN_ALL & ~CAROM_COLUMN_ID;
    asked->file = node;
    if (carom_node_type(node) == CAROM_NODE_OBJECT) {
        int32_t size_is = CAROM_NONE;
        CRM_TRY(crm_check_keys(loader, node, "file columns r_scale size_is radius frame", "file"));
        CRM_TRY(read_titles(loader, carom_node_get(node, "columns"), asked));
        CRM_TRY(crm_get_number(loader, node, "r_scale", CRM_POSITIVE, &options->r_scale));
        CRM_TRY(crm_get_number(loader, node, "radius", CRM_POSITIVE, &options->radius));
        CRM_TRY(crm_get_choice(loader, node, "size_is", "radius diameter area", &size_is));
        CRM_TRY(
            read_label(loader, carom_node_get(node, "frame"), asked->numbers[3], &asked->frame));
        options->size_is = CAROM_SIZE_RADIUS + size_is;
        asked->file = carom_node_get(node, "file");
    }
    return carom_node_expect(asked->file, CAROM_NODE_STRING, loader->message);
}

carom_status crm_add_table_circles(crm_loader *loader, const carom_node *node, int64_t more) {
    request asked = {0};
    CRM_TRY(read_request(loader, node, &asked));
    loader->scene->table_path = resolve(loader->source, asked.file->string);
    if (!loader->scene->table_path) {
        return crm_out_of_memory(loader->message);
    }
    carom_table *table = NULL;
    carom_status status =
        carom_table_open(&table, loader->scene->table_path, &asked.options, loader->message);
    if (!status) {
        status = add_rows(loader, table, asked.frame, more);
    }
    if (carom_table_warning(table)) {
        crm_message_set(&loader->scene->warning, "%s", carom_table_warning(table));
    }
    carom_table_destroy(table);
    if (status) {
        crm_message_path(loader->message, node);
    }
    return status;
}
