/* Fixtures, cut into pieces and filed by place. */
#ifndef CRM_STORE_FIXTURES_H
#define CRM_STORE_FIXTURES_H

#include "geometry/leg.h"
#include "geometry/piece.h"
#include "index/box_grid.h"
#include "store/features.h"

#include <carom/fixtures.h>

/* A wall of the bounds is a fixture of one piece, with a negative id. */
#define CRM_WALL_ID(side) ((carom_id)(side)-5)
#define CRM_WALL_SIDE(id) ((int32_t)(id) + 5)

static inline vec crm_side_inwards(int32_t side) {
    double sense = side % 2 ? -1 : 1;
    return side < CAROM_SIDE_YMIN ? (vec){sense, 0} : (vec){0, sense};
}

typedef struct crm_fixture crm_fixture;

typedef struct crm_part {
    bool plain;      /* once filed: it is solid for all kinds, and lies still where it is defined */
    crm_piece piece; /* where it is defined: the fixture's leg says where it is now */
    crm_fixture *fixture;
    uint32_t number; /* within the fixture */
    uint32_t handle; /* in the grid */
} crm_part;

/* Where an edge of an outline begins, and its bulge as in crm_edge. */
typedef struct crm_vertex {
    vec at;
    double bulge;
} crm_vertex;

struct crm_fixture {
    carom_id id;
    bool posed;        /* false: its pieces lie as defined, and stand still */
    bool filters;      /* it affects only some kinds */
    bool filed;        /* its parts are in the grid */
    uint16_t features; /* as tallied */
    bool queued;       /* its id is among the unfiled */
    crm_leg leg;       /* its motion from the start of the coming step */
    double travel;     /* of a paddle, flipper or hinge: how far it has gone from rest */
    carom_fixture def; /* its pointers lead into this block; `motion` is NULL or &motion */
    carom_motion motion;
    uint64_t kinds[CAROM_MAX_KINDS / 64];
    int64_t hits, enters, exits;
    int64_t hits_left;    /* until it breaks, if def.breaks_after is above 0 */
    crm_box box;          /* as defined */
    double magnitude;     /* the largest among its pieces' places and radii: the scale of rounding
                             errors */
    crm_vertex *vertices; /* of an ellipse or a curve that is filled */
    uint32_t vertex_count, part_count;
    crm_part parts[];
};

typedef CRM_ARRAY(crm_fixture *) crm_fixture_list;
typedef union crm_parts_found {
    CRM_ARRAY(const crm_part *);
    crm_box_items boxes;
} crm_parts_found;

typedef struct crm_fixtures {
    crm_fixture_list all;    /* by id */
    crm_fixture_list movers; /* those with a motion, by id */
    crm_fixture *walls[4];   /* by side; NULL if that side is no wall */
    crm_box_grid grid;
    CRM_ARRAY(carom_id) unfiled;
    double filed_dt;
    crm_feature_tally features;
    size_t fitted_arcs;
    bool changed; /* set by every change; whoever keeps parts that it has found clears it */
    carom_id next_id;
} crm_fixtures;

static inline bool crm_fixture_affects(const crm_fixture *fixture, uint32_t kind) {
    return !fixture->filters || (fixture->kinds[kind / 64] >> kind % 64 & 1);
}

/* Whether the circles that hit it change its spin. */
static inline bool crm_fixture_yields(const crm_fixture *fixture) {
    return fixture->motion.type == CAROM_MOTION_FLIPPER ||
           fixture->motion.type == CAROM_MOTION_HINGE;
}

static inline bool crm_shape_has_points(int32_t shape) {
    return shape == CAROM_SHAPE_CHAIN || shape == CAROM_SHAPE_CURVE;
}

/* The fixture may be NULL. */
static inline size_t crm_fitted_arcs(const crm_fixture *fixture) {
    bool fitted = fixture && (fixture->def.shape == CAROM_SHAPE_ELLIPSE ||
                              fixture->def.shape == CAROM_SHAPE_CURVE);
    return fitted ? fixture->part_count : 0;
}

/* A set of CRM_USES_*. */
uint32_t crm_fixture_features(const carom_fixture *def);
/* Makes a fixture from a whole, valid definition, at rest where that says; NULL if memory runs out.
 * It is one block, for crm_free. */
crm_fixture *crm_fixture_make(const crm_runtime *runtime, const carom_fixture *def, carom_id id);
/* The same, from another as it is now. */
crm_fixture *crm_fixture_copy(const crm_runtime *runtime, const crm_fixture *from);
/* Sets its place: turned about leg.pivot, then moved. */
void crm_fixture_place(crm_fixture *fixture, vec offset, double angle);
/* Gives a sensor another zone, or with NULL none. */
void crm_fixture_set_zone(crm_fixture *fixture, const carom_zone *zone);
/* Gives it another motion (NULL: none) from where it is now. */
void crm_fixture_set_motion(crm_fixture *fixture, const carom_motion *motion);

/* The nearest point of a fixture at the start of its leg. A closed outline that senses is filled.
 */
crm_nearest crm_fixture_nearest(const crm_fixture *fixture, vec at);
/* The same, for a point and a normal that are where the fixture is defined. */
crm_nearest crm_fixture_local_nearest(const crm_fixture *fixture, vec local);
crm_nearest crm_part_nearest(const crm_part *part, vec at);
/* What `surface_speed` adds to the velocity of a part's surface, nearest to a point of the world.
 */
vec crm_belt_velocity(const crm_part *part, const crm_leg *leg, vec at);

/* Of the points that differ from `at` by whole periods, the one by this part (or whole sensor). */
vec crm_part_image(const crm_part *part, vec at, vec period);
/* As defined; a sensor's part stands for all of it. */
crm_box crm_part_box(const crm_part *part);
/* Whether a point, where the fixture is defined, is within r of it (or, if it is filled, in it). */
bool crm_fixture_covers(const crm_fixture *fixture, vec local, double r);

/* Takes the fixture over, and frees any with the same id. On failure nothing changes. */
bool crm_fixtures_put(const crm_runtime *runtime, crm_fixtures *fixtures, crm_fixture *fixture);
void crm_fixtures_remove(const crm_runtime *runtime, crm_fixtures *fixtures, crm_fixture *fixture);
/* Call after changing a fixture's place, motion, zone or `enabled`. It needs no memory. */
void crm_fixtures_changed(crm_fixtures *fixtures, crm_fixture *fixture);
/* Counts hits against `breaks_after`, and switches the fixture off at the last. It needs no memory.
 */
void crm_fixtures_wear(crm_fixtures *fixtures, crm_fixture *fixture, int64_t hits);
/* Makes the walls that the settings ask for. On failure nothing changes. */
bool crm_fixtures_set_walls(const crm_runtime *runtime, crm_fixtures *fixtures,
                            const carom_settings *settings);
/* The place in `all` of the first fixture whose id is at least this. */
size_t crm_fixtures_seek(const crm_fixtures *fixtures, carom_id id);
/* Walls too. NULL if there is none. */
crm_fixture *crm_fixtures_find(const crm_fixtures *fixtures, carom_id id);
void crm_fixtures_release(const crm_runtime *runtime, crm_fixtures *fixtures);

/* Files whatever has changed. Call it before crm_fixtures_near. Moving fixtures are filed under all
 * that they can sweep in the time `dt`. */
bool crm_fixtures_refresh(const crm_runtime *runtime, crm_fixtures *fixtures, double dt);
/* Tells the grid how wide the boxes that it will be asked about are. It changes only the speed. */
void crm_fixtures_suit(crm_fixtures *fixtures, double width);
/* Replaces `found` with the parts of enabled fixtures and walls that may meet the box, by fixture
 * id and number. A sensor comes once, as its first part. Along an axis with a period, fixtures
 * repeat. Several threads may ask at once. */
bool crm_fixtures_near(const crm_runtime *runtime, const crm_fixtures *fixtures, crm_box box,
                       vec period, crm_parts_found *found);
/* The same in no fixed order, and perhaps with repeats. It reads none of the parts that it finds.
 */
bool crm_fixtures_around(const crm_runtime *runtime, const crm_fixtures *fixtures, crm_box box,
                         vec period, crm_parts_found *found);
/* Whether a part, placed by `leg`, is a wall across a line from one centre to another, for both of
 * these kinds. */
bool crm_part_divides(const crm_part *part, const crm_leg *leg, vec from, vec way, vec period,
                      const uint32_t kinds[2]);
/* The same for any part, where it is at the step's start. The fixtures must be refreshed. */
bool crm_fixtures_divide(const crm_fixtures *fixtures, vec from, vec way, vec period,
                         const uint32_t kinds[2]);
/* Sorts parts by fixture id and number, and drops the repeats. */
void crm_parts_put_in_order(crm_parts_found *found);
/* The furthest that any point within `arm` of a fixture's pivot can be carried in the time `dt`. */
double crm_fixture_sweep(const crm_fixture *fixture, double arm, double dt);

#endif
