/* Takes the place of render/png.c, which would bring in Cairo. Python asks carom_png instead. */
#include "draw/render/png.h"

carom_status crm_write_png(const carom_drawing *drawing, crm_picture_output *output) {
    (void)drawing;
    (void)output;
    return CAROM_ERROR_ARGUMENT;
}
