/* The public face of the index: checks the caller's arrays and puts the pairs in order. */
#include "base/float_mode.h"
#include "base/sized.h"
#include "index/clusters.h"
#include "index/kernels.h"

enum {
    CHECK_GRAIN = 32768
};

/* Centres that span more periods than this are wrapped first, since the quadtree's boxes are not.
 */
static const double MOST_PERIODS = 1.02;

typedef CRM_ARRAY(vec) centres;

/* A search that has been checked. */
typedef struct request {
    crm_discs own, against;
    bool is_across;
    size_t most;
} request;

struct carom_finder {
    crm_runtime runtime;
    crm_index *index;
    crm_pairs pairs;
    crm_cells cells;
    crm_clusters clusters;
    centres wrapped;
    const char *error;
    int64_t error_index;
};

static const carom_search default_search = {
    .size = sizeof(carom_search), .max_pairs = 200000000, .against_count = CAROM_NONE};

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
        CRM_RELEASE(&runtime, finder->clusters.numbers);
        CRM_RELEASE(&runtime, finder->clusters.sizes);
        CRM_RELEASE(&runtime, finder->wrapped);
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
    const crm_discs *discs;
    int32_t parts;
    bool sound[CAROM_MAX_THREADS];
    crm_box boxes[CAROM_MAX_THREADS];
} check_job;

static bool centres_are_sound(const check_job *job, size_t first, size_t count, crm_box *box) {
    return job->kernels->bounds_of(job->discs->at + first, count, box) &&
           lesser(box->min.x, box->min.y) >= -CAROM_MAX_MAGNITUDE &&
           greater(box->max.x, box->max.y) <= CAROM_MAX_MAGNITUDE;
}

static bool radii_are_sound(const check_job *job, size_t first, size_t count) {
    return job->kernels->all_within(job->discs->r + first, count, 0, CAROM_MAX_MAGNITUDE);
}

static void check_part(void *data, int32_t part) {
    check_job *job = data;
    size_t first = crm_part_start(job->discs->count, part, job->parts);
    size_t count = crm_part_start(job->discs->count, part + 1, job->parts) - first;
    job->sound[part] = centres_are_sound(job, first, count, &job->boxes[part]) &&
                       radii_are_sound(job, first, count);
}

/* Grows `box` to hold the centres. */
static carom_status check_circles(carom_finder *finder, const crm_discs *discs, bool is_second,
                                  crm_box *box) {
    if (!discs->count) {
        return CAROM_OK;
    }
    check_job job;
    job.kernels = crm_index_kernels_for(&finder->runtime);
    job.discs = discs;
    job.parts = crm_parts(&finder->runtime, discs->count, CHECK_GRAIN);
    crm_parallel(&finder->runtime, check_part, &job, job.parts);
    int32_t part = 0;
    while (part < job.parts && job.sound[part]) {
        *box = box_join(*box, job.boxes[part++]);
    }
    for (size_t i = crm_part_start(discs->count, part, job.parts); i < discs->count; i++) {
        if (!centres_are_sound(&job, i, 1, box)) {
            return fail(finder, CAROM_ERROR_ARGUMENT,
                        is_second ? "x and y in the second set must be numbers from -1e30 to 1e30"
                                  : "x and y must be numbers from -1e30 to 1e30",
                        (int64_t)i);
        }
        if (!radii_are_sound(&job, i, 1)) {
            return fail(finder, CAROM_ERROR_ARGUMENT,
                        is_second ? "a radius in the second set must be a number from 0 to 1e30"
                                  : "a radius must be a number from 0 to 1e30",
                        (int64_t)i);
        }
    }
    return CAROM_OK;
}

static bool is_period(double length) {
    return length == 0 || (length >= CAROM_MIN_MAGNITUDE && length <= CAROM_MAX_MAGNITUDE);
}

static carom_status check_search(carom_finder *finder, const carom_search *search) {
    if (search->count < 0 || search->max_pairs < 0 || search->against_count < CAROM_NONE) {
        return refuse(finder, "count, against_count and max_pairs must not be negative");
    }
    if (search->count > CAROM_MAX_CIRCLES || search->against_count > CAROM_MAX_CIRCLES) {
        return fail(finder, CAROM_ERROR_LIMIT, "there are over 100 million circles", CAROM_NONE);
    }
    if ((search->count && (!search->at || !search->r)) ||
        (search->against_count > 0 && (!search->against_at || !search->against_r))) {
        return refuse(finder, "the centres or the radii are NULL");
    }
    if (!(search->margin >= 0 && search->margin <= CAROM_MAX_MAGNITUDE)) {
        return refuse(finder, "the margin must be a number from 0 to 1e30");
    }
    if (!is_period(search->period.x) || !is_period(search->period.y)) {
        return refuse(finder, "a period must be 0, or a number from 1e-30 to 1e30");
    }
    return CAROM_OK;
}

static carom_status index_failure(carom_finder *finder, carom_status status) {
    return fail(finder, status,
                status == CAROM_ERROR_LIMIT ? "more pairs touch than max_pairs allows"
                                            : carom_status_text(status),
                CAROM_NONE);
}

static void wrap_into(crm_discs *discs, vec *wrapped) {
    for (size_t i = 0; i < discs->count; i++) {
        wrapped[i] = vec_nearest_image(discs->at[i], discs->period);
    }
    discs->at = wrapped;
}

static carom_status wrap_if_spread(carom_finder *finder, request *asked, crm_box box) {
    vec period = asked->own.period, extent = vec_sub(box.max, box.min);
    if (!(period.x > 0 && extent.x > MOST_PERIODS * period.x) &&
        !(period.y > 0 && extent.y > MOST_PERIODS * period.y)) {
        return CAROM_OK;
    }
    if (!CRM_RESERVE(&finder->runtime, finder->wrapped, asked->own.count + asked->against.count)) {
        return index_failure(finder, CAROM_ERROR_MEMORY);
    }
    wrap_into(&asked->own, finder->wrapped.items);
    wrap_into(&asked->against, finder->wrapped.items + asked->own.count);
    return CAROM_OK;
}

static carom_status read_search(carom_finder *finder, const carom_search *theirs, request *asked) {
    carom_search search = default_search;
    if (!crm_sized_read(&search, sizeof search, theirs)) {
        return refuse(finder, "the search was not filled by carom_search_init");
    }
    carom_status status = check_search(finder, &search);
    if (status) {
        return status;
    }
    asked->is_across = search.against_count != CAROM_NONE;
    asked->most = (uint64_t)search.max_pairs < SIZE_MAX ? (size_t)search.max_pairs : SIZE_MAX;
    asked->own = asked->against = (crm_discs){(size_t)search.count, (const vec *)search.at,
                                              search.r, search.margin, .period = search.period};
    asked->against.count = asked->is_across ? (size_t)search.against_count : 0;
    asked->against.at = (const vec *)search.against_at;
    asked->against.r = search.against_r;
    crm_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    status = check_circles(finder, &asked->own, false, &box);
    status = status ? status : check_circles(finder, &asked->against, true, &box);
    return status ? status : wrap_if_spread(finder, asked, box);
}

/* Leaves them in the finder. */
static carom_status find_pairs(carom_finder *finder, const request *asked) {
    bool across = asked->is_across;
    carom_status status = crm_index_ordered_pairs(finder->index, across ? &asked->own : NULL,
                                                  across ? &asked->against : &asked->own,
                                                  asked->most, &finder->pairs);
    return status ? index_failure(finder, status) : CAROM_OK;
}

carom_status carom_finder_find(carom_finder *finder, const carom_search *search,
                               const carom_pair **pairs, int64_t *count) {
    if (!finder || !pairs || !count) {
        return finder ? refuse(finder, "pairs or count is NULL") : CAROM_ERROR_ARGUMENT;
    }
    request asked;
    crm_float_mode theirs = crm_float_mode_standard();
    carom_status status = read_search(finder, search, &asked);
    status = status ? status : find_pairs(finder, &asked);
    crm_float_mode_restore(theirs);
    if (status) {
        return status;
    }
    *pairs = finder->pairs.items;
    *count = (int64_t)finder->pairs.count;
    return CAROM_OK;
}

carom_status carom_finder_clusters(carom_finder *finder, const carom_search *search,
                                   const uint32_t **clusters, const uint32_t **sizes,
                                   int64_t *count) {
    if (!finder || !clusters || !sizes || !count) {
        return finder ? refuse(finder, "clusters, sizes or count is NULL") : CAROM_ERROR_ARGUMENT;
    }
    request asked;
    crm_float_mode theirs = crm_float_mode_standard();
    carom_status status = read_search(finder, search, &asked);
    if (!status) {
        status = asked.is_across
                     ? refuse(finder, "clusters lie within one set, so there must be no second")
                     : find_pairs(finder, &asked);
    }
    crm_float_mode_restore(theirs);
    if (status) {
        return status;
    }
    if (!crm_find_clusters(&finder->runtime, &finder->pairs, asked.own.count, &finder->clusters)) {
        return index_failure(finder, CAROM_ERROR_MEMORY);
    }
    *clusters = finder->clusters.numbers.items;
    *sizes = finder->clusters.sizes.items;
    *count = (int64_t)finder->clusters.sizes.count;
    return CAROM_OK;
}

carom_status carom_finder_cells(carom_finder *finder, const carom_search *search,
                                const carom_cell **cells, int64_t *count) {
    if (!finder || !cells || !count) {
        return finder ? refuse(finder, "cells or count is NULL") : CAROM_ERROR_ARGUMENT;
    }
    request asked;
    carom_status status = read_search(finder, search, &asked);
    if (status) {
        return status;
    }
    status = crm_index_build(finder->index, asked.is_across ? &asked.against : &asked.own);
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
