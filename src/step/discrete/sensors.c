/* Entries and exits, as the difference between the cached contacts of two steps. */
#include "step/discrete/discrete.h"
#include "step/dynamics/then.h"

#include <stdlib.h>

static void report_crossing(const crm_discrete *step, const crm_cached_contact *contact,
                            int32_t type) {
    if (!crm_contact_senses(contact)) {
        return;
    }
    const crm_circles *all = &step->state->circles;
    crm_discrete_worker *worker = step->workers.items;
    uint32_t slot = all->slots.items[contact->rank];
    carom_event event = {.time = step->end_time,
                         .type = type,
                         .side = CAROM_NONE,
                         .circle = all->ids.items[contact->rank],
                         .other = CAROM_NONE,
                         .at = contact->sensed.at,
                         .r = contact->sensed.r};
    if (slot != CRM_NO_SLOT) {
        event = crm_event_of(step, type, slot);
    }
    bool paired = contact->type == CRM_CONTACT_OVERLAP;
    event.other = paired ? all->ids.items[contact->other] : CAROM_NONE;
    event.fixture = paired ? CAROM_NONE : contact->other;
    crm_report(step, worker, &event, slot == CRM_NO_SLOT ? (vec){0, 0} : all->v[slot]);
    crm_fixture *fixture =
        paired ? NULL : crm_fixtures_find(&step->state->fixtures, contact->other);
    if (fixture) {
        crm_tally(step, worker, type == CAROM_EVENT_ENTER ? &fixture->enters : &fixture->exits);
    }
}

static int compare_contacts(const void *a, const void *b) {
    return crm_contact_compare(a, b);
}

/* Whether sorted cached contacts hold this one. `next` keeps the place between calls in order. */
static bool holds(const crm_contact_cache *contacts, size_t *next,
                  const crm_cached_contact *contact) {
    while (*next < contacts->count && crm_contact_compare(&contacts->items[*next], contact) < 0) {
        ++*next;
    }
    return *next < contacts->count && crm_contact_compare(&contacts->items[*next], contact) == 0;
}

static void report_missing(const crm_discrete *step, const crm_contact_cache *contacts,
                           const crm_contact_cache *from, crm_contact_type sort, int32_t type) {
    size_t next = 0;
    for (size_t i = 0; i < contacts->count; i++) {
        if (contacts->items[i].type == sort && !holds(from, &next, &contacts->items[i])) {
            report_crossing(step, &contacts->items[i], type);
        }
    }
}

void crm_sensors_compare(crm_discrete *step, const crm_contact_cache *before,
                         crm_contact_type type) {
    crm_contact_cache *contacts = &step->workers.items[0].contacts;
    if (contacts->count) {
        qsort(contacts->items, contacts->count, sizeof *contacts->items, compare_contacts);
    }
    report_missing(step, before, contacts, type, CAROM_EVENT_EXIT);
    report_missing(step, contacts, before, type, CAROM_EVENT_ENTER);
}

bool crm_sense_pairs(crm_discrete *step, const crm_pairs *sensing) {
    const uint32_t *ranks = step->state->circles.rank;
    crm_contact_cache *contacts = &step->workers.items[0].contacts;
    if (!CRM_RESERVE(step->runtime, *contacts, contacts->count + sensing->count)) {
        return false;
    }
    for (size_t i = 0; i < sensing->count; i++) {
        uint64_t both = crm_rank_pair(ranks[sensing->items[i].a], ranks[sensing->items[i].b]);
        contacts->items[contacts->count++] = (crm_cached_contact){
            .rank = (uint32_t)(both >> 32), .type = CRM_CONTACT_OVERLAP, .other = (uint32_t)both};
    }
    return true;
}

/* Of a circle, while sensors act. */
enum {
    REMOVED = 1,
    MOVED = 2
};

static void act(const crm_discrete *step, const crm_fixture *sensor, uint32_t slot) {
    crm_state *state = step->state;
    crm_circle circle = crm_circles_get(&state->circles, slot);
    if (sensor->def.then == CAROM_THEN_REMOVE) {
        carom_event event = crm_event_of(step, CAROM_EVENT_LOST, slot);
        event.fixture = sensor->id;
        crm_lose(step, step->workers.items, slot, &event, circle.v);
        crm_marks(step)[slot] = REMOVED;
        return;
    }
    crm_then_apply(state, &sensor->def, &circle);
    circle.at = crm_wrap_counting(&state->settings, circle.at, &circle.image);
    crm_circles_put(&state->circles, slot, &circle);
    crm_marks(step)[slot] = sensor->def.then == CAROM_THEN_PORTAL ? MOVED : 0;
}

/* A circle that has been removed or moved is beyond the other sensors that it entered. Returns
 * whether any was moved. */
static bool act_on_entries(const crm_discrete *step, const crm_contact_cache *before,
                           bool portals) {
    const crm_state *state = step->state;
    const crm_contact_cache *contacts = &step->workers.items[0].contacts;
    bool moved = false;
    size_t next = 0;
    for (size_t i = 0; i < contacts->count; i++) {
        const crm_cached_contact *contact = &contacts->items[i];
        uint32_t slot = state->circles.slots.items[contact->rank];
        if (contact->type != CRM_CONTACT_SENSED || crm_marks(step)[slot] ||
            holds(before, &next, contact)) {
            continue;
        }
        const crm_fixture *sensor = crm_fixtures_find(&state->fixtures, contact->other);
        if (sensor->def.then && (portals || sensor->def.then != CAROM_THEN_PORTAL)) {
            act(step, sensor, slot);
            moved |= crm_marks(step)[slot] == MOVED;
        }
    }
    return moved;
}

static void clear_marks(const crm_discrete *step, const crm_contact_cache *contacts) {
    for (size_t i = 0; i < contacts->count; i++) {
        crm_marks(step)[step->state->circles.slots.items[contacts->items[i].rank]] = 0;
    }
}

/* A circle is sensed at once where a portal puts it, and no second portal takes it from there. */
void crm_sensors_act(crm_discrete *step) {
    crm_discrete_worker *worker = step->workers.items;
    if (act_on_entries(step, &step->state->contacts, true)) {
        crm_contact_cache earlier = worker->contacts;
        worker->contacts = step->earlier_contacts;
        step->earlier_contacts = earlier;
        worker->contacts.count = 0;
        for (size_t i = 0; i < earlier.count; i++) {
            const crm_cached_contact *contact = &earlier.items[i];
            uint32_t slot = step->state->circles.slots.items[contact->rank];
            if (crm_marks(step)[slot] != MOVED) {
                worker->failed |= !CRM_PUSH(step->runtime, worker->contacts, *contact);
            } else if (i == 0 || contact[-1].rank != contact->rank) {
                crm_sense_circle(step, worker, slot);
            }
        }
        clear_marks(step, &earlier);
        crm_sensors_compare(step, &earlier, CRM_CONTACT_SENSED);
        act_on_entries(step, &earlier, false);
    }
    clear_marks(step, &worker->contacts);
}

static void mark_gone(const crm_discrete *step, uint32_t mark) {
    const crm_u32s *gone = &step->workers.items[0].gone;
    for (size_t i = 0; i < gone->count; i++) {
        crm_marks(step)[gone->items[i]] = mark;
    }
}

void crm_sensors_leave(crm_discrete *step) {
    crm_contact_cache *contacts = &step->workers.items[0].contacts;
    if (!contacts->count) {
        return;
    }
    mark_gone(step, 1);
    size_t kept = 0;
    for (size_t i = 0; i < contacts->count; i++) {
        const uint32_t *slots = step->state->circles.slots.items;
        if (crm_marks(step)[slots[contacts->items[i].rank]] ||
            (crm_contact_joins_circles(&contacts->items[i]) &&
             crm_marks(step)[slots[contacts->items[i].other]])) {
            report_crossing(step, &contacts->items[i], CAROM_EVENT_EXIT);
        } else {
            contacts->items[kept++] = contacts->items[i];
        }
    }
    contacts->count = kept;
    mark_gone(step, 0);
}
