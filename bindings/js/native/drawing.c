/* The page's way into the SVG importer. The browser parses the XML, and builds the document. */
#include "scene/svg/import.h"

carom_status crm_page_import(crm_svg *svg, char **json);

/* The scatter is left for the playground to start, since it may be a crowd. */
carom_status crm_page_import(crm_svg *svg, char **json) {
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.overrides = (const char *const[]){"scatter=[]"};
    options.override_count = 1;
    carom_scene *scene = NULL;
    carom_status status = crm_svg_import(svg, &options, &scene, json);
    carom_scene_destroy(scene);
    return status;
}
