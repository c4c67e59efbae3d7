/* Each search advances by the first root of gap + rate * t - closing * t^2 / 2, with `closing` a
 * bound on the closing acceleration. That never oversteps, and converges quadratically. */
#include "geometry/impact.h"

static inline crm_sighting sight_still(const crm_flight *flight, double time) {
    crm_flight now = crm_flight_after(flight, time);
    return (crm_sighting){now, 0, vec_span(now.v)};
}

crm_sighting crm_sight(const crm_leg *leg, const crm_flight *flight, double time, double horizon) {
    if (!leg) {
        return sight_still(flight, time);
    }
    crm_flight now = crm_flight_after(flight, time);
    crm_leg pose = crm_leg_after(leg, time);
    vec surface = crm_leg_velocity(&pose, now.at);
    crm_sighting seen = {{crm_leg_to_local(&pose, now.at),
                          vec_unturn(vec_sub(now.v, surface), pose.turn),
                          vec_unturn(now.a, pose.turn)},
                         crm_leg_most_acceleration(&pose),
                         vec_span(now.v) + vec_span(surface)};
    if (pose.spin != 0 || pose.spin_rate != 0) {
        double left = horizon - time;
        double pull = vec_length(now.a);
        double spin = greater(fabs(pose.spin), fabs(pose.spin + pose.spin_rate * left));
        double speed = vec_length(vec_sub(now.v, pose.velocity)) + pull * left;
        double arm = vec_length(vec_sub(seen.flight.at, pose.pivot)) + speed * left;
        seen.flight.a = (vec){0, 0};
        seen.wobble = pull + 2 * spin * speed + (spin * spin + fabs(pose.spin_rate)) * arm;
    }
    return seen;
}

typedef struct search {
    crm_sighting seen;
    double r, growth;
    double tolerance; /* a gap under this is touch */
    double left;      /* until the horizon */
} search;

/* How long the gap is sure to stay open; 0 if it is closed and closing. */
static inline double safe_time(const search *s, double gap, double rate, double closing) {
    rate -= s->growth;
    if (gap > s->tolerance) {
        return crm_first_root(gap, rate, closing);
    }
    if (rate < -CRM_LEAST_APPROACH * s->seen.speed) {
        return 0;
    }
    double slack = CRM_SINK_SLACK * fabs(s->r) + s->tolerance;
    rate = greater(rate, 0);
    return crm_first_root(rate * rate < 2 * closing * slack ? slack : 0, rate, closing);
}

/* All of a convex piece is behind the plane at its nearest point. */
static inline double safe_from_convex(const search *s, crm_nearest near) {
    const crm_flight *flight = &s->seen.flight;
    return safe_time(s, near.distance - s->r, vec_dot(near.normal, flight->v),
                     s->seen.wobble - vec_dot(near.normal, flight->a));
}

/* Inside a ring, (room^2 - distance^2) / (2 room) has the gap's zero and a bounded curvature. */
static double safe_inside_ring(const search *s, vec out, double ring) {
    const crm_flight *flight = &s->seen.flight;
    double room = greater(ring - s->r, 0.01 * ring);
    double pull = vec_length(flight->a);
    double speed = vec_length(flight->v) + (pull + s->seen.wobble) * s->left;
    double outwards = lesser(ring * pull, vec_dot(out, flight->a) + pull * speed * s->left);
    return safe_time(s, (room * room - vec_dot(out, out)) / (2 * room),
                     -vec_dot(out, flight->v) / room,
                     (speed * speed + outwards + ring * s->seen.wobble) / room);
}

/* Until the centre is just past one edge of a rail's span; 0 if it is there already. */
static double time_to_edge(const search *s, vec out, vec inwards) {
    double beside = -vec_dot(out, inwards);
    if (beside <= 0) {
        return 0;
    }
    return crm_first_root(beside + 1e-9 * s->r + s->tolerance, -vec_dot(s->seen.flight.v, inwards),
                          s->seen.wobble + vec_dot(s->seen.flight.a, inwards));
}

static double safe_from_rail(const search *s, const crm_piece *rail) {
    vec out = vec_sub(s->seen.flight.at, rail->a);
    double to_span = greater(time_to_edge(s, out, vec_left(rail->b)),
                             time_to_edge(s, out, vec_scale(vec_left(rail->axis), -1)));
    crm_nearest near = crm_disc_nearest(rail->a, rail->ra, s->seen.flight.at);
    if (to_span > 0 && fabs(near.distance) - s->r <= s->tolerance) {
        return to_span;
    }
    return greater(to_span, near.distance < 0 ? safe_inside_ring(s, out, rail->ra)
                                              : safe_from_convex(s, near));
}

/* `shared_speed` was taken out of the flight, but its rounding error is still there. A peg is a
 * disc with no leg: the commonest piece gets a copy of the loop that stays in registers. */
static inline __attribute__((always_inline)) crm_impact
advance_to_impact(const crm_piece *piece, const crm_leg *leg, bool peg, const crm_flight *flight,
                  double r, double growth, double shared_speed, double horizon) {
    double size = vec_span(flight->at) + vec_span(piece->a) + piece->ra;
    double time = 0;
    for (int advance = 0; advance < CRM_MOST_ADVANCES; advance++) {
        search s = {peg ? sight_still(flight, time) : crm_sight(leg, flight, time, horizon),
                    r + growth * time, growth, 0, horizon - time};
        s.seen.speed += shared_speed + fabs(growth);
        s.tolerance = 1e-13 * fabs(s.r) + 2 * DBL_EPSILON * (size + s.seen.speed * time);
        vec at = s.seen.flight.at;
        double safe = peg ? safe_from_convex(&s, crm_disc_nearest(piece->a, piece->ra, at))
                      : piece->shape == CRM_PIECE_RAIL
                          ? safe_from_rail(&s, piece)
                          : safe_from_convex(&s, crm_piece_nearest(piece, at));
        if (safe == 0) {
            return (crm_impact){time, true};
        }
        time += safe;
        if (!(time <= horizon)) {
            return CRM_NO_IMPACT;
        }
    }
    return (crm_impact){time, false};
}

static crm_impact peg_impact(const crm_piece *disc, const crm_flight *flight, double r,
                             double growth, double shared_speed, double horizon) {
    return advance_to_impact(disc, NULL, true, flight, r, growth, shared_speed, horizon);
}

crm_impact crm_piece_impact_growing(const crm_piece *piece, const crm_leg *leg,
                                    const crm_flight *flight, double r, double growth,
                                    double horizon) {
    if (!leg && piece->shape == CRM_PIECE_DISC) {
        return peg_impact(piece, flight, r, growth, 0, horizon);
    }
    double reach = piece->shape == CRM_PIECE_RAIL ? r + piece->rb : r;
    return advance_to_impact(piece, leg, false, flight, reach, growth, 0, horizon);
}

/* Circles that share an acceleration close along a straight line. */
static crm_impact straight_impact(vec apart, vec v, double r, double speed, double horizon) {
    double closing = -vec_dot(apart, v);
    if (closing <= CRM_LEAST_APPROACH * speed * r) {
        return CRM_NO_IMPACT;
    }
    double excess = vec_dot(apart, apart) - r * r;
    if (excess <= 0) {
        return (crm_impact){0, true};
    }
    /* By the cross product, this stays accurate from far away. */
    double aside = vec_cross(apart, v);
    double square = vec_dot(v, v) * r * r - aside * aside;
    double time = square < 0 ? INFINITY : excess / (closing + sqrt(square));
    return time <= horizon ? (crm_impact){time, true} : CRM_NO_IMPACT;
}

/* The same where the reach changes: the first root of |apart + v t| = r + growth * t. */
static crm_impact growing_impact(vec apart, vec v, double r, double growth, double speed,
                                 double horizon) {
    double excess = vec_dot(apart, apart) - r * r;
    double least = CRM_LEAST_APPROACH * (speed + fabs(growth)) * r;
    if (excess <= 0) {
        bool closes = growth * vec_length(apart) - vec_dot(apart, v) > least;
        return closes ? (crm_impact){0, true} : CRM_NO_IMPACT;
    }
    double closing = growth * r - vec_dot(apart, v);
    double outgrowing = growth * growth - vec_dot(v, v);
    vec scaled = vec_step(vec_scale(v, r), apart, -growth);
    double aside = vec_cross(apart, v);
    double square = vec_dot(scaled, scaled) - aside * aside;
    double time = INFINITY;
    if (square >= 0 && closing > least) {
        time = excess / (closing + sqrt(square));
    } else if (square >= 0 && outgrowing > 0) {
        time = (sqrt(square) - closing) / outgrowing;
    }
    return time <= horizon && r + growth * time > 0 ? (crm_impact){time, true} : CRM_NO_IMPACT;
}

static crm_impact unwrapped_impact(const crm_flight *relative, double r, double growth,
                                   double speed, double horizon) {
    if (vec_is_zero(relative->a)) {
        return growth == 0 ? straight_impact(relative->at, relative->v, r, speed, horizon)
                           : growing_impact(relative->at, relative->v, r, growth, speed, horizon);
    }
    static const crm_piece origin = {.shape = CRM_PIECE_DISC};
    return peg_impact(&origin, relative, r, growth, speed, horizon);
}

/* Until the offset along one axis is a little over half a period, and another image is nearer. */
static double time_to_next_image(double at, double v, double a, double period) {
    if (period == 0) {
        return INFINITY;
    }
    double half = 0.5 * period * (1 + 1e-9);
    return lesser(crm_first_root(greater(half - at, 0), -v, a),
                  crm_first_root(greater(half + at, 0), v, -a));
}

static __attribute__((noinline)) crm_impact wrapped_impact(const crm_flight *relative, double r,
                                                           double growth, double speed, vec period,
                                                           double horizon) {
    double time = 0;
    for (int advance = 0; advance < CRM_MOST_ADVANCES; advance++) {
        crm_flight now = crm_flight_after(relative, time);
        now.at = vec_nearest_image(now.at, period);
        double span = horizon - time;
        crm_box path = crm_flight_box(&now, span);
        if (greater(path.max.x, -path.min.x) > 0.5 * period.x) {
            span = lesser(span, time_to_next_image(now.at.x, now.v.x, now.a.x, period.x));
        }
        if (greater(path.max.y, -path.min.y) > 0.5 * period.y) {
            span = lesser(span, time_to_next_image(now.at.y, now.v.y, now.a.y, period.y));
        }
        crm_impact impact = unwrapped_impact(&now, r + growth * time, growth, speed, span);
        if (impact.time < INFINITY || span == horizon - time) {
            return (crm_impact){time + impact.time, impact.found};
        }
        time += span;
    }
    return (crm_impact){time, false};
}

static bool keeps_image(double at, double v, double a, double period, double horizon) {
    return period == 0 || fabs(at) + (fabs(v) + fabs(a) * horizon) * horizon < 0.5 * period;
}

crm_impact crm_circles_impact_growing(const crm_flight *relative, double r, double growth,
                                      double speed, vec period, double horizon) {
    return keeps_image(relative->at.x, relative->v.x, relative->a.x, period.x, horizon) &&
                   keeps_image(relative->at.y, relative->v.y, relative->a.y, period.y, horizon)
               ? unwrapped_impact(relative, r, growth, speed, horizon)
               : wrapped_impact(relative, r, growth, speed, period, horizon);
}

double crm_piece_cast(const crm_piece *piece, vec from, double r, vec way) {
    /* A ray needs a little width, or rounding could carry it through a thin piece. */
    double least = 1e-14 * (vec_span(from) + vec_span(way) + vec_span(piece->a));
    crm_flight flight = {from, way, {0, 0}};
    crm_impact impact = crm_piece_impact(piece, NULL, &flight, greater(r, least), 1);
    return impact.found ? impact.time : INFINITY;
}
