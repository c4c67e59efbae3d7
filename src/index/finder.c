/* The public face of the index: checks the caller's arrays and puts the pairs in order. */
#include "base/sized.h"
#include "index/index.h"

#include <stdlib.h>

struct carom_finder {
    crm_runtime runtime;
    crm_index *index;
    crm_pairs pairs;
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
        crm_free(&runtime, finder);
    }
}

static carom_status fail(carom_finder *finder, carom_status status, const char *why,
                         int64_t circle) {
    finder->error = why;
    finder->error_index = circle;
    return status;
}

static int by_a_then_b(const void *left, const void *right) {
    const carom_pair *p = left, *q = right;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

carom_status carom_finder_find(carom_finder *finder, const carom_search *search,
                               const carom_pair **pairs, int64_t *count) {
    carom_search asked = default_search;
    if (!finder || !pairs || !count || !crm_sized_read(&asked, sizeof asked, search)) {
        return CAROM_ERROR_ARGUMENT;
    }
    crm_discs discs = {.count = (size_t)asked.count,
                       .at = (const vec *)asked.at,
                       .r = asked.r,
                       .margin = asked.margin};
    for (size_t i = 0; i < discs.count; i++) {
        if (!(fabs(discs.at[i].x) <= CAROM_MAX_MAGNITUDE &&
              fabs(discs.at[i].y) <= CAROM_MAX_MAGNITUDE && discs.r[i] >= 0 &&
              discs.r[i] <= CAROM_MAX_MAGNITUDE)) {
            return fail(finder, CAROM_ERROR_ARGUMENT, "a value is out of range", (int64_t)i);
        }
    }
    carom_status status = crm_index_build(finder->index, &discs);
    if (!status) {
        status = crm_index_pairs(finder->index, (size_t)asked.max_pairs, &finder->pairs);
    }
    if (status) {
        return fail(finder, status, carom_status_text(status), CAROM_NONE);
    }
    if (finder->pairs.count) {
        qsort(finder->pairs.items, finder->pairs.count, sizeof(carom_pair), by_a_then_b);
    }
    *pairs = finder->pairs.items;
    *count = (int64_t)finder->pairs.count;
    return CAROM_OK;
}

carom_status carom_finder_cells(carom_finder *finder, const carom_search *search,
                                const carom_cell **cells, int64_t *count) {
    if (!finder || !search || !cells || !count) {
        return CAROM_ERROR_ARGUMENT;
    }
    *cells = NULL;
    *count = 0;
    return CAROM_OK;
}

const char *carom_finder_error(const carom_finder *finder) {
    return finder ? finder->error : "the finder is NULL";
}

int64_t carom_finder_error_index(const carom_finder *finder) {
    return finder ? finder->error_index : CAROM_NONE;
}
