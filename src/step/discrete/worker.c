/* What the stages note down. */
#include "step/discrete/discrete.h"

carom_event crm_event_of(const crm_discrete *step, int32_t type, uint32_t slot) {
    const crm_circles *all = &step->state->circles;
    return (carom_event){.time = step->end_time,
                         .type = type,
                         .side = CAROM_NONE,
                         .circle = crm_circles_id(all, slot),
                         .other = CAROM_NONE,
                         .fixture = CAROM_NONE,
                         .at = all->at[slot],
                         .r = all->r[slot],
                         .kind = all->extras[slot].kind};
}

void crm_report(const crm_discrete *step, crm_discrete_worker *worker, const carom_event *event,
                vec v) {
    if (step->recorded & event->type) {
        worker->failed |= !CRM_PUSH(step->runtime, worker->events, ((crm_full_event){*event, v}));
    }
}

void crm_tally(const crm_discrete *step, crm_discrete_worker *worker, int64_t *counter) {
    worker->failed |= !CRM_PUSH(step->runtime, worker->tallies, counter);
}

void crm_lose(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot,
              const carom_event *event, vec v) {
    crm_report(step, worker, event, v);
    crm_tally(step, worker, &step->state->counts.lost);
    worker->failed |= !CRM_PUSH(step->runtime, worker->gone, slot);
}

void crm_change_undoably(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot,
                         vec at, vec v, crm_turns image) {
    crm_circles *all = &step->state->circles;
    crm_undo_entry former = {all->at[slot], all->v[slot], slot, crm_image_in(all, slot)};
    if (!CRM_PUSH(step->runtime, worker->undo_log, former)) {
        worker->failed = true;
        return;
    }
    all->at[slot] = at;
    all->v[slot] = v;
    if (all->image) {
        all->image[slot] = image;
    }
}
