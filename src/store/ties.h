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
    CRM_TIE_CARRIED = 4  /* hopping on a mover or along a rail, and not hitting it, `until` then */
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
            double offset; /* the part of the overlap that is eased out by position alone */
        };
        double until;
        struct {
            vec at; /* of a sensed circle, for its exit if it is removed between steps */
            double r;
        } sensed;
    };
} crm_tie;

/* In the order of crm_tie_compare. Between steps, a tie may name a circle or a fixture that has
 * gone, or a piece that it no longer has; the next step drops it, with an exit if it was sensed. */
typedef CRM_ARRAY(crm_tie) crm_ties;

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

#endif
