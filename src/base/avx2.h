/* The functions between these two are compiled for AVX2, whatever the rest of the build targets. */
#ifndef CRM_BASE_AVX2_H
#define CRM_BASE_AVX2_H

#ifdef __x86_64__
#include <immintrin.h>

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
