#include "step/continuous/plan.h"
#include "step/continuous/run.h"

typedef struct errand {
    crm_continuous *plan;
    int32_t parts;
    bool owes_exits;
} errand;

static bool owe_exit(crm_continuous *plan, const crm_tie *tie, uint32_t slot) {
    const crm_circles *all = &plan->state->circles;
    carom_event event = {.time = plan->setting.start,
                         .type = CAROM_EVENT_EXIT,
                         .side = CAROM_NONE,
                         .circle = all->ids.items[tie->rank],
                         .other = CAROM_NONE,
                         .fixture = tie->other,
                         .at = tie->sensed.at,
                         .r = tie->sensed.r,
                         .kind = slot == CRM_NO_SLOT ? 0 : all->extras[slot].kind};
    return CRM_PUSH(plan->runtime, plan->exits, event);
}

static bool fixture_tie_stands(const crm_state *state, const crm_tie *tie, uint32_t slot) {
    return slot != CRM_NO_SLOT && crm_tie_fixture(state, tie, state->circles.extras[slot].kind);
}

static void raise_flags(const errand *job, uint32_t slot, uint8_t raised) {
    uint8_t *flags = &job->plan->flags.items[slot];
    if (job->parts == 1) {
        *flags |= raised;
    } else if (raised & ~__atomic_load_n(flags, __ATOMIC_RELAXED)) {
        __atomic_fetch_or(flags, raised, __ATOMIC_RELAXED);
    }
}

static void check_part(void *data, int32_t part) {
    errand *job = data;
    const crm_state *state = job->plan->state;
    const crm_tie *ties = state->ties.items;
    const uint32_t *slots = state->circles.slots.items;
    const float *calm = state->circles.calm;
    size_t end = crm_part_start(state->ties.count, part + 1, job->parts);
    for (size_t i = crm_part_start(state->ties.count, part, job->parts); i < end; i++) {
        const crm_tie *tie = &ties[i];
        uint32_t slot = slots[tie->rank];
        uint32_t other = tie->type == CRM_TIE_CIRCLE ? slots[tie->other] : CRM_NO_SLOT;
        bool stands = tie->type == CRM_TIE_CIRCLE
                          ? slot != CRM_NO_SLOT && other != CRM_NO_SLOT &&
                                calm[slot] >= CRM_SETTLED && calm[other] >= CRM_SETTLED
                          : fixture_tie_stands(state, tie, slot);
        uint8_t raised = CRM_TIED | (stands ? 0 : CRM_DISTURBED);
        if (slot != CRM_NO_SLOT) {
            if (i == 0 || ties[i - 1].rank != tie->rank) {
                job->plan->nodes.items[slot].first_tie = (uint32_t)i;
            }
            raise_flags(job, slot, raised | CRM_OWNS_TIES);
        }
        if (other != CRM_NO_SLOT) {
            raise_flags(job, other, raised);
        }
        if (!stands && tie->type == CRM_TIE_SENSED) {
            __atomic_store_n(&job->owes_exits, true, __ATOMIC_RELAXED);
        }
    }
}

bool crm_check_ties(crm_continuous *plan) {
    const crm_state *state = plan->state;
    errand job = {plan, crm_parts(plan->runtime, state->ties.count, CRM_CIRCLES_A_THREAD), false};
    crm_parallel(plan->runtime, check_part, &job, job.parts);
    plan->exits.count = 0;
    for (size_t i = 0; job.owes_exits && i < state->ties.count; i++) {
        const crm_tie *tie = &state->ties.items[i];
        uint32_t slot = state->circles.slots.items[tie->rank];
        if (tie->type == CRM_TIE_SENSED && !fixture_tie_stands(state, tie, slot) &&
            !owe_exit(plan, tie, slot)) {
            return false;
        }
    }
    return true;
}
