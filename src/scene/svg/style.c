#include "scene/svg/style.h"

#include "scene/svg/values.h"

crm_svg_style crm_svg_initial_style(void) {
    return (crm_svg_style){.map = crm_affine_shift((vec){0, 0}),
                           .viewport = {300, 150}, /* as in a browser */
                           .em = 16,
                           .pixel = 1,
                           .fill = {"black"},
                           .stroke = {"none"},
                           .color = "black",
                           .stroke_width = 1};
}

/* NULL if the element leaves the property as it is. */
static const char *declared(const crm_svg *svg, const crm_svg_element *element,
                            crm_svg_attribute property) {
    const char *text = crm_svg_get(svg, element, property);
    bool leaves = !text || !*text || crm_svg_is(text, "inherit") || crm_svg_is(text, "unset") ||
                  crm_svg_is(text, "auto");
    return leaves ? NULL : text;
}

static double whole_length(vec viewport, crm_svg_attribute attribute) {
    switch (attribute) {
    case CRM_SVG_X:
    case CRM_SVG_WIDTH:
    case CRM_SVG_CX:
    case CRM_SVG_RX:
    case CRM_SVG_X1:
    case CRM_SVG_X2:
        return viewport.x;
    case CRM_SVG_R:
    case CRM_SVG_STROKE_WIDTH:
        return sqrt(vec_dot(viewport, viewport) / 2);
    default:
        return viewport.y;
    }
}

/* Not rx or ry: Inkscape may save a negative one, which counts as not given. */
static bool is_size(crm_svg_attribute attribute) {
    return attribute == CRM_SVG_WIDTH || attribute == CRM_SVG_HEIGHT || attribute == CRM_SVG_R ||
           attribute == CRM_SVG_STROKE_WIDTH;
}

carom_status crm_svg_length(crm_svg *svg, const crm_svg_element *element,
                            const crm_svg_style *style, crm_svg_attribute attribute,
                            double *length) {
    const char *text = declared(svg, element, attribute);
    if (!text) {
        return CAROM_OK;
    }
    if (!crm_svg_take_length(&text, whole_length(style->viewport, attribute), style->em, length) ||
        *text) {
        return crm_svg_refuse_value(svg, element, attribute, "a length, such as 2.5 or 3mm");
    }
    return is_size(attribute) && *length < 0
               ? crm_svg_refuse_value(svg, element, attribute, "at least 0")
               : CAROM_OK;
}

carom_status crm_svg_lengths(crm_svg *svg, const crm_svg_element *element,
                             const crm_svg_style *style, crm_svg_attribute along_x, vec *lengths) {
    CRM_TRY(crm_svg_length(svg, element, style, along_x, &lengths->x));
    return crm_svg_length(svg, element, style, along_x + 1, &lengths->y);
}

static bool is_zero(const char *opacity) {
    double value = 1;
    return opacity && crm_svg_take_number(&opacity, &value) && value <= 0;
}

/* An opacity follows its paint in the list of attributes. */
static void apply_paint(const crm_svg *svg, const crm_svg_element *element,
                        crm_svg_attribute property, const char *initial, crm_svg_paint *paint) {
    const char *value = declared(svg, element, property);
    const char *opacity = declared(svg, element, property + 1);
    paint->value = crm_svg_is(value, "initial") ? initial : value ? value : paint->value;
    paint->clear = opacity ? is_zero(opacity) : paint->clear;
}

carom_status crm_svg_apply_style(crm_svg *svg, const crm_svg_element *element,
                                 crm_svg_style *style) {
    const char *font_size = declared(svg, element, CRM_SVG_FONT_SIZE);
    const char *visibility = declared(svg, element, CRM_SVG_VISIBILITY);
    const char *color = declared(svg, element, CRM_SVG_COLOR);
    const char *cap = declared(svg, element, CRM_SVG_STROKE_LINECAP);
    double em = 0;
    if (font_size && crm_svg_take_length(&font_size, style->em, style->em, &em)) {
        style->em = em;
    }
    if (visibility) {
        style->hidden = crm_svg_is(visibility, "hidden") || crm_svg_is(visibility, "collapse");
    }
    if (cap) {
        style->has_caps = crm_svg_is(cap, "round") || crm_svg_is(cap, "square");
    }
    style->clear |= is_zero(declared(svg, element, CRM_SVG_OPACITY));
    style->color = color && !crm_svg_is(color, "currentColor") ? color : style->color;
    apply_paint(svg, element, CRM_SVG_FILL, "black", &style->fill);
    apply_paint(svg, element, CRM_SVG_STROKE, "none", &style->stroke);
    const char *width = declared(svg, element, CRM_SVG_STROKE_WIDTH);
    /* Inkscape writes `none`, which is no length, and so a browser passes over it. */
    if (crm_svg_is(width, "none")) {
        return CAROM_OK;
    }
    return crm_svg_length(svg, element, style, CRM_SVG_STROKE_WIDTH, &style->stroke_width);
}

carom_status crm_svg_apply_transform(crm_svg *svg, const crm_svg_element *element,
                                     crm_svg_style *style) {
    const char *list = declared(svg, element, CRM_SVG_TRANSFORM);
    const char *place = declared(svg, element, CRM_SVG_TRANSFORM_ORIGIN);
    const char *box = declared(svg, element, CRM_SVG_TRANSFORM_BOX);
    crm_affine map;
    vec origin = {0, 0};
    if (!list) {
        return CAROM_OK;
    }
    if (!crm_svg_read_transform(list, style->viewport, style->em, &map)) {
        return crm_svg_refuse_value(svg, element, CRM_SVG_TRANSFORM,
                                    "a list of matrix, translate, scale, rotate, skewX or skewY");
    }
    if (box && !crm_svg_is(box, "view-box")) {
        return crm_svg_refuse_value(svg, element, CRM_SVG_TRANSFORM_BOX, "view-box");
    }
    if (place && !crm_svg_read_origin(place, style->viewport, style->em, &origin)) {
        return crm_svg_refuse_value(svg, element, CRM_SVG_TRANSFORM_ORIGIN, "a place");
    }
    map.shift = vec_add(map.shift, vec_sub(origin, crm_affine_vector(&map, origin)));
    style->map = crm_affine_join(style->map, map);
    return CAROM_OK;
}

bool crm_svg_paints(const crm_svg_style *style, crm_svg_paint paint, int32_t *color) {
    const char *value = crm_svg_is(paint.value, "currentColor") ? style->color : paint.value;
    bool transparent = false;
    if (!crm_svg_read_color(value, color, &transparent)) {
        *color = CAROM_NONE;
    }
    return !paint.clear && !transparent && !crm_svg_is(value, "none");
}
