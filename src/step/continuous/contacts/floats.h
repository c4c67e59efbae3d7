/* Bodies between doubles, where events act on them, and the contact solver's floats. */
#ifndef CRM_CONTACTS_FLOATS_H
#define CRM_CONTACTS_FLOATS_H

#include "step/continuous/islands/media.h"

static inline vec crm_float_place(const crm_solver *solver, uint32_t body) {
    crm_f4 place = solver->place.items[body];
    return vec_step(solver->origins.items[body].at, (vec){place[0], place[1]}, solver->unit);
}

static inline vec crm_float_velocity(const crm_island *island, uint32_t body, double *rim) {
    const crm_solver *solver = &island->solver;
    const crm_origin *origin = &solver->origins.items[body];
    crm_f4 v = solver->velocity.items[body];
    *rim = origin->rim + v[2] * solver->speed_unit;
    return vec_step(origin->v, (vec){v[0], v[1]}, solver->speed_unit);
}

/* A piled body moves straight through a substep. */
static inline crm_trajectory *crm_trajectory_of(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    crm_trajectory *trajectory = &island->trajectories.items[body];
    if (own->regime == CRM_PILED && !own->stale && own->read_in != island->solver.reading) {
        own->read_in = island->solver.reading;
        trajectory->flight = (crm_flight){.at = crm_float_place(&island->solver, body),
                                          .v = crm_float_velocity(island, body, &own->rim)};
        trajectory->since = island->solver.start;
        if (island->context->turns) {
            own->angle = island->solver.origins.items[body].angle +
                         island->solver.place.items[body][2] / island->solver.traits.items[body].r;
        }
    }
    return trajectory;
}

static inline crm_flight crm_flight_now(crm_island *island, uint32_t body) {
    const crm_trajectory *trajectory = crm_trajectory_of(island, body);
    return crm_flight_after(&trajectory->flight, island->now - trajectory->since);
}

/* Brings a body's trajectory up to the present, to be changed. Then call crm_changed. */
static inline crm_flight *crm_advance(crm_island *island, uint32_t body) {
    crm_trajectory *trajectory = crm_trajectory_of(island, body);
    crm_body *own = &island->bodies.items[body];
    double elapsed = island->now - trajectory->since;
    if (elapsed != 0) {
        trajectory->flight = crm_flight_after(&trajectory->flight, elapsed);
        trajectory->since = island->now;
    }
    if (island->context->has_media) {
        crm_medium_follow(island, body, elapsed);
    } else if (island->context->turns) {
        own->angle += own->rim * elapsed / trajectory->r;
    }
    if (own->regime == CRM_SLIDING) {
        own->rim += own->held_rim * elapsed;
    }
    return &trajectory->flight;
}

static inline void crm_mark_stale(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    if ((island->solver.laid_out || own->regime == CRM_PILED) && !own->stale) {
        own->stale = CRM_KEEP(island, island->solver.stale, body);
    }
}

static inline void crm_changed(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    own->version++;
    if (island->context->varied && own->regime == CRM_FLYING) {
        crm_medium_begin_phase(island, body);
    }
    crm_mark_stale(island, body);
}

/* The acceleration that all of a supported body's contacts last gave it. */
static inline vec crm_last_contacts(const crm_island *island, uint32_t body) {
    const crm_solver *solver = &island->solver;
    if (island->bodies.items[body].regime != CRM_PILED || !solver->laid_out) {
        return island->bodies.items[body].held;
    }
    crm_f4 gained = solver->velocity.items[body] - solver->before.items[body];
    return vec_scale((vec){gained[0], gained[1]}, solver->speed_unit / solver->warm_length);
}

/* The body as it is at present. Its spin, roll and angle are as of its last crm_advance. */
void crm_body_circle(crm_island *island, uint32_t body, crm_circle *circle);

/* Sets the piled bodies' accelerations for a substep from their media. */
void crm_floats_take_media(crm_island *island, double h);
/* Makes the floats of all bodies, as of the substep's start. */
void crm_floats_open(crm_island *island);
/* Writes the bodies that have changed, likewise. */
void crm_floats_update(crm_island *island);
/* Call when a piled body has a new skin, or has been moved by whole periods. */
void crm_floats_set_skin(crm_island *island, uint32_t body);
/* Counts what fixtures last did to a piled body in its warm start. */
void crm_floats_hold(crm_island *island, uint32_t body);
/* The share of the last substep's impulses, scaled by `warm`, that leaves the pile with the least
 * energy: 1 for a load, and less for a blow that has done its work. `fixtures` has their impulses
 * and the work that they do by moving, for a substep of this length. It also sets the solver's
 * `agitation`. */
double crm_floats_warm_share(crm_island *island, float h, float warm, vec impulse, double work);
/* Adds each body's pull, and the last substep's impulses times `warm`. */
void crm_floats_accelerate(crm_island *island, float h, float warm);
/* The same for a substep too short to solve: the impulses stay as they are. */
void crm_floats_drift(crm_island *island, float h, float warm);
/* Moves the bodies, and flags those that will leave their skins. Returns the greatest speed of a
 * piled one, over its radius. */
double crm_floats_move(crm_island *island, float h);

#endif
