/* The page of a sweep's picture: the counts side by side, then each figure against the first
 * --vary. A fixture that is hit far more often than the rest would flatten them, and is plotted
 * alone. */
#include "cli/summary.h"
#include "cli/sweep/chart.h"
#include "cli/sweep/report.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 1200,
    MARGIN = 36,
    GAP = 18,
    HEAD = 124,
    KEY_HEIGHT = 26,
    WIDE_HEIGHT = 400,
    PLOT_HEIGHT = 300,
    FIGURE_HEIGHT = 150
};
enum {
    MOST_ALONE = 18,
    MOST_SIDE_BY_SIDE = 512,
    MOST_KEYS = 12,
    KEY_COLUMNS = 3,
    FEWEST_SIDE_BY_SIDE = 3,
    TOWERING = 8
};

typedef struct page {
    carom_drawing *drawing;
    const crm_report *report;
    int32_t alone[MOST_ALONE], together[MOST_SIDE_BY_SIDE];
    int alone_count, together_count, left_out;
    int32_t column; /* the one that is being plotted alone */
    int64_t lines;  /* combinations of all the --vary options but the first */
} page;

static const char *fixture_label(const void *context, int64_t place) {
    const page *p = context;
    return strchr(p->report->plan->columns[p->together[place]], '.') + 1;
}

static crm_estimate count_estimate(const void *context, int64_t series, int64_t place) {
    const page *p = context;
    return crm_means_get(p->report->means, series, p->together[place]);
}

static const char *value_label(const void *context, int64_t place) {
    const page *p = context;
    return crm_varied_value(&p->report->plan->varied[0], (int32_t)place);
}

static crm_estimate figure_estimate(const void *context, int64_t series, int64_t place) {
    const page *p = context;
    return crm_means_get(p->report->means, place * p->lines + series, p->column);
}

static double mean_of(const page *p, int32_t column) {
    return crm_means_get(p->report->means, 0, column).mean;
}

static void sort_columns(page *p, const bool *chosen) {
    const int32_t columns = p->report->plan->column_count;
    int counts = 0;
    double largest = 0, second = 0;
    for (int32_t column = CRM_FIGURE_COUNT; crm_plan_is_count(p->report->plan, column); column++) {
        counts += chosen[column];
        second = chosen[column] ? fmax(second, fmin(largest, mean_of(p, column))) : second;
        largest = chosen[column] ? fmax(largest, mean_of(p, column)) : largest;
    }
    for (int32_t column = 0; column < columns; column++) {
        bool alone = !crm_plan_is_count(p->report->plan, column) || counts < FEWEST_SIDE_BY_SIDE ||
                     (second > 0 && mean_of(p, column) > TOWERING * second);
        if (chosen[column] && alone && p->alone_count < MOST_ALONE) {
            p->alone[p->alone_count++] = column;
        } else if (chosen[column] && !alone && p->together_count < MOST_SIDE_BY_SIDE) {
            p->together[p->together_count++] = column;
        } else {
            p->left_out += chosen[column];
        }
    }
}

static double key_height(int64_t series) {
    int64_t rows = ((series < MOST_KEYS ? series : MOST_KEYS) + KEY_COLUMNS - 1) / KEY_COLUMNS;
    return series > 1 ? (double)rows * KEY_HEIGHT + 10 : 0;
}

/* Of many series it names an even sample, between which the colors run. */
static void draw_key(const page *p, int64_t series, int first_varied, double top) {
    int64_t shown = series < MOST_KEYS ? series : MOST_KEYS;
    const double width = (WIDTH - 2.0 * MARGIN) / KEY_COLUMNS;
    for (int64_t i = 0; series > 1 && i < shown; i++) {
        int64_t which = i * (series - 1) / (shown - 1), row = i / KEY_COLUMNS;
        carom_vec at = {MARGIN + (double)(i % KEY_COLUMNS) * width + 24,
                        top + (double)row * KEY_HEIGHT + 16};
        carom_message name;
        crm_name_combination(p->report->plan, which, first_varied, name.text, sizeof name.text);
        carom_draw_round(p->drawing, CAROM_LOOK_DISC, at.x - 15, at.y - 5, 6,
                         crm_series_color(which, series));
        crm_chart_text(p->drawing, name.text, at, 14, width - 40, CAROM_TEXT_LEFT, CRM_CHART_TEXT);
    }
}

static void draw_head(const page *p) {
    const crm_plan *plan = p->report->plan;
    char caption[256];
    crm_word_seeds(plan, caption, sizeof caption);
    size_t used = strlen(caption);
    if (p->left_out) {
        snprintf(caption + used, sizeof caption - used,
                 "; %d more columns do not fit: choose with --show", p->left_out);
    }
    crm_chart_text(p->drawing, plan->scene, (carom_vec){MARGIN, 58}, 28, WIDTH - 2 * MARGIN,
                   CAROM_TEXT_BOLD, CRM_CHART_TEXT);
    carom_draw_text(p->drawing, caption, MARGIN, 88, 17, CAROM_TEXT_LEFT, CRM_CHART_MUTED);
    crm_sweep_outcome total = crm_outcomes_total(p->report->outcomes, plan);
    crm_word_outcome(&total, plan, caption, sizeof caption);
    crm_chart_text(p->drawing, caption, (carom_vec){MARGIN, 111}, 15, WIDTH - 2 * MARGIN,
                   CAROM_TEXT_BOLD, CRM_CHART_TEXT);
}

static void draw_together(const page *p, double top) {
    const int64_t series = p->report->plan->combinations;
    char title[64];
    snprintf(title, sizeof title, p->report->per == 1 ? "counts" : "counts ÷ %g", p->report->per);
    const crm_chart chart = {title, "fixture", p->together_count, series,
                             true,  p,         fixture_label,     count_estimate};
    draw_key(p, series, 0, top);
    crm_draw_chart(p->drawing, &chart, (carom_vec){MARGIN, top + key_height(series)},
                   (carom_vec){WIDTH - 2 * MARGIN, WIDE_HEIGHT});
}

void crm_draw_means(carom_drawing *drawing, const crm_report *report, const bool *chosen) {
    const crm_plan *plan = report->plan;
    int64_t places = plan->vary.count ? plan->varied[0].count : 1;
    page p = {.drawing = drawing, .report = report, .lines = plan->combinations / places};
    sort_columns(&p, chosen);
    int across = p.alone_count == 1 ? 1 : p.alone_count == 2 || p.alone_count == 4 ? 2 : 3;
    int rows = (p.alone_count + across - 1) / across;
    carom_vec size = {(WIDTH - 2.0 * MARGIN + GAP) / across - GAP, plan->combinations == 1
                                                                       ? FIGURE_HEIGHT
                                                                   : across == 1 ? WIDE_HEIGHT
                                                                                 : PLOT_HEIGHT};
    double top = HEAD + (p.together_count ? key_height(plan->combinations) + WIDE_HEIGHT + GAP : 0);
    double plots = top + (rows ? key_height(p.lines) : 0);
    carom_drawing_begin(drawing, WIDTH, (int32_t)(plots + rows * (size.y + GAP) + MARGIN - GAP),
                        CRM_CHART_GROUND);
    draw_head(&p);
    if (p.together_count) {
        draw_together(&p, HEAD);
    }
    if (rows) {
        draw_key(&p, p.lines, 1, top);
    }
    for (int i = 0; i < p.alone_count; i++) {
        int row = i / across;
        p.column = p.alone[i];
        const crm_chart chart = {
            plan->columns[p.column], plan->varied[0].path, places, p.lines, false, &p, value_label,
            figure_estimate};
        crm_draw_chart(
            drawing, &chart,
            (carom_vec){MARGIN + i % across * (size.x + GAP), plots + row * (size.y + GAP)}, size);
    }
}
