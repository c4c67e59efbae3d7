#include "scene/load.h"

#include "scene/loader.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORMAT = 1
};

static const char KEYS[] =
    "format title dt steps report_every seed stepping gravity drag solid on_touch merge "
    "wind drag_exponent temperature floor contact_events "
    "surface_tension sleeping bounds view materials kinds touch attractors fixtures circles "
    "circles_from scatter rules art";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static carom_status parse(const char *text, size_t size, const carom_scene_options *options,
                          carom_node **root, carom_message *message) {
    if (size > CAROM_MAX_SCENE_BYTES) {
        return crm_report(message, CAROM_ERROR_LIMIT,
                          "a scene may have at most %d bytes; put its circles in a table",
                          CAROM_MAX_SCENE_BYTES);
    }
    size_t mark = sizeof BYTE_ORDER_MARK - 1;
    size_t skipped = size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    if (size == skipped) {
        return crm_report(message, CAROM_ERROR_FORMAT, "it is empty; the least scene is {}");
    }
    CRM_TRY(crm_parse_json(text + skipped, size - skipped, root, message));
    if (carom_node_type(*root) != CAROM_NODE_OBJECT) {
        return crm_report(message, CAROM_ERROR_FORMAT, "a scene must be a JSON object, in braces");
    }
    for (int32_t i = 0; i < options->override_count; i++) {
        CRM_TRY(crm_node_override(*root, options->overrides[i], message));
    }
    return crm_node_prune(*root, message);
}

static carom_status check_format(crm_loader *loader) {
    const carom_node *format = carom_node_get(loader->root, "format");
    CRM_TRY(carom_node_expect(format, CAROM_NODE_NUMBER, loader->message));
    if (format && format->number != FORMAT) {
        return crm_refuse_node(format, loader->message, "this release reads format %d, not %g",
                               FORMAT, format->number);
    }
    return carom_node_allow(loader->root, KEYS, loader->message);
}

static carom_status keep(crm_loader *loader, const char *key) {
    carom_node *node = (carom_node *)carom_node_get(loader->root, key);
    if (node) {
        carom_node *kept = crm_node_add(loader->scene->script.kept, key, CAROM_NODE_NULL, 0);
        if (!kept) {
            return crm_out_of_memory(loader->message);
        }
        crm_node_move(node, kept);
    }
    return CAROM_OK;
}

static carom_status build(crm_loader *loader, const carom_scene_options *options) {
    carom_scene *scene = loader->scene;
    CRM_TRY(check_format(loader));
    CRM_TRY(crm_load_settings(loader));
    if (options->seed != CAROM_NONE) {
        scene->script.info.seed = options->seed;
    }
    if (loader->settings.temperature > 0) {
        loader->settings.seed = (uint64_t)scene->script.info.seed;
    }
    carom_status status = carom_world_create(&scene->world, &loader->settings, options->runtime);
    if (status) {
        return crm_report(loader->message, status, "cannot make its world: %s",
                          carom_status_text(status));
    }
    CRM_TRY(crm_load_materials(loader));
    CRM_TRY(crm_load_kinds(loader));
    CRM_TRY(crm_load_attractors(loader));
    CRM_TRY(crm_load_fixtures(loader));
    CRM_TRY(crm_check_medium(loader));
    CRM_TRY(crm_load_circles(loader));
    CRM_TRY(keep(loader, "title"));
    CRM_TRY(keep(loader, "rules"));
    return keep(loader, "art");
}

static carom_status from_text(carom_scene *scene, const char *text, size_t size,
                              const carom_scene_options *options) {
    carom_node *root = NULL;
    crm_loader loader = {.scene = scene,
                         .message = &scene->error,
                         .source = options->source,
                         .kinds = calloc(1, sizeof(crm_kinds))};
    carom_status status = loader.kinds && crm_script_init(&scene->script)
                              ? parse(text, size, options, &root, &scene->error)
                              : crm_out_of_memory(&scene->error);
    loader.root = root;
    status = status ? status : build(&loader, options);
    crm_node_free(root);
    free(loader.kinds);
    return status;
}

static carom_status from_bytes(carom_scene *scene, const void *bytes, size_t size,
                               const carom_scene_options *options) {
    if (!carom_is_snapshot(bytes, size)) {
        return from_text(scene, bytes, size, options);
    }
    if (options->override_count > 0 || options->seed != CAROM_NONE) {
        return crm_report(&scene->error, CAROM_ERROR_ARGUMENT,
                          "a snapshot goes on as it was saved, so it takes no override or seed");
    }
    return crm_scene_from_snapshot(scene, bytes, size, options->runtime);
}

carom_status crm_load_json_or_snapshot(carom_scene **scene, const void *bytes, size_t size,
                                       const carom_scene_options *options, carom_message *message) {
    carom_scene *made = calloc(1, sizeof *made);
    if (!made) {
        return crm_out_of_memory(message);
    }
    carom_status status = from_bytes(made, bytes, size, options);
    if (status) {
        crm_message_set(message, "%s", made->error.text);
        crm_message_place(message, options->source);
        carom_scene_destroy(made);
        return status;
    }
    made->error.text[0] = '\0';
    crm_scene_watch_removals(made);
    *scene = made;
    return CAROM_OK;
}
