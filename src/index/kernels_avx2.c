#include "index/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define SIMD_BYTES 32
#include "index/grid_kernels.h"
#include "index/place_kernels.h"
#include "index/scan_kernels.h"
#include "index/tree_kernels.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const crm_index_kernels crm_index_avx2 = CRM_INDEX_KERNELS;
#endif
