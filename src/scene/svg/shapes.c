#include "scene/svg/shapes.h"

#include "scene/svg/values.h"

/* One that is not given is as the other. */
static carom_status read_radii(crm_svg *svg, const crm_svg_element *element,
                               const crm_svg_style *style, vec *radii) {
    vec given = {-1, -1};
    if (element->tag == CRM_SVG_CIRCLE) {
        CRM_TRY(crm_svg_length(svg, element, style, CRM_SVG_R, &given.x));
    } else {
        CRM_TRY(crm_svg_lengths(svg, element, style, CRM_SVG_RX, &given));
    }
    *radii = (vec){given.x < 0 ? greater(given.y, 0) : given.x,
                   given.y < 0 ? greater(given.x, 0) : given.y};
    return CAROM_OK;
}

static carom_status trace_oval(crm_svg *svg, const crm_svg_element *element,
                               const crm_svg_style *style, crm_outline *outline, crm_affine *oval) {
    vec centre = {0, 0};
    vec radii = {0, 0};
    CRM_TRY(crm_svg_lengths(svg, element, style, CRM_SVG_CX, &centre));
    CRM_TRY(read_radii(svg, element, style, &radii));
    if (radii.x > 0 && radii.y > 0) {
        uint32_t earlier = outline->segments;
        *oval = (crm_affine){{radii.x, 0}, {0, radii.y}, centre};
        crm_outline_move(outline, crm_affine_point(oval, (vec){1, 0}));
        for (int degrees = 90; degrees <= 360; degrees += 90) {
            crm_outline_arc(outline, radii, 0, false, true,
                            crm_affine_point(oval, crm_svg_turn(degrees)));
        }
        crm_outline_close(outline);
        /* Most become one disc, so each counts as one, unless the limit has cut it short. */
        if (outline->segments <= CRM_SVG_MAX_SEGMENTS) {
            outline->segments = earlier + 1;
        }
    }
    return CAROM_OK;
}

static carom_status trace_rect(crm_svg *svg, const crm_svg_element *element,
                               const crm_svg_style *style, crm_outline *outline) {
    vec min = {0, 0};
    vec size = {0, 0};
    vec radii = {0, 0};
    CRM_TRY(crm_svg_lengths(svg, element, style, CRM_SVG_X, &min));
    CRM_TRY(crm_svg_lengths(svg, element, style, CRM_SVG_WIDTH, &size));
    CRM_TRY(read_radii(svg, element, style, &radii));
    if (size.x == 0 || size.y == 0) {
        return CAROM_OK;
    }
    bool rounded = radii.x > 0 && radii.y > 0;
    vec r = rounded ? (vec){lesser(radii.x, size.x / 2), lesser(radii.y, size.y / 2)} : (vec){0, 0};
    vec max = vec_add(min, size);
    /* The end of each side, and of the corner after it. */
    const vec stops[4][2] = {{{max.x - r.x, min.y}, {max.x, min.y + r.y}},
                             {{max.x, max.y - r.y}, {max.x - r.x, max.y}},
                             {{min.x + r.x, max.y}, {min.x, max.y - r.y}},
                             {{min.x, min.y + r.y}, {min.x + r.x, min.y}}};
    crm_outline_move(outline, stops[3][1]);
    for (int side = 0; side < 4; side++) {
        crm_outline_line(outline, stops[side][0]);
        crm_outline_arc(outline, r, 0, false, true, stops[side][1]);
    }
    crm_outline_close(outline);
    return CAROM_OK;
}

static carom_status trace_line(crm_svg *svg, const crm_svg_element *element,
                               const crm_svg_style *style, crm_outline *outline) {
    vec from = {0, 0};
    vec to = {0, 0};
    CRM_TRY(crm_svg_lengths(svg, element, style, CRM_SVG_X1, &from));
    CRM_TRY(crm_svg_lengths(svg, element, style, CRM_SVG_X2, &to));
    crm_outline_move(outline, from);
    crm_outline_line(outline, to);
    return CAROM_OK;
}

static carom_status trace_data(crm_svg *svg, const crm_svg_element *element, crm_outline *outline) {
    bool is_path = element->tag == CRM_SVG_PATH;
    const char *text = crm_svg_get(svg, element, is_path ? CRM_SVG_D : CRM_SVG_POINTS);
    if (!text || crm_svg_is(text, "none")) {
        return CAROM_OK;
    }
    const char *fault =
        is_path ? crm_outline_read_path(outline, text) : crm_outline_read_points(outline, text);
    if (fault) {
        return crm_svg_refuse(svg, element, "%s at character %u, \"%.30s\"",
                              is_path ? "d: a wrong or unfinished command"
                                      : "points: a wrong or unfinished pair of numbers",
                              (unsigned)(fault - text + 1), fault);
    }
    if (element->tag == CRM_SVG_POLYGON && outline->drawing) {
        crm_outline_close(outline);
    }
    return CAROM_OK;
}

carom_status crm_svg_trace(crm_svg *svg, const crm_svg_element *element, const crm_svg_style *style,
                           crm_outline *outline, crm_affine *oval) {
    crm_outline_clear(outline);
    *oval = (crm_affine){0};
    switch (element->tag) {
    case CRM_SVG_CIRCLE:
    case CRM_SVG_ELLIPSE:
        CRM_TRY(trace_oval(svg, element, style, outline, oval));
        break;
    case CRM_SVG_RECT:
        CRM_TRY(trace_rect(svg, element, style, outline));
        break;
    case CRM_SVG_LINE:
        CRM_TRY(trace_line(svg, element, style, outline));
        break;
    default:
        CRM_TRY(trace_data(svg, element, outline));
    }
    if (outline->segments > CRM_SVG_MAX_SEGMENTS) {
        return crm_svg_report(svg, element, CAROM_ERROR_LIMIT,
                              "a drawing may have at most %d segments", CRM_SVG_MAX_SEGMENTS);
    }
    return outline->points.failed || outline->subpaths.failed ? crm_out_of_memory(&svg->message)
                                                              : CAROM_OK;
}
