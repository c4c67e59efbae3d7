#include "draw/render/paint.h"
#include "draw/list.h"

void crm_paint_box_init(crm_paint_box *box) {
    *box = (crm_paint_box){0};
    crm_fonts_init(&box->fonts);
}

void crm_paint_box_release(crm_paint_box *box) {
    crm_sprites_release(&box->sprites);
    crm_fonts_release(&box->fonts);
}

crm_painter crm_painter_begin(const carom_drawing *drawing, crm_paint_box *box,
                              cairo_surface_t *image) {
    cairo_t *cairo = cairo_create(image);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    /* Grey, unhinted letters look the same on every screen, and keep their widths at any size. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    return (crm_painter){.drawing = drawing, .box = box, .cairo = cairo};
}

bool crm_painter_end(crm_painter *painter) {
    bool fine = !painter->out_of_memory && cairo_status(painter->cairo) == CAIRO_STATUS_SUCCESS;
    cairo_pattern_destroy(painter->gradient);
    cairo_destroy(painter->cairo);
    return fine;
}

static double channel(carom_color color, int shift) {
    return (color >> shift & 255) / 255.0;
}

void crm_paint_color(cairo_t *cairo, carom_color color) {
    cairo_set_source_rgba(cairo, channel(color, 16), channel(color, 8), channel(color, 0),
                          crm_opacity(color));
}

crm_canvas crm_canvas_of(cairo_surface_t *image) {
    cairo_surface_flush(image);
    return (crm_canvas){
        (uint32_t *)(void *)cairo_image_surface_get_data(image),
        cairo_image_surface_get_stride(image) / (int)sizeof(uint32_t),
        {0, 0, cairo_image_surface_get_width(image), cairo_image_surface_get_height(image)}};
}

static void choose_source(crm_painter *painter, carom_color color) {
    if (painter->gradient) {
        cairo_set_source(painter->cairo, painter->gradient);
        cairo_pattern_destroy(painter->gradient);
        painter->gradient = NULL;
    } else {
        crm_paint_color(painter->cairo, color);
    }
}

static void paint_text(crm_painter *painter, const carom_command *command) {
    cairo_t *cairo = painter->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, command->v[0], command->v[1]);
    cairo_rotate(cairo, command->v[3]);
    crm_paint_color(cairo, command->color);
    /* Each size is a font of its own to Cairo, so text that grows shares them. */
    crm_show_text(cairo, &painter->box->fonts, painter->drawing->text + command->first,
                  round(command->v[2] * 2.0) / 2, command->style);
    cairo_restore(cairo);
}

static crm_area clip_area(cairo_t *cairo) {
    double left = 0, top = 0, right = 0, bottom = 0;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    return (crm_area){(int32_t)left, (int32_t)top, (int32_t)right, (int32_t)bottom};
}

static bool clip_is_a_box(cairo_t *cairo) {
    cairo_rectangle_list_t *list = cairo_copy_clip_rectangle_list(cairo);
    bool box = list->status == CAIRO_STATUS_SUCCESS && list->num_rectangles == 1;
    cairo_rectangle_list_destroy(list);
    return box;
}

static crm_area area_of_all(const carom_round *rounds, size_t count, crm_area within) {
    crm_area all = crm_round_area(rounds, within);
    for (size_t i = 1; i < count; i++) {
        crm_area one = crm_round_area(&rounds[i], within);
        all.left = one.left < all.left ? one.left : all.left;
        all.top = one.top < all.top ? one.top : all.top;
        all.right = one.right > all.right ? one.right : all.right;
        all.bottom = one.bottom > all.bottom ? one.bottom : all.bottom;
    }
    return all;
}

static void paint_rounds(crm_painter *painter, const carom_command *command) {
    cairo_t *cairo = painter->cairo;
    const carom_round *rounds = painter->drawing->rounds + command->first;
    crm_area area = clip_area(cairo);
    bool direct = clip_is_a_box(cairo);
    if (!direct) {
        area = area_of_all(rounds, command->count, area);
    }
    if (area.left >= area.right || area.top >= area.bottom || cairo_status(cairo)) {
        return;
    }
    /* Under a clip of any other shape they go on a clear sheet, which Cairo then cuts to it. */
    cairo_surface_t *sheet =
        direct ? cairo_surface_reference(cairo_get_target(cairo))
               : cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.right - area.left,
                                            area.bottom - area.top);
    crm_canvas canvas = crm_canvas_of(sheet);
    if (direct) {
        canvas.pixels += area.top * canvas.stride + area.left;
    }
    canvas.area = area;
    painter->out_of_memory |=
        !canvas.pixels || !crm_splat(&canvas, &painter->box->sprites, (int32_t)command->style,
                                     rounds, command->count);
    cairo_surface_mark_dirty(sheet);
    if (!direct) {
        cairo_set_source_surface(cairo, sheet, area.left, area.top);
        cairo_paint(cairo);
    }
    cairo_surface_destroy(sheet);
}

/* A clip that is an upright box is moved to whole pixels, where it costs nothing. */
static void paint_clip(cairo_t *cairo, const carom_command *command, size_t position) {
    double left = 0, top = 0, right = 0, bottom = 0;
    cairo_path_extents(cairo, &left, &top, &right, &bottom);
    const carom_command *path = position >= 5 ? command - 5 : NULL;
    bool box = path && path[0].op == CAROM_OP_MOVE && path[4].op == CAROM_OP_CLOSE &&
               (position == 5 || path[-1].op > CAROM_OP_CLOSE);
    for (int i = 0; box && i < 4; i++) {
        const float *from = path[i].v, *to = path[(i + 1) % 4].v;
        box = path[i].op <= CAROM_OP_LINE && (from[i % 2] != to[i % 2]) &&
              (from[1 - i % 2] == to[1 - i % 2]);
    }
    if (box) {
        cairo_new_path(cairo);
        cairo_rectangle(cairo, round(left), round(top), round(right) - round(left),
                        round(bottom) - round(top));
    }
    cairo_save(cairo);
    cairo_clip(cairo);
}

void crm_paint(crm_painter *painter, const carom_command *command) {
    cairo_t *cairo = painter->cairo;
    const float *v = command->v;
    switch (command->op) {
    case CAROM_OP_MOVE:
        cairo_move_to(cairo, v[0], v[1]);
        break;
    case CAROM_OP_LINE:
        cairo_line_to(cairo, v[0], v[1]);
        break;
    case CAROM_OP_CURVE:
        cairo_curve_to(cairo, v[0], v[1], v[2], v[3], v[4], v[5]);
        break;
    case CAROM_OP_ARC:
        (v[4] < v[3] ? cairo_arc_negative : cairo_arc)(cairo, v[0], v[1], v[2], v[3], v[4]);
        break;
    case CAROM_OP_CLOSE:
        cairo_close_path(cairo);
        break;
    case CAROM_OP_LINEAR:
        painter->gradient = cairo_pattern_create_linear(v[0], v[1], v[2], v[3]);
        break;
    case CAROM_OP_RADIAL:
        painter->gradient = cairo_pattern_create_radial(v[0], v[1], v[2], v[3], v[4], v[5]);
        break;
    case CAROM_OP_STOP:
        cairo_pattern_add_color_stop_rgba(painter->gradient, v[0], channel(command->color, 16),
                                          channel(command->color, 8), channel(command->color, 0),
                                          crm_opacity(command->color));
        break;
    case CAROM_OP_FILL:
        choose_source(painter, command->color);
        cairo_fill(cairo);
        break;
    case CAROM_OP_STROKE:
        choose_source(painter, command->color);
        cairo_set_line_width(cairo, v[0]);
        cairo_stroke(cairo);
        break;
    case CAROM_OP_CLIP:
        paint_clip(cairo, command, (size_t)(command - painter->drawing->commands.items));
        break;
    case CAROM_OP_UNCLIP:
        cairo_restore(cairo);
        break;
    case CAROM_OP_ROUNDS:
        paint_rounds(painter, command);
        break;
    case CAROM_OP_TEXT:
        paint_text(painter, command);
        break;
    default:
        break;
    }
}
