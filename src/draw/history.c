#include "draw/history.h"
#include <carom/carom.h>
#include <stdlib.h>
#include <string.h>

carom_status carom_history_create(carom_history **history, int64_t steps) {
    if (!history || steps < 1) {
        return CAROM_ERROR_ARGUMENT;
    }
    *history = calloc(1, sizeof **history);
    if (!*history) {
        return CAROM_ERROR_MEMORY;
    }
    (*history)->span = steps;
    return CAROM_OK;
}

void carom_history_destroy(carom_history *history) {
    if (history) {
        crm_circle_list_release(&history->now);
        crm_circle_list_release(&history->before);
        free(history);
    }
}

static void note_merge(carom_history *history, const carom_event *event) {
    int64_t keeper = crm_circle_list_find(&history->before, event->circle);
    int64_t other = crm_circle_list_find(&history->before, event->other);
    if (keeper == CAROM_NONE || other == CAROM_NONE) {
        return;
    }
    double r = history->before.r[keeper], other_r = history->before.r[other];
    history->before.r[keeper] = event->r; /* it may merge again in this step */
    vec towards = vec_scale(event->normal, r >= other_r ? -1 : 1);
    const int32_t *colors = history->before.color;
    crm_join join = {event->circle,
                     history->step,
                     lesser(r, other_r) / greater(r, other_r),
                     atan2(towards.y, towards.x),
                     {(carom_color)colors[r >= other_r ? keeper : other],
                      (carom_color)colors[r >= other_r ? other : keeper]}};
    size_t at = 0;
    while (at < history->join_count && history->joins[at].id != join.id) {
        at++;
    }
    if (join.ratio >= CRM_LEAST_JOIN_RATIO && at < CRM_MAX_JOINS) {
        history->joins[at] = join;
        history->join_count += at == history->join_count;
    }
}

static void follow_joins(carom_history *history, carom_world *world, bool stepped) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (int64_t i = 0; stepped && i < count; i++) {
        if (events[i].type == CAROM_EVENT_MERGE) {
            note_merge(history, &events[i]);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < history->join_count; i++) {
        crm_join join = history->joins[i];
        if (join.step <= history->step && history->step - join.step < history->span &&
            crm_circle_list_find(&history->now, join.id) != CAROM_NONE) {
            history->joins[kept++] = join;
        }
    }
    history->join_count = kept;
    qsort(history->joins, kept, sizeof *history->joins, crm_compare_ids);
}

/* Ids only rise, so the trails that remain keep their order and new ones go last. */
static void follow_trails(carom_history *history, bool stepped) {
    const crm_circle_list *now = &history->now;
    size_t count = now->count <= CRM_MAX_TRAILS ? now->count : 0;
    int64_t stride = (history->span + CRM_TRAIL_POINTS - 2) / (CRM_TRAIL_POINTS - 1);
    size_t old = 0;
    for (size_t i = 0; i < count; i++) {
        while (old < history->trail_count && history->trails[old].id < now->id[i]) {
            old++;
        }
        crm_trail trail = {.id = now->id[i], .count = 1};
        if (old < history->trail_count && history->trails[old].id == trail.id) {
            trail = history->trails[old++];
            if (stepped && history->step % stride == 0) {
                memmove(trail.points + 1, trail.points, (CRM_TRAIL_POINTS - 1) * sizeof(vec));
                trail.count += trail.count <= history->span / stride;
            }
        }
        trail.points[0] = now->at[i];
        history->trails[i] = trail;
    }
    history->trail_count = count;
}

carom_status carom_history_record(carom_history *history, carom_world *world) {
    if (!history || !world) {
        return CAROM_ERROR_ARGUMENT;
    }
    crm_circle_list fresh = history->before;
    carom_status status =
        crm_circle_list_read(&fresh, world, 0, (size_t)carom_world_circle_count(world));
    if (status) {
        history->before = fresh;
        return status;
    }
    history->before = history->now;
    history->now = fresh;
    bool stepped = carom_world_steps(world) > history->step;
    history->step = carom_world_steps(world);
    follow_joins(history, world, stepped);
    follow_trails(history, stepped);
    return CAROM_OK;
}
