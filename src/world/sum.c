#include "world/sum.h"

#include <math.h>

#define BASE 0x100000000
/* The power of two that the lowest digit counts. */
#define LOWEST_POWER (-1074)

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
