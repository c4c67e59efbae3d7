/* From a shape to entries of `fixtures` or `circles`, one for each subpath. */
#include "scene/document.h"
#include "scene/svg/json.h"
#include "scene/svg/level.h"
#include "scene/svg/shapes.h"
#include "scene/svg/values.h"

#include <stdio.h>
#include <string.h>

/* How far an outline may stray from a circle, as a share of its radius. An editor's circle of four
 * Béziers strays by 0.00014, and a ball may be drawn by eye. */
static const double DISC_TOLERANCE = 0.001, BALL_TOLERANCE = 0.05;

enum {
    MAX_JSON_BYTES = 48 << 20,
    MAX_BEZIERS = 50000, /* the engine may cut one into dozens of pieces */
    /* A color with no channel this bright is lost on the dark ground of pictures. */
    DIMMEST_CHANNEL = 0x60
};

typedef struct shape {
    crm_svg_level *level;
    const crm_svg_element *element;
    const crm_level_context *context;
    bool filled, stroked, free, senses;
    int32_t fill_color, stroke_color;
    crm_affine oval; /* takes the unit circle to a circle or an ellipse; otherwise zeros */
    /* Of the subpath in hand: */
    crm_subpath subpath;
    const vec *points;
    double half_stroke;
    double size; /* its largest coordinate */
    crm_buffer *json;
} shape;

/* To ten digits of `size`, so that the rounding of transforms does not show. */
static double tidy(double value, double size) {
    double scale = 1;
    while (scale * size < 1e9 && scale < 1e22) {
        scale *= 10;
    }
    return rint(value * scale) / scale;
}

static vec tidy_vec(const shape *s, vec value) {
    return (vec){tidy(value.x, s->size), tidy(value.y, s->size)};
}

/* False if the drawing gives the key a value of its own. */
static bool put_key(const shape *s, const char *key) {
    if (crm_svg_key(&s->context->keys, key)) {
        return false;
    }
    crm_json_key(s->json, key);
    return true;
}

static void put_text(const shape *s, const char *key, const char *text) {
    if (text && put_key(s, key)) {
        crm_json_string(s->json, text);
    }
}

/* 0 is each such key's default. */
static void put_number(const shape *s, const char *key, double number) {
    if (number != 0 && put_key(s, key)) {
        crm_json_number(s->json, tidy(number, fabs(number)));
    }
}

static void put_vec(const shape *s, const char *key, vec value) {
    if (put_key(s, key)) {
        crm_json_vec(s->json, tidy_vec(s, value));
    }
}

static bool is_bright(int32_t color) {
    return color != CAROM_NONE &&
           (color >> 16 >= DIMMEST_CHANNEL || (color >> 8 & 0xff) >= DIMMEST_CHANNEL ||
            (color & 0xff) >= DIMMEST_CHANNEL);
}

static void put_color(const shape *s, int32_t first, int32_t second) {
    if (is_bright(first) || is_bright(second)) {
        char text[16];
        snprintf(text, sizeof text, "#%06x", (unsigned)(is_bright(first) ? first : second));
        put_text(s, "color", text);
    }
}

static void put_round(const shape *s, vec centre, double radius) {
    put_vec(s, "at", centre);
    put_number(s, "r", radius + s->half_stroke);
    put_color(s, s->fill_color, s->stroke_color);
}

/* The oval's two radii, the larger first, and the larger one's angle. */
static vec axes_of(const crm_affine *oval, double *degrees) {
    /* The map is the sum of a turn and a reflection, each with a scale. */
    vec turn = {oval->x.x + oval->y.y, oval->x.y - oval->y.x};
    vec reflection = {oval->x.x - oval->y.y, oval->x.y + oval->y.x};
    *degrees = crm_svg_degrees(vec_turn(turn, reflection)) / 2;
    double larger = (vec_length(turn) + vec_length(reflection)) / 2;
    return (vec){larger, crm_affine_area(oval) / larger};
}

/* Gives how far the subpath is from being a circle. */
static double fit_circle(const shape *s, vec *centre, double *radius) {
    if (crm_affine_area(&s->oval) > 0) {
        double degrees = 0;
        vec axes = axes_of(&s->oval, &degrees);
        *centre = s->oval.shift;
        *radius = (axes.x + axes.y) / 2;
        return (axes.x - axes.y) / (axes.x + axes.y);
    }
    if (s->subpath.segments == 0) {
        *centre = s->points[0];
        *radius = 0;
        return 0;
    }
    return s->subpath.closed && s->subpath.curved
               ? crm_fit_circle(s->points, s->subpath.segments, centre, radius)
               : INFINITY;
}

static void put_ellipse(const shape *s) {
    double degrees = 0;
    vec axes = axes_of(&s->oval, &degrees);
    put_text(s, "shape", "ellipse");
    put_vec(s, "at", s->oval.shift);
    put_vec(s, "r", axes);
    put_number(s, "turn_degrees", tidy(degrees, 1));
}

static void put_points(const shape *s) {
    const crm_subpath *subpath = &s->subpath;
    s->level->beziers += subpath->curved ? subpath->segments : 0;
    put_text(s, "shape", subpath->curved ? "curve" : "chain");
    if (put_key(s, "points")) {
        crm_json_raw(s->json, "[");
        uint32_t count = 3 * subpath->segments + (subpath->curved || !subpath->closed);
        for (uint32_t i = 0; i < count; i += subpath->curved ? 1 : 3) {
            crm_json_comma(s->json, " ");
            crm_json_vec(s->json, tidy_vec(s, s->points[i]));
        }
        crm_json_raw(s->json, "]");
    }
    if (subpath->closed && put_key(s, "closed")) {
        crm_json_raw(s->json, "true");
    }
}

static void put_outline(const shape *s) {
    if (crm_affine_area(&s->oval) > 0 && s->half_stroke == 0 && !s->senses) {
        put_ellipse(s);
    } else if (s->subpath.segments == 1 && !s->subpath.curved) {
        put_text(s, "shape", "segment");
        put_vec(s, "from", s->points[0]);
        put_vec(s, "to", s->points[3]);
    } else {
        put_points(s);
    }
    put_number(s, "r", s->half_stroke);
    put_color(s, s->stroke_color, s->fill_color);
}

static carom_status add_entry(shape *s) {
    crm_svg_level *level = s->level;
    const crm_level_context *context = s->context;
    crm_level_list *list = s->free ? &level->circles : &level->fixtures;
    vec centre = {0, 0};
    double radius = 0;
    double stray = fit_circle(s, &centre, &radius);
    if (s->free && !(stray <= BALL_TOLERANCE)) {
        return crm_svg_refuse(level->svg, s->element, "it is not round, so cannot be a \"circle\"");
    }
    s->json = &list->json;
    crm_json_raw(s->json, ",\n    {");
    put_text(s, "name", s->free ? NULL : context->name);
    if (s->free) {
        put_round(s, centre, radius);
    } else if (stray <= DISC_TOLERANCE && (s->filled || s->senses || radius == 0)) {
        put_text(s, "shape", "disc");
        put_round(s, centre, radius);
    } else {
        put_outline(s);
    }
    for (int32_t i = 0; i < context->keys.count; i++) {
        const carom_node *member = context->keys.members[i];
        if (strcmp(member->key, "circle") != 0) {
            crm_json_key(s->json, member->key);
            crm_json_node(s->json, member);
        }
    }
    crm_json_raw(s->json, "}");
    const crm_svg_element *origin = context->describer ? context->describer : s->element;
    if (!crm_buffer_add(&list->origins, &origin, sizeof origin) || list->json.failed) {
        return crm_out_of_memory(&level->svg->message);
    }
    if (level->beziers > MAX_BEZIERS) {
        return crm_svg_report(level->svg, s->element, CAROM_ERROR_LIMIT,
                              "a drawing's curves may have at most %d segments in all",
                              MAX_BEZIERS);
    }
    if (level->fixtures.json.size + level->circles.json.size > MAX_JSON_BYTES) {
        return crm_svg_report(level->svg, s->element, CAROM_ERROR_LIMIT,
                              "a drawing's scene may have at most %d MiB", MAX_JSON_BYTES >> 20);
    }
    return CAROM_OK;
}

static bool encloses_area(const vec *points, uint32_t count) {
    vec longest = {0, 0};
    for (uint32_t i = 1; i < count; i++) {
        vec offset = vec_sub(points[i], points[0]);
        longest = vec_span(offset) > vec_span(longest) ? offset : longest;
    }
    for (uint32_t i = 1; i < count; i++) {
        double height = fabs(vec_cross(longest, vec_sub(points[i], points[0])));
        if (height > DISC_TOLERANCE * vec_dot(longest, longest)) {
            return true;
        }
    }
    return false;
}

/* A fill shows an open subpath as closed by a line. */
static void close_fill(shape *s, vec *points) {
    uint32_t last = 3 * s->subpath.segments;
    if (s->subpath.closed || !s->filled || !encloses_area(points, last + 1)) {
        return;
    }
    vec gap = vec_sub(points[0], points[last]);
    if (!vec_is_zero(tidy_vec(s, gap))) {
        points[last + 1] = vec_step(points[last], gap, 1.0 / 3);
        points[last + 2] = vec_step(points[last], gap, 2.0 / 3);
        s->subpath.segments++;
    }
    points[3 * (size_t)s->subpath.segments] = points[0];
    s->subpath.closed = true;
}

/* A fixture has one thickness, so where a transform is not alike in all directions, only a single
 * line has its true one. The others have the mean. */
static double stroke_scale(const shape *s, const vec *local) {
    const crm_svg_style *style = &s->context->style;
    if (crm_svg_is(crm_svg_get(s->level->svg, s->element, CRM_SVG_VECTOR_EFFECT),
                   "non-scaling-stroke")) {
        return style->pixel;
    }
    if (s->subpath.segments == 1 && !s->subpath.curved) {
        vec along = vec_sub(local[3], local[0]);
        return crm_affine_area(&style->map) * vec_length(along) /
               vec_length(crm_affine_vector(&style->map, along));
    }
    return sqrt(crm_affine_area(&style->map));
}

static carom_status add_subpath(shape *s) {
    crm_svg_level *level = s->level;
    const crm_svg_style *style = &s->context->style;
    const vec *local = (const vec *)level->outline.points.data + s->subpath.first;
    uint32_t count = 3 * s->subpath.segments + 1;
    if (s->subpath.segments == 0 && !(s->stroked && style->has_caps)) {
        return CAROM_OK;
    }
    if (!crm_buffer_reserve(&level->points, (count + 3) * sizeof(vec))) {
        return crm_out_of_memory(&level->svg->message);
    }
    vec *points = level->points.data;
    s->points = points;
    s->half_stroke = s->stroked ? style->stroke_width * stroke_scale(s, local) / 2 : 0;
    s->size = 0;
    for (uint32_t i = 0; i < count; i++) {
        points[i] = crm_affine_point(&style->map, local[i]);
        if (!(vec_span(points[i]) + s->half_stroke <= CAROM_MAX_MAGNITUDE)) {
            return crm_svg_refuse(level->svg, s->element, "it reaches beyond %g",
                                  CAROM_MAX_MAGNITUDE);
        }
        s->size = greater(s->size, greater(fabs(points[i].x), fabs(points[i].y)));
    }
    close_fill(s, points);
    return add_entry(s);
}

carom_status crm_level_add_shape(crm_svg_level *level, const crm_svg_element *element,
                                 const crm_level_context *context) {
    const crm_svg_style *style = &context->style;
    shape s = {level, element, context};
    s.filled = crm_svg_paints(style, style->fill, &s.fill_color);
    s.stroked = crm_svg_paints(style, style->stroke, &s.stroke_color) && style->stroke_width > 0;
    s.fill_color = s.filled ? s.fill_color : CAROM_NONE;
    s.stroke_color = s.stroked ? s.stroke_color : CAROM_NONE;
    /* Editors leave unpainted frames about, but one that was given keys is meant. */
    bool is_seen = (s.filled || s.stroked) && !style->clear;
    if (style->hidden || !(is_seen || context->keys.count > 0)) {
        return CAROM_OK;
    }
    int32_t free = 0, senses = 1;
    const carom_node *sensor = crm_svg_key(&context->keys, "sensor");
    if (carom_node_boolean(crm_svg_key(&context->keys, "circle"), &free, &level->svg->message)) {
        crm_svg_blame(level->svg, context->describer);
        return CAROM_ERROR_FORMAT;
    }
    carom_node_boolean(sensor, &senses, NULL);
    s.free = free;
    s.senses = sensor && senses;
    CRM_TRY(crm_svg_trace(level->svg, element, style, &level->outline, &s.oval));
    s.oval = crm_affine_join(style->map, s.oval);
    for (size_t i = 0; i < level->outline.subpaths.size / sizeof s.subpath; i++) {
        s.subpath = ((const crm_subpath *)level->outline.subpaths.data)[i];
        CRM_TRY(add_subpath(&s));
    }
    return CAROM_OK;
}
