#include "step/merging/event_order.h"

/* The rank under which an event is sorted. A circle's mark is that of its latest event. */
static uint32_t place_event(const crm_circles *all, uint32_t *marks, const carom_event *event) {
    uint32_t rank = (uint32_t)crm_circles_seek(all, event->circle);
    uint32_t slot = all->slots.items[rank];
    if (slot == CRM_NO_SLOT) {
        return rank;
    }
    uint32_t other_slot = slot;
    if (event->type == CAROM_EVENT_MERGE) {
        uint32_t other = (uint32_t)crm_circles_seek(all, event->other);
        other_slot = all->slots.items[other];
        rank = other < rank ? other : rank;
    }
    rank = marks[slot] > rank ? marks[slot] : rank;
    rank = marks[other_slot] > rank ? marks[other_slot] : rank;
    return marks[slot] = marks[other_slot] = rank;
}

static void unmark(const crm_circles *all, uint32_t *marks, carom_id id) {
    uint32_t slot = id == CAROM_NONE ? CRM_NO_SLOT : crm_circles_find(all, id);
    if (slot != CRM_NO_SLOT) {
        marks[slot] = 0;
    }
}

/* keys[i].b is the event that belongs at i. Following each cycle needs no second array. */
static void permute(crm_full_event *events, carom_pair *keys, uint32_t count) {
    for (uint32_t start = 0; start < count; start++) {
        crm_full_event held = events[start];
        uint32_t place = start;
        while (keys[place].b != start) {
            uint32_t source = keys[place].b;
            events[place] = events[source];
            keys[place].b = place;
            place = source;
        }
        events[place] = held;
        keys[place].b = place;
    }
}

bool crm_sort_events(const crm_runtime *runtime, crm_event_sorter *sorter, const crm_circles *all,
                     uint32_t *marks, crm_events *events, size_t first) {
    size_t count = events->count - first;
    if (count < 2) {
        return true;
    }
    if (count > UINT32_MAX || !CRM_RESIZE(runtime, sorter->keys, count)) {
        return false;
    }
    crm_full_event *items = events->items + first;
    for (uint32_t i = 0; i < count; i++) {
        sorter->keys.items[i] = (carom_pair){place_event(all, marks, &items[i].event), i};
    }
    for (size_t i = 0; i < count; i++) {
        unmark(all, marks, items[i].event.circle);
        unmark(all, marks, items[i].event.other);
    }
    if (!crm_sort_pairs(runtime, &sorter->pairs, &sorter->keys,
                        count > all->ids.count ? count : all->ids.count)) {
        return false;
    }
    permute(items, sorter->keys.items, (uint32_t)count);
    return true;
}

void crm_event_sorter_release(const crm_runtime *runtime, crm_event_sorter *sorter) {
    CRM_RELEASE(runtime, sorter->keys);
    crm_pair_sorter_release(runtime, &sorter->pairs);
}
