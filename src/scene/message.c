#include "scene/message.h"

#include "scene/document.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LETTERS_COMPARED = 40,
    PLACE_BYTES = 400
};

void crm_message_set(carom_message *message, const char *format, ...) {
    if (message) {
        va_list values;
        va_start(values, format);
        vsnprintf(message->text, sizeof message->text, format, values);
        va_end(values);
    }
}

void crm_message_place(carom_message *message, const char *place) {
    if (message && place && *place) {
        carom_message cause = *message;
        size_t length = strlen(place);
        bool cut = length > PLACE_BYTES;
        crm_message_set(message, "%s%s: %s", cut ? "..." : "",
                        cut ? place + length - PLACE_BYTES : place, cause.text);
    }
}

static void write_path(const carom_node *node, char *path, size_t size) {
    if (!node || !node->parent) {
        return;
    }
    write_path(node->parent, path, size);
    size_t used = strlen(path);
    if (node->key) {
        snprintf(path + used, size - used, "%s%.60s", used ? "." : "", node->key);
        return;
    }
    unsigned position = 0;
    while (node->parent->children[position] != node) {
        position++;
    }
    snprintf(path + used, size - used, "[%u]", position);
}

void crm_message_path(carom_message *message, const carom_node *node) {
    char path[PLACE_BYTES] = "";
    write_path(node, path, sizeof path);
    crm_message_place(message, path);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return (a | ' ') == (b | ' ');
}

/* A wrong, missing or extra letter costs 2, and more at the start. At the end it costs 1, as does a
 * swap of two, so that "radius" is nearer to "r" than to "mass". */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LETTERS_COMPARED + 1][LETTERS_COMPARED + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = 3 * (i + j);
                continue;
            }
            int best = cost[i - 1][j - 1] + (alike(a[i - 1], b[j - 1]) ? 0 : 2);
            best = least(best, cost[i - 1][j] + (j == b_length ? 1 : 2));
            best = least(best, cost[i][j - 1] + (i == a_length ? 1 : 2));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                best = least(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

static int compared(size_t length) {
    return length < LETTERS_COMPARED ? (int)length : LETTERS_COMPARED;
}

void crm_suggestion_offer(crm_suggestion *nearest, const char *word, size_t length) {
    int typed = 0;
    while (typed < LETTERS_COMPARED && nearest->typed[typed]) {
        typed++;
    }
    int distance = edit_distance(nearest->typed, typed, word, compared(length));
    if (!nearest->word || distance < nearest->distance) {
        *nearest = (crm_suggestion){nearest->typed, word, (int)length, distance};
    }
}
