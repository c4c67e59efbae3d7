/* The bubbles, the wands and the player's guides. */
#include "games/bubbles/garden.h"

#include <carom/film.h>
#include <stdio.h>

enum {
    RELAX_TICKS = 30,
    PUFF_TICKS = 20,
    HINT_TICKS = 15, /* for which a plan serves */
    AIM_DOTS = 16,
    RING_DASHES = 36
};

#define RIM_WIDTH 2.0

static carom_color rim_color(carom_color color) {
    return carom_color_fade(carom_color_mix(color, CRM_WHITE, 0.15), 0.85);
}

/* Soap is nearly clear, but its color matters here, so light gathers in it. */
static void draw_film(carom_drawing *drawing, carom_vec at, double r, carom_color color) {
    for (int32_t i = -2; i <= 2; i++) {
        const double angle = 0.14 * CRM_TURN + 0.36 * i;
        carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x + 0.66 * r * cos(angle),
                         at.y + 0.66 * r * sin(angle), 0.7 * r,
                         carom_color_fade(color, 0.26 - 0.035 * i * i));
    }
    carom_draw_round(drawing, CAROM_LOOK_BUBBLE, at.x, at.y, r, color);
}

static void draw_round_bubble(carom_drawing *drawing, carom_vec at, double r, carom_color color) {
    draw_film(drawing, at, r, color);
    carom_draw_circle(drawing, at.x, at.y, r);
    carom_draw_stroke(drawing, RIM_WIDTH, rim_color(color));
}

/* A point of the profile, along the axis and out from it. */
static carom_vec profile_point(const crm_joining *joining, double share, int32_t point) {
    const double frame = share * (CRM_RELAX_FRAMES - 1);
    const int32_t whole = (int32_t)fmin(frame, CRM_RELAX_FRAMES - 2);
    const carom_vec *earlier = &joining->outlines[whole * CRM_RELAX_POINTS + point];
    return crm_between(earlier[0], earlier[CRM_RELAX_POINTS], frame - whole);
}

/* The silhouette round `at`, with all that lies outside `low` to `high` along the axis cut off. */
static void trace_joining(carom_drawing *drawing, const crm_joining *joining, carom_vec at,
                          double share, double low, double high) {
    const carom_vec across = {-joining->axis.y, joining->axis.x};
    for (int32_t i = 0; i < 2 * CRM_RELAX_POINTS - 2; i++) {
        const bool mirrored = i >= CRM_RELAX_POINTS;
        const carom_vec point =
            profile_point(joining, share, mirrored ? 2 * CRM_RELAX_POINTS - 2 - i : i);
        const carom_vec on_axis = crm_plus(at, joining->axis, crm_within(point.x, low, high));
        const carom_vec seen = crm_plus(on_axis, across, mirrored ? -point.y : point.y);
        carom_draw_line(drawing, seen.x, seen.y);
    }
    carom_draw_close(drawing);
}

/* The outline is the film's true shape. Within it each end is lit as a sphere, and the two spheres
 * and their colors grow into the one. */
static void draw_joining(carom_drawing *drawing, const crm_joining *joining,
                         const crm_bubble *bubble, carom_vec at, double share) {
    const double r_a = joining->r_a + (bubble->r - joining->r_a) * share;
    const double r_b = joining->r_b + (bubble->r - joining->r_b) * share * share;
    const double a = profile_point(joining, share, 0).x + r_a;
    const double b = profile_point(joining, share, CRM_RELAX_POINTS - 1).x - r_b;
    const double seam = 0.5 * (a + b) + 0.5 * (r_a * r_a - r_b * r_b) / fmax(b - a, 1);
    const carom_color color_a = carom_color_mix(joining->color_a, bubble->color, share);
    const carom_color color_b = carom_color_mix(joining->color_b, bubble->color, share);
    const carom_vec at_a = crm_plus(at, joining->axis, a);
    const carom_vec at_b = crm_plus(at, joining->axis, b);
    carom_draw_save(drawing);
    trace_joining(drawing, joining, at, share, -INFINITY, seam);
    carom_draw_clip(drawing);
    draw_film(drawing, at_a, r_a, color_a);
    carom_draw_restore(drawing);
    carom_draw_save(drawing);
    trace_joining(drawing, joining, at, share, seam, INFINITY);
    carom_draw_clip(drawing);
    draw_film(drawing, at_b, r_b, color_b);
    carom_draw_restore(drawing);
    trace_joining(drawing, joining, at, share, -INFINITY, INFINITY);
    carom_draw_fill(drawing, carom_color_fade(bubble->color, 0.5 * share * (1 - share)));
    trace_joining(drawing, joining, at, share, -INFINITY, INFINITY);
    carom_draw_stroke(drawing, RIM_WIDTH, rim_color(bubble->color));
}

/* The bubble's latest joining, with its outlines, if that is still to be seen. */
static const crm_joining *joining_of(crm_bubbles *play, const crm_bubble *bubble) {
    for (int32_t back = 1; back <= CRM_MAX_JOININGS; back++) {
        crm_joining *joining =
            &play->joinings[(play->next_joining + CRM_MAX_JOININGS - back) % CRM_MAX_JOININGS];
        if (joining->id != bubble->id || play->tick - joining->tick >= RELAX_TICKS) {
            continue;
        }
        joining->traced = joining->traced ||
                          carom_relax_pair(joining->r_a, joining->r_b, CRM_RELAX_FRAMES,
                                           CRM_RELAX_POINTS, joining->outlines, NULL) == CAROM_OK;
        return joining->traced ? joining : NULL;
    }
    return NULL;
}

static carom_vec seen_at(const crm_bubbles *play, const crm_bubble *bubble, double blend) {
    return play->next_round != 0 ? bubble->at : crm_between(bubble->before, bubble->at, blend);
}

static void draw_dashed_ring(carom_drawing *drawing, carom_vec at, double r, double turn,
                             carom_color color) {
    for (int32_t i = 0; i < RING_DASHES; i++) {
        const double angle = turn + CRM_TURN * i / RING_DASHES;
        carom_draw_round(drawing, CAROM_LOOK_DISC, at.x + r * cos(angle), at.y + r * sin(angle),
                         2.2, color);
    }
}

/* The largest bubble wears its radius, and a ring of the size and color that the level asks for. */
static void draw_goal(const crm_bubbles *play, carom_drawing *drawing, double blend, double now) {
    const crm_bubble *largest = crm_bubbles_largest(play);
    if (largest == NULL) {
        return;
    }
    const carom_vec at = seen_at(play, largest, blend);
    const bool reached = largest->r >= play->level.goal_r;
    const double ring = reached ? largest->r + 9 : play->level.goal_r;
    draw_dashed_ring(drawing, at, ring, 0.004 * now,
                     carom_color_fade(play->level.wanted, reached ? 1 : 0.7));
    char text[CRM_LABEL_SIZE];
    (void)snprintf(text, sizeof text, "%d / %d", (int)largest->r, (int)play->level.goal_r);
    carom_draw_text(drawing, text, at.x, at.y - ring - 14, crm_legible(&play->game, 24),
                    CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, carom_color_fade(CAROM_COLOR_TEXT, 0.85));
}

static void draw_hint(crm_bubbles *play, carom_drawing *drawing, double blend) {
    if (play->tick - play->hint.tick >= HINT_TICKS && crm_bubbles_plan_hint(play) != CAROM_OK) {
        return;
    }
    for (int32_t i = 0; i < play->hint.count; i++) {
        const crm_bubble *a = crm_bubbles_find(play, play->hint.steps[i].circle);
        const crm_bubble *b = crm_bubbles_find(play, play->hint.steps[i].other);
        if (a == NULL || b == NULL) {
            continue;
        }
        const carom_vec way = crm_direction(crm_minus(b->at, a->at));
        const carom_vec from = crm_plus(seen_at(play, a, blend), way, a->r);
        const carom_vec to = crm_plus(seen_at(play, b, blend), way, -b->r);
        const carom_vec middle = crm_between(from, to, 0.5);
        const double size = crm_legible(&play->game, 15);
        char text[CRM_LABEL_SIZE];
        crm_write_number(text, sizeof text, i + 1);
        carom_draw_move(drawing, from.x, from.y);
        carom_draw_line(drawing, to.x, to.y);
        carom_draw_stroke(drawing, 2, carom_color_fade(CAROM_COLOR_MINT, i == 0 ? 0.7 : 0.35));
        carom_draw_round(drawing, CAROM_LOOK_DISC, middle.x, middle.y, 0.73 * size,
                         i == 0 ? CAROM_COLOR_MINT
                                : carom_color_mix(CAROM_COLOR_MINT, 0x1c1c4d, 0.4));
        carom_draw_text(drawing, text, middle.x, middle.y + 0.365 * size, size,
                        CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, 0x0c0f2b);
    }
}

static void draw_wand(const crm_bubbles *play, carom_drawing *drawing, int32_t wand) {
    const bool chosen = wand == play->wand;
    const carom_vec at = crm_wand_at(wand);
    const carom_color color = carom_color_mix(crm_soap_colors[wand], 0x1b163a, chosen ? 0 : 0.4);
    const double size = crm_legible(&play->game, 22);
    char key[CRM_LABEL_SIZE];
    crm_write_number(key, sizeof key, wand + 1);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y + 20, 110,
                     carom_color_fade(color, chosen ? 0.7 : 0.2));
    carom_draw_capsule(drawing, at.x, at.y + 24, 3, at.x, at.y + 60, 3);
    carom_draw_fill(drawing, color);
    carom_draw_circle(drawing, at.x, at.y + 4, 20);
    carom_draw_stroke(drawing, 5, color);
    if (play->soap > 0) {
        draw_round_bubble(drawing, (carom_vec){at.x, at.y + 4}, 17, color);
    }
    carom_draw_box(drawing, at.x - 24, at.y + 52, 48, 60, 10);
    carom_draw_fill(drawing, carom_color_mix(color, 0x1b163a, 0.45));
    carom_draw_box(drawing, at.x - 27, at.y + 48, 54, 9, 4);
    carom_draw_fill(drawing, color);
    carom_draw_text(drawing, key, at.x, at.y + 78 + 0.365 * size, size,
                    CAROM_TEXT_CENTER | CAROM_TEXT_BOLD,
                    carom_color_fade(CAROM_COLOR_TEXT, chosen ? 1 : 0.6));
}

/* The dots show how far the bubble would fly in equal times, so they crowd where it is slow. */
static void draw_breath(const crm_bubbles *play, carom_drawing *drawing, double now) {
    const double r = play->blown_r;
    const carom_color color = crm_soap_colors[play->wand];
    const carom_vec aim = crm_bubbles_aim(play);
    const carom_vec start = crm_plus(crm_wand_at(play->wand), aim, r);
    const double range = crm_sending_speed(r > 0 ? r : 30) / CRM_BUBBLE_DRAG;
    for (int32_t i = 1; i <= AIM_DOTS; i++) {
        const double speed_left = exp(-CRM_BUBBLE_DRAG * 0.12 * i);
        const carom_vec at = crm_plus(start, aim, r + range * (1 - speed_left));
        carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 1.5 + 2 * speed_left,
                         carom_color_fade(color, (r > 0 ? 1 : 0.5) * speed_left));
    }
    if (r > 0) {
        const double strain =
            crm_within((r - 0.78 * CRM_BURSTING_R) / (0.22 * CRM_BURSTING_R), 0, 1);
        draw_round_bubble(drawing, start, r * (1 + 0.05 * strain * sin(1.5 * now)),
                          carom_color_mix(color, CRM_WHITE, strain));
    }
}

static void draw_cursor(const crm_bubbles *play, carom_drawing *drawing, double now) {
    const double share = fmax(0, now - (double)play->puffed) / PUFF_TICKS;
    for (int32_t ring = 1; ring <= 3 && share < 1; ring++) {
        carom_draw_circle(drawing, play->puff_at.x, play->puff_at.y,
                          CRM_PUFF_REACH * sqrt(share) * ring / 3);
        carom_draw_stroke(drawing, ring, carom_color_fade(0xbfeaff, 0.5 * (1 - share)));
    }
    for (int32_t i = 0; i < CRM_MOST_PUFFS; i++) {
        const double from = CRM_TURN * ((double)i / CRM_MOST_PUFFS - 0.21);
        carom_draw_arc(drawing, play->cursor.x, play->cursor.y, 13, from, from + 0.25 * CRM_TURN);
        carom_draw_stroke(drawing, 3,
                          carom_color_fade(CAROM_COLOR_TEXT, play->air >= i + 1 ? 0.9 : 0.2));
    }
}

static void draw_wanted(const crm_bubbles *play, carom_drawing *drawing) {
    const carom_vec at = {CRM_GARDEN_WIDTH - 100, CRM_WAND_Y + 14};
    const double size = crm_legible(&play->game, 16);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, 70,
                     carom_color_fade(play->level.wanted, 0.5));
    carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 29,
                     carom_color_fade(play->level.wanted, 0.6));
    draw_round_bubble(drawing, at, 30, play->level.wanted);
    carom_draw_text(drawing, size > 24 ? "MIX" : "MIX THIS", at.x, at.y + 48 + 0.73 * size, size,
                    CAROM_TEXT_CENTER | CAROM_TEXT_BOLD | CAROM_TEXT_SPACED, play->level.wanted);
}

void crm_bubbles_draw(crm_game *game, carom_drawing *drawing, double blend) {
    crm_bubbles *play = (crm_bubbles *)game;
    const double now = (double)play->tick - 1 + blend;
    const bool playing = play->next_round == 0;
    crm_garden_draw(play, drawing, now);
    draw_wanted(play, drawing);
    for (int32_t wand = 0; wand < CRM_WANDS; wand++) {
        draw_wand(play, drawing, wand);
    }
    for (int32_t i = 0; i < play->bubble_count; i++) {
        const crm_bubble *bubble = &play->bubbles[i];
        const crm_joining *joining = joining_of(play, bubble);
        if (joining == NULL) {
            draw_round_bubble(drawing, seen_at(play, bubble, blend), bubble->r, bubble->color);
        } else {
            draw_joining(drawing, joining, bubble, seen_at(play, bubble, blend),
                         fmax(0, now - (double)joining->tick) / RELAX_TICKS);
        }
    }
    draw_goal(play, drawing, blend, now);
    if (playing && play->hinting) {
        draw_hint(play, drawing, blend);
    }
    if (!play->has_blown && playing) {
        carom_draw_text(drawing, "Hold to blow, and let go to send it. Tap to puff.",
                        0.5 * CRM_GARDEN_WIDTH, 150, crm_legible(game, 34),
                        CAROM_TEXT_CENTER | CAROM_TEXT_BOLD,
                        carom_color_fade(CAROM_COLOR_TEXT, 0.85));
    }
    if (playing) {
        draw_breath(play, drawing, now);
        draw_cursor(play, drawing, now);
    }
    crm_bursts_draw(&play->bursts, drawing, now, 20, 0, game->stage.x);
}
