/* Writes JSON, alike in any locale. A buffer notes by itself if memory runs out. */
#ifndef CRM_SCENE_SVG_JSON_H
#define CRM_SCENE_SVG_JSON_H

#include "base/vec.h"
#include "scene/buffer.h"

#include <carom/node.h>

/* As it is. */
void crm_json_raw(crm_buffer *json, const char *text);
/* A comma and `gap`, unless a list or an object has just begun. */
void crm_json_comma(crm_buffer *json, const char *gap);
/* Begins a member on the same line. */
void crm_json_key(crm_buffer *json, const char *key);

void crm_json_string(crm_buffer *json, const char *text);
void crm_json_number(crm_buffer *json, double number);
void crm_json_vec(crm_buffer *json, vec value);
void crm_json_node(crm_buffer *json, const carom_node *node);

#endif
