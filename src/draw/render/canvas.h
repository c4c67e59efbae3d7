/* Pixels to write to directly. */
#ifndef CRM_DRAW_RENDER_CANVAS_H
#define CRM_DRAW_RENDER_CANVAS_H

#include <stddef.h>
#include <stdint.h>

/* Of pixels, without its right column and bottom row. */
typedef struct crm_area {
    int32_t left, top, right, bottom;
} crm_area;

/* Premultiplied ARGB. `pixels` is the top left of `area`, and nothing outside that is touched. */
typedef struct crm_canvas {
    uint32_t *pixels;
    ptrdiff_t stride; /* in pixels */
    crm_area area;
} crm_canvas;

static inline uint32_t *crm_pixel_at(const crm_canvas *canvas, int32_t x, int32_t y) {
    return canvas->pixels + (y - canvas->area.top) * canvas->stride + (x - canvas->area.left);
}

#endif
