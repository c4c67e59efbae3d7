/* The continuous step. docs/solver.md explains each stage.
 *
 *   1. Broad phase: bound each circle's path, and find the pairs.    step/neighbours
 *   2. Merge the circles that touch already.                         step/merging
 *   3. Sort the circles into islands, and run the busy ones:         islands
 *        impacts, crossings and merges, each at its own moment;      events
 *        resting contact, by substeps.                               contacts
 *   4. Move all other circles, and commit.                           free_flight.c, commit.c */
#include "step/continuous/commit.h"
#include "step/dynamics/impact_rule.h"
#include "step/dynamics/merge.h"
#include "step/neighbours/reorder.h"

enum {
    WORTH_ORDERING = 4096, /* fewer circles than this fit the cache in any order */
    STEPS_IN_ORDER = 64,
    RADII_SAMPLED = 32
};

/* The stages' memory. Nothing in it decides a later step's result. */
typedef struct crm_continuous {
    crm_context context;
    crm_broad_phase broad;
    crm_schedule schedule;
    crm_committer commit;
    crm_bytes reorder_scratch;
    size_t steps_in_order, count_in_order;
} crm_continuous;

/* The part of the plane that is clear of the sides with this bound. */
static crm_box clear_of(const carom_settings *settings, int32_t bound) {
    const int32_t *sides = settings->sides;
    return (crm_box){{sides[CAROM_SIDE_XMIN] == bound ? settings->min.x : -INFINITY,
                      sides[CAROM_SIDE_YMIN] == bound ? settings->min.y : -INFINITY},
                     {sides[CAROM_SIDE_XMAX] == bound ? settings->max.x : INFINITY,
                      sides[CAROM_SIDE_YMAX] == bound ? settings->max.y : INFINITY}};
}

static crm_context context_of(const crm_stepper *stepper, const crm_state *state) {
    const carom_settings *settings = &state->settings;
    crm_context context = {.runtime = stepper->runtime,
                           .state = state,
                           .field = crm_field_of(state),
                           .recorded = stepper->recorded,
                           .start = crm_now(state),
                           .dt = settings->dt,
                           .per_inertia = crm_per_inertia(settings),
                           .period = crm_period(settings),
                           .unwalled = clear_of(settings, CAROM_BOUND_WALL),
                           .kept = clear_of(settings, CAROM_BOUND_OPEN)};
    context.features = stepper->features;
    context.varied = stepper->features & CRM_USES_MEDIUM;
    context.grows = stepper->features & CRM_USES_GROWTH;
    context.has_media = context.varied || context.grows;
    context.turns = state->circles.angle;
    if (context.varied) {
        context.field.drag = CRM_NO_DRAG;
        context.field.drags = false;
    }
    context.free_field = crm_field_in_one_span(context.field);
    context.wraps = !vec_is_zero(context.period);
    context.least_period = lesser(context.period.x > 0 ? context.period.x : INFINITY,
                                  context.period.y > 0 ? context.period.y : INFINITY);
    for (size_t i = 0; i < state->materials.count; i++) {
        context.rolling |= state->materials.items[i].rolling > 0;
    }
    for (int side = 0; side < 4; side++) {
        context.open |= settings->sides[side] == CAROM_BOUND_OPEN;
    }
    return context;
}

/* Slots and the fixtures' grid are caches: these change the speed alone. */
static bool tune_caches(crm_continuous *step, crm_state *state) {
    const crm_runtime *runtime = step->context.runtime;
    crm_circles *all = &state->circles;
    if (all->count >= WORTH_ORDERING &&
        (++step->steps_in_order > STEPS_IN_ORDER || all->count > step->count_in_order * 5 / 4)) {
        if (!crm_reorder(runtime, all, &step->reorder_scratch)) {
            return false;
        }
        step->steps_in_order = 0;
        step->count_in_order = all->count;
    }
    if (all->count && state->fixtures.all.count) {
        size_t samples = all->count < RADII_SAMPLED ? all->count : RADII_SAMPLED;
        double sum = 0;
        for (size_t i = 0; i < samples; i++) {
            sum += all->r[i * (all->count / samples)];
        }
        crm_fixtures_suit(&state->fixtures, 4 * sum / (double)samples);
    }
    return crm_fixtures_refresh(runtime, &state->fixtures, step->context.dt);
}

/* A world that sleeps costs one look at each circle and cached contact. */
static bool sleeps_on(const crm_state *state) {
    const crm_circles *all = &state->circles;
    if (!state->settings.sleeping || state->fixtures.movers.count) {
        return false;
    }
    for (size_t slot = 0; slot < all->count; slot++) {
        if (all->sleep_timer[slot] < CRM_ASLEEP) {
            return false;
        }
    }
    for (size_t i = 0; i < state->contacts.count; i++) {
        const crm_cached_contact *contact = &state->contacts.items[i];
        uint32_t slot = all->slots.items[contact->rank];
        if (slot == CRM_NO_SLOT ||
            (crm_contact_joins_circles(contact)
                 ? all->slots.items[contact->other] == CRM_NO_SLOT
                 : !crm_contact_fixture(state, contact, all->extras[slot].kind))) {
            return false;
        }
    }
    return true;
}

/* Contacts go on bearing their load while they sleep. */
static void add_sleepers_virial(crm_state *state) {
    const crm_circles *all = &state->circles;
    double sum = 0;
    for (size_t i = 0; i < state->contacts.count; i++) {
        const crm_cached_contact *contact = &state->contacts.items[i];
        uint32_t slot = all->slots.items[contact->rank];
        if (contact->type == CRM_CONTACT_CIRCLE && all->sleep_timer[slot] >= CRM_ASLEEP) {
            sum += contact->force * (all->r[slot] + all->r[all->slots.items[contact->other]]);
        }
    }
    state->counts.virial += sum * state->settings.dt;
}

static carom_status run_and_commit(crm_continuous *step, crm_stepper *stepper, crm_state *state) {
    carom_status status = crm_schedule_run(&step->schedule, &step->broad);
    return status == CAROM_OK && !crm_commit(&step->commit, &step->schedule, stepper, state)
               ? CAROM_ERROR_MEMORY
               : status;
}

static carom_status merge_first(crm_continuous *step, crm_stepper *stepper, crm_state *state) {
    crm_counts counts = state->counts;
    size_t events = stepper->events.count;
    carom_status status = crm_merge_all(stepper, state, step->context.start);
    status = status == CAROM_OK ? crm_broad_phase_run(&step->broad, &state->fixtures) : status;
    status = status == CAROM_OK ? run_and_commit(step, stepper, state) : status;
    if (status != CAROM_OK) {
        crm_merges_undo(stepper, state);
        state->counts = counts;
        stepper->events.count = events;
    }
    return status;
}

carom_status crm_step_continuous(crm_stepper *stepper, crm_state *state) {
    if (sleeps_on(state)) {
        for (size_t slot = 0; state->circles.angle && slot < state->circles.count; slot++) {
            state->circles.angle[slot] += state->circles.spin[slot] * state->settings.dt;
        }
        add_sleepers_virial(state);
        return CAROM_OK;
    }
    if (!stepper->continuous) {
        stepper->continuous = crm_allocate_zeroed(stepper->runtime, 1, sizeof(crm_continuous));
    }
    crm_continuous *step = stepper->continuous;
    if (!step) {
        return CAROM_ERROR_MEMORY;
    }
    step->context = context_of(stepper, state);
    step->broad.context = &step->context;
    carom_status status = tune_caches(step, state)
                              ? crm_broad_phase_run(&step->broad, &state->fixtures)
                              : CAROM_ERROR_MEMORY;
    if (status != CAROM_ERROR_MEMORY && crm_broad_phase_found_merges(&step->broad)) {
        status = merge_first(step, stepper, state);
    } else if (status == CAROM_OK) {
        status = run_and_commit(step, stepper, state);
    }
    if (status == CAROM_OK && step->broad.may_sleep) {
        add_sleepers_virial(state);
    } else if (status == CAROM_ERROR_LIMIT) {
        stepper->error = "too many circles overlap: thousands lie on one spot";
    }
    return status;
}

void crm_continuous_release(crm_stepper *stepper) {
    crm_continuous *step = stepper->continuous;
    if (step) {
        crm_broad_phase_release(stepper->runtime, &step->broad);
        crm_schedule_release(stepper->runtime, &step->schedule);
        crm_committer_release(stepper->runtime, &step->commit);
        CRM_RELEASE(stepper->runtime, step->reorder_scratch);
        crm_free(stepper->runtime, step);
        stepper->continuous = NULL;
    }
}
