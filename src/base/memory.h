/* Memory through the caller's hook, and arrays that grow. Every failure is returned. */
#ifndef CRM_BASE_MEMORY_H
#define CRM_BASE_MEMORY_H

#include "base/runtime.h"

#include <string.h>

/* As realloc for `count` items; never NULL on success, even for none. */
void *crm_reallocate(const crm_runtime *runtime, void *block, size_t count, size_t item_size);
void *crm_allocate_zeroed(const crm_runtime *runtime, size_t count, size_t item_size);
void crm_free(const crm_runtime *runtime, void *block);

/* All zeros is an empty array. */
#define CRM_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef CRM_ARRAY(uint32_t) crm_u32s;
typedef CRM_ARRAY(uint64_t) crm_u64s;
typedef CRM_ARRAY(double) crm_doubles;
typedef CRM_ARRAY(uint8_t) crm_bytes;

/* `items` is the address of the array's pointer. */
bool crm_grow(const crm_runtime *runtime, void *items, size_t *capacity, size_t wanted,
              size_t item_size);

/* For the macros below. `array` is the address of a CRM_ARRAY. */
bool crm_array_grow(const crm_runtime *runtime, void *array, size_t wanted, size_t item_size);
void crm_array_release(const crm_runtime *runtime, void *array);

/* The address of an array, which does not compile for a struct that holds more than an array. */
#define CRM_ARRAY_AT(array)                                                                        \
    (&(array) + 0 * sizeof(char[sizeof(array) == sizeof(crm_bytes) ? 1 : -1]))

/* These take the array itself, and give false when memory runs out, leaving it as it was. They may
 * evaluate their arguments more than once. */
#define CRM_RESERVE(runtime, array, wanted)                                                        \
    ((size_t)(wanted) <= (array).capacity ||                                                       \
     crm_array_grow(runtime, CRM_ARRAY_AT(array), wanted, sizeof *(array).items))
#define CRM_RESIZE(runtime, array, wanted)                                                         \
    (CRM_RESERVE(runtime, array, wanted) && ((array).count = (wanted), true))
#define CRM_PUSH(runtime, array, item)                                                             \
    (CRM_RESERVE(runtime, array, (array).count + 1) &&                                             \
     ((array).items[(array).count] = (item), (array).count++, true))
/* Appends zeroed items until there are at least `wanted`. */
#define CRM_EXTEND(runtime, array, wanted)                                                         \
    ((size_t)(wanted) <= (array).count ||                                                          \
     (CRM_RESERVE(runtime, array, wanted) &&                                                       \
      (memset((array).items + (array).count, 0,                                                    \
              ((size_t)(wanted) - (array).count) * sizeof *(array).items),                         \
       (array).count = (size_t)(wanted), true)))
#define CRM_RELEASE(runtime, array) crm_array_release(runtime, CRM_ARRAY_AT(array))

#endif
