/* What lies behind a batch's handle. A call is cut into parts, each a run of worlds. A world is
 * acted on, stepped and observed in one visit, while it is in the cache. */
#ifndef CRM_WORLD_BATCH_BATCH_H
#define CRM_WORLD_BATCH_BATCH_H

#include "world/world.h"

#include <carom/batch.h>

typedef struct crm_batch_part {
    crm_event_log events;
    crm_stepper spare;   /* scratch memory that its worlds use in turn */
    size_t end;          /* the index after its last world */
    carom_status status; /* of the first world that failed */
    const char *error;
    int64_t error_index;
} crm_batch_part;

struct carom_batch {
    crm_runtime runtime;
    carom_world *origin; /* only read, by many threads at once */
    CRM_ARRAY(carom_world *) worlds;

    carom_batch_script script;
    crm_bytes states; /* of the script: each world's, then the origin's */

    CRM_ARRAY(crm_batch_part) parts;
    crm_event_log events;
    CRM_ARRAY(int64_t) starts;

    const char *error;
    int64_t error_index;
};

static inline carom_status crm_batch_fail(carom_batch *batch, carom_status status,
                                          const char *message, int64_t index) {
    if (batch) {
        batch->error = message;
        batch->error_index = index;
    }
    return status;
}

static inline carom_status crm_batch_refuse(carom_batch *batch, const char *message) {
    return crm_batch_fail(batch, CAROM_ERROR_ARGUMENT, message, CAROM_NONE);
}

static inline carom_status crm_batch_no_memory(carom_batch *batch) {
    return crm_batch_fail(batch, CAROM_ERROR_MEMORY, "out of memory", CAROM_NONE);
}

/* NULL if the script has no state. The index after the last world's gives the origin's. */
static inline void *crm_batch_state(const carom_batch *batch, size_t index) {
    size_t size = batch->script.state_size;
    return size ? batch->states.items + index * size : NULL;
}

/* A copy that steps on one thread, or NULL if memory runs out. It only reads `world`. */
carom_world *crm_batch_copy(const carom_world *world);

#endif
