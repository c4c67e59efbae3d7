/* What a circle remembers about another circle or a fixture from one step to the next. */
#ifndef CRM_STORE_TIES_H
#define CRM_STORE_TIES_H

#include "base/memory.h"
#include "base/vec.h"

/* Snapshots hold these numbers. */
typedef enum crm_tie_type {
    CRM_TIE_CIRCLE = 0,  /* resting on the circle whose rank is `other`, the higher of the two */
    CRM_TIE_PIECE = 1,   /* resting on piece `piece` of the fixture whose id is `other` */
    CRM_TIE_SENSED = 2,  /* in the sensor whose id is `other` */
    CRM_TIE_PASSING = 3, /* going through a gate, or a fixture that crushed it, until clear */
    CRM_TIE_CARRIED = 4, /* only in snapshots of 1.0.0, where it held back a flip's later hits */
    CRM_TIE_OVERLAP = 5  /* sensing the circle whose rank is `other`, the higher of the two */
} crm_tie_type;

typedef struct crm_tie {
    uint32_t rank;
    uint32_t type;
    int64_t other;
    uint32_t piece;
    union {
        struct {
            double force, friction, torque; /* what held it last, to start the solver from */
            double gap;                     /* when the step ended */
            /* The part of the overlap that is eased out by position alone. Between circles, a
             * negative one is a preload: the spring acts as if they overlapped that much more. */
            double offset;
        };
        struct {
            vec at; /* of a sensed circle that has been removed, for its exit */
            double r;
        } sensed;
    };
} crm_tie;

/* In the order of crm_tie_compare. Between steps, a tie may name a circle or a fixture that has
 * gone, or a piece that it no longer has; the next step drops it, with an exit if it was sensed. */
typedef CRM_ARRAY(crm_tie) crm_ties;

/* Whether `other` is a circle's rank. */
static inline bool crm_tie_joins_circles(const crm_tie *tie) {
    return tie->type == CRM_TIE_CIRCLE || tie->type == CRM_TIE_OVERLAP;
}

/* Whether it began with an enter event, and so must end with an exit. */
static inline bool crm_tie_senses(const crm_tie *tie) {
    return tie->type == CRM_TIE_SENSED || tie->type == CRM_TIE_OVERLAP;
}

static inline int crm_tie_compare(const crm_tie *a, const crm_tie *b) {
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    if (a->type != b->type) {
        return a->type < b->type ? -1 : 1;
    }
    if (a->other != b->other) {
        return a->other < b->other ? -1 : 1;
    }
    return (a->piece > b->piece) - (a->piece < b->piece);
}

/* The place of the first tie, from `from` on, whose rank is at least this. */
static inline size_t crm_ties_seek(const crm_ties *ties, size_t from, uint32_t rank) {
    size_t stride = 1;
    for (; from + stride < ties->count && ties->items[from + stride].rank < rank; stride *= 2) {
        from += stride;
    }
    for (size_t end = from + stride < ties->count ? from + stride : ties->count; from < end;) {
        size_t middle = (from + end) / 2;
        if (ties->items[middle].rank < rank) {
            from = middle + 1;
        } else {
            end = middle;
        }
    }
    return from;
}

/* Where the ties of a rank end, if they begin at `first`. */
static inline size_t crm_ties_end(const crm_ties *ties, size_t first, uint32_t rank) {
    while (first < ties->count && ties->items[first].rank == rank) {
        first++;
    }
    return first;
}

#endif
