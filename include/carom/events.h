/* What happened in a step, as one array to read afterwards. */
#ifndef CAROM_EVENTS_H
#define CAROM_EVENTS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each is one bit, so that they can be joined into a set. */
enum {
    CAROM_EVENT_HIT = 1,
    CAROM_EVENT_MERGE = 2, /* `circle` absorbs `other` */
    CAROM_EVENT_ENTER = 4, /* a sensor, or the circle `other` under CAROM_TOUCH_SENSE */
    CAROM_EVENT_EXIT = 8,  /* every enter gets one, also on a merge or a removal */
    /* Removed: wholly past an open `side`, taken by a `fixture`, vanished with `other`, or with
     * none of these, shrunk to nothing. */
    CAROM_EVENT_LOST = 16,
    /* With the setting `contact_events`: a resting contact begins, or ends. */
    CAROM_EVENT_CONTACT = 32,
    CAROM_EVENT_RELEASE = 64
};
#define CAROM_EVENT_ALL 127

typedef struct carom_event {
    double time;
    int32_t type;     /* CAROM_EVENT_* */
    int32_t side;     /* CAROM_SIDE_*, or CAROM_NONE */
    carom_id circle;  /* of two that hit, the one with the lower id */
    carom_id other;   /* a second circle, or CAROM_NONE */
    carom_id fixture; /* or CAROM_NONE */
    carom_vec at;     /* the point of contact */
    carom_vec normal; /* points at `circle` */
    double speed;     /* of approach, along the normal */
    double impulse;   /* along the normal */
    double r;         /* of `circle`, afterwards */
    int32_t kind;     /* of `circle`, afterwards */
    int32_t reserved[3];
} carom_event;

/* In time order; at one moment, by lower id, except that a cause comes before its effect. The array
 * is the world's, until it next steps or is restored. */
CAROM_API const carom_event *carom_world_events(const carom_world *world, int64_t *count);
/* For each of those events, the velocity of its `circle` afterwards. */
CAROM_API const carom_vec *carom_world_event_velocities(const carom_world *world, int64_t *count);

/* Chooses the types that are recorded: all, at first. It changes no result and no count. */
CAROM_API carom_status carom_world_record(carom_world *world, int32_t types);

#ifdef __cplusplus
}
#endif
#endif
