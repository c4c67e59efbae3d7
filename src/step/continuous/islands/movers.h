/* Where an island's fixtures are as the step goes on, and how bodies lie to them. */
#ifndef CRM_ISLANDS_MOVERS_H
#define CRM_ISLANDS_MOVERS_H

#include "step/continuous/islands/island.h"

/* Its place among the island's movers; CRM_NOBODY if it has no motion, or memory runs out. */
uint32_t crm_mover_find(crm_island *island, const crm_fixture *fixture);
/* Its course from the present on. */
const crm_course *crm_mover_present(crm_island *island, uint32_t mover);
/* Its place and motion as it comes to the present. */
const crm_leg *crm_mover_arrival(crm_island *island, uint32_t mover);
/* Changes the spin of a flipper or a hinge. False if a stop holds it. */
bool crm_mover_set_spin(crm_island *island, uint32_t mover, double spin);
/* A flipper gives way to a push that would change a body's speed by `change`, unless a stop holds
 * it. Returns the share of that change which is left for the body. */
double crm_mover_yield(crm_island *island, uint32_t mover, double mass, vec arm, vec normal,
                       double change);

/* More of a touch than the contact solver keeps. */
typedef struct crm_geometry {
    crm_touch touch;
    vec arm; /* from the fixture's pivot to the nearest point */
    double bend;
    double belt; /* the part of the surface's speed, along left(normal), that only slides */
} crm_geometry;

/* `leg` is NULL for a fixture with no motion. */
static inline crm_geometry crm_measure_image(const crm_part *part, const crm_leg *leg, vec at,
                                             double r) {
    const crm_leg *pose = leg ? leg : part->fixture->posed ? &part->fixture->leg : NULL;
    crm_nearest near = crm_piece_nearest(&part->piece, pose ? crm_leg_to_local(pose, at) : at);
    crm_geometry found = {
        {pose ? vec_turn(near.normal, pose->turn) : near.normal, {0, 0}, near.distance - r},
        {0, 0},
        near.bend,
        0};
    if (leg) {
        vec point = vec_step(at, found.touch.normal, near.distance < INFINITY ? -near.distance : 0);
        found.arm = vec_sub(point, vec_add(leg->pivot, leg->offset));
        found.touch.surface = vec_step(leg->velocity, vec_left(found.arm), leg->spin);
    }
    return found;
}

/* The nearest of the part's images across wrapped sides. */
static inline crm_geometry crm_measure(const crm_island *island, const crm_part *part,
                                       const crm_leg *leg, vec at, double r) {
    crm_geometry best = crm_measure_image(part, leg, at, r);
    vec period = island->context->period;
    for (int number = 1; island->context->wraps && number < crm_image_count(part, period);
         number++) {
        crm_geometry other =
            crm_measure_image(part, leg, crm_image_of(at, crm_image_at(number, period), period), r);
        best = other.touch.gap < best.touch.gap ? other : best;
    }
    if (island->context->features & CRM_USES_BELTS && part->fixture->def.surface_speed != 0) {
        vec belt = crm_belt_velocity(part, leg ? leg : &part->fixture->leg,
                                     crm_part_image(part, at, period));
        best.belt = vec_cross(best.touch.normal, belt);
        best.touch.surface = vec_step(best.touch.surface, vec_left(best.touch.normal), best.belt);
    }
    return best;
}

static inline bool crm_is_hinge(const crm_near_part *near) {
    return near->mover != CRM_NOBODY && near->part->fixture->motion.type == CAROM_MOTION_HINGE;
}

/* A loaded hinge turns steadily, so its damper resists a blow for the rest of the substep here. */
static inline double crm_hinge_inertia(const crm_island *island, uint32_t mover) {
    const crm_mover *own = &island->movers.items[mover];
    double left = own->loaded ? island->solver.end - island->now : 0;
    return own->fixture->motion.inertia + left * own->fixture->motion.damping;
}

static inline const crm_leg *crm_present_leg(crm_island *island, const crm_near_part *near) {
    return near->mover == CRM_NOBODY ? NULL : &crm_mover_present(island, near->mover)->leg;
}

static inline const crm_leg *crm_arrival_leg(crm_island *island, const crm_near_part *near) {
    return near->mover == CRM_NOBODY ? NULL : crm_mover_arrival(island, near->mover);
}

/* Whether a one-way fixture lets through a body that meets it along this normal. */
static inline bool crm_gate_is_open(const crm_fixture *fixture, const crm_leg *leg, vec normal) {
    vec facing = fixture->def.one_way;
    return !vec_is_zero(facing) &&
           vec_dot(vec_turn(facing, leg ? leg->turn : fixture->leg.turn), normal) <= 0;
}

#endif
