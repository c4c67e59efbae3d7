#include "scene/svg/css.h"

#include "scene/svg/selector.h"
#include "scene/svg/values.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Letters compared in matching selectors. An editor's sheet takes some tens for an element. */
    MATCHING_BUDGET = 100000000
};

/* A declaration's weight has these above its specificity, and that above its place in the file. */
static const uint64_t IMPORTANT = 1ULL << 63, INLINE = 1ULL << 62;

typedef struct declaration {
    crm_svg_attribute property;
    uint32_t value; /* an offset into the document's texts */
    bool important;
} declaration;

/* One selector, with the declarations of its block. */
typedef struct rule {
    crm_selector_part key; /* its last test, by which the rules are sorted */
    uint32_t first_part, part_count, first_declaration, declaration_count, specificity;
} rule;

typedef struct cascade {
    crm_svg *svg;
    crm_buffer rules, parts, declarations;
    int64_t budget;
    uint64_t weights[CRM_SVG_PROPERTIES]; /* of the values that the element in hand has so far */
} cascade;

/* The last character of the string or escape that begins here, or else this one. */
static char *token_end(char *at) {
    char quote = *at == '"' || *at == '\'' ? *at : '\0';
    if (!quote) {
        return at + (*at == '\\' && at[1]);
    }
    while (at[1] && *++at != quote && *at != '\n') {
        at += *at == '\\' && at[1];
    }
    return at;
}

static void blank_comments(char *text) {
    for (char *at = text; *at; at = token_end(at) + 1) {
        if (at[0] == '/' && at[1] == '*') {
            char *end = strstr(at + 2, "*/");
            memset(at, ' ', end ? (size_t)(end + 2 - at) : strlen(at));
        }
    }
}

/* The first of `stops` outside strings and brackets, or the end. */
static char *find_outside(char *at, const char *stops) {
    for (int depth = 0; *at && (depth > 0 || !strchr(stops, *at)); at = token_end(at) + 1) {
        depth += (strchr("({[", *at) != NULL) - (depth > 0 && strchr(")}]", *at));
    }
    return at;
}

/* Ends the text at `end`, and gives what follows. */
static char *cut(char *end) {
    char *rest = end + (*end != '\0');
    *end = '\0';
    return rest;
}

static char *trimmed(char *text) {
    const char *start = text;
    size_t size = strlen(text);
    crm_svg_trim(&start, &size);
    text += start - text;
    text[size] = '\0';
    return text;
}

static uint32_t count_declarations(const cascade *css) {
    return (uint32_t)(css->declarations.size / sizeof(declaration));
}

/* Keeps those of properties that matter. The text is cut up in place. */
static void read_declarations(cascade *css, char *text) {
    while (*text) {
        char *name = text;
        text = cut(find_outside(text, ";"));
        char *value = cut(find_outside(name, ":"));
        bool important = crm_svg_is(trimmed(cut(find_outside(value, "!"))), "important");
        value = trimmed(value);
        name = trimmed(name);
        for (int property = 0; *value && property < CRM_SVG_PROPERTIES; property++) {
            if (crm_svg_is(name, crm_svg_attribute_names[property])) {
                declaration made = {property, (uint32_t)(value - (char *)css->svg->texts.data),
                                    important};
                crm_buffer_add(&css->declarations, &made, sizeof made);
            }
        }
    }
}

static carom_status read_rule(cascade *css, const crm_svg_element *sheet, char *selectors,
                              char *block) {
    rule made = {.first_declaration = count_declarations(css)};
    read_declarations(css, block);
    made.declaration_count = count_declarations(css) - made.first_declaration;
    while (made.declaration_count > 0 && *selectors) {
        char *selector = selectors;
        char *end = find_outside(selector, ",");
        selectors = cut(end);
        made.first_part = (uint32_t)(css->parts.size / sizeof made.key);
        if (!crm_selector_read(selector, end, &css->parts, &made.specificity)) {
            return crm_svg_refuse(css->svg, sheet,
                                  "the selector \"%.80s\" is not supported; use tags, classes, "
                                  "ids, descendants and children",
                                  trimmed(selector));
        }
        if (css->parts.failed) {
            return crm_out_of_memory(&css->svg->message);
        }
        made.part_count = (uint32_t)(css->parts.size / sizeof made.key) - made.first_part;
        made.key = ((crm_selector_part *)css->parts.data)[made.first_part + made.part_count - 1];
        crm_buffer_add(&css->rules, &made, sizeof made);
    }
    return CAROM_OK;
}

/* At-rules are passed over, but for an @media that holds on every screen. */
static carom_status read_sheet(cascade *css, const crm_svg_element *sheet, char *text) {
    blank_comments(text);
    while (*(text += strspn(text, CRM_SVG_BLANKS "}"))) {
        char *head = text;
        char *end = find_outside(head, *head == '@' ? "{;" : "{");
        bool has_block = *end == '{';
        text = cut(end);
        const char *media = trimmed(head);
        bool is_open = crm_svg_take(&media, "@media") && crm_svg_skip(&media) &&
                       (crm_svg_is(media, "all") || crm_svg_is(media, "screen"));
        if (has_block && !is_open) {
            char *block = text;
            text = cut(find_outside(block, "}"));
            CRM_TRY(*head == '@' ? CAROM_OK : read_rule(css, sheet, head, block));
        }
    }
    return CAROM_OK;
}

static int compare_keys(const crm_selector_part *a, const crm_selector_part *b) {
    if (a->sort != b->sort) {
        return a->sort - b->sort;
    }
    if (a->length != b->length) {
        return a->length < b->length ? -1 : 1;
    }
    return a->length ? memcmp(a->name, b->name, a->length) : 0;
}

static int compare_rules(const void *a, const void *b) {
    return compare_keys(&((const rule *)a)->key, &((const rule *)b)->key);
}

static void declare(cascade *css, crm_svg_element *element, uint32_t first, uint32_t count,
                    uint64_t rank) {
    for (uint32_t i = first; i < first + count; i++) {
        const declaration *offer = (const declaration *)css->declarations.data + i;
        uint64_t weight = (offer->important ? IMPORTANT : 0) | rank | (i + 1);
        if (weight > css->weights[offer->property]) {
            css->weights[offer->property] = weight;
            element->values[offer->property] = offer->value;
        }
    }
}

/* Tries the rules whose last test is `key`. */
static void apply_rules(cascade *css, crm_svg_element *element, crm_selector_part key) {
    const rule *rules = css->rules.data;
    size_t count = css->rules.size / sizeof *rules;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_keys(&rules[middle].key, &key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; css->budget >= 0 && low < count && compare_keys(&rules[low].key, &key) == 0; low++) {
        const rule *found = &rules[low];
        const crm_selector_part *parts = (crm_selector_part *)css->parts.data + found->first_part;
        if (crm_selector_matches(css->svg, element, parts, found->part_count, &css->budget)) {
            css->budget -= found->declaration_count;
            declare(css, element, found->first_declaration, found->declaration_count,
                    (uint64_t)found->specificity << 32);
        }
    }
}

static char *text_of(const cascade *css, const crm_svg_element *element,
                     crm_svg_attribute attribute) {
    return (char *)css->svg->texts.data + element->values[attribute];
}

static carom_status style(cascade *css, crm_svg_element *element) {
    memset(css->weights, 0, sizeof css->weights);
    const char *tag = text_of(css, element, CRM_SVG_TAG_NAME);
    const char *id = text_of(css, element, CRM_SVG_ID);
    apply_rules(css, element, (crm_selector_part){'*'});
    apply_rules(css, element, (crm_selector_part){':', 4, "root"});
    apply_rules(css, element, (crm_selector_part){'t', (uint32_t)strlen(tag), tag});
    apply_rules(css, element, (crm_selector_part){'#', (uint32_t)strlen(id), id});
    crm_selector_part class = {'.', 0, text_of(css, element, CRM_SVG_CLASS)};
    while (crm_next_class(&class)) {
        apply_rules(css, element, class);
    }
    if (css->budget < 0) {
        return crm_report(
            &css->svg->message, CAROM_ERROR_LIMIT,
            "its style sheets take too many steps to match; save it with inline styles");
    }
    uint32_t first = count_declarations(css);
    blank_comments(text_of(css, element, CRM_SVG_STYLE));
    read_declarations(css, text_of(css, element, CRM_SVG_STYLE));
    declare(css, element, first, count_declarations(css) - first, INLINE);
    css->declarations.size = first * sizeof(declaration);
    return CAROM_OK;
}

static carom_status style_all(cascade *css) {
    crm_svg *svg = css->svg;
    for (uint32_t i = 0; i < crm_svg_count(svg); i++) {
        const crm_svg_element *element = crm_svg_at(svg, i);
        if (element->tag == CRM_SVG_SHEET) {
            CRM_TRY(read_sheet(css, element, text_of(css, element, CRM_SVG_CONTENT)));
        }
    }
    if (css->rules.size > 0) {
        qsort(css->rules.data, css->rules.size / sizeof(rule), sizeof(rule), compare_rules);
    }
    for (uint32_t i = 0; i < crm_svg_count(svg); i++) {
        CRM_TRY(style(css, crm_svg_at(svg, i)));
    }
    return css->rules.failed || css->declarations.failed ? crm_out_of_memory(&svg->message)
                                                         : CAROM_OK;
}

carom_status crm_svg_cascade(crm_svg *svg) {
    cascade css = {.svg = svg, .budget = MATCHING_BUDGET};
    carom_status status = style_all(&css);
    free(css.rules.data);
    free(css.parts.data);
    free(css.declarations.data);
    return status;
}
