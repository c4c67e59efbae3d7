#include "scene/names.h"

#include "scene/message.h"

#include <stdlib.h>
#include <string.h>

int64_t crm_names_count(const crm_names *names) {
    return (int64_t)(names->texts.size / sizeof(char *));
}

const char *crm_names_text(const crm_names *names, int64_t number) {
    char *const *texts = names->texts.data;
    return number >= 0 && number < crm_names_count(names) ? texts[number] : NULL;
}

bool crm_names_add(crm_names *names, const char *name) {
    char *copy = name ? crm_copy_text(name, strlen(name)) : NULL;
    if ((name && !copy) || !crm_buffer_add(&names->texts, &copy, sizeof copy)) {
        free(copy);
        return false;
    }
    return true;
}

static int compare(const void *first, const void *second) {
    const crm_named *a = first;
    const crm_named *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

bool crm_names_sort(crm_names *names) {
    int64_t count = crm_names_count(names);
    crm_named *sorted = realloc(names->sorted, (size_t)(count + 1) * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    names->sorted = sorted;
    names->sorted_count = 0;
    for (int64_t number = 0; number < count; number++) {
        const char *name = crm_names_text(names, number);
        if (name) {
            sorted[names->sorted_count++] = (crm_named){name, number};
        }
    }
    qsort(sorted, names->sorted_count, sizeof *sorted, compare);
    return true;
}

void crm_names_free(crm_names *names) {
    for (int64_t number = 0; number < crm_names_count(names); number++) {
        free((void *)crm_names_text(names, number));
    }
    free(names->texts.data);
    free(names->sorted);
}

int64_t crm_names_find(const crm_names *names, const char *name, int64_t from) {
    const crm_named wanted = {name, from};
    size_t low = 0;
    size_t high = names->sorted_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare(&names->sorted[middle], &wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < names->sorted_count && strcmp(names->sorted[low].name, name) == 0;
    return found ? names->sorted[low].number : CAROM_NONE;
}

void crm_names_explain(const crm_names *names, const char *noun, const char *name,
                       carom_message *message) {
    crm_nearest nearest = {name, NULL, 0, 0};
    for (size_t i = 0; i < names->sorted_count; i++) {
        crm_nearest_offer(&nearest, names->sorted[i].name, strlen(names->sorted[i].name));
    }
    if (nearest.word) {
        crm_message_set(message, "no %s is called \"%.60s\"; the nearest name is \"%.60s\"", noun,
                        name, nearest.word);
    } else {
        crm_message_set(message, "no %s is called \"%.60s\": the scene names none", noun, name);
    }
}
