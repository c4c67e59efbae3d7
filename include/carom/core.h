/* What every part of Carom shares: statuses, ids, vectors and the choice of machine resources.
 *
 * Conventions of the whole API:
 * - A struct that begins with `size` may grow in later releases. Fill it with its init function,
 *   as in `carom_runtime_init(&runtime, sizeof runtime)`, also when a call is to write into it.
 *   Every other struct keeps its size for good, and so may be read as an array.
 * - Leave `reserved` fields 0, and expect later releases to add values to any list of constants.
 * - A field's default, unless its comment gives one, is CAROM_NONE where that is allowed, and
 *   otherwise 0 or NULL. A flag is 1 or 0.
 * - A call that fails changes nothing. The library never prints and never aborts.
 * - A destroy function accepts NULL.
 * - Separate objects may be used from separate threads; one object, from one thread at a time. */
#ifndef CAROM_CORE_H
#define CAROM_CORE_H

#include <stddef.h>
#include <stdint.h>

/* Define CAROM_EXPORTS to build a DLL. Its users need no mark, since it exports only functions. */
#if defined(_WIN32) && defined(CAROM_EXPORTS)
#define CAROM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CAROM_API __attribute__((visibility("default")))
#else
#define CAROM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_VERSION "1.1.0"

/* The largest magnitude of any length, speed, acceleration or time that a call accepts. */
#define CAROM_MAX_MAGNITUDE 1e30
/* The smallest radius of a circle in a world, and the shortest step. */
#define CAROM_MIN_MAGNITUDE 1e-30
#define CAROM_MAX_CIRCLES 100000000
#define CAROM_MAX_THREADS 256

/* Declares a struct and fills it with its defaults: CAROM_DECLARE(carom_circle, ball); */
#define CAROM_DECLARE(type, name)                                                                  \
    type name;                                                                                     \
    type##_init(&(name), sizeof(name))

typedef int32_t carom_status;
enum {
    CAROM_OK = 0,
    CAROM_ERROR_ARGUMENT = 1,  /* a value is missing, not finite or out of range */
    CAROM_ERROR_NOT_FOUND = 2, /* a stale or unknown id or name */
    CAROM_ERROR_MEMORY = 3,
    CAROM_ERROR_LIMIT = 4,  /* the job is past a stated limit */
    CAROM_ERROR_FORMAT = 5, /* a scene, table or snapshot is damaged or not understood */
    CAROM_ERROR_IO = 6,     /* a file could not be read or written */
    CAROM_ERROR_NOT_CONVERGED = 7
};

/* Circles, fixtures and attractors are each numbered from 0 as they are added. No id is given
 * twice, so a stale one is an error and never another object. Ids stay below 2^53, and so fit a
 * double. */
typedef int64_t carom_id;
#define CAROM_NONE (-1)

typedef struct carom_vec {
    double x, y;
} carom_vec;

enum {
    CAROM_INDEX_AUTO = 0,
    CAROM_INDEX_GRID = 1,
    CAROM_INDEX_QUADTREE = 2,
    CAROM_INDEX_BRUTE = 3
};

enum {
    CAROM_SIMD_AUTO = 0,     /* the widest on this processor, unless CAROM_SIMD is set in the
                                environment to `scalar` or `baseline` */
    CAROM_SIMD_SCALAR = 1,   /* plain kernels */
    CAROM_SIMD_BASELINE = 2, /* SSE2, NEON or SIMD128 */
    CAROM_SIMD_AVX2 = 3      /* baseline on a processor without it */
};

typedef void (*carom_task)(void *data, int32_t part);

/* How the work is done. Nothing in here changes a result, and none of it is saved in a snapshot. */
typedef struct carom_runtime {
    uint32_t size;
    int32_t threads; /* 0, the default: the cores that the process may use */
    int32_t index;   /* CAROM_INDEX_* */
    int32_t simd;    /* CAROM_SIMD_* */

    /* Optional. Acts as realloc, and as free when `bytes` is 0. With more than one thread it is
     * called from several at once. */
    void *(*reallocate)(void *context, void *block, size_t bytes);
    void *memory_context;

    /* Optional, in place of the engine's own threads. Calls task(data, part) once for each part
     * from 0 to parts - 1, in any order and on any threads, and returns when all are done. */
    void (*parallel_for)(void *context, carom_task task, void *data, int32_t parts);
    void *parallel_context;
} carom_runtime;

CAROM_API void carom_runtime_init(carom_runtime *runtime, size_t size);
/* NULL if the runtime is valid, or else what is wrong with it. */
CAROM_API const char *carom_runtime_check(const carom_runtime *runtime);
/* The most threads that a runtime (NULL: the defaults) will use, or 0 if it is not valid. */
CAROM_API int32_t carom_runtime_threads(const carom_runtime *runtime);

/* The version of the library that is loaded, in the form of CAROM_VERSION. */
CAROM_API const char *carom_version(void);

/* A few words for a status. An object's own error function says more. */
CAROM_API const char *carom_status_text(carom_status status);

#ifdef __cplusplus
}
#endif
#endif
