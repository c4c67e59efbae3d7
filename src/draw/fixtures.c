#include "draw/fixtures.h"
#include "draw/effects.h"
#include "draw/outline.h"
#include <carom/draw_world.h>

enum {
    STILL_COLOR = 0x8792bd,
    WALL_COLOR = 0x5a6694,
    FLOOR_COLOR = 0x10332b
};

bool crm_fixture_read(carom_world *world, carom_id id, carom_fixture *fixture,
                      carom_fixture_state *state) {
    carom_fixture_init(fixture, sizeof *fixture);
    carom_fixture_state_init(state, sizeof *state);
    return !carom_world_get_fixture(world, id, fixture) &&
           !carom_world_get_fixture_state(world, id, state);
}

static double end_radius(const carom_fixture *segment) {
    return segment->r_to < 0 ? segment->r : segment->r_to;
}

static crm_box unmoved_box(const carom_fixture *fixture) {
    switch (fixture->shape) {
    case CAROM_SHAPE_SEGMENT:
        return box_join(box_around(fixture->from, fixture->r),
                        box_around(fixture->to, end_radius(fixture)));
    case CAROM_SHAPE_DISC:
        return box_around(fixture->at, fixture->r);
    default:
        return box_grow(crm_outline_box(fixture),
                        fixture->shape == CAROM_SHAPE_ARC ? 0 : fixture->r);
    }
}

crm_box crm_fixture_box(const carom_fixture *fixture, const carom_fixture_state *state) {
    crm_box box = unmoved_box(fixture);
    int32_t type = fixture->motion ? fixture->motion->type : CAROM_MOTION_NONE;
    if (state->angle != 0 || state->spin != 0 || type == CAROM_MOTION_FLIPPER ||
        type == CAROM_MOTION_HINGE) {
        vec low = vec_sub(box.min, state->pivot), high = vec_sub(box.max, state->pivot);
        box = box_around(state->pivot, hypot(greater(fabs(low.x), fabs(high.x)),
                                             greater(fabs(low.y), fabs(high.y))));
    }
    box = box_shift(box, state->offset);
    return fixture->then == CAROM_THEN_PORTAL ? box_join(box, box_shift(box, fixture->shift)) : box;
}

/* Narrows [*from, *to] to the part of a line that lies between two values of one coordinate. */
static void cut(double start, double change, double low, double high, double *from, double *to) {
    if (change != 0) {
        double a = (low - start) / change, b = (high - start) / change;
        *from = greater(*from, lesser(a, b));
        *to = lesser(*to, greater(a, b));
    } else if (start < low || start > high) {
        *to = -1;
    }
}

/* Adds only the part in sight: a floor a million screens long would not fit Cairo's numbers. */
static void add_line(carom_drawing *drawing, crm_box sight, vec a, vec b, vec *pen) {
    vec along = vec_sub(b, a);
    double from = 0, to = 1;
    cut(a.x, along.x, sight.min.x, sight.max.x, &from, &to);
    cut(a.y, along.y, sight.min.y, sight.max.y, &from, &to);
    if (from > to) {
        return;
    }
    vec start = vec_step(a, along, from);
    if (start.x != pen->x || start.y != pen->y) {
        carom_draw_move(drawing, start.x, start.y);
    }
    *pen = to < 1 ? vec_step(a, along, to) : b;
    carom_draw_line(drawing, pen->x, pen->y);
}

static crm_box sight_of(const carom_drawing *drawing, double margin) {
    crm_box sight;
    carom_draw_visible(drawing, &sight.min, &sight.max);
    return box_grow(sight, margin);
}

/* The thinnest line, which grows with the picture. */
static double hairline(const carom_drawing *drawing) {
    return clamp((drawing->width + drawing->height) / 1100.0, 1.2, 4) * carom_draw_pixel(drawing);
}

/* A sensor that removes circles is a hole. */
static carom_color filling(const carom_fixture *sensor, carom_color color) {
    return sensor->then == CAROM_THEN_REMOVE && sensor->enabled
               ? carom_color_mix(color & 0xffffff, 0x020308, 0.82)
               : carom_color_fade(color, sensor->zone ? 0.3 : 0.2);
}

static void draw_smooth(carom_drawing *drawing, const carom_fixture *fixture, carom_color color) {
    if (fixture->sensor && crm_outline_encloses(fixture)) {
        carom_draw_outline(drawing, fixture);
        carom_draw_fill(drawing, filling(fixture, color));
    }
    carom_draw_outline(drawing, fixture);
    carom_draw_stroke(drawing, greater(2 * fixture->r, hairline(drawing)), color);
}

static void draw_chain(carom_drawing *drawing, const carom_fixture *chain, carom_color color) {
    if (chain->closed && chain->sensor) {
        for (int32_t i = 0; i < chain->point_count; i++) {
            carom_draw_line(drawing, chain->points[i].x, chain->points[i].y);
        }
        carom_draw_fill(drawing, filling(chain, color));
    }
    double width = greater(2 * chain->r, hairline(drawing));
    crm_box sight = sight_of(drawing, width);
    vec pen = {NAN, NAN};
    for (int32_t i = 0; i < chain->point_count - !chain->closed; i++) {
        add_line(drawing, sight, chain->points[i], chain->points[(i + 1) % chain->point_count],
                 &pen);
    }
    carom_draw_stroke(drawing, width, color);
}

static void draw_segment(carom_drawing *drawing, const carom_fixture *segment, carom_color color) {
    if (end_radius(segment) == segment->r) {
        const vec ends[] = {segment->from, segment->to};
        draw_chain(drawing, &(carom_fixture){.points = ends, .point_count = 2, .r = segment->r},
                   color);
        return;
    }
    double least = hairline(drawing) / 2;
    carom_draw_capsule(drawing, segment->from.x, segment->from.y, greater(segment->r, least),
                       segment->to.x, segment->to.y, greater(end_radius(segment), least));
    carom_draw_fill(drawing, color);
}

static void draw_disc(carom_drawing *drawing, const carom_fixture *disc, carom_color color) {
    double line = hairline(drawing), r = greater(disc->r, 0.4 * line);
    if (r < 6 * line && !disc->sensor) {
        carom_draw_round(drawing, CAROM_LOOK_DISC, disc->at.x, disc->at.y, r, color);
        return;
    }
    carom_color as_faint = CAROM_COLOR_PANEL | (color & CAROM_CLEAR);
    carom_draw_round(drawing, CAROM_LOOK_DISC, disc->at.x, disc->at.y, r,
                     disc->sensor ? filling(disc, color) : carom_color_mix(color, as_faint, 0.6));
    carom_draw_circle(drawing, disc->at.x, disc->at.y, greater(r - line / 2, 0));
    carom_draw_stroke(drawing, line, color);
}

static carom_color color_of(const carom_fixture *fixture, const carom_fixture_state *state) {
    carom_color plain = fixture->sensor   ? CAROM_COLOR_MINT
                        : fixture->motion ? CAROM_COLOR_GOLD
                                          : STILL_COLOR;
    carom_color color = fixture->color != CAROM_NONE ? (carom_color)fixture->color
                                                     : crm_effect_color(fixture, plain);
    if (state->hits_left > 0) {
        color = carom_color_fade(color, 0.4 + 0.6 * (double)state->hits_left /
                                                  (double)fixture->breaks_after);
    }
    bool passable = fixture->sensor || !vec_is_zero(fixture->one_way);
    return carom_color_fade(color, !state->enabled ? 0.15 : passable ? 0.5 : 1);
}

static void draw_fixture(carom_drawing *drawing, const carom_fixture *fixture,
                         const carom_fixture_state *state, double time, double ago) {
    carom_color color = color_of(fixture, state);
    vec pivot = vec_step(vec_add(state->pivot, state->offset), state->velocity, -ago);
    double angle = state->angle - state->spin * ago;
    if (fixture->motion && fixture->motion->type == CAROM_MOTION_FLIPPER) {
        angle = clamp(angle, lesser(fixture->motion->swing, 0), greater(fixture->motion->swing, 0));
    }
    carom_draw_save(drawing);
    carom_draw_translate(drawing, pivot.x, pivot.y);
    if (angle != 0) {
        carom_draw_rotate(drawing, angle);
    }
    carom_draw_translate(drawing, -state->pivot.x, -state->pivot.y);
    if (fixture->shape == CAROM_SHAPE_DISC) {
        draw_disc(drawing, fixture, color);
    } else if (fixture->shape == CAROM_SHAPE_SEGMENT) {
        draw_segment(drawing, fixture, color);
    } else if (fixture->shape == CAROM_SHAPE_CHAIN) {
        draw_chain(drawing, fixture, color);
    } else if (fixture->shape != CAROM_SHAPE_ARC) {
        draw_smooth(drawing, fixture, color);
    } else {
        carom_draw_arc(drawing, fixture->at.x, fixture->at.y, fixture->r, fixture->angle_from,
                       fixture->angle_to);
        carom_draw_stroke(drawing, hairline(drawing), color);
    }
    crm_draw_effects(drawing, fixture, angle, time - ago, hairline(drawing), color);
    carom_draw_restore(drawing);
}

/* Draws those that move, or those that do not. Returns whether there are any of the others. */
static bool draw_fixtures(carom_drawing *drawing, carom_world *world, bool moving, double ago) {
    crm_box sight = sight_of(drawing, hairline(drawing));
    bool others = false;
    for (carom_id id = carom_world_next_fixture(world, 0); id != CAROM_NONE;
         id = carom_world_next_fixture(world, id + 1)) {
        carom_fixture fixture;
        carom_fixture_state state;
        if (!crm_fixture_read(world, id, &fixture, &state) ||
            (fixture.motion || fixture.surface_speed != 0) != moving) {
            others = true;
        } else if (box_meets(sight, crm_fixture_box(&fixture, &state))) {
            draw_fixture(drawing, &fixture, &state, carom_world_time(world), ago);
        }
    }
    return others;
}

carom_status carom_draw_fixtures(carom_drawing *drawing, carom_world *world, double blend) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    if (!drawing || carom_world_get_settings(world, &settings)) {
        return CAROM_ERROR_ARGUMENT;
    }
    bool own_layer = !drawing->in_layer;
    if (own_layer) {
        carom_draw_begin_layer(drawing);
    }
    bool some_move = draw_fixtures(drawing, world, false, 0);
    if (own_layer) {
        carom_draw_end_layer(drawing);
    }
    if (some_move) {
        draw_fixtures(drawing, world, true, (1 - clamp(blend, 0, 1)) * settings.dt);
    }
    return drawing->status;
}

/* A wall is a solid line just outside the side, and a wrapped side a faint one. */
carom_status carom_draw_bounds(carom_drawing *drawing, carom_world *world) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    if (!drawing || carom_world_get_settings(world, &settings)) {
        return CAROM_ERROR_ARGUMENT;
    }
    double line = hairline(drawing);
    crm_box sight = sight_of(drawing, 4 * line);
    const int32_t *sides = settings.sides;
    crm_box box = {{sides[CAROM_SIDE_XMIN] ? greater(settings.min.x, sight.min.x) : sight.min.x,
                    sides[CAROM_SIDE_YMIN] ? greater(settings.min.y, sight.min.y) : sight.min.y},
                   {sides[CAROM_SIDE_XMAX] ? lesser(settings.max.x, sight.max.x) : sight.max.x,
                    sides[CAROM_SIDE_YMAX] ? lesser(settings.max.y, sight.max.y) : sight.max.y}};
    if (box.min.x >= box.max.x || box.min.y >= box.max.y ||
        !(sides[0] || sides[1] || sides[2] || sides[3])) {
        return drawing->status;
    }
    carom_draw_box(drawing, box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y, 0);
    carom_draw_fill(drawing, settings.floor.g > 0 ? FLOOR_COLOR : CAROM_COLOR_PANEL);
    box = box_grow(box, line / 2);
    const vec corners[] = {box.min, {box.min.x, box.max.y}, {box.max.x, box.min.y}, box.max};
    static const int ends[4][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    for (int side = 0; side < 4; side++) {
        if (sides[side] == CAROM_BOUND_WALL || sides[side] == CAROM_BOUND_WRAP) {
            carom_draw_move(drawing, corners[ends[side][0]].x, corners[ends[side][0]].y);
            carom_draw_line(drawing, corners[ends[side][1]].x, corners[ends[side][1]].y);
            carom_draw_stroke(drawing, line,
                              sides[side] == CAROM_BOUND_WALL ? WALL_COLOR : CAROM_COLOR_RULE);
        }
    }
    return drawing->status;
}
