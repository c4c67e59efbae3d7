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
        names->texts.failed = false; /* the list is whole, and a later name may fit */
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

/* The position of the first that is not before `wanted`. */
static size_t lower_bound(const crm_names *names, const crm_named *wanted) {
    size_t low = 0;
    size_t high = names->sorted_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare(&names->sorted[middle], wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool crm_names_sort(crm_names *names) {
    int64_t count = crm_names_count(names);
    crm_named *sorted = realloc(names->sorted, (size_t)(count + 1) * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    names->sorted = sorted;
    /* A scene's names come all at once, and later ones singly. */
    bool first = names->sorted_below == 0;
    for (int64_t number = names->sorted_below; number < count; number++) {
        const crm_named added = {crm_names_text(names, number), number};
        if (added.name) {
            size_t at = first ? names->sorted_count : lower_bound(names, &added);
            memmove(sorted + at + 1, sorted + at, (names->sorted_count++ - at) * sizeof *sorted);
            sorted[at] = added;
        }
    }
    if (first) {
        qsort(sorted, names->sorted_count, sizeof *sorted, compare);
    }
    names->sorted_below = count;
    return true;
}

void crm_names_truncate(crm_names *names, int64_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < names->sorted_count; i++) {
        if (names->sorted[i].number < count) {
            names->sorted[kept++] = names->sorted[i];
        }
    }
    names->sorted_count = kept;
    names->sorted_below = names->sorted_below < count ? names->sorted_below : count;
    for (int64_t last = crm_names_count(names) - 1; last >= count; last--) {
        free((void *)crm_names_text(names, last));
        names->texts.size -= sizeof(char *);
    }
}

void crm_names_free(crm_names *names) {
    crm_names_truncate(names, 0);
    free(names->texts.data);
    free(names->sorted);
}

int64_t crm_names_find(const crm_names *names, const char *name, int64_t from) {
    size_t at = lower_bound(names, &(crm_named){name, from});
    bool found = at < names->sorted_count && strcmp(names->sorted[at].name, name) == 0;
    return found ? names->sorted[at].number : CAROM_NONE;
}

void crm_names_explain(const crm_names *names, const char *noun, const char *name,
                       carom_message *message) {
    crm_suggestion nearest = {name, NULL, 0, 0};
    for (size_t i = 0; i < names->sorted_count; i++) {
        crm_suggestion_offer(&nearest, names->sorted[i].name, strlen(names->sorted[i].name));
    }
    if (nearest.word) {
        crm_message_set(message, "no %s is called \"%.60s\"; the nearest name is \"%.60s\"", noun,
                        name, nearest.word);
    } else {
        crm_message_set(message, "no %s is called \"%.60s\": the scene names none", noun, name);
    }
}
