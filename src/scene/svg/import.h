/* From a drawing to a scene. docs/drawings.md says what becomes of what. */
#ifndef CRM_SCENE_SVG_IMPORT_H
#define CRM_SCENE_SVG_IMPORT_H

#include "scene/svg/document.h"

#include <carom/scene.h>

/* Makes the scene of a whole document, once. *json is its text, which is the caller's to free if
 * the call succeeds. The options' `source` is not used. A failure's message is the document's. */
carom_status crm_svg_import(crm_svg *svg, const carom_scene_options *options, carom_scene **scene,
                            char **json);

#endif
