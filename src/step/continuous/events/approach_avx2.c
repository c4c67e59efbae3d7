#include "base/avx2.h"
#include "step/continuous/events/approach.h"

#ifdef __x86_64__
CRM_BEGIN_AVX2
#define SIMD_BYTES 32
#define APPROACH crm_approach_avx2
#include "step/continuous/events/approach_kernel.h"
CRM_END_AVX2
#endif
