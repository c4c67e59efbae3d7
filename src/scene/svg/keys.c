#include "scene/svg/keys.h"

#include "scene/document.h"
#include "scene/svg/values.h"

#include <stdlib.h>
#include <string.h>

static bool are_equal(const carom_node *a, const carom_node *b) {
    if (a->type != b->type || a->count != b->count || (a->key && strcmp(a->key, b->key) != 0)) {
        return false;
    }
    for (uint32_t i = 0; i < a->count; i++) {
        if (!are_equal(a->children[i], b->children[i])) {
            return false;
        }
    }
    bool is_number = a->type == CAROM_NODE_NUMBER || a->type == CAROM_NODE_BOOLEAN;
    return a->type == CAROM_NODE_STRING ? strcmp(a->string, b->string) == 0
                                        : !is_number || a->number == b->number;
}

static carom_status merge_member(crm_svg *svg, const crm_svg_element *element, carom_node *member,
                                 carom_node **to) {
    const carom_node *earlier = carom_node_get(*to, member->key);
    if (earlier) {
        return are_equal(earlier, member) || strcmp(member->key, "note") == 0
                   ? CAROM_OK
                   : crm_svg_refuse(svg, element, "%.60s: it has another value elsewhere",
                                    member->key);
    }
    if (carom_node_count(*to) == CRM_SVG_MAX_KEYS) {
        return crm_svg_report(svg, element, CAROM_ERROR_LIMIT, "it has more than %d keys",
                              CRM_SVG_MAX_KEYS);
    }
    *to = *to ? *to : crm_node_add(NULL, NULL, CAROM_NODE_OBJECT, 0);
    carom_node *place = *to ? crm_node_add(*to, member->key, CAROM_NODE_NULL, 0) : NULL;
    if (!place) {
        return crm_out_of_memory(&svg->message);
    }
    crm_node_move(member, place);
    return CAROM_OK;
}

carom_status crm_svg_merge_keys(crm_svg *svg, const crm_svg_element *element, carom_node *from,
                                carom_node **to) {
    for (uint32_t i = 0; from && i < from->count; i++) {
        CRM_TRY(merge_member(svg, element, from->children[i], to));
    }
    return CAROM_OK;
}

/* Where JSON begins in a text that may be prose, or NULL. What only looks like JSON counts too, so
 * that a slip in it is refused and not taken for prose. */
static const char *find_json(const char *text) {
    const char *quote = strstr(text, "\":");
    if (*text == '{' || (*text == '"' && quote)) {
        return text;
    }
    const char *brace = strchr(text, '{');
    return brace && strchr(brace, ':') ? brace : NULL;
}

static carom_status sort_members(crm_svg *svg, const crm_svg_element *element, carom_node *object,
                                 bool is_scene, crm_svg_notes *notes) {
    for (uint32_t i = 0; i < object->count; i++) {
        carom_node *member = object->children[i];
        if (strcmp(member->key, "scene") != 0) {
            CRM_TRY(merge_member(svg, element, member, is_scene ? &notes->scene : &notes->keys));
        } else if (member->type == CAROM_NODE_OBJECT) {
            CRM_TRY(crm_svg_merge_keys(svg, element, member, &notes->scene));
        } else {
            return crm_svg_refuse(svg, element, "scene: must be an object");
        }
    }
    return CAROM_OK;
}

static carom_status read_json(crm_svg *svg, const crm_svg_element *element, const char *text,
                              size_t size, const char *place, bool is_scene, crm_svg_notes *notes) {
    carom_node *object = NULL;
    carom_status status = *text == '{' ? crm_parse_json(text, size, &object, &svg->message)
                                       : crm_report(&svg->message, CAROM_ERROR_FORMAT,
                                                    "keys need braces, as in {\"circle\": true}");
    if (status) {
        crm_message_place(&svg->message, place);
        crm_svg_blame(svg, element);
    } else {
        status = sort_members(svg, element, object, is_scene, notes);
    }
    crm_node_free(object);
    return status;
}

/* To make an id of a name, Illustrator writes a blank as _ and a sign as _x7B_. */
static void unescape(char *name) {
    char *to = name;
    for (const char *from = name; *from; from++) {
        if (from[0] == '_' && from[1] == 'x' && strspn(from + 2, "0123456789ABCDEF") == 2 &&
            from[2] >= '2' && from[2] <= '7' && from[4] == '_') {
            *to++ = (char)strtol(from + 2, NULL, 16);
            from += 4;
        } else {
            *to++ = *from == '_' ? ' ' : *from;
        }
    }
    *to = '\0';
}

/* An editor makes a repeated name unique by adding to its end, after any JSON. */
static carom_status read_name(crm_svg *svg, const crm_svg_element *element, crm_svg_notes *notes) {
    const char *label = crm_svg_label(svg, element);
    const char *given = label ? label : crm_svg_get(svg, element, CRM_SVG_ID);
    if (!given) {
        return CAROM_OK;
    }
    char *name = notes->name = crm_copy_text(given, strlen(given));
    if (!name) {
        return crm_out_of_memory(&svg->message);
    }
    if (!label && strstr(name, "_x7B_")) {
        unescape(name);
    }
    const char *json = strchr(name, ':') ? strchr(name, '{') : NULL;
    size_t length = json ? (size_t)(json - name) : strlen(name);
    if (json) {
        const char *last = strrchr(json, '}');
        CRM_TRY(read_json(svg, element, json, last ? (size_t)(last + 1 - json) : strlen(json),
                          "its name", false, notes));
    }
    const char *start = name;
    crm_svg_trim(&start, &length);
    memmove(name, start, length);
    name[length] = '\0';
    notes->is_label = label != NULL;
    if (length == 0) {
        free(name);
        notes->name = NULL;
    }
    return CAROM_OK;
}

static carom_status read_description(crm_svg *svg, const crm_svg_element *element,
                                     const crm_svg_element *description, crm_svg_notes *notes,
                                     size_t *bytes_read) {
    const char *text = crm_svg_get(svg, description, CRM_SVG_CONTENT);
    *bytes_read += text ? strlen(text) : 0;
    const char *json = text ? find_json(text) : NULL;
    return json ? read_json(svg, element, json, strlen(json), "its description",
                            !crm_svg_parent(svg, element), notes)
                : CAROM_OK;
}

carom_status crm_svg_read_notes(crm_svg *svg, const crm_svg_element *element, crm_svg_notes *notes,
                                size_t *bytes_read) {
    CRM_TRY(read_name(svg, element, notes));
    for (const crm_svg_element *child = NULL; (child = crm_svg_next(element, child));) {
        if (child->tag == CRM_SVG_DESC) {
            CRM_TRY(read_description(svg, element, child, notes, bytes_read));
        }
    }
    for (uint32_t i = 0; !crm_svg_parent(svg, element) && i < crm_svg_count(svg); i++) {
        if (crm_svg_at(svg, i)->tag == CRM_SVG_DESCRIPTION) {
            CRM_TRY(read_description(svg, element, crm_svg_at(svg, i), notes, bytes_read));
        }
    }
    return CAROM_OK;
}

void crm_svg_free_notes(crm_svg_notes *notes) {
    free(notes->name);
    crm_node_free(notes->keys);
    crm_node_free(notes->scene);
}

static int32_t position_of(const crm_svg_keys *keys, const char *key) {
    int32_t position = 0;
    while (position < keys->count && strcmp(keys->members[position]->key, key) != 0) {
        position++;
    }
    return position;
}

const carom_node *crm_svg_key(const crm_svg_keys *keys, const char *key) {
    int32_t position = position_of(keys, key);
    return position < keys->count ? keys->members[position] : NULL;
}

bool crm_svg_add_keys(crm_svg_keys *keys, const carom_node *object) {
    for (uint32_t i = 0; object && i < object->count; i++) {
        int32_t position = position_of(keys, object->children[i]->key);
        if (position == CRM_SVG_MAX_KEYS) {
            return false;
        }
        keys->members[position] = object->children[i];
        keys->count += position == keys->count;
    }
    return true;
}
