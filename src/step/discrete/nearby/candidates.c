#include "step/discrete/nearby/candidates.h"

enum {
    AHEAD = 8 /* pairs between a prefetch and its use */
};

void crm_add_candidates(const crm_sweeps *sweeps, const crm_circles *all, crm_pair_buffer *buffer,
                        const carom_pair *pairs, size_t count, int32_t wait) {
    const uint32_t *slots = sweeps->slot_of.items;
    int32_t span = crm_span_left(sweeps);
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * (size_t)AHEAD < count) {
            __builtin_prefetch(&slots[pairs[i + 2 * (size_t)AHEAD].a]);
            __builtin_prefetch(&slots[pairs[i + 2 * (size_t)AHEAD].b]);
        }
        if (i + AHEAD < count) {
            crm_prefetch_flight(all, slots[pairs[i + AHEAD].a]);
            crm_prefetch_flight(all, slots[pairs[i + AHEAD].b]);
        }
        crm_window window =
            crm_look_ahead_window(&sweeps->flight, all, slots[pairs[i].a], slots[pairs[i].b], span);
        int32_t first = window.first > wait ? window.first : wait;
        if (first <= window.last) {
            crm_candidate candidate = {pairs[i].a, pairs[i].b, sweeps->age + window.last};
            buffer->failed |=
                !CRM_PUSH(sweeps->runtime, buffer->due[sweeps->age + first], candidate);
            buffer->candidates++;
        }
    }
}

bool crm_candidates_failed(const crm_sweeps *sweeps) {
    bool failed = false;
    size_t candidates = 0;
    for (size_t i = 0; i < sweeps->buffers.count; i++) {
        failed |= sweeps->buffers.items[i].failed;
        candidates += sweeps->buffers.items[i].candidates;
    }
    return failed || candidates > crm_most_candidates(sweeps);
}
