#include "step/merging/planner.h"

#include "step/dynamics/merge.h"

enum {
    GRAIN = 128,
    AHEAD = 6 /* merges between a prefetch and its use */
};

carom_status crm_plan(crm_planner *planner, int32_t order, bool cascade,
                      const crm_pairs *touching) {
    crm_overlay *overlay = &planner->overlay;
    if (!cascade && order != CAROM_ORDER_BEST) {
        return crm_greedy_round(&planner->greedy, overlay, order, touching, &planner->merges)
                   ? CAROM_OK
                   : CAROM_ERROR_MEMORY;
    }
    carom_status status =
        order == CAROM_ORDER_BEST
            ? crm_best_cascade(&planner->best, &planner->greedy, overlay, touching)
            : crm_greedy_cascade(&planner->greedy, overlay, order, touching);
    crm_overlay_unmark(overlay);
    if (status || !CRM_RESIZE(overlay->runtime, planner->merges, overlay->nodes.count)) {
        return status ? status : CAROM_ERROR_MEMORY;
    }
    for (size_t i = 0; i < overlay->nodes.count; i++) {
        planner->merges.items[i] =
            (carom_pair){overlay->nodes.items[i].slot, overlay->nodes.items[i].other};
    }
    return CAROM_OK;
}

/* The circle that keeps its id (side 0) or the one that it absorbs (side 1), just before a merge.
 */
static crm_circle before_merge(const crm_planner *planner, size_t number, int side) {
    const crm_overlay *overlay = &planner->overlay;
    carom_pair pair = planner->merges.items[number];
    uint32_t child = overlay->nodes.count ? overlay->nodes.items[number].children[side] : 0;
    return child ? overlay->nodes.items[child - 1].circle
                 : crm_circles_get(&overlay->state->circles, side ? pair.b : pair.a);
}

bool crm_plan_events(const crm_planner *planner, double time, crm_events *events) {
    const crm_overlay *overlay = &planner->overlay;
    if (!CRM_RESERVE(overlay->runtime, *events, events->count + planner->merges.count)) {
        return false;
    }
    for (size_t i = 0; i < planner->merges.count; i++) {
        crm_circle a = before_merge(planner, i, 0);
        crm_circle b = before_merge(planner, i, 1);
        crm_circle merged = crm_merged(overlay->state, &a, &b);
        events->items[events->count++] =
            (crm_full_event){crm_merge_event(overlay->state, &a, &b, &merged, time), merged.v};
    }
    return true;
}

typedef struct merge_job {
    const crm_pairs *merges;
    crm_state *state;
} merge_job;

static void apply_round(void *data, crm_range range) {
    const merge_job *job = data;
    const carom_pair *merges = job->merges->items;
    crm_circles *all = &job->state->circles;
    for (size_t i = range.first; i < range.end; i++) {
        if (i + AHEAD < range.end) {
            crm_prefetch_circle(all, merges[i + AHEAD].a);
            crm_prefetch_circle(all, merges[i + AHEAD].b);
        }
        crm_circle a = crm_circles_get(all, merges[i].a);
        crm_circle b = crm_circles_get(all, merges[i].b);
        crm_circle merged = crm_merged(job->state, &a, &b);
        crm_circles_put(all, merges[i].a, &merged);
    }
}

void crm_plan_apply(const crm_planner *planner, crm_state *state) {
    const crm_overlay *overlay = &planner->overlay;
    if (!overlay->nodes.count) {
        crm_parallel_for(overlay->runtime, apply_round, &(merge_job){&planner->merges, state},
                         planner->merges.count, GRAIN);
    }
    for (size_t i = 0; i < overlay->nodes.count; i++) {
        crm_circles_put(&state->circles, overlay->nodes.items[i].slot,
                        &overlay->nodes.items[i].circle);
    }
    state->counts.merges += (int64_t)planner->merges.count;
}

void crm_planner_release(const crm_runtime *runtime, crm_planner *planner) {
    CRM_RELEASE(runtime, planner->merges);
    crm_overlay_release(runtime, &planner->overlay);
    crm_greedy_release(runtime, &planner->greedy);
    crm_best_release(runtime, &planner->best);
}
