#include "base/avx2.h"
#include "step/neighbours/swept_bounds.h"

#ifdef __x86_64__
CRM_BEGIN_AVX2
#define SIMD_BYTES 32
#define SWEPT_BOUNDS crm_swept_bounds_avx2
#include "step/neighbours/swept_bounds_kernel.h"
CRM_END_AVX2
#endif
