/* Which of a body's neighbours may come within its reach: one pass in vectors, once for each
 * instruction set. It may name too many, but never too few. */
#ifndef CRM_EVENTS_APPROACH_H
#define CRM_EVENTS_APPROACH_H

#include "step/continuous/contacts/floats.h"

enum {
    CRM_APPROACHES = 4 /* neighbours at a time */
};

/* A body as it is at present. */
typedef struct crm_approach {
    crm_flight flight;
    double r, growth;
    double horizon;
    bool closing; /* neighbours that are sure to part are of no interest, however near */
} crm_approach;

typedef uint32_t crm_approach_kernel(const crm_island *island, const crm_approach *own,
                                     const crm_neighbour *entries, uint32_t count);

crm_approach_kernel crm_approach_scalar, crm_approach_baseline, crm_approach_avx2;

/* Sets a bit for each that may, of the first CRM_APPROACHES entries. There is at least one. */
static inline uint32_t crm_may_approach(crm_island *island, const crm_approach *own,
                                        const crm_neighbour *entries, uint32_t count) {
    for (uint32_t i = 0;
         island->solver.reading && island->solver.piled && i < count && i < CRM_APPROACHES; i++) {
        crm_trajectory_of(island, entries[i].other);
    }
    return CRM_KERNEL_FOR(island->runtime, crm_approach)(
        island, own, entries, count < CRM_APPROACHES ? count : CRM_APPROACHES);
}

#endif
