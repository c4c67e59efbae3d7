/* Messages about bad input, and the near misses that they suggest. Any message may be NULL. */
#ifndef CRM_SCENE_MESSAGE_H
#define CRM_SCENE_MESSAGE_H

#include <carom/node.h>

/* Returns the status of a call that fails. */
#define CRM_TRY(call)                                                                              \
    do {                                                                                           \
        carom_status tried = (call);                                                               \
        if (tried) {                                                                               \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

__attribute__((format(printf, 2, 3))) void crm_message_set(carom_message *message,
                                                           const char *format, ...);
/* Puts "PLACE: " in front, unless `place` is NULL or "". */
void crm_message_place(carom_message *message, const char *place);
/* Puts the node's key path in front. */
void crm_message_path(carom_message *message, const carom_node *node);

/* These set the message and give the status. */
#define crm_report(message, status, ...) (crm_message_set(message, __VA_ARGS__), status)
#define crm_out_of_memory(message) crm_report(message, CAROM_ERROR_MEMORY, "out of memory")
#define crm_refuse_node(node, message, ...)                                                        \
    (crm_message_set(message, __VA_ARGS__), crm_message_path(message, node), CAROM_ERROR_FORMAT)

/* Of the words offered, the one that takes the fewest edits to become `typed`. */
typedef struct crm_suggestion {
    const char *typed;
    const char *word; /* NULL until one is offered. It need not end in a NUL */
    int length, distance;
} crm_suggestion;

void crm_suggestion_offer(crm_suggestion *nearest, const char *word, size_t length);

#endif
