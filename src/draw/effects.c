#include "draw/effects.h"
#include "draw/outline.h"
#include <carom/draw_world.h>

enum {
    PORTAL_COLOR = 0xb48cff,
    ROUGH_COLOR = 0xe0c078,
    MARK_SPACING = 22, /* in thinnest lines */
    MOST_MARKS = 4000,
    BELT_SAMPLES = 8 /* in a stretch */
};

/* Where a zone sends circles, or 0. */
static vec flow_of(const carom_zone *zone) {
    if (vec_span(zone->wind) > 0) {
        return zone->wind;
    }
    return vec_span(zone->gravity) > 0 ? zone->gravity : (vec){0, 0};
}

carom_color crm_effect_color(const carom_fixture *fixture, carom_color otherwise) {
    if (fixture->then) {
        return fixture->then == CAROM_THEN_REMOVE ? CAROM_COLOR_PINK : PORTAL_COLOR;
    }
    if (fixture->zone) {
        return vec_is_zero(flow_of(fixture->zone)) ? ROUGH_COLOR : CAROM_COLOR_CYAN;
    }
    return fixture->surface_speed != 0 ? CAROM_COLOR_CYAN : otherwise;
}

static void add_chevron(carom_drawing *drawing, vec at, vec heading, double size) {
    vec tail = vec_step(at, heading, -0.5 * size), tip = vec_step(at, heading, 0.5 * size);
    vec wing = vec_scale(vec_left(heading), size);
    carom_draw_move(drawing, tail.x + wing.x, tail.y + wing.y);
    carom_draw_line(drawing, tip.x, tip.y);
    carom_draw_line(drawing, tail.x - wing.x, tail.y - wing.y);
}

static crm_box visible_part(const carom_drawing *drawing, crm_box box) {
    crm_box sight;
    carom_draw_visible(drawing, &sight.min, &sight.max);
    return box_common(box, sight);
}

/* Chevrons along a flow, or else a stipple, in staggered rows. */
static void draw_zone(carom_drawing *drawing, const carom_fixture *zone, double angle, double line,
                      carom_color color) {
    vec flow = vec_unturn(flow_of(zone->zone), (vec){cos(angle), sin(angle)});
    double spacing = (vec_is_zero(flow) ? 0.4 : 1) * MARK_SPACING * line;
    crm_box box = visible_part(drawing, crm_outline_box(zone));
    vec size = vec_sub(box.max, box.min);
    if (!crm_outline_encloses(zone) || !(size.x > 0 && size.y > 0)) {
        return;
    }
    spacing = greater(spacing, sqrt(size.x * size.y / MOST_MARKS));
    int rows = (int)clamp(ceil(size.y / spacing), 1, MOST_MARKS);
    int columns = (int)clamp(ceil(size.x / spacing), 1, MOST_MARKS);
    carom_draw_save(drawing);
    carom_draw_outline(drawing, zone);
    carom_draw_clip(drawing);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            double stagger = row % 2 ? 0.75 : 0.25;
            vec at = {box.min.x + size.x * (column + stagger) / columns,
                      box.min.y + size.y * (row + 0.5) / rows};
            if (vec_is_zero(flow)) {
                carom_draw_circle(drawing, at.x, at.y, 0.6 * line);
            } else {
                add_chevron(drawing, at, vec_scale(flow, 1 / vec_length(flow)), 2.5 * line);
            }
        }
    }
    if (vec_is_zero(flow)) {
        carom_draw_fill(drawing, color);
    } else {
        carom_draw_stroke(drawing, line, color);
    }
    carom_draw_restore(drawing);
}

/* Chevrons that travel with the surface. */
static void draw_belt(carom_drawing *drawing, const carom_fixture *belt, double time, double line,
                      carom_color color) {
    bool rimmed = belt->shape == CAROM_SHAPE_DISC || belt->shape == CAROM_SHAPE_ARC;
    bool thick = !rimmed && belt->r > 3 * line;
    double size = thick ? 0.5 * belt->r : 2.5 * line, spacing = 5 * size;
    double ahead = fmod(belt->surface_speed * time, spacing);
    ahead += ahead < 0 ? spacing : 0;
    crm_box sight = box_grow(visible_part(drawing, crm_outline_box(belt)), size);
    vec from = crm_outline_point(belt, 0, 0);
    int marks = 0;
    for (int32_t i = 0, count = crm_outline_stretches(belt) * BELT_SAMPLES; i < count; i++) {
        vec to = crm_outline_point(belt, i / BELT_SAMPLES, (i % BELT_SAMPLES + 1.0) / BELT_SAMPLES);
        double length = vec_length(vec_sub(to, from));
        vec heading = vec_scale(vec_sub(to, from), 1 / length);
        /* Only the stretch beside the picture is marked: a belt may be a million screens long. */
        double nearest =
            vec_dot(vec_sub(vec_scale(vec_add(sight.min, sight.max), 0.5), from), heading);
        double reach = 0.5 * vec_length(vec_sub(sight.max, sight.min));
        double first = ahead + spacing * greater(floor((nearest - reach - ahead) / spacing), 0);
        for (int k = 0; first + k * spacing < lesser(length, nearest + reach) && marks < MOST_MARKS;
             k++, marks++) {
            add_chevron(drawing, vec_step(from, heading, first + k * spacing),
                        vec_scale(heading, belt->surface_speed < 0 ? -1 : 1), size);
        }
        ahead += spacing * greater(ceil((length - ahead) / spacing), 0) - length;
        from = to;
    }
    carom_draw_stroke(drawing, thick ? 0.45 * size : line,
                      thick ? carom_color_mix(color, CAROM_COLOR_GROUND, 0.7) : color);
}

/* A faint copy, where it puts circles. */
static void draw_way_out(carom_drawing *drawing, const carom_fixture *portal, double angle,
                         double line, carom_color color) {
    vec shift = vec_unturn(portal->shift, (vec){cos(angle), sin(angle)});
    carom_draw_save(drawing);
    carom_draw_translate(drawing, shift.x, shift.y);
    carom_draw_outline(drawing, portal);
    carom_draw_stroke(drawing, line, carom_color_fade(color, 0.6));
    carom_draw_restore(drawing);
}

void crm_draw_effects(carom_drawing *drawing, const carom_fixture *fixture, double angle,
                      double time, double line, carom_color color) {
    if (fixture->zone) {
        draw_zone(drawing, fixture, angle, line, color);
    }
    if (fixture->surface_speed != 0) {
        draw_belt(drawing, fixture, time, line, color);
    }
    if (fixture->then == CAROM_THEN_PORTAL) {
        draw_way_out(drawing, fixture, angle, line, color);
    }
    if (fixture->motion && fixture->motion->type == CAROM_MOTION_HINGE) {
        vec pivot = fixture->motion->pivot;
        carom_draw_round(drawing, CAROM_LOOK_DISC, pivot.x, pivot.y, 4 * line, color);
        carom_draw_round(drawing, CAROM_LOOK_DISC, pivot.x, pivot.y, 2 * line, CAROM_COLOR_GROUND);
    }
}
