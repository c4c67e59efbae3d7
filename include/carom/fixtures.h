/* Fixtures: the static and kinematic shapes that circles meet, such as pegs, walls, rails, belts,
 * sensors, zones, flippers and hinges. */
#ifndef CAROM_FIXTURES_H
#define CAROM_FIXTURES_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_FIXTURES 10000000
#define CAROM_MAX_CHAIN_POINTS 1000000
#define CAROM_MAX_CURVE_POINTS 30001
/* Of the arcs that all ellipses and curves are fitted with: some tens for a Bezier. */
#define CAROM_MAX_FITTED_ARCS 10000000
/* Of an oscillating fixture, in one step. */
#define CAROM_MAX_SWINGS 1000

enum {
    CAROM_SHAPE_DISC = 0,    /* at, r */
    CAROM_SHAPE_SEGMENT = 1, /* from, to, r, r_to */
    CAROM_SHAPE_CHAIN = 2,   /* points, r, closed */
    CAROM_SHAPE_ARC = 3,     /* at, r, angle_from, angle_to: a thin rail, solid from both sides */
    /* at, radii, rotation, angle_from, angle_to: a thin rail through at + (radii.x cos a,
     * radii.y sin a), before it is rotated. With both angles 0 it is whole. */
    CAROM_SHAPE_ELLIPSE = 4,
    /* points, r, closed: n cubic Beziers from 3n + 1 points. A straight line closes any gap. */
    CAROM_SHAPE_CURVE = 5
};

enum {
    CAROM_SENSOR_NONE = 0,
    CAROM_SENSOR_TOUCH = 1, /* senses a circle while it touches the shape */
    CAROM_SENSOR_CENTER = 2 /* while its centre is inside; a disc, a whole ellipse and a closed
                               chain or curve are filled */
};

/* What happens to a circle at the moment that it hits a fixture, or enters a sensor. */
enum {
    CAROM_THEN_NONE = 0,
    CAROM_THEN_REMOVE = 1, /* it is lost */
    CAROM_THEN_BECOME = 2, /* it takes the kind `become`, as by carom_world_set_circle_kind */
    CAROM_THEN_PORTAL = 3  /* it moves by `shift`, and its velocity and roll turn by `turn` */
};

enum {
    CAROM_MOTION_NONE = 0,
    CAROM_MOTION_STEADY = 1,      /* velocity, pivot, spin, start, until */
    CAROM_MOTION_PADDLE = 2,      /* velocity, control, reverse_control, travel_*, return_speed */
    CAROM_MOTION_FLIPPER = 3,     /* pivot, control, swing, inertia, torque, return_torque */
    CAROM_MOTION_OSCILLATING = 4, /* amplitude, period */
    CAROM_MOTION_HINGE = 5        /* pivot, inertia, spin, travel_*, spring, damping */
};

typedef struct carom_motion {
    uint32_t size;
    int32_t type; /* CAROM_MOTION_* */
    carom_vec velocity;
    carom_vec pivot;
    double spin;         /* radians in unit time, from +x towards +y */
    double start, until; /* on the world's clock: 0 and infinity */

    /* A paddle moves at velocity * (control - reverse_control). Either may be CAROM_NONE. */
    int32_t control, reverse_control;
    /* How far along `velocity` it may get from where it is defined: no limit by default. */
    double travel_min, travel_max;
    double return_speed; /* at which it goes back when released, as a plunger does; 0: it stays */

    /* A flipper rests where it is defined. While its control is above 0, torque * control turns it
     * towards the stop `swing` radians away (either sign); otherwise return_torque turns it back.
     * Between the stops, the circles that it hits slow it; against a stop it is rigid. */
    double swing;
    double inertia; /* about the pivot */
    double torque, return_torque;

    /* It is displaced by amplitude * sin(2 pi t / period), where t is the world's clock. */
    carom_vec amplitude;
    double period;

    /* Circles turn a hinge, which starts with `spin`. It stops dead at travel_min and travel_max,
     * in radians from where it is defined. Its own torque is -spring * angle - damping * spin. */
    double spring, damping;
} carom_motion;

CAROM_API void carom_motion_init(carom_motion *motion, size_t size);

/* What replaces the world's settings for circles in a sensor. NaN, the default of every number,
 * leaves the world's. Of several zones, the one with the highest id alone counts. */
typedef struct carom_zone {
    uint32_t size;
    uint32_t reserved;
    carom_vec gravity;
    double drag;
    carom_vec wind;
    carom_floor floor;
} carom_zone;

CAROM_API void carom_zone_init(carom_zone *zone, size_t size);

typedef struct carom_fixture {
    uint32_t size;
    int32_t shape; /* CAROM_SHAPE_* */
    carom_vec at, from, to;
    double r;                    /* a radius, or half a thickness */
    double r_to;                 /* half the thickness at `to`; negative, the default: as r */
    double angle_from, angle_to; /* radians, from +x towards +y; the arc is all between the two */
    const carom_vec *points;     /* copied */
    int32_t point_count;
    int32_t closed;

    int32_t material; /* CAROM_NONE, the default: each circle's own counts */
    int32_t color;    /* 0xrrggbb, or CAROM_NONE */
    int32_t enabled;  /* 1 */
    int32_t sensor;   /* CAROM_SENSOR_* */
    /* If not zero, it stops only circles that arrive from the side that this points to. */
    carom_vec one_way;
    const int32_t *only; /* the kinds that it affects; NULL: all. Copied */
    int32_t only_count;
    int32_t reserved;
    const carom_motion *motion; /* NULL: it stands still. Copied */
    uint64_t user;              /* the caller's own */

    carom_vec radii; /* of an ellipse */
    double rotation; /* of an ellipse, in radians */
    /* Its surface slides along the shape, as a belt: from `from` to `to`, in the order of points,
     * or else from +x towards +y. */
    double surface_speed;
    const carom_zone *zone; /* of a sensor, or NULL. Copied */
    /* Above 0: it gives this many hits in full, and is switched off at the last. Enabling it again
     * starts the count anew. */
    int64_t breaks_after;
    int32_t then;   /* CAROM_THEN_* */
    int32_t become; /* a kind */
    carom_vec shift;
    double turn; /* radians */
} carom_fixture;

CAROM_API void carom_fixture_init(carom_fixture *fixture, size_t size);

/* Where a fixture is now: turned by `angle` about `pivot`, then moved by `offset`. */
typedef struct carom_fixture_state {
    uint32_t size;
    int32_t enabled;
    carom_vec pivot, offset;
    double angle;
    carom_vec velocity; /* of the pivot */
    double spin;
    int64_t hits, enters, exits; /* since it was added, recorded or not */
    int64_t hits_left;           /* until it breaks; CAROM_NONE if it never does */
} carom_fixture_state;

CAROM_API void carom_fixture_state_init(carom_fixture_state *state, size_t size);

/* `id` may be NULL. */
CAROM_API carom_status carom_world_add_fixture(carom_world *world, const carom_fixture *fixture,
                                               carom_id *id);
/* The definition, unmoved. Its pointers are the world's, until the fixture changes or goes. */
CAROM_API carom_status carom_world_get_fixture(carom_world *world, carom_id id,
                                               carom_fixture *fixture);
/* Replaces the definition and puts the fixture where that says. Its id and counts stay. */
CAROM_API carom_status carom_world_set_fixture(carom_world *world, carom_id id,
                                               const carom_fixture *fixture);
CAROM_API carom_status carom_world_get_fixture_state(carom_world *world, carom_id id,
                                                     carom_fixture_state *state);
CAROM_API carom_status carom_world_enable_fixture(carom_world *world, carom_id id, int32_t enabled);
/* Sets the offset and angle at once, sweeping nothing on the way. A fixture with no motion turns
 * about the origin. */
CAROM_API carom_status carom_world_place_fixture(carom_world *world, carom_id id, double offset_x,
                                                 double offset_y, double angle);
/* Moves it steadily to this offset and angle over the next step, striking what is in its way, and
 * leaves it there. That replaces its motion, but keeps its pivot. */
CAROM_API carom_status carom_world_sweep_fixture(carom_world *world, carom_id id, double offset_x,
                                                 double offset_y, double angle);
/* All NaN if it has none. To change a zone, start from this, as for a motion. */
CAROM_API carom_status carom_world_get_fixture_zone(carom_world *world, carom_id id,
                                                    carom_zone *zone);
/* Of a sensor, which stays where it is now. NULL takes its zone away. */
CAROM_API carom_status carom_world_set_fixture_zone(carom_world *world, carom_id id,
                                                    const carom_zone *zone);
/* The type is CAROM_MOTION_NONE if it has none. To change a motion, start from this and not from a
 * copy of the definition's, whose `size` is the library's. */
CAROM_API carom_status carom_world_get_fixture_motion(carom_world *world, carom_id id,
                                                      carom_motion *motion);
/* Goes on from where the fixture is now. NULL stops it. */
CAROM_API carom_status carom_world_set_fixture_motion(carom_world *world, carom_id id,
                                                      const carom_motion *motion);
CAROM_API carom_status carom_world_remove_fixture(carom_world *world, carom_id id);
/* For code that keeps records of fixtures: carom_world_remove_fixture first calls `hook`, which may
 * read the world, and fails with any status but CAROM_OK that it returns. A world has one hook (or
 * NULL), which clones and snapshots leave behind. */
typedef carom_status (*carom_removal_hook)(void *context, carom_id fixture);
CAROM_API carom_status carom_world_set_removal_hook(carom_world *world, carom_removal_hook hook,
                                                    void *context);

CAROM_API int64_t carom_world_fixture_count(const carom_world *world);
/* The lowest id of a fixture that is at least `from`, or CAROM_NONE: for walking through them. */
CAROM_API carom_id carom_world_next_fixture(const carom_world *world, carom_id from);

#ifdef __cplusplus
}
#endif
#endif
