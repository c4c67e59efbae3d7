/* The look of soap, for an outline of any shape: clear in the middle, and dense and iridescent
 * where the eye looks along the film. */
#include "cli/shape.h"

#include <math.h>

enum {
    RIM_LAYERS = 14,
    GLINT_POINTS = 24
};

typedef struct soap {
    carom_drawing *drawing;
    const carom_vec *outline;
    int count;
    carom_vec centre;
    double r; /* of a circle of the same area */
} soap;

static void trace(const soap *s) {
    for (int i = 0; i < s->count; i++) {
        carom_draw_line(s->drawing, s->outline[i].x, s->outline[i].y);
    }
    carom_draw_close(s->drawing);
}

static void find_centre(soap *s) {
    carom_vec origin = s->outline[0], moment = {0, 0};
    double twice_area = 0;
    for (int i = 2; i < s->count; i++) {
        carom_vec a = {s->outline[i - 1].x - origin.x, s->outline[i - 1].y - origin.y};
        carom_vec b = {s->outline[i].x - origin.x, s->outline[i].y - origin.y};
        double cross = a.x * b.y - a.y * b.x;
        twice_area += cross;
        moment = (carom_vec){moment.x + cross * (a.x + b.x), moment.y + cross * (a.y + b.y)};
    }
    s->centre =
        (carom_vec){origin.x + moment.x / (3 * twice_area), origin.y + moment.y / (3 * twice_area)};
    s->r = sqrt(fabs(twice_area) / (2 * M_PI));
}

/* How far the outline lies from a point, at its nearest within `spread` of a direction. */
static double reach(const soap *s, carom_vec from, double towards, double spread) {
    double nearest = s->r * 2;
    for (int i = 0; i < s->count; i++) {
        double dx = s->outline[i].x - from.x, dy = s->outline[i].y - from.y;
        if (dx * cos(towards) + dy * sin(towards) > cos(spread) * hypot(dx, dy)) {
            nearest = fmin(nearest, hypot(dx, dy));
        }
    }
    return nearest;
}

/* A crescent of light round a point. */
static void glint(const soap *s, carom_vec about, double towards, double width, double opacity) {
    const double spread = 0.45;
    double r = 0.84 * reach(s, about, towards, spread + 0.15);
    for (int i = -GLINT_POINTS; i < GLINT_POINTS; i++) {
        double along = 2.0 * (i < 0 ? -i : i) / GLINT_POINTS - 1, angle = towards + spread * along;
        double out = r * (1 + width * pow(1 - along * along, 0.7) * (i < 0 ? 0.2 : -0.8));
        carom_draw_line(s->drawing, about.x + out * cos(angle), about.y + out * sin(angle));
    }
    carom_draw_radial(s->drawing, about.x, about.y, r * (1 - width), about.x, about.y, r);
    carom_draw_stop(s->drawing, 0, carom_color_fade(0xffffff, 0.25 * opacity));
    carom_draw_stop(s->drawing, 1, carom_color_fade(0xffffff, opacity));
    carom_draw_fill(s->drawing, 0xffffff);
}

static void stroke_fringes(const soap *s, double width, carom_color tint, double opacity) {
    static const carom_color fringes[] = {0x4fd8ff, 0x6ee7b7, 0xffc857,
                                          0xff5c8a, 0xa78bfa, 0x4fd8ff};
    const int last = sizeof fringes / sizeof *fringes - 1;
    trace(s);
    carom_draw_linear(s->drawing, s->centre.x - 0.5 * s->r, s->centre.y - s->r,
                      s->centre.x + 0.5 * s->r, s->centre.y + s->r);
    for (int i = 0; i <= last; i++) {
        carom_draw_stop(s->drawing, (double)i / last,
                        carom_color_fade(carom_color_mix(fringes[i], tint, 0.25), opacity));
    }
    carom_draw_stroke(s->drawing, width, tint);
}

carom_vec crm_draw_soap(carom_drawing *drawing, const carom_vec *outline, int count,
                        carom_color tint, const carom_vec *lobes) {
    soap s = {drawing, outline, count, {0, 0}, 0};
    find_centre(&s);
    carom_draw_save(drawing);
    trace(&s);
    carom_draw_clip(drawing);
    trace(&s);
    carom_draw_radial(drawing, s.centre.x - 0.2 * s.r, s.centre.y - 0.25 * s.r, 0, s.centre.x,
                      s.centre.y, 1.15 * s.r);
    carom_draw_stop(drawing, 0, carom_color_fade(tint, 0.13));
    carom_draw_stop(drawing, 0.6, carom_color_fade(tint, 0.23));
    carom_draw_stop(drawing, 1, carom_color_fade(tint, 0.5));
    carom_draw_fill(drawing, tint);
    for (int layer = RIM_LAYERS; layer > 0; layer--) {
        double share = (double)layer / RIM_LAYERS;
        stroke_fringes(&s, 0.36 * s.r * share * share, tint, 0.13 * (1 - share) + 0.012);
    }
    glint(&s, lobes ? lobes[0] : s.centre, -0.75 * M_PI, 0.075, 0.8);
    glint(&s, lobes ? lobes[1] : s.centre, 0.25 * M_PI, 0.045, 0.25);
    carom_draw_restore(drawing);
    trace(&s);
    carom_draw_stroke(drawing, fmin(1.6, 0.15 * s.r), carom_color_mix(tint, 0xffffff, 0.8));
    return s.centre;
}
