#include "scene/svg/document.h"

#include "scene/svg/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SVG_NAMESPACE[] = "http://www.w3.org/2000/svg ";

static const char *const TAG_NAMES[CRM_SVG_OTHER] = {
    [CRM_SVG_SVG] = "svg",
    [CRM_SVG_G] = "g",
    [CRM_SVG_A] = "a",
    [CRM_SVG_SWITCH] = "switch",
    [CRM_SVG_SYMBOL] = "symbol",
    [CRM_SVG_USE] = "use",
    [CRM_SVG_PATH] = "path",
    [CRM_SVG_LINE] = "line",
    [CRM_SVG_POLYLINE] = "polyline",
    [CRM_SVG_POLYGON] = "polygon",
    [CRM_SVG_RECT] = "rect",
    [CRM_SVG_CIRCLE] = "circle",
    [CRM_SVG_ELLIPSE] = "ellipse",
    [CRM_SVG_TEXT] = "text",
    [CRM_SVG_IMAGE] = "image",
    [CRM_SVG_FOREIGN_OBJECT] = "foreignObject",
    [CRM_SVG_SHEET] = "style",
    [CRM_SVG_DESC] = "desc",
    [CRM_SVG_TITLE] = "title",
    [CRM_SVG_DESCRIPTION] = "http://purl.org/dc/elements/1.1/ description",
};

const char *const crm_svg_attribute_names[CRM_SVG_NAMED_ATTRIBUTES] = {
    [CRM_SVG_DISPLAY] = "display",
    [CRM_SVG_VISIBILITY] = "visibility",
    [CRM_SVG_OPACITY] = "opacity",
    [CRM_SVG_COLOR] = "color",
    [CRM_SVG_FILL] = "fill",
    [CRM_SVG_FILL_OPACITY] = "fill-opacity",
    [CRM_SVG_STROKE] = "stroke",
    [CRM_SVG_STROKE_OPACITY] = "stroke-opacity",
    [CRM_SVG_STROKE_WIDTH] = "stroke-width",
    [CRM_SVG_STROKE_LINECAP] = "stroke-linecap",
    [CRM_SVG_FONT_SIZE] = "font-size",
    [CRM_SVG_VECTOR_EFFECT] = "vector-effect",
    [CRM_SVG_TRANSFORM] = "transform",
    [CRM_SVG_TRANSFORM_ORIGIN] = "transform-origin",
    [CRM_SVG_TRANSFORM_BOX] = "transform-box",
    [CRM_SVG_X] = "x",
    [CRM_SVG_Y] = "y",
    [CRM_SVG_WIDTH] = "width",
    [CRM_SVG_HEIGHT] = "height",
    [CRM_SVG_CX] = "cx",
    [CRM_SVG_CY] = "cy",
    [CRM_SVG_R] = "r",
    [CRM_SVG_RX] = "rx",
    [CRM_SVG_RY] = "ry",
    [CRM_SVG_D] = "d",
    [CRM_SVG_POINTS] = "points",
    [CRM_SVG_X1] = "x1",
    [CRM_SVG_Y1] = "y1",
    [CRM_SVG_X2] = "x2",
    [CRM_SVG_Y2] = "y2",
    [CRM_SVG_VIEW_BOX] = "viewBox",
    [CRM_SVG_ASPECT] = "preserveAspectRatio",
    [CRM_SVG_EXTENSIONS] = "requiredExtensions",
    [CRM_SVG_LANGUAGE] = "systemLanguage",
    [CRM_SVG_ID] = "id",
    [CRM_SVG_CLASS] = "class",
    [CRM_SVG_STYLE] = "style",
    [CRM_SVG_HREF] = "href",
    [CRM_SVG_XLINK_HREF] = "http://www.w3.org/1999/xlink href",
    [CRM_SVG_INKSCAPE_LABEL] = "http://www.inkscape.org/namespaces/inkscape label",
    [CRM_SVG_DATA_NAME] = "data-name",
};

crm_svg *crm_svg_create(void) {
    crm_svg *svg = calloc(1, sizeof *svg);
    /* So that no text lies at offset 0. */
    if (svg && !crm_buffer_add(&svg->texts, "", 1)) {
        free(svg);
        return NULL;
    }
    return svg;
}

void crm_svg_destroy(crm_svg *svg) {
    if (svg) {
        free(svg->elements.data);
        free(svg->texts.data);
        free(svg->content.data);
        free(svg);
    }
}

const char *crm_svg_error(const crm_svg *svg) {
    return svg->message.text;
}

/* Gives `count` if it is none of them. */
static int find(const char *name, const char *const *names, int count) {
    int position = 0;
    while (position < count && strcmp(name, names[position]) != 0) {
        position++;
    }
    return position;
}

static carom_status check_room(crm_svg *svg, size_t size) {
    if (size > CRM_SVG_MAX_TEXT || svg->texts.size + size > CRM_SVG_MAX_TEXT) {
        return crm_report(&svg->message, CAROM_ERROR_LIMIT,
                          "a drawing may have at most %d MiB of paths, styles and names",
                          CRM_SVG_MAX_TEXT >> 20);
    }
    return CAROM_OK;
}

static carom_status keep(crm_svg *svg, crm_svg_attribute attribute, const char *text, size_t size) {
    crm_svg_trim(&text, &size);
    CRM_TRY(check_room(svg, size));
    uint32_t offset = (uint32_t)svg->texts.size;
    if (!crm_buffer_add(&svg->texts, text, size) || !crm_buffer_add(&svg->texts, "", 1)) {
        return crm_out_of_memory(&svg->message);
    }
    crm_svg_at(svg, svg->open)->values[attribute] = offset;
    return CAROM_OK;
}

carom_status crm_svg_open(crm_svg *svg, const char *name, uint32_t line) {
    /* A file that is typed by hand often declares no namespace, and is read all the same. */
    if (strncmp(name, SVG_NAMESPACE, sizeof SVG_NAMESPACE - 1) == 0) {
        name += sizeof SVG_NAMESPACE - 1;
    }
    crm_svg_element element = {find(name, TAG_NAMES, CRM_SVG_OTHER), line, svg->open};
    if (svg->depth == 0 && element.tag != CRM_SVG_SVG) {
        return crm_report(&svg->message, CAROM_ERROR_FORMAT,
                          "not an SVG drawing: it begins with <%.80s>, not <svg>", name);
    }
    if (svg->depth == CRM_SVG_MAX_DEPTH) {
        return crm_report(&svg->message, CAROM_ERROR_LIMIT, "elements are nested more than %d deep",
                          CRM_SVG_MAX_DEPTH);
    }
    if (crm_svg_count(svg) == CRM_SVG_MAX_ELEMENTS) {
        return crm_report(&svg->message, CAROM_ERROR_LIMIT,
                          "a drawing may have at most %d elements", CRM_SVG_MAX_ELEMENTS);
    }
    if (!crm_buffer_add(&svg->elements, &element, sizeof element)) {
        return crm_out_of_memory(&svg->message);
    }
    svg->open = crm_svg_count(svg) - 1;
    svg->depth++;
    if (!svg->content_depth && element.tag >= CRM_SVG_SHEET && element.tag != CRM_SVG_OTHER) {
        svg->content_depth = svg->depth;
    }
    const char *space = strrchr(name, ' ');
    const char *local = space ? space + 1 : name;
    return keep(svg, CRM_SVG_TAG_NAME, local, strlen(local));
}

carom_status crm_svg_set(crm_svg *svg, const char *name, const char *value) {
    int attribute = find(name, crm_svg_attribute_names, CRM_SVG_NAMED_ATTRIBUTES);
    bool is_link = attribute == CRM_SVG_HREF || attribute == CRM_SVG_XLINK_HREF;
    /* An image's link may be the whole picture. */
    if (attribute == CRM_SVG_NAMED_ATTRIBUTES ||
        (is_link && crm_svg_at(svg, svg->open)->tag != CRM_SVG_USE)) {
        return CAROM_OK;
    }
    return keep(svg, attribute, value, strlen(value));
}

carom_status crm_svg_add_text(crm_svg *svg, const char *text, size_t size) {
    if (!svg->content_depth) {
        return CAROM_OK;
    }
    CRM_TRY(check_room(svg, svg->content.size + size));
    return crm_buffer_add(&svg->content, text, size) ? CAROM_OK : crm_out_of_memory(&svg->message);
}

carom_status crm_svg_close(crm_svg *svg) {
    if (svg->content_depth == svg->depth) {
        CRM_TRY(keep(svg, CRM_SVG_CONTENT, svg->content.size ? svg->content.data : "",
                     svg->content.size));
        svg->content_depth = 0;
        svg->content.size = 0;
    }
    crm_svg_element *element = crm_svg_at(svg, svg->open);
    element->descendants = crm_svg_count(svg) - svg->open - 1;
    svg->open = element->parent;
    svg->depth--;
    return CAROM_OK;
}

const char *crm_svg_label(const crm_svg *svg, const crm_svg_element *element) {
    const char *label = crm_svg_get(svg, element, CRM_SVG_INKSCAPE_LABEL);
    label = label && *label ? label : crm_svg_get(svg, element, CRM_SVG_DATA_NAME);
    return label && *label ? label : NULL;
}

void crm_svg_blame(crm_svg *svg, const crm_svg_element *element) {
    const char *label = crm_svg_label(svg, element);
    const char *id = crm_svg_get(svg, element, CRM_SVG_ID);
    const char *tag = crm_svg_get(svg, element, CRM_SVG_TAG_NAME);
    char place[200];
    if (label && id) {
        snprintf(place, sizeof place, "%.20s \"%.60s\" (id %.60s)", tag, label, id);
    } else if (label || id) {
        snprintf(place, sizeof place, "%.20s \"%.60s\"", tag, label ? label : id);
    } else if (element == crm_svg_at(svg, 0)) {
        snprintf(place, sizeof place, "svg");
    } else {
        unsigned number = 1;
        for (const crm_svg_element *other = crm_svg_at(svg, 0); other < element; other++) {
            number += other->tag == element->tag;
        }
        snprintf(place, sizeof place, "%.20s number %u", tag, number);
    }
    crm_message_place(&svg->message, place);
    if (element->line) {
        snprintf(place, sizeof place, "line %u", (unsigned)element->line);
        crm_message_place(&svg->message, place);
    }
}

void crm_svg_blame_value(crm_svg *svg, const crm_svg_element *element, crm_svg_attribute attribute,
                         const char *wanted) {
    crm_message_set(&svg->message, "%s: must be %s, not \"%.80s\"",
                    crm_svg_attribute_names[attribute], wanted,
                    crm_svg_get(svg, element, attribute));
    crm_svg_blame(svg, element);
}
