/* Where one thread puts the pairs that it finds. */
#ifndef CRM_INDEX_SINK_H
#define CRM_INDEX_SINK_H

#include "index/index.h"

typedef struct crm_sink {
    const crm_runtime *runtime;
    crm_pairs pairs;
    crm_u32s scratch;
    size_t keep;      /* past this capacity pairs are only counted, so a refusal costs no memory */
    size_t most;      /* the search ends past this many */
    uint64_t dropped; /* counted and not kept */
    carom_status status;
    char apart[64]; /* keeps the next thread's sink off this one's cache lines */
} crm_sink;

bool crm_sink_make_room(crm_sink *sink, size_t count);

/* Makes room for `count` more pairs. False ends the search, and the sink's status says why. */
static inline bool crm_sink_room(crm_sink *sink, size_t count) {
    return sink->pairs.count + count <= sink->pairs.capacity || crm_sink_make_room(sink, count);
}

static inline carom_pair crm_pair_of(uint32_t one, uint32_t other) {
    return (carom_pair){one < other ? one : other, one < other ? other : one};
}

#endif
