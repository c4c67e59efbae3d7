#include "cli/frames.h"

#include <stdlib.h>
#include <string.h>

static bool gather_frames(crm_frames *frames, size_t circles) {
    const carom_table *table = frames->table;
    frames->ends = calloc((size_t)frames->count + 1, sizeof *frames->ends);
    frames->rows = calloc(circles, sizeof *frames->rows);
    frames->memory = calloc(circles, 3 * sizeof *frames->memory);
    if (!frames->ends || !frames->rows || !frames->memory) {
        return false;
    }
    for (size_t row = 0; row < circles; row++) {
        frames->ends[carom_table_frame(table, (int64_t)row) + 1]++;
    }
    for (int64_t frame = 0; frame < frames->count; frame++) {
        frames->ends[frame + 1] += frames->ends[frame];
    }
    double *at = frames->memory, *r = at + 2 * circles;
    for (size_t row = 0; row < circles; row++) {
        size_t place = frames->ends[carom_table_frame(table, (int64_t)row)]++;
        frames->rows[place] = (uint32_t)row;
        r[place] = frames->r[row];
        memcpy(&at[2 * place], &frames->at[2 * row], 2 * sizeof *at);
    }
    frames->at = at;
    frames->r = r;
    return true;
}

bool crm_frames_sort(crm_frames *frames, const carom_table *table) {
    CAROM_DECLARE(carom_columns, columns);
    carom_table_get_columns(table, &columns);
    crm_frames_release(frames);
    *frames = (crm_frames){table, carom_table_frame_count(table), columns.at, columns.r};
    return frames->count == 1 || gather_frames(frames, (size_t)carom_table_rows(table));
}

void crm_frames_release(crm_frames *frames) {
    free(frames->ends);
    free(frames->rows);
    free(frames->memory);
    *frames = (crm_frames){0};
}

/* The circles of one frame. */
typedef struct slice {
    int64_t count;
    const double *at, *r;
    const uint32_t *rows; /* NULL: they are the table's own */
} slice;

static slice slice_of(const crm_frames *frames, int64_t frame) {
    if (frame == CAROM_NONE) {
        return (slice){0};
    }
    if (!frames->ends) {
        return (slice){carom_table_rows(frames->table), frames->at, frames->r};
    }
    size_t start = frame ? frames->ends[frame - 1] : 0;
    return (slice){(int64_t)(frames->ends[frame] - start), frames->at + 2 * start,
                   frames->r + start, frames->rows + start};
}

static uint32_t row_of(slice circles, uint32_t position) {
    return circles.rows ? circles.rows[position] : position;
}

static carom_search search_of(const carom_search *rules, slice circles) {
    carom_search search = *rules;
    search.count = circles.count;
    search.at = circles.at;
    search.r = circles.r;
    return search;
}

static slice counterpart(const crm_frames *ours, slice own, const crm_frames *against,
                         const char *label) {
    if (!carom_table_frame_title(against->table)) {
        return slice_of(against, 0);
    }
    const char *cell = carom_table_text(ours->table, CAROM_COLUMN_FRAME, row_of(own, 0));
    return slice_of(against, carom_table_find_frame(against->table, cell ? cell : label));
}

static bool append(crm_row_pairs *list, const carom_pair *found, int64_t count, slice own,
                   slice other) {
    if (list->count + count > list->capacity) {
        int64_t capacity = list->count + list->count / 2 + count;
        carom_pair *memory = reallocarray(list->memory, (size_t)capacity, sizeof *memory);
        if (!memory) {
            return false;
        }
        list->memory = memory;
        list->capacity = capacity;
    }
    for (int64_t i = 0; i < count; i++) {
        list->memory[list->count++] =
            (carom_pair){row_of(own, found[i].a), row_of(other, found[i].b)};
    }
    list->items = list->memory;
    return true;
}

static int by_rows(const void *first, const void *second) {
    const carom_pair *p = first;
    const carom_pair *q = second;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

/* They are in order already if the frames were. */
static void sort_by_rows(crm_row_pairs *list) {
    for (int64_t i = 1; i < list->count; i++) {
        if (list->memory[i].a < list->memory[i - 1].a) {
            qsort(list->memory, (size_t)list->count, sizeof *list->memory, by_rows);
            return;
        }
    }
}

carom_status crm_frames_pair(carom_finder *finder, const carom_search *rules,
                             const crm_frames *ours, const crm_frames *against, const char *label,
                             crm_row_pairs *pairs) {
    pairs->count = 0;
    for (int64_t frame = 0; frame < ours->count; frame++) {
        slice own = slice_of(ours, frame);
        slice other = against ? counterpart(ours, own, against, label) : own;
        carom_search search = search_of(rules, own);
        search.max_pairs -= pairs->count;
        if (against) {
            search.against_count = other.count;
            search.against_at = other.at;
            search.against_r = other.r;
        }
        if (!own.rows && !other.rows) {
            return carom_finder_find(finder, &search, &pairs->items, &pairs->count);
        }
        const carom_pair *found = NULL;
        int64_t count = 0;
        carom_status status = carom_finder_find(finder, &search, &found, &count);
        if (status || !append(pairs, found, count, own, other)) {
            return status ? status : CAROM_ERROR_MEMORY;
        }
    }
    sort_by_rows(pairs);
    return CAROM_OK;
}

/* Gives each member the first row of its cluster in place of a number. */
static carom_status cluster_frame(carom_finder *finder, const carom_search *rules, slice own,
                                  crm_membership *members, uint32_t *first_rows) {
    carom_search search = search_of(rules, own);
    const uint32_t *numbers = NULL, *sizes = NULL;
    int64_t count = 0;
    carom_status status = carom_finder_clusters(finder, &search, &numbers, &sizes, &count);
    for (uint32_t i = 0, seen = 0; !status && i < own.count; i++) {
        if (numbers[i] == seen) {
            first_rows[seen++] = row_of(own, i);
        }
        members[row_of(own, i)] = (crm_membership){first_rows[numbers[i]], sizes[numbers[i]]};
    }
    return status;
}

carom_status crm_frames_cluster(carom_finder *finder, const carom_search *rules,
                                const crm_frames *ours, crm_membership *members, int64_t *count) {
    size_t rows = (size_t)carom_table_rows(ours->table);
    uint32_t *first_rows = calloc(rows + 1, sizeof *first_rows);
    carom_status status = first_rows ? CAROM_OK : CAROM_ERROR_MEMORY;
    for (int64_t frame = 0; !status && frame < ours->count; frame++) {
        status = cluster_frame(finder, rules, slice_of(ours, frame), members, first_rows);
    }
    free(first_rows);
    *count = 0;
    for (size_t row = 0; !status && row < rows; row++) {
        uint32_t first = members[row].cluster;
        members[row].cluster = first == row ? (uint32_t)(*count)++ : members[first].cluster;
    }
    return status;
}
