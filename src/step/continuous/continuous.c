/* The continuous step: survey, run the busy groups, commit. */
#include "base/maths.h"
#include "step/continuous/plan.h"
#include "step/continuous/run.h"
#include "step/merge.h"
#include "step/reorder.h"

enum {
    WORTH_ORDERING = 4096, /* fewer circles than this fit the cache in any order */
    STEPS_IN_ORDER = 64,
    RADII_SAMPLED = 32
};

static crm_continuous *get_plan(crm_stepper *stepper) {
    const crm_runtime *runtime = stepper->runtime;
    if (!stepper->continuous) {
        stepper->continuous = crm_allocate_zeroed(runtime, 1, sizeof(crm_continuous));
    }
    crm_continuous *plan = stepper->continuous;
    if (!plan) {
        return NULL;
    }
    plan->runtime = runtime;
    plan->index = plan->index ? plan->index : crm_index_create(runtime);
    return plan->index ? plan : NULL;
}

static bool hire_workers(crm_continuous *plan) {
    while (plan->workers.count < (size_t)plan->runtime->threads) {
        if (!CRM_PUSH(plan->runtime, plan->workers, (crm_worker){0})) {
            return false;
        }
    }
    for (size_t i = 0; i < plan->workers.count; i++) {
        crm_worker *worker = &plan->workers.items[i];
        crm_outcome *outcome = &worker->group.outcome;
        worker->group.setting = &plan->setting;
        worker->group.runtime = plan->runtime;
        worker->group.failed = worker->crowded = false;
        worker->suspects.count = worker->looked_at = 0;
        outcome->results.count = outcome->reborn.count = outcome->ties.count =
            outcome->events.count = 0;
        outcome->tallies.count = outcome->strays.count = outcome->flippers.count = 0;
    }
    return true;
}

static void set_scene(crm_continuous *plan, const crm_stepper *stepper, crm_state *state) {
    const carom_settings *settings = &state->settings;
    crm_setting *setting = &plan->setting;
    plan->state = state;
    *setting =
        (crm_setting){.runtime = plan->runtime,
                      .state = state,
                      .sweeper = crm_sweeper_for(plan->runtime),
                      .recorded = stepper->recorded,
                      .start = crm_now(state),
                      .dt = settings->dt,
                      .decay = settings->drag == 0 ? 1 : crm_exp(-settings->drag * settings->dt),
                      .per_inertia = settings->solid == CAROM_SOLID_SPHERE ? 2.5 : 2,
                      .period = crm_period(settings)};
    for (size_t i = 0; i < state->materials.count; i++) {
        setting->rolling |= state->materials.items[i].rolling > 0;
    }
    for (int side = 0; side < 4; side++) {
        setting->edged |= settings->sides[side] >= CAROM_BOUND_OPEN;
    }
}

/* Slots and the fixtures' grid are caches: these change the speed alone. */
static bool tune_caches(crm_continuous *plan) {
    crm_circles *all = &plan->state->circles;
    if (all->count >= WORTH_ORDERING &&
        (++plan->steps_in_order > STEPS_IN_ORDER || all->count > plan->count_in_order * 5 / 4)) {
        if (!crm_reorder(plan->runtime, all, &plan->reorder_scratch)) {
            return false;
        }
        plan->steps_in_order = 0;
        plan->count_in_order = all->count;
    }
    if (all->count && plan->state->fixtures.all.count) {
        size_t samples = all->count < RADII_SAMPLED ? all->count : RADII_SAMPLED;
        double sum = 0;
        for (size_t i = 0; i < samples; i++) {
            sum += all->r[i * (all->count / samples)];
        }
        crm_fixtures_suit(&plan->state->fixtures, 4 * sum / (double)samples);
    }
    return crm_fixtures_refresh(plan->runtime, &plan->state->fixtures, plan->setting.dt);
}

/* A world that sleeps costs one look at each circle and tie. */
static bool sleeps_on(const crm_state *state) {
    const crm_circles *all = &state->circles;
    if (!state->settings.sleeping || state->fixtures.movers.count) {
        return false;
    }
    for (size_t slot = 0; slot < all->count; slot++) {
        if (all->calm[slot] < CRM_ASLEEP) {
            return false;
        }
    }
    for (size_t i = 0; i < state->ties.count; i++) {
        const crm_tie *tie = &state->ties.items[i];
        uint32_t slot = all->slots.items[tie->rank];
        if (slot == CRM_NO_SLOT ||
            (tie->type == CRM_TIE_CIRCLE ? all->slots.items[tie->other] == CRM_NO_SLOT
                                         : !crm_tie_fixture(state, tie, all->extras[slot].kind))) {
            return false;
        }
    }
    return true;
}

static carom_status finish(crm_continuous *plan, crm_stepper *stepper) {
    carom_status status = crm_run_rounds(plan);
    if (status == CAROM_ERROR_LIMIT) {
        stepper->error = "too many circles overlap: thousands lie on one spot";
    }
    return status == CAROM_OK && !crm_commit(plan, stepper) ? CAROM_ERROR_MEMORY : status;
}

static carom_status merge_then_finish(crm_continuous *plan, crm_stepper *stepper) {
    crm_counts counts = plan->state->counts;
    size_t events = stepper->events.count;
    carom_status status = crm_merge_all(stepper, plan->state, plan->setting.start);
    status = status == CAROM_OK ? crm_survey(plan) : status;
    status = status == CAROM_OK ? finish(plan, stepper) : status;
    if (status != CAROM_OK) {
        crm_merges_undo(stepper, plan->state);
        plan->state->counts = counts;
        stepper->events.count = events;
    }
    return status;
}

carom_status crm_step_continuous(crm_stepper *stepper, crm_state *state) {
    if (sleeps_on(state)) {
        return CAROM_OK;
    }
    crm_continuous *plan = get_plan(stepper);
    if (!plan || !hire_workers(plan)) {
        return CAROM_ERROR_MEMORY;
    }
    set_scene(plan, stepper, state);
    carom_status status = tune_caches(plan) ? crm_survey(plan) : CAROM_ERROR_MEMORY;
    if (status != CAROM_OK) {
        return status;
    }
    return crm_survey_found_merges(plan) ? merge_then_finish(plan, stepper) : finish(plan, stepper);
}

void crm_continuous_release(crm_stepper *stepper) {
    crm_continuous *plan = stepper->continuous;
    if (!plan) {
        return;
    }
    const crm_runtime *runtime = stepper->runtime;
    for (size_t i = 0; i < plan->workers.count; i++) {
        crm_worker *worker = &plan->workers.items[i];
        worker->group.runtime = runtime;
        crm_group_release(&worker->group);
        CRM_RELEASE(runtime, worker->busy);
        CRM_RELEASE(runtime, worker->inner);
        CRM_RELEASE(runtime, worker->outer);
        CRM_RELEASE(runtime, worker->members);
        CRM_RELEASE(runtime, worker->found);
        CRM_RELEASE(runtime, worker->suspects);
    }
    if (plan->index) {
        crm_index_destroy(plan->index);
    }
    void *blocks[] = {plan->workers.items,
                      plan->reorder_scratch.items,
                      plan->reach_at.items,
                      plan->reach.items,
                      plan->scenery.items,
                      plan->flags.items,
                      plan->nodes.items,
                      plan->pairs.items,
                      plan->heat.items,
                      plan->next_pair.items,
                      plan->deferred.items,
                      plan->runs.items,
                      plan->suspects.items,
                      plan->exits.items,
                      plan->ties.items,
                      (void *)plan->spans.items,
                      plan->keys.items,
                      plan->sorted.items,
                      plan};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(runtime, blocks[i]);
    }
    stepper->continuous = NULL;
}
