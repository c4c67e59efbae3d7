/* A pass over a list of a group's, on all threads if the group has them. */
#ifndef CRM_CONTINUOUS_ERRAND_H
#define CRM_CONTINUOUS_ERRAND_H

#include "step/continuous/group.h"

/* Does the items from `from` to `to`. It may append numbers to `flagged`, and returns the end. */
typedef uint32_t *crm_chore(crm_group *group, const void *data, size_t from, size_t to,
                            uint32_t *flagged);

typedef struct crm_errand {
    crm_chore *chore;
    const void *data;
    size_t count;
    size_t flags_each; /* the most that an item flags */
    size_t grain; /* with fewer items than this to a thread, waking it costs more than it saves */
} crm_errand;

enum {
    CRM_ITEMS_A_THREAD = 512,
    CRM_CHUNK = 128 /* sums go by chunks, so that they round alike on any number of threads */
};

static inline size_t crm_chunks(size_t count) {
    return (count + CRM_CHUNK - 1) / CRM_CHUNK;
}

/* Turns the bodies' counts in `starts` into where each one's items start, and returns the total. */
static inline uint32_t crm_counts_to_starts(crm_group *group) {
    uint32_t total = 0;
    for (size_t body = 0; body < group->starts.count; body++) {
        uint32_t count = group->starts.items[body];
        group->starts.items[body] = total;
        total += count;
    }
    return total;
}

void crm_errand_share(crm_group *group, const crm_errand *errand, int32_t parts);

/* The flags are appended to group->flagged, in the items' order. */
static inline void crm_errand_run(crm_group *group, crm_errand errand) {
    crm_u32s *flagged = &group->flagged;
    if (!CRM_RESERVE(group->runtime, *flagged,
                     flagged->count + errand.count * errand.flags_each + 1)) {
        group->failed = true;
        return;
    }
    int32_t parts = group->threaded ? crm_parts(group->runtime, errand.count, errand.grain) : 1;
    if (parts > 1) {
        crm_errand_share(group, &errand, parts);
        return;
    }
    uint32_t *end =
        errand.chore(group, errand.data, 0, errand.count, flagged->items + flagged->count);
    flagged->count = (size_t)(end - flagged->items);
}

static inline void crm_errand_over(crm_group *group, size_t count, crm_chore *chore,
                                   const void *data) {
    crm_errand_run(group, (crm_errand){chore, data, count, 1, CRM_ITEMS_A_THREAD});
}

#endif
