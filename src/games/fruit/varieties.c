/* Each fruit is drawn at a radius of 1, with its stalk towards -y. */
#include "games/fruit/varieties.h"
#include "games/kit/kit.h"

enum {
    INK = 0x35161f,
    LEAF = 0x4fb548,
    STALK = 0x7a4a26
};

#define UPWARDS (-CRM_TURN / 4)

const crm_variety crm_varieties[CRM_VARIETIES] = {
    {"Cherry", 17, 0xe5233f, 0x6e0624},     {"Strawberry", 23, 0xff5560, 0xa8122f},
    {"Plum", 31, 0xa263f0, 0x431d8f},       {"Lemon", 37, 0xffe347, 0xd18f0c},
    {"Orange", 46, 0xff9a1f, 0xc9480a},     {"Apple", 57, 0xf23a3a, 0x860f2a},
    {"Pear", 67, 0xcfe35a, 0x63911f},       {"Peach", 79, 0xffb9a0, 0xe4557a},
    {"Pineapple", 92, 0xffc92e, 0xb8620c},  {"Melon", 108, 0xb4e08a, 0x43914f},
    {"Watermelon", 126, 0x45bd5a, 0x0c4f30}};

void crm_draw_leaf(carom_drawing *drawing, carom_vec from, double length, double angle,
                   carom_color color) {
    carom_draw_save(drawing);
    carom_draw_translate(drawing, from.x, from.y);
    carom_draw_rotate(drawing, angle);
    carom_draw_scale(drawing, length);
    for (int32_t side = -1; side <= 1; side += 2) {
        carom_draw_move(drawing, 0, -0.02 * side);
        carom_draw_curve(drawing, 0.15, 0.34 * side, 0.65, 0.32 * side, 1, 0);
        carom_draw_fill(drawing, carom_color_mix(color, 0x06281c, side > 0 ? 0.25 : 0));
    }
    carom_draw_restore(drawing);
}

/* Spread as a sunflower's seeds are, and flattened towards the rim as on a sphere. */
static void draw_specks(carom_drawing *drawing, int32_t count, double r, carom_color color) {
    for (int32_t i = count / 4; i < count; i++) {
        const double out = 0.93 * sqrt((i + 0.5) / count), angle = 2.39996 * i;
        carom_draw_round(drawing, CAROM_LOOK_DISC, out * cos(angle), out * sin(angle),
                         r * (1.2 - 0.6 * out * out), color);
    }
}

/* A line from pole to pole that crosses the equator at `x`, with a zigzag of this height. */
static void trace_meridian(carom_drawing *drawing, double x, double zigzag, int32_t way) {
    const int32_t points = 18;
    for (int32_t i = 0; i <= points; i++) {
        const int32_t point = way > 0 ? i : points - i;
        const double latitude = 0.5 * CRM_TURN * point / points;
        carom_draw_line(drawing, (x + (point % 2 == 0 ? zigzag : -zigzag)) * sin(latitude),
                        -cos(latitude));
    }
}

static void draw_stripes(carom_drawing *drawing, carom_color color) {
    static const double edges[][2] = {{-0.95, -0.85}, {-0.69, -0.52}, {-0.31, -0.11},
                                      {0.11, 0.31},   {0.52, 0.69},   {0.85, 0.95}};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        trace_meridian(drawing, edges[i][0], 0.025, 1);
        trace_meridian(drawing, edges[i][1], 0.025, -1);
        carom_draw_close(drawing);
    }
    carom_draw_fill(drawing, color);
}

/* Two families of meridians, about axes that cross. */
static void draw_lattice(carom_drawing *drawing, int32_t lines, double zigzag, double width,
                         carom_color color) {
    for (int32_t side = -1; side <= 1; side += 2) {
        carom_draw_save(drawing);
        carom_draw_rotate(drawing, side * CRM_TURN / 8);
        for (int32_t i = 0; i < lines; i++) {
            const double across = sin(1.15 * (2.0 * i / (lines - 1) - 1));
            const double half = 0.98 * sqrt(1 - across * across);
            carom_draw_move(drawing, across, -half);
            carom_draw_curve(drawing, 1.09 * across + zigzag, -0.4 * half, 1.09 * across - zigzag,
                             0.4 * half, across, half);
        }
        carom_draw_stroke(drawing, width, color);
        carom_draw_restore(drawing);
    }
}

static void draw_blush(carom_drawing *drawing, carom_vec at, carom_color color) {
    carom_draw_circle(drawing, 0, 0, 1);
    carom_draw_radial(drawing, at.x, at.y, 0, at.x, at.y, 1);
    carom_draw_stop(drawing, 0, color);
    carom_draw_stop(drawing, 1, carom_color_fade(color, 0));
    carom_draw_fill(drawing, color);
}

static void draw_skin(carom_drawing *drawing, int32_t variety) {
    const carom_color shade = crm_varieties[variety].shade;
    switch (variety) {
    case CRM_STRAWBERRY:
        draw_specks(drawing, 26, 0.06, 0xffe9a8);
        break;
    case CRM_LEMON:
    case CRM_ORANGE:
        draw_specks(drawing, 44, 0.026, carom_color_fade(shade, 0.45));
        break;
    case CRM_APPLE:
        draw_blush(drawing, (carom_vec){0.35, -0.8}, carom_color_fade(0xffd24a, 0.7));
        break;
    case CRM_PEAR:
        draw_blush(drawing, (carom_vec){0.6, 0.55}, carom_color_fade(0xff9a3c, 0.55));
        draw_specks(drawing, 60, 0.014, carom_color_fade(STALK, 0.5));
        break;
    case CRM_PEACH:
    case CRM_PLUM:
        draw_blush(drawing, (carom_vec){-0.55, -0.45}, carom_color_fade(0xff5f86, 0.6));
        carom_draw_move(drawing, 0, -0.92);
        carom_draw_curve(drawing, 0.4, -0.8, 0.66, -0.5, 0.7, -0.1);
        carom_draw_stroke(drawing, 0.03, carom_color_fade(shade, 0.5));
        break;
    case CRM_PINEAPPLE:
        draw_lattice(drawing, 7, 0, 0.035, carom_color_fade(shade, 0.45));
        break;
    case CRM_MELON:
        draw_lattice(drawing, 11, 0.13, 0.018, carom_color_fade(0xfbffe6, 0.65));
        break;
    case CRM_WATERMELON:
        draw_stripes(drawing, carom_color_fade(shade, 0.7));
        break;
    default:
        break;
    }
}

static void draw_stalk(carom_drawing *drawing, double length, double width, carom_color color) {
    carom_draw_move(drawing, 0, -0.82);
    carom_draw_curve(drawing, 0, -0.82 - 0.5 * length, 0.1 * length, -0.82 - 0.8 * length,
                     0.35 * length, -0.82 - length);
    carom_draw_stroke(drawing, width, color);
}

/* Leaves that spread from one point, through `spread` radians about `middle`. */
static void draw_tuft(carom_drawing *drawing, double y, double length, double middle,
                      double spread) {
    static const int32_t order[] = {-2, 2, -1, 1, 0};
    for (int32_t i = 0; i < 5; i++) {
        crm_draw_leaf(drawing, (carom_vec){0, y}, length, middle + 0.25 * spread * order[i],
                      carom_color_mix(0x2f9444, 0x6fd257, 0.25 * i));
    }
}

static void draw_top(carom_drawing *drawing, int32_t variety) {
    if (variety == CRM_CHERRY) {
        draw_stalk(drawing, 0.65, 0.15, LEAF);
    } else if (variety == CRM_STRAWBERRY) {
        draw_tuft(drawing, -0.95, 0.62, -UPWARDS, 3);
        draw_stalk(drawing, 0.35, 0.14, LEAF);
    } else if (variety == CRM_PINEAPPLE) {
        draw_tuft(drawing, -0.68, 0.5, UPWARDS, 2.5);
    } else if (variety >= CRM_MELON) {
        draw_stalk(drawing, 0.24, 0.06, 0x6b8f35);
    } else {
        draw_stalk(drawing, variety == CRM_ORANGE ? 0.14 : 0.3, 0.085, STALK);
        crm_draw_leaf(drawing, (carom_vec){0, -0.9}, 0.56, variety % 2 ? -0.12 : 3.2, LEAF);
    }
}

/* Small fruit have larger features, so that theirs can be seen. */
static void draw_face(carom_drawing *drawing, int32_t variety, crm_face face) {
    const bool red = variety <= CRM_STRAWBERRY || variety == CRM_APPLE;
    carom_draw_scale(drawing, 1.25 - 0.045 * variety);
    for (int32_t side = -1; side <= 1; side += 2) {
        const double x = 0.3 * side, eye = face == CRM_FACE_ALARMED ? 0.12 : 0.095;
        carom_draw_round(drawing, CAROM_LOOK_SHADOW, 0.48 * side, 0.22, 0.17,
                         carom_color_fade(red ? 0xffb0b0 : 0xff5f7e, 0.55));
        if (face == CRM_FACE_BLINKING || face == CRM_FACE_GLAD) {
            const double way = face == CRM_FACE_GLAD ? -1 : 1;
            carom_draw_arc(drawing, x, 0.02 - 0.04 * way, 0.09, 0.3 * way, 2.84 * way);
            carom_draw_stroke(drawing, 0.05, INK);
        } else {
            carom_draw_round(drawing, CAROM_LOOK_DISC, x, 0.02, eye, INK);
            carom_draw_round(drawing, CAROM_LOOK_DISC, x - 0.03, -0.015, 0.36 * eye, CRM_WHITE);
        }
    }
    if (face == CRM_FACE_ALARMED) {
        carom_draw_round(drawing, CAROM_LOOK_DISC, 0, 0.28, 0.09, INK);
    } else if (face == CRM_FACE_GLAD) {
        carom_draw_arc(drawing, 0, 0.16, 0.16, 0, 0.5 * CRM_TURN);
        carom_draw_fill(drawing, INK);
    } else {
        carom_draw_arc(drawing, 0, 0.12, 0.13, 0.5, 2.64);
        carom_draw_stroke(drawing, 0.05, INK);
    }
}

static void draw_light(carom_drawing *drawing, carom_color shade) {
    carom_draw_circle(drawing, 0, 0, 1);
    carom_draw_radial(drawing, -0.38, -0.45, 0, -0.1, -0.13, 1.17);
    carom_draw_stop(drawing, 0, carom_color_fade(CRM_WHITE, 0.42));
    carom_draw_stop(drawing, 0.42, carom_color_fade(CRM_WHITE, 0));
    carom_draw_stop(drawing, 0.55, carom_color_fade(shade, 0));
    carom_draw_stop(drawing, 1, carom_color_fade(shade, 0.9));
    carom_draw_fill(drawing, shade);
    carom_draw_arc(drawing, 0, 0, 0.8, 3.62, 4.1);
    carom_draw_stroke(drawing, 0.085, carom_color_fade(CRM_WHITE, 0.6));
}

void crm_draw_variety(carom_drawing *drawing, int32_t variety, carom_vec at, double r, double angle,
                      crm_face face) {
    carom_draw_save(drawing);
    carom_draw_translate(drawing, at.x, at.y);
    carom_draw_scale(drawing, r);
    carom_draw_circle(drawing, 0, 0, 1);
    carom_draw_fill(drawing, crm_varieties[variety].color);
    carom_draw_rotate(drawing, angle);
    draw_skin(drawing, variety);
    carom_draw_rotate(drawing, -angle);
    draw_light(drawing, crm_varieties[variety].shade);
    carom_draw_rotate(drawing, angle);
    draw_top(drawing, variety);
    draw_face(drawing, variety, face);
    carom_draw_restore(drawing);
}
