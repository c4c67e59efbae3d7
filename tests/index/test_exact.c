/* Every index and SIMD level finds exactly what brute force does. */
#include "index/crowds.h"
#include "support/check.h"

#include <stdlib.h>

static void check_query(const crm_index *index, const crm_discs *discs, uint64_t *seed) {
    size_t near = random_bits(seed) % discs->count;
    double size = fabs(discs->r[near]) + discs->margin;
    double r = random_bits(seed) % 4 ? size : size * pow(10, random_between(seed, -2, 3));
    vec at = discs->at[near];
    if (discs->period.x == 0 && random_bits(seed) % 4 == 0) {
        r *= pow(10, random_between(seed, 0, 20));
        at.x -= r;
    }
    crm_u32s found = {0};
    assert_ok(crm_index_query(index, at, r, &found));
    uint8_t *times = calloc(discs->count + 1, 1);
    for (size_t i = 0; i < found.count; i++) {
        times[found.items[i]]++;
    }
    size_t wrong = 0;
    for (size_t id = 0; id < discs->count; id++) {
        wrong += times[id] != crowd_touches(discs, id, at, r, 0);
    }
    assert_int_equal(wrong, 0);
    free(times);
    free(found.items);
}

static void check_candidates(const crm_index *index, const crm_discs *discs) {
    size_t count = discs->count < CRM_INDEX_BATCH ? discs->count : CRM_INDEX_BATCH;
    size_t ends[CRM_INDEX_BATCH], wrong = 0;
    double r[CRM_INDEX_BATCH];
    for (size_t i = 0; i < count; i++) {
        r[i] = greater(discs->r[i], 0);
    }
    crm_u32s found = {0};
    assert_ok(crm_index_candidates(index, discs->at, r, count, &found, ends));
    for (size_t i = 0; i < count; i += 5) {
        uint8_t *times = calloc(discs->count + 1, 1);
        for (size_t k = i ? ends[i - 1] : 0; k < ends[i]; k++) {
            times[found.items[k]]++;
        }
        for (size_t id = 0; id < discs->count; id++) {
            wrong += times[id] > (discs->r[id] >= 0) ||
                     times[id] < crowd_touches(discs, id, discs->at[i], r[i], 0);
        }
        free(times);
    }
    assert_int_equal(wrong, 0);
    free(found.items);
}

/* One index serves every choice in turn, so nothing may linger from a build before. */
static void check_crowd(const crm_discs *discs, uint64_t seed) {
    crm_pairs want = crowd_pairs(discs), got = {0};
    crm_runtime runtime = runtime_of(CAROM_INDEX_AUTO, CAROM_SIMD_AUTO, 1);
    crm_index *index = crm_index_create(&runtime);
    for (int32_t simd = CAROM_SIMD_SCALAR; simd <= CAROM_SIMD_AVX2; simd++) {
        for (int32_t kind = CAROM_INDEX_AUTO; kind <= CAROM_INDEX_BRUTE; kind++) {
            runtime = runtime_of(kind, simd, 1);
            assert_ok(crm_index_build(index, discs));
            assert_ok(crm_index_pairs(index, want.count, &got));
            assert_same_pairs(&got, &want);
            if (want.count && simd == CAROM_SIMD_BASELINE) {
                assert_int_equal(crm_index_pairs(index, want.count - 1, &got), CAROM_ERROR_LIMIT);
            }
            check_candidates(index, discs);
            for (int query = 0; query < 6 && discs->count; query++) {
                check_query(index, discs, &seed);
            }
        }
    }
    crm_index_destroy(index);
    free(want.items);
    free(got.items);
}

static void check_layouts(uint64_t seeds, size_t least, size_t most, bool varied) {
    for (uint64_t round = 0; round < seeds * LAYOUTS; round++) {
        uint64_t seed = round + ((uint64_t)most << 32);
        size_t count = least + random_bits(&seed) % (most - least + 1);
        crowd circles = crowd_make((layout)(round % LAYOUTS), count, random_bits(&seed));
        if (varied) {
            crowd_vary(&circles, random_bits(&seed));
        }
        check_crowd(&circles.discs, seed);
        crowd_free(&circles);
    }
}

TEST(a_handful) {
    check_layouts(40, 0, 40, true);
}

TEST(plain_crowds) {
    check_layouts(1, 1500, 2500, false);
}

TEST(scaled_wrapped_and_thinned_crowds) {
    check_layouts(24, 41, 500, true);
}

/* Their squared distance vanishes, so by the rule they touch. */
TEST(points_too_near_to_square) {
    crowd circles = crowd_make(POINTS, 200, 1);
    for (size_t i = 0; i < 200; i++) {
        circles.at[i] = vec_scale(circles.at[i], 1e-163);
    }
    check_crowd(&circles.discs, 1);
    crowd_free(&circles);
}

/* Beside a radius of 1e20 the small circles' places are lost in rounding, and all touch it. */
TEST(a_giant_that_touches_only_by_rounding) {
    crowd circles = crowd_make(UNIFORM, 600, 2);
    circles.at[1] = (vec){0, -1e20};
    circles.r[1] = 1e20;
    assert_true(crowd_touches(&circles.discs, 1, (vec){0, 50}, 1, 0));
    check_crowd(&circles.discs, 2);
    crowd_free(&circles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handful),
        cmocka_unit_test(plain_crowds),
        cmocka_unit_test(scaled_wrapped_and_thinned_crowds),
        cmocka_unit_test(points_too_near_to_square),
        cmocka_unit_test(a_giant_that_touches_only_by_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
