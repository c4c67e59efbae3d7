/* When a circle on a parabola first meets a piece or another circle. */
#ifndef CRM_GEOMETRY_IMPACT_H
#define CRM_GEOMETRY_IMPACT_H

#include "geometry/leg.h"
#include "geometry/piece.h"

#include <float.h>

/* A search gives up after this many advances, so that its caller can count the work. */
#define CRM_MOST_ADVANCES 48
/* An approach slower than this share of the speeds involved is rounding error. */
#define CRM_LEAST_APPROACH 1e-13
/* In radii: how far a circle that starts in touch, and not approaching, may sink before it hits. */
#define CRM_SINK_SLACK 1e-7

typedef struct crm_flight {
    vec at, v, a;
} crm_flight;

static inline vec crm_flight_at(const crm_flight *flight, double time) {
    return vec_step(flight->at, vec_step(flight->v, flight->a, 0.5 * time), time);
}

static inline crm_flight crm_flight_after(const crm_flight *flight, double time) {
    return (crm_flight){crm_flight_at(flight, time), vec_step(flight->v, flight->a, time),
                        flight->a};
}

/* Holds the centre's path until the time. */
static inline crm_box crm_flight_box(const crm_flight *flight, double time) {
    /* A parabola lies in the triangle of its ends and the meeting point of their tangents. */
    crm_box ends = box_join(box_around(flight->at, 0), box_around(crm_flight_at(flight, time), 0));
    return box_join(ends, box_around(vec_step(flight->at, flight->v, 0.5 * time), 0));
}

/* The first time at which gap + rate * t - closing * t^2 / 2, with gap >= 0, falls through 0. */
static inline double crm_first_root(double gap, double rate, double closing) {
    double square = rate * rate + 2 * closing * gap;
    if (rate < 0) {
        return square < 0 ? INFINITY : 2 * gap / (sqrt(square) - rate);
    }
    if (!(closing > 0)) {
        return INFINITY;
    }
    /* A speed that friction has all but worn away underflows the square, and the root is not 0. */
    return square > 0 ? (rate + sqrt(square)) / closing : sqrt(2 * gap / closing);
}

/* A flight as a fixture sees it at one moment. */
typedef struct crm_sighting {
    crm_flight flight;
    double wobble; /* bounds the acceleration that is not in flight.a, for the time to come */
    double speed;  /* the scale of rounding errors in flight.v */
} crm_sighting;

/* `leg` may be NULL, for a fixture that lies where it is defined. */
crm_sighting crm_sight(const crm_leg *leg, const crm_flight *flight, double time, double horizon);

/* Not found, with a finite time: all is clear until then, and the search must be taken up again. */
typedef struct crm_impact {
    double time;
    bool found;
} crm_impact;

#define CRM_NO_IMPACT ((crm_impact){INFINITY, false})

/* The first moment, up to the horizon, at which the centre is within r + growth * time of the piece
 * and the gap is closing. */
crm_impact crm_piece_impact_growing(const crm_piece *piece, const crm_leg *leg,
                                    const crm_flight *flight, double r, double growth,
                                    double horizon);

/* The same for two circles, from the one's flight less the other's. `speed` is the sum of their own
 * speeds. */
crm_impact crm_circles_impact_growing(const crm_flight *relative, double r, double growth,
                                      double speed, vec period, double horizon);

static inline crm_impact crm_piece_impact(const crm_piece *piece, const crm_leg *leg,
                                          const crm_flight *flight, double r, double horizon) {
    return crm_piece_impact_growing(piece, leg, flight, r, 0, horizon);
}

static inline crm_impact crm_circles_impact(const crm_flight *relative, double r, double speed,
                                            vec period, double horizon) {
    return crm_circles_impact_growing(relative, r, 0, speed, period, horizon);
}

/* How far along `way`, as a share of it, a circle of radius r first meets the piece while heading
 * into it; infinity if it does not. */
double crm_piece_cast(const crm_piece *piece, vec from, double r, vec way);

#endif
