#include "geometry/piece.h"

crm_piece crm_disc_piece(vec at, double r) {
    return (crm_piece){.shape = CRM_PIECE_DISC, .a = at, .ra = r};
}

crm_piece crm_capsule_piece(vec a, double ra, vec b, double rb) {
    vec along = vec_sub(b, a);
    double length = vec_length(along);
    if (length <= fabs(ra - rb)) {
        return ra >= rb ? crm_disc_piece(a, ra) : crm_disc_piece(b, rb);
    }
    double sine = (ra - rb) / length;
    return (crm_piece){.shape = CRM_PIECE_CAPSULE,
                       .a = a,
                       .ra = ra,
                       .b = b,
                       .rb = rb,
                       .axis = {along.x / length, along.y / length},
                       .length = length,
                       .slope = {sine, sqrt(1 - sine * sine)}};
}

crm_piece crm_rail_piece(vec centre, double r, vec from, vec to) {
    return (crm_piece){.shape = CRM_PIECE_RAIL, .a = centre, .ra = r, .b = from, .axis = to};
}

crm_piece crm_plane_piece(vec at, vec normal) {
    return (crm_piece){.shape = CRM_PIECE_PLANE, .a = at, .axis = normal};
}

static crm_nearest capsule_nearest(const crm_piece *piece, vec at) {
    vec local = vec_unturn(vec_sub(at, piece->a), piece->axis);
    vec facing = {piece->slope.x, local.y < 0 ? -piece->slope.y : piece->slope.y};
    double along_face = local.x * piece->slope.y - fabs(local.y) * piece->slope.x;
    if (along_face < 0) {
        return crm_disc_nearest(piece->a, piece->ra, at);
    }
    if (along_face > piece->length * piece->slope.y) {
        return crm_disc_nearest(piece->b, piece->rb, at);
    }
    return (crm_nearest){vec_dot(local, facing) - piece->ra, vec_turn(facing, piece->axis), 0};
}

static crm_nearest rail_nearest(const crm_piece *piece, vec at) {
    vec out = vec_sub(at, piece->a);
    crm_nearest ring = crm_disc_nearest(piece->a, piece->ra, at);
    if (ring.distance < 0) {
        ring = (crm_nearest){-ring.distance, vec_scale(ring.normal, -1), -ring.bend};
    }
    ring.distance -= piece->rb;
    if (vec_cross(piece->b, out) < 0 || vec_cross(out, piece->axis) < 0) {
        ring.distance = INFINITY;
    }
    return ring;
}

crm_nearest crm_piece_nearest(const crm_piece *piece, vec at) {
    switch (piece->shape) {
    case CRM_PIECE_DISC:
        return crm_disc_nearest(piece->a, piece->ra, at);
    case CRM_PIECE_CAPSULE:
        return capsule_nearest(piece, at);
    case CRM_PIECE_RAIL:
        return rail_nearest(piece, at);
    default:
        return crm_plane_nearest(piece, at);
    }
}

vec crm_piece_along(const crm_piece *piece, vec at) {
    vec tangent = vec_left(crm_piece_nearest(piece, at).normal);
    vec along = piece->shape == CRM_PIECE_RAIL
                    ? vec_scale(vec_left(vec_sub(at, piece->a)), piece->reversed ? -1 : 1)
                    : piece->axis;
    return vec_dot(tangent, along) < 0 ? vec_scale(tangent, -1) : tangent;
}

/* The arc lies in the triangle of its ends and the meeting point of their tangents. */
static crm_box rail_box(const crm_piece *piece) {
    vec corner =
        vec_scale(vec_add(piece->b, piece->axis), 1 / (1 + vec_dot(piece->b, piece->axis)));
    crm_box ends = box_join(box_around(vec_step(piece->a, piece->b, piece->ra), 0),
                            box_around(vec_step(piece->a, piece->axis, piece->ra), 0));
    return box_join(ends, box_around(vec_step(piece->a, corner, piece->ra), 0));
}

crm_box crm_piece_box(const crm_piece *piece) {
    switch (piece->shape) {
    case CRM_PIECE_DISC:
        return box_around(piece->a, piece->ra);
    case CRM_PIECE_CAPSULE:
        return box_join(box_around(piece->a, piece->ra), box_around(piece->b, piece->rb));
    case CRM_PIECE_RAIL:
        return box_grow(rail_box(piece), piece->rb);
    default:
        return box_around((vec){0, 0}, INFINITY);
    }
}
