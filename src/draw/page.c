#include "draw/page.h"
#include <stdio.h>

/* Mean radii, in pixels: circles under the first are magnified to about the second. */
#define SPECK 0.7
#define MAGNIFIED 4.5

enum {
    LEAST_TO_MAGNIFY = 1000
};

void crm_write_count(char text[CRM_COUNT_SIZE], int64_t count, const char *noun) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%lld", (long long)count), used = 0;
    for (int i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0) {
            text[used++] = ',';
        }
        text[used++] = digits[i];
    }
    snprintf(text + used, (size_t)(CRM_COUNT_SIZE - used), " %s%s", noun, count == 1 ? "" : "s");
}

static vec middle_of(crm_box box) {
    return vec_step(box.min, vec_sub(box.max, box.min), 0.5);
}

crm_circle_stats crm_circle_stats_of(const carom_view *view) {
    return (crm_circle_stats){.shown = {view->min, view->max}, .distance = INFINITY};
}

void crm_circle_stats_add(crm_circle_stats *stats, const vec *at, const double *r, size_t count) {
    vec middle = middle_of(stats->shown);
    for (size_t i = 0; i < count; i++) {
        if (box_meets(stats->shown, box_around(at[i], 0))) {
            double distance = vec_span(vec_sub(at[i], middle));
            stats->count++;
            stats->total_r += r[i];
            stats->nearest = distance < stats->distance ? at[i] : stats->nearest;
            stats->distance = lesser(distance, stats->distance);
        }
    }
}

/* A bar of a round length, under the picture's left end. */
static void draw_scale(carom_drawing *drawing, crm_margins page, double x, double scale) {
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

static void draw_caption(carom_drawing *drawing, const char *title, const crm_page *page,
                         crm_margins margins) {
    double right = drawing->width - margins.margin, baseline = 0.62 * margins.head,
           type = margins.type;
    double spare = right - margins.margin - carom_text_width(page->summary, type, 0) - type;
    double title_size = spare / greater(carom_text_width(title, 1, CAROM_TEXT_BOLD), 1);
    carom_draw_text(drawing, title, margins.margin, baseline, lesser(title_size, 1.3 * type),
                    CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    carom_draw_text(drawing, page->summary, right, baseline, type, CAROM_TEXT_RIGHT,
                    CAROM_COLOR_MUTED);
    carom_draw_text(drawing, page->note, right, drawing->height - 0.5 * margins.foot + 0.3 * type,
                    0.85 * type, CAROM_TEXT_RIGHT, CAROM_COLOR_MUTED);
}

/* A box of pixels, with a point of what is shown in its middle. */
typedef struct pane {
    crm_box box;
    vec focus;
    double scale;
    bool y_up;
} pane;

static void trace_box(carom_drawing *drawing, crm_box box) {
    carom_draw_box(drawing, box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y, 0);
}

static carom_status draw_pane(carom_drawing *drawing, const crm_page *page, pane where,
                              bool magnified) {
    vec middle = middle_of(where.box);
    carom_draw_save(drawing);
    trace_box(drawing, where.box);
    carom_draw_clip(drawing);
    carom_draw_translate(drawing, middle.x, middle.y);
    carom_draw_scale(drawing, where.scale);
    if (where.y_up) {
        carom_draw_flip(drawing);
    }
    carom_draw_translate(drawing, -where.focus.x, -where.focus.y);
    carom_status status = page->draw(drawing, page->subject, magnified);
    carom_draw_restore(drawing);
    return status;
}

/* The place and the power go by steps, so that they hold still through most of a movie. */
static carom_status draw_sample(carom_drawing *drawing, const crm_page *page, pane whole,
                                double mean_pixels, double type) {
    vec room = vec_sub(whole.box.max, whole.box.min);
    double half = round(lesser(0.19 * greater(room.x, room.y), 0.4 * lesser(room.x, room.y)));
    double power = exp2(round(log2(MAGNIFIED / mean_pixels)));
    double step = half / (whole.scale * power);
    vec offset = vec_sub(page->stats.nearest, whole.focus);
    offset = (vec){step * round(offset.x / step), step * round(offset.y / step)};
    vec mark = vec_step(middle_of(whole.box), (vec){offset.x, whole.y_up ? -offset.y : offset.y},
                        whole.scale);
    double inset = half + round(1.3 * type);
    bool right = mark.x < whole.box.max.x - 2 * inset || mark.y < whole.box.max.y - 2 * inset;
    vec middle = {round(right ? whole.box.max.x - inset : whole.box.min.x + inset),
                  round(whole.box.max.y - inset)};
    pane sample = {box_around(middle, half), vec_add(whole.focus, offset), whole.scale * power,
                   whole.y_up};
    crm_box marked = box_around(mark, greater(half / power, 0.3 * type));
    trace_box(drawing, marked);
    carom_draw_move(drawing, right ? marked.max.x : marked.min.x, marked.max.y);
    carom_draw_line(drawing, right ? sample.box.min.x : sample.box.max.x, sample.box.min.y);
    carom_draw_stroke(drawing, type / 12, CAROM_COLOR_TEXT);
    trace_box(drawing, sample.box);
    carom_draw_fill(drawing, CAROM_COLOR_GROUND);
    carom_status status = draw_pane(drawing, page, sample, true);
    trace_box(drawing, sample.box);
    carom_draw_stroke(drawing, type / 12, CAROM_COLOR_TEXT);
    char text[32];
    snprintf(text, sizeof text, "× %.7g", power);
    carom_draw_text(drawing, text, sample.box.max.x, sample.box.min.y - 0.5 * type, type,
                    CAROM_TEXT_RIGHT | CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    return status;
}

carom_status crm_draw_page(carom_drawing *drawing, const carom_view *view, const crm_page *page) {
    carom_status status =
        carom_drawing_begin(drawing, view->width, view->height, CAROM_COLOR_GROUND);
    if (status) {
        return status;
    }
    crm_margins margins = crm_margins_for(greater(view->width, view->height));
    vec room = {greater(view->width - 2 * margins.margin, 1),
                greater(view->height - margins.head - margins.foot, 1)};
    vec size = vec_sub(view->max, view->min), corner = {margins.margin, margins.head};
    pane whole = {box_grow((crm_box){corner, vec_add(corner, room)}, 0.3 * margins.type),
                  middle_of((crm_box){view->min, view->max}),
                  lesser(room.x / size.x, room.y / size.y), view->y_up};
    draw_caption(drawing, view->title, page, margins);
    draw_scale(drawing, margins, margins.margin, whole.scale);
    status = draw_pane(drawing, page, whole, false);
    if (!status && page->stats.count >= LEAST_TO_MAGNIFY) {
        double mean_pixels = page->stats.total_r / (double)page->stats.count * whole.scale;
        if (mean_pixels > 0 && mean_pixels < SPECK) {
            status = draw_sample(drawing, page, whole, mean_pixels, margins.type);
        }
    }
    return status ? status : drawing->status;
}
