/* Sums of doubles that round only at the end, so that the order of the terms cannot matter. */
#ifndef CRM_WORLD_SUM_H
#define CRM_WORLD_SUM_H

#include <stdint.h>
#include <string.h>

#define CRM_SUM_DIGITS 68

/* One fixed-point number as wide as all doubles, in digits of 32 bits. Each has room for the
 * carries of 2^30 terms. All zeros is 0. */
typedef struct crm_sum {
    int64_t digits[CRM_SUM_DIGITS];
} crm_sum;

static inline void crm_sum_add(crm_sum *sum, double term) {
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

double crm_sum_total(const crm_sum *sum);

#endif
