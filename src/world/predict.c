/* The coming path of a circle: exactly, by stepping a copy, or in closed form. */
#include "geometry/impact.h"
#include "world/check.h"
#include "world/copy.h"
#include "world/world.h"

static bool renew_future(carom_world *world) {
    crm_world_catch_up(world);
    if (!world->future) {
        world->future = crm_world_blank(&world->runtime);
    }
    carom_world *future = world->future;
    if (!future) {
        return false;
    }
    future->runtime = world->runtime;
    crm_circles_edited(future);
    /* A step can break fixtures, and the copy's are then no longer the world's. */
    world->future_has_fixtures &= !(world->state.fixtures.features.set & CRM_USES_BREAKING);
    world->future_has_fixtures =
        crm_state_copy(&world->runtime, &future->state, &world->state, world->future_has_fixtures);
    return world->future_has_fixtures;
}

/* Sets *alive, and adds a waypoint if it is. */
static bool note_place(carom_world *world, carom_id circle, bool *alive) {
    const crm_state *state = &world->future->state;
    uint32_t slot = crm_circles_find(&state->circles, circle);
    *alive = slot != CRM_NO_SLOT;
    if (!*alive) {
        return true;
    }
    carom_waypoint point = {crm_now(state), state->circles.at[slot], state->circles.v[slot]};
    return CRM_PUSH(&world->runtime, world->path_points, point);
}

static bool note_events(carom_world *world, carom_id circle, carom_id until, int32_t *reached) {
    const crm_event_log *events = &world->future->stepper.events;
    for (size_t i = 0; i < events->count; i++) {
        const carom_event *event = &events->items[i];
        if (event->circle != circle && event->other != circle) {
            continue;
        }
        if (!crm_event_log_make_room(&world->runtime, &world->path_events, 1)) {
            return false;
        }
        crm_event_log_append(&world->path_events, event, events->velocities[i]);
        *reached |= until != CAROM_NONE && event->fixture == until &&
                    (event->type & (CAROM_EVENT_HIT | CAROM_EVENT_ENTER));
    }
    return true;
}

static carom_status follow(carom_world *world, carom_id circle, int64_t steps, carom_id until,
                           int32_t *reached) {
    bool alive = false;
    world->path_points.count = world->path_events.count = 0;
    if (!renew_future(world) || !note_place(world, circle, &alive)) {
        return crm_no_memory(world);
    }
    for (int64_t step = 0; step < steps && alive && !*reached; step++) {
        carom_status status = carom_world_step(world->future);
        if (status != CAROM_OK) {
            return crm_fail(world, status, world->future->error);
        }
        if (!note_events(world, circle, until, reached) || !note_place(world, circle, &alive)) {
            return crm_no_memory(world);
        }
    }
    return CAROM_OK;
}

carom_status carom_world_predict(carom_world *world, carom_id circle, int64_t steps, carom_id until,
                                 carom_path *path) {
    if (!crm_sized_shared(path, sizeof *path)) {
        return crm_refuse(world, CRM_UNFILLED(path));
    }
    if (!crm_among(steps, CAROM_MAX_PREDICTED_STEPS + 1)) {
        return crm_refuse(world, "steps must be from 0 to 100000000");
    }
    uint32_t slot = 0;
    crm_fixture *goal = NULL;
    carom_path whole = {0};
    carom_status status = crm_world_find_circle(world, circle, &slot);
    if (status == CAROM_OK && until != CAROM_NONE) {
        status = crm_world_find_fixture(world, until, &goal);
    }
    if (status == CAROM_OK) {
        status = follow(world, circle, steps, until, &whole.reached);
    }
    if (status != CAROM_OK) {
        return status;
    }
    whole.points = world->path_points.items;
    whole.point_count = (int64_t)world->path_points.count;
    whole.events = world->path_events.items;
    whole.event_velocities = world->path_events.velocities;
    whole.event_count = (int64_t)world->path_events.count;
    return CRM_GIVE(world, path, path, whole);
}

carom_status carom_world_reach_line(carom_world *world, carom_id circle, double x, double y,
                                    double dx, double dy, carom_waypoint *arrival) {
    vec on_line = {x, y};
    vec along = {dx, dy};
    const crm_demand demands[] = {
        {crm_bounded_vec(on_line), "x and y" CRM_BOUNDED},
        {crm_bounded_vec(along), "dx and dy" CRM_BOUNDED},
        {vec_span(along) >= CAROM_MIN_MAGNITUDE, "dx and dy must not both be zero"},
    };
    const char *fault = CRM_FIRST_UNMET(demands);
    if (fault || !arrival) {
        return crm_refuse(world, fault ? fault : "arrival is NULL");
    }
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, circle, &slot);
    if (status != CAROM_OK) {
        return status;
    }
    const crm_state *state = &world->state;
    const crm_circles *all = &state->circles;
    crm_flight flight = {all->at[slot], all->v[slot],
                         vec_scale(state->settings.gravity, all->gravity_scale[slot])};
    flight.a = all->thrust ? vec_add(flight.a, all->thrust[slot]) : flight.a;
    vec normal = vec_scale(vec_left(along), 1 / vec_length(along));
    double gap = vec_dot(normal, vec_sub(flight.at, on_line));
    normal = vec_scale(normal, gap < 0 ? -1 : 1);
    double time =
        gap == 0 ? 0
                 : crm_first_root(fabs(gap), vec_dot(normal, flight.v), -vec_dot(normal, flight.a));
    if (time < INFINITY) {
        flight = crm_flight_after(&flight, time);
    }
    *arrival = (carom_waypoint){crm_now(state) + time, flight.at, flight.v};
    return CAROM_OK;
}
