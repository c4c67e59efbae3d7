/* An island: circles that can meet no others in this step, run as a closed world.
 *
 * It takes circles and cached contacts from the state, and appends to its outcome; it changes
 * nothing else. Its bodies are numbered by rank or by place, so no result depends on slots or
 * threads. */
#ifndef CRM_ISLANDS_ISLAND_H
#define CRM_ISLANDS_ISLAND_H

#include "step/continuous/contacts/solver.h"
#include "step/continuous/events/multiple_impact.h"
#include "step/continuous/events/queue.h"
#include "step/continuous/islands/outcome.h"
#include "step/continuous/thresholds.h"
#include "step/neighbours/broad_phase.h"

/* A fixture with a motion, as this island has seen it. */
typedef struct crm_mover {
    const crm_fixture *fixture;
    crm_course course; /* its own, or the one that bodies have pushed it on to */
    bool pushed;
    bool loaded; /* a hinge that bears bodies in this substep */
    bool jolted; /* pushed since the bodies near it last predicted */
    double time; /* of `present` */
    crm_course present;
    double arrival_time;
    crm_leg arrival; /* as it comes to that time, before any change of motion there */
} crm_mover;

/* An impact while it is resolved. Its other side is a body, or else one of the body's parts. */
typedef struct crm_hit {
    uint32_t body, other, part;
    crm_touch touch;
    vec arm;  /* from a fixture's pivot */
    double r; /* the smaller */
    double speed, sliding;
    double growth;  /* the part of `speed` that is growth */
    double closing; /* the acceleration that will bring the two together again */
    double restitution, friction, kick;
    double impulse;
    const carom_material *material; /* a fixture's */
    double losses[2];               /* of each body, with it */
    bool rests, reported, stalled;
} crm_hit;

/* A `then` that has acted at the present moment. */
typedef struct crm_action {
    const crm_fixture *fixture;
    double time;
    uint32_t body, earlier; /* the same body's */
} crm_action;

/* A fixture that breaks, and has been hit in this step. */
typedef struct crm_worn {
    const crm_fixture *fixture;
    int64_t hits_left;
} crm_worn;

/* A body's marks. */
enum {
    CRM_ON_CIRCLE = 1, /* it has a cached contact with one */
    CRM_HAS_OTHER_CONTACTS = 2,
    CRM_NEAR_FIXTURE = 4,
    CRM_NEAR_SIDE = 8, /* an open one */
    CRM_WIDE_SKIN = 16,
    CRM_HAS_PARTS = 32,     /* or has had */
    CRM_HAS_LATE_PAIRS = 64 /* as their `a` */
};

/* Over some bodies that have just been piled. See crm_solver for the fields. */
typedef struct crm_census {
    uint32_t piled, flew; /* all, and those of them that were flying */
    double masses, per_masses, radii, lightest, heaviest, pull, speed;
} crm_census;

#define CRM_EMPTY_CENSUS ((crm_census){.lightest = DBL_MAX})

/* One thread's; its memory serves one island after another. */
typedef struct crm_island {
    const crm_context *context;
    const crm_runtime *runtime;
    const crm_broad_phase *broad;
    uint32_t *body_of; /* by slot, shared by all islands; check it against the body's own slot */
    crm_outcome outcome;
    crm_bookmark began; /* where this island's part of the outcome starts */
    crm_counts counts;
    bool threaded; /* it has all the threads to itself */
    bool failed;   /* memory ran out */
    bool crowded;  /* it has more neighbours than its size allows */

    double now;
    double until; /* the end of the span of the step that paths hold for */
    CRM_ARRAY(crm_body) bodies;
    CRM_ARRAY(crm_trajectory) trajectories;
    CRM_ARRAY(crm_body_medium) media; /* by body, if the world has them */
    crm_u32s ranks;                   /* by body */
    crm_u32s by_rank;                 /* the bodies in that order */
    CRM_ARRAY(crm_circle) reborn;
    uint32_t supported; /* how many bodies are */
    crm_u32s released;  /* back in flight since the last substep, and yet to predict */
    uint32_t mark;

    CRM_ARRAY(crm_body_pair) pairs;
    uint32_t first_pairs; /* those that it began with, by `a`, and then by the rank of `b` */
    uint32_t free_pair;   /* a later one that is unused, or CRM_NOBODY; its `b` is the next */
    CRM_ARRAY(crm_neighbour) neighbours;
    CRM_ARRAY(crm_near_part) parts;
    crm_box_grid renewed; /* the skins that the broad phase's index does not have */
    CRM_ARRAY(crm_mover) movers;
    crm_u32s mover_of; /* by place among the state's movers; check it against the fixture */
    CRM_ARRAY(crm_action) actions;
    CRM_ARRAY(crm_worn) worn;
    bool breaking; /* one of those has broken, and is still in the lists */

    crm_queue queue;
    int64_t stalls_left;   /* impacts and skins that may still take next to no time */
    int64_t collapse_work; /* rows that collapses may still solve in this substep */
    int64_t effort;  /* on events and skins in this substep, in the units of the solver's `work` */
    bool large_pile; /* one has been too large to collapse, in this step */
    bool driven;     /* a fixture has struck a body that lay on it, in this step */
    CRM_ARRAY(crm_hit) hits;
    crm_impact_problem problem;
    crm_u32s members; /* the bodies of the hits */

    crm_solver solver;

    crm_u32s found, starts;
    crm_bytes marks, flags;
    crm_u64s placed, due;
    CRM_ARRAY(crm_census) censuses; /* by zone */
    crm_u64s keys;
    crm_parts_found found_parts;
} crm_island;

/* These grow one of an island's arrays, or mark the island as failed. */
#define CRM_KEEP(island, array, item)                                                              \
    (CRM_PUSH((island)->runtime, array, item) || ((island)->failed = true, false))
#define CRM_FIT(island, array, size)                                                               \
    (CRM_RESIZE((island)->runtime, array, size) || ((island)->failed = true, false))

/* build.c: `members` holds each circle's rank above its slot, in order. `pairs` holds slots. */
void crm_island_build(crm_island *island, const crm_u64s *members, const crm_pairs *pairs);
/* run.c */
void crm_island_run(crm_island *island);
void crm_island_release(crm_island *island);
/* results.c: appends the bodies and their cached contacts to the outcome. */
void crm_island_store(crm_island *island);
/* cache_contacts.c: the second half of that. */
void crm_island_cache_contacts(crm_island *island);

typedef void crm_island_task(crm_island *island, const void *data, size_t from, size_t to);
/* run.c: shares out items among the threads, if the island has them and none gets under `grain`. */
void crm_island_share(crm_island *island, crm_island_task *task, const void *data, size_t count,
                      size_t grain);

static inline void crm_island_for(crm_island *island, crm_island_task *task, const void *data,
                                  size_t count, size_t grain) {
    if (island->threaded) {
        crm_island_share(island, task, data, count, grain);
    } else {
        task(island, data, 0, count);
    }
}

static inline bool crm_has_given_up(const crm_island *island) {
    return island->failed || island->crowded;
}

/* Turns each body's count into the place where its items start, if they go by rank from `start` on.
 * Returns where they end. */
static inline size_t crm_starts_by_rank(const crm_island *island, uint32_t *counts, size_t start) {
    for (size_t i = 0; i < island->bodies.count; i++) {
        uint32_t body = island->by_rank.items[i], own = counts[body];
        counts[body] = (uint32_t)start;
        start += own;
    }
    return start;
}

/* The place of the first flag from here on that is 1, or `count`. */
static inline size_t crm_next_flag(const uint8_t *flags, size_t from, size_t count) {
    const uint8_t *found = memchr(flags + from, 1, count - from);
    return found ? (size_t)(found - flags) : count;
}

static inline crm_neighbour *crm_neighbours_of(const crm_island *island, uint32_t body) {
    return island->neighbours.items + island->bodies.items[body].neighbours.first;
}

static inline crm_near_part *crm_parts_of(const crm_island *island, uint32_t body) {
    return island->parts.items + island->bodies.items[body].parts.first;
}

/* CRM_NOBODY if the circle is in another island. */
static inline uint32_t crm_body_in_slot(const crm_island *island, uint32_t slot) {
    uint32_t body = __atomic_load_n(&island->body_of[slot], __ATOMIC_RELAXED);
    return body < island->bodies.count && island->bodies.items[body].slot == slot ? body
                                                                                  : CRM_NOBODY;
}

static inline double crm_growth(const crm_island *island, uint32_t body) {
    return island->context->grows ? island->media.items[body].growth : 0;
}

static inline double crm_radius(const crm_island *island, uint32_t body) {
    double r = island->trajectories.items[body].r;
    if (__builtin_expect(island->context->grows, 0)) {
        return clamp(r + island->media.items[body].growth * island->now, CAROM_MIN_MAGNITUDE,
                     greater(r, CAROM_MAX_MAGNITUDE));
    }
    return r;
}

/* All of the body stays this near the centre of its skin. */
static inline double crm_skin_reach(const crm_island *island, uint32_t body) {
    return island->bodies.items[body].skin + (island->context->grows
                                                  ? island->media.items[body].listed_r
                                                  : island->trajectories.items[body].r);
}

/* A body's acceleration apart from contacts. */
static inline vec crm_free_acceleration(const crm_island *island, uint32_t body) {
    return island->context->varied ? island->media.items[body].phase.a
                                   : island->bodies.items[body].pull;
}

/* The acceleration that may press a body on others: its pull, and a floor's friction. */
static inline double crm_weight(const crm_island *island, uint32_t body) {
    double pull = vec_length(island->bodies.items[body].pull);
    if (island->context->varied) {
        const crm_medium *medium = &island->media.items[body].medium;
        pull += medium->floor.sliding * medium->floor.g + medium->drag * vec_length(medium->wind);
    }
    return pull;
}

static inline vec crm_island_offset(const crm_island *island, vec a, vec b) {
    vec offset = vec_sub(a, b);
    return island->context->wraps ? vec_nearest_image(offset, island->context->period) : offset;
}

/* A fixture's own material counts, if it has one. */
static inline const carom_material *crm_material_of(const crm_island *island, const crm_body *body,
                                                    const crm_part *part) {
    bool named = part && part->fixture->def.material != CAROM_NONE;
    return &island->context->state->materials
                .items[named ? part->fixture->def.material : body->material];
}

/* The squared approach speed above which a contact has an impact: its hop would then show against
 * the body's weight and this load. */
static inline double crm_impact_threshold(const crm_island *island, uint32_t body, double load) {
    return 2 * CRM_LEAST_HOP *
           (island->bodies.items[body].characteristic + load * crm_radius(island, body));
}

/* The same between two piled bodies, where only the rebound can show. A hard blow is an impact all
 * the same. */
static inline double crm_pile_threshold(const crm_island *island, uint32_t body, double restitution,
                                        double load) {
    double kept = greater(restitution, 0.25);
    return crm_impact_threshold(island, body, load) / (kept * kept);
}

#endif
