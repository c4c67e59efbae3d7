#include "scene/document.h"

#include "scene/buffer.h"
#include "scene/message.h"

#include <stdlib.h>
#include <string.h>

/* The array's capacity is its count rounded up to a power of two, or more. */
static bool make_room(carom_node *parent) {
    size_t count = parent->count;
    if (count & (count - 1)) {
        return true;
    }
    carom_node **children = realloc(parent->children, (count ? 2 * count : 1) * sizeof(void *));
    if (children) {
        parent->children = children;
    }
    return children != NULL;
}

carom_node *crm_node_add(carom_node *parent, const char *key, int32_t type, double number) {
    carom_node *node = calloc(1, sizeof *node);
    if (!node) {
        return NULL;
    }
    node->key = key ? crm_copy_text(key, strlen(key)) : NULL;
    if ((key && !node->key) || (parent && !make_room(parent))) {
        crm_node_free(node);
        return NULL;
    }
    node->parent = parent;
    node->type = (int16_t)type;
    if (type == CAROM_NODE_NUMBER || type == CAROM_NODE_BOOLEAN) {
        node->number = number;
    }
    if (parent) {
        parent->children[parent->count++] = node;
    }
    return node;
}

carom_node *crm_node_add_string(carom_node *parent, const char *key, const char *text) {
    char *copy = crm_copy_text(text, strlen(text));
    carom_node *node = copy ? crm_node_add(parent, key, CAROM_NODE_STRING, 0) : NULL;
    if (node) {
        node->string = copy;
    } else {
        free(copy);
    }
    return node;
}

static void free_value(carom_node *node) {
    if (node->type == CAROM_NODE_STRING) {
        free(node->string);
    } else if (node->type == CAROM_NODE_ARRAY || node->type == CAROM_NODE_OBJECT) {
        for (uint32_t i = 0; i < node->count; i++) {
            crm_node_free(node->children[i]);
        }
        free(node->children);
    }
}

void crm_node_free(carom_node *node) {
    if (node) {
        free_value(node);
        free(node->key);
        free(node);
    }
}

void crm_node_move(carom_node *from, carom_node *to) {
    carom_node replaced = *to;
    carom_node moved = *from;
    moved.parent = to->parent;
    moved.key = to->key;
    *to = moved;
    *from = (carom_node){.parent = from->parent, .key = from->key, .type = CAROM_NODE_NULL};
    for (uint32_t i = 0; i < to->count; i++) {
        to->children[i]->parent = to;
    }
    free_value(&replaced);
}

static bool prune(carom_node *node, int depth) {
    bool shallow = depth <= CAROM_MAX_NESTING;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        carom_node *child = node->children[i];
        if (child->key && strcmp(child->key, "note") == 0) {
            crm_node_free(child);
        } else {
            node->children[kept++] = child;
            shallow = prune(child, depth + 1) && shallow;
        }
    }
    node->count = kept;
    return shallow;
}

carom_status crm_refuse_nesting(carom_message *message) {
    return crm_report(message, CAROM_ERROR_LIMIT, "values are nested more than %d deep",
                      CAROM_MAX_NESTING);
}

carom_status crm_node_prune(carom_node *root, carom_message *message) {
    return prune(root, 0) ? CAROM_OK : crm_refuse_nesting(message);
}

bool crm_node_mentions(const carom_node *node, const char *text) {
    for (uint32_t i = 0; i < node->count; i++) {
        if (crm_node_mentions(node->children[i], text)) {
            return true;
        }
    }
    return node->type == CAROM_NODE_STRING && strcmp(node->string, text) == 0;
}

int32_t carom_node_type(const carom_node *node) {
    return node ? node->type : CAROM_NODE_ABSENT;
}

int64_t carom_node_count(const carom_node *node) {
    return node ? node->count : 0;
}

const carom_node *carom_node_at(const carom_node *node, int64_t position) {
    return node && position >= 0 && position < node->count ? node->children[position] : NULL;
}

const carom_node *carom_node_get(const carom_node *object, const char *key) {
    if (carom_node_type(object) != CAROM_NODE_OBJECT || !key) {
        return NULL;
    }
    for (uint32_t i = 0; i < object->count; i++) {
        if (strcmp(object->children[i]->key, key) == 0) {
            return object->children[i];
        }
    }
    return NULL;
}

const char *carom_node_key(const carom_node *node) {
    return node ? node->key : NULL;
}
