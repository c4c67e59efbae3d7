/* An SVG file as a tree of elements, with the attributes that matter to a level. An XML parser only
 * builds the tree, so it is all that a port replaces: hosted/svg.c does it with Expat, and the web
 * page with the browser's DOMParser. */
#ifndef CRM_SCENE_SVG_DOCUMENT_H
#define CRM_SCENE_SVG_DOCUMENT_H

#include "scene/buffer.h"
#include "scene/message.h"

enum {
    CRM_SVG_MAX_BYTES = 64 << 20, /* of a file, which may embed a photograph to trace */
    /* These hold for the file, and again once every `use` is replaced by what it shows. */
    CRM_SVG_MAX_ELEMENTS = 200000,
    CRM_SVG_MAX_DEPTH = 128,
    CRM_SVG_MAX_TEXT = 16 << 20 /* of the attributes and texts that are read */
};

typedef enum crm_svg_tag {
    CRM_SVG_SVG,
    CRM_SVG_G,
    CRM_SVG_A,
    CRM_SVG_SWITCH,
    CRM_SVG_SYMBOL,
    CRM_SVG_USE,
    CRM_SVG_PATH, /* the first shape */
    CRM_SVG_LINE,
    CRM_SVG_POLYLINE,
    CRM_SVG_POLYGON,
    CRM_SVG_RECT,
    CRM_SVG_CIRCLE,
    CRM_SVG_ELLIPSE, /* the last shape */
    CRM_SVG_TEXT,
    CRM_SVG_IMAGE,
    CRM_SVG_FOREIGN_OBJECT, /* the last that is drawn */
    CRM_SVG_SHEET,          /* `style`. From here on, the element's text is kept */
    CRM_SVG_DESC,
    CRM_SVG_TITLE,
    CRM_SVG_DESCRIPTION, /* Dublin Core's, where Inkscape keeps that of the document */
    CRM_SVG_OTHER
} crm_svg_tag;

typedef enum crm_svg_attribute {
    CRM_SVG_DISPLAY,
    CRM_SVG_VISIBILITY,
    CRM_SVG_OPACITY,
    CRM_SVG_COLOR,
    CRM_SVG_FILL,
    CRM_SVG_FILL_OPACITY,
    CRM_SVG_STROKE,
    CRM_SVG_STROKE_OPACITY,
    CRM_SVG_STROKE_WIDTH,
    CRM_SVG_STROKE_LINECAP,
    CRM_SVG_FONT_SIZE,
    CRM_SVG_VECTOR_EFFECT,
    CRM_SVG_TRANSFORM,
    CRM_SVG_TRANSFORM_ORIGIN,
    CRM_SVG_TRANSFORM_BOX,
    CRM_SVG_X,
    CRM_SVG_Y,
    CRM_SVG_WIDTH,
    CRM_SVG_HEIGHT,
    CRM_SVG_CX,
    CRM_SVG_CY,
    CRM_SVG_R,
    CRM_SVG_RX,
    CRM_SVG_RY,
    CRM_SVG_PROPERTIES, /* CSS can set those above */
    CRM_SVG_D = CRM_SVG_PROPERTIES,
    CRM_SVG_POINTS,
    CRM_SVG_X1,
    CRM_SVG_Y1,
    CRM_SVG_X2,
    CRM_SVG_Y2,
    CRM_SVG_VIEW_BOX,
    CRM_SVG_ASPECT,
    CRM_SVG_EXTENSIONS,
    CRM_SVG_LANGUAGE,
    CRM_SVG_ID,
    CRM_SVG_CLASS,
    CRM_SVG_STYLE,
    CRM_SVG_HREF,
    CRM_SVG_XLINK_HREF,
    CRM_SVG_INKSCAPE_LABEL,
    CRM_SVG_DATA_NAME, /* Illustrator's label */
    CRM_SVG_NAMED_ATTRIBUTES,
    CRM_SVG_TAG_NAME = CRM_SVG_NAMED_ATTRIBUTES,
    CRM_SVG_CONTENT,
    CRM_SVG_ATTRIBUTES
} crm_svg_attribute;

extern const char *const crm_svg_attribute_names[CRM_SVG_NAMED_ATTRIBUTES];

typedef struct crm_svg_element {
    crm_svg_tag tag;
    uint32_t line; /* 0 if the parser does not tell */
    /* Elements lie in the file's order, so this one's descendants are the next `descendants`. */
    uint32_t parent, descendants;
    uint32_t values[CRM_SVG_ATTRIBUTES]; /* offsets into the document's `texts`; 0: absent */
} crm_svg_element;

typedef struct crm_svg {
    crm_buffer elements, texts;
    carom_message message; /* of any failure in building or importing it */
    /* While it is built: */
    uint32_t open, depth;
    uint32_t content_depth; /* of the element whose text is being gathered, or 0 */
    crm_buffer content;
} crm_svg;

/* NULL when memory runs out. */
crm_svg *crm_svg_create(void);
void crm_svg_destroy(crm_svg *svg);
const char *crm_svg_error(const crm_svg *svg);

/* What a parser calls. A name in a namespace is "NAMESPACE NAME". Texts are UTF-8, and are copied.
 * An element's attributes come before its children. */
carom_status crm_svg_open(crm_svg *svg, const char *name, uint32_t line);
carom_status crm_svg_set(crm_svg *svg, const char *name, const char *value);
carom_status crm_svg_add_text(crm_svg *svg, const char *text, size_t size);
carom_status crm_svg_close(crm_svg *svg);

static inline uint32_t crm_svg_count(const crm_svg *svg) {
    return (uint32_t)(svg->elements.size / sizeof(crm_svg_element));
}

static inline crm_svg_element *crm_svg_at(const crm_svg *svg, uint32_t position) {
    return (crm_svg_element *)svg->elements.data + position;
}

/* NULL for the root. */
static inline const crm_svg_element *crm_svg_parent(const crm_svg *svg,
                                                    const crm_svg_element *element) {
    return element == crm_svg_at(svg, 0) ? NULL : crm_svg_at(svg, element->parent);
}

/* The child after `child`, or the first if that is NULL; NULL past the last. */
static inline const crm_svg_element *crm_svg_next(const crm_svg_element *parent,
                                                  const crm_svg_element *child) {
    const crm_svg_element *next = child ? child + child->descendants + 1 : parent + 1;
    return next <= parent + parent->descendants ? next : NULL;
}

/* With no blanks round it. NULL if it is absent. */
static inline const char *crm_svg_get(const crm_svg *svg, const crm_svg_element *element,
                                      crm_svg_attribute attribute) {
    uint32_t offset = element->values[attribute];
    return offset ? (const char *)svg->texts.data + offset : NULL;
}

/* NULL if it has none. */
const char *crm_svg_label(const crm_svg *svg, const crm_svg_element *element);

/* Puts the element in front of the message, as in `line 7: path "ramp": `. */
void crm_svg_blame(crm_svg *svg, const crm_svg_element *element);
/* Says that the attribute's value is not what is `wanted`. */
void crm_svg_blame_value(crm_svg *svg, const crm_svg_element *element, crm_svg_attribute attribute,
                         const char *wanted);

/* These set the message and give the status. */
#define crm_svg_report(svg, element, status, ...)                                                  \
    (crm_message_set(&(svg)->message, __VA_ARGS__), crm_svg_blame(svg, element), status)
#define crm_svg_refuse(svg, element, ...)                                                          \
    crm_svg_report(svg, element, CAROM_ERROR_FORMAT, __VA_ARGS__)
#define crm_svg_refuse_value(svg, element, attribute, wanted)                                      \
    (crm_svg_blame_value(svg, element, attribute, wanted), CAROM_ERROR_FORMAT)

#endif
