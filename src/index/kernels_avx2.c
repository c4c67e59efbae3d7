#include "base/avx2.h"
#include "index/kernels.h"

#ifdef __x86_64__
CRM_BEGIN_AVX2
#define SIMD_BYTES 32
#include "index/grid_kernels.h"
#include "index/place_kernels.h"
#include "index/scan_kernels.h"
#include "index/tree_kernels.h"
CRM_END_AVX2

const crm_index_kernels crm_index_avx2 = CRM_INDEX_KERNELS;
#endif
