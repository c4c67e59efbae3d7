/* What lies flat on the playfield: ornaments and lamps. */
#include "games/table/paint.h"

static void trace_outline(carom_drawing *drawing, const crm_ornament *ornament) {
    if (ornament->shape == CRM_ART_DISC) {
        carom_draw_circle(drawing, ornament->at.x, ornament->at.y, ornament->r);
    }
    for (int32_t i = 0; i < ornament->bend_count; i++) {
        const crm_bend *bend = &ornament->bends[i];
        if (bend->r > 0) {
            carom_draw_arc(drawing, bend->at.x, bend->at.y, bend->r, bend->from, bend->to);
        } else {
            carom_draw_line(drawing, bend->at.x, bend->at.y);
        }
    }
}

/* A disc's gradient runs outwards, and a path's down the stage. */
static void set_gradient(const crm_table *table, carom_drawing *drawing,
                         const crm_ornament *ornament) {
    if (ornament->shape == CRM_ART_DISC) {
        carom_draw_radial(drawing, ornament->at.x, ornament->at.y, 0, ornament->at.x,
                          ornament->at.y, ornament->r);
    } else {
        const double down = crm_downwards(table);
        double top = INFINITY;
        double bottom = -INFINITY;
        for (int32_t i = 0; i < ornament->bend_count; i++) {
            top = fmin(top, down * ornament->bends[i].at.y - ornament->bends[i].r);
            bottom = fmax(bottom, down * ornament->bends[i].at.y);
        }
        carom_draw_linear(drawing, 0, down * top, 0, down * bottom);
    }
    carom_draw_stop(drawing, 0, (carom_color)ornament->fill[0]);
    carom_draw_stop(drawing, 1, (carom_color)ornament->fill[1]);
}

static void paint_outline(const crm_table *table, carom_drawing *drawing,
                          const crm_ornament *ornament) {
    if (ornament->fill[0] != CAROM_NONE) {
        trace_outline(drawing, ornament);
        if (ornament->fill[0] != ornament->fill[1]) {
            set_gradient(table, drawing, ornament);
        }
        carom_draw_fill(drawing, (carom_color)ornament->fill[0]);
    }
    if (ornament->stroke != CAROM_NONE) {
        trace_outline(drawing, ornament);
        carom_draw_stroke(drawing, ornament->width, (carom_color)ornament->stroke);
    }
}

/* Long and short points in turn, which fade outwards. */
static void paint_rays(carom_drawing *drawing, const crm_ornament *rays) {
    const int64_t corners = 2 * rays->count;
    for (int64_t i = 0; i < corners; i++) {
        const double reach = rays->r * (i % 2 == 1 ? 0.3 : (i % 4 == 0 ? 1 : 0.72));
        const double angle = rays->angle + CRM_TURN * (double)i / (double)corners;
        carom_draw_line(drawing, rays->at.x + reach * cos(angle), rays->at.y + reach * sin(angle));
    }
    carom_draw_radial(drawing, rays->at.x, rays->at.y, 0, rays->at.x, rays->at.y, rays->r);
    carom_draw_stop(drawing, 0.2, (carom_color)rays->fill[0]);
    carom_draw_stop(drawing, 1, carom_color_fade((carom_color)rays->fill[1], 0.1));
    carom_draw_fill(drawing, CRM_WHITE);
}

static void paint_stars(const crm_table *table, carom_drawing *drawing, const crm_ornament *stars) {
    uint64_t scatter = (uint64_t)stars->count;
    for (int64_t i = 0; i < stars->count; i++) {
        const double x = crm_chance(&scatter, 0, table->field.x) - table->game.origin.x;
        const double y = crm_chance(&scatter, 0, table->field.y) - table->game.origin.y;
        const double bright = crm_chance(&scatter, 0, 1);
        const carom_color color = carom_color_mix((carom_color)stars->fill[0],
                                                  (carom_color)stars->fill[1], (double)(i % 2));
        carom_draw_circle(drawing, x, y * crm_downwards(table),
                          stars->size * (0.35 + 0.65 * bright * bright * bright));
        carom_draw_fill(drawing, carom_color_fade(color, 0.2 + 0.6 * bright));
    }
}

/* Centred both ways on the origin. */
static void paint_caption(const crm_table *table, carom_drawing *drawing, const char *text,
                          double size, int32_t style, carom_color color) {
    carom_draw_text(drawing, text, 0, 0.365 * size * crm_downwards(table), size,
                    CAROM_TEXT_CENTER | CAROM_TEXT_BOLD | style, color);
}

void crm_paint_ornament(const crm_table *table, carom_drawing *drawing,
                        const crm_ornament *ornament) {
    carom_draw_save(drawing);
    carom_draw_opacity(drawing, ornament->opacity);
    switch (ornament->shape) {
    case CRM_ART_TEXT:
        carom_draw_translate(drawing, ornament->at.x, ornament->at.y);
        carom_draw_rotate(drawing, ornament->angle);
        paint_caption(table, drawing, ornament->text, ornament->size, CAROM_TEXT_SPACED,
                      (carom_color)ornament->fill[0]);
        break;
    case CRM_ART_GLOW:
        carom_draw_round(drawing, CAROM_LOOK_GLOW, ornament->at.x, ornament->at.y, ornament->r,
                         (carom_color)ornament->fill[0]);
        break;
    case CRM_ART_RAYS:
        paint_rays(drawing, ornament);
        break;
    case CRM_ART_STARS:
        paint_stars(table, drawing, ornament);
        break;
    default:
        paint_outline(table, drawing, ornament);
        break;
    }
    carom_draw_restore(drawing);
}

static void trace_lamp(const crm_table *table, carom_drawing *drawing, const crm_lamp *lamp) {
    const double r = lamp->r;
    const double down = crm_downwards(table);
    if (lamp->shape == CRM_LAMP_ARROW) {
        carom_draw_move(drawing, 0, -1.6 * r * down);
        carom_draw_line(drawing, r, r * down);
        carom_draw_line(drawing, 0, 0.45 * r * down);
        carom_draw_line(drawing, -r, r * down);
        carom_draw_close(drawing);
    } else if (lamp->shape == CRM_LAMP_BAR) {
        carom_draw_box(drawing, -0.5 * lamp->length, -r, lamp->length, 2 * r, r);
    } else {
        carom_draw_circle(drawing, 0, 0, r);
    }
}

void crm_paint_lamp(const crm_table *table, carom_drawing *drawing, const crm_lamp *lamp,
                    double light) {
    const carom_color color = (carom_color)lamp->color;
    const carom_color ink = carom_color_mix(color, 0x080a18, 0.82);
    const bool lit = light > 0;
    carom_draw_save(drawing);
    carom_draw_translate(drawing, lamp->at.x, lamp->at.y);
    carom_draw_rotate(drawing, lamp->angle);
    if (lit) {
        carom_draw_opacity(drawing, light);
        const double half = lamp->shape == CRM_LAMP_BAR ? fmax(0, 0.5 * lamp->length - lamp->r) : 0;
        const int32_t each_way = (int32_t)fmin(ceil(0.6 * half / lamp->r), 8);
        for (int32_t i = -each_way; i <= each_way; i++) {
            carom_draw_round(drawing, CAROM_LOOK_GLOW, i == 0 ? 0 : half * i / each_way, 0,
                             3.4 * lamp->r, carom_color_fade(color, each_way > 0 ? 0.5 : 0.9));
        }
    }
    trace_lamp(table, drawing, lamp);
    carom_draw_fill(drawing, lit ? carom_color_mix(color, CRM_WHITE, 0.25) : ink);
    trace_lamp(table, drawing, lamp);
    carom_draw_stroke(drawing, 0.14 * lamp->r,
                      lit ? carom_color_mix(color, CRM_WHITE, 0.75) : carom_color_fade(color, 0.5));
    if (lamp->label != NULL) {
        const double room = lamp->shape == CRM_LAMP_BAR ? lamp->length - lamp->r : 1.5 * lamp->r;
        const double width = carom_text_width(lamp->label, 1, CAROM_TEXT_BOLD);
        paint_caption(table, drawing, lamp->label, fmin(1.25 * lamp->r, room / width), 0,
                      lit ? ink : carom_color_fade(color, 0.75));
    }
    carom_draw_restore(drawing);
}
