/* One row of the solver, from its two bodies and their cached contact, and back. */
#ifndef CRM_CONTACTS_PREPARE_H
#define CRM_CONTACTS_PREPARE_H

#include "step/continuous/islands/island.h"

/* `a` is the lower body. `tie` may be NULL. */
void crm_row_prepare(crm_island *island, uint32_t row, uint32_t a, uint32_t b, const crm_tie *tie);
/* Makes a row that does nothing, between a blank body and itself. */
void crm_row_blank(crm_solver *solver, uint32_t row, uint32_t blank);
/* Takes a pair's row away, with what it holds of the warm start. */
void crm_row_remove(crm_island *island, crm_neighbour *entry);
/* Writes all of a tie but its names. `owner` is the body that has it. */
void crm_row_to_tie(const crm_island *island, uint32_t row, uint32_t owner, crm_tie *tie);

/* Whether the next step should have the row as a contact. A pile keeps those that nearly touch,
 * or a loose circle in it would go back to flight at every step. */
static inline bool crm_row_is_contact(const crm_block *block, uint32_t lane, bool pulled) {
    float gap = (block->separation[lane] - block->offset[lane]) * block->per_r[lane];
    return (block->normal_impulse[lane] > 0) |
           ((block->share_a[lane] + block->share_b[lane] > 0) &
            (gap < (pulled ? (float)CRM_CONTACT_GAP : 0)));
}

#endif
