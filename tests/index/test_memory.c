/* How much memory the index takes, and what happens when there is none. */
#include "index/crowds.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct ledger {
    long calls, failing_call;
    size_t bytes, peak;
} ledger;

typedef union block_header {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *reallocate(void *context, void *block, size_t bytes) {
    ledger *book = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    if (bytes && ++book->calls == book->failing_call) {
        return NULL;
    }
    book->bytes += bytes - (header ? header->bytes : 0);
    book->peak = book->bytes > book->peak ? book->bytes : book->peak;
    if (!bytes) {
        free(header);
        return NULL;
    }
    block_header *moved = realloc(header, sizeof *header + bytes);
    assert_non_null(moved);
    moved->bytes = bytes;
    return moved + 1;
}

static void run_in_turn(void *context, carom_task task, void *data, int32_t parts) {
    (void)context;
    for (int32_t part = 0; part < parts; part++) {
        task(data, part);
    }
}

static crm_runtime runtime_with(ledger *book, int32_t index, int32_t threads) {
    crm_runtime runtime = runtime_of(index, CAROM_SIMD_AUTO, threads);
    runtime.asked.reallocate = reallocate;
    runtime.asked.memory_context = book;
    runtime.asked.parallel_for = run_in_turn;
    return runtime;
}

/* Returns whether the failing call was reached. */
static bool search_despite(long failing_call, int32_t index, const crowd *circles,
                           const crm_pairs *want) {
    ledger book = {.failing_call = failing_call};
    crm_runtime runtime = runtime_with(&book, index, 2);
    carom_search search = crowd_search(circles);
    carom_finder *finder = NULL;
    const carom_pair *pairs = NULL;
    const carom_cell *cells = NULL;
    int64_t count = 0;
    carom_status status = carom_finder_create(&finder, &runtime.asked);
    status = status ? status : carom_finder_find(finder, &search, &pairs, &count);
    status = status ? status : carom_finder_cells(finder, &search, &cells, &count);
    carom_search wrapped = search;
    const uint32_t *numbers = NULL;
    wrapped.count = 100;
    wrapped.period = (vec){3, 3};
    status = status ? status : carom_finder_clusters(finder, &wrapped, &numbers, &numbers, &count);
    wrapped.against_count = 200;
    wrapped.against_at = search.at;
    wrapped.against_r = search.r;
    status = status ? status : carom_finder_find(finder, &wrapped, &pairs, &count);
    assert_int_equal(status, book.calls >= failing_call ? CAROM_ERROR_MEMORY : CAROM_OK);
    if (finder) {
        assert_ok(carom_finder_find(finder, &search, &pairs, &count));
        assert_int_equal(count, want->count);
        assert_true(!memcmp(pairs, want->items, want->count * sizeof *pairs));
    }
    carom_finder_destroy(finder);
    assert_int_equal(book.bytes, 0);
    return status;
}

TEST(each_allocation_may_fail) {
    const struct {
        layout kind;
        size_t count;
        int32_t index;
    } cases[] = {{GIANTS, 8500, CAROM_INDEX_GRID},
                 {MANY_CLUMPS, 2000, CAROM_INDEX_GRID},
                 {GIANTS, 2500, CAROM_INDEX_QUADTREE},
                 {DENSE, 300, CAROM_INDEX_BRUTE}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        crowd circles = crowd_make(cases[i].kind, cases[i].count, i);
        crm_pairs want = crowd_pairs(&circles.discs);
        long call = 1;
        while (search_despite(call, cases[i].index, &circles, &want)) {
            call++;
        }
        assert_true(call > 5);
        free(want.items);
        crowd_free(&circles);
    }
}

TEST(a_query_may_run_out_of_memory) {
    crowd circles = crowd_make(UNIFORM, 500, 1);
    for (int32_t kind = CAROM_INDEX_GRID; kind <= CAROM_INDEX_BRUTE; kind++) {
        ledger book = {0};
        crm_runtime runtime = runtime_with(&book, kind, 1);
        crm_index *index = crm_index_create(&runtime);
        crm_u32s found = {0};
        assert_ok(crm_index_build(index, &circles.discs));
        book.failing_call = book.calls + 2;
        assert_int_equal(crm_index_query(index, (vec){0, 0}, 1e3, &found), CAROM_ERROR_MEMORY);
        CRM_RELEASE(&runtime, found);
        crm_index_destroy(index);
        assert_int_equal(book.bytes, 0);
    }
    crowd_free(&circles);
}

TEST(a_search_repeated_allocates_nothing) {
    for (size_t count = 1; count < 30000; count *= 12) {
        crowd circles = crowd_make(GIANTS, count, count);
        carom_search search = crowd_search(&circles);
        ledger book = {0};
        crm_runtime runtime = runtime_with(&book, CAROM_INDEX_AUTO, 2);
        carom_finder *finder = NULL;
        const carom_pair *pairs = NULL;
        int64_t found = 0;
        assert_ok(carom_finder_create(&finder, &runtime.asked));
        assert_ok(carom_finder_find(finder, &search, &pairs, &found));
        book.calls = 0;
        assert_ok(carom_finder_find(finder, &search, &pairs, &found));
        assert_int_equal(book.calls, 0);
        carom_finder_destroy(finder);
        crowd_free(&circles);
    }
}

static double bytes_a_circle(layout kind) {
    crowd circles = crowd_make(kind, 30000, 1);
    ledger book = {0};
    crm_runtime runtime = runtime_with(&book, CAROM_INDEX_AUTO, 2);
    crm_index *index = crm_index_create(&runtime);
    assert_ok(crm_index_build(index, &circles.discs));
    crm_index_destroy(index);
    crowd_free(&circles);
    return (double)book.peak / 30000;
}

TEST(memory_follows_the_count_and_not_the_space) {
    assert_below(bytes_a_circle(UNIFORM), 20);
    assert_below(bytes_a_circle(FAR_CLUMPS), 20);
    for (layout kind = UNIFORM; kind < EVERY_SCALE; kind++) {
        assert_below(bytes_a_circle(kind), 80);
    }
}

TEST(coincident_circles_are_refused_before_any_pair_is_kept) {
    crowd circles = crowd_make(UNIFORM, 200000, 1);
    for (size_t i = 0; i < circles.discs.count; i++) {
        circles.at[i] = vec_scale(circles.at[i], i % 2 ? 0 : 1e-4);
    }
    ledger book = {0};
    crm_runtime runtime = runtime_with(&book, CAROM_INDEX_AUTO, 1);
    carom_search search = crowd_search(&circles);
    carom_finder *finder = NULL;
    const carom_pair *pairs = NULL;
    int64_t count = 0;
    assert_ok(carom_finder_create(&finder, &runtime.asked));
    assert_int_equal(carom_finder_find(finder, &search, &pairs, &count), CAROM_ERROR_LIMIT);
    assert_below((double)book.peak, 80 * 200000);
    carom_finder_destroy(finder);
    crowd_free(&circles);
}

/* More pairs than a search keeps before it has counted them. */
TEST(a_flood_of_pairs_is_counted_and_then_kept_whole) {
    crowd circles = crowd_make(POINTS, 5200, 1);
    memset(circles.at, 0, circles.discs.count * sizeof *circles.at);
    ledger book = {0};
    crm_runtime runtime = runtime_with(&book, CAROM_INDEX_QUADTREE, 3);
    crm_pairs pairs = pairs_by(&runtime, &circles.discs);
    uint64_t sum = 0, count = circles.discs.count;
    for (size_t i = 0; i < pairs.count; i++) {
        sum += pairs.items[i].a + pairs.items[i].b;
    }
    assert_int_equal(pairs.count, count * (count - 1) / 2);
    assert_int_equal(sum, pairs.count * (count - 1));
    CRM_RELEASE(&runtime, pairs);
    crowd_free(&circles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_query_may_run_out_of_memory),
        cmocka_unit_test(a_search_repeated_allocates_nothing),
        cmocka_unit_test(memory_follows_the_count_and_not_the_space),
        cmocka_unit_test(coincident_circles_are_refused_before_any_pair_is_kept),
        cmocka_unit_test(a_flood_of_pairs_is_counted_and_then_kept_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
