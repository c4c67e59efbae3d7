/* The broad phase of a continuous step. Most circles touch nothing in most steps: it finds the few
 * that might.
 *
 * It takes the state, and changes nothing in it. It gives each circle a swept bound, which is a
 * disc that holds it all through the step if nothing disturbs it; the pairs whose bounds touch; and
 * the circles that are *busy*, with a contact or an event ahead. */
#ifndef CRM_NEIGHBOURS_BROAD_PHASE_H
#define CRM_NEIGHBOURS_BROAD_PHASE_H

#include "index/index.h"
#include "step/continuous/context.h"
#include "step/dynamics/touch_rule.h"
#include "step/neighbours/swept_bounds.h"
#include "step/step.h"

/* Of a slot. */
enum {
    CRM_OWNS_CONTACTS = 1,
    CRM_IN_CONTACT = 2, /* it has a contact, or is passing through a fixture */
    CRM_SENSED = 4,     /* it is in a sensor */
    CRM_DISTURBED = 8,  /* what held it has changed, so it may not sleep */
    CRM_RESTING = 16,   /* it sleeps, unless its island is run */
    CRM_BY_FIXTURE = 32 /* it has a cached contact other than rest on a circle */
};

typedef enum crm_pair_class {
    CRM_PAIR_PASSES,
    CRM_PAIR_QUIET,
    CRM_PAIR_BUSY,
    CRM_PAIR_MERGES_NOW
} crm_pair_class;

enum {
    CRM_CACHED_PARTS = 4
};

/* The parts that were found in a square round a circle's path, to serve until it leaves the square.
 * Any circle that gets the slot can use it. */
typedef struct crm_cached_parts {
    vec centre;
    double per_half; /* one over half its width */
    /* A disc round each part, from the centre and in halves. Only a peg's is finite. */
    float x[CRM_CACHED_PARTS], y[CRM_CACHED_PARTS], r[CRM_CACHED_PARTS];
    float room;  /* scales the next square */
    bool listed; /* false: there were too many */
    const crm_part *parts[CRM_CACHED_PARTS];
} crm_cached_parts;

/* One thread's run of slots. */
typedef struct crm_share {
    crm_u32s busy;
    crm_parts_found found;
    size_t resting;
    bool failed, asleep, phased;
    char own_cache_line[64];
} crm_share;

typedef struct crm_broad_phase {
    const crm_context *context;
    crm_index *index; /* of the swept bounds */
    CRM_ARRAY(crm_share) shares;
    int32_t shares_used;

    /* By slot. */
    CRM_ARRAY(vec) centre;
    crm_doubles reach; /* the bound's radius; negative if the circle is solitary */
    /* Of the first phase, where circles do not share one medium; or else where there are
     * attractors. */
    CRM_ARRAY(vec) pull;
    crm_bytes flags;
    crm_u32s first_contact;
    CRM_ARRAY(carom_id)
    sole_sensor; /* if its first cached contact is to one: its id, unless it has more */
    CRM_ARRAY(crm_cached_parts) cached;
    bool cache_holds; /* the fixtures have not changed since the last step */

    bool solitary[CAROM_MAX_KINDS]; /* it passes all that are there, and is left out of the index */
    bool any_company, any_merging;
    bool any_rules;  /* some pair that does not pass may do other than bounce */
    bool any_phased; /* some circle's first phase ends within the step */
    bool may_sleep;  /* some island may, so islands must be told apart */

    crm_pairs pairs;
    crm_bytes classes; /* by pair, unless `whole` */
    /* The pairs are so many that all circles are one island, and none are marked as busy. */
    bool whole;

    crm_events exits;  /* from sensors, owed since the last step */
    crm_u32s departed; /* the first cached contact of each removed circle that still owns some */
} crm_broad_phase;

carom_status crm_broad_phase_run(crm_broad_phase *broad, crm_fixtures *fixtures);
/* Whether two circles that merge may touch already. */
bool crm_broad_phase_found_merges(const crm_broad_phase *broad);
void crm_broad_phase_release(const crm_runtime *runtime, crm_broad_phase *broad);

/* Above this many pairs of neighbours, circles lie on one spot by the thousand. */
static inline size_t crm_most_pairs(size_t circles) {
    return ((size_t)1 << 22) + 64 * circles;
}

/* The place of a circle's first cached contact; past them all if it owns none. */
static inline uint32_t crm_first_contact(const crm_broad_phase *broad, uint32_t slot) {
    return broad->flags.items[slot] & CRM_OWNS_CONTACTS ? broad->first_contact.items[slot]
                                                        : UINT32_MAX;
}

/* Under strong drag a path is several parabolas. Only an island can tell whether it meets what is
 * near. */
static inline bool crm_paths_bend(const crm_broad_phase *broad) {
    return broad->context->field.drag.spans > 1;
}

static inline bool crm_kinds_pass(const crm_state *state, uint32_t a, uint32_t b) {
    crm_touch_rule rule = crm_touch_between(state, a, b);
    return crm_rule_must(&rule, CAROM_TOUCH_PASS);
}

/* The zone that a circle starts the step in, or NULL. */
static inline const carom_zone *crm_first_zone(const crm_broad_phase *broad, uint32_t slot) {
    return broad->flags.items[slot] & CRM_BY_FIXTURE ? crm_zone_of(broad->context->state, slot)
                                                     : NULL;
}

/* Two circles sense each other until they are this much further apart than when they began, so
 * that rounding cannot make them flicker. */
static inline double crm_sensing_blur(double radii, vec at) {
    return 1e-11 * radii + 64 * DBL_EPSILON * vec_span(at);
}

/* pairs.c: lists and classes the pairs, and decides whether the world is `whole`. */
carom_status crm_find_pairs(crm_broad_phase *broad);

/* cached_contacts.c: flags the circles that have cached contacts, and those for which one has
 * broken since the last step. Lists the exits that this owes. */
bool crm_check_contacts(crm_broad_phase *broad);
/* The fixture that a cached contact names, if it is still there and such a contact with it still
 * makes sense. */
crm_fixture *crm_contact_fixture(const crm_state *state, const crm_cached_contact *contact,
                                 uint32_t kind);
/* Whether the two circles of a cached contact still sense each other. */
bool crm_overlap_stands(const crm_state *state, const crm_cached_contact *contact);

/* part_cache.c */
bool crm_part_cache_prepare(crm_broad_phase *broad, crm_fixtures *fixtures);
/* As crm_sift_stretch, by each slot's square. */
uint64_t crm_part_cache_sift(const crm_broad_phase *broad, const crm_stretch *stretch, size_t first,
                             size_t count);
/* Whether a circle that stays within `path` of its bound's centre may meet a fixture or a wall, or
 * leave a sensor. A mover near it also keeps it awake. */
bool crm_meets_fixtures(crm_broad_phase *broad, crm_share *share, size_t slot,
                        const crm_flight *flight, double path);

/* sift.c: for a stretch of circles that do not grow, from this slot on. It clears a circle's bit
 * only if its path is short and crm_meets_fixtures would be false of it, walls apart. */
uint64_t crm_sift_stretch(const crm_broad_phase *broad, const crm_stretch *stretch, size_t first,
                          size_t count);

#endif
