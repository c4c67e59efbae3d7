#include "draw/list.h"
#include "draw/render/paint.h"
#include "draw/render/svg.h"
#include <stdio.h>
#include <string.h>
#include <strings.h>

carom_status carom_write_to_stream(void *stream, const void *bytes, size_t count) {
    return stream && fwrite(bytes, 1, count, stream) == count ? CAROM_OK : CAROM_ERROR_IO;
}

int32_t carom_picture_format(const char *name) {
    const char *ending = name ? strrchr(name, '.') : NULL;
    if (ending && strcasecmp(ending, ".png") == 0) {
        return CAROM_PICTURE_PNG;
    }
    return ending && strcasecmp(ending, ".svg") == 0 ? CAROM_PICTURE_SVG : CAROM_NONE;
}

static cairo_status_t put_png(void *output, const unsigned char *bytes, unsigned int count) {
    return crm_picture_put(output, bytes, count) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static carom_status write_png(const carom_drawing *drawing, crm_picture_output *output) {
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

carom_status carom_drawing_write(const carom_drawing *drawing, int32_t format, carom_writer writer,
                                 void *context) {
    if (!drawing || !writer || (format != CAROM_PICTURE_PNG && format != CAROM_PICTURE_SVG)) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (drawing->status) {
        return drawing->status;
    }
    crm_picture_output output = {writer, context, CAROM_OK};
    return format == CAROM_PICTURE_PNG ? write_png(drawing, &output)
                                       : crm_write_svg(drawing, &output);
}
