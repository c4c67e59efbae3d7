/* From JSON or a snapshot to a scene. */
#ifndef CRM_SCENE_LOAD_H
#define CRM_SCENE_LOAD_H

#include <carom/scene.h>

/* As carom_scene_load, with options that are whole and valid. */
carom_status crm_load_json_or_snapshot(carom_scene **scene, const void *bytes, size_t size,
                                       const carom_scene_options *options, carom_message *message);

#endif
