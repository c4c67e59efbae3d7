/* The checked readers of node.h. */
#include "scene/color.h"
#include "scene/document.h"
#include "scene/message.h"

#include <math.h>
#include <stdio.h>

static const char *const TYPE_NAMES[] = {"absent",   "null",   "true or false", "a number",
                                         "a string", "a list", "an object"};

static carom_status refuse_value(const carom_node *node, const char *wanted,
                                 carom_message *message) {
    switch (node->type) {
    case CAROM_NODE_NUMBER:
        return crm_refuse_node(node, message, "must be %s, not %.15g", wanted, node->number);
    case CAROM_NODE_STRING:
        return crm_refuse_node(node, message, "must be %s, not \"%.60s\"", wanted, node->string);
    case CAROM_NODE_BOOLEAN:
        return crm_refuse_node(node, message, "must be %s, not %s", wanted,
                               node->number != 0 ? "true" : "false");
    case CAROM_NODE_ARRAY:
        return crm_refuse_node(node, message, "must be %s, not a list of %u", wanted, node->count);
    default:
        return crm_refuse_node(node, message, "must be %s, not %s", wanted, TYPE_NAMES[node->type]);
    }
}

static carom_status refuse_argument(carom_message *message) {
    return crm_report(message, CAROM_ERROR_ARGUMENT, "an argument is missing or out of range");
}

/* Steps to the next of a list of words, and gives its length: 0 at the end. */
static size_t next_word(const char **word, size_t length) {
    *word += length;
    *word += strspn(*word, " ");
    return strcspn(*word, " ");
}

static bool is_word(const char *text, const char *word, size_t length) {
    return strncmp(text, word, length) == 0 && !text[length];
}

static int32_t find_word(const char *text, const char *word) {
    int32_t position = 0;
    for (size_t length = 0; (length = next_word(&word, length)); position++) {
        if (is_word(text, word, length)) {
            return position;
        }
    }
    return CAROM_NONE;
}

carom_status carom_node_refuse(const carom_node *node, const char *cause, carom_message *message) {
    return crm_refuse_node(node, message, "%s", cause ? cause : "not understood");
}

carom_status carom_node_expect(const carom_node *node, int32_t type, carom_message *message) {
    if (type < CAROM_NODE_ABSENT || type > CAROM_NODE_OBJECT) {
        return refuse_argument(message);
    }
    return !node || node->type == type ? CAROM_OK : refuse_value(node, TYPE_NAMES[type], message);
}

static carom_status refuse_key(const carom_node *member, const char *keys, carom_message *message) {
    crm_suggestion nearest = {member->key, NULL, 0, 0};
    for (size_t length = 0; (length = next_word(&keys, length));) {
        crm_suggestion_offer(&nearest, keys, length);
    }
    if (!nearest.word) {
        return crm_refuse_node(member, message, "unknown key");
    }
    return crm_refuse_node(member, message, "unknown key; the nearest known one is \"%.*s\"",
                           nearest.length, nearest.word);
}

carom_status carom_node_allow(const carom_node *object, const char *keys, carom_message *message) {
    CRM_TRY(keys ? carom_node_expect(object, CAROM_NODE_OBJECT, message)
                 : refuse_argument(message));
    for (uint32_t i = 0; object && i < object->count; i++) {
        if (find_word(object->children[i]->key, keys) == CAROM_NONE) {
            return refuse_key(object->children[i], keys, message);
        }
    }
    return CAROM_OK;
}

carom_status carom_node_require(const carom_node *object, const char *keys,
                                carom_message *message) {
    CRM_TRY(keys ? carom_node_expect(object, CAROM_NODE_OBJECT, message)
                 : refuse_argument(message));
    for (size_t length = 0; object && (length = next_word(&keys, length));) {
        bool found = false;
        for (uint32_t i = 0; !found && i < object->count; i++) {
            found = is_word(object->children[i]->key, keys, length);
        }
        if (!found) {
            return crm_refuse_node(object, message, "needs \"%.*s\"", (int)length, keys);
        }
    }
    return CAROM_OK;
}

static carom_status check_type(const carom_node *node, int32_t type, const void *result,
                               carom_message *message) {
    return result ? carom_node_expect(node, type, message) : refuse_argument(message);
}

carom_status carom_node_number(const carom_node *node, double low, double high, double *number,
                               carom_message *message) {
    CRM_TRY(check_type(node, CAROM_NODE_NUMBER, number, message));
    if (!node) {
        return CAROM_OK;
    }
    if (!(node->number >= low && node->number <= high)) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "from %g to %g", low, high);
        bool only_sign = low == CAROM_MIN_MAGNITUDE && node->number <= 0;
        return refuse_value(node, only_sign ? "above 0" : wanted, message);
    }
    *number = node->number;
    return CAROM_OK;
}

carom_status carom_node_integer(const carom_node *node, int64_t low, int64_t high, int64_t *integer,
                                carom_message *message) {
    CRM_TRY(check_type(node, CAROM_NODE_NUMBER, integer, message));
    if (!node) {
        return CAROM_OK;
    }
    double number = node->number;
    if (!(fabs(number) < 0x1p63) || number != floor(number) || (int64_t)number < low ||
        (int64_t)number > high) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)low,
                 (long long)high);
        return refuse_value(node, wanted, message);
    }
    *integer = (int64_t)number;
    return CAROM_OK;
}

carom_status carom_node_boolean(const carom_node *node, int32_t *flag, carom_message *message) {
    CRM_TRY(check_type(node, CAROM_NODE_BOOLEAN, flag, message));
    if (node) {
        *flag = node->number != 0;
    }
    return CAROM_OK;
}

carom_status carom_node_string(const carom_node *node, const char **text, carom_message *message) {
    CRM_TRY(check_type(node, CAROM_NODE_STRING, text, message));
    if (node) {
        *text = node->string;
    }
    return CAROM_OK;
}

carom_status carom_node_choice(const carom_node *node, const char *words, int32_t *position,
                               carom_message *message) {
    if (!words || !position) {
        return refuse_argument(message);
    }
    if (!node) {
        return CAROM_OK;
    }
    int32_t found = node->type == CAROM_NODE_STRING ? find_word(node->string, words) : CAROM_NONE;
    if (found != CAROM_NONE) {
        *position = found;
        return CAROM_OK;
    }
    char wanted[400] = "";
    for (size_t length = 0; (length = next_word(&words, length));) {
        size_t used = strlen(wanted);
        const char *joint = words[length] ? ", " : " or ";
        snprintf(wanted + used, sizeof wanted - used, "%s\"%.*s\"", used ? joint : "", (int)length,
                 words);
    }
    return refuse_value(node, wanted, message);
}

carom_status carom_node_vec(const carom_node *node, carom_vec *vec, carom_message *message) {
    if (!vec) {
        return refuse_argument(message);
    }
    if (!node) {
        return CAROM_OK;
    }
    if (node->type != CAROM_NODE_ARRAY || node->count != 2) {
        return refuse_value(node, "a list of two numbers", message);
    }
    double parts[2] = {0, 0};
    for (int i = 0; i < 2; i++) {
        CRM_TRY(carom_node_number(node->children[i], -CAROM_MAX_MAGNITUDE, CAROM_MAX_MAGNITUDE,
                                  &parts[i], message));
    }
    *vec = (carom_vec){parts[0], parts[1]};
    return CAROM_OK;
}

carom_status carom_node_color(const carom_node *node, int32_t *color, carom_message *message) {
    if (!color) {
        return refuse_argument(message);
    }
    if (node && (node->type != CAROM_NODE_STRING || !crm_parse_color(node->string, color))) {
        return refuse_value(node, "a color such as \"#ff8800\"", message);
    }
    return CAROM_OK;
}
