#include "world/sum.h"

#include "base/simd.h"
#include "base/vec.h"

#define BASE 0x100000000
/* The power of two that the lowest digit counts. */
#define LOWEST_POWER (-1074)
/* Larger terms would overflow as they were cut. */
#define LARGEST_CUT 0x1p900

_Static_assert(LANES_64 == 2, "the lanes are named one by one");

void crm_sum_add(crm_sum *sum, double term) {
    uint64_t bits = 0;
    memcpy(&bits, &term, sizeof bits);
    uint32_t exponent = (uint32_t)(bits >> 52) & 0x7ff;
    uint64_t mantissa = (bits & 0xfffffffffffffU) | (uint64_t)(exponent != 0) << 52;
    uint32_t place = exponent - (exponent != 0);
    uint64_t upper = mantissa >> (32 - place % 32);
    int64_t sign = bits >> 63 ? -1 : 1;
    int64_t *digits = &sum->digits[place / 32];
    digits[0] += sign * (uint32_t)(mantissa << place % 32);
    digits[1] += sign * (uint32_t)upper;
    digits[2] += sign * (uint32_t)(upper >> 32);
}

/* Adding a large power of two and taking it away again cuts a term into a head and a tail, and the
 * heads add up with no rounding (Rump, Ogita and Oishi, "Accurate floating-point summation", 2008).
 * Two cuts leave nothing of most terms. */
void crm_sum_add_block(crm_sum *sum, const double terms[CRM_SUM_BLOCK]) {
    f64s most = {0}, heads[2] = {{0}};
    for (int i = 0; i < CRM_SUM_BLOCK; i += LANES_64) {
        most = f64s_greater(most, f64s_abs(f64s_load(terms + i)));
    }
    double largest = greater(most[0], most[1]);
    for (int i = 0; largest > LARGEST_CUT && i < CRM_SUM_BLOCK; i++) {
        crm_sum_add(sum, terms[i]);
    }
    if (largest == 0 || largest > LARGEST_CUT) {
        return;
    }
    int exponent = 0;
    frexp(greater(largest, 1 / LARGEST_CUT), &exponent);
    double cut = ldexp(2 * CRM_SUM_BLOCK, exponent);
    const double cuts[2] = {cut, cut * (2 * CRM_SUM_BLOCK * 0x1p-53)};
    for (int i = 0; i < CRM_SUM_BLOCK; i += LANES_64) {
        f64s tail = f64s_load(terms + i);
        for (int k = 0; k < 2; k++) {
            f64s head = (cuts[k] + tail) - cuts[k];
            heads[k] += head;
            tail -= head;
        }
        if (f64s_at_most(f64s_abs(tail), (f64s){0}) != 3) {
            crm_sum_add(sum, tail[0]);
            crm_sum_add(sum, tail[1]);
        }
    }
    for (int k = 0; k < 2; k++) {
        crm_sum_add(sum, heads[k][0] + heads[k][1]);
    }
}

/* Writes sign * sum with every digit from 0 to BASE - 1, and returns -1 if that is negative. */
static int64_t carry_through(const crm_sum *sum, int64_t sign, uint32_t *digits) {
    int64_t carry = 0;
    for (int i = 0; i < CRM_SUM_DIGITS; i++) {
        int64_t value = sign * sum->digits[i] + carry;
        digits[i] = (uint32_t)value;
        carry = (value - digits[i]) / BASE;
    }
    return carry;
}

double crm_sum_total(const crm_sum *sum) {
    uint32_t digits[CRM_SUM_DIGITS];
    double sign = 1;
    if (carry_through(sum, 1, digits) < 0) {
        carry_through(sum, -1, digits);
        sign = -1;
    }
    double total = 0;
    for (int i = 0; i < CRM_SUM_DIGITS; i++) {
        total += digits[i] ? scalbn(digits[i], 32 * i + LOWEST_POWER) : 0;
    }
    return sign * total;
}
