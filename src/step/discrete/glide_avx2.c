#include "base/avx2.h"
#include "step/discrete/glide.h"

#ifdef __x86_64__
CRM_BEGIN_AVX2
#define SIMD_BYTES 32
#define GLIDE crm_glide_avx2
#include "step/discrete/glide_kernel.h"
CRM_END_AVX2
#endif
