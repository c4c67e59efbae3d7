#include "games/fruit/orchard.h"

enum {
    GLASS = 0xbfeaff,
    THICKNESS = 11,
    RIM_Y = CRM_JAR_LINE - 34,
    TABLE_Y = CRM_JAR_FLOOR - 14, /* its far edge */
    APRON_Y = CRM_JAR_FLOOR + 34  /* its near edge */
};

static void fill_band(carom_drawing *drawing, double top, double bottom, carom_color above,
                      carom_color below) {
    carom_draw_box(drawing, 0, top, CRM_ORCHARD_WIDTH, bottom - top, 0);
    carom_draw_linear(drawing, 0, top, 0, bottom);
    carom_draw_stop(drawing, 0, above);
    carom_draw_stop(drawing, 1, below);
    carom_draw_fill(drawing, above);
}

static void draw_sky(carom_drawing *drawing) {
    carom_draw_box(drawing, 0, 0, CRM_ORCHARD_WIDTH, TABLE_Y, 0);
    carom_draw_linear(drawing, 0, 0, 0, TABLE_Y);
    carom_draw_stop(drawing, 0, 0x0a1630);
    carom_draw_stop(drawing, 0.45, 0x14304f);
    carom_draw_stop(drawing, 0.72, 0x3b4468);
    carom_draw_stop(drawing, 0.92, 0xa2605c);
    carom_draw_fill(drawing, CRM_BLACK);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, 400, 690, 330, carom_color_fade(0xff9a4a, 0.45));
    uint64_t scatter = 21;
    for (int32_t i = 0; i < 80; i++) {
        const double x = crm_chance(&scatter, 0, CRM_ORCHARD_WIDTH);
        const double y = crm_chance(&scatter, 0, 480);
        carom_draw_round(drawing, CAROM_LOOK_DISC, x, y, crm_chance(&scatter, 0.6, 1.4),
                         carom_color_fade(0xdfe6ff, 0.7 * (1 - y / 520)));
    }
}

/* A hill with a row of round trees on it. */
static void draw_trees(carom_drawing *drawing, double y, double size, carom_color color) {
    uint64_t scatter = (uint64_t)y;
    carom_draw_move(drawing, 0, TABLE_Y);
    for (int32_t x = 0; x <= CRM_ORCHARD_WIDTH; x += 20) {
        carom_draw_line(drawing, x, y + 12 * sin(x / 130.0 + y));
    }
    carom_draw_line(drawing, CRM_ORCHARD_WIDTH, TABLE_Y);
    carom_draw_fill(drawing, color);
    for (int32_t tree = 0; tree * 4.2 * size < CRM_ORCHARD_WIDTH + size; tree++) {
        const double x = size * (4.2 * tree + crm_chance(&scatter, 0, 1.6));
        const double foot = y + 12 * sin(x / 130.0 + y), r = size * crm_chance(&scatter, 0.8, 1.15);
        carom_draw_box(drawing, x - 0.1 * r, foot - r, 0.2 * r, r + 4, 0);
        carom_draw_fill(drawing, color);
        for (int32_t i = 0; i < 7; i++) {
            const double out = i == 0 ? 0 : 0.55 * r, angle = CRM_TURN * i / 6 + x;
            carom_draw_round(drawing, CAROM_LOOK_DISC, x + 1.15 * out * cos(angle),
                             foot - 1.5 * r + 0.85 * out * sin(angle), 0.52 * r, color);
        }
    }
}

static double bough_y(double x) {
    return 24 + 9 * sin(x / 70) - 0.012 * x;
}

static void draw_bough(carom_drawing *drawing) {
    uint64_t scatter = 4;
    for (int32_t layer = 0; layer < 3; layer++) {
        for (int32_t x = -10; x < CRM_ORCHARD_WIDTH + 10; x += 13 + 5 * layer) {
            const double angle = crm_chance(&scatter, -0.9, 4);
            const double length = crm_chance(&scatter, 30, 54 - 6 * layer);
            crm_draw_leaf(drawing, (carom_vec){x, bough_y(x) - 14 + 6 * layer}, length, angle,
                          carom_color_mix(0x0f3a3a, 0x3f9a58, 0.3 * layer * layer / 2));
        }
    }
    for (int32_t x = 30; x < CRM_ORCHARD_WIDTH - 100; x += 74) {
        const double y = bough_y(x) + 22 + 6 * sin(x);
        carom_draw_round(drawing, CAROM_LOOK_GLOW, x, y, 46, carom_color_fade(0xffb347, 0.55));
        carom_draw_round(drawing, CAROM_LOOK_DISC, x, y, 4.5, 0xfff0c2);
    }
}

static void draw_table(carom_drawing *drawing) {
    fill_band(drawing, TABLE_Y, APRON_Y, 0x4a2a22, 0x8a5534);
    fill_band(drawing, APRON_Y, CRM_ORCHARD_HEIGHT, 0x3a2019, 0x1c1014);
    uint64_t scatter = 9;
    for (int32_t i = 0; i < 26; i++) {
        const double x = crm_chance(&scatter, -100, CRM_ORCHARD_WIDTH);
        const double y = crm_chance(&scatter, TABLE_Y + 3, APRON_Y - 3);
        carom_draw_capsule(drawing, x, y, 0.2, x + crm_chance(&scatter, 90, 260), y, 0.8);
        carom_draw_fill(drawing, carom_color_fade(0x2a140e, 0.25));
    }
    carom_draw_box(drawing, 0, APRON_Y - 1, CRM_ORCHARD_WIDTH, 2.5, 0);
    carom_draw_fill(drawing, 0xb97c4c);
    for (int32_t spread = 4; spread <= 16; spread += 4) {
        carom_draw_capsule(drawing, CRM_JAR_LEFT, CRM_JAR_FLOOR + 14, spread, CRM_JAR_RIGHT,
                           CRM_JAR_FLOOR + 14, spread);
        carom_draw_fill(drawing, carom_color_fade(0x120808, 0.2));
    }
}

void crm_orchard_draw(carom_drawing *drawing) {
    carom_draw_begin_layer(drawing);
    draw_sky(drawing);
    draw_trees(drawing, 664, 17, 0x4a3a5c);
    draw_trees(drawing, 712, 33, 0x1f2340);
    draw_table(drawing);
    draw_bough(drawing);
    carom_draw_end_layer(drawing);
}

/* Down one side, along the bottom and up the other, this far out from the inner face. */
static void trace_glass(carom_drawing *drawing, double out) {
    const double corner = crm_varieties[CRM_CHERRY].r, y = CRM_JAR_FLOOR - corner;
    carom_draw_move(drawing, CRM_JAR_LEFT - out, RIM_Y);
    carom_draw_arc(drawing, CRM_JAR_LEFT + corner, y, corner + out, CRM_TURN / 2, CRM_TURN / 4);
    carom_draw_arc(drawing, CRM_JAR_RIGHT - corner, y, corner + out, CRM_TURN / 4, 0);
    carom_draw_line(drawing, CRM_JAR_RIGHT + out, RIM_Y);
}

void crm_jar_draw_back(carom_drawing *drawing) {
    trace_glass(drawing, 0);
    carom_draw_fill(drawing, carom_color_fade(0x0c1c33, 0.42));
}

void crm_jar_draw_front(carom_drawing *drawing) {
    trace_glass(drawing, 0.5 * THICKNESS);
    carom_draw_stroke(drawing, THICKNESS, carom_color_fade(GLASS, 0.2));
    trace_glass(drawing, 0.5);
    carom_draw_stroke(drawing, 1, carom_color_fade(GLASS, 0.4));
    trace_glass(drawing, THICKNESS);
    carom_draw_stroke(drawing, 2, carom_color_fade(GLASS, 0.75));
    const double left = CRM_JAR_LEFT - THICKNESS - 7, width = CRM_ORCHARD_WIDTH - 2 * left;
    carom_draw_box(drawing, left, RIM_Y - 15, width, 16, 8);
    carom_draw_fill(drawing, carom_color_fade(GLASS, 0.16));
    carom_draw_box(drawing, left, RIM_Y - 15, width, 16, 8);
    carom_draw_stroke(drawing, 2, carom_color_fade(GLASS, 0.7));
    carom_draw_capsule(drawing, CRM_JAR_LEFT + 24, RIM_Y + 70, 8, CRM_JAR_LEFT + 21, RIM_Y + 400,
                       2);
    carom_draw_capsule(drawing, CRM_JAR_LEFT + 44, RIM_Y + 70, 3, CRM_JAR_LEFT + 43, RIM_Y + 200,
                       1);
    carom_draw_capsule(drawing, CRM_JAR_RIGHT - 17, RIM_Y + 300, 1, CRM_JAR_RIGHT - 19,
                       CRM_JAR_FLOOR - 50, 4);
    carom_draw_fill(drawing, carom_color_fade(CRM_WHITE, 0.13));
}
