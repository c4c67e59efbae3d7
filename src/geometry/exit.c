#include "geometry/exit.h"

typedef struct stay {
    const crm_sighting *seen;
    double growth, overshoot, left;
} stay;

/* Until the centre has gone past a plane `room` further in the direction `outwards`, which moves
 * that way at `receding`. */
static double behind_plane(const stay *s, vec outwards, double room, double receding) {
    return crm_first_root(greater(room, 0) + s->overshoot,
                          receding - vec_dot(s->seen->flight.v, outwards),
                          s->seen->wobble + vec_dot(s->seen->flight.a, outwards));
}

static double inside_disc(const stay *s, vec centre, double r) {
    const crm_flight *flight = &s->seen->flight;
    vec out = vec_sub(flight->at, centre);
    double room = r + s->overshoot;
    double pull = vec_length(flight->a) + s->seen->wobble;
    double speed = vec_length(flight->v) + pull * s->left;
    return crm_first_root(greater(0.5 * (room * room - vec_dot(out, out)), 0.5 * r * s->overshoot),
                          room * s->growth - vec_dot(out, flight->v),
                          speed * speed + (room + greater(s->growth, 0) * s->left) * pull);
}

static double inside_capsule(const stay *s, const crm_piece *piece, double r) {
    vec out = vec_sub(s->seen->flight.at, piece->a);
    double time = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        vec normal = vec_turn((vec){piece->slope.x, side * piece->slope.y}, piece->axis);
        time =
            lesser(time, behind_plane(s, normal, piece->ra + r - vec_dot(out, normal), s->growth));
    }
    /* The faces end at these lines across the axis; past them are the round ends. */
    double along = vec_dot(out, piece->axis);
    double first = (piece->ra + r) * piece->slope.x;
    double last = piece->length + (piece->rb + r) * piece->slope.x;
    if (along < first) {
        return inside_disc(s, piece->a, piece->ra + r);
    }
    if (along > last) {
        return inside_disc(s, piece->b, piece->rb + r);
    }
    return lesser(time, lesser(behind_plane(s, vec_scale(piece->axis, -1), along - first, 0),
                               behind_plane(s, piece->axis, last - along, 0)));
}

static double inside_rail(const stay *s, const crm_piece *rail, double r) {
    vec out = vec_sub(s->seen->flight.at, rail->a);
    vec before = vec_scale(vec_left(rail->b), -1);
    vec beyond = vec_left(rail->axis);
    double time = lesser(inside_disc(s, rail->a, rail->ra + r),
                         lesser(behind_plane(s, before, -vec_dot(out, before), 0),
                                behind_plane(s, beyond, -vec_dot(out, beyond), 0)));
    if (rail->ra > r) {
        double apart = vec_length(out);
        time = lesser(
            time, behind_plane(s, vec_scale(out, -1 / apart), apart - (rail->ra - r), s->growth));
    }
    return time;
}

double crm_piece_stay_growing(const crm_piece *piece, const crm_sighting *seen, double r,
                              double growth, double overshoot, double left) {
    stay s = {seen, growth, overshoot, left};
    switch (piece->shape) {
    case CRM_PIECE_CAPSULE:
        return inside_capsule(&s, piece, r);
    case CRM_PIECE_RAIL:
        return inside_rail(&s, piece, r + piece->rb);
    default:
        return inside_disc(&s, piece->a, piece->ra + r);
    }
}

crm_impact crm_circles_exit(const crm_flight *relative, double r, double growth, vec period,
                            double horizon) {
    double time = 0;
    for (int advance = 0; advance < CRM_MOST_ADVANCES; advance++) {
        crm_sighting seen = crm_sight(NULL, relative, time, horizon);
        double reach = r + growth * time;
        double overshoot = 1e-13 * r + 2 * DBL_EPSILON * vec_span(seen.flight.at);
        seen.flight.at = vec_nearest_image(seen.flight.at, period);
        if (vec_length(seen.flight.at) > reach) {
            return (crm_impact){time, true};
        }
        time += inside_disc(&(stay){&seen, growth, overshoot, horizon - time}, (vec){0, 0}, reach);
        if (!(time <= horizon)) {
            return CRM_NO_IMPACT;
        }
    }
    return (crm_impact){time, false};
}
