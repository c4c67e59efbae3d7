/* Circles as arrays.
 *
 * A circle's *slot* is its place in the arrays. Slots are kept in rough spatial order, may change
 * in any step, and must never decide a result. Its *rank* is its place in the ledger, which lists
 * ids in rising order: so ranks compare as ids do, and are half the size. */
#ifndef CRM_STORE_CIRCLES_H
#define CRM_STORE_CIRCLES_H

#include "base/maths.h"
#include "base/memory.h"

#include <carom/world.h>

#define CRM_NO_SLOT UINT32_MAX

/* What a step rarely reads. */
typedef struct crm_extras {
    double apart_until; /* two circles do not merge before the earlier of their two times */
    uint64_t user;
    float color[3]; /* red, green and blue, from 0 to 255 */
    uint16_t material;
    uint16_t kind;
} crm_extras;

/* Of `calm`: it has been still for long enough to count as settled, and to sleep. */
#define CRM_SETTLED 1.0F
/* Of `calm`: so has all of its group, which has been stopped. */
#define CRM_ASLEEP 2.0F

typedef struct crm_circles {
    size_t count, capacity;
    vec *at, *v;
    double *r, *mass, *spin, *gravity_scale;
    float *calm; /* 0 when disturbed; rises to CRM_SETTLED while it is still */
    uint32_t *rank;
    crm_extras *extras;

    CRM_ARRAY(carom_id) ids; /* by rank; removed circles stay until the ledger is compacted */
    crm_u32s slots;          /* by rank; CRM_NO_SLOT once removed */
    carom_id next_id;
} crm_circles;

/* One circle, out of the arrays. */
typedef struct crm_circle {
    vec at, v;
    double r, mass, spin, gravity_scale;
    float calm;
    uint32_t rank;
    crm_extras extras;
} crm_circle;

/* Of a sphere, or the area of a disc: the mass at density 1. */
static inline double crm_volume(int32_t solid, double r) {
    return solid == CAROM_SOLID_DISC ? CRM_PI * r * r : 4 * CRM_PI / 3 * r * r * r;
}

static inline crm_circle crm_circles_get(const crm_circles *all, size_t slot) {
    return (crm_circle){all->at[slot],   all->v[slot],    all->r[slot],
                        all->mass[slot], all->spin[slot], all->gravity_scale[slot],
                        all->calm[slot], all->rank[slot], all->extras[slot]};
}

/* Leaves the ledger alone. */
static inline void crm_circles_put(crm_circles *all, size_t slot, const crm_circle *circle) {
    all->at[slot] = circle->at;
    all->v[slot] = circle->v;
    all->r[slot] = circle->r;
    all->mass[slot] = circle->mass;
    all->spin[slot] = circle->spin;
    all->gravity_scale[slot] = circle->gravity_scale;
    all->calm[slot] = circle->calm;
    all->rank[slot] = circle->rank;
    all->extras[slot] = circle->extras;
}

static inline carom_id crm_circles_id(const crm_circles *all, size_t slot) {
    return all->ids.items[all->rank[slot]];
}

/* Makes room for `more` calls of crm_circles_append. */
bool crm_circles_make_room(const crm_runtime *runtime, crm_circles *all, size_t more);
/* Gives the circle the next id and rank, and returns its slot. */
uint32_t crm_circles_append(crm_circles *all, const crm_circle *circle);
/* The last slot's circle moves into the hole. */
void crm_circles_remove(crm_circles *all, uint32_t slot);
/* The first rank whose id is at least this, or the length of the ledger. */
size_t crm_circles_seek(const crm_circles *all, carom_id id);
/* CRM_NO_SLOT if there is no such circle. */
uint32_t crm_circles_find(const crm_circles *all, carom_id id);
/* Makes `to` the same as `from`, in the memory that it has if that is enough. */
bool crm_circles_copy(const crm_runtime *runtime, crm_circles *to, const crm_circles *from);
void crm_circles_release(const crm_runtime *runtime, crm_circles *all);

#endif
