/* Sums of doubles that round only at the end, so that the order of the terms cannot matter. */
#ifndef CRM_WORLD_SUM_H
#define CRM_WORLD_SUM_H

#include <stdint.h>

#define CRM_SUM_DIGITS 68

/* One fixed-point number as wide as all doubles, in digits of 32 bits. Each has room for the
 * carries of 2^30 terms. All zeros is 0. */
typedef struct crm_sum {
    int64_t digits[CRM_SUM_DIGITS];
} crm_sum;

enum {
    CRM_SUM_BLOCK = 128
};

void crm_sum_add(crm_sum *sum, double term);
/* The same for each of these, but faster. */
void crm_sum_add_block(crm_sum *sum, const double terms[CRM_SUM_BLOCK]);
double crm_sum_total(const crm_sum *sum);

#endif
