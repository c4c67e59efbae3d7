/* A drawing's commands, other than layers, carried out on a Cairo image. */
#ifndef CRM_DRAW_RENDER_PAINT_H
#define CRM_DRAW_RENDER_PAINT_H

#include "draw/render/lettering.h"
#include "draw/render/splat.h"
#include <cairo.h>

/* What outlasts a frame. */
typedef struct crm_paint_box {
    crm_sprites sprites;
    crm_fonts fonts;
} crm_paint_box;

typedef struct crm_painter {
    const carom_drawing *drawing;
    crm_paint_box *box;
    cairo_t *cairo;
    cairo_pattern_t *gradient; /* for the next fill or stroke, or NULL */
    bool out_of_memory;
} crm_painter;

void crm_paint_box_init(crm_paint_box *box);
void crm_paint_box_release(crm_paint_box *box);

crm_painter crm_painter_begin(const carom_drawing *drawing, crm_paint_box *box,
                              cairo_surface_t *image);
void crm_paint(crm_painter *painter, const carom_command *command);
/* False if anything failed. */
bool crm_painter_end(crm_painter *painter);

void crm_paint_color(cairo_t *cairo, carom_color color);
/* All of an image's pixels, to be read or written directly. */
crm_canvas crm_canvas_of(cairo_surface_t *image);

#endif
