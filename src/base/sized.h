/* Public structs that begin with their own size, so that they can grow between releases. */
#ifndef CRM_BASE_SIZED_H
#define CRM_BASE_SIZED_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    CRM_SIZED_LEAST = 8,
    CRM_SIZED_MOST = 4096
};

/* The body of an init function. Fields that this release does not know become 0. */
static inline void crm_sized_init(void *theirs, size_t size, const void *defaults, size_t known) {
    if (!theirs || size < CRM_SIZED_LEAST || size > CRM_SIZED_MOST) {
        return;
    }
    uint32_t stated = (uint32_t)size;
    memset(theirs, 0, size);
    memcpy(theirs, defaults, size < known ? size : known);
    memcpy(theirs, &stated, sizeof stated);
}

/* How many bytes both sides know, or 0 if the caller's struct cannot have been initialised. */
static inline size_t crm_sized_shared(const void *theirs, size_t known) {
    uint32_t stated = 0;
    if (theirs) {
        memcpy(&stated, theirs, sizeof stated);
    }
    if (stated < CRM_SIZED_LEAST || stated > CRM_SIZED_MOST || stated % sizeof stated) {
        return 0;
    }
    return stated < known ? stated : known;
}

static inline bool crm_sized_copy(void *to, const void *from, size_t shared) {
    if (shared) {
        memcpy((char *)to + sizeof(uint32_t), (const char *)from + sizeof(uint32_t),
               shared - sizeof(uint32_t));
    }
    return shared > 0;
}

/* Lays the caller's struct over `ours`, which holds the defaults. */
static inline bool crm_sized_read(void *ours, size_t known, const void *theirs) {
    return crm_sized_copy(ours, theirs, crm_sized_shared(theirs, known));
}

/* Writes as much of `ours` as the caller's struct holds. */
static inline bool crm_sized_write(void *theirs, const void *ours, size_t known) {
    return crm_sized_copy(theirs, ours, crm_sized_shared(theirs, known));
}

#endif
