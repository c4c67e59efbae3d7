#include "step/step.h"

#include "step/merge.h"

/* Ties name circles by rank; while ranks change, they hold slots. */
static void rename_ties(crm_ties *ties, const uint32_t *names) {
    size_t kept = 0;
    for (size_t i = 0; i < ties->count; i++) {
        crm_tie tie = ties->items[i];
        tie.rank = names[tie.rank];
        if (tie.type == CRM_TIE_CIRCLE) {
            tie.other = names[tie.other];
        }
        if (tie.rank != CRM_NO_SLOT && (tie.type != CRM_TIE_CIRCLE || tie.other != CRM_NO_SLOT)) {
            ties->items[kept++] = tie;
        }
    }
    ties->count = kept;
}

/* Forgets removed circles once they are most of the ledger. */
static void compact_ledger(crm_state *state) {
    crm_circles *all = &state->circles;
    if (all->ids.count < 2 * all->count + 64) {
        return;
    }
    rename_ties(&state->ties, all->slots.items);
    uint32_t kept = 0;
    for (size_t rank = 0; rank < all->ids.count; rank++) {
        uint32_t slot = all->slots.items[rank];
        if (slot != CRM_NO_SLOT) {
            all->ids.items[kept] = all->ids.items[rank];
            all->slots.items[kept] = slot;
            all->rank[slot] = kept++;
        }
    }
    all->ids.count = all->slots.count = kept;
    rename_ties(&state->ties, all->rank);
}

carom_status crm_step(crm_stepper *stepper, crm_state *state) {
    stepper->pushes.count = 0;
    carom_status status = state->settings.stepping == CAROM_STEPPING_DISCRETE
                              ? crm_step_discrete(stepper, state)
                              : crm_step_continuous(stepper, state);
    if (status == CAROM_OK) {
        crm_motion_finish_step(state, &stepper->pushes);
        compact_ledger(state);
        state->steps++;
    }
    stepper->edited = status != CAROM_OK;
    return status;
}

void crm_stepper_release(crm_stepper *stepper) {
    crm_discrete_release(stepper);
    crm_continuous_release(stepper);
    crm_merger_release(stepper);
    CRM_RELEASE(stepper->runtime, stepper->events);
    CRM_RELEASE(stepper->runtime, stepper->pushes);
}
