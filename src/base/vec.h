/* Vectors and boxes in the plane. */
#ifndef CRM_BASE_VEC_H
#define CRM_BASE_VEC_H

#include <carom/core.h>
#include <math.h>
#include <stdbool.h>

typedef carom_vec vec;

/* GCC turns a comparison with a constant into a branch, which is mispredicted half the time. */
#if defined(__x86_64__) && !defined(__clang__)
#define CRM_HIDE_CONSTANT(value)                                                                   \
    if (__builtin_constant_p(value)) {                                                             \
        __asm__("" : "+x"(value));                                                                 \
    }
#else
#define CRM_HIDE_CONSTANT(value)
#endif

/* Unlike fmin and fmax, these are one instruction and treat zeros alike on every platform. */
static inline double lesser(double a, double b) {
    CRM_HIDE_CONSTANT(b)
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    CRM_HIDE_CONSTANT(b)
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline vec vec_add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y};
}

static inline vec vec_sub(vec a, vec b) {
    return (vec){a.x - b.x, a.y - b.y};
}

static inline vec vec_scale(vec a, double factor) {
    return (vec){a.x * factor, a.y * factor};
}

/* a + b * factor */
static inline vec vec_step(vec a, vec b, double factor) {
    return (vec){a.x + b.x * factor, a.y + b.y * factor};
}

static inline double vec_dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec_cross(vec a, vec b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec_length(vec a) {
    return sqrt(vec_dot(a, a));
}

/* At least the length, with no square root. */
static inline double vec_span(vec a) {
    return fabs(a.x) + fabs(a.y);
}

static inline bool vec_is_zero(vec a) {
    return a.x == 0 && a.y == 0;
}

/* A quarter turn, from +x towards +y. */
static inline vec vec_left(vec a) {
    return (vec){-a.y, a.x};
}

/* `turn` is the cosine and sine of the angle. */
static inline vec vec_turn(vec a, vec turn) {
    return (vec){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

static inline vec vec_unturn(vec a, vec turn) {
    return (vec){a.x * turn.x + a.y * turn.y, a.y * turn.x - a.x * turn.y};
}

typedef struct crm_box {
    vec min, max;
} crm_box;

static inline crm_box box_around(vec at, double r) {
    return (crm_box){{at.x - r, at.y - r}, {at.x + r, at.y + r}};
}

static inline crm_box box_grow(crm_box box, double by) {
    return (crm_box){{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
}

static inline crm_box box_shift(crm_box box, vec by) {
    return (crm_box){vec_add(box.min, by), vec_add(box.max, by)};
}

static inline crm_box box_join(crm_box a, crm_box b) {
    return (crm_box){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                     {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}

static inline crm_box box_common(crm_box a, crm_box b) {
    return (crm_box){{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y)},
                     {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y)}};
}

static inline bool box_holds(const crm_box *box, vec at, double r) {
    return (at.x - r > box->min.x) & (at.x + r < box->max.x) & (at.y - r > box->min.y) &
           (at.y + r < box->max.y);
}

static inline bool box_meets(crm_box a, crm_box b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

/* The shortest of the offsets that differ by whole periods. A period of 0 does not wrap. */
static inline double nearest_image(double offset, double period) {
    if (period > 0 && fabs(offset) > 0.5 * period) {
        return offset - period * rint(offset / period);
    }
    return offset;
}

static inline vec vec_nearest_image(vec offset, vec period) {
    return (vec){nearest_image(offset.x, period.x), nearest_image(offset.y, period.y)};
}

#endif
