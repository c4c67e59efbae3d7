/* A counting sort into rows and columns. Their edges are quantiles of a sample and not evenly
 * spaced, so empty space between clumps costs no cells. */
#include "step/neighbours/reorder.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_CIRCLES = 256, /* fewer fit the cache in any order */
    CIRCLES_PER_CELL = 16,
    MOST_LINES = 1024,
    SAMPLES_PER_LINE = 4,
    MOST_COUNTERS = 16, /* parts that count cells, each in an array of its own */
    BATCH = 8,
    AHEAD = 32, /* items between a prefetch and its use */
    LANE = 16,  /* the most bytes of an item that are moved at a time */
    GRAIN = 16384
};

typedef struct sorting {
    crm_circles *all;
    int32_t parts;
    uint32_t lines;   /* of cells along each axis: a power of two */
    double *edges[2]; /* by axis: where each line begins */
    uint32_t *cell;   /* by old slot */
    uint32_t *counts; /* by part, then by cell */
    uint32_t *source; /* by new slot: the old one */
    void *column;     /* the array that is being moved */
    void *spare;      /* where it is gathered, once the rest is no longer needed */
    size_t item_size;
} sorting;

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static void find_edges(const sorting *job, int axis) {
    double *sample = job->edges[axis];
    size_t count = (size_t)job->lines * SAMPLES_PER_LINE;
    for (size_t i = 0; i < count; i++) {
        /* Golden-ratio steps do not fall in with the rows of a lattice. */
        uint64_t share = (uint32_t)(i * 0x9e3779b9U);
        vec at = job->all->at[share * job->all->count >> 32];
        sample[i] = axis ? at.y : at.x;
    }
    qsort(sample, count, sizeof *sample, by_value);
    for (size_t line = 0; line < job->lines; line++) {
        sample[line] = sample[line * SAMPLES_PER_LINE];
    }
}

/* Several binary searches side by side, so that none waits for its loads. */
static void find_cells(const sorting *job, const vec *at, size_t count, uint32_t *cell) {
    uint32_t column[BATCH] = {0};
    uint32_t row[BATCH] = {0};
    for (uint32_t stride = job->lines / 2; stride; stride /= 2) {
        for (size_t i = 0; i < count; i++) {
            column[i] += stride & -(uint32_t)(at[i].x >= job->edges[0][column[i] + stride]);
            row[i] += stride & -(uint32_t)(at[i].y >= job->edges[1][row[i] + stride]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        cell[i] = row[i] * job->lines + column[i];
    }
}

static uint32_t *counts_of(const sorting *job, int32_t part) {
    return job->counts + (size_t)part * job->lines * job->lines;
}

static size_t start_of(const sorting *job, int32_t part) {
    return crm_part_start(job->all->count, part, job->parts);
}

static void count_cells(void *data, int32_t part) {
    const sorting *job = data;
    uint32_t *counts = counts_of(job, part);
    memset(counts, 0, sizeof *counts * job->lines * job->lines);
    size_t end = start_of(job, part + 1);
    for (size_t slot = start_of(job, part); slot < end; slot += BATCH) {
        size_t count = end - slot < BATCH ? end - slot : BATCH;
        find_cells(job, job->all->at + slot, count, job->cell + slot);
        for (size_t i = 0; i < count; i++) {
            counts[job->cell[slot + i]]++;
        }
    }
}

static void counts_to_starts(const sorting *job) {
    uint32_t start = 0;
    for (uint32_t cell = 0; cell < job->lines * job->lines; cell++) {
        for (int32_t part = 0; part < job->parts; part++) {
            uint32_t count = counts_of(job, part)[cell];
            counts_of(job, part)[cell] = start;
            start += count;
        }
    }
}

static void deal_slots(void *data, int32_t part) {
    const sorting *job = data;
    uint32_t *starts = counts_of(job, part);
    for (size_t slot = start_of(job, part), end = start_of(job, part + 1); slot < end; slot++) {
        job->source[starts[job->cell[slot]]++] = (uint32_t)slot;
    }
}

static inline void gather_lane(const sorting *job, int32_t part, size_t size) {
    char *spare = job->spare;
    const char *column = job->column;
    const uint32_t *source = job->source;
    size_t stride = job->item_size;
    for (size_t slot = start_of(job, part), end = start_of(job, part + 1); slot < end; slot++) {
        __builtin_prefetch(column + source[slot + AHEAD < end ? slot + AHEAD : slot] * stride);
        memcpy(spare + slot * size, column + source[slot] * stride, size);
    }
}

/* With a constant size, each copy is one move. */
static void gather(void *data, int32_t part) {
    const sorting *job = data;
    if (job->item_size == sizeof(uint32_t)) {
        gather_lane(job, part, sizeof(uint32_t));
    } else if (job->item_size == sizeof(double)) {
        gather_lane(job, part, sizeof(double));
    } else {
        gather_lane(job, part, LANE);
    }
}

static void copy_back(void *data, int32_t part) {
    const sorting *job = data;
    char *column = job->column;
    const char *spare = job->spare;
    size_t size = job->item_size;
    size_t slot = start_of(job, part);
    size_t end = start_of(job, part + 1);
    if (size <= LANE) {
        memcpy(column + slot * size, spare + slot * size, (end - slot) * size);
    }
    for (; size > LANE && slot < end; slot++) {
        memcpy(column + slot * size, spare + slot * LANE, LANE);
    }
}

static void move_column(const crm_runtime *runtime, sorting *job, void *column, size_t item_size) {
    _Static_assert(sizeof(crm_extras) % LANE == 0, "extras are moved in whole lanes");
    /* Often all have one spin, color or size, and there is nothing to move. */
    if (!column ||
        memcmp(column, (char *)column + item_size, (job->all->count - 1) * item_size) == 0) {
        return;
    }
    job->item_size = item_size;
    for (size_t offset = 0; offset < item_size; offset += LANE) {
        job->column = (char *)column + offset;
        crm_parallel(runtime, gather, job, job->parts);
        crm_parallel(runtime, copy_back, job, job->parts);
    }
}

static void update_id_table(void *data, int32_t part) {
    const sorting *job = data;
    for (size_t slot = start_of(job, part), end = start_of(job, part + 1); slot < end; slot++) {
        job->all->slots.items[job->all->rank[slot]] = (uint32_t)slot;
    }
}

static void find_order(const crm_runtime *runtime, sorting *job) {
    size_t count = job->all->count;
    job->lines = 2;
    while (job->lines < MOST_LINES &&
           (size_t)job->lines * job->lines * CIRCLES_PER_CELL < count / 2) {
        job->lines *= 2;
    }
    /* At most 2 + 4 + 8 of the spare's 16 bytes a circle. */
    size_t samples = (size_t)job->lines * SAMPLES_PER_LINE;
    job->edges[0] = job->spare;
    job->edges[1] = job->edges[0] + samples;
    job->cell = (uint32_t *)(job->edges[1] + samples);
    job->counts = job->cell + count;
    job->parts = job->parts < MOST_COUNTERS ? job->parts : MOST_COUNTERS;
    find_edges(job, 0);
    find_edges(job, 1);
    crm_parallel(runtime, count_cells, job, job->parts);
    counts_to_starts(job);
    crm_parallel(runtime, deal_slots, job, job->parts);
}

bool crm_reorder(const crm_runtime *runtime, crm_circles *all, crm_bytes *scratch) {
    if (all->count < LEAST_CIRCLES) {
        return true;
    }
    size_t spare_bytes = all->count * LANE;
    if (!CRM_RESERVE(runtime, *scratch, spare_bytes + all->count * sizeof(uint32_t))) {
        return false;
    }
    sorting job = {.all = all,
                   .parts = crm_parts(runtime, all->count, GRAIN),
                   .spare = scratch->items,
                   .source = (uint32_t *)(void *)(scratch->items + spare_bytes)};
    find_order(runtime, &job);
#define MOVE(type, name) move_column(runtime, &job, all->name, sizeof(type));
    CRM_COLUMNS(MOVE)
    crm_parallel(runtime, update_id_table, &job, job.parts);
    return true;
}
