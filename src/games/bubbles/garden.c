#include "games/bubbles/garden.h"

enum {
    THORN = 0xff7a6b,
    BRIAR = 0x3a1630,
    STARS = 130,
    BLADES = 170,
    FIREFLIES = 14,
    SPIKES = 14,
    STREAKS = 26
};

static void draw_sky(carom_drawing *drawing) {
    carom_draw_box(drawing, 0, 0, CRM_GARDEN_WIDTH, CRM_GARDEN_HEIGHT, 0);
    carom_draw_linear(drawing, 0, 0, 0, CRM_GARDEN_HEIGHT);
    carom_draw_stop(drawing, 0, 0x0c0f2b);
    carom_draw_stop(drawing, 0.5, 0x1c1c4d);
    carom_draw_stop(drawing, 0.76, 0x43285f);
    carom_draw_stop(drawing, 0.92, 0x9a4668);
    carom_draw_fill(drawing, CRM_BLACK);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, 430, 860, 520, carom_color_fade(0xff8a50, 0.5));
    uint64_t scatter = 7;
    for (int32_t i = 0; i < STARS; i++) {
        const double x = crm_chance(&scatter, 0, CRM_GARDEN_WIDTH);
        const double y = crm_chance(&scatter, 0, 640);
        carom_draw_round(drawing, CAROM_LOOK_DISC, x, y, crm_chance(&scatter, 0.6, 1.5),
                         carom_color_fade(0xdfe6ff, 0.7 * (1 - y / 680)));
    }
}

static void draw_hill(carom_drawing *drawing, double y, double phase, carom_color color) {
    carom_draw_move(drawing, 0, CRM_GARDEN_HEIGHT);
    for (int32_t x = 0; x <= CRM_GARDEN_WIDTH; x += 15) {
        carom_draw_line(drawing, x,
                        y + 24 * sin(x / 190.0 + phase) + 9 * sin(x / 73.0 + 3 * phase));
    }
    carom_draw_line(drawing, CRM_GARDEN_WIDTH, CRM_GARDEN_HEIGHT);
    carom_draw_fill(drawing, color);
}

static void draw_grass(carom_drawing *drawing) {
    uint64_t scatter = 11;
    const double ground = CRM_GARDEN_HEIGHT;
    for (int32_t i = 0; i < BLADES; i++) {
        const double x = crm_chance(&scatter, 0, CRM_GARDEN_WIDTH);
        const double edge = fabs(2 * x / CRM_GARDEN_WIDTH - 1);
        const double height = crm_chance(&scatter, 25, 60 + 120 * edge * edge * edge);
        const double lean = height * crm_chance(&scatter, -0.35, 0.35);
        carom_draw_move(drawing, x - 4, ground);
        carom_draw_curve(drawing, x - 4, ground - 0.4 * height, x, ground - 0.7 * height, x + lean,
                         ground - height);
        carom_draw_curve(drawing, x + 3, ground - 0.7 * height, x + 4, ground - 0.4 * height, x + 4,
                         ground);
        carom_draw_fill(drawing, i % 3 == 0 ? 0x141334 : 0x090a1e);
    }
}

static double briar_y(double x, int32_t stem) {
    return 12 + 9 * sin(x / (41 + 17 * stem) + 2 * stem);
}

static void draw_bramble(carom_drawing *drawing) {
    carom_draw_box(drawing, 0, 0, CRM_GARDEN_WIDTH, 3 * CRM_BRAMBLE_Y, 0);
    carom_draw_linear(drawing, 0, 0, 0, 3 * CRM_BRAMBLE_Y);
    carom_draw_stop(drawing, 0, carom_color_fade(THORN, 0.25));
    carom_draw_stop(drawing, 1, carom_color_fade(THORN, 0));
    carom_draw_fill(drawing, THORN);
    uint64_t scatter = 3;
    for (int32_t x = 8; x < CRM_GARDEN_WIDTH; x += 19) {
        const double y = briar_y(x, x % 2);
        const double tip = CRM_BRAMBLE_Y + 2 - (x % 2) * crm_chance(&scatter, 4, 14);
        carom_draw_move(drawing, x - 6, y);
        carom_draw_line(drawing, x + crm_chance(&scatter, -7, 7), tip);
        carom_draw_line(drawing, x + 6, y);
        carom_draw_linear(drawing, 0, y, 0, tip);
        carom_draw_stop(drawing, 0, BRIAR);
        carom_draw_stop(drawing, 0.8, THORN);
        carom_draw_fill(drawing, THORN);
    }
    for (int32_t stem = 0; stem < 3; stem++) {
        for (int32_t x = 0; x <= CRM_GARDEN_WIDTH; x += 8) {
            carom_draw_line(drawing, x, briar_y(x, stem));
        }
        carom_draw_stroke(drawing, 9 - 2 * stem, carom_color_mix(BRIAR, THORN, 0.1 * stem));
    }
}

static void draw_burr(const crm_bubbles *play, carom_drawing *drawing, carom_id id, double now) {
    const carom_fixture burr = crm_fixture_of(play->game.world, id);
    const carom_fixture_state state = crm_state_of(play->game.world, id);
    if (burr.shape != CAROM_SHAPE_DISC) {
        return;
    }
    carom_draw_save(drawing);
    carom_draw_translate(drawing, state.pivot.x, state.pivot.y);
    carom_draw_rotate(drawing, state.angle);
    carom_draw_translate(drawing, burr.at.x - state.pivot.x, burr.at.y - state.pivot.y);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, 0, 0, 2.6 * burr.r, carom_color_fade(THORN, 0.5));
    for (int32_t i = 0; i < 2 * SPIKES; i++) {
        const double reach = burr.r * (i % 2 == 0 ? 1.08 : 0.45);
        const double angle = CRM_TURN * i / (2 * SPIKES) + 0.004 * now;
        carom_draw_line(drawing, reach * cos(angle), reach * sin(angle));
    }
    carom_draw_fill(drawing, THORN);
    carom_draw_round(drawing, CAROM_LOOK_BALL, 0, 0, 0.48 * burr.r, 0x7a2444);
    carom_draw_restore(drawing);
}

static void draw_draught(const crm_draught *draught, carom_drawing *drawing, double now) {
    const double lap = CRM_GARDEN_WIDTH + 200;
    const double way = draught->pull > 0 ? 1 : -1;
    uint64_t scatter = (uint64_t)draught->top;
    for (int32_t i = 0; i < STREAKS; i++) {
        const double y = draught->top + (draught->bottom - draught->top) * (i + 0.5) / STREAKS;
        const double speed = fabs(draught->pull) * crm_chance(&scatter, 0.05, 0.09);
        const double gone = fmod(crm_chance(&scatter, 0, lap) + speed * now, lap) - 100;
        const double x = way > 0 ? gone : CRM_GARDEN_WIDTH - gone;
        const double sway = 5 * sin(gone / 70 + i);
        carom_draw_capsule(drawing, x, y + sway, 1.5, x - 80 * way, y - 0.3 * sway, 0.1);
        carom_draw_fill(drawing, carom_color_fade(0xbfeaff, 0.25));
    }
}

static void draw_fireflies(carom_drawing *drawing, double now) {
    uint64_t scatter = 5;
    for (int32_t i = 0; i < FIREFLIES; i++) {
        const double x = crm_chance(&scatter, 0, CRM_GARDEN_WIDTH) + 30 * sin(0.006 * now + i);
        const double y = crm_chance(&scatter, 770, 880) + 14 * sin(0.011 * now + 2 * i);
        const double light = fmax(0, sin(0.02 * now + 2.4 * i));
        carom_draw_round(drawing, CAROM_LOOK_GLOW, x, y, 14, carom_color_fade(0xe8ff9a, light));
        carom_draw_round(drawing, CAROM_LOOK_DISC, x, y, 1.4, carom_color_fade(0xfaffd8, light));
    }
}

void crm_garden_draw(const crm_bubbles *play, carom_drawing *drawing, double now) {
    carom_draw_begin_layer(drawing);
    draw_sky(drawing);
    draw_hill(drawing, 790, 2.2, 0x35204f);
    draw_hill(drawing, 835, 5.1, 0x1b163a);
    draw_grass(drawing);
    draw_bramble(drawing);
    carom_draw_end_layer(drawing);
    draw_fireflies(drawing, now);
    for (int32_t i = 0; i < play->level.draught_count; i++) {
        draw_draught(&play->level.draughts[i], drawing, now);
    }
    for (carom_id id = carom_world_next_fixture(play->game.world, 0); id != CAROM_NONE;
         id = carom_world_next_fixture(play->game.world, id + 1)) {
        draw_burr(play, drawing, id, now);
    }
}
