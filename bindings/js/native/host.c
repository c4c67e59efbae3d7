/* What the scene library leaves to its host: JavaScript parses the JSON, and there are no files. */
#include "scene/document.h"
#include "scene/drawing.h"
#include "scene/loader.h"

__attribute__((import_module("host"), import_name("parse_json"))) carom_status
host_parse_json(const char *text, size_t size, carom_node **root, carom_message *message);

carom_status crm_parse_json(const char *text, size_t size, carom_node **root,
                            carom_message *message) {
    return host_parse_json(text, size, root, message);
}

carom_status crm_add_table_circles(crm_loader *loader, const carom_node *node, int64_t more) {
    (void)more;
    return carom_node_refuse(node, "JavaScript reads no tables: pass the circles to addAll",
                             loader->message);
}

carom_status crm_load_drawing(carom_scene **scene, const void *bytes, size_t size,
                              const carom_scene_options *options, char **json,
                              carom_message *message) {
    (void)scene, (void)bytes, (void)size, (void)options, (void)json;
    return crm_report(message, CAROM_ERROR_FORMAT,
                      "this is not JSON: make a scene of a drawing with `carom import`");
}
