/* A circle's coming path among releases and presses that the world does not know of yet. */
#include "base/sized.h"
#include "scene/scene.h"

/* Adds a waypoint, if the circle is still there. */
static bool note_place(crm_buffer *points, carom_world *future, carom_id id) {
    CAROM_DECLARE(carom_circle, circle);
    if (carom_world_get_circle(future, id, &circle)) {
        return false;
    }
    carom_waypoint point = {carom_world_time(future), circle.at, circle.v};
    return crm_buffer_add(points, &point, sizeof point);
}

/* Adds the circle's events, and tells whether it has met the fixture. */
static bool note_events(carom_scene *scene, const carom_world *future, carom_id id,
                        carom_id until) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(future, &count);
    bool reached = false;
    for (int64_t i = 0; i < count; i++) {
        if (events[i].circle == id || events[i].other == id) {
            crm_buffer_add(&scene->path_events, &events[i], sizeof *events);
            crm_buffer_add(&scene->path_velocities, &carom_world_event_velocities(future, NULL)[i],
                           sizeof(carom_vec));
            reached |= until != CAROM_NONE && events[i].fixture == until &&
                       (events[i].type & (CAROM_EVENT_HIT | CAROM_EVENT_ENTER));
        }
    }
    return reached;
}

static carom_status follow(carom_scene *scene, carom_scene *future, carom_id circle, int64_t steps,
                           carom_id until, carom_path *path) {
    crm_buffer *points = &scene->path_points, *events = &scene->path_events;
    crm_buffer *velocities = &scene->path_velocities;
    points->size = events->size = velocities->size = 0;
    points->failed = events->failed = velocities->failed = false;
    carom_world_record(future->world, CAROM_EVENT_ALL);
    bool reached = false;
    for (int64_t step = 0; note_place(points, future->world, circle) && step < steps && !reached;
         step++) {
        carom_status status = carom_scene_step(future);
        if (status) {
            scene->error = future->error;
            return status;
        }
        reached = note_events(scene, future->world, circle, until);
    }
    if (points->failed || events->failed || velocities->failed) {
        return crm_out_of_memory(&scene->error);
    }
    carom_path whole = {.reached = reached,
                        .points = points->data,
                        .point_count = (int64_t)(points->size / sizeof(carom_waypoint)),
                        .events = events->data,
                        .event_velocities = velocities->data,
                        .event_count = (int64_t)(events->size / sizeof(carom_event))};
    crm_sized_write(path, &whole, sizeof whole);
    return CAROM_OK;
}

carom_status carom_scene_predict(carom_scene *scene, carom_id circle, int64_t steps, carom_id until,
                                 carom_path *path) {
    CAROM_DECLARE(carom_scene_info, info);
    CRM_TRY(carom_scene_get_info(scene, &info));
    bool scripted = (info.pending_circles || info.pending_presses) && steps > 0 &&
                    steps <= CAROM_MAX_PREDICTED_STEPS;
    /* With no steps to take, the world only checks the arguments. */
    CRM_TRY(crm_scene_relay(
        scene, carom_world_predict(scene->world, circle, scripted ? 0 : steps, until, path)));
    if (!scripted) {
        return CAROM_OK;
    }
    carom_scene *future = NULL;
    CRM_TRY(carom_scene_clone(scene, &future));
    carom_status status = follow(scene, future, circle, steps, until, path);
    carom_scene_destroy(future);
    return status;
}
