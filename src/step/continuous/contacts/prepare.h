/* One row of the solver, from its two bodies and their cached contact, and back. */
#ifndef CRM_CONTACTS_PREPARE_H
#define CRM_CONTACTS_PREPARE_H

#include "step/continuous/islands/island.h"

/* Makes new rows of these pairs, which have their places, for the kernels to prepare. `contact_of`
 * gives each its cached contact among `contacts`, or CRM_NOBODY; it may be NULL for none. */
void crm_rows_enter(crm_island *island, const uint32_t *pairs, size_t count,
                    const crm_cached_contact *contacts, const uint32_t *contact_of);
/* Makes a row that does nothing, between a blank body and itself. */
void crm_row_blank(crm_solver *solver, uint32_t row, uint32_t blank);
/* Takes a pair's row away, with what it holds of the warm start. */
void crm_row_remove(crm_island *island, crm_body_pair *pair);

/* A force, times this, is its impulse in a substep in the solver's units. */
static inline double crm_per_force(const crm_solver *solver) {
    return solver->warm_length * solver->per_speed_unit * solver->per_mass_unit;
}

/* Whether a row is loaded, or is between piled bodies within `near` radii of each other. */
static inline bool crm_row_holds(const crm_block *block, uint32_t lane, float near) {
    float gap = block->separation[lane] - block->offset[lane];
    return (block->normal_impulse[lane] > 0) |
           ((block->share_a[lane] > 0) & (gap * block->per_r[lane] < near));
}

static inline void crm_row_to_contact(const crm_island *island, crm_body_pair pair, double to_force,
                                      crm_cached_contact *contact) {
    const crm_solver *solver = &island->solver;
    const crm_block *block = &solver->blocks.items[pair.row / CRM_LANES];
    uint32_t lane = pair.row % CRM_LANES;
    float mass = solver->traits.items[pair.a].mass * block->share_a[lane];
    float gap = block->separation[lane] - block->offset[lane];
    double scale = mass * to_force;
    contact->rank = island->ranks.items[pair.a];
    contact->type = CRM_CONTACT_CIRCLE;
    contact->other = island->ranks.items[pair.b];
    contact->piece = 0;
    /* Adding 0 gives every zero one sign, which the kernels do not. */
    contact->force = block->normal_impulse[lane] * scale + 0.0;
    contact->friction = block->tangent_impulse[lane] * scale + 0.0;
    contact->torque = 0;
    if (solver->rolls.count) {
        contact->torque += solver->rolls.items[pair.row / CRM_LANES].impulse[lane] * scale *
                           solver->unit / block->per_r[lane];
    }
    contact->gap = gap * solver->unit + 0.0;
    contact->offset = block->offset[lane] * solver->unit + 0.0;
}

#endif
