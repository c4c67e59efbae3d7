/* A scene's `circles_from`. */
#include "scene/loader.h"

#include <carom/table.h>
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
    if (carom_table_frame(table, row) != carom_table_frame(table, 0)) {
        return crm_report(
            loader->message, CAROM_ERROR_FORMAT,
            "the column \"%.60s\" changes here, as in a film, and a scene starts from "
            "one frame; keep only its rows, or rename the column",
            carom_table_frame_title(table));
    }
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
    circle.color = columns->color ? columns->color[row] : circle.color;
    return crm_blame(loader, NULL, carom_world_add_circle(loader->scene->world, &circle, NULL));
}

static carom_status add_rows(crm_loader *loader, const carom_table *table, int64_t more) {
    carom_world *world = loader->scene->world;
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    carom_table_get_columns(table, &columns);
    int64_t rows = carom_table_rows(table);
    CRM_TRY(crm_blame(loader, NULL,
                      carom_world_reserve(world, carom_world_circle_count(world) + rows + more)));
    for (int64_t row = 0; row < rows; row++) {
        carom_status status = add_row(loader, table, &columns, row);
        if (status) {
            carom_message place;
            crm_message_set(&place, "%s: line %lld", loader->scene->table_path,
                            (long long)carom_table_line(table, row));
            crm_message_place(loader->message, place.text);
            return status;
        }
    }
    return CAROM_OK;
}

carom_status crm_add_table_circles(crm_loader *loader, const carom_node *path, int64_t more) {
    loader->scene->table_path = resolve(loader->source, path->string);
    if (!loader->scene->table_path) {
        return crm_out_of_memory(loader->message);
    }
    carom_table_options options;
    carom_table_options_init(&options, sizeof options);
    options.columns = CAROM_COLUMN_ALL & ~CAROM_COLUMN_ID;
    carom_table *table = NULL;
    carom_status status =
        carom_table_open(&table, loader->scene->table_path, &options, loader->message);
    if (!status) {
        status = add_rows(loader, table, more);
    }
    if (carom_table_warning(table)) {
        crm_message_set(&loader->scene->warning, "%s", carom_table_warning(table));
    }
    carom_table_destroy(table);
    if (status) {
        crm_message_path(loader->message, path);
    }
    return status;
}
