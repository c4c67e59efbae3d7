/* A group of circles, stepped as a closed world.
 *
 * The contact solver sets velocities, and the event loop does all the moving. A body with a resting
 * contact is *held*, and moves straight within a substep; every other follows its parabola. Each
 * body stays on a *leash*, a disc for its centre, and has a *link* to all that it could meet from
 * there. Bodies are numbered in order of id, so nothing here depends on slots or threads. */
#ifndef CRM_CONTINUOUS_GROUP_H
#define CRM_CONTINUOUS_GROUP_H

#include "step/continuous/handover.h"
#include "step/continuous/outcome.h"
#include "step/continuous/probe.h"
#include "step/continuous/rows.h"

#define CRM_NOBODY UINT32_MAX

typedef enum crm_link_type {
    CRM_LINK_UNUSED,
    CRM_LINK_CIRCLE,
    CRM_LINK_SOLID,
    CRM_LINK_SENSOR,
    CRM_LINK_PASSING /* to a solid fixture that lets the body through until it is clear */
} crm_link_type;

typedef struct crm_link {
    uint32_t body[2]; /* the lower first; a fixture is CRM_NOBODY */
    uint32_t next[2]; /* in each body's list */
    const crm_part *part;
    uint32_t colour, row; /* of its contact; the colour is CRM_NOBODY if it has none */
    float sunk;           /* how deep its body was when its stand-in was placed */
    uint8_t zone;
    uint8_t type;
    crm_image image; /* of the part, that its next event is with */
    bool merges;     /* the kinds' rule is to merge */
    bool sensed;     /* the body is in the sensor */
    bool on_face;    /* the contact is not on a piece's end */
    bool shadowed;   /* it is on an end that lies flush with a face, and does nothing */
    bool yielding;   /* for this substep, the body lets a mover sink in until it is crushed */
    bool in_watched;
    bool in_footings, in_eased; /* these outlive the link, as the lists' entries do */
} crm_link;

/* What each substep reads, beside the kinetics. */
typedef struct crm_tether {
    vec pull;   /* the acceleration */
    vec gained; /* the velocity that the solver added in this substep */
    vec centre;
    double leash;
    double mass, rim_before;
    double pulled_until; /* a held body's velocity holds its acceleration up to this time */
} crm_tether;

typedef enum crm_due_type {
    CRM_DUE_LINK,    /* an impact or a crossing */
    CRM_DUE_RECHECK, /* a search gave up here */
    CRM_DUE_LEASH,
    CRM_DUE_SIDE
} crm_due_type;

/* The next thing that will happen to a body, if nothing disturbs it first. */
typedef struct crm_due {
    double time;
    double priority;     /* merges go first, in the greedy order */
    uint32_t body;       /* whose it is */
    uint32_t other;      /* or CRM_NOBODY */
    uint32_t forecast;   /* the body's, when this was found */
    uint32_t version;    /* the other's, likewise */
    uint32_t type, what; /* which link, or which side */
} crm_due;

/* What loading and unloading a pile reads comes first. */
typedef struct crm_body {
    double r, mass, pace;
    uint64_t colours;
    uint32_t first_link, slot;
    uint32_t contacts, footings; /* all its contacts, and those on fixtures */
    uint32_t ties;               /* its links that will be ties of its own */
    uint32_t mark;               /* for passes that must meet each body once */
    uint32_t version;            /* rises when its path or its links change */
    bool held, gone, reborn, by_side;
    uint32_t forecast;    /* rises when its next event is sought anew */
    uint32_t hit_in;      /* the substep of its last impact, from 1 */
    uint32_t next_colour; /* above those in `colours` */
    uint32_t rattles, jams;
    uint32_t passing; /* how many such links it has */
    uint32_t handle;
    double last_impact;
    vec backing; /* while it rattles: the normal of a static fixture that it is pressed towards */
    uint32_t last_met;  /* 1 + the circle that it last rattled against, or 0 */
    double leash_until; /* when it must be renewed */
    double stride;      /* how long a path the next leash may cover */
    double extent;      /* its centre has stayed this near that of its first leash */
    const crm_fixture *carried_by;
    double carried_until;
    size_t carried_event; /* the hit that later ones add their impulses to, from 1 */
    double gravity_scale;
    crm_extras extras;
} crm_body;

typedef struct crm_colour {
    CRM_ARRAY(crm_block) blocks;
    CRM_ARRAY(crm_roll_block) rolls;
    uint32_t count;
    bool padded; /* the last block's spare lanes are blank */
} crm_colour;

/* A large group's bodies are cut into strips by number, so that a thread can sweep all the contacts
 * within a strip without waiting for another. The zones are: each strip; the contacts that fit no
 * other zone; and each seam between two strips, which takes in half of both. */
typedef struct crm_zone {
    CRM_ARRAY(crm_colour) colours; /* those past the count keep their memory too */
    size_t colours_made;
} crm_zone;

/* Sums over some held bodies of mass times products of velocities, spin included. */
typedef struct crm_energies {
    double before; /* of the velocity that the substep began with, squared */
    double pulled; /* the same with its acceleration added */
    double cross;  /* of that and the contacts' change to it */
    double change; /* of that change, squared */
} crm_energies;

/* Of some bodies: what their contacts may have to bear. */
typedef struct crm_burden {
    double radii_per_step; /* at the fastest pace */
    double lightest, heaviest, mass;
    double paced; /* the sum of mass times pace squared */
} crm_burden;

/* A link with no contact, copied so that a substep need not fetch it. It may be out of date. */
typedef struct crm_watch {
    uint32_t link, body[2];
    double reach;
} crm_watch;

/* Two bodies whose first leashes meet, and their contact from the step before, if any. */
typedef struct crm_pairing {
    uint32_t body[2];
    const crm_tie *tie;
} crm_pairing;

typedef struct crm_shift {
    uint32_t body;
    vec by;
    double most;
} crm_shift;

/* What every group of a step is given. */
typedef struct crm_setting {
    const crm_runtime *runtime;
    const crm_state *state;
    crm_sweeper *sweeper;
    int32_t recorded;
    bool rolling; /* some material resists it */
    bool edged;   /* some side is open or wraps */
    double start, dt, decay;
    double per_inertia; /* m r^2 / I */
    vec period;
    crm_box empty; /* clear of all fixtures and sides */
    /* By slot: the disc that holds the circle on its first leash. A negative radius counts by its
     * size. */
    const vec *reach_at;
    const double *reach;
} crm_setting;

/* One worker's; its memory serves one group after another. */
typedef struct crm_group {
    const crm_setting *setting;
    const crm_runtime *runtime;
    crm_outcome outcome;
    crm_bookmark began; /* where this group's part of it starts */
    crm_counts counts;
    bool threaded; /* it is large, and has all the threads to itself */
    bool failed;   /* memory ran out */
    bool crowded;  /* it has more links than its size allows */

    CRM_ARRAY(crm_body) bodies;
    CRM_ARRAY(crm_kinetics)
    kinetics; /* of the bodies, a blank one for each zone, then fixtures' stand-ins */
    CRM_ARRAY(crm_tether) tethers;
    CRM_ARRAY(crm_link) links;
    uint32_t unused_links;
    uint32_t mark;
    crm_box_grid leashes; /* of a large group, once one of them has been renewed */
    bool leashes_filed;

    CRM_ARRAY(crm_shift) owed; /* velocity that bodies get at the substep's end */
    vec drive;                 /* the velocity of the last mover that hit one of its bodies */
    bool started;              /* it has been loaded */
    double now;
    CRM_ARRAY(crm_due) queue;
    int64_t work_left;

    uint32_t substeps; /* 0 until they are needed */
    uint32_t substep;  /* the one under way, from 1 */
    double substep_length, substep_end;
    double sprung_energy;             /* twice what it has at CRM_SPRUNG_PACES */
    CRM_ARRAY(crm_energies) energies; /* both by chunk */
    CRM_ARRAY(crm_burden) burdens;
    uint32_t
        strips; /* the size alone sets them, and not the threads, since they order the sweeps */
    uint64_t halves_a_body;    /* times 2^32 */
    CRM_ARRAY(crm_zone) zones; /* never fewer than it has had */
    bool loosened;             /* a held body may have lost its last contact */
    crm_u32s held;
    CRM_ARRAY(crm_watch) watched; /* links of held bodies that may have no contact */
    crm_u32s footings;            /* links that may have a contact on a fixture */
    crm_u32s eased;               /* links whose contact may have an offset */

    crm_u32s flagged;
    crm_u64s keys;
    crm_u32s starts; /* by body: of its pairings, or of its ties */
    CRM_ARRAY(crm_pairing)
    pairings;       /* by first body, then second; each becomes the link with its number */
    crm_u32s loose; /* those links that came with no contact */
    CRM_ARRAY(crm_shift) shifts;
    crm_parts_found found;
} crm_group;

/* Appends to one of a group's arrays, or marks the group as failed. */
#define CRM_KEEP(group, array, item)                                                               \
    (CRM_PUSH((group)->runtime, array, item) || ((group)->failed = true, false))

#define CRM_EACH_LINK(group, who, id)                                                              \
    for (uint32_t id = (group)->bodies.items[who].first_link; (id) != CRM_NOBODY;                  \
         (id) = (group)->links.items[id].next[(group)->links.items[id].body[0] != (who)])

static inline uint32_t crm_link_other(const crm_link *link, uint32_t body) {
    return link->body[link->body[0] == body];
}

static inline uint32_t crm_zone_count(const crm_group *group) {
    return group->strips == 1 ? 1 : 2 * group->strips;
}

/* Which half of which strip a body is in. */
static inline uint32_t crm_half_strip(const crm_group *group, uint32_t body) {
    return (uint32_t)(body * group->halves_a_body >> 32);
}

static inline uint32_t crm_zone_of(const crm_group *group, uint32_t lower, uint32_t higher) {
    uint32_t low = crm_half_strip(group, lower);
    uint32_t high = crm_half_strip(group, higher);
    return low / 2 == high / 2 ? low / 2 : group->strips + (high == low + 1 ? high / 2 : 0);
}

static inline bool crm_link_rests(const crm_link *link) {
    return link->colour != CRM_NOBODY;
}

static inline crm_flight crm_body_flight(const crm_group *group, uint32_t body) {
    const crm_kinetics *k = &group->kinetics.items[body];
    return crm_flight_after(&(crm_flight){k->at, k->v, k->a}, group->now - k->since);
}

/* Brings a body's kinetics up to the present. */
static inline crm_kinetics *crm_body_sync(crm_group *group, uint32_t body) {
    crm_flight flight = crm_body_flight(group, body);
    crm_kinetics *k = &group->kinetics.items[body];
    k->at = flight.at;
    k->v = flight.v;
    k->since = group->now;
    return k;
}

/* A held body's path is known only to the substep's end. */
static inline double crm_body_horizon(const crm_group *group, uint32_t body) {
    return group->bodies.items[body].held ? group->substep_end : group->setting->dt;
}

static inline double crm_substep_end(const crm_group *group, uint32_t substep) {
    return substep == group->substeps ? group->setting->dt : substep * group->substep_length;
}

static inline carom_id crm_body_id(const crm_group *group, uint32_t body) {
    return crm_circles_id(&group->setting->state->circles, group->bodies.items[body].slot);
}

static inline vec crm_group_offset(const crm_group *group, vec a, vec b) {
    return vec_nearest_image(vec_sub(a, b), group->setting->period);
}

#endif
