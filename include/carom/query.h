/* Questions about the present and the future. None of them changes the simulation. */
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include "events.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A cast that goes this often round a wrapped world and meets nothing gets CAROM_ERROR_LIMIT. */
#define CAROM_MAX_CAST_LAPS 1000
#define CAROM_MAX_PREDICTED_STEPS 100000000

enum {
    CAROM_FIND_CIRCLES = 1,
    CAROM_FIND_FIXTURES = 2, /* solid ones that are enabled */
    CAROM_FIND_SENSORS = 4,
    CAROM_FIND_WALLS = 8 /* the sides that are walls */
};

/* Wherever a filter is asked for, NULL gives the defaults. */
typedef struct carom_filter {
    uint32_t size;
    int32_t find;    /* a set of CAROM_FIND_*: all but sensors */
    carom_id ignore; /* a circle to leave out, or CAROM_NONE */
    int32_t kind;    /* leave out all that this kind passes through; CAROM_NONE: nothing */
    int32_t reserved;
} carom_filter;

CAROM_API void carom_filter_init(carom_filter *filter, size_t size);

/* One thing found: exactly one of `circle`, `fixture` and `side` is not CAROM_NONE. */
typedef struct carom_found {
    carom_id circle, fixture;
    int32_t side;
    int32_t reserved;
    carom_vec at;     /* on its surface */
    carom_vec normal; /* out of its surface */
    double distance;  /* of an overlap, the gap (0 or less); of a cast, the way travelled */
} carom_found;

/* All that a point lies in, or that a circle touches: circles by id, then fixtures by id, then
 * sides. The array is the world's, until its next query. */
CAROM_API carom_status carom_world_query_point(carom_world *world, double x, double y,
                                               const carom_filter *filter,
                                               const carom_found **found, int64_t *count);
CAROM_API carom_status carom_world_query_overlap(carom_world *world, double x, double y, double r,
                                                 const carom_filter *filter,
                                                 const carom_found **found, int64_t *count);

/* The first thing that a point or a circle meets on the way from (x, y) to (x + dx, y + dy), with
 * all else standing still; *found is NULL if the way is clear. What it already overlaps counts only
 * if it is heading further in, and a one-way gate only from the side that it stops. The result is
 * the world's, until its next query. */
CAROM_API carom_status carom_world_cast_ray(carom_world *world, double x, double y, double dx,
                                            double dy, const carom_filter *filter,
                                            const carom_found **found);
CAROM_API carom_status carom_world_cast_circle(carom_world *world, double x, double y, double r,
                                               double dx, double dy, const carom_filter *filter,
                                               const carom_found **found);

/* A resting contact. */
typedef struct carom_contact {
    carom_id circle, other, fixture; /* as in an event */
    int32_t side;
    int32_t reserved;
    carom_vec at, normal;
    double gap;   /* negative: an overlap */
    double force; /* along the normal */
} carom_contact;

/* By lower id. The array is the world's, until its next query. */
CAROM_API carom_status carom_world_query_contacts(carom_world *world,
                                                  const carom_contact **contacts, int64_t *count);
/* For each of those contacts, the whole force on its `circle`, friction included. The array is the
 * world's, until the next call of either function. */
CAROM_API carom_status carom_world_query_contact_forces(carom_world *world,
                                                        const carom_vec **forces, int64_t *count);

typedef struct carom_waypoint {
    double time;
    carom_vec at, v;
} carom_waypoint;

/* Its arrays are the world's, until its next prediction. */
typedef struct carom_path {
    uint32_t size;
    int32_t reached;              /* 1 if the circle met the fixture that was asked for */
    const carom_waypoint *points; /* now, and after each step that the circle lives through */
    int64_t point_count;
    const carom_event *events; /* all that involve the circle */
    int64_t event_count;
    const carom_vec *event_velocities; /* for each event, that of its `circle` afterwards */
} carom_path;

CAROM_API void carom_path_init(carom_path *path, size_t size);

/* What a circle will do in the next `steps` steps, to the last bit, if the world is left alone;
 * presses that are already set count. It ends early after the step in which the circle is lost, is
 * absorbed, or hits or enters the fixture `until` (CAROM_NONE: no such fixture). It costs as much
 * as stepping the whole world. */
CAROM_API carom_status carom_world_predict(carom_world *world, carom_id circle, int64_t steps,
                                           carom_id until, carom_path *path);

/* When and where a circle's centre, flying on under gravity and thrust with nothing in its way,
 * first reaches the line through (x, y) with direction (dx, dy). A closed form, which leaves out
 * drag, attractors, zones and the floor. The time is on the world's clock, and is infinity if that
 * never happens; the place and velocity are then the present ones. */
CAROM_API carom_status carom_world_reach_line(carom_world *world, carom_id circle, double x,
                                              double y, double dx, double dy,
                                              carom_waypoint *arrival);

#ifdef __cplusplus
}
#endif
#endif
