/* Paths and gradients, which wait beside the list until something paints them. */
#include "draw/list.h"

/* Cairo keeps coordinates as 24.8 fixed point. */
#define FARTHEST 2e6

static float bounded(carom_drawing *drawing, double value) {
    drawing->path_spoiled |= !isfinite(value);
    return (float)clamp(value, -FARTHEST, FARTHEST);
}

static void set_point(carom_drawing *drawing, float *v, double x, double y) {
    vec at = crm_to_pixels(&drawing->space, x, y);
    v[0] = bounded(drawing, at.x);
    v[1] = bounded(drawing, at.y);
}

static void set_circle(carom_drawing *drawing, float *v, double x, double y, double r) {
    set_point(drawing, v, x, y);
    v[2] = bounded(drawing, fabs(r) * drawing->space.scale);
}

static void add_point(carom_drawing *drawing, int32_t op, double x, double y) {
    carom_command command = {.op = op};
    set_point(drawing, command.v, x, y);
    crm_draw_push(drawing, &drawing->path, command);
}

void carom_draw_move(carom_drawing *drawing, double x, double y) {
    add_point(drawing, CAROM_OP_MOVE, x, y);
}

void carom_draw_line(carom_drawing *drawing, double x, double y) {
    add_point(drawing, drawing->path.count ? CAROM_OP_LINE : CAROM_OP_MOVE, x, y);
}

void carom_draw_curve(carom_drawing *drawing, double x1, double y1, double x2, double y2, double x,
                      double y) {
    if (!drawing->path.count) {
        carom_draw_move(drawing, x1, y1);
    }
    carom_command command = {.op = CAROM_OP_CURVE};
    set_point(drawing, command.v, x1, y1);
    set_point(drawing, command.v + 2, x2, y2);
    set_point(drawing, command.v + 4, x, y);
    crm_draw_push(drawing, &drawing->path, command);
}

void carom_draw_arc(carom_drawing *drawing, double x, double y, double r, double from, double to) {
    if (!drawing->path.count) {
        carom_draw_move(drawing, x + r * cos(from), y + r * sin(from));
    }
    const crm_space *space = &drawing->space;
    double start = fmod(space->angle + from * space->y_sign, 2 * CRM_PI);
    double sweep = clamp(bounded(drawing, to - from), -2 * CRM_PI, 2 * CRM_PI) * space->y_sign;
    carom_command command = {.op = CAROM_OP_ARC};
    set_circle(drawing, command.v, x, y, r);
    command.v[3] = bounded(drawing, start);
    command.v[4] = bounded(drawing, start + sweep);
    crm_draw_push(drawing, &drawing->path, command);
}

void carom_draw_close(carom_drawing *drawing) {
    if (drawing->path.count) {
        crm_draw_push(drawing, &drawing->path, (carom_command){.op = CAROM_OP_CLOSE});
    }
}

void carom_draw_circle(carom_drawing *drawing, double x, double y, double r) {
    carom_draw_move(drawing, x + r, y);
    carom_draw_arc(drawing, x, y, r, 0, 2 * CRM_PI);
    carom_draw_close(drawing);
}

void carom_draw_box(carom_drawing *drawing, double x, double y, double width, double height,
                    double corner_r) {
    double r = clamp(corner_r, 0, lesser(fabs(width), fabs(height)) / 2);
    double left = lesser(x, x + width) + r, right = greater(x, x + width) - r;
    double top = lesser(y, y + height) + r, bottom = greater(y, y + height) - r;
    const vec corners[] = {{right, top}, {right, bottom}, {left, bottom}, {left, top}};
    carom_draw_move(drawing, left, top - r);
    for (int i = 0; i < 4; i++) {
        if (r > 0) {
            carom_draw_arc(drawing, corners[i].x, corners[i].y, r, (i - 1) * CRM_PI / 2,
                           i * CRM_PI / 2);
        } else if (i < 3) {
            carom_draw_line(drawing, corners[i].x, corners[i].y);
        }
    }
    carom_draw_close(drawing);
}

void carom_draw_capsule(carom_drawing *drawing, double x0, double y0, double r0, double x1,
                        double y1, double r1) {
    double length = hypot(x1 - x0, y1 - y0);
    if (length <= fabs(r0 - r1)) {
        carom_draw_circle(drawing, r0 > r1 ? x0 : x1, r0 > r1 ? y0 : y1, greater(r0, r1));
        return;
    }
    double heading = atan2(y1 - y0, x1 - x0);
    double spread = acos((r0 - r1) / length);
    carom_draw_move(drawing, x1 + r1 * cos(heading - spread), y1 + r1 * sin(heading - spread));
    carom_draw_arc(drawing, x1, y1, r1, heading - spread, heading + spread);
    carom_draw_arc(drawing, x0, y0, r0, heading + spread, heading - spread + 2 * CRM_PI);
    carom_draw_close(drawing);
}

static void begin_gradient(carom_drawing *drawing, carom_command command) {
    drawing->gradient.count = 0;
    crm_draw_push(drawing, &drawing->gradient, command);
}

void carom_draw_linear(carom_drawing *drawing, double x0, double y0, double x1, double y1) {
    carom_command command = {.op = CAROM_OP_LINEAR};
    set_point(drawing, command.v, x0, y0);
    set_point(drawing, command.v + 2, x1, y1);
    begin_gradient(drawing, command);
}

void carom_draw_radial(carom_drawing *drawing, double x0, double y0, double r0, double x1,
                       double y1, double r1) {
    carom_command command = {.op = CAROM_OP_RADIAL};
    set_circle(drawing, command.v, x0, y0, r0);
    set_circle(drawing, command.v + 3, x1, y1, r1);
    begin_gradient(drawing, command);
}

void carom_draw_stop(carom_drawing *drawing, double share, carom_color color) {
    if (!drawing->gradient.count) {
        crm_draw_fail(drawing, CAROM_ERROR_ARGUMENT);
        return;
    }
    carom_command stop = {.op = CAROM_OP_STOP, .color = crm_draw_ink(drawing, color)};
    stop.v[0] = (float)clamp(share, 0, 1);
    crm_draw_push(drawing, &drawing->gradient, stop);
}

static void move_to_list(carom_drawing *drawing, crm_commands *waiting, bool keep) {
    for (size_t i = 0; keep && i < waiting->count; i++) {
        crm_draw_push(drawing, &drawing->commands, waiting->items[i]);
    }
    waiting->count = 0;
}

static void paint(carom_drawing *drawing, carom_command command) {
    bool shows = drawing->path.count && !drawing->path_spoiled &&
                 (drawing->gradient.count || crm_opacity(command.color) > 0);
    move_to_list(drawing, &drawing->gradient, shows);
    move_to_list(drawing, &drawing->path, shows);
    drawing->path_spoiled = false;
    if (shows) {
        crm_draw_push(drawing, &drawing->commands, command);
    }
}

void carom_draw_fill(carom_drawing *drawing, carom_color color) {
    paint(drawing, (carom_command){.op = CAROM_OP_FILL, .color = crm_draw_ink(drawing, color)});
}

void carom_draw_stroke(carom_drawing *drawing, double width, carom_color color) {
    carom_command command = {.op = CAROM_OP_STROKE, .color = crm_draw_ink(drawing, color)};
    command.v[0] = bounded(drawing, fabs(width) * drawing->space.scale);
    paint(drawing, command);
}

/* Only a clip of straight lines is worth the trouble. */
static void narrow_sight(carom_drawing *drawing) {
    crm_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}, *sight = &drawing->space.sight;
    for (size_t i = 0; i < drawing->path.count; i++) {
        const carom_command *step = &drawing->path.items[i];
        if (step->op == CAROM_OP_CURVE || step->op == CAROM_OP_ARC) {
            return;
        }
        if (step->op != CAROM_OP_CLOSE) {
            box = box_join(box, box_around((vec){step->v[0], step->v[1]}, 1));
        }
    }
    *sight = (crm_box){{greater(sight->min.x, box.min.x), greater(sight->min.y, box.min.y)},
                       {lesser(sight->max.x, box.max.x), lesser(sight->max.y, box.max.y)}};
}

void carom_draw_clip(carom_drawing *drawing) {
    narrow_sight(drawing);
    move_to_list(drawing, &drawing->path, !drawing->path_spoiled);
    drawing->path_spoiled = false;
    if (crm_draw_push(drawing, &drawing->commands, (carom_command){.op = CAROM_OP_CLIP})) {
        drawing->space.clips++;
    }
}
