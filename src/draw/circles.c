#include "draw/circles.h"
#include "draw/join.h"
#include "draw/rounds.h"
#include <carom/carom.h>

enum {
    MOST_MARKED = 20000, /* more circles than this are too small for marks */
    MARK_BATCH = 256,
    LEAST_MARKED_PIXELS = 4
};

typedef struct sitting {
    carom_drawing *drawing;
    int32_t look;
    crm_box bounds;
    vec period; /* 0 along an axis that does not wrap */
    double least_r;
    carom_history *history;
    double blend;
} sitting;

double crm_least_radius(const carom_drawing *drawing, int64_t count) {
    double pixels_each = (double)drawing->width * drawing->height / (double)(count + 1);
    return clamp(0.15 * sqrt(pixels_each), 0.12, 1.2) * carom_draw_pixel(drawing);
}

static double beyond(double at, double r, double min, double max, double period) {
    return at - r < min ? period : at + r > max ? -period : 0;
}

/* A circle that pokes through a wrapped side also shows at the opposite one. */
static vec image_shift(const sitting *s, vec at, double r) {
    return (vec){beyond(at.x, r, s->bounds.min.x, s->bounds.max.x, s->period.x),
                 beyond(at.y, r, s->bounds.min.y, s->bounds.max.y, s->period.y)};
}

static inline void add_circle(const sitting *s, vec at, double r, carom_color color) {
    r = greater(r, s->least_r);
    crm_rounds_add(s->drawing, at, r, color);
    vec shift = image_shift(s, at, r);
    if (shift.x != 0) {
        crm_rounds_add(s->drawing, (vec){at.x + shift.x, at.y}, r, color);
    }
    if (shift.y != 0) {
        crm_rounds_add(s->drawing, (vec){at.x, at.y + shift.y}, r, color);
    }
    if (shift.x != 0 && shift.y != 0) {
        crm_rounds_add(s->drawing, vec_add(at, shift), r, color);
    }
}

static bool open_rounds(const sitting *s, size_t count) {
    return crm_rounds_open(s->drawing, s->look, count * (vec_is_zero(s->period) ? 1 : 4));
}

static void draw_batch(void *context, const crm_circle_list *batch) {
    const sitting *s = context;
    if (open_rounds(s, batch->count)) {
        for (size_t i = 0; i < batch->count; i++) {
            add_circle(s, batch->at[i], batch->r[i], (carom_color)batch->color[i]);
        }
        crm_rounds_close(s->drawing);
    }
}

static inline vec blended(const sitting *s, vec before, vec now) {
    return vec_step(now, vec_nearest_image(vec_sub(before, now), s->period), 1 - s->blend);
}

static vec blended_at(const sitting *s, size_t position) {
    const carom_history *history = s->history;
    int64_t old = crm_circle_list_find(&history->before, history->now.id[position]);
    vec now = history->now.at[position];
    return old == CAROM_NONE ? now : blended(s, history->before.at[old], now);
}

/* Lines of falling length and rising width, one over another, make a tail that fades and tapers. */
static void draw_trail(const sitting *s, size_t position) {
    const crm_trail *trail = &s->history->trails[position];
    double r = greater(s->history->now.r[position], s->least_r);
    carom_color color = carom_color_fade((carom_color)s->history->now.color[position], 0.07);
    for (int pass = 0; pass < 4; pass++) {
        vec at = blended_at(s, position);
        carom_draw_move(s->drawing, at.x, at.y);
        for (int32_t i = 1; i < trail->count * (4 - pass) / 4; i++) {
            at = vec_add(at, vec_nearest_image(vec_sub(trail->points[i], at), s->period));
            carom_draw_line(s->drawing, at.x, at.y);
        }
        carom_draw_stroke(s->drawing, r * (0.5 + 0.4 * pass), color);
    }
}

static void draw_joins(const sitting *s) {
    const carom_history *history = s->history;
    for (const crm_join *join = history->joins; join < history->joins + history->join_count;
         join++) {
        size_t i = (size_t)crm_circle_list_find(&history->now, join->id);
        double r = history->now.r[i];
        vec at = join->step == history->step ? history->now.at[i] : blended_at(s, i);
        vec shift = image_shift(s, at, r);
        double age = (double)(history->step - join->step) + s->blend - 1;
        crm_join_pose pose = {.look = s->look,
                              .r = greater(r, s->least_r),
                              .color = (carom_color)history->now.color[i],
                              .progress = age / (double)history->span};
        for (int image = 0; image < 4; image++) {
            if ((!(image & 1) || shift.x != 0) && (!(image & 2) || shift.y != 0)) {
                pose.at = (vec){at.x + (image & 1) * shift.x, at.y + (image >> 1) * shift.y};
                crm_draw_join(s->drawing, s->history, join, pose);
            }
        }
    }
}

static void draw_history(const sitting *s) {
    const carom_history *history = s->history;
    const crm_circle_list *now = &history->now, *before = &history->before;
    for (size_t i = 0; s->look != CAROM_LOOK_BUBBLE && i < history->trail_count; i++) {
        draw_trail(s, i);
    }
    if (!open_rounds(s, now->count)) {
        return;
    }
    size_t old = 0, join = 0;
    for (size_t i = 0; i < now->count; i++) {
        if (join < history->join_count && history->joins[join].id == now->id[i]) {
            join++;
            continue;
        }
        while (old < before->count && before->id[old] < now->id[i]) {
            old++;
        }
        bool known = old < before->count && before->id[old] == now->id[i];
        add_circle(s, known ? blended(s, before->at[old], now->at[i]) : now->at[i], now->r[i],
                   (carom_color)now->color[i]);
    }
    crm_rounds_close(s->drawing);
    draw_joins(s);
}

static bool is_light(int32_t color) {
    return 2 * (color >> 16 & 255) + 5 * (color >> 8 & 255) + (color & 255) > 8 * 110;
}

/* A spoke on each circle that has turned, or is turning. */
static carom_status draw_angles(const sitting *s, carom_world *world, double dt) {
    carom_id id[MARK_BATCH];
    vec at[MARK_BATCH];
    double r[MARK_BATCH], angle[MARK_BATCH], spin[MARK_BATCH];
    int32_t color[MARK_BATCH];
    const carom_columns columns = {sizeof columns, .id = id,       .at = &at->x,  .r = r,
                                   .spin = spin,   .color = color, .angle = angle};
    int64_t count = 0;
    carom_status status = carom_world_read_circles(world, 0, &columns, MARK_BATCH, &count);
    while (!status && count) {
        for (int64_t i = 0; i < count; i++) {
            if ((angle[i] == 0 && spin[i] == 0) ||
                r[i] < LEAST_MARKED_PIXELS * carom_draw_pixel(s->drawing)) {
                continue;
            }
            int64_t position =
                s->history ? crm_circle_list_find(&s->history->now, id[i]) : CAROM_NONE;
            vec centre = position == CAROM_NONE ? at[i] : blended_at(s, (size_t)position);
            double shown = angle[i] - (position == CAROM_NONE ? 0 : spin[i] * dt * (1 - s->blend));
            vec spoke = {r[i] * cos(shown), r[i] * sin(shown)};
            carom_draw_move(s->drawing, centre.x + 0.3 * spoke.x, centre.y + 0.3 * spoke.y);
            carom_draw_line(s->drawing, centre.x + 0.78 * spoke.x, centre.y + 0.78 * spoke.y);
            carom_draw_stroke(
                s->drawing, 0.2 * r[i],
                carom_color_fade(is_light(color[i]) ? CAROM_COLOR_GROUND : CAROM_COLOR_TEXT, 0.6));
        }
        status = carom_world_read_circles(world, id[count - 1] + 1, &columns, MARK_BATCH, &count);
    }
    return status;
}

static void clip_to_wrapped_sides(const sitting *s) {
    crm_box box;
    carom_draw_visible(s->drawing, &box.min, &box.max);
    if (s->period.x > 0) {
        box.min.x = s->bounds.min.x;
        box.max.x = s->bounds.max.x;
    }
    if (s->period.y > 0) {
        box.min.y = s->bounds.min.y;
        box.max.y = s->bounds.max.y;
    }
    carom_draw_box(s->drawing, box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y,
                   0);
    carom_draw_clip(s->drawing);
}

carom_status carom_draw_circles(carom_drawing *drawing, carom_world *world, int32_t look,
                                carom_history *history, double blend) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    if (!drawing || carom_world_get_settings(world, &settings)) {
        return CAROM_ERROR_ARGUMENT;
    }
    vec size = vec_sub(settings.max, settings.min);
    sitting s = {.drawing = drawing,
                 .look = look,
                 .bounds = {settings.min, settings.max},
                 .period = {settings.sides[CAROM_SIDE_XMIN] == CAROM_BOUND_WRAP ? size.x : 0,
                            settings.sides[CAROM_SIDE_YMIN] == CAROM_BOUND_WRAP ? size.y : 0},
                 .least_r = crm_least_radius(drawing, carom_world_circle_count(world)),
                 .history = history,
                 .blend = clamp(blend, 0, 1)};
    carom_status status = CAROM_OK;
    carom_draw_save(drawing);
    if (!vec_is_zero(s.period)) {
        clip_to_wrapped_sides(&s);
    }
    if (history) {
        draw_history(&s);
    } else {
        status = crm_visit_circles(world, draw_batch, &s);
    }
    if (!status && look != CAROM_LOOK_BUBBLE && carom_world_circle_count(world) <= MOST_MARKED) {
        status = draw_angles(&s, world, settings.dt);
    }
    carom_draw_restore(drawing);
    return status ? status : drawing->status;
}
