/* What lies behind the public handle, and what the calls of the API share. */
#ifndef CRM_WORLD_WORLD_H
#define CRM_WORLD_WORLD_H

#include "step/step.h"

#include <carom/circles.h>
#include <carom/query.h>

struct carom_world {
    crm_runtime runtime;
    crm_state state;
    crm_stepper stepper;
    crm_bytes attachment;

    const char *error;
    int64_t error_index;

    CRM_ARRAY(carom_merge) plan; /* the result of carom_world_plan_merges */
};

/* Notes why a call failed, and returns the status. The message must be a constant. */
static inline carom_status crm_fail_at(carom_world *world, carom_status status, const char *message,
                                       int64_t index) {
    if (world) {
        world->error = message;
        world->error_index = index;
    }
    return status;
}

static inline carom_status crm_fail(carom_world *world, carom_status status, const char *message) {
    return crm_fail_at(world, status, message, CAROM_NONE);
}

static inline carom_status crm_refuse(carom_world *world, const char *message) {
    return crm_fail(world, CAROM_ERROR_ARGUMENT, message);
}

static inline carom_status crm_no_memory(carom_world *world) {
    return crm_fail(world, CAROM_ERROR_MEMORY, "out of memory");
}

/* Applies what edits have left for later. Call it before reading `calm`, or copying the state. */
void crm_world_catch_up(carom_world *world);

#endif
