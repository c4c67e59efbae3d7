#include "step/discrete/nearby/dates.h"

enum {
    AHEAD = 8 /* pairs between a prefetch and its use */
};

void crm_make_dates(const crm_sweeps *sweeps, const crm_circles *all, crm_lane *lane,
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
            crm_flight_window(&sweeps->flight, all, slots[pairs[i].a], slots[pairs[i].b], span);
        int32_t first = window.first > wait ? window.first : wait;
        if (first <= window.last) {
            crm_date date = {pairs[i].a, pairs[i].b, sweeps->age + window.last};
            lane->failed |= !CRM_PUSH(sweeps->runtime, lane->due[sweeps->age + first], date);
            lane->dates++;
        }
    }
}

bool crm_dates_failed(const crm_sweeps *sweeps) {
    bool failed = false;
    size_t dates = 0;
    for (size_t i = 0; i < sweeps->lanes.count; i++) {
        failed |= sweeps->lanes.items[i].failed;
        dates += sweeps->lanes.items[i].dates;
    }
    return failed || dates > crm_most_dates(sweeps);
}
