#include "scene/svg/json.h"

#include "scene/document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void crm_json_raw(crm_buffer *json, const char *text) {
    crm_buffer_add(json, text, strlen(text));
}

void crm_json_comma(crm_buffer *json, const char *gap) {
    if (json->size > 0 && !strchr("[{", ((const char *)json->data)[json->size - 1])) {
        crm_json_raw(json, ",");
        crm_json_raw(json, gap);
    }
}

void crm_json_key(crm_buffer *json, const char *key) {
    crm_json_comma(json, " ");
    crm_json_string(json, key);
    crm_json_raw(json, ": ");
}

void crm_json_string(crm_buffer *json, const char *text) {
    crm_json_raw(json, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '\x7f') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", *text);
            crm_json_raw(json, escape);
        } else {
            crm_json_raw(json, *text == '"' || *text == '\\' ? "\\" : "");
            crm_buffer_add(json, text, 1);
        }
    }
    crm_json_raw(json, "\"");
}

void crm_json_number(crm_buffer *json, double number) {
    static const char PORTABLE[] = "0123456789+-e";
    char text[40];
    snprintf(text, sizeof text, "%.15g", number + 0.0);
    if (strtod(text, NULL) != number) {
        snprintf(text, sizeof text, "%.17g", number);
    }
    /* Whatever else is in it is the locale's decimal point. */
    size_t whole = strspn(text, PORTABLE);
    crm_buffer_add(json, text, whole);
    if (text[whole]) {
        crm_json_raw(json, ".");
        crm_json_raw(json, text + whole + strcspn(text + whole, PORTABLE));
    }
}

void crm_json_vec(crm_buffer *json, vec value) {
    crm_json_raw(json, "[");
    crm_json_number(json, value.x);
    crm_json_raw(json, ", ");
    crm_json_number(json, value.y);
    crm_json_raw(json, "]");
}

static void write_children(crm_buffer *json, const carom_node *node) {
    crm_json_raw(json, node->type == CAROM_NODE_ARRAY ? "[" : "{");
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->children[i]->key) {
            crm_json_key(json, node->children[i]->key);
        } else {
            crm_json_comma(json, " ");
        }
        crm_json_node(json, node->children[i]);
    }
    crm_json_raw(json, node->type == CAROM_NODE_ARRAY ? "]" : "}");
}

void crm_json_node(crm_buffer *json, const carom_node *node) {
    switch (node->type) {
    case CAROM_NODE_NULL:
        crm_json_raw(json, "null");
        break;
    case CAROM_NODE_BOOLEAN:
        crm_json_raw(json, node->number != 0 ? "true" : "false");
        break;
    case CAROM_NODE_NUMBER:
        crm_json_number(json, node->number);
        break;
    case CAROM_NODE_STRING:
        crm_json_string(json, node->string);
        break;
    default:
        write_children(json, node);
    }
}
