/* The inner loop of a discrete step, once for each instruction set. All give the same bits. */
#ifndef CRM_STEP_DISCRETE_INTEGRATE_H
#define CRM_STEP_DISCRETE_INTEGRATE_H

#include "base/vec.h"

enum {
    CRM_INTEGRATE_BLOCK = 8 /* circles */
};

typedef struct crm_integration {
    vec *at;
    const vec *v;
    double dt;
    double low[4], high[4]; /* x, y, x, y of the box in which no side matters */
} crm_integration;

/* Adds v * dt to whole blocks of centres, and returns the slot at which it stopped: before a block
 * in which a centre would leave the box, or subtracting v * dt would not give back the same bits.
 */
typedef size_t crm_integrate_kernel(const crm_integration *integration, size_t slot, size_t end);

crm_integrate_kernel crm_integrate_scalar, crm_integrate_baseline, crm_integrate_avx2;

#endif
