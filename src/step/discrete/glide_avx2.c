#include "step/discrete/glide.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define SIMD_BYTES 32
#define GLIDE crm_glide_avx2
#include "step/discrete/glide_kernel.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
