/* Small vectors, so that a kernel is written once and compiled for each instruction set.
 *
 * A source file defines SIMD_BYTES as 32 (inside a region that targets AVX2), 16 (SSE2, NEON or
 * SIMD128) or 0 (one lane), then includes its kernels. Lanes round exactly as scalars do. */
#ifndef CRM_BASE_SIMD_H
#define CRM_BASE_SIMD_H

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h> /* base/avx2.h has the rest, which is slow to compile */
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#ifndef SIMD_BYTES
#define SIMD_BYTES 16
#endif

enum {
    LANES_32 = SIMD_BYTES ? SIMD_BYTES / 4 : 1,
    LANES_64 = SIMD_BYTES ? SIMD_BYTES / 8 : 1
};

typedef float f32s __attribute__((vector_size(4 * LANES_32)));
typedef int32_t i32s __attribute__((vector_size(4 * LANES_32)));
typedef uint32_t u32s __attribute__((vector_size(4 * LANES_32)));
typedef double f64s __attribute__((vector_size(8 * LANES_64)));
typedef int64_t i64s __attribute__((vector_size(8 * LANES_64)));
typedef uint64_t u64s __attribute__((vector_size(8 * LANES_64)));

#define SIMD_INLINE static inline __attribute__((always_inline))

SIMD_INLINE u32s u32s_load(const uint32_t *from) {
    u32s lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

SIMD_INLINE f32s f32s_load(const float *from) {
    f32s lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

SIMD_INLINE f64s f64s_load(const double *from) {
    f64s lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

/* Loads as many pairs as there are lanes: the first of each into `x`, the second into `y`. */
SIMD_INLINE void f64s_load_pairs(const double *from, f64s *x, f64s *y) {
#if SIMD_BYTES == 32
    f64s even = _mm256_loadu2_m128d(from + 4, from), odd = _mm256_loadu2_m128d(from + 6, from + 2);
    *x = _mm256_unpacklo_pd(even, odd);
    *y = _mm256_unpackhi_pd(even, odd);
#elif SIMD_BYTES
    *x = (f64s){from[0], from[2]};
    *y = (f64s){from[1], from[3]};
#else
    *x = f64s_load(from);
    *y = f64s_load(from + 1);
#endif
}

/* The same, with each lane's pair at an address of its own. */
SIMD_INLINE void f64s_gather_pairs(const double *const *from, f64s *x, f64s *y) {
#if SIMD_BYTES == 32
    f64s even = _mm256_loadu2_m128d(from[2], from[0]), odd = _mm256_loadu2_m128d(from[3], from[1]);
    *x = _mm256_unpacklo_pd(even, odd);
    *y = _mm256_unpackhi_pd(even, odd);
#elif SIMD_BYTES
    *x = (f64s){from[0][0], from[1][0]};
    *y = (f64s){from[0][1], from[1][1]};
#else
    f64s_load_pairs(*from, x, y);
#endif
}

SIMD_INLINE void f64s_store(double *to, f64s lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

SIMD_INLINE void f64s_store_pairs(double *to, f64s x, f64s y) {
#if SIMD_BYTES == 32
    _mm256_storeu2_m128d(to + 4, to, _mm256_unpacklo_pd(x, y));
    _mm256_storeu2_m128d(to + 6, to + 2, _mm256_unpackhi_pd(x, y));
#else
    for (size_t lane = 0; lane < LANES_64; lane++) {
        to[2 * lane] = x[lane];
        to[2 * lane + 1] = y[lane];
    }
#endif
}

SIMD_INLINE f64s f64s_abs(f64s a) {
    return (f64s)((i64s)a & INT64_MAX);
}

SIMD_INLINE f64s f64s_sqrt(f64s a) {
    for (int lane = 0; lane < LANES_64; lane++) {
        a[lane] = __builtin_sqrt(a[lane]);
    }
    return a;
}

/* The whole product of each lane's low 32 bits and the factor. */
SIMD_INLINE u64s u64s_low_times(u64s lanes, uint32_t factor) {
#if SIMD_BYTES == 32
    return (u64s)_mm256_mul_epu32((__m256i)lanes, _mm256_set1_epi64x(factor));
#elif SIMD_BYTES && defined(__SSE2__)
    return (u64s)_mm_mul_epu32((__m128i)lanes, _mm_set1_epi64x(factor));
#else
    return (lanes & UINT32_MAX) * (uint64_t)factor;
#endif
}

SIMD_INLINE f64s f64s_all(double value) {
    return value - (f64s){0};
}

/* Reads each lane as a signed number. */
SIMD_INLINE f32s f32s_from_signed(u32s lanes) {
    return __builtin_convertvector((i32s)lanes, f32s);
}

SIMD_INLINE void f32s_store(float *to, f32s lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

/* Bit k is set where lane k of a comparison is true. */
SIMD_INLINE uint32_t f32s_bits(i32s truths) {
#if SIMD_BYTES == 32
    return (uint32_t)_mm256_movemask_ps((__m256)truths);
#elif SIMD_BYTES && defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((__m128)truths);
#elif SIMD_BYTES && defined(__aarch64__)
    return vaddvq_u32((uint32x4_t)(truths & (i32s){1, 2, 4, 8}));
#elif SIMD_BYTES && defined(__wasm_simd128__)
    return (uint32_t)wasm_i32x4_bitmask((v128_t)truths);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES_32; lane++) {
        bits |= (uint32_t)(truths[lane] != 0) << lane;
    }
    return bits;
#endif
}

SIMD_INLINE uint32_t f32s_at_most(f32s a, f32s b) {
    return f32s_bits(a <= b);
}

SIMD_INLINE f32s f32s_choose(i32s truths, f32s yes, f32s no) {
#if SIMD_BYTES
    return (f32s)(((i32s)yes & truths) | ((i32s)no & ~truths));
#else
    return truths[0] ? yes : no; /* GCC 12 can fold a true comparison of one lane to 1, not -1 */
#endif
}

/* As `greater` and `lesser` in vec.h. */
SIMD_INLINE f32s f32s_greater(f32s a, f32s b) {
#if SIMD_BYTES == 32
    return _mm256_max_ps(a, b);
#elif SIMD_BYTES && defined(__SSE2__)
    return _mm_max_ps(a, b);
#elif SIMD_BYTES && defined(__wasm_simd128__)
    return (f32s)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return f32s_choose(a > b, a, b);
#endif
}

SIMD_INLINE f32s f32s_lesser(f32s a, f32s b) {
#if SIMD_BYTES == 32
    return _mm256_min_ps(a, b);
#elif SIMD_BYTES && defined(__SSE2__)
    return _mm_min_ps(a, b);
#elif SIMD_BYTES && defined(__wasm_simd128__)
    return (f32s)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return f32s_choose(a < b, a, b);
#endif
}

/* Of the lanes and one more number. */
SIMD_INLINE float f32s_greatest(f32s lanes, float most) {
    for (int lane = 0; lane < LANES_32; lane++) {
        most = lanes[lane] > most ? lanes[lane] : most;
    }
    return most;
}

SIMD_INLINE f32s f32s_sqrt(f32s a) {
#if SIMD_BYTES == 32
    return _mm256_sqrt_ps(a);
#elif SIMD_BYTES && defined(__SSE2__)
    return _mm_sqrt_ps(a);
#elif SIMD_BYTES && defined(__wasm_simd128__)
    return (f32s)wasm_f32x4_sqrt((v128_t)a);
#else
    for (int lane = 0; lane < LANES_32; lane++) {
        a[lane] = __builtin_sqrtf(a[lane]);
    }
    return a;
#endif
}

#if SIMD_BYTES
/* The same shuffle in each four lanes. Those of `b` count from LANES_32. */
#if SIMD_BYTES == 32
#define SIMD_PICK(a, b, i, j, k, l)                                                                \
    __builtin_shufflevector(a, b, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4)
#else
#define SIMD_PICK(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#endif

/* Transposes each 4 by 4 square of lanes. */
SIMD_INLINE void f32s_transpose(f32s v[4]) {
    f32s low01 = SIMD_PICK(v[0], v[1], 0, 1, LANES_32, LANES_32 + 1);
    f32s low23 = SIMD_PICK(v[2], v[3], 0, 1, LANES_32, LANES_32 + 1);
    f32s high01 = SIMD_PICK(v[0], v[1], 2, 3, LANES_32 + 2, LANES_32 + 3);
    f32s high23 = SIMD_PICK(v[2], v[3], 2, 3, LANES_32 + 2, LANES_32 + 3);
    v[0] = SIMD_PICK(low01, low23, 0, 2, LANES_32, LANES_32 + 2);
    v[1] = SIMD_PICK(low01, low23, 1, 3, LANES_32 + 1, LANES_32 + 3);
    v[2] = SIMD_PICK(high01, high23, 0, 2, LANES_32, LANES_32 + 2);
    v[3] = SIMD_PICK(high01, high23, 1, 3, LANES_32 + 1, LANES_32 + 3);
}
#endif

#define SIMD_RECORD(lane) ((float *)((char *)records + offsets[lane]))

/* Reads a record of four floats for each lane, at an offset in bytes, and gives one vector for each
 * of the four. */
SIMD_INLINE void f32s_gather4(const float *records, const uint32_t *offsets, f32s fields[4]) {
    for (int i = 0; i < 4; i++) {
#if SIMD_BYTES == 32
        fields[i] = _mm256_loadu2_m128(SIMD_RECORD(i + 4), SIMD_RECORD(i));
#elif SIMD_BYTES
        fields[i] = f32s_load(SIMD_RECORD(i));
#else
        fields[i] = f32s_load(SIMD_RECORD(0) + i);
#endif
    }
#if SIMD_BYTES
    f32s_transpose(fields);
#endif
}

/* The reverse. It leaves `fields` holding nothing of use. */
SIMD_INLINE void f32s_scatter4(float *records, const uint32_t *offsets, f32s fields[4]) {
#if SIMD_BYTES
    f32s_transpose(fields);
#endif
    for (int i = 0; i < 4; i++) {
#if SIMD_BYTES == 32
        _mm256_storeu2_m128(SIMD_RECORD(i + 4), SIMD_RECORD(i), fields[i]);
#elif SIMD_BYTES
        f32s_store(SIMD_RECORD(i), fields[i]);
#else
        f32s_store(SIMD_RECORD(0) + i, fields[i]);
#endif
    }
}

SIMD_INLINE uint32_t f64s_at_most(f64s a, f64s b) {
#if SIMD_BYTES == 32
    return (uint32_t)_mm256_movemask_pd((__m256d)(a <= b));
#elif SIMD_BYTES && defined(__SSE2__)
    return (uint32_t)_mm_movemask_pd((__m128d)(a <= b));
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES_64; lane++) {
        bits |= (uint32_t)(a[lane] <= b[lane]) << lane;
    }
    return bits;
#endif
}

/* As `greater` in vec.h: a > b ? a : b. */
SIMD_INLINE f64s f64s_greater(f64s a, f64s b) {
#if SIMD_BYTES == 32
    return _mm256_max_pd(a, b);
#elif SIMD_BYTES && defined(__SSE2__)
    return _mm_max_pd(a, b);
#else
    i64s first = (i64s)(a > b);
    return (f64s)(((i64s)a & first) | ((i64s)b & ~first));
#endif
}

/* To the nearest whole number, ties to even; for magnitudes below 2^51. */
SIMD_INLINE f64s f64s_round(f64s a) {
    return (a + 0x1.8p52) - 0x1.8p52;
}

/* A mask of the lowest `count` bits, for a count up to 32. */
SIMD_INLINE uint32_t low_bits(uint32_t count) {
    return (uint32_t)(((uint64_t)1 << count) - 1);
}

#endif
