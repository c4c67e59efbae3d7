/* Circles as arrays.
 *
 * A circle's *slot* is its place in the arrays. Slots are kept in rough spatial order, may change
 * in any step, and must never decide a result. Its *rank* is its place in the id table, which lists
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

/* Of `sleep_timer`: it has been still for long enough to count as settled, and to sleep. */
#define CRM_SETTLED 1.0F
/* Of `sleep_timer`: so has all of its island, which has been stopped. */
#define CRM_ASLEEP 2.0F

/* Turns round a wrapped world, modulo 2^32. */
typedef struct crm_turns {
    int32_t x, y;
} crm_turns;

/* The columns that every world has, as X(type, name). `sleep_timer` is 0 when a circle is
 * disturbed, and rises to CRM_SETTLED while it is still. */
#define CRM_BASIC_COLUMNS(X)                                                                       \
    X(vec, at)                                                                                     \
    X(vec, v)                                                                                      \
    X(double, r)                                                                                   \
    X(double, mass)                                                                                \
    X(double, spin)                                                                                \
    X(double, gravity_scale)                                                                       \
    X(float, sleep_timer)                                                                          \
    X(uint32_t, rank)                                                                              \
    X(crm_extras, extras)

/* The columns that are NULL until a world needs them, as X(type, name). An absent column reads as
 * zeros, and whether a column of zeros is there must never decide a result. Snapshots depend on
 * the order, so append. */
#define CRM_OPTIONAL_COLUMNS(X)                                                                    \
    X(double, angle)                                                                               \
    X(vec, roll)                                                                                   \
    X(vec, thrust)                                                                                 \
    X(double, growth)                                                                              \
    X(crm_turns, image)

#define CRM_COLUMNS(X) CRM_BASIC_COLUMNS(X) CRM_OPTIONAL_COLUMNS(X)

#define CRM_COLUMN_NUMBER(type, name) CRM_OPTIONAL_##name,
enum {
    CRM_OPTIONAL_COLUMNS(CRM_COLUMN_NUMBER) CRM_OPTIONAL_COUNT
};

/* An optional column's bit in a set of them. */
#define CRM_COLUMN(name) (1U << CRM_OPTIONAL_##name)

#define CRM_COLUMN_POINTER(type, name) type *name;
typedef struct crm_circles {
    size_t count, capacity;
    CRM_COLUMNS(CRM_COLUMN_POINTER)
    uint32_t optional; /* the set of optional columns that are there */

    CRM_ARRAY(carom_id) ids; /* by rank; removed circles stay until the id table is compacted */
    crm_u32s slots;          /* by rank; CRM_NO_SLOT once removed */
    carom_id next_id;
} crm_circles;

/* One circle, out of the arrays. */
#define CRM_COLUMN_FIELD(type, name) type name;
typedef struct crm_circle {
    CRM_COLUMNS(CRM_COLUMN_FIELD)
} crm_circle;

/* Of a sphere, or the area of a disc: the mass at density 1. */
static inline double crm_volume(int32_t solid, double r) {
    return solid == CAROM_SOLID_DISC ? CRM_PI * r * r : 4 * CRM_PI / 3 * r * r * r;
}

/* Wide enough for the default mass of any radius. */
#define CRM_MIN_MASS 1e-100
#define CRM_MAX_MASS 1e100

/* The mass at the same density, as far as a mass can go, when the radius becomes `new_r`. */
static inline double crm_resized_mass(int32_t solid, double mass, double r, double new_r) {
    double ratio = new_r / r;
    double scale = solid == CAROM_SOLID_DISC ? ratio * ratio : ratio * ratio * ratio;
    return clamp(mass * scale, CRM_MIN_MASS, greater(mass, CRM_MAX_MASS));
}

/* Field by field, and in place: GCC clears an initializer this large with a slow instruction, and
 * the processor stalls on the wide loads that copy a result just written. */
#define CRM_GET_BASIC(type, name) circle->name = all->name[slot];
#define CRM_GET_ZERO(type, name) circle->name = (type){0};
#define CRM_GET_OPTIONAL(type, name)                                                               \
    if (all->name) {                                                                               \
        circle->name = all->name[slot];                                                            \
    }
static inline void crm_circles_read(const crm_circles *all, size_t slot, crm_circle *circle) {
    CRM_BASIC_COLUMNS(CRM_GET_BASIC)
    CRM_OPTIONAL_COLUMNS(CRM_GET_ZERO)
    if (all->optional) {
        CRM_OPTIONAL_COLUMNS(CRM_GET_OPTIONAL)
    }
}

static inline crm_circle crm_circles_get(const crm_circles *all, size_t slot) {
    crm_circle circle;
    crm_circles_read(all, slot, &circle);
    return circle;
}

#define CRM_FETCH_BASIC(type, name) __builtin_prefetch(&all->name[slot]);
#define CRM_FETCH_OPTIONAL(type, name)                                                             \
    if (all->name) {                                                                               \
        __builtin_prefetch(&all->name[slot]);                                                      \
    }
/* Readies the cache for a circle. It is inlined since GCC drops a call that only prefetches. */
static inline __attribute__((always_inline)) void crm_circles_fetch(const crm_circles *all,
                                                                    size_t slot) {
    CRM_BASIC_COLUMNS(CRM_FETCH_BASIC)
    __builtin_prefetch(&all->extras[slot].kind);
    if (all->optional) {
        CRM_OPTIONAL_COLUMNS(CRM_FETCH_OPTIONAL)
    }
}

#define CRM_PUT_BASIC(type, name) all->name[slot] = circle->name;
#define CRM_PUT_OPTIONAL(type, name)                                                               \
    if (all->name) {                                                                               \
        all->name[slot] = circle->name;                                                            \
    }
/* Leaves the id table alone. The columns that the circle needs must be there. */
static inline void crm_circles_put(crm_circles *all, size_t slot, const crm_circle *circle) {
    CRM_BASIC_COLUMNS(CRM_PUT_BASIC)
    if (all->optional) {
        CRM_OPTIONAL_COLUMNS(CRM_PUT_OPTIONAL)
    }
}

#define CRM_MOVE_BASIC(type, name) all->name[to] = all->name[from];
#define CRM_MOVE_OPTIONAL(type, name)                                                              \
    if (all->name) {                                                                               \
        all->name[to] = all->name[from];                                                           \
    }
/* Puts a circle in another slot, and tells the id table. */
static inline void crm_circles_move(crm_circles *all, size_t to, size_t from) {
    CRM_BASIC_COLUMNS(CRM_MOVE_BASIC)
    CRM_OPTIONAL_COLUMNS(CRM_MOVE_OPTIONAL)
    all->slots.items[all->rank[to]] = (uint32_t)to;
}

static inline crm_turns crm_image_in(const crm_circles *all, size_t slot) {
    return all->image ? all->image[slot] : (crm_turns){0, 0};
}

static inline carom_id crm_circles_id(const crm_circles *all, size_t slot) {
    return all->ids.items[all->rank[slot]];
}

/* The optional columns that a circle needs: those in which it has any bit set, and `angle` if it
 * spins. */
uint32_t crm_circle_needs(const crm_circle *circle);
/* Adds those of a set of optional columns that are not there, as zeros. */
bool crm_circles_add_columns(const crm_runtime *runtime, crm_circles *all, uint32_t set);
/* Makes room for `more` calls of crm_circles_append. */
bool crm_circles_make_room(const crm_runtime *runtime, crm_circles *all, size_t more);
/* Gives the circle the next id and rank, and returns its slot. */
uint32_t crm_circles_append(crm_circles *all, const crm_circle *circle);
/* The last slot's circle moves into the hole. */
void crm_circles_remove(crm_circles *all, uint32_t slot);
/* The first rank whose id is at least this, or the length of the id table. */
size_t crm_circles_seek(const crm_circles *all, carom_id id);
/* CRM_NO_SLOT if there is no such circle. */
uint32_t crm_circles_find(const crm_circles *all, carom_id id);
/* Makes `to` the same as `from`, in the memory that it has if that is enough. */
bool crm_circles_copy(const crm_runtime *runtime, crm_circles *to, const crm_circles *from);
void crm_circles_release(const crm_runtime *runtime, crm_circles *all);

#endif
