#include "geometry/biarc.h"

#include "base/maths.h"

#include <float.h>

/* Radians. A flatter arc's centre is too far off to be exact, so a line stands in. */
#define LEAST_TURN 5e-7
/* Of the curve's size. Halving stops here, at a cusp. */
#define LEAST_CHORD 1e-7
/* The cosine of the most that a biarc's ends may point away from its chord. */
#define LEAST_ALIGNMENT 0.8

enum {
    SAMPLES = 8,
    MOST_HALVINGS = 40
};

typedef struct curve {
    const vec *points; /* of a Bezier; NULL for an ellipse */
    vec origin, radii, turn;
    double size;
    const crm_edge_sink *sink;
} curve;

/* A point of the curve. Fitting uses `near`, which keeps its digits however far off the curve is.
 */
typedef struct knot {
    double t;
    vec near; /* from the curve's origin */
    vec at, tangent;
} knot;

static vec unit(vec a) {
    double length = vec_length(a);
    return length > 0 ? (vec){a.x / length, a.y / length} : a;
}

static vec between(vec a, vec b, double share) {
    return vec_step(a, vec_sub(b, a), share);
}

static knot knot_at(const curve *shape, double t) {
    vec near;
    vec heading;
    if (shape->points) {
        vec second = vec_sub(shape->points[1], shape->origin);
        vec third = vec_sub(shape->points[2], shape->origin);
        vec middle = between(second, third, t);
        vec early = between(vec_scale(second, t), middle, t);
        vec late = between(middle, between(third, vec_sub(shape->points[3], shape->origin), t), t);
        near = between(early, late, t);
        heading = vec_sub(late, early);
    } else {
        vec on = crm_turn(t);
        near = vec_turn((vec){shape->radii.x * on.x, shape->radii.y * on.y}, shape->turn);
        heading = vec_turn((vec){-shape->radii.x * on.y, shape->radii.y * on.x}, shape->turn);
    }
    return (knot){t, near, vec_add(shape->origin, near), unit(heading)};
}

void crm_fit_line(vec from, vec to, const crm_edge_sink *sink) {
    vec along = unit(vec_sub(to, from));
    if (!vec_is_zero(along)) {
        sink->take(sink->context, &(crm_edge){from, to, along, along, 0});
    }
}

static void give_arc(const curve *shape, const knot *from, const knot *to) {
    double bulge =
        vec_cross(from->tangent, to->tangent) / (1 + vec_dot(from->tangent, to->tangent));
    if (fabs(bulge) < 0.5 * LEAST_TURN) {
        crm_fit_line(from->at, to->at, shape->sink);
    } else if (!vec_is_zero(vec_sub(to->at, from->at))) {
        shape->sink->take(shape->sink->context,
                          &(crm_edge){from->at, to->at, from->tangent, to->tangent, bulge});
    }
}

/* Where the two arcs meet if their chords are to be equal. The tangents are in the chord's frame.
 */
static knot joint_of(const curve *shape, const knot *from, const knot *to, vec out, vec in) {
    vec chord = vec_sub(to->near, from->near);
    vec half_turn = unit((vec){out.x + in.x, out.y - in.y});
    vec near = vec_step(vec_step(from->near, chord, 0.5), vec_left(chord),
                        0.5 * half_turn.y / (1 + half_turn.x));
    vec tangent = vec_turn(unit((vec){out.x + in.x, -out.y - in.y}), unit(chord));
    return (knot){0, near, vec_add(shape->origin, near), tangent};
}

/* The direction, beside a point, of the arc that leaves `from` and passes through `to`. */
static vec arc_heading(const knot *from, const knot *to, vec point) {
    vec chord = vec_sub(to->near, from->near);
    double curvature = 2 * vec_cross(from->tangent, chord) / vec_dot(chord, chord);
    return vec_step(from->tangent, vec_left(vec_sub(point, from->near)), curvature);
}

static bool follows(const curve *shape, const knot *from, const knot *joint, const knot *to) {
    for (int i = 1; i < SAMPLES; i++) {
        knot truth = knot_at(shape, from->t + (to->t - from->t) * i / SAMPLES);
        bool early = vec_dot(vec_sub(truth.near, joint->near), joint->tangent) < 0;
        vec heading = arc_heading(joint, early ? from : to, truth.near);
        if (!(fabs(vec_cross(heading, truth.tangent)) <
              CRM_BIARC_ERROR * vec_dot(heading, truth.tangent))) {
            return false;
        }
    }
    return true;
}

static void fit(const curve *shape, const knot *from, const knot *to, int halvings) {
    vec chord = vec_sub(to->near, from->near);
    knot middle = knot_at(shape, 0.5 * (from->t + to->t));
    double extent = vec_span(chord) + vec_span(vec_sub(middle.near, from->near));
    if (halvings == MOST_HALVINGS || (halvings > 1 && extent < LEAST_CHORD * shape->size)) {
        crm_fit_line(from->at, to->at, shape->sink);
        return;
    }
    vec out = vec_unturn(from->tangent, unit(chord));
    vec in = vec_unturn(to->tangent, unit(chord));
    if (lesser(out.x, in.x) > LEAST_ALIGNMENT) {
        knot joint = joint_of(shape, from, to, out, in);
        if (follows(shape, from, &joint, to)) {
            if (greater(fabs(out.y), fabs(in.y)) < 0.5 * LEAST_TURN) {
                crm_fit_line(from->at, to->at, shape->sink);
            } else {
                give_arc(shape, from, &joint);
                give_arc(shape, &joint, to);
            }
            return;
        }
    }
    fit(shape, from, &middle, halvings + 1);
    fit(shape, &middle, to, halvings + 1);
}

/* A handle that lies on its end point leaves the direction to the next point. */
static vec leaving(vec end, vec first, vec second, vec third) {
    vec heading = vec_sub(first, end);
    heading = vec_is_zero(heading) ? vec_sub(second, end) : heading;
    return unit(vec_is_zero(heading) ? vec_sub(third, end) : heading);
}

void crm_fit_bezier(const vec points[4], const crm_edge_sink *sink) {
    curve shape = {.points = points, .origin = points[0], .sink = sink};
    for (int i = 1; i < 4; i++) {
        shape.size = greater(shape.size, vec_span(vec_sub(points[i], points[0])));
    }
    if (shape.size < CAROM_MIN_MAGNITUDE) {
        crm_fit_line(points[0], points[3], sink);
        return;
    }
    knot from = {0, {0, 0}, points[0], leaving(points[0], points[1], points[2], points[3])};
    knot to = {1, vec_sub(points[3], points[0]), points[3],
               vec_scale(leaving(points[3], points[2], points[1], points[0]), -1)};
    fit(&shape, &from, &to, 0);
}

void crm_fit_ellipse(vec centre, vec radii, vec turn, double from, double span,
                     const crm_edge_sink *sink) {
    curve shape = {NULL, centre, radii, turn, greater(radii.x, radii.y), sink};
    if (fabs(from) > 2 * CRM_PI) {
        from = fmod(from, 2 * CRM_PI);
    }
    int count = (int)ceil(span / (CRM_PI / 2));
    const knot first = knot_at(&shape, from);
    knot last = first;
    for (int i = 1; i <= count; i++) {
        knot next = knot_at(&shape, from + span * i / count);
        if (i == count && span == 2 * CRM_PI) {
            next = (knot){next.t, first.near, first.at, first.tangent};
        }
        fit(&shape, &last, &next, 0);
        last = next;
    }
}

crm_piece crm_edge_piece(const crm_edge *edge, double r) {
    if (edge->bulge == 0) {
        return crm_capsule_piece(edge->from, r, edge->to, r);
    }
    vec chord = vec_sub(edge->to, edge->from);
    vec centre = vec_step(vec_step(edge->from, chord, 0.5), vec_left(chord), 0.5 / edge->bulge);
    bool leftwards = edge->bulge > 0;
    vec first = vec_sub(leftwards ? edge->from : edge->to, centre);
    vec last = vec_sub(leftwards ? edge->to : edge->from, centre);
    double radius = vec_length(first);
    /* Neighbours have different centres, so each reaches past the joint by its rounding error. */
    double overlap = 32 * DBL_EPSILON * (1 + vec_span(centre) / radius);
    overlap = lesser(overlap, 0.1);
    crm_piece rail =
        crm_rail_piece(centre, radius, unit(vec_step(first, vec_left(first), -overlap)),
                       unit(vec_step(last, vec_left(last), overlap)));
    rail.rb = r;
    rail.reversed = !leftwards;
    return rail;
}

/* The chord's crossing, and one more for a point between the chord and the arc. */
bool crm_edge_is_crossed(vec from, vec to, double bulge, vec point) {
    double side = vec_cross(vec_sub(to, from), vec_sub(point, from));
    bool crossed = (from.y > point.y) != (to.y > point.y) && (side > 0) == (to.y > from.y);
    bool left = side > 0 || (side == 0 && to.y == from.y && to.x > from.x);
    bool in_bulge = bulge != 0 && left == (bulge < 0) &&
                    vec_dot(vec_sub(point, from), vec_sub(point, to)) < side / bulge;
    return crossed != in_bulge;
}
