#include "base/sized.h"
#include "draw/circles.h"
#include "draw/page.h"
#include "draw/rounds.h"
#include <stdio.h>
#include <stdlib.h>

enum {
    LONE_COLOR = 0x5a82cc,
    LINK_COLOR = 0xffe9c2,
    /* More than this are opaque and unjoined, or they would be lost among one another. */
    MOST_IN_DETAIL = 20000
};

typedef struct subject {
    const vec *at;
    const double *r;
    bool *touches;
    int64_t count;
    const carom_pair *pairs;
    int64_t pair_count;
} subject;

/* Those that touch go on top, and are see-through so that their overlaps show. */
static void draw_circles(carom_drawing *drawing, const subject *shown, bool magnified) {
    double least = crm_least_radius(drawing, shown->count);
    double opacity = magnified || shown->count <= MOST_IN_DETAIL ? 0.66 : 1;
    for (int pass = 0; pass < 2; pass++) {
        carom_color color = carom_color_fade(pass ? CAROM_COLOR_PINK : LONE_COLOR, opacity);
        if (crm_rounds_open(drawing, CAROM_LOOK_DISC, (size_t)shown->count)) {
            for (int64_t i = 0; i < shown->count; i++) {
                if (shown->touches[i] == pass) {
                    crm_rounds_add(drawing, shown->at[i], greater(shown->r[i], least), color);
                }
            }
            crm_rounds_close(drawing);
        }
    }
}

/* Counts the links that are in sight and long enough to see, and draws them if asked to. */
static int64_t trace_links(carom_drawing *drawing, const subject *shown, bool drawn) {
    double pixel = carom_draw_pixel(drawing);
    int64_t links = 0;
    for (int64_t i = 0; i < shown->pair_count && links <= MOST_IN_DETAIL; i++) {
        vec a = shown->at[shown->pairs[i].a], b = shown->at[shown->pairs[i].b];
        double pixels = vec_length(vec_sub(b, a)) / pixel;
        if (pixels < 3 || !crm_in_sight(drawing, a, pixels * pixel)) {
            continue;
        }
        links++;
        if (drawn) {
            carom_draw_move(drawing, a.x, a.y);
            carom_draw_line(drawing, b.x, b.y);
            carom_draw_stroke(drawing, clamp(pixels / 12, 0.7, 2.5) * pixel, LINK_COLOR);
        }
    }
    return links;
}

static carom_status draw(carom_drawing *drawing, const void *shown, bool magnified) {
    draw_circles(drawing, shown, magnified);
    if (trace_links(drawing, shown, false) <= MOST_IN_DETAIL) {
        trace_links(drawing, shown, true);
    }
    return CAROM_OK;
}

static carom_status draw_page(carom_drawing *drawing, const subject *shown,
                              const carom_view *view) {
    int64_t touching = 0;
    for (const carom_pair *pair = shown->pairs; pair < shown->pairs + shown->pair_count; pair++) {
        if (pair->a >= pair->b || pair->b >= shown->count) {
            return CAROM_ERROR_ARGUMENT;
        }
        touching += !shown->touches[pair->a] + !shown->touches[pair->b];
        shown->touches[pair->a] = shown->touches[pair->b] = true;
    }
    char counts[3][CRM_COUNT_SIZE], summary[3 * CRM_COUNT_SIZE], note[2 * CRM_COUNT_SIZE];
    crm_write_count(counts[0], shown->count, "circle");
    crm_write_count(counts[1], shown->pair_count, "pair");
    crm_write_count(counts[2], touching, "circle");
    snprintf(summary, sizeof summary, "%s  ·  %s", counts[0], counts[1]);
    snprintf(note, sizeof note, "pink: the %s in a pair", counts[2]);
    crm_page page = {summary, touching ? note : NULL, crm_survey_of(view), draw, shown};
    crm_survey_add(&page.survey, shown->at, shown->r, (size_t)shown->count);
    return crm_draw_page(drawing, view, &page);
}

carom_status carom_picture_pairs(carom_drawing *drawing, const carom_search *search,
                                 const carom_pair *pairs, int64_t count, const carom_view *view) {
    static const carom_pair no_pairs[1];
    carom_view fitted;
    carom_search circles = {0};
    if (!crm_read_view(&fitted, view) || !crm_sized_read(&circles, sizeof circles, search) ||
        circles.count < 0 || circles.count > INT32_MAX ||
        (circles.count && !(circles.at && circles.r)) || count < 0 || (count && !pairs)) {
        return CAROM_ERROR_ARGUMENT;
    }
    subject shown = {(const vec *)circles.at,  circles.r, NULL, circles.count,
                     count ? pairs : no_pairs, count};
    if (crm_shows_all(&fitted)) {
        crm_box box = CRM_NO_BOX;
        for (int64_t i = 0; i < shown.count; i++) {
            box = box_join(box, box_around(shown.at[i], shown.r[i]));
        }
        crm_show_box(&fitted, box);
    }
    crm_choose_size(&fitted);
    shown.touches = calloc((size_t)shown.count + 1, sizeof *shown.touches);
    carom_status status = shown.touches ? draw_page(drawing, &shown, &fitted) : CAROM_ERROR_MEMORY;
    free(shown.touches);
    return status;
}
