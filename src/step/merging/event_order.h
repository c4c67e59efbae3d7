/* The order of events that bear the same time. */
#ifndef CRM_STEP_MERGING_EVENT_ORDER_H
#define CRM_STEP_MERGING_EVENT_ORDER_H

#include "index/pair_sort.h"
#include "step/step.h"

typedef struct crm_event_sorter {
    crm_pairs keys;
    crm_pair_sorter pairs;
} crm_event_sorter;

/* Sorts the events from `first` on by lower id. Those of one circle keep their order, and a merge
 * waits for all that has happened to either circle. The absorbed must still have their slots. It
 * borrows `marks`, a zero for each slot. */
bool crm_sort_events(const crm_runtime *runtime, crm_event_sorter *sorter, const crm_circles *all,
                     uint32_t *marks, crm_events *events, size_t first);
void crm_event_sorter_release(const crm_runtime *runtime, crm_event_sorter *sorter);

#endif
