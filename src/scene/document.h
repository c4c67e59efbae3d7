/* JSON as a tree of nodes. The parser only builds the tree, so it is all that a port replaces. */
#ifndef CRM_SCENE_DOCUMENT_H
#define CRM_SCENE_DOCUMENT_H

#include <carom/node.h>
#include <stdbool.h>

struct carom_node {
    carom_node *parent;
    char *key;
    int16_t type;
    bool implied; /* made only because an override's path led through it */
    uint32_t count;
    union {
        double number; /* also a boolean */
        char *string;
        carom_node **children;
    };
};

/* Parses any JSON value, with no byte-order mark, by calling the functions below. A message about
 * the syntax begins "line N: ". On failure *root, which starts as NULL, is the caller's to free.
 * hosted/json.c does this with Jansson. */
carom_status crm_parse_json(const char *text, size_t size, carom_node **root,
                            carom_message *message);

/* Each makes a node at the end of `parent`, or a root if that is NULL, and gives NULL when memory
 * runs out. `key` is NULL except in an object. Texts are copied. `number` counts only for a number
 * or a boolean. The parser refuses nesting deeper than CAROM_MAX_NESTING. */
carom_node *crm_node_add(carom_node *parent, const char *key, int32_t type, double number);
carom_node *crm_node_add_string(carom_node *parent, const char *key, const char *text);

/* Frees a root and all below it. */
void crm_node_free(carom_node *node);

/* Gives `to` the value of `from`, which becomes a null. Their keys and parents stay. */
void crm_node_move(carom_node *from, carom_node *to);
/* Removes every `note`. Refuses a tree that overrides have nested too deeply. */
carom_status crm_node_prune(carom_node *root, carom_message *message);
/* Whether this string is a value anywhere in the tree. */
bool crm_node_mentions(const carom_node *node, const char *text);
carom_status crm_refuse_nesting(carom_message *message);

/* Applies PATH=VALUE. */
carom_status crm_node_override(carom_node *root, const char *text, carom_message *message);

#endif
