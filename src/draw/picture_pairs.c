#include "base/sized.h"
#include "draw/circles.h"
#include "draw/page.h"
#include "draw/rounds.h"
#include <stdio.h>
#include <stdlib.h>

enum {
    LONE_COLOR = 0x5a82cc,
    SECOND_LONE_COLOR = 0x4fb39a,
    LINK_COLOR = 0xffe9c2,
    /* More than this are opaque and unjoined, or they would be lost among one another. */
    MOST_IN_DETAIL = 20000
};

typedef struct circle_set {
    const vec *at;
    const double *r;
    int64_t count;
    bool *touches;
} circle_set;

typedef struct subject {
    circle_set sets[2]; /* the second is empty unless the pairs go across */
    bool is_across;
    vec period;
    const carom_pair *pairs;
    int64_t pair_count;
} subject;

/* Those that touch go on top, and are see-through so that their overlaps show. */
static void draw_circles(carom_drawing *drawing, const subject *shown, bool magnified) {
    int64_t count = shown->sets[0].count + shown->sets[1].count;
    double least = crm_least_radius(drawing, count);
    double opacity = magnified || count <= MOST_IN_DETAIL ? 0.66 : 1;
    for (int pass = 0; pass < 4; pass++) {
        const circle_set *set = &shown->sets[pass % 2];
        carom_color color = carom_color_fade(pass >= 2 ? CAROM_COLOR_PINK
                                             : pass    ? SECOND_LONE_COLOR
                                                       : LONE_COLOR,
                                             opacity);
        if (set->count && crm_rounds_open(drawing, CAROM_LOOK_DISC, (size_t)set->count)) {
            for (int64_t i = 0; i < set->count; i++) {
                if (set->touches[i] == (pass >= 2)) {
                    crm_rounds_add(drawing, set->at[i], greater(set->r[i], least), color);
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
        vec a = shown->sets[0].at[shown->pairs[i].a];
        vec b = shown->sets[shown->is_across].at[shown->pairs[i].b];
        b = vec_add(a, vec_nearest_image(vec_sub(b, a), shown->period));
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
    const circle_set *first = &shown->sets[0], *second = &shown->sets[shown->is_across];
    int64_t touching = 0;
    for (const carom_pair *pair = shown->pairs; pair < shown->pairs + shown->pair_count; pair++) {
        if (pair->a >= (shown->is_across ? first->count : pair->b) || pair->b >= second->count) {
            return CAROM_ERROR_ARGUMENT;
        }
        touching += !first->touches[pair->a] + !second->touches[pair->b];
        first->touches[pair->a] = second->touches[pair->b] = true;
    }
    char counts[3][CRM_COUNT_SIZE], summary[3 * CRM_COUNT_SIZE], note[2 * CRM_COUNT_SIZE];
    crm_write_count(counts[0], first->count + shown->sets[1].count, "circle");
    crm_write_count(counts[1], shown->pair_count, "pair");
    crm_write_count(counts[2], touching, "circle");
    snprintf(summary, sizeof summary, "%s  ·  %s", counts[0], counts[1]);
    snprintf(note, sizeof note, "pink: the %s in a pair", counts[2]);
    crm_page page = {summary, touching ? note : NULL, crm_circle_stats_of(view), draw, shown};
    for (int i = 0; i <= shown->is_across; i++) {
        crm_circle_stats_add(&page.stats, shown->sets[i].at, shown->sets[i].r,
                             (size_t)shown->sets[i].count);
    }
    return crm_draw_page(drawing, view, &page);
}

static bool is_sound(const circle_set *set) {
    return set->count >= 0 && set->count <= INT32_MAX && (!set->count || (set->at && set->r));
}

carom_status carom_picture_pairs(carom_drawing *drawing, const carom_search *search,
                                 const carom_pair *pairs, int64_t count, const carom_view *view) {
    static const carom_pair no_pairs[1];
    carom_view fitted;
    CAROM_DECLARE(carom_search, circles);
    if (!crm_read_view(&fitted, view) || !crm_sized_read(&circles, sizeof circles, search) ||
        count < 0 || (count && !pairs)) {
        return CAROM_ERROR_ARGUMENT;
    }
    bool across = circles.against_count != CAROM_NONE;
    subject shown = {
        {{(const vec *)circles.at, circles.r, circles.count},
         {(const vec *)circles.against_at, circles.against_r, across ? circles.against_count : 0}},
        across,
        circles.period,
        count ? pairs : no_pairs,
        count};
    if (!is_sound(&shown.sets[0]) || !is_sound(&shown.sets[1])) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (crm_shows_all(&fitted)) {
        crm_box box = CRM_NO_BOX;
        for (const circle_set *set = shown.sets; set < shown.sets + 2; set++) {
            for (int64_t i = 0; i < set->count; i++) {
                box = box_join(box, box_around(set->at[i], set->r[i]));
            }
        }
        crm_show_box(&fitted, box);
    }
    crm_choose_size(&fitted);
    bool *touches =
        calloc((size_t)(shown.sets[0].count + shown.sets[1].count) + 1, sizeof *touches);
    if (!touches) {
        return CAROM_ERROR_MEMORY;
    }
    shown.sets[0].touches = touches;
    shown.sets[1].touches = touches + shown.sets[0].count;
    carom_status status = draw_page(drawing, &shown, &fitted);
    free(touches);
    return status;
}
