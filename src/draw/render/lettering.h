/* A drawing's text, on a Cairo image. */
#ifndef CRM_DRAW_RENDER_LETTERING_H
#define CRM_DRAW_RENDER_LETTERING_H

#include <cairo.h>
#include <stdint.h>

typedef struct crm_fonts {
    cairo_font_face_t *regular, *bold;
    void *font_map; /* Pango's, made when first needed */
} crm_fonts;

void crm_fonts_init(crm_fonts *fonts);
void crm_fonts_release(crm_fonts *fonts);

/* In the present source, with the baseline through the origin. `style` is of CAROM_TEXT_*, and the
 * text is valid UTF-8. */
void crm_show_text(cairo_t *cairo, crm_fonts *fonts, const char *text, double size, uint32_t style);

#endif
