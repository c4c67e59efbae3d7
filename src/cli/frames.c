#include "cli/frames.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The circles, sorted by frame and then by row. */
typedef struct film {
    int64_t frames;
    uint32_t *ends; /* of each frame */
    uint32_t *rows;
    double *at, *r;
} film;

typedef struct pair_list {
    carom_pair *items;
    int64_t count, capacity;
} pair_list;

static bool sort_by_frame(film *sorted, const carom_search *search, const carom_table *table) {
    size_t count = (size_t)search->count;
    int64_t frames = carom_table_frame_count(table);
    *sorted = (film){frames, calloc((size_t)frames + 1, sizeof(uint32_t)),
                     calloc(count, sizeof(uint32_t)), calloc(count, 2 * sizeof(double)),
                     calloc(count, sizeof(double))};
    if (!sorted->ends || !sorted->rows || !sorted->at || !sorted->r) {
        return false;
    }
    for (size_t row = 0; row < count; row++) {
        sorted->ends[carom_table_frame(table, (int64_t)row) + 1]++;
    }
    for (int64_t frame = 0; frame < frames; frame++) {
        sorted->ends[frame + 1] += sorted->ends[frame];
    }
    for (size_t row = 0; row < count; row++) {
        size_t place = sorted->ends[carom_table_frame(table, (int64_t)row)]++;
        sorted->rows[place] = (uint32_t)row;
        sorted->r[place] = search->r[row];
        memcpy(&sorted->at[2 * place], &search->at[2 * row], 2 * sizeof(double));
    }
    return true;
}

static bool append(pair_list *list, const carom_pair *found, int64_t count, const uint32_t *rows) {
    if (list->count + count > list->capacity) {
        int64_t capacity = list->count + list->count / 2 + count;
        carom_pair *items = reallocarray(list->items, (size_t)capacity, sizeof *items);
        if (!items) {
            return false;
        }
        *list = (pair_list){items, list->count, capacity};
    }
    for (int64_t i = 0; i < count; i++) {
        list->items[list->count++] = (carom_pair){rows[found[i].a], rows[found[i].b]};
    }
    return true;
}

static carom_status search_each(carom_finder *finder, const carom_search *whole, const film *sorted,
                                pair_list *list) {
    for (int64_t frame = 0, start = 0; frame < sorted->frames; start = sorted->ends[frame++]) {
        carom_search search = *whole;
        search.count = sorted->ends[frame] - start;
        search.at = sorted->at + 2 * start;
        search.r = sorted->r + start;
        search.max_pairs -= list->count;
        const carom_pair *found = NULL;
        int64_t count = 0;
        carom_status status = carom_finder_find(finder, &search, &found, &count);
        if (status || !append(list, found, count, sorted->rows + start)) {
            return status ? status : CAROM_ERROR_MEMORY;
        }
    }
    return CAROM_OK;
}

static int by_rows(const void *first, const void *second) {
    const carom_pair *p = first;
    const carom_pair *q = second;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

/* They are in order already if the frames were. */
static void sort_by_rows(pair_list *list) {
    for (int64_t i = 1; i < list->count; i++) {
        if (list->items[i].a < list->items[i - 1].a) {
            qsort(list->items, (size_t)list->count, sizeof *list->items, by_rows);
            return;
        }
    }
}

carom_status crm_find_in_frames(carom_finder *finder, const carom_search *search,
                                const carom_table *table, carom_pair **pairs, int64_t *count) {
    film sorted;
    pair_list list = {0};
    carom_status status = sort_by_frame(&sorted, search, table)
                              ? search_each(finder, search, &sorted, &list)
                              : CAROM_ERROR_MEMORY;
    if (!status) {
        sort_by_rows(&list);
    }
    free(sorted.ends);
    free(sorted.rows);
    free(sorted.at);
    free(sorted.r);
    *pairs = list.items;
    *count = list.count;
    return status;
}
