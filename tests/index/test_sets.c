/* The finder in a periodic box, against a second set, and as clusters. */
#include "index/crowds.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

static carom_finder *finder_with(int32_t index, int32_t threads) {
    crm_runtime runtime = runtime_of(index, CAROM_SIMD_AUTO, threads);
    carom_finder *finder = NULL;
    assert_ok(carom_finder_create(&finder, &runtime.asked));
    return finder;
}

static void assert_found(carom_finder *finder, const carom_search *search, const crm_pairs *want) {
    const carom_pair *pairs = NULL;
    int64_t count = -1;
    assert_ok(carom_finder_find(finder, search, &pairs, &count));
    assert_int_equal(count, want->count);
    assert_true(!count || !memcmp(pairs, want->items, want->count * sizeof *pairs));
}

/* Places are sixteenths, so that tangent pairs abound and whole periods add without rounding. */
TEST(a_periodic_box_pairs_nearest_images_wherever_the_centres_lie) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        uint64_t state = seed;
        crowd circles = crowd_make(UNIFORM, 40 + 100 * seed, seed);
        vec period = {seed % 4 == 1 ? 0 : 96, seed % 4 == 2 ? 0 : 40};
        for (size_t i = 0; i < circles.discs.count; i++) {
            circles.at[i] = (vec){floor(random_between(&state, 0, 16 * 96)) / 16,
                                  floor(random_between(&state, 0, 16 * 40)) / 16};
            circles.r[i] = floor(random_between(&state, 0, i % 500 ? 16 : 900)) / 16;
        }
        circles.discs.period = period;
        crm_pairs want = crowd_pairs(&circles.discs);
        carom_search search = crowd_search(&circles);
        search.period = period;
        carom_finder *finder = finder_with(CAROM_INDEX_GRID + (int32_t)(seed % 3), 1);
        assert_found(finder, &search, &want);
        for (size_t i = 0; i < circles.discs.count; i++) {
            circles.at[i].x += period.x * floor(random_between(&state, -9, 9));
            circles.at[i].y += period.y * floor(random_between(&state, -9, 9));
        }
        assert_found(finder, &search, &want);
        carom_finder_destroy(finder);
        free(want.items);
        crowd_free(&circles);
    }
}

static crm_pairs pairs_across(const crowd *ours, const crowd *theirs, double margin) {
    crm_pairs want = {
        .items = malloc((ours->discs.count * theirs->discs.count + 1) * sizeof(carom_pair))};
    assert_non_null(want.items);
    for (uint32_t a = 0; a < ours->discs.count; a++) {
        for (uint32_t b = 0; b < theirs->discs.count; b++) {
            if (crowd_touches(&theirs->discs, b, ours->at[a], ours->r[a], margin)) {
                want.items[want.count++] = (carom_pair){a, b};
            }
        }
    }
    return want;
}

TEST(two_sets_give_only_the_pairs_across) {
    for (uint64_t seed = 0; seed < 4 * LAYOUTS; seed++) {
        crowd ours = crowd_make((layout)(seed % LAYOUTS), seed % 7 ? 60 * (seed % 7) : 2100, seed);
        crowd theirs =
            crowd_make((layout)((seed + seed / LAYOUTS) % LAYOUTS), 150 * (seed % 5), seed + 1);
        carom_search search = crowd_search(&ours);
        search.margin = (double)(seed % 2) * 0.3;
        search.against_count = (int64_t)theirs.discs.count;
        search.against_at = (const double *)theirs.at;
        search.against_r = theirs.r;
        crm_pairs want = pairs_across(&ours, &theirs, search.margin);
        for (int32_t index = CAROM_INDEX_GRID; index <= CAROM_INDEX_BRUTE; index++) {
            carom_finder *finder = finder_with(index, 2);
            search.max_pairs = (int64_t)want.count;
            assert_found(finder, &search, &want);
            search.max_pairs--;
            assert_int_equal(
                carom_finder_find(finder, &search, &(const carom_pair *){0}, &(int64_t){0}),
                want.count ? CAROM_ERROR_LIMIT : CAROM_ERROR_ARGUMENT);
            carom_finder_destroy(finder);
        }
        free(want.items);
        crowd_free(&ours);
        crowd_free(&theirs);
    }
}

/* Each circle gets the lowest position that it can reach. */
static void flood(const crm_pairs *pairs, uint32_t *firsts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        firsts[i] = i;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < pairs->count; i++) {
            uint32_t *a = &firsts[pairs->items[i].a], *b = &firsts[pairs->items[i].b];
            changed |= *a != *b;
            *a = *b = *a < *b ? *a : *b;
        }
    }
}

TEST(clusters_are_numbered_by_their_first_circle) {
    enum {
        COUNT = 900
    };
    carom_finder *finder = finder_with(CAROM_INDEX_AUTO, 1);
    for (layout kind = 0; kind < LAYOUTS; kind++) {
        crowd circles = crowd_make(kind, COUNT, kind);
        carom_search search = crowd_search(&circles);
        crm_pairs pairs = crowd_pairs(&circles.discs);
        uint32_t firsts[COUNT], tallies[COUNT] = {0}, next = 0;
        flood(&pairs, firsts, COUNT);
        const uint32_t *clusters = NULL, *sizes = NULL;
        int64_t count = 0;
        assert_ok(carom_finder_clusters(finder, &search, &clusters, &sizes, &count));
        for (uint32_t i = 0; i < COUNT; i++) {
            assert_int_equal(clusters[i], firsts[i] == i ? next++ : clusters[firsts[i]]);
            tallies[clusters[i]]++;
        }
        assert_int_equal(count, next);
        assert_memory_equal(sizes, tallies, next * sizeof *sizes);
        free(pairs.items);
        crowd_free(&circles);
    }
    carom_finder_destroy(finder);
}

TEST(a_bad_period_or_second_set_is_refused) {
    carom_finder *finder = finder_with(CAROM_INDEX_AUTO, 1);
    const double at[] = {0, 0, 1, NAN}, r[] = {1, 1};
    const carom_pair *pairs = NULL;
    const uint32_t *numbers = NULL;
    int64_t count = 0;
    CAROM_DECLARE(carom_search, search);
    search.period.y = -1;
    assert_int_equal(carom_finder_find(finder, &search, &pairs, &count), CAROM_ERROR_ARGUMENT);
    assert_non_null(strstr(carom_finder_error(finder), "period"));
    search.period.y = 0;
    search.against_count = 2;
    search.against_at = at;
    search.against_r = r;
    assert_int_equal(carom_finder_find(finder, &search, &pairs, &count), CAROM_ERROR_ARGUMENT);
    assert_non_null(strstr(carom_finder_error(finder), "second set"));
    assert_int_equal(carom_finder_error_index(finder), 1);
    search.against_count = 1;
    assert_int_equal(carom_finder_clusters(finder, &search, &numbers, &numbers, &count),
                     CAROM_ERROR_ARGUMENT);
    carom_finder_destroy(finder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_periodic_box_pairs_nearest_images_wherever_the_centres_lie),
        cmocka_unit_test(two_sets_give_only_the_pairs_across),
        cmocka_unit_test(clusters_are_numbered_by_their_first_circle),
        cmocka_unit_test(a_bad_period_or_second_set_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
