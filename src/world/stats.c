#include "step/dynamics/phase.h"
#include "world/contacts.h"
#include "world/sum.h"
#include "world/world.h"

/* Discrete stepping keeps no `sleep_timer`: there, a circle has settled if it will stay where it
 * is. */
static bool has_settled(const crm_state *state, size_t slot) {
    const crm_circles *all = &state->circles;
    if (state->settings.stepping == CAROM_STEPPING_CONTINUOUS) {
        return all->sleep_timer[slot] >= CRM_SETTLED;
    }
    if (!vec_is_zero(all->v[slot])) {
        return false;
    }
    crm_circle circle = crm_circles_get(all, slot);
    crm_medium medium;
    crm_medium_of(state, crm_zone_of(state, (uint32_t)slot), &circle, 0, &medium);
    return state->settings.temperature == 0 && crm_stays_put(&medium, &circle);
}

/* Whether some circle rested on one that has been removed. The next step will wake it. */
static bool has_lost_support(const crm_state *state) {
    const uint32_t *slots = state->circles.slots.items;
    for (size_t i = 0; i < state->contacts.count; i++) {
        const crm_cached_contact *contact = &state->contacts.items[i];
        if (contact->type == CRM_CONTACT_CIRCLE &&
            (slots[contact->rank] == CRM_NO_SLOT) != (slots[contact->other] == CRM_NO_SLOT)) {
            return true;
        }
    }
    return false;
}

int32_t carom_world_settled(const carom_world *world) {
    if (!world) {
        return 0;
    }
    /* No world is made constant, and catching up changes nothing that a caller can see. */
    crm_world_catch_up((carom_world *)world);
    for (size_t slot = 0; slot < world->state.circles.count; slot++) {
        if (!has_settled(&world->state, slot)) {
            return 0;
        }
    }
    return !has_lost_support(&world->state);
}

enum {
    TRANSLATIONAL,
    TURNING,
    POTENTIAL,
    MOMENTUM_X,
    MOMENTUM_Y,
    VOLUME,
    SUMS
};

static void sum_circles(const crm_state *state, carom_stats *stats) {
    const crm_circles *all = &state->circles;
    const carom_settings *settings = &state->settings;
    double inertia = settings->solid == CAROM_SOLID_DISC ? 0.5 : 0.4;
    crm_sum sums[SUMS] = {0};
    for (size_t first = 0; first < all->count; first += CRM_SUM_BLOCK) {
        double terms[SUMS][CRM_SUM_BLOCK] = {0};
        for (size_t i = 0, slot = first; i < CRM_SUM_BLOCK && slot < all->count; i++, slot++) {
            double mass = all->mass[slot];
            double rim = all->r[slot] * all->spin[slot];
            vec v = all->v[slot];
            double rolling = all->roll ? inertia * vec_dot(all->roll[slot], all->roll[slot]) : 0;
            terms[TRANSLATIONAL][i] = 0.5 * mass * vec_dot(v, v);
            terms[TURNING][i] = 0.5 * mass * (inertia * rim * rim + rolling);
            if (!vec_is_zero(settings->gravity)) {
                terms[POTENTIAL][i] =
                    mass * all->gravity_scale[slot] * -vec_dot(settings->gravity, all->at[slot]);
            }
            terms[MOMENTUM_X][i] = mass * v.x;
            terms[MOMENTUM_Y][i] = mass * v.y;
            terms[VOLUME][i] = crm_volume(settings->solid, all->r[slot]);
        }
        for (int k = 0; k < SUMS; k++) {
            crm_sum_add_block(&sums[k], terms[k]);
        }
    }
    stats->translational = crm_sum_total(&sums[TRANSLATIONAL]);
    stats->kinetic = stats->translational + crm_sum_total(&sums[TURNING]);
    stats->potential = crm_sum_total(&sums[POTENTIAL]);
    stats->momentum = (vec){crm_sum_total(&sums[MOMENTUM_X]), crm_sum_total(&sums[MOMENTUM_Y])};
    stats->volume = crm_sum_total(&sums[VOLUME]);
}

static void survey_circles(const crm_circles *all, carom_stats *stats) {
    for (size_t slot = 0; slot < all->count; slot++) {
        stats->asleep += all->sleep_timer[slot] >= CRM_ASLEEP;
        if (all->r[slot] > stats->largest_r ||
            (all->r[slot] == stats->largest_r && crm_circles_id(all, slot) < stats->largest)) {
            stats->largest_r = all->r[slot];
            stats->largest = crm_circles_id(all, slot);
        }
    }
}

carom_status carom_world_get_stats(carom_world *world, carom_stats *stats) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    const crm_state *state = &world->state;
    carom_stats whole = {.settled = carom_world_settled(world),
                         .steps = state->steps,
                         .time = crm_now(state),
                         .circles = (int64_t)state->circles.count,
                         .hits = state->counts.hits,
                         .merges = state->counts.merges,
                         .lost = state->counts.lost,
                         .limited_steps = state->counts.limited_steps,
                         .largest = CAROM_NONE,
                         .virial = state->counts.virial};
    memcpy(whole.side_events, state->counts.side_events, sizeof whole.side_events);
    for (size_t i = 0; i < state->contacts.count; i++) {
        whole.contacts += crm_is_resting_contact(state, &state->contacts.items[i]);
    }
    sum_circles(state, &whole);
    survey_circles(&state->circles, &whole);
    return CRM_GIVE(world, stats, stats, whole);
}
