/* Visits what a drawing shows, through groups, viewports and `use` (SVG 2, chapter 5). */
#include "scene/svg/level.h"
#include "scene/svg/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct anchor {
    const char *id;
    const crm_svg_element *element;
} anchor;

typedef struct walk {
    crm_svg_level *level;
    crm_svg *svg;
    crm_buffer anchors;                             /* in the order of their ids */
    const crm_svg_element *path[CRM_SVG_MAX_DEPTH]; /* from the root to the element in hand */
    int32_t depth;
    size_t elements, bytes; /* met so far, each as often as `use` repeats it */
    bool only_counts;
} walk;

/* A `use` gives its size and its name to the element that it shows, and its keys over that one's.
 */
typedef struct clone {
    vec size; /* negative where it gives none */
    const carom_node *keys;
    bool named;
} clone;

static carom_status visit(walk *w, const crm_svg_element *element, const crm_level_context *outer,
                          const clone *use);

static int compare_anchors(const void *a, const void *b) {
    return strcmp(((const anchor *)a)->id, ((const anchor *)b)->id);
}

static int order_anchors(const void *a, const void *b) {
    int order = compare_anchors(a, b);
    return order ? order : (int)(((const anchor *)a)->element - ((const anchor *)b)->element);
}

/* Of several elements with one id, the first counts. */
static carom_status list_anchors(walk *w) {
    for (uint32_t i = 0; i < crm_svg_count(w->svg); i++) {
        anchor made = {crm_svg_get(w->svg, crm_svg_at(w->svg, i), CRM_SVG_ID),
                       crm_svg_at(w->svg, i)};
        crm_buffer_add(&w->anchors, &made, made.id ? sizeof made : 0);
    }
    if (w->anchors.failed || !w->anchors.data) {
        return crm_out_of_memory(&w->svg->message);
    }
    anchor *anchors = w->anchors.data;
    size_t count = w->anchors.size / sizeof *anchors;
    size_t kept = 0;
    qsort(anchors, count, sizeof *anchors, order_anchors);
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare_anchors(&anchors[kept - 1], &anchors[i]) != 0) {
            anchors[kept++] = anchors[i];
        }
    }
    w->anchors.size = kept * sizeof *anchors;
    return CAROM_OK;
}

/* No extension is supported, and the reader's language is taken to be English. */
static bool meets_conditions(const crm_svg *svg, const crm_svg_element *element) {
    const char *languages = crm_svg_get(svg, element, CRM_SVG_LANGUAGE);
    if (crm_svg_get(svg, element, CRM_SVG_EXTENSIONS)) {
        return false;
    }
    for (const char *at = languages; at; at = strchr(at, ',')) {
        crm_svg_skip_comma(&at);
        if (crm_svg_take(&at, "en") && strchr("-, ", *at)) {
            return true;
        }
    }
    return !languages;
}

static carom_status visit_children(walk *w, const crm_svg_element *parent,
                                   const crm_level_context *context) {
    for (const crm_svg_element *child = NULL; (child = crm_svg_next(parent, child));) {
        if (child->tag <= CRM_SVG_FOREIGN_OBJECT && child->tag != CRM_SVG_SYMBOL &&
            meets_conditions(w->svg, child)) {
            CRM_TRY(visit(w, child, context, NULL));
            if (parent->tag == CRM_SVG_SWITCH) {
                break;
            }
        }
    }
    return CAROM_OK;
}

static carom_status visit_use(walk *w, const crm_svg_element *element, crm_level_context *context,
                              const crm_svg_notes *notes, const clone *outer) {
    const char *link = crm_svg_get(w->svg, element, CRM_SVG_HREF);
    link = link ? link : crm_svg_get(w->svg, element, CRM_SVG_XLINK_HREF);
    if (!link || !*link) {
        return CAROM_OK;
    }
    if (*link != '#') {
        return crm_svg_refuse(w->svg, element,
                              "\"%.80s\" is outside the file, and is not opened; embed it", link);
    }
    const anchor *found = bsearch(&(anchor){link + 1}, w->anchors.data,
                                  w->anchors.size / sizeof *found, sizeof *found, compare_anchors);
    if (!found) {
        return crm_svg_refuse(w->svg, element, "no element has the id \"%.80s\"", link + 1);
    }
    for (int32_t i = 0; i < w->depth; i++) {
        if (w->path[i] == found->element) {
            return crm_svg_refuse(w->svg, element, "it shows \"%.80s\" inside itself, without end",
                                  link + 1);
        }
    }
    vec corner = {0, 0};
    clone use = {{-1, -1}, notes->keys, notes->name || (outer && outer->named)};
    CRM_TRY(crm_svg_lengths(w->svg, element, &context->style, CRM_SVG_X, &corner));
    CRM_TRY(crm_svg_lengths(w->svg, element, &context->style, CRM_SVG_WIDTH, &use.size));
    context->style.map = crm_affine_join(context->style.map, crm_affine_shift(corner));
    return visit(w, found->element, context, &use);
}

/* Leaves the corner and the size as they are if the element has none. */
static carom_status read_view_box(walk *w, const crm_svg_element *element, bool *has_box,
                                  vec *corner, vec *size) {
    const char *text = crm_svg_get(w->svg, element, CRM_SVG_VIEW_BOX);
    *has_box = text && *text;
    return !*has_box || crm_svg_read_view_box(text, corner, size)
               ? CAROM_OK
               : crm_svg_refuse_value(w->svg, element, CRM_SVG_VIEW_BOX, "x, y, width and height");
}

static carom_status fit(walk *w, const crm_svg_element *element, vec corner, vec size, vec viewport,
                        crm_affine *map) {
    return crm_svg_fit(crm_svg_get(w->svg, element, CRM_SVG_ASPECT), corner, size, viewport, map)
               ? CAROM_OK
               : crm_svg_refuse_value(w->svg, element, CRM_SVG_ASPECT,
                                      "none, or such as xMidYMid meet");
}

/* An inner `svg`, or a symbol. */
static carom_status visit_viewport(walk *w, const crm_svg_element *element,
                                   crm_level_context *context, const clone *use) {
    crm_svg_style *style = &context->style;
    vec place = {0, 0}, viewport = style->viewport;
    CRM_TRY(crm_svg_lengths(w->svg, element, style, CRM_SVG_X, &place));
    CRM_TRY(crm_svg_lengths(w->svg, element, style, CRM_SVG_WIDTH, &viewport));
    viewport.x = use && use->size.x >= 0 ? use->size.x : viewport.x;
    viewport.y = use && use->size.y >= 0 ? use->size.y : viewport.y;
    bool has_box = false;
    vec corner = {0, 0}, size = viewport;
    CRM_TRY(read_view_box(w, element, &has_box, &corner, &size));
    if (viewport.x * viewport.y * size.x * size.y == 0) {
        return CAROM_OK;
    }
    crm_affine map = crm_affine_shift((vec){0, 0});
    CRM_TRY(has_box ? fit(w, element, corner, size, viewport, &map) : CAROM_OK);
    map.shift = vec_add(map.shift, place);
    style->map = crm_affine_join(style->map, map);
    style->viewport = size;
    return visit_children(w, element, context);
}

/* The scene is in the root's user units, so its size on paper only tells how large a pixel is. A
 * size that depends on the window round it counts as not given. */
static carom_status visit_root(walk *w, const crm_svg_element *root, crm_level_context *context) {
    crm_svg_style *style = &context->style;
    vec paper = {0, 0};
    for (int i = 0; i < 2; i++) {
        const char *text = crm_svg_get(w->svg, root, CRM_SVG_WIDTH + i);
        double length = 0;
        if (text && crm_svg_take_length(&text, 0, style->em, &length) && !*text) {
            *(i ? &paper.y : &paper.x) = length;
        }
    }
    bool has_box = false;
    vec corner = {0, 0}, size = paper;
    CRM_TRY(read_view_box(w, root, &has_box, &corner, &size));
    w->level->has_page = size.x > 0 && size.y > 0;
    w->level->page = (crm_box){corner, vec_add(corner, size)};
    if (w->level->has_page) {
        style->viewport = size;
    }
    if (w->level->has_page && paper.x > 0 && paper.y > 0) {
        style->pixel = greater(size.x / paper.x, size.y / paper.y);
    }
    /* Its name would be that of everything that has none. */
    context->name = NULL;
    return visit_children(w, root, context);
}

static carom_status take_notes(walk *w, const crm_svg_element *element, const crm_svg_notes *notes,
                               const clone *use, crm_level_context *context) {
    CRM_TRY(crm_svg_merge_keys(w->svg, element, notes->scene, &w->level->scene));
    if (!crm_svg_add_keys(&context->keys, notes->keys) ||
        (notes->keys && use && !crm_svg_add_keys(&context->keys, use->keys))) {
        return crm_svg_report(w->svg, element, CAROM_ERROR_LIMIT, "it has more than %d keys",
                              CRM_SVG_MAX_KEYS);
    }
    if (notes->keys && !(use && use->keys)) {
        context->describer = element;
    }
    /* An editor gives each clone an id, which says less than the original's label. */
    bool keeps_name = use && use->named && (context->name_is_label || !notes->is_label);
    if (notes->name && !keeps_name) {
        context->name = notes->name;
        context->name_is_label = notes->is_label;
    }
    return CAROM_OK;
}

static carom_status enter(walk *w, const crm_svg_element *element, crm_level_context *context,
                          const crm_svg_notes *notes, const clone *use) {
    CRM_TRY(take_notes(w, element, notes, use, context));
    CRM_TRY(crm_svg_apply_style(w->svg, element, &context->style));
    if (w->depth == 1) {
        return visit_root(w, element, context);
    }
    CRM_TRY(crm_svg_apply_transform(w->svg, element, &context->style));
    if (crm_affine_area(&context->style.map) == 0) {
        return CAROM_OK;
    }
    switch (element->tag) {
    case CRM_SVG_SVG:
    case CRM_SVG_SYMBOL:
        return visit_viewport(w, element, context, use);
    case CRM_SVG_USE:
        return visit_use(w, element, context, notes, use);
    case CRM_SVG_G:
    case CRM_SVG_A:
    case CRM_SVG_SWITCH:
        return visit_children(w, element, context);
    default:
        return w->only_counts ? CAROM_OK : crm_level_add_shape(w->level, element, context);
    }
}

/* Counts all that a visit reads, so that the walk's time is bounded however `use` multiplies it. */
static carom_status charge(walk *w, const crm_svg_element *element, const crm_svg_style *style) {
    for (int i = 0; i < CRM_SVG_NAMED_ATTRIBUTES; i++) {
        const char *text = i == CRM_SVG_STYLE ? NULL : crm_svg_get(w->svg, element, i);
        w->bytes += text ? strlen(text) : 0;
    }
    w->bytes += strlen(style->fill.value) + strlen(style->stroke.value) + strlen(style->color);
    for (const crm_svg_element *child = NULL; (child = crm_svg_next(element, child));) {
        const char *languages = crm_svg_get(w->svg, child, CRM_SVG_LANGUAGE);
        w->bytes += languages ? strlen(languages) : 0;
        w->elements++;
    }
    w->elements += element->tag == CRM_SVG_USE;
    if (w->elements > CRM_SVG_MAX_ELEMENTS || w->bytes > CRM_SVG_MAX_TEXT) {
        return crm_svg_report(w->svg, element, CAROM_ERROR_LIMIT,
                              "with all that `use` repeats, a drawing may have at most %d elements "
                              "and %d MiB of paths, styles and names",
                              CRM_SVG_MAX_ELEMENTS, CRM_SVG_MAX_TEXT >> 20);
    }
    if (w->depth == CRM_SVG_MAX_DEPTH) {
        return crm_svg_report(w->svg, element, CAROM_ERROR_LIMIT,
                              "groups and `use` are nested more than %d deep", CRM_SVG_MAX_DEPTH);
    }
    return CAROM_OK;
}

static carom_status visit(walk *w, const crm_svg_element *element, const crm_level_context *outer,
                          const clone *use) {
    if (element->tag > CRM_SVG_ELLIPSE ||
        crm_svg_is(crm_svg_get(w->svg, element, CRM_SVG_DISPLAY), "none")) {
        return CAROM_OK;
    }
    CRM_TRY(charge(w, element, &outer->style));
    crm_level_context context = *outer;
    crm_svg_notes notes = {0};
    w->path[w->depth++] = element;
    carom_status status = crm_svg_read_notes(w->svg, element, &notes, &w->bytes);
    status = status ? status : enter(w, element, &context, &notes, use);
    w->depth--;
    crm_svg_free_notes(&notes);
    return status;
}

/* The first pass makes no shapes, so that a drawing which `use` takes past a limit is soon refused.
 */
carom_status crm_level_walk(crm_svg_level *level) {
    walk w = {level, level->svg, .only_counts = true};
    const crm_level_context context = {crm_svg_initial_style()};
    carom_status status = list_anchors(&w);
    status = status ? status : visit(&w, crm_svg_at(w.svg, 0), &context, NULL);
    w = (walk){level, level->svg, w.anchors};
    status = status ? status : visit(&w, crm_svg_at(w.svg, 0), &context, NULL);
    free(w.anchors.data);
    return status;
}
