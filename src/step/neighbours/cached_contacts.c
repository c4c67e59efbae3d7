/* What has become of the cached contacts since the last step. */
#include "step/continuous/thresholds.h"
#include "step/neighbours/broad_phase.h"

typedef struct contact_check {
    crm_broad_phase *broad;
    bool shared; /* among threads */
    bool any_broken;
} contact_check;

crm_fixture *crm_contact_fixture(const crm_state *state, const crm_cached_contact *contact,
                                 uint32_t kind) {
    crm_fixture *fixture = crm_fixtures_find(&state->fixtures, contact->other);
    bool stands =
        fixture && fixture->def.enabled && crm_fixture_affects(fixture, kind) &&
        (fixture->def.sensor != CAROM_SENSOR_NONE) == (contact->type == CRM_CONTACT_SENSED) &&
        contact->piece < fixture->part_count &&
        (fixture->id >= 0 || contact->type == CRM_CONTACT_PIECE);
    return stands ? fixture : NULL;
}

bool crm_overlap_stands(const crm_state *state, const crm_cached_contact *contact) {
    const crm_circles *all = &state->circles;
    uint32_t a = all->slots.items[contact->rank], b = all->slots.items[contact->other];
    if (a == CRM_NO_SLOT || b == CRM_NO_SLOT) {
        return false;
    }
    crm_touch_rule rule = crm_touch_between(state, all->extras[a].kind, all->extras[b].kind);
    vec offset = vec_nearest_image(vec_sub(all->at[a], all->at[b]), crm_period(&state->settings));
    double reach = crm_rule_reach(&rule, CAROM_TOUCH_SENSE, all->r[a], all->r[b]);
    return crm_rule_action(&rule, all->r[a], all->r[b]) == CAROM_TOUCH_SENSE &&
           vec_length(offset) <= reach + CRM_SLOP * lesser(all->r[a], all->r[b]);
}

static bool owe_exit(crm_broad_phase *broad, const crm_cached_contact *contact, uint32_t slot) {
    const crm_circles *all = &broad->context->state->circles;
    bool removed = slot == CRM_NO_SLOT, paired = contact->type == CRM_CONTACT_OVERLAP;
    carom_event event = {.time = broad->context->start,
                         .type = CAROM_EVENT_EXIT,
                         .side = CAROM_NONE,
                         .circle = all->ids.items[contact->rank],
                         .other = paired ? all->ids.items[contact->other] : CAROM_NONE,
                         .fixture = paired ? CAROM_NONE : contact->other,
                         .at = removed ? contact->sensed.at : all->at[slot],
                         .r = removed ? contact->sensed.r : all->r[slot],
                         .kind = removed ? 0 : all->extras[slot].kind};
    crm_full_event full = {event, removed ? (vec){0, 0} : all->v[slot]};
    return CRM_PUSH(broad->context->runtime, broad->exits, full);
}

static bool odd_contact_stands(const crm_state *state, const crm_cached_contact *contact,
                               uint32_t slot) {
    if (contact->type == CRM_CONTACT_OVERLAP) {
        return crm_overlap_stands(state, contact);
    }
    return slot != CRM_NO_SLOT &&
           crm_contact_fixture(state, contact,
                               state->kinds.count > 1 ? state->circles.extras[slot].kind : 0);
}

static inline void raise_flags(uint8_t *flags, uint8_t raised, bool shared) {
    if (!shared) {
        *flags |= raised;
    } else if (raised & ~__atomic_load_n(flags, __ATOMIC_RELAXED)) {
        __atomic_fetch_or(flags, raised, __ATOMIC_RELAXED);
    }
}

/* For any but rest on a circle that is still there. `sensor` is the last that stood, if it does for
 * all circles. */
static void check_odd(contact_check *job, size_t place, bool first, carom_id *sensor) {
    const crm_state *state = job->broad->context->state;
    const crm_cached_contact *contact = &state->contacts.items[place];
    const uint32_t *slots = state->circles.slots.items;
    uint32_t slot = slots[contact->rank];
    uint32_t other = crm_contact_joins_circles(contact) ? slots[contact->other] : CRM_NO_SLOT;
    bool sensed = contact->type == CRM_CONTACT_SENSED;
    bool stands =
        contact->type != CRM_CONTACT_CIRCLE &&
        ((slot != CRM_NO_SLOT && sensed && contact->piece == 0 && contact->other == *sensor) ||
         odd_contact_stands(state, contact, slot));
    if (sensed && stands) {
        *sensor = state->kinds.count == 1 ? contact->other : *sensor;
        if (first) {
            bool sole = place + 1 == state->contacts.count || contact[1].rank != contact->rank;
            job->broad->sole_sensor.items[slot] = sole ? contact->other : CAROM_NONE;
        }
    }
    uint8_t raised = !stands  ? CRM_IN_CONTACT | CRM_DISTURBED
                     : sensed ? CRM_SENSED
                              : CRM_IN_CONTACT;
    if (slot != CRM_NO_SLOT) {
        raise_flags(&job->broad->flags.items[slot],
                    raised | CRM_OWNS_CONTACTS |
                        (contact->type == CRM_CONTACT_CIRCLE ? 0 : CRM_BY_FIXTURE),
                    job->shared);
    }
    if (other != CRM_NO_SLOT) {
        raise_flags(&job->broad->flags.items[other], raised, job->shared);
    }
    if (slot == CRM_NO_SLOT || (!stands && crm_contact_senses(contact))) {
        __atomic_store_n(&job->any_broken, true, __ATOMIC_RELAXED);
    }
}

static void check_part(void *data, crm_range range) {
    contact_check *job = data;
    const crm_state *state = job->broad->context->state;
    const crm_cached_contact *contacts = state->contacts.items;
    const uint32_t *slots = state->circles.slots.items;
    const float *sleep_timer = state->circles.sleep_timer;
    const bool shared = job->shared;
    carom_id sensor = INT64_MIN;
    uint8_t *flags = job->broad->flags.items;
    uint32_t *first_contact = job->broad->first_contact.items;
    uint32_t first = (uint32_t)range.first, rank = contacts[first].rank;
    while (first > 0 && contacts[first - 1].rank == rank) {
        first--;
    }
    for (size_t i = range.first; i < range.end; i++) {
        const crm_cached_contact *contact = &contacts[i];
        first ^= (first ^ (uint32_t)i) & -(uint32_t)(contact->rank != rank);
        rank = contact->rank;
        uint32_t slot = slots[rank];
        uint32_t other = contact->type == CRM_CONTACT_CIRCLE ? slots[contact->other] : CRM_NO_SLOT;
        if (slot != CRM_NO_SLOT) {
            __atomic_store_n(&first_contact[slot], first, __ATOMIC_RELAXED);
        }
        if (slot == CRM_NO_SLOT || other == CRM_NO_SLOT) {
            check_odd(job, i, i == first, &sensor);
            continue;
        }
        bool settled = (sleep_timer[slot] >= CRM_SETTLED) & (sleep_timer[other] >= CRM_SETTLED);
        uint8_t raised = settled ? CRM_IN_CONTACT : CRM_IN_CONTACT | CRM_DISTURBED;
        raise_flags(&flags[slot], raised | CRM_OWNS_CONTACTS, shared);
        raise_flags(&flags[other], raised, shared);
    }
}

bool crm_check_contacts(crm_broad_phase *broad) {
    const crm_runtime *runtime = broad->context->runtime;
    const crm_state *state = broad->context->state;
    broad->exits.count = broad->departed.count = 0;
    if (!state->contacts.count) {
        return true;
    }
    if (!CRM_RESIZE(runtime, broad->first_contact, state->circles.count) ||
        !CRM_RESIZE(runtime, broad->sole_sensor, state->circles.count)) {
        return false;
    }
    size_t grain = 2 * CRM_CIRCLES_A_THREAD;
    contact_check job = {broad, crm_parts(runtime, state->contacts.count, grain) > 1, false};
    crm_parallel_for(runtime, check_part, &job, state->contacts.count, grain);
    for (size_t i = 0; job.any_broken && i < state->contacts.count; i++) {
        const crm_cached_contact *contact = &state->contacts.items[i];
        uint32_t slot = state->circles.slots.items[contact->rank];
        if ((crm_contact_senses(contact) && !odd_contact_stands(state, contact, slot) &&
             !owe_exit(broad, contact, slot)) ||
            (slot == CRM_NO_SLOT && (i == 0 || contact[-1].rank != contact->rank) &&
             !CRM_PUSH(runtime, broad->departed, (uint32_t)i))) {
            return false;
        }
    }
    return true;
}
