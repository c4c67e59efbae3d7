#include "base/avx2.h"
#include "step/continuous/contacts/bodies.h"
#include "step/continuous/thresholds.h"

#ifdef __x86_64__
CRM_BEGIN_AVX2
#define SIMD_BYTES 32
#define BODIES crm_bodies_avx2
#include "step/continuous/contacts/bodies_kernel.h"
CRM_END_AVX2
#endif
