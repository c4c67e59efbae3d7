#include "base/runtime.h"

#include "base/cores.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "base/workers.h"

#include <stdlib.h>
#include <string.h>
#ifdef _MSC_VER
#include <windows.h>
#endif

void carom_runtime_init(carom_runtime *runtime, size_t size) {
    const carom_runtime defaults = {0};
    crm_sized_init(runtime, size, &defaults, sizeof defaults);
}

static int32_t simd_from_environment(void) {
#ifndef __wasm__
    const char *name = getenv("CAROM_SIMD");
    if (name && strcmp(name, "scalar") == 0) {
        return CAROM_SIMD_SCALAR;
    }
    if (name && strcmp(name, "baseline") == 0) {
        return CAROM_SIMD_BASELINE;
    }
#endif
    return CAROM_SIMD_AVX2;
}

static bool has_avx2(void) {
#if defined(_MSC_VER) && defined(__x86_64__)
    /* The builtin needs a library of Clang's that Microsoft's linker is not given. */
    return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE);
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

const char *crm_runtime_resolve(crm_runtime *runtime, const carom_runtime *asked) {
    carom_runtime whole = {.size = sizeof whole};
    if (asked && !crm_sized_read(&whole, sizeof whole, asked)) {
        return "the runtime was not filled by carom_runtime_init";
    }
    if (whole.threads < 0 || whole.threads > CAROM_MAX_THREADS) {
        return "threads must be from 0 to 256";
    }
    if (whole.index < CAROM_INDEX_AUTO || whole.index > CAROM_INDEX_BRUTE) {
        return "index must be one of CAROM_INDEX_*";
    }
    if (whole.simd < CAROM_SIMD_AUTO || whole.simd > CAROM_SIMD_AVX2) {
        return "simd must be one of CAROM_SIMD_*";
    }
    int32_t simd = whole.simd == CAROM_SIMD_AUTO ? simd_from_environment() : whole.simd;
    runtime->asked = whole;
    runtime->threads = whole.threads ? whole.threads : crm_usable_cores();
    runtime->simd = simd == CAROM_SIMD_AVX2 && !has_avx2() ? CAROM_SIMD_BASELINE : simd;
    return NULL;
}

typedef struct hosted_task {
    carom_task task;
    void *data;
} hosted_task;

/* On a thread of the caller's job system. */
static void run_hosted(void *data, int32_t part) {
    const hosted_task *hosted = data;
    crm_float_mode theirs = crm_float_mode_standard();
    hosted->task(hosted->data, part);
    crm_float_mode_restore(theirs);
}

void crm_parallel(const crm_runtime *runtime, carom_task task, void *data, int32_t parts) {
    if (parts == 1) {
        task(data, 0);
    } else if (runtime->asked.parallel_for) {
        runtime->asked.parallel_for(runtime->asked.parallel_context, run_hosted,
                                    &(hosted_task){task, data}, parts);
    } else {
        crm_workers_run(runtime->threads, task, data, parts);
    }
}

typedef struct ranges {
    crm_range_task *task;
    void *data;
    size_t count;
    int32_t parts;
} ranges;

static void run_range(void *data, int32_t part) {
    const ranges *all = data;
    all->task(all->data, (crm_range){crm_part_start(all->count, part, all->parts),
                                     crm_part_start(all->count, part + 1, all->parts), part});
}

int32_t crm_parallel_for(const crm_runtime *runtime, crm_range_task *task, void *data, size_t count,
                         size_t grain) {
    int32_t parts = crm_parts(runtime, count, grain);
    if (parts == 1) {
        task(data, (crm_range){0, count, 0});
    } else {
        crm_parallel(runtime, run_range, &(ranges){task, data, count, parts}, parts);
    }
    return parts;
}

const char *carom_runtime_check(const carom_runtime *runtime) {
    crm_runtime resolved;
    return crm_runtime_resolve(&resolved, runtime);
}

int32_t carom_runtime_threads(const carom_runtime *runtime) {
    crm_runtime resolved;
    return crm_runtime_resolve(&resolved, runtime) ? 0 : resolved.threads;
}
