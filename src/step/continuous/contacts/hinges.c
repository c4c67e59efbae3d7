#include "step/continuous/contacts/hinges.h"

#include "step/continuous/contacts/fixtures.h"
#include "step/continuous/islands/movers.h"

enum {
    MOST_TRIALS = 64
};

void crm_load_hinges(crm_island *island) {
    const crm_u32s *bodies = &island->solver.by_fixtures;
    for (size_t i = 0; i < bodies->count; i++) {
        const crm_near_part *parts = crm_parts_of(island, bodies->items[i]);
        for (uint32_t k = 0; k < island->bodies.items[bodies->items[i]].parts.count; k++) {
            uint32_t mover = parts[k].mover;
            if (parts[k].touching && crm_is_hinge(&parts[k]) &&
                !island->movers.items[mover].loaded) {
                island->movers.items[mover].loaded = true;
                crm_mover_set_spin(island, mover, crm_mover_present(island, mover)->leg.spin);
            }
        }
    }
}

bool crm_waits_for_hinge(crm_island *island, crm_placed placed) {
    const crm_near_part *parts = crm_parts_of(island, placed.body);
    for (uint32_t i = 0; i < island->bodies.items[placed.body].parts.count; i++) {
        if (crm_is_hinge(&parts[i]) && (parts[i].touching || parts[i].landed)) {
            return CRM_KEEP(island, island->solver.on_hinges, placed);
        }
    }
    return false;
}

/* The hinge's angular momentum is `inertia` times its spin, and with no bodies it would be `free`.
 */
typedef struct balance {
    uint32_t mover;
    double inertia, free;
} balance;

/* Rises with the spin, and is 0 at the true one. */
static double excess(crm_island *island, const balance *hinge, double spin) {
    crm_mover_arrival(island, hinge->mover);
    island->movers.items[hinge->mover].arrival.spin = spin;
    double sum = hinge->inertia * spin - hinge->free;
    for (size_t i = 0; i < island->solver.on_hinges.count; i++) {
        sum +=
            crm_fixtures_angular_impulse(island, &island->solver.on_hinges.items[i], hinge->mover);
    }
    return sum;
}

/* False position and bisection in turn, since the excess is straight only in pieces. */
static double balanced_spin(crm_island *island, const balance *hinge, double reach) {
    double spins[2] = {hinge->free / hinge->inertia, 0}, excesses[2];
    excesses[0] = excess(island, hinge, spins[0]);
    if (excesses[0] == 0) {
        return spins[0];
    }
    /* A jam gives an infinite excess, which a hinge at rest cannot have. */
    spins[1] = isinf(excesses[0]) ? 0 : spins[0] - excesses[0] / hinge->inertia;
    excesses[1] = excess(island, hinge, spins[1]);
    if ((excesses[0] > 0) == (excesses[1] > 0)) {
        return spins[1];
    }
    double spin = spins[1], left = excesses[1];
    for (int trial = 0; trial < MOST_TRIALS && fabs(left) > reach * hinge->inertia &&
                        fabs(spins[1] - spins[0]) > reach;
         trial++) {
        bool halves = trial % 2 || isinf(excesses[0] - excesses[1]);
        double share = halves ? 0.5 : excesses[0] / (excesses[0] - excesses[1]);
        spin = spins[0] + share * (spins[1] - spins[0]);
        left = excess(island, hinge, spin);
        int side = (left > 0) != (excesses[0] > 0);
        spins[side] = spin;
        excesses[side] = left;
    }
    return isinf(left) ? spins[isinf(excesses[0]) != 0] : spin;
}

void crm_turn_hinges(crm_island *island, double h) {
    for (uint32_t mover = 0; mover < island->movers.count; mover++) {
        crm_mover *own = &island->movers.items[mover];
        const carom_motion *motion = &own->fixture->motion;
        if (motion->type != CAROM_MOTION_HINGE) {
            continue;
        }
        crm_course course = *crm_mover_present(island, mover);
        double time = own->loaded ? h : 0, wanted = island->solver.wanted;
        /* The spring's share of the inertia keeps a stiff one stable. */
        double inertia = motion->inertia + 0.25 * time * time * motion->spring;
        balance hinge = {mover, inertia + time * motion->damping,
                         inertia * course.leg.spin - time * motion->spring * course.travel};
        double free = hinge.free / hinge.inertia;
        double spin = balanced_spin(island, &hinge, CRM_SAME_MOMENT * CRM_SLOP / wanted);
        own->arrival_time = -1;
        if (own->loaded || spin != free) {
            /* A stop that the next substep would pass holds it already. */
            spin = clamp(spin, lesser((motion->travel_min - course.travel) / wanted, 0),
                         greater((motion->travel_max - course.travel) / wanted, 0));
            own->loaded = false;
            crm_mover_set_spin(island, mover, spin);
        }
    }
}
