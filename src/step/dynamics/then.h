/* What a fixture's `then` does to a circle that it does not remove. */
#ifndef CRM_DYNAMICS_THEN_H
#define CRM_DYNAMICS_THEN_H

#include "store/state.h"

/* A portal leaves the centre unwrapped. */
static inline void crm_then_apply(const crm_state *state, const carom_fixture *def,
                                  crm_circle *circle) {
    if (def->then == CAROM_THEN_BECOME) {
        crm_become(state, circle, (uint32_t)def->become);
    } else if (def->then == CAROM_THEN_PORTAL) {
        vec turn = crm_turn(def->turn);
        circle->at = vec_add(circle->at, def->shift);
        circle->v = vec_turn(circle->v, turn);
        if (!vec_is_zero(circle->roll)) {
            circle->roll = vec_turn(circle->roll, turn);
        }
    }
}

#endif
