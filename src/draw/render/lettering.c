/* Most text is a row of the house font's letters, which Cairo sets quickly by itself. Pango sets
 * the rest: it finds other fonts, joins letters and runs from right to left. */
#include "draw/render/lettering.h"

#include <carom/draw.h>
#include <pango/pangocairo.h>
#include <stdbool.h>

static const char FAMILY[] = "Inter";

void crm_fonts_init(crm_fonts *fonts) {
    *fonts = (crm_fonts){
        cairo_toy_font_face_create(FAMILY, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL),
        cairo_toy_font_face_create(FAMILY, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD)};
}

void crm_fonts_release(crm_fonts *fonts) {
    cairo_font_face_destroy(fonts->regular);
    cairo_font_face_destroy(fonts->bold);
    if (fonts->font_map) {
        g_object_unref(fonts->font_map);
    }
}

static double gap_of(double size, uint32_t style) {
    return style & CAROM_TEXT_SPACED ? size / 8 : 0;
}

static double start_of(double width, uint32_t style) {
    return -width * (style & (CAROM_TEXT_CENTER | CAROM_TEXT_RIGHT)) / 2;
}

static bool needs_shaping(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        GUnicodeScript script = g_unichar_get_script(letter);
        bool simple = script == G_UNICODE_SCRIPT_COMMON || script == G_UNICODE_SCRIPT_LATIN ||
                      script == G_UNICODE_SCRIPT_GREEK || script == G_UNICODE_SCRIPT_CYRILLIC;
        if (!simple || g_unichar_iszerowidth(letter)) {
            return true;
        }
    }
    return false;
}

/* False, with nothing shown, if the font lacks a letter. */
static bool show_plain(cairo_t *cairo, const crm_fonts *fonts, const char *text, double size,
                       uint32_t style) {
    cairo_set_font_face(cairo, style & CAROM_TEXT_BOLD ? fonts->bold : fonts->regular);
    cairo_set_font_size(cairo, size);
    cairo_glyph_t *glyphs = NULL;
    int count = 0;
    cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(cairo), 0, 0, text, -1, &glyphs, &count,
                                     NULL, NULL, NULL);
    cairo_text_extents_t extents;
    cairo_glyph_extents(cairo, glyphs, count, &extents);
    double gap = gap_of(size, style);
    double start = start_of(extents.x_advance + gap * (count - 1), style);
    bool whole = true;
    for (int i = 0; i < count; i++) {
        glyphs[i].x += start + gap * i;
        whole &= glyphs[i].index != 0;
    }
    if (whole) {
        cairo_show_glyphs(cairo, glyphs, count);
    }
    cairo_glyph_free(glyphs);
    return whole;
}

static void show_shaped(cairo_t *cairo, crm_fonts *fonts, const char *text, double size,
                        uint32_t style) {
    fonts->font_map = fonts->font_map ? fonts->font_map : pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts->font_map);
    pango_context_set_round_glyph_positions(context, FALSE);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_get_font_options(cairo, options);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_cairo_update_context(cairo, context);

    PangoAttrList *looks = pango_attr_list_new();
    PangoWeight weight = style & CAROM_TEXT_BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL;
    pango_attr_list_insert(looks, pango_attr_family_new(FAMILY));
    pango_attr_list_insert(looks, pango_attr_weight_new(weight));
    pango_attr_list_insert(looks, pango_attr_size_new_absolute(pango_units_from_double(size)));
    pango_attr_list_insert(
        looks, pango_attr_letter_spacing_new(pango_units_from_double(gap_of(size, style))));
    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_attributes(layout, looks);
    pango_layout_set_text(layout, text, -1);

    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    PangoRectangle box;
    pango_layout_line_get_extents(line, NULL, &box);
    cairo_move_to(cairo, start_of(pango_units_to_double(box.width), style), 0);
    pango_cairo_show_layout_line(cairo, line);
    cairo_new_path(cairo);
    g_object_unref(layout);
    pango_attr_list_unref(looks);
    g_object_unref(context);
}

void crm_show_text(cairo_t *cairo, crm_fonts *fonts, const char *text, double size,
                   uint32_t style) {
    if (needs_shaping(text) || !show_plain(cairo, fonts, text, size, style)) {
        show_shaped(cairo, fonts, text, size, style);
    }
}
