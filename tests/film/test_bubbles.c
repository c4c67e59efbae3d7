#include "solved.h"

/* The area and volume of a cap whose rim has radius 1 and meets its base at `angle`. */
static vec cap(double angle, bool planar) {
    double r = 1 / sin(angle), height = tan(angle / 2);
    if (planar) {
        return angle == 0 ? (vec){2, 0} : (vec){2 * angle * r, r * r * angle - r * cos(angle)};
    }
    return (vec){CRM_PI * (1 + height * height), CRM_PI * height * (3 + height * height) / 6};
}

TEST(one_bubble_is_round) {
    carom_shape_def def = def_of((double[]){4 * CRM_PI / 3 * 8}, 1, false);
    carom_cluster sphere = solved(&def);
    assert_near(sphere.area, 16 * CRM_PI, 1e-5);
    assert_near(sphere.films[0].radius, 2, 1e-6);
    def = def_of((double[]){9 * CRM_PI}, 1, true);
    assert_near(solved(&def).area, 6 * CRM_PI, 1e-6);
}

static void check_standard_double_bubble(double tilt, double rim, bool planar) {
    const double third = 2 * CRM_PI / 3;
    vec first = cap(third - tilt, planar), second = cap(third + tilt, planar),
        wall = cap(tilt, planar);
    double area = planar ? rim : rim * rim;
    double volumes[] = {(first.y + wall.y) * area * rim, (second.y - wall.y) * area * rim};
    if (greater(volumes[0], volumes[1]) > CAROM_MAX_VOLUME_RATIO * lesser(volumes[0], volumes[1])) {
        return;
    }
    carom_shape_def def = def_of(volumes, 2, planar);
    carom_cluster found = solved(&def);
    assert_near(found.area / ((first.x + second.x + wall.x) * area), 1, 1e-6);
    assert_near(found.films[0].radius * sin(third - tilt) / rim, 1, 2e-4);
    assert_near(found.films[1].radius * sin(third + tilt) / rim, 1, 2e-4);
    assert_near(rim / found.films[2].radius, fabs(sin(tilt)), 2e-4);
    assert_near(found.junctions[0].at.y / rim, 1, 2e-4);
}

TEST(two_make_the_standard_double_bubble_at_any_ratio_and_scale) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 80; trial++) {
        double tilt = CRM_PI / 3 * (1 - pow(10, random_between(&seed, -2.7, 0)));
        check_standard_double_bubble(trial & 2 ? tilt : -tilt,
                                     pow(10, random_between(&seed, -25, 25)), trial & 1);
    }
    check_standard_double_bubble(0, 1, false);
    check_standard_double_bubble(0, 1, true);
}

TEST(equal_bubbles_have_a_flat_wall) {
    carom_shape_def def = def_of((double[]){3, 3}, 2, false);
    assert_true(isinf(solved(&def).films[2].radius));
}

static void check_refused(const carom_shape_def *def, carom_status status, int64_t index) {
    carom_cluster cluster;
    carom_cluster_init(&cluster, sizeof cluster);
    assert_int_equal(carom_shaper_solve(shaper, def, &cluster), status);
    assert_int_equal(carom_shaper_error_index(shaper), index);
    assert_true(*carom_shaper_error(shaper));
    assert_null(cluster.films);
}

TEST(bad_volumes_are_refused_by_position) {
    double volumes[CAROM_MAX_PLANAR_CELLS + 1] = {1};
    carom_shape_def def = def_of(volumes, 2, false);
    const double bad[] = {0, -1, NAN, INFINITY, 1e101, 1e-101, 1e-7};
    for (int i = 0; i < 7; i++) {
        volumes[1] = bad[i];
        check_refused(&def, i < 4 ? CAROM_ERROR_ARGUMENT : CAROM_ERROR_LIMIT, 1);
    }
    def.count = 3;
    check_refused(&def, CAROM_ERROR_LIMIT, 2);
    def = def_of(volumes, CAROM_MAX_PLANAR_CELLS + 1, true);
    check_refused(&def, CAROM_ERROR_LIMIT, CAROM_MAX_PLANAR_CELLS);
    def.count = 0;
    check_refused(&def, CAROM_ERROR_ARGUMENT, CAROM_NONE);
    check_refused(NULL, CAROM_ERROR_ARGUMENT, CAROM_NONE);
}

TEST(a_search_cut_short_says_so_and_spares_the_last_result) {
    carom_shape_def def = def_of((double[]){1, 2, 3, 4}, 2, true);
    carom_cluster before = solved(&def);
    double radius = before.films[0].radius;
    def.max_iterations = 3;
    for (def.count = 2; def.count <= 4; def.count++) {
        check_refused(&def, CAROM_ERROR_NOT_CONVERGED, CAROM_NONE);
    }
    assert_true(before.films[0].radius == radius);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_bubble_is_round),
        cmocka_unit_test(two_make_the_standard_double_bubble_at_any_ratio_and_scale),
        cmocka_unit_test(equal_bubbles_have_a_flat_wall),
        cmocka_unit_test(bad_volumes_are_refused_by_position),
        cmocka_unit_test(a_search_cut_short_says_so_and_spares_the_last_result),
    };
    return cmocka_run_group_tests(tests, make_shaper, destroy_shaper);
}
