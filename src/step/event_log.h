/* Events as steps find them, and as callers read them. */
#ifndef CRM_STEP_EVENT_LOG_H
#define CRM_STEP_EVENT_LOG_H

#include "base/memory.h"
#include "base/vec.h"

#include <carom/events.h>

/* The public struct keeps its size for good, and has no room for the velocity. */
typedef struct crm_full_event {
    carom_event event;
    vec v; /* of its circle, afterwards */
} crm_full_event;

typedef CRM_ARRAY(crm_full_event) crm_events;

/* Both arrays are `count` long. */
typedef struct crm_event_log {
    carom_event *items;
    vec *velocities;
    size_t count, capacity;
} crm_event_log;

/* Makes room for `more` calls of crm_event_log_append. */
static inline bool crm_event_log_make_room(const crm_runtime *runtime, crm_event_log *log,
                                           size_t more) {
    size_t wanted = log->count + more;
    size_t capacity = log->capacity;
    return wanted <= capacity ||
           (crm_grow(runtime, (void *)&log->velocities, &capacity, wanted, sizeof(vec)) &&
            crm_grow(runtime, (void *)&log->items, &log->capacity, wanted, sizeof *log->items));
}

static inline void crm_event_log_append(crm_event_log *log, const carom_event *event, vec v) {
    log->items[log->count] = *event;
    log->velocities[log->count++] = v;
}

static inline void crm_event_log_append_all(crm_event_log *log, const crm_events *events) {
    for (size_t i = 0; i < events->count; i++) {
        crm_event_log_append(log, &events->items[i].event, events->items[i].v);
    }
}

static inline void crm_event_log_release(const crm_runtime *runtime, crm_event_log *log) {
    crm_free(runtime, log->items);
    crm_free(runtime, log->velocities);
    *log = (crm_event_log){0};
}

#endif
