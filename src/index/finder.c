/* The public face of the index: checks the caller's arrays and puts the pairs in order. */
#include "base/float_mode.h"
#include "base/sized.h"
#include "index/kernels.h"
#include "index/pair_sort.h"

enum {
    CHECK_GRAIN = 32768
};

struct carom_finder {
    crm_runtime runtime;
    crm_index *index;
    crm_pairs pairs;
    crm_pair_sorter sorter;
    crm_cells cells;
    const char *error;
    int64_t error_index;
};

static const carom_search default_search = {.size = sizeof(carom_search), .max_pairs = 200000000};

void carom_search_init(carom_search *search, size_t size) {
    crm_sized_init(search, size, &default_search, sizeof default_search);
}

carom_status carom_finder_create(carom_finder **finder, const carom_runtime *runtime) {
    crm_runtime resolved;
    if (!finder || crm_runtime_resolve(&resolved, runtime)) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_finder *made = crm_allocate_zeroed(&resolved, 1, sizeof *made);
    if (!made) {
        return CAROM_ERROR_MEMORY;
    }
    *made = (carom_finder){.runtime = resolved, .error = "", .error_index = CAROM_NONE};
    made->index = crm_index_create(&made->runtime);
    if (!made->index) {
        carom_finder_destroy(made);
        return CAROM_ERROR_MEMORY;
    }
    *finder = made;
    return CAROM_OK;
}

void carom_finder_destroy(carom_finder *finder) {
    if (finder) {
        crm_runtime runtime = finder->runtime;
        crm_index_destroy(finder->index);
        CRM_RELEASE(&runtime, finder->pairs);
        CRM_RELEASE(&runtime, finder->cells);
        crm_pair_sorter_release(&runtime, &finder->sorter);
        crm_free(&runtime, finder);
    }
}

static carom_status fail(carom_finder *finder, carom_status status, const char *why,
                         int64_t circle) {
    finder->error = why;
    finder->error_index = circle;
    return status;
}

static carom_status refuse(carom_finder *finder, const char *why) {
    return fail(finder, CAROM_ERROR_ARGUMENT, why, CAROM_NONE);
}

typedef struct check_job {
    const crm_index_kernels *kernels;
    const carom_search *search;
    int32_t parts;
    bool sound[CAROM_MAX_THREADS];
} check_job;

static bool centres_are_sound(const check_job *job, size_t first, size_t count) {
    return job->kernels->all_within(job->search->at + 2 * first, 2 * count, -CAROM_MAX_MAGNITUDE,
                                    CAROM_MAX_MAGNITUDE);
}

static bool radii_are_sound(const check_job *job, size_t first, size_t count) {
    return job->kernels->all_within(job->search->r + first, count, 0, CAROM_MAX_MAGNITUDE);
}

static void check_part(void *data, int32_t part) {
    check_job *job = data;
    size_t first = crm_part_start((size_t)job->search->count, part, job->parts);
    size_t count = crm_part_start((size_t)job->search->count, part + 1, job->parts) - first;
    job->sound[part] = centres_are_sound(job, first, count) && radii_are_sound(job, first, count);
}

static carom_status check_circles(carom_finder *finder, const carom_search *search) {
    size_t count = (size_t)search->count;
    check_job job;
    job.kernels = crm_index_kernels_for(&finder->runtime);
    job.search = search;
    job.parts = crm_parts(&finder->runtime, count, CHECK_GRAIN);
    crm_parallel(&finder->runtime, check_part, &job, job.parts);
    int32_t part = 0;
    while (part < job.parts && job.sound[part]) {
        part++;
    }
    for (size_t i = crm_part_start(count, part, job.parts); i < count; i++) {
        if (!centres_are_sound(&job, i, 1)) {
            return fail(finder, CAROM_ERROR_ARGUMENT, "x and y must be numbers from -1e30 to 1e30",
                        (int64_t)i);
        }
        if (!radii_are_sound(&job, i, 1)) {
            return fail(finder, CAROM_ERROR_ARGUMENT, "a radius must be a number from 0 to 1e30",
                        (int64_t)i);
        }
    }
    return CAROM_OK;
}

static carom_status read_search(carom_finder *finder, const carom_search *theirs,
                                carom_search *search) {
    *search = default_search;
    if (!crm_sized_read(search, sizeof *search, theirs)) {
        return refuse(finder, "the search was not filled by carom_search_init");
    }
    if (search->count < 0 || search->max_pairs < 0) {
        return refuse(finder, "count and max_pairs must not be negative");
    }
    if (search->count > CAROM_MAX_CIRCLES) {
        return fail(finder, CAROM_ERROR_LIMIT, "there are over 100 million circles", CAROM_NONE);
    }
    if (search->count && (!search->at || !search->r)) {
        return refuse(finder, "the centres or the radii are NULL");
    }
    if (!(search->margin >= 0 && search->margin <= CAROM_MAX_MAGNITUDE)) {
        return refuse(finder, "the margin must be a number from 0 to 1e30");
    }
    return search->count ? check_circles(finder, search) : CAROM_OK;
}

static carom_status build(carom_finder *finder, const carom_search *search) {
    crm_discs discs = {.count = (size_t)search->count,
                       .at = (const vec *)search->at,
                       .r = search->r,
                       .margin = search->margin};
    return crm_index_build(finder->index, &discs);
}

static carom_status index_failure(carom_finder *finder, carom_status status) {
    return fail(finder, status,
                status == CAROM_ERROR_LIMIT ? "more pairs touch than max_pairs allows"
                                            : carom_status_text(status),
                CAROM_NONE);
}

carom_status carom_finder_find(carom_finder *finder, const carom_search *search,
                               const carom_pair **pairs, int64_t *count) {
    if (!finder) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_search asked;
    carom_status status = pairs && count ? read_search(finder, search, &asked)
                                         : refuse(finder, "pairs or count is NULL");
    if (status) {
        return status;
    }
    size_t most = (uint64_t)asked.max_pairs < SIZE_MAX ? (size_t)asked.max_pairs : SIZE_MAX;
    crm_float_mode theirs = crm_float_mode_standard();
    status = build(finder, &asked);
    if (!status) {
        status = crm_index_pairs(finder->index, most, &finder->pairs);
    }
    crm_float_mode_restore(theirs);
    if (!status &&
        !crm_sort_pairs(&finder->runtime, &finder->sorter, &finder->pairs, (size_t)asked.count)) {
        status = CAROM_ERROR_MEMORY;
    }
    if (status) {
        return index_failure(finder, status);
    }
    *pairs = finder->pairs.items;
    *count = (int64_t)finder->pairs.count;
    return CAROM_OK;
}

carom_status carom_finder_cells(carom_finder *finder, const carom_search *search,
                                const carom_cell **cells, int64_t *count) {
    if (!finder) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_search asked;
    carom_status status = cells && count ? read_search(finder, search, &asked)
                                         : refuse(finder, "cells or count is NULL");
    if (status) {
        return status;
    }
    status = build(finder, &asked);
    if (!status) {
        status = crm_index_cells(finder->index, &finder->cells);
    }
    if (status) {
        return index_failure(finder, status);
    }
    *cells = finder->cells.items;
    *count = (int64_t)finder->cells.count;
    return CAROM_OK;
}

const char *carom_finder_error(const carom_finder *finder) {
    return finder ? finder->error : "the finder is NULL";
}

int64_t carom_finder_error_index(const carom_finder *finder) {
    return finder ? finder->error_index : CAROM_NONE;
}
