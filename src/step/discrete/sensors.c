/* Entries and exits, as the difference between the ties of two steps. */
#include "step/discrete/discrete.h"

#include <stdlib.h>

static void report_crossing(const crm_discrete *step, const crm_tie *tie, int32_t type) {
    if (tie->type != CRM_TIE_SENSED) {
        return;
    }
    const crm_circles *all = &step->state->circles;
    crm_worker *worker = step->workers.items;
    uint32_t slot = all->slots.items[tie->rank];
    carom_event event = {.time = step->end_time,
                         .type = type,
                         .side = CAROM_NONE,
                         .circle = all->ids.items[tie->rank],
                         .other = CAROM_NONE,
                         .at = tie->sensed.at,
                         .r = tie->sensed.r};
    if (slot != CRM_NO_SLOT) {
        event = crm_event_of(step, type, slot);
    }
    event.fixture = tie->other;
    crm_report(step, worker, &event, slot == CRM_NO_SLOT ? (vec){0, 0} : all->v[slot]);
    crm_fixture *fixture = crm_fixtures_find(&step->state->fixtures, tie->other);
    if (fixture) {
        crm_tally(step, worker, type == CAROM_EVENT_ENTER ? &fixture->enters : &fixture->exits);
    }
}

static int compare_ties(const void *a, const void *b) {
    return crm_tie_compare(a, b);
}

static void report_missing(const crm_discrete *step, const crm_ties *ties, const crm_ties *from,
                           int32_t type) {
    size_t match = 0;
    for (size_t i = 0; i < ties->count; i++) {
        while (match < from->count && crm_tie_compare(&from->items[match], &ties->items[i]) < 0) {
            match++;
        }
        if (match == from->count || crm_tie_compare(&from->items[match], &ties->items[i]) != 0) {
            report_crossing(step, &ties->items[i], type);
        }
    }
}

void crm_sensors_compare(crm_discrete *step) {
    crm_ties *ties = &step->workers.items[0].ties;
    if (ties->count) {
        qsort(ties->items, ties->count, sizeof *ties->items, compare_ties);
    }
    report_missing(step, &step->state->ties, ties, CAROM_EVENT_EXIT);
    report_missing(step, ties, &step->state->ties, CAROM_EVENT_ENTER);
}

static void mark_gone(const crm_discrete *step, uint32_t mark) {
    const crm_u32s *gone = &step->workers.items[0].gone;
    for (size_t i = 0; i < gone->count; i++) {
        crm_marks(step)[gone->items[i]] = mark;
    }
}

void crm_sensors_leave(crm_discrete *step) {
    crm_ties *ties = &step->workers.items[0].ties;
    if (!ties->count) {
        return;
    }
    mark_gone(step, 1);
    size_t kept = 0;
    for (size_t i = 0; i < ties->count; i++) {
        if (crm_marks(step)[step->state->circles.slots.items[ties->items[i].rank]]) {
            report_crossing(step, &ties->items[i], CAROM_EVENT_EXIT);
        } else {
            ties->items[kept++] = ties->items[i];
        }
    }
    ties->count = kept;
    mark_gone(step, 0);
}
