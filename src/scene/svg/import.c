#include "scene/svg/import.h"

#include "scene/document.h"
#include "scene/load.h"
#include "scene/svg/css.h"
#include "scene/svg/json.h"
#include "scene/svg/level.h"

#include <stdlib.h>
#include <string.h>

static void begin_line(crm_buffer *json, const char *key) {
    crm_json_comma(json, "");
    crm_json_raw(json, "\n  ");
    crm_json_string(json, key);
    crm_json_raw(json, ": ");
}

static void write_title(const crm_svg_level *level, crm_buffer *json) {
    const crm_svg_element *root = crm_svg_at(level->svg, 0);
    const crm_svg_element *child = crm_svg_next(root, NULL);
    while (child && child->tag != CRM_SVG_TITLE) {
        child = crm_svg_next(root, child);
    }
    const char *title = child ? crm_svg_get(level->svg, child, CRM_SVG_CONTENT) : NULL;
    if (title && *title && !carom_node_get(level->scene, "title")) {
        begin_line(json, "title");
        crm_json_string(json, title);
    }
}

/* The page, with y down, wherever the drawing's own `view` does not say otherwise. */
static void write_view(const crm_svg_level *level, crm_buffer *json) {
    const carom_node *given = carom_node_get(level->scene, "view");
    begin_line(json, "view");
    crm_json_raw(json, "{");
    if (level->has_page && !carom_node_get(given, "min") && !carom_node_get(given, "max")) {
        crm_json_key(json, "min");
        crm_json_vec(json, level->page.min);
        crm_json_key(json, "max");
        crm_json_vec(json, level->page.max);
    }
    if (!carom_node_get(given, "y_down")) {
        crm_json_key(json, "y_down");
        crm_json_raw(json, "true");
    }
    for (uint32_t i = 0; given && i < given->count; i++) {
        crm_json_key(json, given->children[i]->key);
        crm_json_node(json, given->children[i]);
    }
    crm_json_raw(json, "}");
}

/* What was drawn, and then what the scene's own keys list. */
static void write_list(const crm_svg_level *level, const char *key, const crm_level_list *drawn,
                       crm_buffer *json) {
    const carom_node *given = carom_node_get(level->scene, key);
    if (drawn->json.size == 0 && !given) {
        return;
    }
    begin_line(json, key);
    crm_json_raw(json, "[");
    if (drawn->json.size > 0) {
        crm_buffer_add(json, (const char *)drawn->json.data + 1, drawn->json.size - 1);
    }
    for (uint32_t i = 0; given && i < given->count; i++) {
        crm_json_comma(json, "");
        crm_json_raw(json, "\n    ");
        crm_json_node(json, given->children[i]);
    }
    crm_json_raw(json, "\n  ]");
}

static carom_status check_keys(const carom_node *scene, carom_message *message) {
    const carom_node *table = carom_node_get(scene, "circles_from");
    if (table) {
        return crm_refuse_node(table, message, "a drawing opens no other file");
    }
    CRM_TRY(carom_node_expect(carom_node_get(scene, "view"), CAROM_NODE_OBJECT, message));
    CRM_TRY(carom_node_expect(carom_node_get(scene, "fixtures"), CAROM_NODE_ARRAY, message));
    return carom_node_expect(carom_node_get(scene, "circles"), CAROM_NODE_ARRAY, message);
}

static carom_status write_scene(const crm_svg_level *level, crm_buffer *json) {
    CRM_TRY(check_keys(level->scene, &level->svg->message));
    crm_json_raw(json, "{");
    write_title(level, json);
    for (uint32_t i = 0; level->scene && i < level->scene->count; i++) {
        const carom_node *member = level->scene->children[i];
        if (strcmp(member->key, "view") != 0 && strcmp(member->key, "fixtures") != 0 &&
            strcmp(member->key, "circles") != 0) {
            begin_line(json, member->key);
            crm_json_node(json, member);
        }
    }
    write_view(level, json);
    write_list(level, "circles", &level->circles, json);
    write_list(level, "fixtures", &level->fixtures, json);
    crm_json_raw(json, "\n}\n");
    return crm_buffer_add(json, "", 1) ? CAROM_OK : crm_out_of_memory(&level->svg->message);
}

/* If the message begins with an entry that was drawn, as `fixtures[3].r: `, names its element. */
static void blame_origin(crm_svg *svg, const char *start, const crm_level_list *drawn) {
    const crm_svg_element *const *origins = drawn->origins.data;
    if (strncmp(svg->message.text, start, strlen(start)) != 0) {
        return;
    }
    char *rest = NULL;
    size_t position = strtoul(svg->message.text + strlen(start), &rest, 10);
    if (position < drawn->origins.size / sizeof *origins) {
        rest += strspn(rest, "].: ");
        memmove(svg->message.text, rest, strlen(rest) + 1);
        crm_svg_blame(svg, origins[position]);
    }
}

static carom_status load(crm_svg_level *level, carom_scene_options options, carom_scene **scene,
                         crm_buffer *json) {
    crm_svg *svg = level->svg;
    CRM_TRY(crm_svg_cascade(svg));
    CRM_TRY(crm_level_walk(level));
    CRM_TRY(write_scene(level, json));
    options.source = NULL;
    carom_status status =
        crm_load_json_or_snapshot(scene, json->data, json->size - 1, &options, &svg->message);
    if (status) {
        blame_origin(svg, "fixtures[", &level->fixtures);
        blame_origin(svg, "circles[", &level->circles);
    }
    return status;
}

carom_status crm_svg_import(crm_svg *svg, const carom_scene_options *options, carom_scene **scene,
                            char **json) {
    crm_svg_level level = {.svg = svg};
    crm_buffer text = {0};
    carom_status status = load(&level, *options, scene, &text);
    crm_node_free(level.scene);
    free(level.fixtures.json.data);
    free(level.fixtures.origins.data);
    free(level.circles.json.data);
    free(level.circles.origins.data);
    free(level.outline.points.data);
    free(level.outline.subpaths.data);
    free(level.points.data);
    if (status) {
        free(text.data);
    } else {
        *json = text.data;
    }
    return status;
}
