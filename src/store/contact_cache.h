/* What a circle remembers about another circle or a fixture from one step to the next. */
#ifndef CRM_STORE_CONTACT_CACHE_H
#define CRM_STORE_CONTACT_CACHE_H

#include "base/memory.h"
#include "base/vec.h"

/* Snapshots hold these numbers. */
typedef enum crm_contact_type {
    CRM_CONTACT_CIRCLE = 0, /* resting on the circle whose rank is `other`, the higher of the two */
    CRM_CONTACT_PIECE = 1,  /* resting on piece `piece` of the fixture whose id is `other` */
    CRM_CONTACT_SENSED = 2, /* in the sensor whose id is `other` */
    CRM_CONTACT_PASSING = 3, /* going through a gate, or a fixture that crushed it, until clear */
    CRM_CONTACT_CARRIED =
        4,                  /* only in snapshots of 1.0.0, where it held back a flip's later hits */
    CRM_CONTACT_OVERLAP = 5 /* sensing the circle whose rank is `other`, the higher of the two */
} crm_contact_type;

typedef struct crm_cached_contact {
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
} crm_cached_contact;

/* In the order of crm_contact_compare. Between steps, a cached contact may name a circle or a
 * fixture that has gone, or a piece that it no longer has; the next step drops it, with an exit if
 * it was sensed. */
typedef CRM_ARRAY(crm_cached_contact) crm_contact_cache;

/* Whether `other` is a circle's rank. */
static inline bool crm_contact_joins_circles(const crm_cached_contact *contact) {
    return contact->type == CRM_CONTACT_CIRCLE || contact->type == CRM_CONTACT_OVERLAP;
}

/* Whether it began with an enter event, and so must end with an exit. */
static inline bool crm_contact_senses(const crm_cached_contact *contact) {
    return contact->type == CRM_CONTACT_SENSED || contact->type == CRM_CONTACT_OVERLAP;
}

static inline int crm_contact_compare(const crm_cached_contact *a, const crm_cached_contact *b) {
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

/* The place of the first cached contact, from `from` on, whose rank is at least this. */
static inline size_t crm_contacts_seek(const crm_contact_cache *contacts, size_t from,
                                       uint32_t rank) {
    size_t stride = 1;
    for (; from + stride < contacts->count && contacts->items[from + stride].rank < rank;
         stride *= 2) {
        from += stride;
    }
    for (size_t end = from + stride < contacts->count ? from + stride : contacts->count;
         from < end;) {
        size_t middle = (from + end) / 2;
        if (contacts->items[middle].rank < rank) {
            from = middle + 1;
        } else {
            end = middle;
        }
    }
    return from;
}

/* Where the cached contacts of a rank end, if they begin at `first`. */
static inline size_t crm_contacts_end(const crm_contact_cache *contacts, size_t first,
                                      uint32_t rank) {
    while (first < contacts->count && contacts->items[first].rank == rank) {
        first++;
    }
    return first;
}

#endif
