/* Entries and exits, as the difference between the ties of two steps. */
#include "step/discrete/discrete.h"
#include "step/dynamics/then.h"

#include <stdlib.h>

static void report_crossing(const crm_discrete *step, const crm_tie *tie, int32_t type) {
    if (!crm_tie_senses(tie)) {
        return;
    }
    const crm_circles *all = &step->state->circles;
    crm_discrete_worker *worker = step->workers.items;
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
    bool paired = tie->type == CRM_TIE_OVERLAP;
    event.other = paired ? all->ids.items[tie->other] : CAROM_NONE;
    event.fixture = paired ? CAROM_NONE : tie->other;
    crm_report(step, worker, &event, slot == CRM_NO_SLOT ? (vec){0, 0} : all->v[slot]);
    crm_fixture *fixture = paired ? NULL : crm_fixtures_find(&step->state->fixtures, tie->other);
    if (fixture) {
        crm_tally(step, worker, type == CAROM_EVENT_ENTER ? &fixture->enters : &fixture->exits);
    }
}

static int compare_ties(const void *a, const void *b) {
    return crm_tie_compare(a, b);
}

/* Whether sorted ties hold this one. `next` keeps the place between calls for ties in order. */
static bool holds(const crm_ties *ties, size_t *next, const crm_tie *tie) {
    while (*next < ties->count && crm_tie_compare(&ties->items[*next], tie) < 0) {
        ++*next;
    }
    return *next < ties->count && crm_tie_compare(&ties->items[*next], tie) == 0;
}

static void report_missing(const crm_discrete *step, const crm_ties *ties, const crm_ties *from,
                           crm_tie_type sort, int32_t type) {
    size_t next = 0;
    for (size_t i = 0; i < ties->count; i++) {
        if (ties->items[i].type == sort && !holds(from, &next, &ties->items[i])) {
            report_crossing(step, &ties->items[i], type);
        }
    }
}

void crm_sensors_compare(crm_discrete *step, const crm_ties *before, crm_tie_type type) {
    crm_ties *ties = &step->workers.items[0].ties;
    if (ties->count) {
        qsort(ties->items, ties->count, sizeof *ties->items, compare_ties);
    }
    report_missing(step, before, ties, type, CAROM_EVENT_EXIT);
    report_missing(step, ties, before, type, CAROM_EVENT_ENTER);
}

bool crm_sense_pairs(crm_discrete *step, const crm_pairs *sensing) {
    const uint32_t *ranks = step->state->circles.rank;
    crm_ties *ties = &step->workers.items[0].ties;
    if (!CRM_RESERVE(step->runtime, *ties, ties->count + sensing->count)) {
        return false;
    }
    for (size_t i = 0; i < sensing->count; i++) {
        uint64_t both = crm_rank_pair(ranks[sensing->items[i].a], ranks[sensing->items[i].b]);
        ties->items[ties->count++] = (crm_tie){
            .rank = (uint32_t)(both >> 32), .type = CRM_TIE_OVERLAP, .other = (uint32_t)both};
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
static bool act_on_entries(const crm_discrete *step, const crm_ties *before, bool portals) {
    const crm_state *state = step->state;
    const crm_ties *ties = &step->workers.items[0].ties;
    bool moved = false;
    size_t next = 0;
    for (size_t i = 0; i < ties->count; i++) {
        const crm_tie *tie = &ties->items[i];
        uint32_t slot = state->circles.slots.items[tie->rank];
        if (tie->type != CRM_TIE_SENSED || crm_marks(step)[slot] || holds(before, &next, tie)) {
            continue;
        }
        const crm_fixture *sensor = crm_fixtures_find(&state->fixtures, tie->other);
        if (sensor->def.then && (portals || sensor->def.then != CAROM_THEN_PORTAL)) {
            act(step, sensor, slot);
            moved |= crm_marks(step)[slot] == MOVED;
        }
    }
    return moved;
}

static void clear_marks(const crm_discrete *step, const crm_ties *ties) {
    for (size_t i = 0; i < ties->count; i++) {
        crm_marks(step)[step->state->circles.slots.items[ties->items[i].rank]] = 0;
    }
}

/* A circle is sensed at once where a portal puts it, and no second portal takes it from there. */
void crm_sensors_act(crm_discrete *step) {
    crm_discrete_worker *worker = step->workers.items;
    if (act_on_entries(step, &step->state->ties, true)) {
        crm_ties earlier = worker->ties;
        worker->ties = step->earlier_ties;
        step->earlier_ties = earlier;
        worker->ties.count = 0;
        for (size_t i = 0; i < earlier.count; i++) {
            const crm_tie *tie = &earlier.items[i];
            uint32_t slot = step->state->circles.slots.items[tie->rank];
            if (crm_marks(step)[slot] != MOVED) {
                worker->failed |= !CRM_PUSH(step->runtime, worker->ties, *tie);
            } else if (i == 0 || tie[-1].rank != tie->rank) {
                crm_sense_circle(step, worker, slot);
            }
        }
        clear_marks(step, &earlier);
        crm_sensors_compare(step, &earlier, CRM_TIE_SENSED);
        act_on_entries(step, &earlier, false);
    }
    clear_marks(step, &worker->ties);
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
        const uint32_t *slots = step->state->circles.slots.items;
        if (crm_marks(step)[slots[ties->items[i].rank]] ||
            (crm_tie_joins_circles(&ties->items[i]) &&
             crm_marks(step)[slots[ties->items[i].other]])) {
            report_crossing(step, &ties->items[i], CAROM_EVENT_EXIT);
        } else {
            ties->items[kept++] = ties->items[i];
        }
    }
    ties->count = kept;
    mark_gone(step, 0);
}
