/* The public finder: its order, its refusals and its cells. */
#include "base/sort.h"
#include "index/crowds.h"
#include "index/pair_sort.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

static carom_finder *finder_with(int32_t index) {
    crm_runtime runtime = runtime_of(index, CAROM_SIMD_AUTO, 1);
    carom_finder *finder = NULL;
    assert_ok(carom_finder_create(&finder, &runtime.asked));
    return finder;
}

TEST(pairs_come_in_order) {
    carom_finder *finder = finder_with(CAROM_INDEX_AUTO);
    for (size_t count = 0; count < 6000; count = 2 * count + 1) {
        crowd circles = crowd_make(GIANTS, count, count);
        carom_search search = crowd_search(&circles);
        search.margin = circles.discs.margin = 0.25;
        crm_pairs want = crowd_pairs(&circles.discs);
        const carom_pair *pairs = NULL;
        int64_t found = -1;
        assert_ok(carom_finder_find(finder, &search, &pairs, &found));
        assert_int_equal(found, want.count);
        assert_true(!found || !memcmp(pairs, want.items, want.count * sizeof *pairs));
        free(want.items);
        crowd_free(&circles);
    }
    carom_finder_destroy(finder);
}

/* Keys that share their high digits take the sort through all its levels. */
TEST(the_sort_orders_any_spread_of_keys) {
    enum {
        MOST = 40000
    };
    static carom_pair pairs[MOST];
    static uint64_t want[MOST];
    crm_runtime runtime = runtime_of(CAROM_INDEX_AUTO, CAROM_SIMD_AUTO, 2);
    crm_pair_sorter sorter = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        uint64_t state = seed;
        size_t count = MOST >> seed % 10, bound = seed % 4 ? 100000000 : 7;
        for (size_t i = 0; i < count; i++) {
            uint64_t a = random_bits(&state) % bound >> (seed % 3 ? random_bits(&state) % 40 : 0);
            uint64_t b = random_bits(&state) % bound >> seed % 5 * 5;
            pairs[i] = (carom_pair){(uint32_t)a, (uint32_t)b};
            want[i] = a << 32 | b;
        }
        crm_sort_keys(want, count);
        assert_true(crm_sort_pairs(&runtime, &sorter, &(crm_pairs){pairs, count, MOST}, bound));
        for (size_t i = 0; i < count; i++) {
            assert_true(((uint64_t)pairs[i].a << 32 | pairs[i].b) == want[i]);
        }
    }
    crm_pair_sorter_release(&runtime, &sorter);
}

/* Lone pairs on a lattice, each a hair apart or a hair into each other. Returns how many touch. */
static int64_t lay_hairs(vec *at, double *r, int across, double scale, double margin) {
    uint64_t seed = (uint64_t)across;
    int64_t touching = 0;
    for (int i = 0; i < 2 * across * across; i += 2) {
        int row = i / 2 / across;
        r[i] = scale * random_between(&seed, 0, 1);
        r[i + 1] = scale * random_between(&seed, 0, 1);
        double reach = r[i] + r[i + 1] + margin;
        double hair = pow(10, random_between(&seed, -12, -1)) * (random_bits(&seed) % 2 ? 1 : -1);
        double angle = random_between(&seed, 0, 7);
        at[i] = vec_scale((vec){i / 2 % across, row}, 8 * scale);
        at[i + 1] = vec_step(at[i], (vec){cos(angle), sin(angle)}, reach * (1 + hair));
        vec offset = vec_sub(at[i], at[i + 1]);
        touching += vec_dot(offset, offset) <= reach * reach;
    }
    return touching;
}

TEST(the_grid_is_never_sure_of_a_pair_that_misses_by_a_hair) {
    static vec at[2 * 300 * 300];
    static double r[2 * 300 * 300];
    carom_finder *finder = finder_with(CAROM_INDEX_GRID);
    for (int across = 300; across > 10; across = across * 2 / 3) {
        double scale = pow(10, across % 7 - 3);
        carom_search search;
        carom_search_init(&search, sizeof search);
        search.count = 2 * (int64_t)across * across;
        search.at = &at->x;
        search.r = r;
        search.margin = across % 2 * 0.3 * scale;
        int64_t touching = lay_hairs(at, r, across, scale, search.margin);
        const carom_pair *pairs = NULL;
        int64_t found = -1;
        assert_ok(carom_finder_find(finder, &search, &pairs, &found));
        assert_int_equal(found, touching);
    }
    carom_finder_destroy(finder);
}

static void assert_refused(carom_search search, carom_status status, const char *word,
                           int64_t circle) {
    carom_finder *finder = finder_with(CAROM_INDEX_AUTO);
    const carom_pair *pairs = NULL;
    int64_t count = 7;
    assert_int_equal(carom_finder_find(finder, &search, &pairs, &count), status);
    assert_int_equal(count, 7);
    assert_non_null(strstr(carom_finder_error(finder), word));
    assert_int_equal(carom_finder_error_index(finder), circle);
    carom_finder_destroy(finder);
}

TEST(a_bad_circle_is_named) {
    const double bad[] = {NAN, INFINITY, -INFINITY, 1.1e30, -1.1e30};
    for (int i = 0; i < 11; i++) {
        crowd circles = crowd_make(UNIFORM, 11, 1);
        circles.r[i] = i % 2 ? bad[i % 5] : -1e-300;
        assert_refused(crowd_search(&circles), CAROM_ERROR_ARGUMENT, "radius", i);
        circles.r[i] = CAROM_MAX_MAGNITUDE;
        *(i % 2 ? &circles.at[i].x : &circles.at[i].y) = bad[i % 5];
        assert_refused(crowd_search(&circles), CAROM_ERROR_ARGUMENT, "x and y", i);
        crowd_free(&circles);
    }
}

TEST(a_bad_search_is_refused) {
    crowd circles = crowd_make(DENSE, 100, 1);
    const carom_search sound = crowd_search(&circles);
    carom_search search = sound;
    search.count = -1;
    assert_refused(search, CAROM_ERROR_ARGUMENT, "count", CAROM_NONE);
    search.count = CAROM_MAX_CIRCLES + 1;
    assert_refused(search, CAROM_ERROR_LIMIT, "100 million", CAROM_NONE);
    search = sound;
    search.max_pairs = 3;
    assert_refused(search, CAROM_ERROR_LIMIT, "max_pairs", CAROM_NONE);
    search.margin = -1;
    assert_refused(search, CAROM_ERROR_ARGUMENT, "margin", CAROM_NONE);
    search.r = NULL;
    assert_refused(search, CAROM_ERROR_ARGUMENT, "NULL", CAROM_NONE);
    search.size = 0;
    assert_refused(search, CAROM_ERROR_ARGUMENT, "carom_search_init", CAROM_NONE);
    assert_int_equal(carom_finder_find(NULL, &sound, NULL, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_finder_create(NULL, NULL), CAROM_ERROR_ARGUMENT);
    crowd_free(&circles);
}

static int64_t centres_in(const crowd *circles, carom_cell cell) {
    crm_box box = box_grow((crm_box){cell.min, cell.max}, 1e-3);
    int64_t count = 0;
    for (size_t i = 0; i < circles->discs.count; i++) {
        count += box_meets(box, box_around(circles->at[i], 0));
    }
    return count;
}

TEST(cells_hold_every_circle_where_it_lies) {
    const layout layouts[] = {UNIFORM, FAR_CLUMPS, GIANTS, UPRIGHT};
    for (int i = 0; i < 12; i++) {
        int32_t index = CAROM_INDEX_GRID + i % 3;
        carom_finder *finder = finder_with(index);
        crowd circles = crowd_make(layouts[i / 3], 800, 1);
        carom_search search = crowd_search(&circles);
        const carom_cell *cells = NULL;
        int64_t count = 0, held = 0;
        assert_ok(carom_finder_cells(finder, &search, &cells, &count));
        assert_true(index == CAROM_INDEX_BRUTE ? count == 1 : count >= 25);
        for (int64_t k = 0; k < count; k++) {
            assert_in_range(cells[k].circles, 1, centres_in(&circles, cells[k]));
            held += cells[k].circles;
        }
        assert_int_equal(held, 800);
        crowd_free(&circles);
        carom_finder_destroy(finder);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_come_in_order),
        cmocka_unit_test(the_sort_orders_any_spread_of_keys),
        cmocka_unit_test(the_grid_is_never_sure_of_a_pair_that_misses_by_a_hair),
        cmocka_unit_test(a_bad_circle_is_named),
        cmocka_unit_test(a_bad_search_is_refused),
        cmocka_unit_test(cells_hold_every_circle_where_it_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
