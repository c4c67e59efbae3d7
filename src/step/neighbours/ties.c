/* What has become of the ties since the last step. */
#include "step/continuous/thresholds.h"
#include "step/neighbours/broad_phase.h"

typedef struct tie_check {
    crm_broad_phase *broad;
    bool shared; /* among threads */
    bool any_broken;
} tie_check;

crm_fixture *crm_tie_fixture(const crm_state *state, const crm_tie *tie, uint32_t kind) {
    crm_fixture *fixture = crm_fixtures_find(&state->fixtures, tie->other);
    bool stands = fixture && fixture->def.enabled && crm_fixture_affects(fixture, kind) &&
                  (fixture->def.sensor != CAROM_SENSOR_NONE) == (tie->type == CRM_TIE_SENSED) &&
                  tie->piece < fixture->part_count &&
                  (fixture->id >= 0 || tie->type == CRM_TIE_PIECE);
    return stands ? fixture : NULL;
}

bool crm_overlap_stands(const crm_state *state, const crm_tie *tie) {
    const crm_circles *all = &state->circles;
    uint32_t a = all->slots.items[tie->rank], b = all->slots.items[tie->other];
    if (a == CRM_NO_SLOT || b == CRM_NO_SLOT) {
        return false;
    }
    crm_touch_rule rule = crm_touch_between(state, all->extras[a].kind, all->extras[b].kind);
    vec offset = vec_nearest_image(vec_sub(all->at[a], all->at[b]), crm_period(&state->settings));
    double reach = crm_rule_reach(&rule, CAROM_TOUCH_SENSE, all->r[a], all->r[b]);
    return crm_rule_action(&rule, all->r[a], all->r[b]) == CAROM_TOUCH_SENSE &&
           vec_length(offset) <= reach + CRM_SLOP * lesser(all->r[a], all->r[b]);
}

static bool owe_exit(crm_broad_phase *broad, const crm_tie *tie, uint32_t slot) {
    const crm_circles *all = &broad->context->state->circles;
    bool removed = slot == CRM_NO_SLOT, paired = tie->type == CRM_TIE_OVERLAP;
    carom_event event = {.time = broad->context->start,
                         .type = CAROM_EVENT_EXIT,
                         .side = CAROM_NONE,
                         .circle = all->ids.items[tie->rank],
                         .other = paired ? all->ids.items[tie->other] : CAROM_NONE,
                         .fixture = paired ? CAROM_NONE : tie->other,
                         .at = removed ? tie->sensed.at : all->at[slot],
                         .r = removed ? tie->sensed.r : all->r[slot],
                         .kind = removed ? 0 : all->extras[slot].kind};
    crm_full_event full = {event, removed ? (vec){0, 0} : all->v[slot]};
    return CRM_PUSH(broad->context->runtime, broad->exits, full);
}

static bool odd_tie_stands(const crm_state *state, const crm_tie *tie, uint32_t slot) {
    if (tie->type == CRM_TIE_OVERLAP) {
        return crm_overlap_stands(state, tie);
    }
    return slot != CRM_NO_SLOT &&
           crm_tie_fixture(state, tie,
                           state->kinds.count > 1 ? state->circles.extras[slot].kind : 0);
}

static void raise_flags(const tie_check *job, uint32_t slot, uint8_t raised) {
    uint8_t *flags = &job->broad->flags.items[slot];
    if (!job->shared) {
        *flags |= raised;
    } else if (raised & ~__atomic_load_n(flags, __ATOMIC_RELAXED)) {
        __atomic_fetch_or(flags, raised, __ATOMIC_RELAXED);
    }
}

static void check_part(void *data, crm_range range) {
    tie_check *job = data;
    const crm_state *state = job->broad->context->state;
    const crm_tie *ties = state->ties.items;
    const uint32_t *slots = state->circles.slots.items;
    const float *calm = state->circles.calm;
    carom_id sensor = INT64_MIN; /* the last that stood, if it does for all circles */
    for (size_t i = range.first; i < range.end; i++) {
        const crm_tie *tie = &ties[i];
        uint32_t slot = slots[tie->rank];
        uint32_t other = crm_tie_joins_circles(tie) ? slots[tie->other] : CRM_NO_SLOT;
        bool stands = tie->type == CRM_TIE_CIRCLE
                          ? slot != CRM_NO_SLOT && other != CRM_NO_SLOT &&
                                ((calm[slot] >= CRM_SETTLED) & (calm[other] >= CRM_SETTLED))
                          : (slot != CRM_NO_SLOT && tie->type == CRM_TIE_SENSED &&
                             tie->piece == 0 && tie->other == sensor) ||
                                odd_tie_stands(state, tie, slot);
        if (tie->type == CRM_TIE_SENSED && stands) {
            sensor = state->kinds.count == 1 ? tie->other : sensor;
            if (i == 0 || tie[-1].rank != tie->rank) {
                bool sole = i + 1 == state->ties.count || tie[1].rank != tie->rank;
                job->broad->sole_sensor.items[slot] = sole ? tie->other : CAROM_NONE;
            }
        }
        uint8_t raised = !stands                       ? CRM_TIED | CRM_DISTURBED
                         : tie->type == CRM_TIE_SENSED ? CRM_SENSED
                                                       : CRM_TIED;
        if (slot != CRM_NO_SLOT) {
            if (i == 0 || ties[i - 1].rank != tie->rank) {
                job->broad->first_tie.items[slot] = (uint32_t)i;
            }
            raise_flags(job, slot,
                        raised | CRM_OWNS_TIES |
                            (tie->type == CRM_TIE_CIRCLE ? 0 : CRM_BY_FIXTURE));
        }
        if (other != CRM_NO_SLOT) {
            raise_flags(job, other, raised);
        }
        if (slot == CRM_NO_SLOT || (!stands && crm_tie_senses(tie))) {
            __atomic_store_n(&job->any_broken, true, __ATOMIC_RELAXED);
        }
    }
}

bool crm_check_ties(crm_broad_phase *broad) {
    const crm_runtime *runtime = broad->context->runtime;
    const crm_state *state = broad->context->state;
    broad->exits.count = broad->departed.count = 0;
    if (!state->ties.count) {
        return true;
    }
    if (!CRM_RESIZE(runtime, broad->first_tie, state->circles.count) ||
        !CRM_RESIZE(runtime, broad->sole_sensor, state->circles.count)) {
        return false;
    }
    size_t grain = 2 * CRM_CIRCLES_A_THREAD;
    tie_check job = {broad, crm_parts(runtime, state->ties.count, grain) > 1, false};
    crm_parallel_for(runtime, check_part, &job, state->ties.count, grain);
    for (size_t i = 0; job.any_broken && i < state->ties.count; i++) {
        const crm_tie *tie = &state->ties.items[i];
        uint32_t slot = state->circles.slots.items[tie->rank];
        if ((crm_tie_senses(tie) && !odd_tie_stands(state, tie, slot) &&
             !owe_exit(broad, tie, slot)) ||
            (slot == CRM_NO_SLOT && (i == 0 || tie[-1].rank != tie->rank) &&
             !CRM_PUSH(runtime, broad->departed, (uint32_t)i))) {
            return false;
        }
    }
    return true;
}
