/* A world's life, errors, runtime and settings. */
#include "world/world.h"

#include "world/check.h"

carom_world *crm_world_blank(const crm_runtime *runtime) {
    carom_world *world = crm_allocate_zeroed(runtime, 1, sizeof *world);
    if (world) {
        world->runtime = *runtime;
        world->stepper.runtime = &world->runtime;
        world->stepper.recorded = CAROM_EVENT_ALL;
        world->stepper.edited = true;
        crm_fail(world, CAROM_OK, carom_status_text(CAROM_OK));
    }
    return world;
}

static const char *take_settings(carom_settings *whole, const carom_settings *settings,
                                 size_t materials) {
    if (!CRM_TAKE(carom_settings_init, *whole, settings)) {
        return CRM_UNFILLED(settings);
    }
    whole->cascade = whole->cascade != 0;
    whole->sleeping = whole->sleeping != 0;
    whole->contact_events = whole->contact_events != 0;
    whole->reserved = 0;
    return crm_check_settings(whole, materials);
}

const char *carom_settings_check(const carom_settings *settings) {
    carom_settings whole;
    return settings ? take_settings(&whole, settings, CAROM_MAX_MATERIALS) : NULL;
}

static carom_status furnish(carom_world *world, const carom_settings *settings) {
    CAROM_DECLARE(carom_material, material);
    CAROM_DECLARE(carom_kind, kind);
    carom_settings_init(&world->state.settings, sizeof world->state.settings);

    carom_status status = carom_world_add_material(world, &material, NULL);
    if (status == CAROM_OK) {
        status = carom_world_add_kind(world, &kind, NULL);
    }
    return status == CAROM_OK && settings ? carom_world_set_settings(world, settings) : status;
}

carom_status carom_world_create(carom_world **world, const carom_settings *settings,
                                const carom_runtime *runtime) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    *world = NULL;
    crm_runtime resolved;
    if (crm_runtime_resolve(&resolved, runtime)) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_world *made = crm_world_blank(&resolved);
    carom_status status = made ? furnish(made, settings) : CAROM_ERROR_MEMORY;
    if (status == CAROM_OK) {
        *world = made;
    } else {
        carom_world_destroy(made);
    }
    return status;
}

static void release_state(const crm_runtime *runtime, crm_state *state) {
    CRM_RELEASE(runtime, state->materials);
    CRM_RELEASE(runtime, state->kinds);
    CRM_RELEASE(runtime, state->touch);
    CRM_RELEASE(runtime, state->attractors);
    CRM_RELEASE(runtime, state->presses);
    CRM_RELEASE(runtime, state->contacts);
    crm_circles_release(runtime, &state->circles);
    crm_fixtures_release(runtime, &state->fixtures);
}

void carom_world_destroy(carom_world *world) {
    if (!world) {
        return;
    }
    const crm_runtime runtime = world->runtime;
    carom_world_destroy(world->future);
    crm_stepper_release(&world->stepper);
    release_state(&runtime, &world->state);
    crm_search_release(&runtime, &world->search);
    crm_event_log_release(&runtime, &world->older_events);
    crm_free(&runtime, world->attachment.items);
    crm_free(&runtime, world->to_wake.places.items);
    crm_free(&runtime, world->path_points.items);
    crm_event_log_release(&runtime, &world->path_events);
    crm_free(&runtime, world->plan.items);
    crm_free(&runtime, world);
}

const char *carom_world_error(const carom_world *world) {
    return world ? world->error : "the world is NULL";
}

int64_t carom_world_error_index(const carom_world *world) {
    return world ? world->error_index : CAROM_NONE;
}

void crm_world_catch_up(carom_world *world) {
    if (crm_wake_listed(&world->to_wake, &world->state)) {
        world->stepper.edited = true;
    }
}

carom_status carom_world_get_runtime(carom_world *world, carom_runtime *runtime) {
    return world ? CRM_GIVE(world, runtime, runtime, world->runtime.asked) : CAROM_ERROR_ARGUMENT;
}

carom_status carom_world_set_runtime(carom_world *world, const carom_runtime *runtime) {
    crm_runtime resolved;
    const char *fault = crm_runtime_resolve(&resolved, runtime);
    if (!world || fault) {
        return crm_refuse(world, fault);
    }
    resolved.asked.reallocate = world->runtime.asked.reallocate;
    resolved.asked.memory_context = world->runtime.asked.memory_context;
    world->runtime = resolved;
    crm_circles_edited(world);
    return CAROM_OK;
}

carom_status carom_world_get_settings(carom_world *world, carom_settings *settings) {
    return world ? CRM_GIVE(world, settings, settings, world->state.settings)
                 : CAROM_ERROR_ARGUMENT;
}

static bool same_vec(vec a, vec b) {
    return a.x == b.x && a.y == b.y;
}

static bool same_bounds(const carom_settings *a, const carom_settings *b) {
    return same_vec(a->min, b->min) && same_vec(a->max, b->max) &&
           memcmp(a->sides, b->sides, sizeof a->sides) == 0 &&
           a->bounds_material == b->bounds_material;
}

static bool same_medium(const carom_settings *a, const carom_settings *b) {
    return same_vec(a->gravity, b->gravity) && a->drag == b->drag && same_vec(a->wind, b->wind) &&
           a->drag_exponent == b->drag_exponent && a->temperature == b->temperature &&
           a->floor.g == b->floor.g && a->floor.sliding == b->floor.sliding &&
           a->floor.rolling == b->floor.rolling && a->floor.spinning == b->floor.spinning;
}

/* Whether circles that are at rest under one would be so under the other. */
static bool same_rest(const carom_settings *a, const carom_settings *b) {
    return same_bounds(a, b) && same_medium(a, b) && a->stepping == b->stepping &&
           a->solid == b->solid && a->sleeping == b->sleeping && a->on_touch == b->on_touch &&
           a->surface_tension == b->surface_tension;
}

static void wrap_circles(crm_state *state) {
    for (size_t slot = 0; slot < state->circles.count; slot++) {
        state->circles.at[slot] = crm_wrap(&state->settings, state->circles.at[slot]);
    }
}

carom_status carom_world_set_settings(carom_world *world, const carom_settings *settings) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    crm_state *state = &world->state;
    carom_settings whole;
    const char *fault = take_settings(&whole, settings, state->materials.count);
    fault = fault ? fault : crm_check_stepping(whole.stepping, state->fixtures.features.set);
    for (size_t i = 0; !fault && i < state->fixtures.movers.count; i++) {
        fault = crm_check_period(state->fixtures.movers.items[i]->def.motion, whole.dt);
    }
    if (fault) {
        return crm_refuse(world, fault);
    }
    bool new_bounds = !same_bounds(&whole, &state->settings);
    if (new_bounds && !crm_fixtures_set_walls(&world->runtime, &state->fixtures, &whole)) {
        return crm_no_memory(world);
    }
    if (whole.dt != state->settings.dt) {
        state->epoch_time = crm_now(state);
        state->epoch_steps = state->steps;
    }
    world->to_wake.everything |= !same_rest(&whole, &state->settings);
    world->stepper.edited = true;
    if (whole.solid != state->settings.solid && state->circles.roll) {
        memset(state->circles.roll, 0, state->circles.count * sizeof(vec));
    }
    state->settings = whole;
    if (new_bounds) {
        wrap_circles(state);
        crm_circles_edited(world);
        world->future_has_fixtures = false;
    }
    return CAROM_OK;
}
