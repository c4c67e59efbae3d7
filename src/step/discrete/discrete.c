/* The textbook step: move, meet the sides and the fixtures, then merge or bounce what touches. */
#include "step/discrete/discrete.h"

#include "step/discrete/nearby/touching.h"
#include "step/dynamics/medium.h"
#include "step/dynamics/merge.h"
#include "step/neighbours/reorder.h"

#include <string.h>

/* With these, a step changes more of a circle than its centre and velocity, or no flight can be
 * foreseen. */
#define NEEDS_COPY                                                                                 \
    (CRM_USES_MEDIUM | CRM_USES_BATH | CRM_USES_GROWTH | CRM_USES_THEN | CRM_USES_BREAKING)

enum {
    LEAST_TO_REORDER = 4096,
    ORDER_SAMPLE = 64
};

static void take_stock(crm_discrete *step) {
    const crm_state *state = step->state;
    crm_sweeps_forget(&step->sweeps);
    step->circles_meet = false;
    for (uint32_t kind = 0; kind < state->kinds.count && !step->circles_meet; kind++) {
        step->circles_meet = !crm_is_inert(state, kind);
    }
    step->largest_r = 0;
    for (size_t slot = 0; slot < state->circles.count; slot++) {
        step->largest_r = greater(step->largest_r, state->circles.r[slot]);
    }
}

/* Of a sample of neighbouring slots, whether most hold circles that lie further apart than this. */
static bool mostly_further(const crm_circles *all, double distance) {
    int further = 0;
    for (size_t i = 0; i < ORDER_SAMPLE; i++) {
        size_t slot = (all->count - 1) / ORDER_SAMPLE * i;
        further += vec_span(vec_sub(all->at[slot], all->at[slot + 1])) > distance;
    }
    return further > ORDER_SAMPLE * 3 / 4;
}

static bool keep_order(crm_discrete *step) {
    crm_circles *all = &step->state->circles;
    if (step->sweeps.valid || !step->circles_meet || all->count < LEAST_TO_REORDER ||
        !mostly_further(all, step->far_apart)) {
        return true;
    }
    if (!crm_sweeps_reserve(&step->sweeps, all->count) ||
        !crm_reorder(step->runtime, all, &step->sweeps.memory)) {
        return false;
    }
    double usual = all->r[0];
    while (mostly_further(all, usual)) {
        usual *= 2;
    }
    step->far_apart = 4 * usual;
    return true;
}

static bool clear_workers(crm_discrete *step) {
    if (!CRM_EXTEND(step->runtime, step->workers, step->runtime->threads)) {
        return false;
    }
    for (size_t i = 0; i < step->workers.count; i++) {
        crm_discrete_worker *worker = &step->workers.items[i];
        worker->moved_from = worker->moved_to = 0;
        worker->rounded.count = worker->undo_log.count = worker->near_sides.count = 0;
        worker->disturbed.count = worker->gone.count = 0;
        worker->events.count = worker->contacts.count = worker->tallies.count = 0;
        worker->failed = false;
    }
    return true;
}

static bool begin(crm_discrete *step, const crm_stepper *stepper, crm_state *state) {
    step->runtime = step->sweeps.runtime = stepper->runtime;
    step->state = state;
    step->recorded = stepper->recorded;
    step->end_time = crm_time_at(state, state->steps + 1);
    step->features = stepper->features;
    step->virial = 0;
    step->edited = step->keeps_copy || (step->features & NEEDS_COPY) || stepper->edited ||
                   step->next_step != state->steps || !step->workers.count;
    step->keeps_copy = step->features & NEEDS_COPY;
    step->next_step = -1;
    step->planner.merges.count = 0;
    if (step->edited) {
        take_stock(step);
    }
    crm_sweeps_advance(&step->sweeps);
    return clear_workers(step) && keep_order(step) &&
           crm_overlay_begin(&step->planner.overlay, state, &step->sweeps) &&
           (!step->keeps_copy || crm_circles_copy(step->runtime, &step->copy, &state->circles));
}

static carom_status meet_circles(crm_discrete *step) {
    const crm_state *state = step->state;
    crm_discrete_worker *worker = step->workers.items;
    crm_sweeps_renew(&step->sweeps, state, &worker->disturbed, &worker->gone, 0);
    worker->disturbed.count = 0;
    /* An attractor's pull changes from step to step, so no flight can be foreseen. After an edit,
     * another is likely, and so are many merges. */
    bool look_ahead = !state->attractors.count && !step->edited;
    carom_status status = step->sweeps.valid
                              ? CAROM_OK
                              : crm_sweeps_search(&step->sweeps, state, &worker->gone, look_ahead);
    crm_touching touching = {0};
    if (status || !crm_find_touching(&step->sweeps, state, &touching)) {
        return status ? status : CAROM_ERROR_MEMORY;
    }
    status = crm_plan(&step->planner, state->settings.merge_order, state->settings.cascade,
                      touching.merging);
    if (status) {
        return status;
    }
    return crm_sense_pairs(step, touching.sensing) && crm_vanish(step, touching.vanishing) &&
                   crm_bounce(step, touching.bouncing)
               ? CAROM_OK
               : CAROM_ERROR_MEMORY;
}

static bool note_merges(crm_discrete *step) {
    const crm_pairs *merges = &step->planner.merges;
    crm_discrete_worker *worker = step->workers.items;
    if (!CRM_RESERVE(step->runtime, worker->disturbed, worker->disturbed.count + merges->count) ||
        !CRM_RESERVE(step->runtime, worker->gone, worker->gone.count + merges->count)) {
        return false;
    }
    for (size_t i = 0; i < merges->count; i++) {
        worker->disturbed.items[worker->disturbed.count++] = merges->items[i].a;
        worker->gone.items[worker->gone.count++] = merges->items[i].b;
    }
    return !(step->recorded & CAROM_EVENT_MERGE) ||
           crm_plan_events(&step->planner, step->end_time, &worker->events);
}

/* All that can fail. */
static carom_status work_out(crm_discrete *step, crm_event_log *events) {
    crm_state *state = step->state;
    crm_discrete_worker *worker = step->workers.items;
    step->wear.count = 0;
    if (step->keeps_copy) {
        crm_move_in_media(step);
    }
    if (state->circles.count && !((step->keeps_copy || crm_move(step)) && crm_visit(step))) {
        return CAROM_ERROR_MEMORY;
    }
    crm_sensors_compare(step, &state->contacts, CRM_CONTACT_SENSED);
    if (step->features & CRM_USES_THEN) {
        crm_sensors_act(step);
    }
    carom_status status =
        step->circles_meet && state->circles.count ? meet_circles(step) : CAROM_OK;
    if (status || !note_merges(step)) {
        return status ? status : CAROM_ERROR_MEMORY;
    }
    if (step->edited || (step->features & CRM_USES_SENSE)) {
        crm_sensors_compare(step, &state->contacts, CRM_CONTACT_OVERLAP);
    }
    crm_sensors_leave(step);
    bool ok = !worker->failed && CRM_RESERVE(step->runtime, step->fillers, worker->gone.count) &&
              crm_sort_events(step->runtime, &step->sorter, &state->circles, crm_marks(step),
                              &worker->events, 0) &&
              crm_event_log_make_room(step->runtime, events, worker->events.count);
    return ok ? CAROM_OK : CAROM_ERROR_MEMORY;
}

static void commit(crm_discrete *step, crm_event_log *events) {
    crm_state *state = step->state;
    crm_discrete_worker *worker = step->workers.items;
    crm_plan_apply(&step->planner, state);
    for (size_t i = 0; i < step->planner.merges.count; i++) {
        step->largest_r =
            greater(step->largest_r, state->circles.r[step->planner.merges.items[i].a]);
    }
    crm_sweeps_renew(&step->sweeps, state, &worker->disturbed, &worker->gone, 1);
    crm_remove_gone(step);
    for (size_t i = 0; i < worker->tallies.count; i++) {
        ++*worker->tallies.items[i];
    }
    for (size_t i = 0; i < step->wear.count; i++) {
        crm_fixtures_wear(&state->fixtures, state->fixtures.all.items[i], step->wear.items[i]);
    }
    for (size_t slot = 0; state->circles.angle && !step->keeps_copy && slot < state->circles.count;
         slot++) {
        state->circles.angle[slot] += state->circles.spin[slot] * state->settings.dt;
    }
    state->counts.virial += step->virial;
    crm_contact_cache old_contacts = state->contacts;
    state->contacts = worker->contacts;
    worker->contacts = old_contacts;
    crm_event_log_append_all(events, &worker->events);
    step->next_step = state->steps + 1;
}

carom_status crm_step_discrete(crm_stepper *stepper, crm_state *state) {
    if (!stepper->discrete) {
        stepper->discrete = crm_allocate_zeroed(stepper->runtime, 1, sizeof(crm_discrete));
    }
    crm_discrete *step = stepper->discrete;

    if (!step || !begin(step, stepper, state)) {
        return CAROM_ERROR_MEMORY;
    }
    carom_status status = work_out(step, &stepper->events);
    if (status) {
        crm_unmove(step);
        stepper->error = CRM_TOO_MANY_PAIRS;
        return status;
    }
    commit(step, &stepper->events);
    /* Nothing comes to rest in a discrete step, though it may have in a continuous one. */
    if (step->edited && state->circles.count) {
        memset(state->circles.sleep_timer, 0,
               state->circles.count * sizeof *state->circles.sleep_timer);
    }
    return CAROM_OK;
}

static void release_worker(const crm_runtime *runtime, crm_discrete_worker *worker) {
    CRM_RELEASE(runtime, worker->rounded);
    CRM_RELEASE(runtime, worker->undo_log);
    CRM_RELEASE(runtime, worker->near_sides);
    CRM_RELEASE(runtime, worker->disturbed);
    CRM_RELEASE(runtime, worker->gone);
    CRM_RELEASE(runtime, worker->events);
    CRM_RELEASE(runtime, worker->contacts);
    CRM_RELEASE(runtime, worker->tallies);
    CRM_RELEASE(runtime, worker->parts.boxes);
}

void crm_discrete_release(crm_stepper *stepper) {
    const crm_runtime *runtime = stepper->runtime;
    crm_discrete *step = stepper->discrete;
    if (!step) {
        return;
    }
    for (size_t i = 0; i < step->workers.count; i++) {
        release_worker(runtime, &step->workers.items[i]);
    }
    CRM_RELEASE(runtime, step->workers);
    CRM_RELEASE(runtime, step->old_v);
    CRM_RELEASE(runtime, step->poses);
    CRM_RELEASE(runtime, step->visits);
    CRM_RELEASE(runtime, step->wear);
    CRM_RELEASE(runtime, step->earlier_contacts);
    crm_circles_release(runtime, &step->copy);
    CRM_RELEASE(runtime, step->by_rank);
    CRM_RELEASE(runtime, step->fillers);
    crm_sweeps_release(&step->sweeps);
    crm_planner_release(runtime, &step->planner);
    crm_event_sorter_release(runtime, &step->sorter);
    crm_free(runtime, step);
    stepper->discrete = NULL;
}
