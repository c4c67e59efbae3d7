#define SIMD_BYTES 16
#define BODIES crm_bodies_baseline
#include "step/continuous/contacts/bodies_kernel.h"

/* A body's floats are a vector whatever the instruction set. */
void crm_bodies_scalar(const crm_body_pass *shared, size_t first, size_t end, crm_sums *sums) {
    crm_bodies_baseline(shared, first, end, sums);
}
