/* Adding, reading and changing circles, one at a time or by arrays. */
#ifndef CAROM_CIRCLES_H
#define CAROM_CIRCLES_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_DEFAULT_COLOR 0x64b4ff

typedef struct carom_circle {
    uint32_t size;
    int32_t kind;
    carom_vec at, v;
    double r;             /* 0: the kind's */
    double mass;          /* 0: the kind's, or else that of a solid of density 1 */
    double spin;          /* radians in unit time, from +x towards +y */
    double gravity_scale; /* negative: it rises. NaN, the default: the kind's, or else 1 */
    int32_t color;        /* 0xrrggbb. CAROM_NONE: the kind's, or else CAROM_DEFAULT_COLOR */
    int32_t material;     /* CAROM_NONE: the kind's, or else 0 */
    uint64_t user;        /* the caller's own; a merged circle keeps the heavier one's */
    int32_t asleep;       /* only read */
    int32_t reserved;

    double angle; /* radians; it follows `spin`, and is not brought back into one turn */
    /* Of a sphere on a floor: the velocity that its turning would give it with no slip. Along `v`
     * is topspin, and against it backspin. */
    carom_vec roll;
    carom_vec thrust; /* an acceleration of its own. NaN, the default: the kind's, or else 0 */
    /* Radius gained in unit time. Its density stays, and it is lost if it shrinks to nothing. NaN,
     * the default: the kind's, or else 0. */
    double growth;
    /* Its turns round a wrapped world. Unwrapped, it is at `at` + image * the world's size. */
    int32_t image_x, image_y;
} carom_circle;

CAROM_API void carom_circle_init(carom_circle *circle, size_t size);

/* `id` may be NULL. */
CAROM_API carom_status carom_world_add_circle(carom_world *world, const carom_circle *circle,
                                              carom_id *id);
CAROM_API carom_status carom_world_get_circle(carom_world *world, carom_id id,
                                              carom_circle *circle);
/* Replaces every field. A circle that was read holds its own radius, mass, color, material and
 * gravity scale: for those of a new `kind` to count, set them back to their defaults, or use
 * carom_world_set_circle_kind. */
CAROM_API carom_status carom_world_set_circle(carom_world *world, carom_id id,
                                              const carom_circle *circle);
/* Gives it a kind, with all that this kind presets. A new radius with no new mass keeps the
 * density. */
CAROM_API carom_status carom_world_set_circle_kind(carom_world *world, carom_id id, int32_t kind);
/* The next step reports its exit from any sensor that it was in. */
CAROM_API carom_status carom_world_remove_circle(carom_world *world, carom_id id);
CAROM_API int64_t carom_world_circle_count(const carom_world *world);

/* The caller's arrays, with the meanings of carom_circle. Any may be NULL: it is then not read or
 * not written. `at`, `v`, `roll`, `thrust` and `image` hold x and y in turn, so two numbers a
 * circle. */
typedef struct carom_columns {
    uint32_t size;
    uint32_t reserved;
    carom_id *id;
    double *at, *v, *r, *mass, *spin, *gravity_scale;
    int32_t *color, *material, *kind;
    uint64_t *user;
    int32_t *asleep;
    double *angle, *roll, *thrust, *growth;
    int32_t *image;
} carom_columns;

CAROM_API void carom_columns_init(carom_columns *columns, size_t size);

/* Makes room for this many circles in all, so that adding them in batches wastes no memory. */
CAROM_API carom_status carom_world_reserve(carom_world *world, int64_t circles);
/* Adds all or none. The new ids are consecutive, and are written to the `id` column. */
CAROM_API carom_status carom_world_add_circles(carom_world *world, const carom_columns *columns,
                                               int64_t count);
/* Reads up to `capacity` circles in order of id, from the first whose id is at least `from`. */
CAROM_API carom_status carom_world_read_circles(carom_world *world, carom_id from,
                                                const carom_columns *columns, int64_t capacity,
                                                int64_t *count);
/* Changes the circles named by the `id` column, all or none. A circle whose kind changes takes
 * that kind's presets, but for the columns that are given. */
CAROM_API carom_status carom_world_write_circles(carom_world *world, const carom_columns *columns,
                                                 int64_t count);
CAROM_API carom_status carom_world_remove_circles(carom_world *world, const carom_id *ids,
                                                  int64_t count);

/* Adds an impulse: the velocity changes by it over the mass. */
CAROM_API carom_status carom_world_push(carom_world *world, carom_id id, double impulse_x,
                                        double impulse_y);
/* Keeps the density. Whatever the circle now overlaps is moved aside, and gains no speed. */
CAROM_API carom_status carom_world_resize(carom_world *world, carom_id id, double r);

typedef struct carom_split {
    uint32_t size;
    uint32_t reserved;
    double share;        /* of volume and mass that leaves as the new circle: 0.5 */
    carom_vec direction; /* in which it leaves: +x */
    double speed;        /* at which the two part */
    double rejoin_after; /* for this long, fresh parts bounce off each other and do not merge */
} carom_split;

CAROM_API void carom_split_init(carom_split *split, size_t size);
/* Keeps volume (or area), mass, centre of mass and momentum. Both centres lie inside the old
 * circle, so neither appears behind a wall. `split` and `new_id` may be NULL. */
CAROM_API carom_status carom_world_split(carom_world *world, carom_id id, const carom_split *split,
                                         carom_id *new_id);

typedef struct carom_merge {
    carom_id circle; /* absorbs `other` */
    carom_id other;
    carom_vec at; /* the centre afterwards */
    double r;     /* the radius afterwards */
} carom_merge;

/* The merges that an order (CAROM_ORDER_*) would make, with cascade, among the circles as they lie,
 * without making them. The array is the world's, until the next call of this function. */
CAROM_API carom_status carom_world_plan_merges(carom_world *world, int32_t order,
                                               const carom_merge **merges, int64_t *count);

#ifdef __cplusplus
}
#endif
#endif
