#include "base/avx2.h"
#include "step/continuous/contacts/rows.h"
#include "step/continuous/thresholds.h"

#ifdef __x86_64__
CRM_BEGIN_AVX2
#define SIMD_BYTES 32
#define ROWS crm_rows_avx2
#include "step/continuous/contacts/rows_kernel.h"
CRM_END_AVX2
#endif
