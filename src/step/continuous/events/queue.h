/* Each body's next event, and which of them comes first: a tournament tree, as in Marin, Risso and
 * Cordero, "Efficient algorithms for many-body hard particle molecular dynamics" (1993). */
#ifndef CRM_EVENTS_QUEUE_H
#define CRM_EVENTS_QUEUE_H

#include "step/continuous/islands/body.h"

typedef enum crm_event_type {
    CRM_EVENT_CIRCLE,  /* `what` is the other body */
    CRM_EVENT_PARTING, /* `what` is a body that it senses */
    CRM_EVENT_PART,    /* `what` is among the body's parts */
    CRM_EVENT_SIDE,    /* `what` is an open side */
    CRM_EVENT_PHASE,   /* the body's phase ends */
    CRM_EVENT_SHRUNK,  /* it has no radius left */
    CRM_EVENT_SKIN,    /* the body may be leaving its skin */
    CRM_EVENT_RECHECK, /* a search gave up here */
} crm_event_type;

/* The next thing that will happen to a body, if nothing disturbs it first. */
typedef struct crm_event {
    double priority; /* of a merge; at one moment they go first, in the greedy order */
    uint64_t ranks;  /* the lower, then the higher: the rest go in this order */
    uint32_t what;
    uint32_t version; /* the other body's, when this was predicted */
    uint32_t substep; /* the only one in which it holds, or 0 */
    uint8_t type;
} crm_event;

typedef struct crm_contender {
    double time;
    uint64_t body;
} crm_contender;

typedef struct crm_queue {
    CRM_ARRAY(crm_event) events;   /* by body */
    CRM_ARRAY(crm_contender) tree; /* the root is at 1, and the leaves follow the inner nodes */
    bool held;                     /* only the leaves are set, since most will be */
} crm_queue;

static inline bool crm_queue_open(const crm_runtime *runtime, crm_queue *queue, size_t bodies) {
    if (!CRM_RESIZE(runtime, queue->events, bodies) ||
        !CRM_RESIZE(runtime, queue->tree, 2 * bodies)) {
        return false;
    }
    for (size_t node = 0; node < 2 * bodies; node++) {
        queue->tree.items[node] = (crm_contender){INFINITY, 0};
    }
    return true;
}

static inline bool crm_event_precedes(const crm_event *a, const crm_event *b) {
    return a->priority != b->priority ? a->priority > b->priority : a->ranks < b->ranks;
}

static inline crm_contender crm_queue_first(const crm_queue *queue) {
    return queue->tree.items[1];
}

static inline crm_contender crm_queue_match(const crm_queue *queue, crm_contender one,
                                            crm_contender rival) {
    if (__builtin_expect(rival.time == one.time && one.time < INFINITY, 0)) {
        const crm_event *ours = &queue->events.items[one.body];
        const crm_event *theirs = &queue->events.items[rival.body];
        bool loses = crm_event_precedes(theirs, ours) ||
                     (!crm_event_precedes(ours, theirs) && rival.body < one.body);
        return loses ? rival : one;
    }
    return (crm_contender){lesser(rival.time, one.time),
                           one.body ^
                               ((one.body ^ rival.body) & -(uint64_t)(rival.time < one.time))};
}

/* Call it after writing the body's event. A time of infinity takes the body out. */
static inline void crm_queue_set(crm_queue *queue, uint32_t body, double time) {
    crm_contender *tree = queue->tree.items, winner = {time, body};
    size_t node = queue->events.count + body;
    if (time == INFINITY && tree[node].time == INFINITY) {
        return;
    }
    tree[node] = winner;
    for (node = queue->held ? 1 : node; node > 1; node /= 2) {
        tree[node / 2] = winner = crm_queue_match(queue, winner, tree[node ^ 1]);
    }
}

/* Ends `held`. */
static inline void crm_queue_rebuild(crm_queue *queue) {
    crm_contender *tree = queue->tree.items;
    for (size_t node = queue->events.count; node-- > 1;) {
        tree[node] = crm_queue_match(queue, tree[2 * node], tree[2 * node + 1]);
    }
    queue->held = false;
}

#endif
