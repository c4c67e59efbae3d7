#include "film/arc.h"
#include "solved.h"

static carom_shape_def equal_cells(int count, double effort) {
    static double ones[CAROM_MAX_PLANAR_CELLS];
    for (int i = 0; i < count; i++) {
        ones[i] = 1;
    }
    carom_shape_def def = def_of(ones, count, true);
    def.effort = effort;
    return def;
}

TEST(three_equal_cells_are_half_circles_on_a_star) {
    carom_shape_def def = equal_cells(3, 1);
    double spoke = sqrt(1 / (sqrt(3) / 4 + 3 * CRM_PI / 8));
    assert_near(solved(&def).area, 3 * spoke * (1 + sqrt(3) * CRM_PI / 2), 1e-7);
}

TEST(equal_cells_reach_the_shortest_lengths_known) {
    const int counts[] = {4, 5, 6, 7, 19};
    const double lengths[] = {11.187802, 13.558108, 15.776751, 17.928231, 43.539040};
    for (int i = 0; i < 5; i++) {
        carom_shape_def def = equal_cells(counts[i], 0.3);
        assert_near(solved(&def).area, lengths[i], 1e-5);
    }
}

TEST(cells_of_any_areas_end_in_equilibrium) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 24; trial++) {
        double areas[CAROM_MAX_PLANAR_CELLS], spread = trial % 4 * 2,
                                              least = random_between(&seed, -60, 60);
        int count = trial < 2 ? CAROM_MAX_PLANAR_CELLS : (int)random_between(&seed, 3, 16);
        for (int i = 0; i < count; i++) {
            double share = random_between(&seed, 0, 1);
            areas[i] = pow(10, least + spread * (trial % 3 ? share : share > 0.8));
        }
        carom_shape_def def = def_of(areas, count, true);
        def.effort = 0.01;
        solved(&def);
    }
}

TEST(the_result_does_not_depend_on_the_threads) {
    carom_shape_def def = def_of((double[]){5, 1, 2, 9, 3, 3, 7, 1}, 8, true);
    def.effort = 0.2;
    carom_cluster one = solved(&def);
    def.threads = 3;
    carom_cluster three = solved(&def);
    assert_true(one.area == three.area);
    assert_int_equal(one.arrangements, three.arrangements);
}

typedef struct seen {
    double grown, last, end_at;
    int calls;
} seen;

static int32_t watch(void *context, const carom_cluster *best, double done) {
    seen *s = context;
    if (done == 0) {
        s->grown = best->area;
    } else {
        assert_true(best->area <= s->last);
    }
    s->last = best->area;
    s->calls++;
    return done >= s->end_at;
}

TEST(the_search_improves_on_its_start_and_can_be_ended) {
    carom_shape_def def = def_of((double[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, 12, true);
    seen whole = {.end_at = 2}, none = {0};
    def.effort = 0.2;
    def.watch = watch;
    def.watch_context = &whole;
    assert_true(solved(&def).area == whole.last);
    assert_below(whole.last, whole.grown - 0.01);
    def.watch_context = &none;
    assert_true(solved(&def).area == whole.grown);
    assert_int_equal(none.calls, 1);
}

TEST(arcs_cross_only_where_both_are) {
    const vec floor[] = {{-1, 0}, {1, 0}}, above[] = {{-1, 1}, {1, 1}},
              post[] = {{0, -1}, {0, 0.5}};
    assert_false(crm_arcs_cross(floor, 0, above, 0));
    assert_false(crm_arcs_cross(floor, 0, above, 0.9));
    assert_true(crm_arcs_cross(floor, 0, above, 1.1));
    assert_true(crm_arcs_cross(floor, -0.6, above, 0.6));
    assert_true(crm_arcs_cross(floor, 0, post, 0));
    assert_false(crm_arcs_cross(floor, 3, post, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_equal_cells_are_half_circles_on_a_star),
        cmocka_unit_test(equal_cells_reach_the_shortest_lengths_known),
        cmocka_unit_test(cells_of_any_areas_end_in_equilibrium),
        cmocka_unit_test(the_result_does_not_depend_on_the_threads),
        cmocka_unit_test(the_search_improves_on_its_start_and_can_be_ended),
        cmocka_unit_test(arcs_cross_only_where_both_are),
    };
    return cmocka_run_group_tests(tests, make_shaper, destroy_shaper);
}
