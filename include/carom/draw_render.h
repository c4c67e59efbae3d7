/* From drawings to pixels, PNG, SVG and animated GIF. Nothing here needs a display. */
#ifndef CAROM_DRAW_RENDER_H
#define CAROM_DRAW_RENDER_H

#include "draw.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Takes the next bytes of a file. Any status but CAROM_OK ends the work, and is passed on. */
typedef carom_status (*carom_writer)(void *context, const void *bytes, size_t count);
/* A writer whose context is a FILE *. */
CAROM_API carom_status carom_write_to_stream(void *stream, const void *bytes, size_t count);

enum {
    CAROM_PICTURE_PNG = 0,
    CAROM_PICTURE_SVG = 1
};

/* By a file name's ending, in either case: CAROM_PICTURE_*, or CAROM_NONE. */
CAROM_API int32_t carom_picture_format(const char *name);
CAROM_API carom_status carom_drawing_write(const carom_drawing *drawing, int32_t format,
                                           carom_writer writer, void *context);

/* Keeps sprites, letters and layers from one frame to the next. */
typedef struct carom_renderer carom_renderer;

CAROM_API carom_status carom_renderer_create(carom_renderer **renderer);
CAROM_API void carom_renderer_destroy(carom_renderer *renderer);
/* Fills the drawing's width by its height of pixels, each 0xffrrggbb; rows are `stride` bytes
 * apart, a multiple of 4. */
CAROM_API carom_status carom_renderer_render(carom_renderer *renderer, const carom_drawing *drawing,
                                             uint32_t *pixels, int32_t stride);

/* An animated GIF that loops. It is written as it is made, so its memory does not grow. */
typedef struct carom_movie carom_movie;

CAROM_API carom_status carom_movie_create(carom_movie **movie, carom_writer writer, void *context);
/* Shows the drawing for this long. All frames have the size of the first. Players show at most 50
 * a second, so of any more some are left out, though never the first or the last. */
CAROM_API carom_status carom_movie_add(carom_movie *movie, const carom_drawing *drawing,
                                       double seconds);
/* Ends the file, which needs at least one frame, and destroys the movie whatever the status. */
CAROM_API carom_status carom_movie_close(carom_movie *movie);

#ifdef __cplusplus
}
#endif
#endif
