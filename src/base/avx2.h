/* The functions between these two are compiled for AVX2, whatever the rest of the build targets. */
#ifndef CRM_BASE_AVX2_H
#define CRM_BASE_AVX2_H

#ifdef __x86_64__
#include <immintrin.h>
#ifdef _MSC_VER
/* For Microsoft's target, Clang's immintrin.h leaves out what the whole build does not use. */
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
// clang-format on
#endif

#ifdef __clang__
#define CRM_BEGIN_AVX2                                                                             \
    _Pragma("clang attribute push(__attribute__((target(\"avx2\"))), apply_to = function)")
#define CRM_END_AVX2 _Pragma("clang attribute pop")
#else
#define CRM_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2\")")
#define CRM_END_AVX2 _Pragma("GCC pop_options")
#endif

#endif
#endif
