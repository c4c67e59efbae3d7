/* JSON text to a tree, by Jansson. */
#include "scene/document.h"
#include "scene/message.h"

#include <jansson.h>

static carom_node *add_node(carom_node *parent, const char *key, const json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return crm_node_add(parent, key, CAROM_NODE_OBJECT, 0);
    case JSON_ARRAY:
        return crm_node_add(parent, key, CAROM_NODE_ARRAY, 0);
    case JSON_STRING:
        return crm_node_add_string(parent, key, json_string_value(value));
    case JSON_TRUE:
    case JSON_FALSE:
        return crm_node_add(parent, key, CAROM_NODE_BOOLEAN, json_is_true(value));
    case JSON_NULL:
        return crm_node_add(parent, key, CAROM_NODE_NULL, 0);
    default:
        return crm_node_add(parent, key, CAROM_NODE_NUMBER, json_number_value(value));
    }
}

static carom_status add_children(carom_node *node, json_t *value, int depth,
                                 carom_message *message) {
    if (!node) {
        return crm_out_of_memory(message);
    }
    if (depth > CAROM_MAX_NESTING) {
        return crm_refuse_nesting(message);
    }
    const char *key = NULL;
    json_t *child = NULL;
    json_object_foreach(value, key, child) {
        CRM_TRY(add_children(add_node(node, key, child), child, depth + 1, message));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        child = json_array_get(value, i);
        CRM_TRY(add_children(add_node(node, NULL, child), child, depth + 1, message));
        /* So that a large scene is not held twice over. */
        json_array_set_new(value, i, json_null());
    }
    return CAROM_OK;
}

/* For the commonest slips. The error lies at the last of these bytes. */
static const char *advice(const json_error_t *error, const char *text, size_t size) {
    if (json_error_code(error) == json_error_invalid_utf8) {
        return "; save it as UTF-8";
    }
    if (size == 0) {
        return "";
    }
    char last = text[--size];
    if (last == '/' || last == '#') {
        return "; JSON has no comments, but any object may have a \"note\"";
    }
    while (size > 0 && (unsigned char)text[size - 1] <= ' ') {
        size--;
    }
    return (last == '}' || last == ']') && size > 0 && text[size - 1] == ','
               ? "; remove the comma before it"
               : "";
}

static carom_status explain(const json_error_t *error, const char *text, carom_message *message) {
    if (!error->text[0] || json_error_code(error) == json_error_out_of_memory) {
        return crm_out_of_memory(message);
    }
    if (json_error_code(error) == json_error_stack_overflow) {
        return crm_refuse_nesting(message);
    }
    if (json_error_code(error) == json_error_null_character) {
        return crm_report(message, CAROM_ERROR_FORMAT, "line %d: a string may not hold \\u0000",
                          error->line);
    }
    return crm_report(message, CAROM_ERROR_FORMAT, "line %d: not JSON: %s%s", error->line,
                      error->text, advice(error, text, (size_t)error->position));
}

carom_status crm_parse_json(const char *text, size_t size, carom_node **root,
                            carom_message *message) {
    json_error_t error;
    json_t *value = json_loadb(
        text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &error);
    if (!value) {
        return explain(&error, text, message);
    }
    *root = add_node(NULL, NULL, value);
    carom_status status = add_children(*root, value, 0, message);
    json_decref(value);
    return status;
}
