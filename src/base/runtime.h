/* The caller's runtime with its defaults worked out, and the one parallel-for. */
#ifndef CRM_BASE_RUNTIME_H
#define CRM_BASE_RUNTIME_H

#include <carom/core.h>
#include <stdbool.h>

typedef struct crm_runtime {
    carom_runtime asked;
    int32_t threads; /* at least 1 */
    int32_t simd;    /* never CAROM_SIMD_AUTO, and one that this processor has */
} crm_runtime;

/* `asked` may be NULL. Returns NULL, or what is wrong with it. */
const char *crm_runtime_resolve(crm_runtime *runtime, const carom_runtime *asked);

/* The runtime's choice among NAME_avx2, NAME_baseline and NAME_scalar. A WebAssembly module is
 * downloaded, so it leaves the scalar kernels out. */
#if defined(__wasm__)
#define CRM_KERNEL_FOR(runtime, name) ((void)(runtime), (void)&name##_scalar, &name##_baseline)
#elif defined(__x86_64__)
#define CRM_KERNEL_FOR(runtime, name)                                                              \
    ((runtime)->simd == CAROM_SIMD_AVX2     ? &name##_avx2                                         \
     : (runtime)->simd == CAROM_SIMD_SCALAR ? &name##_scalar                                       \
                                            : &name##_baseline)
#else
#define CRM_KERNEL_FOR(runtime, name)                                                              \
    ((runtime)->simd == CAROM_SIMD_SCALAR ? &name##_scalar : &name##_baseline)
#endif

/* How many parts to cut `count` items into, so that none has under `grain`. */
static inline int32_t crm_parts(const crm_runtime *runtime, size_t count, size_t grain) {
    size_t most = grain ? count / grain : count;
    if (most < 2) {
        return 1;
    }
    return most < (size_t)runtime->threads ? (int32_t)most : runtime->threads;
}

/* The first item of a part; that of part + 1 is its end. */
static inline size_t crm_part_start(size_t count, int32_t part, int32_t parts) {
    return (size_t)((uint64_t)count * (uint64_t)part / (uint64_t)parts);
}

/* Parts may run one after another, so none may wait for another. One part wakes no thread.
 * There may be more parts than threads: see base/workers.h for who takes which. */
void crm_parallel(const crm_runtime *runtime, carom_task task, void *data, int32_t parts);

/* One part's items. */
typedef struct crm_range {
    size_t first, end;
    int32_t part;
} crm_range;

typedef void crm_range_task(void *data, crm_range range);

/* Cuts `count` items into crm_parts() even ranges, runs the task on each, and returns how many. */
int32_t crm_parallel_for(const crm_runtime *runtime, crm_range_task *task, void *data, size_t count,
                         size_t grain);

#endif
