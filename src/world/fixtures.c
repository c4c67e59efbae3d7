#include "step/dynamics/motion.h"
#include "world/check.h"
#include "world/world.h"

/* A definition, with the whole motion and zone that it points to. */
typedef struct definition {
    carom_fixture fixture;
    carom_motion motion;
    carom_zone zone;
} definition;

/* Sets *taken to `whole`, or to NULL if there is to be no motion. */
static const char *take_motion(carom_motion *whole, const carom_motion *motion,
                               const carom_motion **taken) {
    if (!CRM_TAKE(carom_motion_init, *whole, motion) && motion) {
        return CRM_UNFILLED(motion);
    }
    *taken = whole->type == CAROM_MOTION_NONE ? NULL : whole;
    const char *fault = crm_check_motion(whole);
    if (!fault && !*taken &&
        (!vec_is_zero(whole->velocity) || whole->spin != 0 || !vec_is_zero(whole->amplitude))) {
        return "type must be set for a motion with a velocity, a spin or an amplitude";
    }
    return fault;
}

/* Sets *taken to `whole`, or to NULL if there is to be no zone. */
static const char *take_zone(carom_zone *whole, const carom_zone *zone, const carom_zone **taken) {
    if (!CRM_TAKE(carom_zone_init, *whole, zone) && zone) {
        return CRM_UNFILLED(zone);
    }
    whole->reserved = 0;
    *taken = zone ? whole : NULL;
    return NULL;
}

static carom_status take_fixture(carom_world *world, definition *whole,
                                 const carom_fixture *fixture) {
    carom_fixture *def = &whole->fixture;
    if (!world || !CRM_TAKE(carom_fixture_init, *def, fixture)) {
        return crm_refuse(world, CRM_UNFILLED(fixture));
    }
    if (!crm_shape_has_points(def->shape)) {
        def->points = NULL;
        def->point_count = 0;
    }
    def->closed = def->closed != 0;
    def->enabled = def->enabled != 0;
    def->reserved = 0;
    const char *fault = take_motion(&whole->motion, def->motion, &def->motion);
    fault = fault ? fault : take_zone(&whole->zone, def->zone, &def->zone);
    fault = fault ? fault : crm_check_fixture(&world->state, def);
    return fault ? crm_refuse(world, fault) : CAROM_OK;
}

carom_status crm_world_find_fixture(carom_world *world, carom_id id, crm_fixture **fixture) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    *fixture = id < 0 ? NULL : crm_fixtures_find(&world->state.fixtures, id);
    return *fixture ? CAROM_OK
                    : crm_fail(world, CAROM_ERROR_NOT_FOUND, "there is no fixture with this id");
}

/* Finds a fixture, and all the memory that changing it in place takes. */
static carom_status find_to_edit(carom_world *world, carom_id id, crm_fixture **fixture) {
    carom_status status = crm_world_find_fixture(world, id, fixture);
    if (status == CAROM_OK && !crm_wake_list_reserve(&world->runtime, &world->to_wake)) {
        return crm_no_memory(world);
    }
    return status;
}

static void wake_near(carom_world *world, const crm_fixture *fixture) {
    crm_wake_list_add(&world->to_wake, &world->state, fixture);
    world->future_has_fixtures = false;
}

static void finish_edit(carom_world *world, crm_fixture *fixture) {
    crm_fixtures_changed(&world->state.fixtures, fixture);
    wake_near(world, fixture);
}

/* Puts a fixture that has just begun to oscillate at the clock's phase. */
static void take_phase(const carom_world *world, crm_fixture *fixture, vec displaced) {
    if (fixture->motion.type == CAROM_MOTION_OSCILLATING) {
        vec shift = vec_sub(crm_oscillation(&fixture->motion, crm_now(&world->state)), displaced);
        crm_fixture_place(fixture, vec_add(fixture->leg.offset, shift), fixture->leg.angle);
    }
}

/* `old` is the fixture that it replaces, or NULL. */
static carom_status install(carom_world *world, const carom_fixture *def, carom_id id,
                            const crm_fixture *old) {
    const crm_runtime *runtime = &world->runtime;
    crm_fixture *made =
        crm_wake_list_reserve(runtime, &world->to_wake) ? crm_fixture_make(runtime, def, id) : NULL;
    if (!made) {
        return crm_no_memory(world);
    }
    if (world->state.fixtures.fitted_arcs - crm_fitted_arcs(old) + crm_fitted_arcs(made) >
        CAROM_MAX_FITTED_ARCS) {
        crm_free(runtime, made);
        return crm_fail(world, CAROM_ERROR_LIMIT,
                        "a world's ellipses and curves may take at most 10000000 arcs");
    }
    take_phase(world, made, (vec){0, 0});
    size_t to_wake = world->to_wake.places.count;
    if (old) {
        made->hits = old->hits;
        made->enters = old->enters;
        made->exits = old->exits;
        wake_near(world, old);
    }
    if (!crm_fixtures_put(runtime, &world->state.fixtures, made)) {
        world->to_wake.places.count = to_wake;
        crm_free(runtime, made);
        return crm_no_memory(world);
    }
    wake_near(world, made);
    return CAROM_OK;
}

carom_status carom_world_add_fixture(carom_world *world, const carom_fixture *fixture,
                                     carom_id *id) {
    definition whole;
    carom_status status = take_fixture(world, &whole, fixture);
    if (status != CAROM_OK) {
        return status;
    }
    crm_fixtures *fixtures = &world->state.fixtures;
    if (fixtures->all.count == CAROM_MAX_FIXTURES) {
        return crm_fail(world, CAROM_ERROR_LIMIT, "a world holds at most 10000000 fixtures");
    }
    carom_id next = fixtures->next_id;
    status = install(world, &whole.fixture, next, NULL);
    if (status == CAROM_OK) {
        fixtures->next_id = next + 1;
        if (id) {
            *id = next;
        }
    }
    return status;
}

carom_status carom_world_get_fixture(carom_world *world, carom_id id, carom_fixture *fixture) {
    crm_fixture *kept = NULL;
    carom_status status = crm_world_find_fixture(world, id, &kept);
    return status == CAROM_OK ? CRM_GIVE(world, fixture, fixture, kept->def) : status;
}

carom_status carom_world_set_fixture(carom_world *world, carom_id id,
                                     const carom_fixture *fixture) {
    crm_fixture *old = NULL;
    definition whole;
    carom_status status = crm_world_find_fixture(world, id, &old);
    if (status == CAROM_OK) {
        status = take_fixture(world, &whole, fixture);
    }
    return status == CAROM_OK ? install(world, &whole.fixture, id, old) : status;
}

carom_status carom_world_get_fixture_state(carom_world *world, carom_id id,
                                           carom_fixture_state *state) {
    crm_fixture *kept = NULL;
    carom_status status = crm_world_find_fixture(world, id, &kept);
    if (status != CAROM_OK) {
        return status;
    }
    crm_leg leg = kept->def.motion ? crm_course_first(&world->state, kept).leg : kept->leg;
    carom_fixture_state whole = {.enabled = kept->def.enabled,
                                 .pivot = leg.pivot,
                                 .offset = leg.offset,
                                 .angle = leg.angle,
                                 .velocity = leg.velocity,
                                 .spin = leg.spin,
                                 .hits = kept->hits,
                                 .enters = kept->enters,
                                 .exits = kept->exits,
                                 .hits_left =
                                     kept->def.breaks_after ? kept->hits_left : CAROM_NONE};
    return CRM_GIVE(world, fixture_state, state, whole);
}

carom_status carom_world_enable_fixture(carom_world *world, carom_id id, int32_t enabled) {
    crm_fixture *fixture = NULL;
    carom_status status = find_to_edit(world, id, &fixture);
    if (status == CAROM_OK && fixture->def.enabled != (enabled != 0)) {
        wake_near(world, fixture);
        fixture->def.enabled = enabled != 0;
        fixture->hits_left = enabled ? fixture->def.breaks_after : fixture->hits_left;
        finish_edit(world, fixture);
    }
    return status;
}

static carom_status find_to_pose(carom_world *world, carom_id id, vec offset, double angle,
                                 crm_fixture **fixture) {
    if (!crm_bounded_vec(offset) || !crm_bounded(angle)) {
        return crm_refuse(world, crm_bounded(angle) ? "offset" CRM_BOUNDED : "angle" CRM_BOUNDED);
    }
    return find_to_edit(world, id, fixture);
}

carom_status carom_world_place_fixture(carom_world *world, carom_id id, double offset_x,
                                       double offset_y, double angle) {
    vec offset = {offset_x, offset_y};
    crm_fixture *fixture = NULL;
    carom_status status = find_to_pose(world, id, offset, angle, &fixture);
    if (status == CAROM_OK &&
        (angle != fixture->leg.angle || !vec_is_zero(vec_sub(offset, fixture->leg.offset)))) {
        wake_near(world, fixture);
        crm_fixture_place(fixture, offset, angle);
        finish_edit(world, fixture);
    }
    return status;
}

carom_status carom_world_get_fixture_motion(carom_world *world, carom_id id, carom_motion *motion) {
    crm_fixture *kept = NULL;
    carom_status status = crm_world_find_fixture(world, id, &kept);
    if (status != CAROM_OK) {
        return status;
    }
    CAROM_DECLARE(carom_motion, whole);
    if (kept->def.motion) {
        whole = *kept->def.motion;
    }
    return CRM_GIVE(world, motion, motion, whole);
}

carom_status carom_world_set_fixture_motion(carom_world *world, carom_id id,
                                            const carom_motion *motion) {
    carom_motion whole;
    const char *fault = take_motion(&whole, motion, &motion);
    if (fault) {
        return crm_refuse(world, fault);
    }
    crm_fixture *fixture = NULL;
    carom_status status = find_to_edit(world, id, &fixture);
    if (status != CAROM_OK) {
        return status;
    }
    carom_fixture def = fixture->def;
    def.motion = motion;
    fault = crm_check_effects(&world->state, &def);
    if (fault) {
        return crm_refuse(world, fault);
    }
    vec displaced = crm_oscillation(fixture->def.motion, crm_now(&world->state));
    wake_near(world, fixture);
    crm_fixture_set_motion(fixture, motion);
    take_phase(world, fixture, displaced);
    finish_edit(world, fixture);
    return CAROM_OK;
}

carom_status carom_world_sweep_fixture(carom_world *world, carom_id id, double offset_x,
                                       double offset_y, double angle) {
    vec offset = {offset_x, offset_y};
    crm_fixture *fixture = NULL;
    carom_status status = find_to_pose(world, id, offset, angle, &fixture);
    if (status != CAROM_OK) {
        return status;
    }
    const crm_state *state = &world->state;
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.pivot = fixture->leg.pivot;
    motion.start = crm_now(state);
    motion.until = crm_time_at(state, state->steps + 1);
    /* The clock's rounding can make either the shorter. */
    double time = lesser(state->settings.dt, motion.until - motion.start);
    motion.velocity = vec_scale(vec_sub(offset, fixture->leg.offset), 1 / time);
    motion.spin = (angle - fixture->leg.angle) / time;
    return carom_world_set_fixture_motion(world, id, &motion);
}

carom_status carom_world_get_fixture_zone(carom_world *world, carom_id id, carom_zone *zone) {
    crm_fixture *kept = NULL;
    carom_status status = crm_world_find_fixture(world, id, &kept);
    if (status != CAROM_OK) {
        return status;
    }
    CAROM_DECLARE(carom_zone, whole);
    if (kept->def.zone) {
        whole = *kept->def.zone;
    }
    return CRM_GIVE(world, zone, zone, whole);
}

carom_status carom_world_set_fixture_zone(carom_world *world, carom_id id, const carom_zone *zone) {
    crm_fixture *fixture = NULL;
    carom_status status = find_to_edit(world, id, &fixture);
    if (status != CAROM_OK) {
        return status;
    }
    carom_zone whole;
    carom_fixture def = fixture->def;
    const char *fault = take_zone(&whole, zone, &def.zone);
    fault = fault ? fault : crm_check_effects(&world->state, &def);
    if (fault) {
        return crm_refuse(world, fault);
    }
    crm_fixture_set_zone(fixture, def.zone);
    finish_edit(world, fixture);
    return CAROM_OK;
}

carom_status carom_world_remove_fixture(carom_world *world, carom_id id) {
    crm_fixture *fixture = NULL;
    carom_status status = find_to_edit(world, id, &fixture);
    if (status != CAROM_OK) {
        return status;
    }
    status = world->removal_hook ? world->removal_hook(world->removal_context, id) : CAROM_OK;
    if (status != CAROM_OK) {
        return crm_fail(world, status, carom_status_text(status));
    }
    wake_near(world, fixture);
    crm_fixtures_remove(&world->runtime, &world->state.fixtures, fixture);
    return CAROM_OK;
}

carom_status carom_world_set_removal_hook(carom_world *world, carom_removal_hook hook,
                                          void *context) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    world->removal_hook = hook;
    world->removal_context = context;
    return CAROM_OK;
}

int64_t carom_world_fixture_count(const carom_world *world) {
    return world ? (int64_t)world->state.fixtures.all.count : 0;
}

carom_id carom_world_next_fixture(const carom_world *world, carom_id from) {
    if (!world) {
        return CAROM_NONE;
    }
    const crm_fixtures *fixtures = &world->state.fixtures;
    size_t place = crm_fixtures_seek(fixtures, from);
    return place < fixtures->all.count ? fixtures->all.items[place]->id : CAROM_NONE;
}
