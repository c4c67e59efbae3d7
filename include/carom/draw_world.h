/* Drawings of worlds and of touching pairs. Like draw.h, this needs no graphics library. */
#ifndef CAROM_DRAW_WORLD_H
#define CAROM_DRAW_WORLD_H

#include "draw.h"
#include "fixtures.h"
#include "pairs.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a world was like a moment ago. With it, circles are drawn between steps, with trails when
 * they are few, and a just-merged pair draws together into one. */
typedef struct carom_history carom_history;

/* Trails are `steps` steps long, and a merged pair takes as long to become round. */
CAROM_API carom_status carom_history_create(carom_history **history, int64_t steps);
CAROM_API void carom_history_destroy(carom_history *history);
/* Call it before the first step and after each, with merge events recorded. */
CAROM_API carom_status carom_history_record(carom_history *history, carom_world *world);

typedef struct carom_view {
    uint32_t size;
    int32_t width, height; /* in pixels; 0, the default: to suit what is shown */
    /* The most pixels along a side that is left at 0: 1200. */
    int32_t longest;
    carom_vec min, max; /* what is shown; if they are equal, the default: all that there is */
    /* 1 or 0; CAROM_NONE, the default: y points up unless gravity pulls towards +y. */
    int32_t y_up;
    /* CAROM_LOOK_*; CAROM_NONE, the default: bubbles where circles merge, and otherwise balls. */
    int32_t look;
    const char *title;      /* for the caption, or NULL */
    carom_history *history; /* or NULL */
} carom_view;

CAROM_API void carom_view_init(carom_view *view, size_t size);
/* Replaces the defaults by what suits the world now, so that all frames of a movie agree. */
CAROM_API carom_status carom_view_fit(carom_view *view, carom_world *world);

/* These two begin the drawing and make a whole picture, with a caption. `view` may be NULL. */
CAROM_API carom_status carom_picture_world(carom_drawing *drawing, carom_world *world,
                                           const carom_view *view);
/* The circles of a search, with those that touch another picked out and joined by lines. */
CAROM_API carom_status carom_picture_pairs(carom_drawing *drawing, const carom_search *search,
                                           const carom_pair *pairs, int64_t count,
                                           const carom_view *view);

/* The parts of a picture, in the world's units under the drawing's present transform. `blend` is 1
 * for the present, and 0 for the step before. */
CAROM_API carom_status carom_draw_bounds(carom_drawing *drawing, carom_world *world);
CAROM_API carom_status carom_draw_fixtures(carom_drawing *drawing, carom_world *world,
                                           double blend);
/* Adds a fixture's middle line, or a disc's rim, to the path, as defined and unmoved. */
CAROM_API void carom_draw_outline(carom_drawing *drawing, const carom_fixture *fixture);
/* With no history, `blend` counts for nothing. A ball that has turned bears a mark at its angle. */
CAROM_API carom_status carom_draw_circles(carom_drawing *drawing, carom_world *world, int32_t look,
                                          carom_history *history, double blend);

#ifdef __cplusplus
}
#endif
#endif
