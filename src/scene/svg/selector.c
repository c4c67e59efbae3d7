#include "scene/svg/selector.h"

#include "scene/svg/values.h"

#include <string.h>

enum {
    /* So that a count of one rank of specificity fits in its byte. */
    MOST_PARTS = 255
};

static bool is_in_name(char c) {
    return (unsigned char)c >= 0x80 || c == '-' || c == '_' || (c >= '0' && c <= '9') ||
           ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

static bool is_named(const crm_selector_part *part, const char *name) {
    return name && strncmp(name, part->name, part->length) == 0 && !name[part->length];
}

static bool take_test(const char **text, crm_selector_part *part) {
    bool marked = **text && strchr("*#.:", **text);
    *part = (crm_selector_part){marked ? **text : 't', 0, *text + marked};
    while (part->sort != '*' && is_in_name(part->name[part->length])) {
        part->length++;
    }
    *text = part->name + part->length;
    if (part->sort == ':' && !is_named(part, "root")) {
        part->sort = '!';
        return is_named(part, "hover") || is_named(part, "active") || is_named(part, "focus");
    }
    return part->sort == '*' || part->length > 0;
}

bool crm_selector_read(const char *text, const char *end, crm_buffer *parts,
                       uint32_t *specificity) {
    *specificity = 0;
    crm_svg_skip(&text);
    for (int count = 0; count < MOST_PARTS; count++) {
        crm_selector_part part;
        if (!take_test(&text, &part)) {
            return false;
        }
        crm_buffer_add(parts, &part, sizeof part);
        *specificity += part.sort == '*'   ? 0
                        : part.sort == 't' ? 1
                        : part.sort == '#' ? 1 << 16
                                           : 1 << 8;
        const char *after = text;
        bool is_child = crm_svg_take(&text, ">");
        if (text == end) {
            return !is_child;
        }
        if (text > after) {
            crm_buffer_add(parts, &(crm_selector_part){is_child ? '>' : ' '}, sizeof part);
            crm_svg_skip(&text);
        }
    }
    return false;
}

bool crm_next_class(crm_selector_part *part) {
    if (!part->name) {
        return false;
    }
    part->name += part->length;
    crm_svg_skip(&part->name);
    part->length = (uint32_t)strcspn(part->name, CRM_SVG_BLANKS);
    return part->length > 0;
}

static bool has_class(const char *classes, const crm_selector_part *part, int64_t *budget) {
    crm_selector_part own = {'.', 0, classes};
    bool found = false;
    while (!found && crm_next_class(&own)) {
        found = own.length == part->length && memcmp(own.name, part->name, own.length) == 0;
    }
    *budget -= classes ? own.name + own.length - classes : 0;
    return found;
}

static bool passes(const crm_svg *svg, const crm_svg_element *element,
                   const crm_selector_part *part, int64_t *budget) {
    switch (part->sort) {
    case 't':
        return is_named(part, crm_svg_get(svg, element, CRM_SVG_TAG_NAME));
    case '#':
        return is_named(part, crm_svg_get(svg, element, CRM_SVG_ID));
    case '.':
        return has_class(crm_svg_get(svg, element, CRM_SVG_CLASS), part, budget);
    case ':':
        return !crm_svg_parent(svg, element);
    default:
        return part->sort == '*';
    }
}

bool crm_selector_matches(const crm_svg *svg, const crm_svg_element *element,
                          const crm_selector_part *parts, uint32_t count, int64_t *budget) {
    while (count > 0) {
        const crm_selector_part *part = &parts[--count];
        *budget -= 1 + (int64_t)part->length;
        if (*budget < 0) {
            return false;
        }
        if (part->sort == ' ' || part->sort == '>') {
            element = crm_svg_parent(svg, element);
            while (element && !crm_selector_matches(svg, element, parts, count, budget)) {
                element = part->sort == ' ' ? crm_svg_parent(svg, element) : NULL;
            }
            return element != NULL;
        }
        if (!passes(svg, element, part, budget)) {
            return false;
        }
    }
    return true;
}
