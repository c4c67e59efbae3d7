#include "draw/join.h"
#include <carom/film.h>

/* Radii in pixels: a join under the first is drawn round at once, and under the second plainly. */
#define LEAST_RADIUS 4.0
#define LEAST_SHADED 16.0
/* Where the lamp is mirrored, on the screen. */
#define GLEAM_ANGLE (-0.71 * CRM_PI)

typedef struct blob {
    vec outline[CRM_JOIN_POINTS];
    carom_color colors[2];
} blob;

/* Half the outline for a merged radius of 1, as in carom_relax_pair. False if there is none. */
static bool find_outline(carom_history *history, const crm_join *join, double progress,
                         vec outline[CRM_JOIN_POINTS]) {
    const double apart = (1 - CRM_LEAST_JOIN_RATIO) / (CRM_JOIN_RATIOS - 1);
    long which = lround((join->ratio - CRM_LEAST_JOIN_RATIO) / apart);
    if (!history->has_outlines[which]) {
        double ratio = CRM_LEAST_JOIN_RATIO + apart * (double)which;
        double r = 1 / cbrt(1 + ratio * ratio * ratio);
        if (carom_relax_pair(r, r * ratio, CRM_JOIN_FRAMES, CRM_JOIN_POINTS,
                             history->outlines[which][0], NULL)) {
            return false;
        }
        history->has_outlines[which] = true;
    }
    double frame = progress * (CRM_JOIN_FRAMES - 1);
    int earlier = (int)lesser(frame, CRM_JOIN_FRAMES - 2);
    const vec *from = history->outlines[which][earlier],
              *to = history->outlines[which][earlier + 1];
    for (int i = 0; i < CRM_JOIN_POINTS; i++) {
        outline[i] = vec_step(from[i], vec_sub(to[i], from[i]), frame - earlier);
    }
    return true;
}

static void trace(carom_drawing *drawing, const blob *shape) {
    for (int i = 0; i < CRM_JOIN_POINTS; i++) {
        carom_draw_line(drawing, shape->outline[i].x, shape->outline[i].y);
    }
    for (int i = CRM_JOIN_POINTS - 2; i > 0; i--) {
        carom_draw_line(drawing, shape->outline[i].x, -shape->outline[i].y);
    }
    carom_draw_close(drawing);
}

/* The two colors run into each other along the axis. */
static void trace_tinted(carom_drawing *drawing, const blob *shape, double opacity) {
    trace(drawing, shape);
    carom_draw_linear(drawing, 0.3 * shape->outline[0].x, 0,
                      0.7 * shape->outline[CRM_JOIN_POINTS - 1].x, 0);
    for (int i = 0; i < 2; i++) {
        carom_draw_stop(drawing, i, carom_color_fade(shape->colors[i], opacity));
    }
}

/* Bands inside the outline, each narrower: soap is brightest, and a ball darkest, edge on. */
static void paint_body(carom_drawing *drawing, const blob *shape, bool soap) {
    static const double widths[] = {0.8, 0.56, 0.38, 0.24, 0.13, 0.05};
    trace_tinted(drawing, shape, soap ? 0.17 : 1);
    carom_draw_fill(drawing, 0);
    if (LEAST_SHADED * carom_draw_pixel(drawing) > 1) {
        trace_tinted(drawing, shape, soap ? 0.6 : 0);
        carom_draw_stroke(drawing, 0.13, 0);
        return;
    }
    trace(drawing, shape);
    carom_draw_clip(drawing);
    for (int i = 0; i < 6; i++) {
        if (soap) {
            trace_tinted(drawing, shape, 0.07 + 0.012 * i * i);
        } else {
            trace(drawing, shape);
        }
        carom_draw_stroke(drawing, widths[i], carom_color_fade(0, 0.09));
    }
}

static void paint_gleam(carom_drawing *drawing, double x, double r, double opacity) {
    double angle = (GLEAM_ANGLE - drawing->space.angle) * drawing->space.y_sign;
    for (int pass = 0; pass < 2; pass++) {
        carom_draw_arc(drawing, x, 0, 0.68 * r, angle - 0.2, angle + 0.2);
        carom_draw_stroke(drawing, (0.16 - 0.06 * pass) * r,
                          carom_color_fade(0xffffff, (0.3 + 0.35 * pass) * opacity));
    }
}

static void paint(carom_drawing *drawing, const blob *shape, const crm_join *join,
                  crm_join_pose pose) {
    double large = 1 / cbrt(1 + pow(join->ratio, 3)), small = large * join->ratio;
    large += (1 - large) * pose.progress * pose.progress;
    paint_body(drawing, shape, pose.look == CAROM_LOOK_BUBBLE);
    paint_gleam(drawing, shape->outline[0].x + large, large, 1);
    paint_gleam(drawing, shape->outline[CRM_JOIN_POINTS - 1].x - small, small,
                1 - 2.5 * pose.progress);
}

/* The outline gives way to the round look over the last part of its time. */
void crm_draw_join(carom_drawing *drawing, carom_history *history, const crm_join *join,
                   crm_join_pose pose) {
    blob shape;
    double roundness = 1;
    pose.progress = clamp(pose.progress, 0, 1);
    if (pose.r >= LEAST_RADIUS * carom_draw_pixel(drawing) &&
        crm_in_sight(drawing, pose.at, 2 * pose.r) &&
        find_outline(history, join, pose.progress, shape.outline)) {
        roundness = clamp((pose.progress - 0.65) / 0.3, 0, 1);
        for (int i = 0; i < 2; i++) {
            shape.colors[i] = carom_color_mix(join->colors[i], pose.color, 1.3 * pose.progress);
        }
        carom_draw_save(drawing);
        carom_draw_translate(drawing, pose.at.x, pose.at.y);
        carom_draw_rotate(drawing, join->angle);
        carom_draw_scale(drawing, pose.r);
        carom_draw_opacity(drawing, pose.look == CAROM_LOOK_BUBBLE ? 1 - roundness : 1);
        paint(drawing, &shape, join, pose);
        carom_draw_restore(drawing);
    }
    carom_draw_round(drawing, pose.look, pose.at.x, pose.at.y, pose.r,
                     carom_color_fade(pose.color, roundness));
}
