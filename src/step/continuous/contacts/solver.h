/* The contact solver's memory. It holds every body of an island in floats once any is piled: those
 * that are not piled follow along, so that the rows can watch for their impacts. */
#ifndef CRM_CONTACTS_SOLVER_H
#define CRM_CONTACTS_SOLVER_H

#include "step/continuous/contacts/bodies.h"
#include "step/continuous/contacts/projection.h"
#include "store/contact_cache.h"

/* The springs' frequency, in cycles a substep. Stiffer ones ring. */
#define CRM_HERTZ 0.3
/* From one substep's wanted length to the next's, since the warm start is scaled by their ratio. */
#define CRM_MOST_GROWTH 1.25

/* A large island's bodies are numbered from left to right, and cut into zones. A zone has the rows
 * with one body in it, and the other in it or the next. So threads can take all the even
 * zones at once, and then the odd. One more zone holds the rest. */
enum {
    CRM_ZONE_BODIES = 1024,
    CRM_ZONED_ISLAND = 4096,
    CRM_COLOURS = 64
};

typedef struct crm_zone {
    uint32_t first, end;     /* blocks */
    crm_u32s pairs, colours; /* of its rows */
    crm_u32s front, back;    /* by colour: the next rows to fill from each end */
    crm_extremes extremes;
    bool failed;
    char own_cache_line[64];
} crm_zone;

/* What the floats leave out of a body's state. */
typedef struct crm_origin {
    vec at, v;
    double rim, angle;
} crm_origin;

/* A plane of one body's fixture contacts, with its impulses over the body's mass. */
typedef struct crm_support {
    uint32_t part; /* among the body's */
    double normal, tangent, rolling;
    double rim; /* at which the body would turn with the fixture */
} crm_support;

typedef struct crm_supports {
    CRM_ARRAY(crm_half_plane) planes;
    CRM_ARRAY(crm_support) contacts;
} crm_supports;

typedef struct crm_motion_state {
    vec v;
    double rim;
} crm_motion_state;

/* A body that has its place at a substep's end, and whose fixture contacts are yet to be relaxed.
 */
typedef struct crm_placed {
    uint32_t body;
    vec at;
    crm_motion_state free; /* how it would move with no fixtures */
    double h;
} crm_placed;

/* What limits a substep, each over the radius that it acts on. */
typedef struct crm_rates {
    double speed;        /* between neighbours */
    double acceleration; /* from outside: a pull, or a fixture's */
    double load;         /* a contact's force, over its mass */
    double sinking;      /* see crm_extremes */
} crm_rates;

typedef struct crm_solver {
    uint32_t substep; /* counts from 1 */
    bool running;     /* a substep is under way */
    bool cut;         /* it is to end at the present */
    bool unbounded;   /* the substep is longer than the speeds ask for, to bound the work */
    bool overloaded;  /* it is longer than the load asks for, likewise */
    int64_t work;     /* done in very short substeps, in units of a body's share of one */
    double start, end;
    double wanted;         /* the length that the rates ask for, which sets the springs */
    double characteristic; /* the greatest such speed, in radii, with a mover's pull */
    crm_rates rates;
    crm_u32s by_fixtures; /* supported bodies that slide, or have been near a part or a side */
    crm_supports supports;
    CRM_ARRAY(crm_placed) on_hinges;

    uint32_t piled; /* how many bodies are */
    bool laid_out;  /* the floats and the rows exist */
    float offset;   /* the greatest, in radii */
    double unit, speed_unit;
    double per_unit, per_speed_unit, per_mass_unit;
    uint32_t reading;          /* rises whenever the floats move on */
    double warm_length;        /* of the substep that the impulses are from */
    double media_until;        /* the piled bodies' accelerations hold until then */
    double pile_pull;          /* the greatest pull on a piled body, over its radius */
    double lightest, heaviest; /* of the piled bodies */
    double layers;             /* see depth.h */
    double entered, masses, per_masses, radii; /* sums over all that have been piled in this step */
    double agitation; /* their root mean square speed among themselves, in radii */
    float overlap;    /* the deepest, in radii */
    CRM_ARRAY(crm_origin) origins;
    CRM_ARRAY(crm_f4) velocity, before, place, pull, shift;
    CRM_ARRAY(crm_f4) skins; /* the centre, the squared skin, and 1 / r^2; of a piled body */
    CRM_ARRAY(crm_traits) traits;
    CRM_ARRAY(crm_sums) sums; /* by zone of bodies */
    crm_bytes outside;        /* by body: it is about to leave its skin */
    crm_u32s stale, joined;   /* bodies whose floats are out of date; that lack their rows */

    CRM_ARRAY(crm_block) blocks;
    CRM_ARRAY(crm_roll_block) rolls;
    crm_bytes closing;
    CRM_ARRAY(crm_zone) zones;
    size_t zones_made;
    uint32_t late_blocks; /* the first of those that were added after the layout */
    crm_u64s colour_masks;
    crm_u32s colour_floors;
    crm_contact_cache cached; /* the contacts, while the rows are laid out anew */
} crm_solver;

#endif
