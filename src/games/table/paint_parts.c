/* What stands on the playfield: rails, posts, bumpers, targets, flippers and the plunger. */
#include "games/table/paint.h"

#include <carom/draw_world.h>

enum {
    STEEL = 0xb9c6e4,
    IVORY = 0xf6f1e4,
    INK = 0x070914,
    SPRING_TURNS = 9
};

static carom_color color_of(const carom_fixture *fixture) {
    return fixture->color == CAROM_NONE ? STEEL : (carom_color)fixture->color;
}

static double r_at_end(const carom_fixture *segment) {
    return segment->r_to < 0 ? segment->r : segment->r_to;
}

static bool is_tapered(const carom_fixture *fixture) {
    return fixture->shape == CAROM_SHAPE_SEGMENT && r_at_end(fixture) != fixture->r;
}

/* Even a rail with no thickness must be seen. */
static double half_width(const crm_table *table, const carom_fixture *fixture) {
    const double least = 0.1 * table->book.ball_r;
    const bool thin = fixture->shape == CAROM_SHAPE_ARC || fixture->shape == CAROM_SHAPE_ELLIPSE;
    return thin ? least : fmax(fixture->r, least);
}

/* Paints the fixture's shape, with its thickness scaled by `share` and then grown by `more`. */
static void paint_body(const crm_table *table, carom_drawing *drawing, const carom_fixture *fixture,
                       double share, double more, carom_color color) {
    const double r = share * half_width(table, fixture) + more;
    if (fixture->shape == CAROM_SHAPE_DISC) {
        carom_draw_round(drawing, CAROM_LOOK_DISC, fixture->at.x, fixture->at.y, r, color);
    } else if (fixture->shape == CAROM_SHAPE_SEGMENT) {
        carom_draw_capsule(drawing, fixture->from.x, fixture->from.y, r, fixture->to.x,
                           fixture->to.y,
                           is_tapered(fixture) ? fmax(0, share * r_at_end(fixture) + more) : r);
        carom_draw_fill(drawing, color);
    } else {
        carom_draw_outline(drawing, fixture);
        carom_draw_stroke(drawing, 2 * r, color);
    }
}

static bool is_gate(const carom_fixture *fixture) {
    return fixture->one_way.x != 0 || fixture->one_way.y != 0;
}

static bool is_flipper(const carom_fixture *fixture) {
    return fixture->motion != NULL && fixture->motion->type == CAROM_MOTION_FLIPPER;
}

static bool is_bumper(const crm_table *table, const carom_fixture *fixture) {
    carom_material material;
    carom_material_init(&material, sizeof material);
    if (fixture->material != CAROM_NONE) {
        (void)carom_world_get_material(table->game.world, fixture->material, &material);
    }
    return fixture->shape == CAROM_SHAPE_DISC && material.kick > 0;
}

static void paint_shadow(const crm_table *table, carom_drawing *drawing,
                         const carom_fixture *fixture) {
    if (fixture->sensor != CAROM_SENSOR_NONE || is_gate(fixture)) {
        return;
    }
    const double lift = 0.22 * table->book.ball_r;
    carom_draw_save(drawing);
    carom_draw_translate(drawing, 0.6 * lift, lift * crm_downwards(table));
    if (fixture->shape == CAROM_SHAPE_DISC) {
        carom_draw_round(drawing, CAROM_LOOK_SHADOW, fixture->at.x, fixture->at.y,
                         1.5 * fixture->r + 0.5 * lift, carom_color_fade(CRM_BLACK, 0.6));
    } else {
        paint_body(table, drawing, fixture, 1, 0.4 * lift, carom_color_fade(CRM_BLACK, 0.35));
    }
    carom_draw_restore(drawing);
}

static void paint_bumper(carom_drawing *drawing, carom_vec at, double r, carom_color color) {
    carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, 2.3 * r, carom_color_fade(color, 0.55));
    carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, r,
                     carom_color_mix(color, CRM_WHITE, 0.6));
    carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 0.91 * r,
                     carom_color_mix(color, INK, 0.8));
    carom_draw_round(drawing, CAROM_LOOK_BALL, at.x, at.y, 0.74 * r, color);
}

/* A sensor shows only if it has a color: a disc as a hole, and the rest as a wire. */
static void paint_sensor(const crm_table *table, carom_drawing *drawing,
                         const carom_fixture *sensor) {
    if (sensor->color == CAROM_NONE) {
        return;
    }
    if (sensor->shape != CAROM_SHAPE_DISC) {
        paint_body(table, drawing, sensor, 1, 0.1 * table->book.ball_r, carom_color_fade(INK, 0.8));
        paint_body(table, drawing, sensor, 0.6, 0, carom_color_fade(color_of(sensor), 0.8));
        return;
    }
    carom_draw_round(drawing, CAROM_LOOK_GLOW, sensor->at.x, sensor->at.y, 2.6 * sensor->r,
                     color_of(sensor));
    paint_body(table, drawing, sensor, 1.1, 0, color_of(sensor));
    paint_body(table, drawing, sensor, 1, 0, INK);
}

static void paint_flipper(const crm_table *table, carom_drawing *drawing,
                          const carom_fixture *flipper) {
    const carom_vec pivot = flipper->motion->pivot;
    paint_body(table, drawing, flipper, 1, 0, color_of(flipper));
    paint_body(table, drawing, flipper, 1, -0.25 * flipper->r, IVORY);
    carom_draw_round(drawing, CAROM_LOOK_STEEL, pivot.x, pivot.y, 0.38 * flipper->r, STEEL);
}

static void paint_solid(const crm_table *table, carom_drawing *drawing,
                        const carom_fixture *fixture) {
    const carom_color color = color_of(fixture);
    if (fixture->sensor != CAROM_SENSOR_NONE) {
        paint_sensor(table, drawing, fixture);
    } else if (is_bumper(table, fixture)) {
        paint_bumper(drawing, fixture->at, fixture->r, color);
    } else if (fixture->shape == CAROM_SHAPE_DISC) {
        carom_draw_round(drawing, CAROM_LOOK_BALL, fixture->at.x, fixture->at.y, fixture->r, color);
    } else if (is_flipper(fixture)) {
        paint_flipper(table, drawing, fixture);
    } else if (is_gate(fixture)) {
        paint_body(table, drawing, fixture, 0.7, 0, carom_color_fade(color, 0.55));
    } else {
        paint_body(table, drawing, fixture, 1, 0, color);
    }
}

static void paint_gleam(const crm_table *table, carom_drawing *drawing,
                        const carom_fixture *fixture) {
    if (fixture->sensor == CAROM_SENSOR_NONE && fixture->shape != CAROM_SHAPE_DISC &&
        !is_flipper(fixture) && !is_gate(fixture)) {
        paint_body(table, drawing, fixture, 0.35, 0,
                   carom_color_mix(color_of(fixture), CRM_WHITE, 0.6));
    }
}

void crm_paint_coat(const crm_table *table, carom_drawing *drawing, const carom_fixture *fixture,
                    int32_t coat) {
    (coat == 0 ? paint_shadow : (coat == 1 ? paint_solid : paint_gleam))(table, drawing, fixture);
}

void crm_paint_fixture(const crm_table *table, carom_drawing *drawing,
                       const carom_fixture *fixture) {
    for (int32_t coat = 0; coat < CRM_COATS; coat++) {
        crm_paint_coat(table, drawing, fixture, coat);
    }
}

void crm_paint_slot(const crm_table *table, carom_drawing *drawing, const carom_fixture *fixture) {
    paint_body(table, drawing, fixture, 0.8, 0, carom_color_fade(color_of(fixture), 0.2));
}

void crm_paint_flash(const crm_table *table, carom_drawing *drawing, const carom_fixture *fixture,
                     double light) {
    const carom_color color = carom_color_fade(color_of(fixture), light);
    if (fixture->shape == CAROM_SHAPE_DISC) {
        carom_draw_round(drawing, CAROM_LOOK_GLOW, fixture->at.x, fixture->at.y, 3.2 * fixture->r,
                         color);
    } else if (fixture->shape == CAROM_SHAPE_SEGMENT) {
        const carom_vec middle = crm_between(fixture->from, fixture->to, 0.5);
        carom_draw_round(drawing, CAROM_LOOK_GLOW, middle.x, middle.y, 3 * table->book.ball_r,
                         color);
    }
    if (fixture->sensor == CAROM_SENSOR_NONE) {
        paint_body(table, drawing, fixture, 1, 0, carom_color_fade(CRM_WHITE, 0.8 * light));
    }
}

void crm_paint_spring(const crm_table *table, carom_drawing *drawing, const carom_fixture *plunger,
                      carom_vec offset) {
    const double r = table->book.ball_r;
    if (plunger->shape != CAROM_SHAPE_SEGMENT || !isfinite(plunger->motion->travel_max)) {
        return;
    }
    const carom_vec back = crm_direction(plunger->motion->velocity);
    const carom_vec across = {back.y, -back.x};
    const carom_vec rest = crm_between(plunger->from, plunger->to, 0.5);
    const carom_vec head = crm_plus(rest, offset, 1);
    const carom_vec foot = crm_plus(rest, back, plunger->motion->travel_max + 1.5 * r);
    carom_draw_capsule(drawing, head.x, head.y, 0.2 * r, foot.x, foot.y, 0.2 * r);
    carom_draw_fill(drawing, carom_color_mix(STEEL, INK, 0.5));
    for (int32_t i = 0; i <= 2 * SPRING_TURNS; i++) {
        const carom_vec at = crm_plus(crm_between(head, foot, 0.5 * i / SPRING_TURNS), across,
                                      i % 2 == 0 ? 0.6 * r : -0.6 * r);
        carom_draw_line(drawing, at.x, at.y);
    }
    carom_draw_stroke(drawing, 0.12 * r, STEEL);
}
