#include "draw/list.h"
#include "draw/render/png.h"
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

carom_status carom_drawing_write(const carom_drawing *drawing, int32_t format, carom_writer writer,
                                 void *context) {
    if (!drawing || !writer || (format != CAROM_PICTURE_PNG && format != CAROM_PICTURE_SVG)) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (drawing->status) {
        return drawing->status;
    }
    crm_picture_output output = {writer, context, CAROM_OK};
    return format == CAROM_PICTURE_PNG ? crm_write_png(drawing, &output)
                                       : crm_write_svg(drawing, &output);
}
