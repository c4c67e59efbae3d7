/* Soap films of least area round given volumes, and the way a merged pair of bubbles becomes round.
 * Link with carom_film. The conventions of core.h hold. */
#ifndef CAROM_FILM_H
#define CAROM_FILM_H

#include <carom/core.h>

#ifdef __cplusplus
extern "C" {
#endif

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
