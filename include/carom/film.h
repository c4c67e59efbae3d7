/* Soap films of least area round given volumes, and the way a merged pair of bubbles becomes round.
 * Link with carom_film. The conventions of core.h hold. */
#ifndef CAROM_FILM_H
#define CAROM_FILM_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_PLANAR_CELLS 50
#define CAROM_MIN_VOLUME 1e-100
#define CAROM_MAX_VOLUME 1e100
/* Of the largest volume to the smallest. */
#define CAROM_MAX_VOLUME_RATIO 1e6
#define CAROM_MAX_EFFORT 1000.0

/* In the plane, read "area" for volume and "length" for area throughout. In space, points and
 * angles are those of a section through the axis of revolution, which is the x axis. */

typedef struct carom_film_cell {
    double volume;   /* as reached */
    double pressure; /* above the outside's, where a film's tension is 1 */
} carom_film_cell;

typedef struct carom_film {
    int32_t left, right; /* the cells on each side, going from `from`; CAROM_NONE is the outside */
    carom_vec from, to;
    double heading; /* the direction in which it leaves `from`, from +x towards +y */
    double turn;    /* how far that direction has turned at `to`; positive if `left` bulges */
    double length;  /* from `from` to `to`, along the film */
    double radius;  /* length / |turn|: infinite if it is flat */
    double area;
} carom_film;

/* Where three films meet. In space it is a ring round the axis, of radius at.y. */
typedef struct carom_junction {
    carom_vec at;
    double angles[3]; /* angles[i] lies between films[i] and the next */
    int32_t films[3];
    int32_t cells[3]; /* cells[i] fills angles[i] */
} carom_junction;

typedef struct carom_cluster {
    uint32_t size;
    int32_t planar;
    int32_t cell_count, film_count, junction_count;
    int32_t arrangements;         /* how many were tried */
    double area;                  /* of all the films */
    const carom_film_cell *cells; /* in the order of the volumes */
    const carom_film *films;
    const carom_junction *junctions;
} carom_cluster;

typedef struct carom_shape_def {
    uint32_t size;
    int32_t planar; /* 0, the default: one or two bubbles in space */
    const double *volumes;
    int32_t count;
    int32_t threads;        /* 0, the default: the cores that the process may use */
    int32_t max_iterations; /* of the optimiser, for one arrangement: 20000 */
    int32_t reserved;
    /* Three or more planar cells are arranged by a random search, which finds a local minimum and
     * cannot prove it the least. It depends on these two, and not on the threads. */
    int64_t seed;  /* 0 */
    double effort; /* scales the number of arrangements tried: 1 */
    /* Optional. Sees that search's best cluster, on the caller's thread, as each cell is added and
     * after each round, with the share of the rounds done. A cell not yet added has volume 0.
     * Returning anything but 0 ends the search early, with the best so far. */
    int32_t (*watch)(void *context, const carom_cluster *best, double done);
    void *watch_context;
} carom_shape_def;

CAROM_API void carom_shape_def_init(carom_shape_def *def, size_t size);
CAROM_API void carom_cluster_init(carom_cluster *cluster, size_t size);

typedef struct carom_shaper carom_shaper;

CAROM_API carom_status carom_shaper_create(carom_shaper **shaper);
CAROM_API void carom_shaper_destroy(carom_shaper *shaper);

/* Minimises the area. The cluster's arrays are the shaper's, until its next success. Unless the
 * volumes are met and the forces balance, the status is CAROM_ERROR_NOT_CONVERGED. */
CAROM_API carom_status carom_shaper_solve(carom_shaper *shaper, const carom_shape_def *def,
                                          carom_cluster *cluster);

/* Why the last failed call failed, and which volume it refused (or CAROM_NONE). */
CAROM_API const char *carom_shaper_error(const carom_shaper *shaper);
CAROM_API int64_t carom_shaper_error_index(const carom_shaper *shaper);

/* The point that lies a share of the way along a film, from 0 at `from` to 1 at `to`. */
CAROM_API carom_status carom_film_point(const carom_film *film, double share, carom_vec *point);

#define CAROM_RELAX_MIN_POINTS 24
#define CAROM_RELAX_MAX_POINTS 256
#define CAROM_RELAX_MAX_FRAMES 1000
/* Of the two radii. A smaller bubble than this leaves no dent to see: draw a circle. */
#define CAROM_RELAX_MAX_RATIO 100.0

/* Follows two spheres that have just joined, of radii `r_a` and `r_b`, as surface tension pulls
 * them into one. Every frame holds the volume of both and has less area than the frame before. The
 * first is the two spheres with a narrow neck, the last is round, and they are paced to be shown
 * at a steady rate. It allocates nothing, and needs only libm.
 *
 * `outlines` receives frame_count * point_count points, a frame after another. A frame is the
 * profile of a surface of revolution about the x axis, with its centre of volume at the origin: it
 * starts on the axis at a's end (x < 0), runs through y > 0 and ends on the axis at b's end. Mirror
 * it in the axis for the whole silhouette. `areas`, if not NULL, receives each frame's area.
 *
 * frame_count is at least 2. 24 frames of 40 points suit a game. */
CAROM_API carom_status carom_relax_pair(double r_a, double r_b, int32_t frame_count,
                                        int32_t point_count, carom_vec *outlines, double *areas);

#ifdef __cplusplus
}
#endif
#endif
