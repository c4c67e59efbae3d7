/* What running islands gives. The state is not touched until all of them are known to stand. */
#ifndef CRM_ISLANDS_OUTCOME_H
#define CRM_ISLANDS_OUTCOME_H

#include "step/step.h"

typedef enum crm_fate {
    CRM_FATE_MOVED,  /* and it has grown as it would in free flight */
    CRM_FATE_REBORN, /* more than its motion has changed: the rest of it is the next of `reborn` */
    CRM_FATE_GONE
} crm_fate;

typedef struct crm_result {
    vec at, v;
    vec roll; /* only where there are media */
    double spin, angle;
    crm_turns image;
    float sleep_timer;
    uint32_t slot;
    uint32_t fate;
} crm_result;

/* A circle whose cached contacts have changed, and where its new ones are. */
typedef struct crm_changed_contacts {
    uint32_t rank, count;
    size_t first;
} crm_changed_contacts;

/* Events to add to a fixture's counts. */
typedef struct crm_tally {
    crm_fixture *fixture;
    int32_t type;
    uint32_t count;
} crm_tally;

/* A circle that left the disc that it was expected to stay in, for a wider one. */
typedef struct crm_widened_bound {
    uint32_t slot;
    double reach;
} crm_widened_bound;

/* A fixture that an island depends on, and that any island may change: a flipper, a hinge, or one
 * that breaks. */
typedef struct crm_shared_fixture {
    crm_pushed now;
    bool changed; /* by this island */
    bool pushed;  /* on to the course in `now` */
} crm_shared_fixture;

/* One worker's, for the whole step: each island appends to it. */
typedef struct crm_outcome {
    CRM_ARRAY(crm_result) results;
    CRM_ARRAY(crm_circle) reborn;
    crm_contact_cache contacts;
    CRM_ARRAY(crm_changed_contacts) changed; /* left out if the island is the whole world */
    crm_events events;
    CRM_ARRAY(crm_tally) tallies;
    CRM_ARRAY(crm_widened_bound) widened;
    CRM_ARRAY(crm_shared_fixture) shared;
} crm_outcome;

/* A place in each of an outcome's arrays. */
typedef struct crm_bookmark {
    size_t results, reborn, contacts, events, tallies, widened, shared, changed;
} crm_bookmark;

static inline crm_bookmark crm_outcome_end(const crm_outcome *outcome) {
    return (crm_bookmark){outcome->results.count, outcome->reborn.count,  outcome->contacts.count,
                          outcome->events.count,  outcome->tallies.count, outcome->widened.count,
                          outcome->shared.count,  outcome->changed.count};
}

static inline void crm_outcome_clear(crm_outcome *outcome) {
    outcome->results.count = outcome->reborn.count = outcome->contacts.count = 0;
    outcome->events.count = outcome->tallies.count = outcome->widened.count = 0;
    outcome->shared.count = outcome->changed.count = 0;
}

#endif
