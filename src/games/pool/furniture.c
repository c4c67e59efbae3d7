#include "games/pool/furniture.h"

enum {
    LENGTH = CRM_CLOTH_LENGTH,
    WIDTH = CRM_CLOTH_WIDTH,
    RAIL = CRM_RAIL_WIDTH,
    DEPTH = CRM_CUSHION_DEPTH,
    BRASS = 0xd9b56b
};

carom_vec crm_tray_place(int32_t number) {
    const double y = number == 8 ? 0 : (number < 8 ? -54 : 54);
    return (carom_vec){1880 + 101 * ((number - 1) % 8), CRM_TRAY_Y + y};
}

/* The cloth's rectangle, larger by `out` on all sides. */
static void trace_table(carom_drawing *drawing, double out, double corner) {
    carom_draw_box(drawing, -out, -out, LENGTH + 2 * out, WIDTH + 2 * out, corner);
}

static void draw_rails(carom_drawing *drawing) {
    for (int32_t spread = 8; spread <= 40; spread += 8) {
        trace_table(drawing, RAIL + spread, 70 + spread);
        carom_draw_fill(drawing, carom_color_fade(CRM_BLACK, 0.16));
    }
    trace_table(drawing, RAIL, 70);
    carom_draw_radial(drawing, 0.5 * LENGTH, 0.5 * WIDTH, 600, 0.5 * LENGTH, 0.5 * WIDTH, 1650);
    carom_draw_stop(drawing, 0, 0x86452a);
    carom_draw_stop(drawing, 1, 0x45201a);
    carom_draw_fill(drawing, CRM_BLACK);
    uint64_t scatter = 2;
    for (int32_t grain = 0; grain < 14; grain++) {
        const double out = crm_chance(&scatter, DEPTH + 6, RAIL - 8);
        trace_table(drawing, out, fmax(out - 65, 0));
        carom_draw_stroke(drawing, crm_chance(&scatter, 1.5, 5),
                          carom_color_fade(grain % 2 ? 0x200c08 : 0xc9834d, 0.12));
    }
    trace_table(drawing, RAIL - 3, 67);
    carom_draw_stroke(drawing, 5, carom_color_fade(0xe6a872, 0.35));
}

static void draw_diamond(carom_drawing *drawing, double x, double y) {
    carom_draw_move(drawing, x - 11, y);
    carom_draw_line(drawing, x, y - 11);
    carom_draw_line(drawing, x + 11, y);
    carom_draw_line(drawing, x, y + 11);
    carom_draw_fill(drawing, 0xf3e7cb);
}

static void draw_diamonds(carom_drawing *drawing) {
    const double out = 0.5 * (RAIL + DEPTH), pitch = LENGTH / 8.0;
    for (int32_t i = 1; i < 8; i++) {
        if (i != 4) {
            draw_diamond(drawing, i * pitch, -out);
            draw_diamond(drawing, i * pitch, WIDTH + out);
        }
        if (i < 4) {
            draw_diamond(drawing, -out, i * pitch);
            draw_diamond(drawing, LENGTH + out, i * pitch);
        }
    }
}

static void draw_cloth(carom_drawing *drawing) {
    trace_table(drawing, DEPTH, 0);
    carom_draw_radial(drawing, 0.5 * LENGTH, 0.5 * WIDTH, 0, 0.5 * LENGTH, 0.5 * WIDTH, 1550);
    carom_draw_stop(drawing, 0, 0x1f9c80);
    carom_draw_stop(drawing, 0.55, 0x137a6a);
    carom_draw_stop(drawing, 1, 0x09474a);
    carom_draw_fill(drawing, CRM_BLACK);
    const carom_color chalk = carom_color_fade(CRM_WHITE, 0.14);
    carom_draw_move(drawing, CRM_HEAD_STRING, 0);
    carom_draw_line(drawing, CRM_HEAD_STRING, WIDTH);
    carom_draw_stroke(drawing, 4, chalk);
    carom_draw_round(drawing, CAROM_LOOK_DISC, 0.75 * LENGTH, 0.5 * WIDTH, 9, chalk);
    carom_draw_text(drawing, "CAROM", 0.5 * LENGTH, 0.5 * WIDTH + 44, 120,
                    CAROM_TEXT_CENTER | CAROM_TEXT_BOLD | CAROM_TEXT_SPACED,
                    carom_color_fade(CRM_WHITE, 0.045));
}

static void trace_points(carom_drawing *drawing, const carom_vec *points, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        carom_draw_line(drawing, points[i].x, points[i].y);
    }
}

static void draw_cushion(carom_drawing *drawing, const carom_fixture *cushion) {
    const carom_vec *points = cushion->points;
    const carom_vec along = crm_direction(crm_minus(points[2], points[1]));
    const carom_vec back = crm_plus(points[1], (carom_vec){along.y, -along.x}, DEPTH);
    for (int32_t width = 12; width <= 48; width += 12) {
        trace_points(drawing, points + 1, 2);
        carom_draw_stroke(drawing, width, carom_color_fade(0x021614, 0.11));
    }
    trace_points(drawing, points, cushion->point_count);
    carom_draw_linear(drawing, points[1].x, points[1].y, back.x, back.y);
    carom_draw_stop(drawing, 0, 0x27a98c);
    carom_draw_stop(drawing, 0.25, 0x178570);
    carom_draw_stop(drawing, 1, 0x0b574f);
    carom_draw_fill(drawing, CRM_BLACK);
}

static void draw_hole(carom_drawing *drawing, const crm_pocket *pocket) {
    const carom_vec at = pocket->at;
    const carom_vec deep = crm_plus(at, crm_direction(crm_minus(at, pocket->mouth)), 14);
    carom_draw_circle(drawing, at.x, at.y, CRM_POCKET_R);
    carom_draw_radial(drawing, deep.x, deep.y, 30, deep.x, deep.y, CRM_POCKET_R + 14);
    carom_draw_stop(drawing, 0, 0x010203);
    carom_draw_stop(drawing, 1, 0x0a1a1c);
    carom_draw_fill(drawing, CRM_BLACK);
}

static void draw_tray(carom_drawing *drawing) {
    carom_draw_round(drawing, CAROM_LOOK_DISC, CRM_TIP_DIAL_X, CRM_TRAY_Y, CRM_TIP_DIAL_R + 12,
                     CAROM_COLOR_RULE);
    for (int32_t inset = 0; inset <= 6; inset += 6) {
        const carom_color color = inset == 0 ? CAROM_COLOR_RULE : 0x0a0e1c;
        carom_draw_capsule(drawing, CRM_SLIDER_END, CRM_TRAY_Y, CRM_SLIDER_R + 12 - inset,
                           CRM_SLIDER_START, CRM_TRAY_Y, CRM_SLIDER_R + 12 - inset);
        carom_draw_fill(drawing, color);
        for (int32_t number = 1; number < CRM_POOL_BALLS; number++) {
            const carom_vec at = crm_tray_place(number);
            carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 44 - inset, color);
        }
    }
}

void crm_draw_furniture(carom_drawing *drawing, carom_world *world) {
    carom_draw_begin_layer(drawing);
    trace_table(drawing, 600, 0);
    carom_draw_fill(drawing, 0x11162a);
    draw_tray(drawing);
    draw_rails(drawing);
    draw_diamonds(drawing);
    for (const crm_pocket *pocket = crm_pockets; pocket < crm_pockets + CRM_POCKETS; pocket++) {
        carom_draw_round(drawing, CAROM_LOOK_DISC, pocket->at.x, pocket->at.y, CRM_POCKET_R + 9,
                         BRASS);
    }
    draw_cloth(drawing);
    for (int32_t i = 0; i < CRM_POCKETS; i++) {
        draw_hole(drawing, &crm_pockets[i]);
    }
    for (int32_t i = 0; i < CRM_CUSHIONS; i++) {
        const carom_fixture cushion = crm_fixture_of(world, CRM_POCKETS + i);
        draw_cushion(drawing, &cushion);
    }
    carom_draw_end_layer(drawing);
}
