#include "games/pool/preview.h"

#include <carom/carom.h>

enum {
    /* The rest is left to the player's eye. */
    LONGEST_APPROACH = 3200,
    LONGEST_AFTER = 420
};

static void extend(crm_preview_path *path, carom_vec to, double longest) {
    if (path->ended) {
        return;
    }
    const carom_vec from = path->count == 0 ? to : path->points[path->count - 1];
    const double step = crm_distance(from, to), room = longest - path->length;
    path->points[path->count++] = step > room ? crm_between(from, to, room / step) : to;
    path->length += fmin(step, room);
    path->ended = step > room || path->count == CRM_PREVIEW_POINTS;
}

/* NULL for a ball that is not followed. */
static crm_preview_path *path_of(crm_preview *preview, int32_t number) {
    if (number == 0) {
        return preview->struck == 0 ? &preview->approach : &preview->cue;
    }
    return number == preview->struck ? &preview->object : NULL;
}

static void pass_through(crm_preview *preview, int32_t number, carom_vec at) {
    crm_preview_path *path = path_of(preview, number);
    if (path != NULL) {
        extend(path, at, path == &preview->approach ? LONGEST_APPROACH : LONGEST_AFTER);
    }
}

static void follow_event(crm_preview *preview, const crm_pool_table *table,
                         const carom_event *event) {
    const int32_t number = crm_number_of(table, event->circle);
    crm_preview_path *path = path_of(preview, number);
    if (event->type == CAROM_EVENT_LOST && path != NULL && event->fixture != CAROM_NONE) {
        pass_through(preview, number, event->at);
        path->potted = !path->ended;
        path->ended = true;
    }
    if (event->type != CAROM_EVENT_HIT) {
        return;
    }
    const carom_vec centre = crm_plus(event->at, event->normal, CRM_BALL_R);
    pass_through(preview, number, centre);
    if (event->other == CAROM_NONE) {
        return;
    }
    const int32_t other = crm_number_of(table, event->other);
    const carom_vec other_centre = crm_plus(event->at, event->normal, -CRM_BALL_R);
    pass_through(preview, other, other_centre);
    if (preview->struck == 0 && !preview->approach.ended && (number == 0 || other == 0)) {
        preview->struck = number + other;
        pass_through(preview, number, centre);
        pass_through(preview, other, other_centre);
    }
}

/* Returns whether there is more of this ball's path to come. */
static bool follow_ball(crm_preview *preview, const crm_pool_table *table, carom_world *world,
                        int32_t number) {
    const carom_circle ball = crm_circle_of(world, table->ids[number]);
    crm_preview_path *path = path_of(preview, number);
    path->ended |= ball.r == 0;
    pass_through(preview, number, ball.at);
    path->ended |= crm_length(ball.v) + crm_length(ball.roll) == 0;
    return !path->ended;
}

static carom_status take_stroke(crm_preview *preview, const crm_pool_table *table,
                                carom_world *world) {
    CRM_GAME_TRY(crm_strike(table, world, preview->stroke));
    for (bool more = follow_ball(preview, table, world, 0); more;) {
        CRM_GAME_TRY(carom_world_step(world));
        int64_t count = 0;
        const carom_event *events = carom_world_events(world, &count);
        for (int64_t i = 0; i < count; i++) {
            follow_event(preview, table, &events[i]);
        }
        more = follow_ball(preview, table, world, 0);
        more |= preview->struck != 0 && follow_ball(preview, table, world, preview->struck);
    }
    return CAROM_OK;
}

carom_status crm_preview_update(crm_preview *preview, const crm_pool_table *table,
                                crm_stroke stroke) {
    uint64_t hash = 0;
    CRM_GAME_TRY(carom_world_hash(table->world, &hash));
    const crm_stroke *last = &preview->stroke;
    if (hash == preview->world_hash && stroke.power == last->power &&
        crm_distance(stroke.aim, last->aim) + crm_distance(stroke.tip, last->tip) == 0) {
        return CAROM_OK;
    }
    carom_world *copy = NULL;
    CRM_GAME_TRY(carom_world_clone(table->world, &copy));
    *preview = (crm_preview){.stroke = stroke};
    const carom_status status = take_stroke(preview, table, copy);
    preview->world_hash = status == CAROM_OK ? hash : 0;
    carom_world_destroy(copy);
    return status;
}
