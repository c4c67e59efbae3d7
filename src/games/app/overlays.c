#include "games/app/overlays.h"
#include "games/kit/kit.h"
#include <stdlib.h>
#include <string.h>

enum {
    HIT_TICKS = 40,
    VELOCITY_TICKS = 6,
    PATH_TICKS = 120,
    /* More marks than these would hide the world, and take longer than a frame. */
    MOST_ARROWS = 1500,
    MOST_CELLS = 6000,
    MOST_CIRCLE_STEPS = 60000
};

typedef struct sheet {
    carom_drawing *drawing;
    carom_world *world;
    carom_vec min, max; /* of what is in sight */
    double line;
} sheet;

typedef struct circles {
    carom_vec *at, *v;
    double *r;
    int64_t count;
} circles;

void crm_enter_world(carom_drawing *drawing, const crm_game *game) {
    carom_draw_translate(drawing, game->origin.x, game->origin.y);
    carom_draw_scale(drawing, game->scale);
    if (game->y_up) {
        carom_draw_flip(drawing);
    }
}

void crm_overlays_release(crm_overlays *overlays) {
    carom_finder_destroy(overlays->finder);
    overlays->finder = NULL;
}

void crm_overlays_reset(crm_overlays *overlays, const crm_game *game) {
    memset(overlays->hits, 0, sizeof overlays->hits);
    overlays->world_time = carom_world_time(game->world);
    overlays->tick_time = crm_settings_of(game->world).dt;
}

void crm_overlays_follow(crm_overlays *overlays, const crm_game *game) {
    double passed = carom_world_time(game->world) - overlays->world_time;
    overlays->world_time = carom_world_time(game->world);
    if (passed <= 0) {
        return;
    }
    overlays->tick_time = passed;
    for (int i = 0; i < CRM_KEPT_HITS; i++) {
        overlays->hits[i].ticks_left -= overlays->hits[i].ticks_left > 0;
    }
    int64_t count = 0;
    const carom_event *events = carom_world_events(game->world, &count);
    for (int64_t i = 0; i < count && i < CRM_KEPT_HITS; i++) {
        if (events[i].type == CAROM_EVENT_HIT) {
            overlays->hits[overlays->next_hit] =
                (crm_kept_hit){events[i].at, events[i].normal, HIT_TICKS};
            overlays->next_hit = (overlays->next_hit + 1) % CRM_KEPT_HITS;
        }
    }
}

static bool in_sight(const sheet *s, carom_vec min, carom_vec max) {
    return max.x >= s->min.x && min.x <= s->max.x && max.y >= s->min.y && min.y <= s->max.y;
}

static void draw_arrow(const sheet *s, carom_vec from, carom_vec along, carom_color color) {
    carom_vec tip = crm_plus(from, along, 1);
    carom_vec way = crm_direction(along), across = {-way.y, way.x};
    double head = fmin(4 * s->line, crm_length(along) / 2);
    carom_vec back = crm_plus(tip, way, -head);
    carom_vec left = crm_plus(back, across, 0.6 * head),
              right = crm_plus(back, across, -0.6 * head);
    carom_draw_move(s->drawing, from.x, from.y);
    carom_draw_line(s->drawing, tip.x, tip.y);
    carom_draw_move(s->drawing, left.x, left.y);
    carom_draw_line(s->drawing, tip.x, tip.y);
    carom_draw_line(s->drawing, right.x, right.y);
    carom_draw_stroke(s->drawing, s->line, color);
}

/* Of a crowd, an even sample. */
static void draw_velocities(const sheet *s, const circles *all, double time) {
    int64_t seen = 0;
    for (int64_t i = 0; i < all->count; i++) {
        seen += in_sight(s, all->at[i], all->at[i]);
    }
    int64_t stride = seen / MOST_ARROWS + 1;
    for (int64_t i = 0; i < all->count; i++) {
        if (in_sight(s, all->at[i], all->at[i]) && seen-- % stride == 0) {
            draw_arrow(s, all->at[i], crm_plus((carom_vec){0, 0}, all->v[i], time),
                       carom_color_fade(CAROM_COLOR_MINT, 0.9));
        }
    }
}

static void draw_normal(const sheet *s, carom_vec at, carom_vec normal, double opacity) {
    carom_color color = carom_color_fade(CAROM_COLOR_PINK, opacity);
    draw_arrow(s, at, crm_plus((carom_vec){0, 0}, normal, 18 * s->line), color);
    carom_draw_round(s->drawing, CAROM_LOOK_DISC, at.x, at.y, 1.6 * s->line, color);
}

static carom_status draw_normals(const sheet *s, const crm_overlays *overlays) {
    for (const crm_kept_hit *hit = overlays->hits; hit < overlays->hits + CRM_KEPT_HITS; hit++) {
        if (hit->ticks_left) {
            draw_normal(s, hit->at, hit->normal, 2.0 * hit->ticks_left / HIT_TICKS);
        }
    }
    const carom_contact *contacts = NULL;
    int64_t count = 0, drawn = 0;
    CRM_GAME_TRY(carom_world_query_contacts(s->world, &contacts, &count));
    for (int64_t i = 0; i < count && drawn < MOST_ARROWS; i++) {
        if (in_sight(s, contacts[i].at, contacts[i].at)) {
            draw_normal(s, contacts[i].at, contacts[i].normal, 0.9);
            drawn++;
        }
    }
    return CAROM_OK;
}

static void draw_target(const sheet *s, carom_vec at) {
    carom_draw_round(s->drawing, CAROM_LOOK_GLOW, at.x, at.y, 22 * s->line,
                     carom_color_fade(CAROM_COLOR_GOLD, 0.4));
    carom_draw_circle(s->drawing, at.x, at.y, 6 * s->line);
    for (int i = 0; i < 4; i++) {
        carom_vec way = {(i == 0) - (i == 1), (i == 2) - (i == 3)};
        carom_vec from = crm_plus(at, way, 3.5 * s->line), to = crm_plus(at, way, 9.5 * s->line);
        carom_draw_move(s->drawing, from.x, from.y);
        carom_draw_line(s->drawing, to.x, to.y);
    }
    carom_draw_stroke(s->drawing, s->line, CAROM_COLOR_GOLD);
}

/* The position of the point after which the path comes down through the game's landing line. */
static int64_t find_landing(const carom_path *path, const crm_game *game, carom_vec *landing) {
    double down = game->y_up ? -1 : 1;
    for (int64_t i = 0; game->has_landing && i + 1 < path->point_count; i++) {
        carom_vec a = path->points[i].at, b = path->points[i + 1].at;
        double above = (game->landing_y - a.y) * down, fall = (b.y - a.y) * down;
        /* A ball that bounces just at the line is never seen beyond it. */
        double free_fall =
            path->points[i].v.y * down * (path->points[i + 1].time - path->points[i].time);
        if (above > 0 && (fall >= above || free_fall >= above)) {
            *landing =
                crm_plus(a, path->points[i].v,
                         above / fmax(path->points[i].v.y * down,
                                      fall / (path->points[i + 1].time - path->points[i].time)));
            return i;
        }
    }
    return CAROM_NONE;
}

/* A dot for each tick, a ring for each bounce, and a target where it lands or next bounces. */
static void draw_path(const sheet *s, const crm_game *game, double tick_time) {
    int64_t a_tick = (int64_t)crm_within(tick_time / crm_settings_of(s->world).dt + 0.5, 1, 16);
    int64_t affordable = MOST_CIRCLE_STEPS / (carom_world_circle_count(s->world) + 1);
    int64_t steps = affordable < PATH_TICKS * a_tick ? affordable : PATH_TICKS * a_tick;
    carom_path path;
    carom_path_init(&path, sizeof path);
    if (!steps || carom_world_predict(s->world, game->followed, steps, CAROM_NONE, &path)) {
        return; /* the followed circle has gone */
    }
    carom_vec landing = {0, 0};
    int64_t last = find_landing(&path, game, &landing);
    bool marked = last != CAROM_NONE;
    if (marked) {
        draw_target(s, landing);
    } else {
        last = path.point_count - 1;
    }
    for (int64_t i = a_tick; i <= last; i += a_tick) {
        carom_draw_round(s->drawing, CAROM_LOOK_DISC, path.points[i].at.x, path.points[i].at.y,
                         1.1 * s->line,
                         carom_color_fade(CAROM_COLOR_GOLD, 1 - 0.7 * (double)i / (double)steps));
    }
    for (int64_t i = 0; i < path.event_count; i++) {
        const carom_event *event = &path.events[i];
        if (!(event->type & (CAROM_EVENT_HIT | CAROM_EVENT_MERGE)) ||
            event->time > path.points[last].time) {
            continue;
        }
        if (!marked && !game->has_landing) {
            draw_target(s, event->at);
            marked = true;
        }
        carom_draw_circle(s->drawing, event->at.x, event->at.y, 2.6 * s->line);
        carom_draw_stroke(s->drawing, 0.7 * s->line, CAROM_COLOR_GOLD);
    }
}

static carom_status draw_cells(const sheet *s, crm_overlays *overlays, const circles *all) {
    int32_t index = overlays->shown & CRM_OVERLAY_GRID ? CAROM_INDEX_GRID : CAROM_INDEX_QUADTREE;
    if (!overlays->finder || overlays->finder_index != index) {
        crm_overlays_release(overlays);
        carom_runtime runtime;
        carom_runtime_init(&runtime, sizeof runtime);
        runtime.index = overlays->finder_index = index;
        CRM_GAME_TRY(carom_finder_create(&overlays->finder, &runtime));
    }
    carom_search search;
    carom_search_init(&search, sizeof search);
    search.count = all->count;
    search.at = &all->at->x;
    search.r = all->r;
    const carom_cell *cells = NULL;
    int64_t count = 0, drawn = 0;
    CRM_GAME_TRY(carom_finder_cells(overlays->finder, &search, &cells, &count));
    for (int64_t i = 0; i < count && drawn < MOST_CELLS; i++) {
        const carom_cell *cell = &cells[i];
        carom_vec size = crm_minus(cell->max, cell->min);
        if (in_sight(s, cell->min, cell->max) && size.x + size.y > 8 * s->line) {
            carom_draw_box(s->drawing, cell->min.x, cell->min.y, size.x, size.y, 0);
            carom_draw_stroke(s->drawing, 0.6 * s->line, carom_color_fade(CAROM_COLOR_CYAN, 0.4));
            drawn++;
        }
    }
    return CAROM_OK;
}

static carom_status draw_on_circles(const sheet *s, crm_overlays *overlays) {
    size_t room = (size_t)carom_world_circle_count(s->world) + 1;
    circles all = {calloc(room, sizeof *all.at), calloc(room, sizeof *all.v),
                   calloc(room, sizeof *all.r), 0};
    carom_status status = CAROM_ERROR_MEMORY;
    if (all.at && all.v && all.r) {
        carom_columns columns;
        carom_columns_init(&columns, sizeof columns);
        columns.at = &all.at->x;
        columns.v = &all.v->x;
        columns.r = all.r;
        status = carom_world_read_circles(s->world, 0, &columns, (int64_t)room, &all.count);
    }
    if (!status && overlays->shown & (CRM_OVERLAY_GRID | CRM_OVERLAY_QUADTREE)) {
        status = draw_cells(s, overlays, &all);
    }
    if (!status && overlays->shown & CRM_OVERLAY_VELOCITIES) {
        draw_velocities(s, &all, VELOCITY_TICKS * overlays->tick_time);
    }
    free(all.at);
    free(all.v);
    free(all.r);
    return status;
}

carom_status crm_overlays_draw(crm_overlays *overlays, const crm_game *game, carom_drawing *drawing,
                               double line) {
    carom_draw_save(drawing);
    crm_enter_world(drawing, game);
    sheet s = {.drawing = drawing, .world = game->world, .line = line / game->scale};
    carom_draw_visible(drawing, &s.min, &s.max);
    carom_status status = CAROM_OK;
    if (overlays->shown & (CRM_OVERLAY_VELOCITIES | CRM_OVERLAY_GRID | CRM_OVERLAY_QUADTREE)) {
        status = draw_on_circles(&s, overlays);
    }
    if (!status && overlays->shown & CRM_OVERLAY_NORMALS) {
        status = draw_normals(&s, overlays);
    }
    if (overlays->shown & CRM_OVERLAY_PATH && game->followed != CAROM_NONE) {
        draw_path(&s, game, overlays->tick_time);
    }
    carom_draw_restore(drawing);
    return status;
}
