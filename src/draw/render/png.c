#include "draw/render/png.h"
#include "draw/list.h"
#include "draw/render/paint.h"

static cairo_status_t put_png(void *output, const unsigned char *bytes, unsigned int count) {
    return crm_picture_put(output, bytes, count) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

carom_status crm_write_png(const carom_drawing *drawing, crm_picture_output *output) {
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, drawing->width, drawing->height);
    crm_canvas canvas = crm_canvas_of(image);
    carom_renderer *renderer = NULL;
    carom_status status = canvas.pixels ? carom_renderer_create(&renderer) : CAROM_ERROR_MEMORY;
    if (!status) {
        status =
            carom_renderer_render(renderer, drawing, canvas.pixels, (int32_t)canvas.stride * 4);
        cairo_surface_mark_dirty(image);
    }
    if (!status && cairo_surface_write_to_png_stream(image, put_png, output)) {
        status = output->status ? output->status : CAROM_ERROR_MEMORY;
    }
    carom_renderer_destroy(renderer);
    cairo_surface_destroy(image);
    return status;
}
