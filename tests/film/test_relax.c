#include <carom/film.h>

#include "base/maths.h"
#include "support/check.h"

enum {
    MOST_FRAMES = 120
};

static carom_vec outlines[MOST_FRAMES * CAROM_RELAX_MAX_POINTS];
static double areas[MOST_FRAMES];

static void measure(const vec *outline, int points, double *area, double *volume) {
    *area = *volume = 0;
    for (int i = 1; i < points; i++) {
        vec a = outline[i - 1], b = outline[i];
        *area += CRM_PI * (a.y + b.y) * vec_length(vec_sub(b, a));
        *volume += CRM_PI / 3 * (b.x - a.x) * (a.y * a.y + a.y * b.y + b.y * b.y);
    }
}

static void check_relaxation(double r_a, double r_b, int frames, int points) {
    assert_ok(carom_relax_pair(r_a, r_b, frames, points, outlines, areas));
    double r = cbrt(r_a * r_a * r_a + r_b * r_b * r_b), before = INFINITY;
    for (int frame = 0; frame < frames; frame++) {
        const vec *outline = outlines + frame * points;
        double area, volume;
        measure(outline, points, &area, &volume);
        assert_near(volume / (4 * CRM_PI / 3 * r * r * r), 1, 1e-12);
        assert_near(areas[frame] / area, 1, 1e-12);
        assert_true(area < before);
        before = area;
        assert_true(outline[0].y == 0 && outline[points - 1].y == 0);
        for (int i = 1; i + 1 < points; i++) {
            assert_true(outline[i].y > 0);
        }
    }
    for (int i = 0; i < points; i++) {
        assert_near(vec_length(outlines[(frames - 1) * points + i]) / r, 1, 0.015);
    }
}

TEST(volume_is_kept_and_area_falls_until_round) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        double r = pow(10, random_between(&seed, -20, 20));
        double ratio = pow(CAROM_RELAX_MAX_RATIO, random_between(&seed, -1, 1));
        check_relaxation(
            r, r * ratio, (int)random_between(&seed, 2, MOST_FRAMES),
            (int)random_between(&seed, CAROM_RELAX_MIN_POINTS, CAROM_RELAX_MAX_POINTS));
    }
    check_relaxation(1, 1, MOST_FRAMES, CAROM_RELAX_MIN_POINTS);
    check_relaxation(1, CAROM_RELAX_MAX_RATIO, 2, CAROM_RELAX_MAX_POINTS);
}

TEST(the_first_frame_is_the_two_spheres) {
    enum {
        POINTS = 128
    };
    assert_ok(carom_relax_pair(2, 1, 2, POINTS, outlines, areas));
    assert_near(outlines[0].x, -2 - 1.0 / 3, 0.02);
    assert_near(outlines[POINTS - 1].x, 4 - 1.0 / 3, 0.06);
    assert_near(areas[0], 20 * CRM_PI, 0.5);
}

TEST(bad_arguments_are_refused) {
    assert_int_equal(carom_relax_pair(0, 1, 8, 40, outlines, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_relax_pair(1, NAN, 8, 40, outlines, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_relax_pair(1, 1, 1, 40, outlines, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_relax_pair(1, 1, 8, 40, NULL, NULL), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_relax_pair(1, 1, 8, 257, outlines, NULL), CAROM_ERROR_LIMIT);
    assert_int_equal(carom_relax_pair(1, 101, 8, 40, outlines, NULL), CAROM_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(volume_is_kept_and_area_falls_until_round),
        cmocka_unit_test(the_first_frame_is_the_two_spheres),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
