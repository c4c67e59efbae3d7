#include "cli/shape.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    WIDTH = 1200,
    HEIGHT = 900,
    MARGIN = 56,
    TOP = 140,
    BOTTOM = 80
};
enum {
    GROUND = 0x0b0e1a,
    TEXT = 0xeef2ff,
    MUTED = 0x8b93b5,
    GOLD = 0xffc857,
    LOW = 0x4fd8ff,
    MIDDLE = 0xa78bfa,
    HIGH = 0xff5c8a
};
enum {
    FILM_POINTS = 160,
    MAX_OUTLINE = FILM_POINTS * CAROM_MAX_PLANAR_CELLS
};
enum {
    STRIP_COLUMNS = 3,
    STRIP_ROWS = 2,
    LABEL_BYTES = 160
};

typedef struct box {
    carom_vec min, max;
} box;

/* From the model, at any scale, to the page. */
typedef struct view {
    carom_vec centre, onto;
    double scale;
} view;

static const box NO_BOX = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
static const box STAGE = {{MARGIN, TOP}, {WIDTH - MARGIN, HEIGHT - BOTTOM}};

static void include(box *b, carom_vec point) {
    b->min = (carom_vec){fmin(b->min.x, point.x), fmin(b->min.y, point.y)};
    b->max = (carom_vec){fmax(b->max.x, point.x), fmax(b->max.y, point.y)};
}

static carom_vec middle_of(box b) {
    return (carom_vec){(b.min.x + b.max.x) / 2, (b.min.y + b.max.y) / 2};
}

static view fit(box model, box page) {
    return (view){middle_of(model), middle_of(page),
                  fmin((page.max.x - page.min.x) / (model.max.x - model.min.x),
                       (page.max.y - page.min.y) / (model.max.y - model.min.y))};
}

static carom_vec place(const view *v, carom_vec point) {
    return (carom_vec){v->onto.x + (point.x - v->centre.x) * v->scale,
                       v->onto.y - (point.y - v->centre.y) * v->scale};
}

static carom_vec point_on(const carom_film *film, double share) {
    carom_vec point;
    carom_film_point(film, share, &point);
    return point;
}

static void begin_page(carom_drawing *drawing, double zoom, const char *title,
                       const char *caption) {
    carom_drawing_begin(drawing, (int32_t)(WIDTH * zoom), (int32_t)(HEIGHT * zoom), GROUND);
    carom_draw_scale(drawing, zoom);
    carom_draw_text(drawing, title, MARGIN, 72, 32, CAROM_TEXT_BOLD, TEXT);
    carom_draw_text(drawing, caption, MARGIN, 104, 19, CAROM_TEXT_LEFT, MUTED);
}

/* The film that goes on round a cell from a point, or with no point the first. */
static const carom_film *film_from(const carom_cluster *cluster, int cell, const carom_vec *point) {
    for (const carom_film *film = cluster->films; film < cluster->films + cluster->film_count;
         film++) {
        carom_vec start = film->left == cell ? film->from : film->to;
        if ((film->left == cell || film->right == cell) &&
            (!point || (start.x == point->x && start.y == point->y))) {
            return film;
        }
    }
    return NULL;
}

static int outline_cell(const carom_cluster *cluster, int cell, const view *v, carom_vec *outline) {
    const carom_film *first = film_from(cluster, cell, NULL), *film = first;
    int count = 0;
    while (film && count + FILM_POINTS <= MAX_OUTLINE) {
        int pieces = (int)fmin(FILM_POINTS, 12 + sqrt(fabs(film->turn) * film->length * v->scale));
        bool forward = film->left == cell;
        for (int i = 0; i < pieces; i++) {
            outline[count++] =
                place(v, point_on(film, (double)(forward ? i : pieces - i) / pieces));
        }
        film = film_from(cluster, cell, forward ? &film->to : &film->from);
        film = film == first ? NULL : film;
    }
    return count;
}

static carom_color pressure_color(double share) {
    return share < 0.5 ? carom_color_mix(LOW, MIDDLE, 2 * share)
                       : carom_color_mix(MIDDLE, HIGH, 2 * share - 1);
}

static void draw_legend(carom_drawing *drawing, double low, double high) {
    const double right = WIDTH - MARGIN, left = right - 200;
    char label[LABEL_BYTES];
    carom_draw_text(drawing, "PRESSURE", left, 60, 14, CAROM_TEXT_SPACED, MUTED);
    carom_draw_box(drawing, left, 71, right - left, 8, 4);
    carom_draw_linear(drawing, left, 0, right, 0);
    for (int i = 0; i <= 2; i++) {
        carom_draw_stop(drawing, i / 2.0, pressure_color(i / 2.0));
    }
    carom_draw_fill(drawing, LOW);
    snprintf(label, sizeof label, "%.4g", low);
    carom_draw_text(drawing, label, left, 104, 17, CAROM_TEXT_LEFT, MUTED);
    snprintf(label, sizeof label, "%.4g", high);
    carom_draw_text(drawing, label, right, 104, 17, CAROM_TEXT_RIGHT, MUTED);
}

static void draw_cells(carom_drawing *drawing, const carom_cluster *cluster, const view *v) {
    double low = INFINITY, high = 0;
    for (int cell = 0; cell < cluster->cell_count; cell++) {
        if (cluster->cells[cell].volume > 0) {
            low = fmin(low, cluster->cells[cell].pressure);
            high = fmax(high, cluster->cells[cell].pressure);
        }
    }
    bool varies = high > 1.0001 * low;
    if (varies) {
        draw_legend(drawing, low, high);
    }
    for (int cell = 0; cell < cluster->cell_count; cell++) {
        const carom_film_cell *held = &cluster->cells[cell];
        carom_vec outline[MAX_OUTLINE];
        int count = outline_cell(cluster, cell, v, outline);
        if (count < 3) {
            continue;
        }
        carom_color tint = pressure_color(varies ? log(held->pressure / low) / log(high / low) : 0);
        carom_vec centre = crm_draw_soap(drawing, outline, count, tint, NULL);
        char label[LABEL_BYTES];
        snprintf(label, sizeof label, "%.4g", held->volume);
        double across = (cluster->planar ? sqrt(held->volume) : cbrt(held->volume)) * v->scale;
        double size = fmin(30, 11 + across / 22);
        if (fmax(carom_text_width(label, size, 0), 2 * size) < 0.7 * across) {
            carom_draw_text(drawing, label, centre.x, centre.y + 0.36 * size, size,
                            CAROM_TEXT_CENTER, carom_color_fade(TEXT, 0.85));
        }
    }
}

/* The angles between the films of two cells. */
static void draw_junction(carom_drawing *drawing, const carom_cluster *cluster, const view *v) {
    const carom_junction *junction = cluster->junctions;
    carom_vec at = place(v, junction->at);
    double r = fmin(34, 0.45 * junction->at.y * v->scale);
    double angle = cluster->films[junction->films[0]].heading;
    for (int i = 0; i < 3; angle += junction->angles[i++]) {
        carom_draw_arc(drawing, at.x, at.y, r, -angle - 0.14, -angle - junction->angles[i] + 0.14);
        carom_draw_stroke(drawing, fmin(2, r / 8), GOLD);
        double towards = angle + junction->angles[i] / 2;
        char label[LABEL_BYTES];
        snprintf(label, sizeof label, "%.1f°", junction->angles[i] * CRM_DEGREES);
        if (r > 24 || junction->cells[i] == CAROM_NONE) {
            carom_draw_text(drawing, label, at.x + (r + 36) * cos(towards),
                            at.y - (r + 20) * sin(towards) + 6, 17, CAROM_TEXT_CENTER, GOLD);
        }
    }
}

static void draw_radii(carom_drawing *drawing, const carom_cluster *cluster) {
    static const char *const names[] = {"left", "right", "wall"};
    for (int i = 0; i < cluster->film_count; i++) {
        char label[LABEL_BYTES];
        snprintf(label, sizeof label,
                 isfinite(cluster->films[i].radius) ? "%s radius %.5g" : "%s flat",
                 cluster->film_count > 1 ? names[i] : "", cluster->films[i].radius);
        double x = cluster->film_count == 1 || i == 2 ? 0.5 : 0.25 + 0.5 * i;
        carom_draw_text(drawing, label, x * WIDTH, HEIGHT - 34, 19, CAROM_TEXT_CENTER, MUTED);
    }
}

void crm_draw_cluster(carom_drawing *drawing, const carom_cluster *cluster, double zoom) {
    int cells = 0;
    for (int i = 0; i < cluster->cell_count; i++) {
        cells += cluster->cells[i].volume > 0;
    }
    char title[LABEL_BYTES], caption[LABEL_BYTES];
    snprintf(title, sizeof title, "%d %s%s", cells, cluster->planar ? "cell" : "bubble",
             cells > 1 ? "s" : "");
    snprintf(caption, sizeof caption,
             cluster->planar ? "Length of film %.7g" : "Area of film %.7g, cut through the axis",
             cluster->area);
    begin_page(drawing, zoom, title, caption);
    box bounds = NO_BOX;
    for (int i = 0; i < cluster->film_count; i++) {
        for (int k = 0; k <= FILM_POINTS; k++) {
            include(&bounds, point_on(&cluster->films[i], (double)k / FILM_POINTS));
        }
    }
    view v = fit(bounds, STAGE);
    draw_cells(drawing, cluster, &v);
    if (cluster->cell_count == 2) {
        draw_junction(drawing, cluster, &v);
    }
    if (cluster->cell_count <= 2) {
        draw_radii(drawing, cluster);
    }
}

/* The centre of the largest sphere that fits into a profile at one of its poles. */
static carom_vec lobe_at(const carom_vec *profile, int pole) {
    double r = INFINITY;
    for (int i = 0; i < CRM_RELAX_POINTS; i++) {
        double depth = fabs(profile[i].x - profile[pole].x);
        if (depth > 0) {
            r = fmin(r, (depth + profile[i].y / depth * profile[i].y) / 2);
        }
    }
    return (carom_vec){profile[pole].x + (pole ? -r : r), 0};
}

static void draw_frame(carom_drawing *drawing, const crm_relaxation *relaxation, int frame,
                       box page) {
    box bounds = NO_BOX;
    for (int f = 0; f < CRM_RELAX_FRAMES; f++) {
        for (int i = 0; i < CRM_RELAX_POINTS; i++) {
            include(&bounds, relaxation->outlines[f][i]);
        }
    }
    bounds.min.y = -bounds.max.y;
    view v = fit(bounds, page);
    carom_vec outline[2 * CRM_RELAX_POINTS - 1];
    const int last = 2 * CRM_RELAX_POINTS - 2;
    for (int i = 0; i < CRM_RELAX_POINTS; i++) {
        carom_vec point = relaxation->outlines[frame][i];
        outline[i] = place(&v, point);
        outline[last - i] = place(&v, (carom_vec){point.x, -point.y});
    }
    const carom_vec *profile = relaxation->outlines[frame];
    const carom_vec lobes[] = {place(&v, lobe_at(profile, 0)),
                               place(&v, lobe_at(profile, CRM_RELAX_POINTS - 1))};
    crm_draw_soap(drawing, outline, last, carom_color_mix(LOW, MIDDLE, 0.4), lobes);
}

void crm_draw_relaxing(carom_drawing *drawing, const crm_relaxation *relaxation, int frame,
                       double zoom) {
    char caption[LABEL_BYTES];
    snprintf(caption, sizeof caption, "Volume %.7g, area %.6g", relaxation->volume,
             relaxation->areas[frame]);
    begin_page(drawing, zoom, "Two bubbles become one", caption);
    draw_frame(drawing, relaxation, frame, STAGE);
}

void crm_draw_relaxation(carom_drawing *drawing, const crm_relaxation *relaxation) {
    char label[LABEL_BYTES];
    snprintf(label, sizeof label, "The volume stays %.7g as the area falls", relaxation->volume);
    begin_page(drawing, 1, "Two bubbles become one", label);
    const double width = (WIDTH - MARGIN) / (double)STRIP_COLUMNS,
                 height = (HEIGHT - TOP - 30) / (double)STRIP_ROWS;
    for (int i = 0; i < STRIP_COLUMNS * STRIP_ROWS; i++) {
        int row = i / STRIP_COLUMNS;
        int frame =
            (int)lround((CRM_RELAX_FRAMES - 1) * pow(i / (STRIP_COLUMNS * STRIP_ROWS - 1.0), 1.4));
        carom_vec corner = {MARGIN + i % STRIP_COLUMNS * width, TOP + row * height};
        box page = {corner, {corner.x + width - MARGIN, corner.y + height - 30}};
        draw_frame(drawing, relaxation, frame, page);
        snprintf(label, sizeof label, "%.6g", relaxation->areas[frame]);
        carom_draw_text(drawing, label, middle_of(page).x, page.max.y + 20, 19, CAROM_TEXT_CENTER,
                        MUTED);
    }
}
