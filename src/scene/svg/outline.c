#include "scene/svg/outline.h"

#include "scene/svg/transform.h"

/* A Bézier strays from this much of a circle by 4 millionths of the radius. */
static const double ARC_DEGREES = 45;
/* Sums of relative coordinates miss a point by about this share of its distance from the origin. */
static const double ROUNDING = 1e-12;

enum {
    SAMPLES = 4 /* of each segment, in a fit */
};

void crm_outline_clear(crm_outline *outline) {
    outline->points.size = outline->subpaths.size = 0;
    crm_outline_move(outline, (vec){0, 0});
}

void crm_outline_move(crm_outline *outline, vec to) {
    outline->pen = outline->start = to;
    outline->drawing = false;
}

static bool coincide(vec a, vec b) {
    return vec_span(vec_sub(a, b)) <= ROUNDING * vec_span(a);
}

/* The subpath that goes on from the pen. NULL if nothing more can be added. */
static crm_subpath *current(crm_outline *outline) {
    if (outline->segments > CRM_SVG_MAX_SEGMENTS) {
        return NULL;
    }
    if (!outline->drawing) {
        crm_subpath begun = {(uint32_t)(outline->points.size / sizeof(vec))};
        crm_buffer_add(&outline->subpaths, &begun, sizeof begun);
        crm_buffer_add(&outline->points, &outline->pen, sizeof(vec));
        outline->drawing = true;
    }
    if (outline->points.failed || outline->subpaths.failed) {
        return NULL;
    }
    return (crm_subpath *)((char *)outline->subpaths.data + outline->subpaths.size) - 1;
}

/* A segment of no length adds nothing, but still makes its subpath: a dot. */
static void add(crm_outline *outline, const vec points[3], bool curved) {
    crm_subpath *subpath = current(outline);
    vec pen = outline->pen;
    outline->pen = points[2];
    outline->segments++;
    if (subpath &&
        !(coincide(pen, points[0]) && coincide(pen, points[1]) && coincide(pen, points[2])) &&
        crm_buffer_add(&outline->points, points, 3 * sizeof(vec))) {
        subpath->segments++;
        subpath->curved |= curved;
    }
}

void crm_outline_line(crm_outline *outline, vec to) {
    vec third = vec_scale(vec_sub(to, outline->pen), 1.0 / 3);
    add(outline, (vec[]){vec_add(outline->pen, third), vec_sub(to, third), to}, false);
}

void crm_outline_cubic(crm_outline *outline, vec first, vec second, vec to) {
    add(outline, (vec[]){first, second, to}, true);
}

void crm_outline_close(crm_outline *outline) {
    crm_outline_line(outline, outline->start);
    crm_subpath *subpath = current(outline);
    if (subpath) {
        ((vec *)outline->points.data)[subpath->first + 3 * subpath->segments] = outline->start;
        subpath->closed = true;
    }
    outline->drawing = false;
}

/* From end points to a centre, as in appendix B.2 of SVG 2. The work is done where the ellipse is
 * a unit circle and the chord's middle is the origin. */
void crm_outline_arc(crm_outline *outline, vec radii, double degrees, bool large, bool clockwise,
                     vec to) {
    if (coincide(outline->pen, to)) {
        return;
    }
    vec axis = crm_svg_turn(degrees);
    vec half = vec_unturn(vec_scale(vec_sub(outline->pen, to), 0.5), axis);
    vec start = {half.x / fabs(radii.x), half.y / fabs(radii.y)};
    double reach = vec_length(start);
    if (!(reach > ROUNDING && isfinite(reach))) {
        crm_outline_line(outline, to);
        return;
    }
    /* Radii that are too small to span the chord grow until they do. */
    double growth = greater(reach, 1);
    crm_affine map = {vec_scale(axis, fabs(radii.x) * growth),
                      vec_scale(vec_left(axis), fabs(radii.y) * growth),
                      vec_scale(vec_add(outline->pen, to), 0.5)};
    double half_chord = reach / growth;
    double apothem = reach > 1 - ROUNDING ? 0 : sqrt(1 - half_chord * half_chord);
    vec centre = vec_scale(vec_left(start), (large == clockwise ? apothem : -apothem) / reach);
    double small = 2 * crm_svg_degrees((vec){apothem, half_chord});
    double sweep = (large ? 360 - small : small) * (clockwise ? 1 : -1);
    int count = (int)greater(ceil(fabs(sweep) / ARC_DEGREES - 1e-6), 1);
    vec quarter = crm_svg_turn(sweep / count / 4);
    double handle = 4.0 / 3 * quarter.y / quarter.x;
    vec first_spoke = vec_sub(vec_scale(start, 1 / growth), centre);
    vec from = first_spoke;
    for (int i = 1; i <= count; i++) {
        vec spoke = vec_turn(first_spoke, crm_svg_turn(sweep * i / count));
        vec end = i == count ? to : crm_affine_point(&map, vec_add(centre, spoke));
        vec first = vec_step(outline->pen, crm_affine_vector(&map, vec_left(from)), handle);
        vec second = vec_step(end, crm_affine_vector(&map, vec_left(spoke)), -handle);
        crm_outline_cubic(outline, first, second, end);
        from = spoke;
    }
}

static vec sample(const vec *points, uint32_t number) {
    const vec *p = points + 3 * (size_t)(number / SAMPLES);
    double t = (double)(number % SAMPLES) / SAMPLES;
    double s = 1 - t;
    vec ends = vec_step(vec_scale(p[0], s * s * s), p[3], t * t * t);
    return vec_step(vec_step(ends, p[1], 3 * s * s * t), p[2], 3 * s * t * t);
}

/* Kåsa's least squares, about the samples' mean. */
double crm_fit_circle(const vec *points, uint32_t segments, vec *centre, double *radius) {
    uint32_t count = SAMPLES * segments;
    vec mean = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        mean = vec_step(mean, sample(points, i), 1.0 / count);
    }
    vec along_x = {0, 0}, along_y = {0, 0}, moment = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        vec at = vec_sub(sample(points, i), mean);
        along_x = vec_step(along_x, at, at.x);
        along_y = vec_step(along_y, at, at.y);
        moment = vec_step(moment, at, vec_dot(at, at) / 2);
    }
    double determinant = vec_cross(along_x, along_y);
    if (!(determinant > 0)) {
        return INFINITY;
    }
    *centre = vec_step(mean, (vec){vec_cross(moment, along_y), vec_cross(along_x, moment)},
                       1 / determinant);
    double least = INFINITY, most = 0;
    for (uint32_t i = 0; i < count; i++) {
        double distance = vec_length(vec_sub(sample(points, i), *centre));
        least = lesser(least, distance);
        most = greater(most, distance);
    }
    *radius = (least + most) / 2;
    return (most - least) / (most + least);
}
