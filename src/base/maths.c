#include "base/maths.h"

#include <string.h>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Compile Carom with the floating-point flags of cmake/CaromTargets.cmake, after your own."
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
/* ln 2 in two parts. The first is short, so that its multiples are exact. */
#define LN2_HIGH 0x1.62e42fee00000p-1
#define LN2_LOW 0x1.a39ef35793c76p-33

enum {
    FRACTION_BITS = 52,
    EXPONENT_BIAS = 1023
};

static const uint64_t fraction_mask = (UINT64_C(1) << FRACTION_BITS) - 1;

static uint64_t bits_of(double x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static double from_bits(uint64_t bits) {
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static double power_of_two(int exponent) {
    return from_bits((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

/* The highest power's coefficient comes first. */
static double polynomial(const double *coefficients, size_t count, double x) {
    double sum = coefficients[0];
    for (size_t i = 1; i < count; i++) {
        sum = sum * x + coefficients[i];
    }
    return sum;
}

/* The binomial series of cbrt(1 + u) - 1, grouped so that its terms need not wait for each other.
 */
static double cube_root_rise(double u) {
    double square = u * u;
    double low = 1.0 / 3 - u * (1.0 / 9);
    double high = (5.0 / 81 - u * (10.0 / 243)) + square * (22.0 / 729);
    return u * (low + square * high);
}

/* A guess of 17 bits has an exact cube, so what it lacks is known exactly, and the only error that
 * matters is the rounding of the last addition. That also keeps the function monotonic. */
static double cube_root_of_normal(double x) {
    static const double middles[3] = {1.14471424255333, 1.44224957030741, 1.81712059283214};
    uint64_t bits = bits_of(x);
    unsigned biased = (unsigned)(bits >> FRACTION_BITS);
    unsigned spare = biased % 3; /* the bias is a multiple of 3 */
    double mantissa = from_bits((bits & fraction_mask) | bits_of(1));
    double guess = middles[spare] + middles[spare] * cube_root_rise(mantissa * (2.0 / 3) - 1);
    guess = from_bits(bits_of(guess) >> 36 << 36);
    double cube = guess * guess * guess;
    double lack = mantissa * (double)(1U << spare) - cube;
    double root = guess + guess * cube_root_rise(lack / cube);
    return root * power_of_two((int)(biased / 3) - EXPONENT_BIAS / 3);
}

double crm_cbrt(double x) {
    double size = fabs(x);
    if (!(size > 0 && size < INFINITY)) {
        return x;
    }
    double root =
        size < 0x1p-1022 ? cube_root_of_normal(size * 0x1p54) * 0x1p-18 : cube_root_of_normal(size);
    return x < 0 ? -root : root;
}

double crm_exp(double x) {
    static const double series[] = {
        1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320,
        1.0 / 5040,       1.0 / 720,       1.0 / 120,      1.0 / 24,      1.0 / 6,      1.0 / 2};
    if (isnan(x)) {
        return x;
    }
    x = clamp(x, -750, 710);
    double doublings = rint(x * 1.4426950408889634);
    double rest = (x - doublings * LN2_HIGH) - doublings * LN2_LOW;
    double value = 1 + (rest + rest * rest * polynomial(series, COUNT_OF(series), rest));
    int half = (int)doublings / 2;
    return value * power_of_two(half) * power_of_two((int)doublings - half);
}

/* With x = 2^k m, and s = (m - 1) / (m + 1): k ln 2 + 2 atanh(s). */
double crm_log(double x) {
    static const double series[] = {2.0 / 21, 2.0 / 19, 2.0 / 17, 2.0 / 15, 2.0 / 13,
                                    2.0 / 11, 2.0 / 9,  2.0 / 7,  2.0 / 5,  2.0 / 3};
    if (!(x > 0 && x < INFINITY)) {
        return x == 0 ? -INFINITY : x < 0 ? NAN : x;
    }
    int raised = x < 0x1p-1022 ? 54 : 0;
    uint64_t bits = bits_of(x * power_of_two(raised));
    double doublings = (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS - raised;
    double mantissa = from_bits((bits & fraction_mask) | bits_of(1));
    if (mantissa > 1.4142135623730951) {
        mantissa *= 0.5;
        doublings++;
    }
    double s = (mantissa - 1) / (mantissa + 1);
    double rest = 2 * s + s * (s * s) * polynomial(series, COUNT_OF(series), s * s);
    return doublings * LN2_HIGH + (rest + doublings * LN2_LOW);
}

/* An angle as whole quarter turns and a rest of at most about an eighth of a turn. */
typedef struct reduced {
    uint32_t quarters;
    double rest;
} reduced;

/* pi / 2 in three parts. Multiples of the first two are exact up to 2^20 quarter turns. */
static reduced reduce_modest(double angle) {
    double quarters = rint(angle * (2 / CRM_PI));
    double rest = angle - quarters * 0x1.921fb54400000p+0;
    rest = (rest - quarters * 0x1.0b4611a600000p-34) - quarters * 0x1.3198a2e037073p-69;
    return (reduced){(uint32_t)quarters, rest};
}

/* 32 bits of 2 / pi, from this many places after the point. */
static uint64_t two_over_pi_from(int place) {
    /* The two leading words lie before the point. */
    static const uint32_t words[] = {
        0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599,
        0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c,
        0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639,
        0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f,
        0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7,
        0x8a5292ea, 0x6bfb5fb1};
    unsigned first = (unsigned)(place + 64);
    uint64_t both = (uint64_t)words[first / 32] << 32 | words[first / 32 + 1];
    return (uint32_t)(both >> (32 - first % 32));
}

/* Multiplies by 2 / pi in integers, leaving out the bits that only add whole turns. */
static reduced reduce_huge(double angle) {
    uint64_t bits = bits_of(angle);
    uint64_t mantissa = (bits & fraction_mask) | (fraction_mask + 1);
    int exponent = (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS - FRACTION_BITS;
    uint32_t product[4] = {0}; /* in turns, the lowest word first */
    for (int half = 0; half < 2; half++) {
        uint64_t factor = (uint32_t)(mantissa >> 32 * half);
        uint64_t carry = 0;
        for (int word = 0; word + half < 4; word++) {
            carry += factor * two_over_pi_from(exponent + 94 - 32 * word) + product[word + half];
            product[word + half] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    uint64_t turns = (uint64_t)product[3] << 32 | product[2];
    uint64_t quarters = (turns + (UINT64_C(1) << 61)) >> 62;
    double rest = (double)(int64_t)(turns - (quarters << 62)) + product[1] * 0x1p-32;
    return (reduced){(uint32_t)quarters, rest * (0x1p-63 * CRM_PI)};
}

vec crm_turn(double angle) {
    static const double sine[] = {
        1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800,
        1.0 / 362880,          -1.0 / 5040,          1.0 / 120,        -1.0 / 6};
    static const double cosine[] = {
        1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800,
        1.0 / 40320,          -1.0 / 720,         1.0 / 24};
    double size = fabs(angle);
    if (!(size < INFINITY)) {
        return (vec){NAN, NAN};
    }
    reduced part = size < 0x1p20 ? reduce_modest(size) : reduce_huge(size);
    double square = part.rest * part.rest;
    vec turn = {1 - (0.5 * square - square * square * polynomial(cosine, COUNT_OF(cosine), square)),
                part.rest + part.rest * square * polynomial(sine, COUNT_OF(sine), square)};
    if (part.quarters & 1) {
        turn = vec_left(turn);
    }
    if (part.quarters & 2) {
        turn = vec_scale(turn, -1);
    }
    return (vec){turn.x, angle < 0 ? -turn.y : turn.y};
}
