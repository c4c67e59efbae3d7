/* The portable functions against libm. */
#include "base/maths.h"
#include "support/check.h"

static double ulp(double x) {
    return nextafter(fabs(x), INFINITY) - fabs(x);
}

static double any_magnitude(uint64_t *seed, int least, int most) {
    double x = ldexp(random_between(seed, 1, 2), (int)random_between(seed, least, most));
    return random_bits(seed) & 1 ? x : -x;
}

TEST(cube_roots_of_perfect_cubes_are_exact) {
    for (int whole = -200000; whole <= 200000; whole++) {
        double root = ldexp(whole, whole % 300);
        assert_near(crm_cbrt(root * root * root), root, 0);
    }
}

TEST(cube_roots_are_within_an_ulp_and_never_fall) {
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        double x = any_magnitude(&seed, -1074, 1024);
        double want = (double)cbrtl(x);
        assert_near(crm_cbrt(x), want, ulp(want));
        assert_true(crm_cbrt(nextafter(x, INFINITY)) >= crm_cbrt(x));
    }
    assert_true(isinf(crm_cbrt(INFINITY)) && isnan(crm_cbrt(NAN)));
}

TEST(exp_is_within_an_ulp) {
    uint64_t seed = 2;
    for (int i = 0; i < 100000; i++) {
        double x = i % 2 ? random_between(&seed, -745, 709) : any_magnitude(&seed, -60, 3);
        assert_near(crm_exp(x), exp(x), ulp(exp(x)));
    }
    assert_true(crm_exp(0) == 1 && crm_exp(-1e300) == 0 && isinf(crm_exp(1e300)));
}

TEST(turns_are_right_for_any_finite_angle) {
#ifdef __MINGW32__
    skip(); /* its own sine and cosine are the x87's, which are wrong for large angles */
#endif
    uint64_t seed = 3;
    for (int i = 0; i < 200000; i++) {
        double angle = any_magnitude(&seed, -30, i % 2 ? 24 : 1024);
        vec turn = crm_turn(angle);
        assert_near(turn.x, cos(angle), 3 * ulp(cos(angle)));
        assert_near(turn.y, sin(angle), 3 * ulp(sin(angle)));
    }
    assert_true(crm_turn(0).x == 1 && crm_turn(0).y == 0 && !signbit(crm_turn(0).y));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cube_roots_of_perfect_cubes_are_exact),
        cmocka_unit_test(cube_roots_are_within_an_ulp_and_never_fall),
        cmocka_unit_test(exp_is_within_an_ulp),
        cmocka_unit_test(turns_are_right_for_any_finite_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
