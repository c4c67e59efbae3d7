#include "cli/sweep/chart.h"
#include "cli/text.h"

#include <math.h>
#include <string.h>

enum {
    PANEL = 0x131830,
    GRID = 0x262d4d
};
enum {
    PAD = 20,
    LEFT = 78,
    TOP = 58,
    BOTTOM = 58,
    LABEL_SIZE = 13,
    MOST_TICKS = 12,
    MOST_BAR_SERIES = 4
};

typedef struct frame {
    carom_drawing *drawing;
    const crm_chart *chart;
    carom_vec min, max; /* of the plot, in pixels */
    double low, high, tick;
    bool scaled; /* the places are numbers, and are spaced as such */
    double first, last;
} frame;

carom_color crm_series_color(int64_t series, int64_t count) {
    static const carom_color ramp[] = {0x4fd8ff, 0xa78bfa, 0xff5c8a, 0xffc857, 0x6ee7b7};
    const int last = sizeof ramp / sizeof *ramp - 1;
    if (count <= last + 1) {
        return ramp[count == 2 ? 2 * series : count == 3 && series ? series + 1 : series];
    }
    double along = (double)series * last / (double)(count - 1);
    int below = (int)fmin(along, last - 1);
    return carom_color_mix(ramp[below], ramp[below + 1], along - below);
}

void crm_chart_text(carom_drawing *drawing, const char *text, carom_vec at, double size,
                    double width, int32_t style, carom_color color) {
    double wanted = carom_text_width(text, size, style);
    carom_draw_text(drawing, text, at.x, at.y, wanted > width ? size * width / wanted : size, style,
                    color);
}

static double margin_of(crm_estimate estimate) {
    return isnan(estimate.margin) ? 0 : estimate.margin;
}

static void choose_range(frame *f) {
    const crm_chart *chart = f->chart;
    double low = chart->bars ? 0 : INFINITY, high = -low;
    for (int64_t i = 0; i < chart->series * chart->places; i++) {
        crm_estimate e = chart->estimate(chart->context, i / chart->places, i % chart->places);
        low = chart->bars ? 0 : fmin(low, e.mean - margin_of(e));
        high = fmax(high, e.mean + margin_of(e));
    }
    if (high - low <= 1e-9 * fabs(high)) {
        double room = high == 0 ? 1 : fabs(high) / 10;
        low -= chart->bars ? 0 : room;
        high += room;
    }
    double rough = (high - low) / 5, decade = pow(10, floor(log10(rough))), digit = rough / decade;
    f->tick = decade * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    f->low = floor(low / f->tick) * f->tick;
    f->high = ceil(high / f->tick) * f->tick;
}

/* Numbers that rise are spaced by value, unless that would crowd some, as a series of powers does.
 */
static void choose_spacing(frame *f) {
    const crm_chart *chart = f->chart;
    double closest = INFINITY;
    f->scaled = !chart->bars && chart->places > 1 &&
                crm_parse_number(chart->label(chart->context, 0), &f->first);
    f->last = f->first;
    for (int64_t i = 1; f->scaled && i < chart->places; i++) {
        double before = f->last;
        f->scaled = crm_parse_number(chart->label(chart->context, i), &f->last);
        closest = fmin(closest, f->last - before);
    }
    f->scaled =
        f->scaled && closest > 0 && closest * 4 * (double)chart->places > f->last - f->first;
}

static double slot_width(const frame *f) {
    return (f->max.x - f->min.x) / (double)f->chart->places;
}

static double x_of(const frame *f, int64_t place) {
    double along = (double)place;
    if (f->scaled) {
        crm_parse_number(f->chart->label(f->chart->context, place), &along);
        along = (along - f->first) / (f->last - f->first) * (double)(f->chart->places - 1);
    }
    return f->min.x + (along + 0.5) * slot_width(f);
}

static double y_of(const frame *f, double value) {
    return f->max.y - (value - f->low) / (f->high - f->low) * (f->max.y - f->min.y);
}

static void rule(carom_drawing *drawing, carom_vec from, carom_vec to, double width,
                 carom_color color) {
    carom_draw_move(drawing, from.x, from.y);
    carom_draw_line(drawing, to.x, to.y);
    carom_draw_stroke(drawing, width, color);
}

static void draw_axes(const frame *f) {
    const crm_chart *chart = f->chart;
    double largest = fmax(fabs(f->low), fabs(f->high));
    int digits = (int)fmax(6, 2 + log10(largest / f->tick));
    for (int i = 0; i < MOST_TICKS && i < (f->high - f->low) / f->tick + 0.5; i++) {
        double value = (round(f->low / f->tick) + i) * f->tick + 0.0, y = y_of(f, value);
        char label[64];
        snprintf(label, sizeof label, "%.*g", digits, value);
        rule(f->drawing, (carom_vec){f->min.x, y}, (carom_vec){f->max.x, y}, 1, GRID);
        crm_chart_text(f->drawing, label, (carom_vec){f->min.x - 10, y + 4.5}, LABEL_SIZE,
                       LEFT - 18, CAROM_TEXT_RIGHT, CRM_CHART_MUTED);
    }
    double taken = -INFINITY, most = fmax(slot_width(f) - 10, 90);
    for (int64_t place = 0; place < chart->places; place++) {
        const char *label = chart->label(chart->context, place);
        double x = x_of(f, place), half = fmin(most, carom_text_width(label, LABEL_SIZE, 0)) / 2;
        if (x - half > taken + 8) {
            crm_chart_text(f->drawing, label, (carom_vec){x, f->max.y + 21}, LABEL_SIZE, most,
                           CAROM_TEXT_CENTER, CRM_CHART_TEXT);
            taken = x + half;
        }
    }
    crm_chart_text(f->drawing, chart->axis, (carom_vec){(f->min.x + f->max.x) / 2, f->max.y + 43},
                   LABEL_SIZE, f->max.x - f->min.x, CAROM_TEXT_CENTER, CRM_CHART_MUTED);
}

static void draw_interval(const frame *f, double x, crm_estimate e, double cap, carom_color color) {
    double top = y_of(f, e.mean + margin_of(e)), bottom = y_of(f, e.mean - margin_of(e));
    if (margin_of(e) > 0) {
        rule(f->drawing, (carom_vec){x, top}, (carom_vec){x, bottom}, 1.3, color);
        rule(f->drawing, (carom_vec){x - cap, top}, (carom_vec){x + cap, top}, 1.3, color);
        rule(f->drawing, (carom_vec){x - cap, bottom}, (carom_vec){x + cap, bottom}, 1.3, color);
    }
}

static void draw_bars(const frame *f, int64_t series, carom_color color) {
    const crm_chart *chart = f->chart;
    double width = fmin(64, 0.8 * slot_width(f) / (double)chart->series);
    for (int64_t place = 0; place < chart->places; place++) {
        crm_estimate e = chart->estimate(chart->context, series, place);
        double x = x_of(f, place) + width * ((double)series - (double)(chart->series - 1) / 2),
               y = y_of(f, e.mean);
        carom_draw_box(f->drawing, x - 0.45 * width, y, 0.9 * width, f->max.y - y, 0);
        carom_draw_linear(f->drawing, 0, f->min.y, 0, f->max.y);
        carom_draw_stop(f->drawing, 0, color);
        carom_draw_stop(f->drawing, 1, carom_color_fade(color, 0.55));
        carom_draw_fill(f->drawing, color);
        draw_interval(f, x, e, fmin(4, width / 4), CRM_CHART_TEXT);
    }
}

static void draw_line(const frame *f, int64_t series, carom_color color) {
    const crm_chart *chart = f->chart;
    for (int64_t place = 0; place < chart->places; place++) {
        double mean = chart->estimate(chart->context, series, place).mean;
        if (!isnan(mean)) {
            carom_draw_line(f->drawing, x_of(f, place), y_of(f, mean));
        }
    }
    carom_draw_stroke(f->drawing, 2, carom_color_fade(color, 0.7));
    double r = fmin(4, slot_width(f) / 3);
    for (int64_t place = 0; place < chart->places; place++) {
        crm_estimate e = chart->estimate(chart->context, series, place);
        if (!isnan(e.mean)) {
            draw_interval(f, x_of(f, place), e, r, color);
            carom_draw_round(f->drawing, CAROM_LOOK_DISC, x_of(f, place), y_of(f, e.mean), r,
                             color);
        }
    }
}

/* One mean alone is better read than plotted. */
static void draw_figure(carom_drawing *drawing, const crm_chart *chart, carom_vec middle,
                        double width) {
    crm_estimate e = chart->estimate(chart->context, 0, 0);
    char text[128];
    crm_word_estimate(e, 0, text, sizeof text);
    crm_chart_text(drawing, text, middle, 32, width, CAROM_TEXT_CENTER, crm_series_color(0, 1));
    snprintf(text, sizeof text, e.min < e.max ? "runs gave %.4g to %.4g" : "in every run", e.min,
             e.max);
    crm_chart_text(drawing, text, (carom_vec){middle.x, middle.y + 30}, LABEL_SIZE, width,
                   CAROM_TEXT_CENTER, CRM_CHART_MUTED);
}

void crm_draw_chart(carom_drawing *drawing, const crm_chart *chart, carom_vec corner,
                    carom_vec size) {
    carom_draw_box(drawing, corner.x, corner.y, size.x, size.y, 12);
    carom_draw_fill(drawing, PANEL);
    crm_chart_text(drawing, chart->title, (carom_vec){corner.x + PAD, corner.y + 32}, 17,
                   size.x - 2 * PAD, CAROM_TEXT_BOLD, CRM_CHART_TEXT);
    if (chart->places * chart->series == 1) {
        draw_figure(drawing, chart, (carom_vec){corner.x + size.x / 2, corner.y + size.y / 2 + 14},
                    size.x - 2 * PAD);
        return;
    }
    frame f = {.drawing = drawing,
               .chart = chart,
               .min = {corner.x + LEFT, corner.y + TOP},
               .max = {corner.x + size.x - PAD, corner.y + size.y - BOTTOM}};
    choose_range(&f);
    choose_spacing(&f);
    draw_axes(&f);
    for (int64_t series = 0; series < chart->series; series++) {
        (chart->bars && chart->series <= MOST_BAR_SERIES ? draw_bars : draw_line)(
            &f, series, crm_series_color(series, chart->series));
    }
}
