#include "base/avx2.h"
#include "step/discrete/integrate.h"

#ifdef __x86_64__
CRM_BEGIN_AVX2
#define SIMD_BYTES 32
#define INTEGRATE crm_integrate_avx2
#include "step/discrete/integrate_kernel.h"
CRM_END_AVX2
#endif
