/* A whole cascade among circles as they lie, outside a discrete step. */
#include "step/discrete/nearby/touching.h"
#include "step/dynamics/merge.h"
#include "step/merging/event_order.h"
#include "step/merging/planner.h"

#include <stdlib.h>

typedef struct crm_merger {
    crm_sweeps sweeps;
    crm_planner planner;
    crm_event_sorter sorter;
    crm_events events;
    CRM_ARRAY(crm_circle) originals; /* two for each merge: the second one was absorbed */
} crm_merger;

static carom_status plan_cascade(crm_stepper *stepper, const crm_state *state, int32_t order) {
    if (!stepper->merger) {
        stepper->merger = crm_allocate_zeroed(stepper->runtime, 1, sizeof(crm_merger));
    }
    crm_merger *merger = stepper->merger;
    if (!merger) {
        return CAROM_ERROR_MEMORY;
    }
    merger->sweeps.runtime = stepper->runtime;
    merger->originals.count = merger->planner.merges.count = 0;
    if (!state->circles.count) {
        return CAROM_OK;
    }
    crm_touching touching = {0};
    carom_status status = crm_sweeps_search(&merger->sweeps, state, NULL, false);
    if (!status && !(crm_find_touching(&merger->sweeps, state, &touching) &&
                     crm_overlay_begin(&merger->planner.overlay, state, &merger->sweeps))) {
        status = CAROM_ERROR_MEMORY;
    }
    status = status ? status : crm_plan(&merger->planner, order, true, touching.merging);
    if (status == CAROM_ERROR_LIMIT) {
        stepper->error = CRM_TOO_MANY_PAIRS;
    }
    return status;
}

static bool record(crm_stepper *stepper, const crm_state *state, double time) {
    crm_merger *merger = stepper->merger;
    crm_events *events = &merger->events;
    events->count = 0;
    if (!(stepper->recorded & CAROM_EVENT_MERGE)) {
        return true;
    }
    if (!crm_plan_events(&merger->planner, time, events) ||
        !crm_sort_events(stepper->runtime, &merger->sorter, &state->circles,
                         merger->planner.overlay.marks.items, events, 0) ||
        !crm_event_log_make_room(stepper->runtime, &stepper->events, events->count)) {
        return false;
    }
    crm_event_log_append_all(&stepper->events, events);
    return true;
}

carom_status crm_merge_all(crm_stepper *stepper, crm_state *state, double time) {
    carom_status status = plan_cascade(stepper, state, state->settings.merge_order);
    crm_merger *merger = stepper->merger;
    if (status || !merger->planner.merges.count) {
        return status;
    }
    const crm_pairs *merges = &merger->planner.merges;
    crm_circles *all = &state->circles;
    if (!record(stepper, state, time) ||
        !CRM_RESIZE(stepper->runtime, merger->originals, 2 * merges->count)) {
        return CAROM_ERROR_MEMORY;
    }
    crm_circle *originals = merger->originals.items;
    for (size_t i = 0; i < merges->count; i++) {
        originals[2 * i] = crm_circles_get(all, merges->items[i].a);
        originals[2 * i + 1] = crm_circles_get(all, merges->items[i].b);
    }
    crm_plan_apply(&merger->planner, state);
    for (size_t i = 0; i < merges->count; i++) {
        crm_leave_with_sensors(&state->contacts, &originals[2 * i + 1]);
        crm_circles_remove(all, all->slots.items[originals[2 * i + 1].rank]);
    }
    return CAROM_OK;
}

void crm_merges_undo(crm_stepper *stepper, crm_state *state) {
    crm_merger *merger = stepper->merger;
    crm_circles *all = &state->circles;
    while (merger && merger->originals.count) {
        const crm_circle *circle = &merger->originals.items[--merger->originals.count];
        uint32_t *slot = &all->slots.items[circle->rank];
        if (*slot == CRM_NO_SLOT) {
            *slot = (uint32_t)all->count++;
        }
        crm_circles_put(all, *slot, circle);
    }
}

static int by_depth_then_rank(const void *left, const void *right) {
    const crm_merge_node *a = left;
    const crm_merge_node *b = right;
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    return (a->circle.rank > b->circle.rank) - (a->circle.rank < b->circle.rank);
}

carom_status crm_foresee_merges(crm_stepper *stepper, const crm_state *state, int32_t order,
                                crm_merges *merges) {
    carom_status status = plan_cascade(stepper, state, order);
    if (status) {
        return status;
    }
    crm_planner *planner = &stepper->merger->planner;
    if (!CRM_RESIZE(stepper->runtime, *merges, planner->merges.count)) {
        return CAROM_ERROR_MEMORY;
    }
    crm_merge_node *nodes = planner->overlay.nodes.items;
    if (merges->count) {
        qsort(nodes, merges->count, sizeof *nodes, by_depth_then_rank);
    }
    for (size_t i = 0; i < merges->count; i++) {
        merges->items[i] = (carom_merge){crm_circles_id(&state->circles, nodes[i].slot),
                                         crm_circles_id(&state->circles, nodes[i].other),
                                         nodes[i].circle.at, nodes[i].circle.r};
    }
    return CAROM_OK;
}

void crm_merger_release(crm_stepper *stepper) {
    crm_merger *merger = stepper->merger;
    if (merger) {
        crm_sweeps_release(&merger->sweeps);
        crm_planner_release(stepper->runtime, &merger->planner);
        crm_event_sorter_release(stepper->runtime, &merger->sorter);
        CRM_RELEASE(stepper->runtime, merger->originals);
        CRM_RELEASE(stepper->runtime, merger->events);
        crm_free(stepper->runtime, merger);
        stepper->merger = NULL;
    }
}
