#include "base/avx2.h"
#include "step/continuous/reach.h"

#ifdef __x86_64__
CRM_BEGIN_AVX2
#define SIMD_BYTES 32
#define REACH crm_reach_avx2
#include "step/continuous/reach_kernel.h"
CRM_END_AVX2
#endif
