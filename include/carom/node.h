/* The values of a scene's JSON, for programs that keep sections of their own in it.
 *
 * A NULL node stands for a key that is absent: it has no children, and the readers leave their
 * result as it was and succeed. So a default is whatever the variable held before. */
#ifndef CAROM_NODE_H
#define CAROM_NODE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_NESTING 64

/* Why a call failed: the file, the line or key path, and the cause. */
typedef struct carom_message {
    char text[1024];
} carom_message;

typedef struct carom_node carom_node;

enum {
    CAROM_NODE_ABSENT = 0,
    CAROM_NODE_NULL = 1,
    CAROM_NODE_BOOLEAN = 2,
    CAROM_NODE_NUMBER = 3,
    CAROM_NODE_STRING = 4,
    CAROM_NODE_ARRAY = 5,
    CAROM_NODE_OBJECT = 6
};

CAROM_API int32_t carom_node_type(const carom_node *node);
/* The elements of an array or the members of an object, in the file's order. */
CAROM_API int64_t carom_node_count(const carom_node *node);
CAROM_API const carom_node *carom_node_at(const carom_node *node, int64_t position);
CAROM_API const carom_node *carom_node_get(const carom_node *object, const char *key);
/* The key of a member, or NULL. */
CAROM_API const char *carom_node_key(const carom_node *node);

/* The rest give CAROM_ERROR_FORMAT and a message that begins with the node's key path, such as
 * `rules.on[2].score: must be a number`. */

/* Always fails, with this cause. */
CAROM_API carom_status carom_node_refuse(const carom_node *node, const char *cause,
                                         carom_message *message);
/* The node is of this type, or absent. */
CAROM_API carom_status carom_node_expect(const carom_node *node, int32_t type,
                                         carom_message *message);
/* The node is an object with no keys but `note` and these, or absent. The message for another key
 * names the nearest. Lists of words are one string with spaces between: "at r v". */
CAROM_API carom_status carom_node_allow(const carom_node *object, const char *keys,
                                        carom_message *message);
/* The object has all of these keys. */
CAROM_API carom_status carom_node_require(const carom_node *object, const char *keys,
                                          carom_message *message);

CAROM_API carom_status carom_node_number(const carom_node *node, double low, double high,
                                         double *number, carom_message *message);
CAROM_API carom_status carom_node_integer(const carom_node *node, int64_t low, int64_t high,
                                          int64_t *integer, carom_message *message);
CAROM_API carom_status carom_node_boolean(const carom_node *node, int32_t *flag,
                                          carom_message *message);
/* The text is the node's. */
CAROM_API carom_status carom_node_string(const carom_node *node, const char **text,
                                         carom_message *message);
/* A string that is one of `words`; gives its position among them. */
CAROM_API carom_status carom_node_choice(const carom_node *node, const char *words,
                                         int32_t *position, carom_message *message);
/* [x, y] */
CAROM_API carom_status carom_node_vec(const carom_node *node, carom_vec *vec,
                                      carom_message *message);
/* "#rrggbb", as 0xrrggbb */
CAROM_API carom_status carom_node_color(const carom_node *node, int32_t *color,
                                        carom_message *message);

#ifdef __cplusplus
}
#endif
#endif
