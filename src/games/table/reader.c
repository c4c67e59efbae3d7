#include "games/table/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct crm_block {
    crm_block *next;
    max_align_t data[];
};

void *crm_rulebook_allocate(crm_rulebook *book, int64_t count, size_t size) {
    crm_block *block = calloc(1, sizeof *block + (size_t)count * size);
    if (block == NULL) {
        return NULL;
    }
    block->next = book->memory;
    book->memory = block;
    return block->data;
}

void crm_rulebook_free(crm_rulebook *book) {
    while (book->memory != NULL) {
        crm_block *block = book->memory;
        book->memory = block->next;
        free(block);
    }
}

bool crm_book_check(crm_book_reader *reader, carom_status status) {
    if (reader->status == CAROM_OK && status != CAROM_OK) {
        reader->status = status;
        *reader->message = reader->latest;
    }
    return reader->status == CAROM_OK;
}

void crm_book_refuse(crm_book_reader *reader, const carom_node *node, const char *format, ...) {
    char cause[CRM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    crm_book_check(reader, carom_node_refuse(node, cause, &reader->latest));
}

void *crm_book_allocate(crm_book_reader *reader, int64_t count, size_t size) {
    void *memory = crm_rulebook_allocate(reader->book, count, size);
    if (memory == NULL) {
        (void)snprintf(reader->latest.text, sizeof reader->latest.text, "%s",
                       carom_status_text(CAROM_ERROR_MEMORY));
        crm_book_check(reader, CAROM_ERROR_MEMORY);
    }
    return memory;
}

bool crm_book_object(crm_book_reader *reader, const carom_node *node, const char *allowed,
                     const char *required) {
    return crm_book_check(reader, carom_node_allow(node, allowed, &reader->latest)) &&
           (node == NULL ||
            crm_book_check(reader, carom_node_require(node, required, &reader->latest)));
}

int32_t crm_book_length(crm_book_reader *reader, const carom_node *node, int32_t type,
                        int32_t most) {
    crm_book_check(reader, carom_node_expect(node, type, &reader->latest));
    if (carom_node_count(node) > most) {
        crm_book_refuse(reader, node, "has more than %d entries", (int)most);
    }
    return reader->status == CAROM_OK ? (int32_t)carom_node_count(node) : 0;
}

double crm_book_number(crm_book_reader *reader, const carom_node *node, double low, double high,
                       double otherwise) {
    crm_book_check(reader, carom_node_number(node, low, high, &otherwise, &reader->latest));
    return otherwise;
}

carom_vec crm_book_vec(crm_book_reader *reader, const carom_node *node) {
    carom_vec vec = {0, 0};
    crm_book_check(reader, carom_node_vec(node, &vec, &reader->latest));
    return vec;
}

int32_t crm_book_color(crm_book_reader *reader, const carom_node *node, int32_t otherwise) {
    crm_book_check(reader, carom_node_color(node, &otherwise, &reader->latest));
    return otherwise;
}

int32_t crm_book_choice(crm_book_reader *reader, const carom_node *node, const char *words) {
    int32_t position = 0;
    crm_book_check(reader, carom_node_choice(node, words, &position, &reader->latest));
    return position;
}

int32_t crm_book_flag(crm_book_reader *reader, const carom_node *node) {
    int32_t flag = 0;
    crm_book_check(reader, carom_node_boolean(node, &flag, &reader->latest));
    return flag;
}

const char *crm_book_text(crm_book_reader *reader, const carom_node *node) {
    const char *text = NULL;
    crm_book_check(reader, carom_node_string(node, &text, &reader->latest));
    if (text != NULL && strlen(text) > CRM_TABLE_MAX_TEXT) {
        crm_book_refuse(reader, node, "is longer than %d bytes", CRM_TABLE_MAX_TEXT);
        return NULL;
    }
    return text;
}

int32_t crm_book_find_variable(const crm_rulebook *book, const char *name, size_t length) {
    for (int32_t i = 0; i < book->variable_count; i++) {
        const char *known = book->variables[i].name;
        if (strncmp(known, name, length) == 0 && known[length] == '\0') {
            return i;
        }
    }
    return CAROM_NONE;
}

static const char *sort_name(int32_t sorts) {
    switch (sorts) {
    case CRM_SORT_BUILT_IN:
        return "figure that the game keeps";
    case CRM_SORT_COUNTER:
        return "counter";
    case CRM_SORT_TIMER:
        return "timer";
    case CRM_SORT_LAMP:
        return "lamp";
    default:
        return "counter, timer or lamp";
    }
}

int32_t crm_book_variable(crm_book_reader *reader, const carom_node *node, const char *name,
                          size_t length, int32_t sorts) {
    const int32_t found = crm_book_find_variable(reader->book, name, length);
    if (found == CAROM_NONE) {
        crm_book_refuse(reader, node, "no %s is named \"%.*s\"", sort_name(sorts), (int)length,
                        name);
    } else if ((reader->book->variables[found].sort & sorts) == 0) {
        crm_book_refuse(reader, node, "\"%.*s\" is a %s, not a %s", (int)length, name,
                        sort_name(reader->book->variables[found].sort), sort_name(sorts));
        return CAROM_NONE;
    }
    return found;
}

static int32_t read_outlet_name(crm_book_reader *reader, const carom_node *node, const char *name) {
    for (int32_t i = 0; i < reader->book->outlet_count; i++) {
        if (strcmp(reader->book->outlets[i].name, name) == 0) {
            return i;
        }
    }
    crm_book_refuse(reader, node, "no outlet is named \"%s\"", name);
    return CAROM_NONE;
}

/* A rule on a hit of a sensor, or on entering a wall, would never fire. */
static int32_t read_group(crm_book_reader *reader, const carom_node *node, const char *name,
                          crm_naming naming) {
    int64_t first = CAROM_NONE;
    if (!crm_book_check(reader, carom_scene_read_name(reader->scene, CAROM_NAMED_FIXTURE, node,
                                                      &first, &reader->latest))) {
        return CAROM_NONE;
    }
    for (int64_t id = first; id != CAROM_NONE;
         id = carom_scene_find(reader->scene, CAROM_NAMED_FIXTURE, name, id + 1)) {
        const bool senses = crm_fixture_of(carom_scene_world(reader->scene), id).sensor != 0;
        if (naming == CRM_NAMES_FIXTURES || senses == (naming == CRM_NAMES_SENSORS)) {
            return (int32_t)first;
        }
    }
    crm_book_refuse(reader, node,
                    naming == CRM_NAMES_SENSORS
                        ? "\"%s\" is not a sensor, so no ball enters it; use \"hit\""
                        : "\"%s\" is a sensor, so no ball hits it; use \"enter\"",
                    name);
    return CAROM_NONE;
}

int32_t crm_book_name(crm_book_reader *reader, const carom_node *node, crm_naming naming) {
    const char *name = crm_book_text(reader, node);
    if (name == NULL) {
        return CAROM_NONE;
    }
    switch (naming) {
    case CRM_NAMES_TIMERS:
        return crm_book_variable(reader, node, name, strlen(name), CRM_SORT_TIMER);
    case CRM_NAMES_LAMPS:
        return crm_book_variable(reader, node, name, strlen(name), CRM_SORT_LAMP);
    case CRM_NAMES_OUTLETS:
        return read_outlet_name(reader, node, name);
    default:
        return read_group(reader, node, name, naming);
    }
}

crm_numbers crm_book_names(crm_book_reader *reader, const carom_node *node, crm_naming naming) {
    const bool listed = carom_node_type(node) == CAROM_NODE_ARRAY;
    if (node != NULL && carom_node_type(node) != CAROM_NODE_STRING &&
        (!listed || carom_node_count(node) == 0)) {
        crm_book_refuse(reader, node, "must be a name or a list of names");
    }
    const int32_t count = listed
                              ? crm_book_length(reader, node, CAROM_NODE_ARRAY, CRM_TABLE_MAX_ITEMS)
                              : node != NULL;
    crm_numbers numbers = {crm_book_allocate(reader, count, sizeof *numbers.items), 0};
    while (numbers.items != NULL && reader->status == CAROM_OK && numbers.count < count) {
        const carom_node *item = listed ? carom_node_at(node, numbers.count) : node;
        numbers.items[numbers.count++] = crm_book_name(reader, item, naming);
    }
    return numbers;
}
