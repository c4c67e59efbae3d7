/* Frames, and the layers that are kept between them. */
#include "draw/list.h"
#include "draw/render/paint.h"
#include <carom/draw_render.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_LAYERS = 16,
    /* Frames for which a layer is kept after it was last shown. */
    PATIENCE = 120
};

typedef struct layer {
    uint64_t hash;
    int64_t last_frame;     /* 0: the slot is free */
    cairo_surface_t *image; /* NULL until it is seen a second time: most that change, change on */
    int32_t left, top;
} layer;

struct carom_renderer {
    crm_paint_box box;
    layer layers[KEPT_LAYERS];
    int64_t frame;
};

carom_status carom_renderer_create(carom_renderer **renderer) {
    if (!renderer) {
        return CAROM_ERROR_ARGUMENT;
    }
    *renderer = calloc(1, sizeof **renderer);
    if (!*renderer) {
        return CAROM_ERROR_MEMORY;
    }
    crm_paint_box_init(&(*renderer)->box);
    return CAROM_OK;
}

static void forget(layer *kept) {
    cairo_surface_destroy(kept->image);
    *kept = (layer){0};
}

void carom_renderer_destroy(carom_renderer *renderer) {
    if (renderer) {
        for (int i = 0; i < KEPT_LAYERS; i++) {
            forget(&renderer->layers[i]);
        }
        crm_paint_box_release(&renderer->box);
        free(renderer);
    }
}

/* The least area outside which all is clear, and whether all inside it is opaque. */
static crm_area painted_area(const crm_canvas *canvas, bool *opaque) {
    crm_area area = {canvas->area.right, canvas->area.bottom, 0, 0};
    int64_t solid = 0;
    for (int32_t y = 0; y < canvas->area.bottom; y++) {
        const uint32_t *row = canvas->pixels + y * canvas->stride;
        int32_t from = 0, to = canvas->area.right;
        while (from < to && !row[from]) {
            from++;
        }
        while (from < to && !row[to - 1]) {
            to--;
        }
        for (int32_t x = from; x < to; x++) {
            solid += row[x] >> 24 == 255;
        }
        if (from < to) {
            area = (crm_area){from < area.left ? from : area.left, y < area.top ? y : area.top,
                              to > area.right ? to : area.right, y + 1};
        }
    }
    *opaque = solid == (int64_t)(area.right - area.left) * (area.bottom - area.top);
    return area.right ? area : (crm_area){0};
}

static void keep_cropped(layer *kept, cairo_surface_t *whole) {
    crm_canvas from = crm_canvas_of(whole);
    bool opaque = false;
    crm_area area = painted_area(&from, &opaque);
    kept->image = cairo_image_surface_create(opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32,
                                             area.right - area.left, area.bottom - area.top);
    kept->left = area.left;
    kept->top = area.top;
    crm_canvas to = crm_canvas_of(kept->image);
    for (int32_t y = 0; y < to.area.bottom; y++) {
        memcpy(to.pixels + y * to.stride, from.pixels + (y + area.top) * from.stride + area.left,
               (size_t)to.area.right * sizeof *to.pixels);
    }
    cairo_surface_mark_dirty(kept->image);
}

static void keep_pixels(layer *kept, const crm_painter *frame, const carom_command *command) {
    const carom_drawing *drawing = frame->drawing;
    cairo_surface_t *whole =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, drawing->width, drawing->height);
    crm_painter painter = crm_painter_begin(drawing, frame->box, whole);
    for (uint32_t i = 1; i <= command->count; i++) {
        crm_paint(&painter, command + i);
    }
    if (crm_painter_end(&painter)) {
        keep_cropped(kept, whole);
    }
    cairo_surface_destroy(whole);
}

/* False if the layer's commands are still to be carried out. */
static bool show_kept(carom_renderer *renderer, crm_painter *painter,
                      const carom_command *command) {
    uint64_t hash = (uint64_t)command->style << 32 | command->first;
    layer *oldest = renderer->layers;
    for (layer *kept = renderer->layers; kept < renderer->layers + KEPT_LAYERS; kept++) {
        if (kept->last_frame && kept->hash == hash) {
            kept->last_frame = renderer->frame;
            if (!kept->image) {
                keep_pixels(kept, painter, command);
            }
            if (kept->image) {
                cairo_set_source_surface(painter->cairo, kept->image, kept->left, kept->top);
                cairo_paint(painter->cairo);
            }
            return kept->image;
        }
        oldest = kept->last_frame < oldest->last_frame ? kept : oldest;
    }
    forget(oldest);
    *oldest = (layer){.hash = hash, .last_frame = renderer->frame};
    return false;
}

carom_status carom_renderer_render(carom_renderer *renderer, const carom_drawing *drawing,
                                   uint32_t *pixels, int32_t stride) {
    if (!renderer || !drawing || !pixels || stride % 4 || stride / 4 < drawing->width) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (drawing->status) {
        return drawing->status;
    }
    renderer->frame++;
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_ARGB32, drawing->width, drawing->height, stride);
    crm_painter painter = crm_painter_begin(drawing, &renderer->box, image);
    crm_paint_color(painter.cairo, drawing->background);
    cairo_paint(painter.cairo);
    for (size_t i = 0; i < drawing->commands.count; i++) {
        const carom_command *command = &drawing->commands.items[i];
        if (command->op != CAROM_OP_LAYER) {
            crm_paint(&painter, command);
        } else if (command->count && show_kept(renderer, &painter, command)) {
            i += command->count;
        }
    }
    bool fine = crm_painter_end(&painter);
    cairo_surface_destroy(image);
    for (int i = 0; i < KEPT_LAYERS; i++) {
        if (renderer->layers[i].last_frame + PATIENCE < renderer->frame) {
            forget(&renderer->layers[i]);
        }
    }
    return fine ? CAROM_OK : CAROM_ERROR_MEMORY;
}
