/* A world: its settings, materials, kinds, controls and clock. Units are the caller's own. */
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_MATERIALS 65535
#define CAROM_MAX_KINDS 256
#define CAROM_MAX_CONTROLS 256
#define CAROM_MAX_ATTRACTORS 1024

typedef struct carom_world carom_world;

enum {
    CAROM_STEPPING_CONTINUOUS = 0, /* true paths; every impact at its own moment */
    CAROM_STEPPING_DISCRETE = 1    /* move, then resolve overlaps; no friction */
};

enum {
    CAROM_SOLID_SPHERE = 0, /* default mass 4 pi r^3 / 3, inertia 0.4 m r^2, merges keep volume */
    CAROM_SOLID_DISC = 1    /* default mass pi r^2, inertia 0.5 m r^2, merges keep area */
};

enum {
    CAROM_TOUCH_BOUNCE = 0,
    CAROM_TOUCH_MERGE = 1,
    CAROM_TOUCH_PASS = 2,
    CAROM_TOUCH_SENSE = 3, /* they pass, with enter and exit events */
    CAROM_TOUCH_VANISH = 4 /* both are lost */
};

enum {
    CAROM_ORDER_LARGEST = 0, /* first the pair with the largest new radius */
    CAROM_ORDER_GAIN = 1,    /* first the pair whose larger circle grows most */
    CAROM_ORDER_BEST = 2     /* search each cluster for the merges that end in the largest circle */
};

enum {
    CAROM_SIDE_XMIN = 0,
    CAROM_SIDE_XMAX = 1,
    CAROM_SIDE_YMIN = 2,
    CAROM_SIDE_YMAX = 3
};

enum {
    CAROM_BOUND_NONE = 0, /* the world goes on */
    CAROM_BOUND_WALL = 1,
    CAROM_BOUND_OPEN = 2, /* a circle wholly past it is lost */
    CAROM_BOUND_WRAP = 3  /* the opposite side must wrap too */
};

/* The surface that all circles lie on, in a table seen from above. A sphere slides until it rolls,
 * and rolls until it stops; a disc only slides. */
typedef struct carom_floor {
    double g;        /* presses circles to it; 0: there is no floor */
    double sliding;  /* a circle that slips is slowed against the slip at sliding * g */
    double rolling;  /* a sphere that rolls slows at rolling * g */
    double spinning; /* spin falls to 0 at spinning * g / r */
} carom_floor;

typedef struct carom_settings {
    uint32_t size;
    int32_t stepping; /* CAROM_STEPPING_* */
    double dt;        /* the length of a step: 1/60 */
    carom_vec gravity;
    double drag;         /* linear damping: velocities decay as exp(-drag * t) */
    int32_t solid;       /* CAROM_SOLID_* */
    int32_t on_touch;    /* CAROM_TOUCH_*, for pairs of kinds with no rule of their own */
    int32_t merge_order; /* CAROM_ORDER_* */
    int32_t cascade;     /* discrete stepping: merge in rounds until nothing touches */
    /* Above 0, circles that would merge bounce instead when their Weber number is under 1. */
    double surface_tension;
    carom_vec min, max;      /* where the sides lie */
    int32_t sides[4];        /* CAROM_BOUND_*, by CAROM_SIDE_* */
    int32_t bounds_material; /* CAROM_NONE, the default: each circle's own counts */
    int32_t sleeping;        /* 1, the default: settled islands sleep until they are disturbed */

    carom_floor floor;
    carom_vec wind;         /* the velocity that drag pulls towards */
    double drag_exponent;   /* a circle's drag is drag / r^drag_exponent: from -3 to 3 */
    double temperature;     /* kT of a Langevin bath, which acts through drag and so needs some */
    uint64_t seed;          /* the bath's noise is a function of this, the id and the step */
    int32_t contact_events; /* 1: resting contact gives CAROM_EVENT_CONTACT and _RELEASE */
    int32_t reserved;
} carom_settings;

CAROM_API void carom_settings_init(carom_settings *settings, size_t size);

/* Either definition may be NULL, for the defaults. If this fails there is no world to ask for the
 * reason: carom_settings_check or carom_runtime_check gives it. */
CAROM_API carom_status carom_world_create(carom_world **world, const carom_settings *settings,
                                          const carom_runtime *runtime);
/* NULL if the settings are valid, or else what is wrong with them. It cannot know a world's
 * materials: a new world has only material 0, so set another `bounds_material` once it is added. */
CAROM_API const char *carom_settings_check(const carom_settings *settings);
CAROM_API void carom_world_destroy(carom_world *world);

/* Why the last failed call failed. The text is constant. */
CAROM_API const char *carom_world_error(const carom_world *world);
/* Which element of its arrays the last failed call refused, or CAROM_NONE. */
CAROM_API int64_t carom_world_error_index(const carom_world *world);

CAROM_API carom_status carom_world_get_settings(carom_world *world, carom_settings *settings);
CAROM_API carom_status carom_world_set_settings(carom_world *world, const carom_settings *settings);
CAROM_API carom_status carom_world_get_runtime(carom_world *world, carom_runtime *runtime);
/* The memory hook stays the one that the world was created with. */
CAROM_API carom_status carom_world_set_runtime(carom_world *world, const carom_runtime *runtime);

/* Takes one step. Its events replace those of the call before. */
CAROM_API carom_status carom_world_step(carom_world *world);
/* Takes several steps and keeps the events of them all. If a step fails, the earlier ones stand. */
CAROM_API carom_status carom_world_advance(carom_world *world, int64_t steps);

CAROM_API double carom_world_time(const carom_world *world);
CAROM_API int64_t carom_world_steps(const carom_world *world);
/* 1 if every circle has come to rest, whether or not sleeping is on. */
CAROM_API int32_t carom_world_settled(const carom_world *world);

/* Against a fixture or side that has a material, that one alone counts; otherwise the circle's.
 * Between circles, the lower restitution and the higher friction and rolling resistance count. */
typedef struct carom_material {
    uint32_t size;
    uint32_t reserved;
    double restitution; /* 0 to 1: 1 */
    double falloff;     /* restitution is divided by 1 + falloff * approach speed */
    double friction;    /* Coulomb's coefficient */
    double rolling;     /* the torque against rolling is at most rolling * r * normal force */
    double damping;     /* scales the circle's whole velocity after it hits a fixture or side: 1 */
    double kick;        /* speed then added along the normal */
    double kick_above;  /* the approach speed that a kick takes */
} carom_material;

CAROM_API void carom_material_init(carom_material *material, size_t size);
/* Material 0 is there from the start, and serves circles that name none. `number` may be NULL. */
CAROM_API carom_status carom_world_add_material(carom_world *world, const carom_material *material,
                                                int32_t *number);
CAROM_API carom_status carom_world_get_material(carom_world *world, int32_t number,
                                                carom_material *material);
CAROM_API carom_status carom_world_set_material(carom_world *world, int32_t number,
                                                const carom_material *material);
CAROM_API int32_t carom_world_material_count(const carom_world *world);

/* Presets for a circle. Kind 0 is there from the start and presets nothing. */
typedef struct carom_kind {
    uint32_t size;
    int32_t color;    /* 0xrrggbb, or CAROM_NONE */
    double r;         /* 0: no preset */
    double mass;      /* 0: no preset */
    int32_t material; /* or CAROM_NONE */
    /* A gravity scale other than 1, the default, is a preset. This flag makes 1 a preset too. */
    int32_t has_gravity_scale;
    double gravity_scale;
    carom_vec thrust; /* NaN, the default: no preset */
    double growth;    /* likewise */
} carom_kind;

CAROM_API void carom_kind_init(carom_kind *kind, size_t size);
/* A kind cannot be changed once it is added. `number` may be NULL. */
CAROM_API carom_status carom_world_add_kind(carom_world *world, const carom_kind *kind,
                                            int32_t *number);
CAROM_API carom_status carom_world_get_kind(carom_world *world, int32_t number, carom_kind *kind);
CAROM_API int32_t carom_world_kind_count(const carom_world *world);

/* Says what circles of two kinds do when they touch: CAROM_TOUCH_*. A merge makes a circle of the
 * kind `into`, with all that this kind presets; with CAROM_NONE the heavier circle's kind stays.
 * The action CAROM_NONE takes a rule back. */
CAROM_API carom_status carom_world_set_touch(carom_world *world, int32_t kind_a, int32_t kind_b,
                                             int32_t action, int32_t into);
/* The action is CAROM_NONE where the settings' `on_touch` counts. Either result may be NULL. */
CAROM_API carom_status carom_world_get_touch(carom_world *world, int32_t kind_a, int32_t kind_b,
                                             int32_t *action, int32_t *into);

/* A touch rule in full. carom_world_set_touch sets one with no ratio and no depth. */
typedef struct carom_touch {
    uint32_t size;
    int32_t action;    /* CAROM_TOUCH_*, or CAROM_NONE for the settings' `on_touch` */
    int32_t into;      /* the kind that a merge makes, or CAROM_NONE */
    int32_t otherwise; /* CAROM_TOUCH_*, for circles too alike for `min_ratio`: they bounce */
    double min_ratio;  /* 1 or more: the action takes one radius this many times the other */
    /* From 0 to 1: the share of the smaller one's diameter that must be inside the other before a
     * merge or a sensing. */
    double depth;
} carom_touch;

CAROM_API void carom_touch_init(carom_touch *touch, size_t size);
CAROM_API carom_status carom_world_set_touch_rule(carom_world *world, int32_t kind_a,
                                                  int32_t kind_b, const carom_touch *touch);
CAROM_API carom_status carom_world_get_touch_rule(carom_world *world, int32_t kind_a,
                                                  int32_t kind_b, carom_touch *touch);

/* Sets a control, which paddles and flippers answer to, to a value from -1 to 1 (1 is pressed, 0
 * released). `time` is on the world's clock and may fall inside any coming step; a time that has
 * passed means now. */
CAROM_API carom_status carom_world_press(carom_world *world, int32_t control, double value,
                                         double time);
CAROM_API carom_status carom_world_get_control(carom_world *world, int32_t control, double *value);

/* Accelerates a circle at distance d towards `at` by strength * d / (d^2 + softening^2)^(3/2),
 * times its gravity scale. The pull is taken once a step, halfway along the circle's path, or in
 * discrete stepping at its start. */
typedef struct carom_attractor {
    uint32_t size;
    uint32_t reserved;
    carom_vec at;
    double strength;  /* negative: it repels */
    double softening; /* the circle's radius serves if that is larger */
    double range;     /* 0: no limit */
} carom_attractor;

CAROM_API void carom_attractor_init(carom_attractor *attractor, size_t size);
/* `id` may be NULL. */
CAROM_API carom_status carom_world_add_attractor(carom_world *world,
                                                 const carom_attractor *attractor, carom_id *id);
CAROM_API carom_status carom_world_get_attractor(carom_world *world, carom_id id,
                                                 carom_attractor *attractor);
CAROM_API carom_status carom_world_set_attractor(carom_world *world, carom_id id,
                                                 const carom_attractor *attractor);
CAROM_API carom_status carom_world_remove_attractor(carom_world *world, carom_id id);
/* The lowest id of an attractor that is at least `from`, or CAROM_NONE. */
CAROM_API carom_id carom_world_next_attractor(const carom_world *world, carom_id from);

typedef struct carom_stats {
    uint32_t size;
    int32_t settled;
    int64_t steps;
    double time;
    int64_t circles, asleep, contacts;
    int64_t hits, merges, lost; /* since the world began, recorded or not */
    int64_t side_events[4];     /* hits and losses, by CAROM_SIDE_* */
    /* Steps in which some island of circles used up its bound on work, and went on with more
     * overlap than usual. */
    int64_t limited_steps;
    double kinetic;   /* spin and roll included */
    double potential; /* of gravity: the sum of -m g.p, times each gravity scale */
    carom_vec momentum;
    double volume; /* area, for discs */
    double largest_r;
    carom_id largest; /* CAROM_NONE in an empty world */
    /* The sum of normal impulse times the distance between centres, over all impacts and contacts
     * of two circles since the world began. */
    double virial;
    double translational; /* the part of `kinetic` that is in the motion of centres */
} carom_stats;

CAROM_API void carom_stats_init(carom_stats *stats, size_t size);
/* Reads every circle once. */
CAROM_API carom_status carom_world_get_stats(carom_world *world, carom_stats *stats);

#ifdef __cplusplus
}
#endif
#endif
