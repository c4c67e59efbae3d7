/* A body's contacts with fixtures, solved last, together and exactly. So it cannot creep into a
 * corner or through a gap, and it is crushed only when no place satisfies them all. */
#ifndef CRM_CONTACTS_FIXTURES_H
#define CRM_CONTACTS_FIXTURES_H

#include "step/continuous/islands/island.h"

/* The present is the substep's end, and `h` its length. `free` is how the body would move with no
 * fixtures. */

/* The motion that takes it from `at` to a place that is clear of them at the substep's end. Their
 * impulses are for the time `pushed`, and `guess` is a velocity near the answer. */
crm_motion_state crm_fixtures_place(crm_island *island, uint32_t body, vec at, vec guess,
                                    crm_motion_state free, double h, double pushed);
/* The motion that it has there, and the forces that this takes. Returns whether there is any. */
bool crm_fixtures_relax(crm_island *island, uint32_t body, vec at, crm_motion_state *motion,
                        double h);
/* What a hinge would give the body there, about its pivot, if it had the spin of its arrival.
 * Infinite if that jams the body. */
double crm_fixtures_angular_impulse(crm_island *island, const crm_placed *placed, uint32_t mover);
/* The nearest shift to this one that takes a share of the body's offsets away, and adds none. */
vec crm_fixtures_correct(crm_island *island, uint32_t body, vec shift, double share);
/* Call once the body has been shifted. Returns whether it still has an offset. */
bool crm_fixtures_absorb(crm_island *island, uint32_t body, vec shift);

/* Whether a part only carries on the curve that a body slides along, so that it brings no impact:
 * another stretch of the same arc, or a piece of the same chain that is shorter than the body. */
bool crm_continues_surface(const crm_island *island, uint32_t body, const crm_near_part *near);

#endif
