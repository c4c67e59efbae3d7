/* Whole pictures: what to show, at what size, with a caption and a scale. */
#include "base/sized.h"
#include "draw/circles.h"
#include "draw/fixtures.h"
#include "draw/history.h"
#include "draw/rounds.h"
#include <carom/carom.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONE_COLOR = 0x4a6ba8,
    /* With more pairs than this, the lines between them would hide the circles. */
    MOST_LINKS = 20000
};

static const carom_view default_view = {.longest = 1200, .y_up = CAROM_NONE, .look = CAROM_NONE};
static const crm_box no_box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

/* Margins and type, in pixels. */
typedef struct layout {
    double margin, head, foot, type;
} layout;

static layout layout_for(double longest) {
    double type = clamp(longest / 66, 11, 200);
    return (layout){round(1.5 * type), round(3.6 * type), round(2.8 * type), type};
}

void carom_view_init(carom_view *view, size_t size) {
    crm_sized_init(view, size, &default_view, sizeof default_view);
}

static bool read_view(carom_view *view, const carom_view *theirs) {
    *view = default_view;
    view->size = sizeof *view;
    return (!theirs || crm_sized_read(view, sizeof *view, theirs)) && view->width >= 0 &&
           view->height >= 0 && view->longest > 0 && view->min.x <= view->max.x &&
           view->min.y <= view->max.y && isfinite(vec_span(vec_sub(view->max, view->min)));
}

static bool shows_all(const carom_view *view) {
    return view->min.x == view->max.x && view->min.y == view->max.y;
}

/* Gives an empty or flat box some size. */
static void show(carom_view *view, crm_box box) {
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) {
        box = box_around((vec){0, 0}, 1);
    }
    vec size = vec_sub(box.max, box.min);
    double least = greater(greater(size.x, size.y) / 50, 1e-12 * vec_span(box.min));
    least = least > 0 ? least : 1;
    vec more = {greater(least - size.x, 0) / 2, greater(least - size.y, 0) / 2};
    view->min = vec_sub(box.min, more);
    view->max = vec_add(box.max, more);
}

static void choose_size(carom_view *view) {
    show(view, (crm_box){view->min, view->max});
    vec size = vec_sub(view->max, view->min);
    layout page = layout_for(view->longest);
    vec frame = {2 * page.margin, page.head + page.foot};
    double width = view->width ? view->width : view->longest;
    double height = view->height ? view->height : view->longest;
    double scale = greater(lesser((width - frame.x) / size.x, (height - frame.y) / size.y), 0);
    if (!view->width) {
        view->width = (int32_t)ceil(clamp(size.x * scale + frame.x, 0.5 * width, width));
    }
    if (!view->height) {
        view->height = (int32_t)ceil(clamp(size.y * scale + frame.y, 0.25 * height, height));
    }
}

static carom_status join_contents(carom_world *world, crm_box *box) {
    for (carom_id id = carom_world_next_fixture(world, 0); id != CAROM_NONE;
         id = carom_world_next_fixture(world, id + 1)) {
        carom_fixture fixture;
        carom_fixture_state state;
        if (crm_fixture_read(world, id, &fixture, &state)) {
            *box = box_join(*box, crm_fixture_box(&fixture, &state));
        }
    }
    crm_roster batch = {0};
    carom_status status = crm_roster_read(&batch, world, 0, CRM_CIRCLES_A_BATCH);
    while (!status && batch.count) {
        for (size_t i = 0; i < batch.count; i++) {
            *box = box_join(*box, box_around(batch.at[i], batch.r[i]));
        }
        status = crm_roster_read(&batch, world, batch.id[batch.count - 1] + 1, CRM_CIRCLES_A_BATCH);
    }
    crm_roster_release(&batch);
    return status;
}

/* Each side is where the world ends or, if it goes on, a little past all that is in it. */
static carom_status show_world(carom_view *view, carom_world *world,
                               const carom_settings *settings) {
    const int32_t *sides = settings->sides;
    crm_box box = no_box;
    if (!(sides[0] && sides[1] && sides[2] && sides[3])) {
        carom_status status = join_contents(world, &box);
        if (status) {
            return status;
        }
        box = box_grow(box, 0.03 * greater(vec_span(vec_sub(box.max, box.min)), 0));
    }
    box.min.x = sides[CAROM_SIDE_XMIN] ? settings->min.x : box.min.x;
    box.max.x = sides[CAROM_SIDE_XMAX] ? settings->max.x : box.max.x;
    box.min.y = sides[CAROM_SIDE_YMIN] ? settings->min.y : box.min.y;
    box.max.y = sides[CAROM_SIDE_YMAX] ? settings->max.y : box.max.y;
    show(view, box);
    return CAROM_OK;
}

static carom_status fit(carom_view *view, const carom_view *theirs, carom_world *world) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    if (!read_view(view, theirs) || carom_world_get_settings(world, &settings)) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_status status = shows_all(view) ? show_world(view, world, &settings) : CAROM_OK;
    choose_size(view);
    if (view->y_up == CAROM_NONE) {
        view->y_up = settings.gravity.y <= 0;
    }
    if (view->look == CAROM_NONE) {
        view->look = settings.on_touch == CAROM_TOUCH_MERGE ? CAROM_LOOK_BUBBLE : CAROM_LOOK_BALL;
    }
    return status;
}

carom_status carom_view_fit(carom_view *view, carom_world *world) {
    carom_view fitted;
    carom_status status = view ? fit(&fitted, view, world) : CAROM_ERROR_ARGUMENT;
    if (!status) {
        crm_sized_write(view, &fitted, sizeof fitted);
    }
    return status;
}

/* A bar of a round length, under the picture's left end. */
static void draw_scale(carom_drawing *drawing, layout page, double x, double scale) {
    double most = drawing->width / 7.0 / scale;
    double power = pow(10, floor(log10(most)));
    double length = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    double y = drawing->height - 0.5 * page.foot, tick = 0.25 * page.type;
    carom_draw_move(drawing, x, y - tick);
    carom_draw_line(drawing, x, y + tick);
    carom_draw_move(drawing, x, y);
    carom_draw_line(drawing, x + length * scale, y);
    carom_draw_move(drawing, x + length * scale, y - tick);
    carom_draw_line(drawing, x + length * scale, y + tick);
    carom_draw_stroke(drawing, page.type / 14, CAROM_COLOR_MUTED);
    char text[32];
    snprintf(text, sizeof text, "%g", length);
    carom_draw_text(drawing, text, x + length * scale + 0.5 * page.type, y + 0.3 * page.type,
                    0.85 * page.type, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
}

/* Draws the frame, and leaves the drawing saved, clipped and in the units of what is shown. */
static carom_status begin_picture(carom_drawing *drawing, const carom_view *view,
                                  const char *summary, const char *note) {
    carom_status status =
        carom_drawing_begin(drawing, view->width, view->height, CAROM_COLOR_GROUND);
    if (status) {
        return status;
    }
    layout page = layout_for(greater(view->width, view->height));
    vec room = {greater(view->width - 2 * page.margin, 1),
                greater(view->height - page.head - page.foot, 1)};
    vec size = vec_sub(view->max, view->min);
    double scale = lesser(room.x / size.x, room.y / size.y);
    double right = view->width - page.margin, baseline = 0.62 * page.head;
    double spare = room.x - carom_text_width(summary, page.type, 0) - page.type;
    double title_size = spare / greater(carom_text_width(view->title, 1, CAROM_TEXT_BOLD), 1);
    carom_draw_text(drawing, view->title, page.margin, baseline,
                    lesser(title_size, 1.3 * page.type), CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    carom_draw_text(drawing, summary, right, baseline, page.type, CAROM_TEXT_RIGHT,
                    CAROM_COLOR_MUTED);
    carom_draw_text(drawing, note, right, view->height - 0.5 * page.foot + 0.3 * page.type,
                    0.85 * page.type, CAROM_TEXT_RIGHT, CAROM_COLOR_MUTED);
    draw_scale(drawing, page, page.margin, scale);

    double bleed = 0.3 * page.type;
    carom_draw_save(drawing);
    carom_draw_box(drawing, page.margin - bleed, page.head - bleed, room.x + 2 * bleed,
                   room.y + 2 * bleed, 0);
    carom_draw_clip(drawing);
    carom_draw_translate(drawing, view->width / 2.0, page.head + room.y / 2);
    carom_draw_scale(drawing, scale);
    if (view->y_up) {
        carom_draw_flip(drawing);
    }
    carom_draw_translate(drawing, -(view->min.x + size.x / 2), -(view->min.y + size.y / 2));
    return CAROM_OK;
}

static const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

carom_status carom_picture_world(carom_drawing *drawing, carom_world *world,
                                 const carom_view *view) {
    carom_view fitted;
    carom_status status = fit(&fitted, view, world);
    if (status) {
        return status;
    }
    char summary[64], note[64];
    int64_t count = carom_world_circle_count(world);
    snprintf(summary, sizeof summary, "%lld %s%s", (long long)count,
             fitted.look == CAROM_LOOK_BUBBLE ? "bubble" : "circle", plural(count));
    snprintf(note, sizeof note, "step %lld  ·  time %.4g", (long long)carom_world_steps(world),
             carom_world_time(world));
    status = begin_picture(drawing, &fitted, summary, note);
    if (status) {
        return status;
    }
    carom_draw_bounds(drawing, world);
    carom_draw_fixtures(drawing, world, 1);
    status = carom_draw_circles(drawing, world, fitted.look, fitted.history, 1);
    carom_draw_restore(drawing);
    return status ? status : drawing->status;
}

static vec place_of(const carom_search *search, int64_t i) {
    return (vec){search->at[2 * i], search->at[2 * i + 1]};
}

/* Those that touch go on top, and are see-through where that shows their overlaps. */
static void draw_searched(carom_drawing *drawing, const carom_search *search, const bool *touches) {
    double least = crm_least_radius(drawing, search->count);
    double opacity = search->count > MOST_LINKS ? 1 : 0.62;
    for (int pass = 0; pass < 2; pass++) {
        carom_color color = carom_color_fade(pass ? CAROM_COLOR_PINK : LONE_COLOR, opacity);
        if (crm_rounds_open(drawing, CAROM_LOOK_DISC, (size_t)search->count)) {
            for (int64_t i = 0; i < search->count; i++) {
                if (touches[i] == pass) {
                    crm_rounds_add(drawing, place_of(search, i), greater(search->r[i], least),
                                   color);
                }
            }
            crm_rounds_close(drawing);
        }
    }
}

static void draw_links(carom_drawing *drawing, const carom_search *search, const carom_pair *pairs,
                       int64_t count) {
    double pixel = carom_draw_pixel(drawing);
    for (int64_t i = 0; i < count; i++) {
        vec a = place_of(search, pairs[i].a), b = place_of(search, pairs[i].b);
        double pixels = vec_length(vec_sub(b, a)) / pixel;
        if (pixels >= 3) {
            carom_draw_move(drawing, a.x, a.y);
            carom_draw_line(drawing, b.x, b.y);
            carom_draw_stroke(drawing, clamp(pixels / 12, 0.7, 2.5) * pixel, 0xffe9c2);
        }
    }
}

static carom_status draw_pairs(carom_drawing *drawing, const carom_search *search,
                               const carom_pair *pairs, int64_t count, const carom_view *view,
                               bool *touches) {
    int64_t touching = 0;
    for (int64_t i = 0; i < count; i++) {
        if (pairs[i].a >= pairs[i].b || pairs[i].b >= search->count) {
            return CAROM_ERROR_ARGUMENT;
        }
        touching += !touches[pairs[i].a] + !touches[pairs[i].b];
        touches[pairs[i].a] = touches[pairs[i].b] = true;
    }
    char summary[96], note[64];
    snprintf(summary, sizeof summary, "%lld circle%s  ·  %lld pair%s", (long long)search->count,
             plural(search->count), (long long)count, plural(count));
    snprintf(note, sizeof note, "pink: the %lld that touch another", (long long)touching);
    carom_status status = begin_picture(drawing, view, summary, touching ? note : NULL);
    if (status) {
        return status;
    }
    draw_searched(drawing, search, touches);
    draw_links(drawing, search, pairs, count <= MOST_LINKS ? count : 0);
    carom_draw_restore(drawing);
    return drawing->status;
}

carom_status carom_picture_pairs(carom_drawing *drawing, const carom_search *search,
                                 const carom_pair *pairs, int64_t count, const carom_view *view) {
    carom_view fitted;
    carom_search circles = {0};
    if (!read_view(&fitted, view) || !crm_sized_read(&circles, sizeof circles, search) ||
        circles.count < 0 || circles.count > INT32_MAX ||
        (circles.count && !(circles.at && circles.r)) || count < 0 || (count && !pairs)) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (shows_all(&fitted)) {
        crm_box box = no_box;
        for (int64_t i = 0; i < circles.count; i++) {
            box = box_join(box, box_around(place_of(&circles, i), circles.r[i]));
        }
        show(&fitted, box);
    }
    choose_size(&fitted);
    bool *touches = calloc((size_t)circles.count + 1, sizeof *touches);
    carom_status status = touches ? draw_pairs(drawing, &circles, pairs, count, &fitted, touches)
                                  : CAROM_ERROR_MEMORY;
    free(touches);
    return status;
}
