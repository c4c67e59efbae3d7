/* PATH=VALUE, applied to the tree before it is read, so that it is checked as the file is. */
#include "scene/buffer.h"
#include "scene/document.h"
#include "scene/message.h"

#include <stdlib.h>
#include <string.h>

typedef struct assignment {
    const char *parts[CAROM_MAX_NESTING];
    int count;
    const char *value;
    carom_message *message;
} assignment;

static bool is_digits(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

/* Cuts "a.b[2][c.d]=value" up in place. */
static bool split(char *text, assignment *set) {
    char mark = '.';
    if (*text == '[') {
        mark = *text++;
    }
    while (mark != '=') {
        size_t length = strcspn(text, mark == '[' ? "]" : ".[=");
        if (length == 0 || !text[length] || set->count == CAROM_MAX_NESTING) {
            return false;
        }
        set->parts[set->count++] = text;
        char *end = text + length;
        text = mark == '[' ? end + 1 : end;
        mark = *text++;
        *end = '\0';
        if (mark != '.' && mark != '[' && mark != '=') {
            return false;
        }
    }
    set->value = text;
    return true;
}

static carom_status parse_value(const assignment *set, carom_node **value) {
    /* People type .5 for 0.5, which JSON does not allow. */
    const char *text = set->value;
    size_t sign = *text == '-';
    crm_buffer json = {0};
    crm_buffer_add(&json, text, sign);
    crm_buffer_add(&json, "0", text[sign] == '.');
    carom_status status = crm_buffer_add(&json, text + sign, strlen(text + sign))
                              ? crm_parse_json(json.data, json.size, value, set->message)
                              : crm_out_of_memory(set->message);
    free(json.data);
    if (status != CAROM_ERROR_FORMAT || *text == '[' || *text == '{') {
        return status;
    }
    crm_node_free(*value);
    *value = crm_node_add_string(NULL, NULL, text);
    return *value ? CAROM_OK : crm_out_of_memory(set->message);
}

static carom_status assign(carom_node *node, const assignment *set, int depth);

static carom_status assign_member(carom_node *object, const assignment *set, int depth) {
    const char *key = set->parts[depth];
    carom_node *member = (carom_node *)carom_node_get(object, key);
    if (!member) {
        member = crm_node_add(object, key, CAROM_NODE_OBJECT, 0);
        if (!member) {
            return crm_out_of_memory(set->message);
        }
        member->implied = true;
        if (depth + 1 < set->count && is_digits(set->parts[depth + 1])) {
            return crm_refuse_node(member, set->message, "is not in the scene, so set all of it");
        }
    }
    return assign(member, set, depth + 1);
}

/* By position, or else every element with that name. */
static carom_status assign_element(carom_node *list, const assignment *set, int depth) {
    const char *part = set->parts[depth];
    if (is_digits(part)) {
        uint64_t position = 0;
        for (const char *digit = part; *digit && position < list->count; digit++) {
            position = 10 * position + (uint64_t)(*digit - '0');
        }
        return position < list->count
                   ? assign(list->children[position], set, depth + 1)
                   : crm_refuse_node(list, set->message, "has no [%.20s]: it is a list of %u", part,
                                     list->count);
    }
    crm_suggestion nearest = {part, NULL, 0, 0};
    bool found = false;
    for (uint32_t i = 0; i < list->count; i++) {
        const carom_node *name = carom_node_get(list->children[i], "name");
        if (carom_node_type(name) != CAROM_NODE_STRING) {
            continue;
        }
        if (strcmp(name->string, part) == 0) {
            found = true;
            CRM_TRY(assign(list->children[i], set, depth + 1));
        } else if (!found) {
            crm_suggestion_offer(&nearest, name->string, strlen(name->string));
        }
    }
    if (found) {
        return CAROM_OK;
    }
    return nearest.word ? crm_refuse_node(list, set->message,
                                          "none is named \"%.60s\"; the nearest name is \"%.60s\"",
                                          part, nearest.word)
                        : crm_refuse_node(list, set->message,
                                          "is a list, so give a position, as in [0].%.60s", part);
}

static carom_status assign(carom_node *node, const assignment *set, int depth) {
    if (depth == set->count) {
        carom_node *value = NULL;
        carom_status status = parse_value(set, &value);
        if (!status) {
            crm_node_move(value, node);
        }
        crm_node_free(value);
        return status;
    }
    if (node->type == CAROM_NODE_OBJECT) {
        return assign_member(node, set, depth);
    }
    if (node->type == CAROM_NODE_ARRAY) {
        return assign_element(node, set, depth);
    }
    return crm_refuse_node(node, set->message, "is a single value, with no \"%.60s\" in it",
                           set->parts[depth]);
}

carom_status crm_node_override(carom_node *root, const char *text, carom_message *message) {
    char *copy = crm_copy_text(text, strlen(text));
    if (!copy) {
        return crm_out_of_memory(message);
    }
    assignment set = {.message = message};
    carom_status status =
        split(copy, &set)
            ? assign(root, &set, 0)
            : crm_report(message, CAROM_ERROR_FORMAT, "expected PATH=VALUE, as in gravity=[0,-10]");
    free(copy);
    if (status) {
        carom_message place;
        crm_message_set(&place, "cannot set %.200s", text);
        crm_message_place(message, place.text);
    }
    return status;
}
