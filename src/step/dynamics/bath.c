#include "step/dynamics/bath.h"

#include "step/dynamics/medium.h"
#include "step/dynamics/path.h"

enum {
    GRAIN = 2048
};

typedef struct bath_job {
    crm_state *state;
    crm_bath *keep; /* NULL for the second kick */
} bath_job;

/* One output of SplitMix64. */
static uint64_t scramble(uint64_t word) {
    word += 0x9e3779b97f4a7c15U;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return word ^ word >> 31;
}

/* By Box and Muller. */
static vec gaussian_pair(uint64_t key) {
    uint64_t first = scramble(key);
    double above_zero = (double)((first >> 11) + 1) * 0x1p-53;
    double turns = (double)(scramble(first) >> 11) * 0x1p-53;
    return vec_scale(crm_turn(2 * CRM_PI * turns), sqrt(-2 * crm_log(above_zero)));
}

/* In units of sqrt(kT / m), for z = drag * dt. Einstein's law fixes before + after = sqrt(2 z), and
 * equipartition fixes before * e^-z + after = sqrt(1 - e^-2z). */
static double kick_size(double z, bool before) {
    double whole = sqrt(2 * z);
    double share = 0.5;
    if (z > 1e-6) {
        double lost = crm_drag_over(z, 1).speed_in * z;
        share = (1 - sqrt(lost * (2 - lost)) / whole) / lost;
    }
    return whole * (before ? share : 1 - share);
}

static void kick_part(void *data, crm_range range) {
    const bath_job *job = data;
    const carom_settings *settings = &job->state->settings;
    crm_circles *all = &job->state->circles;
    uint64_t key = scramble(scramble(settings->seed) ^ (uint64_t)job->state->steps);
    double drag = 0;
    double size = 0;
    for (size_t slot = range.first; slot < range.end; slot++) {
        if (job->keep) {
            job->keep->old_v.items[all->rank[slot]] = all->v[slot];
            job->keep->old_calm.items[all->rank[slot]] = all->sleep_timer[slot];
        }
        double own = crm_drag_at(settings, crm_zone_of(job->state, (uint32_t)slot), all->r[slot]);
        if (own != drag) {
            drag = own;
            size = kick_size(drag * settings->dt, job->keep != NULL);
        }
        if (size > 0) {
            vec noise = gaussian_pair(key ^ scramble((uint64_t)crm_circles_id(all, slot)));
            all->v[slot] =
                vec_step(all->v[slot], noise, size * sqrt(settings->temperature / all->mass[slot]));
            all->sleep_timer[slot] = 0;
        }
    }
}

static void kick(const crm_runtime *runtime, crm_state *state, crm_bath *keep) {
    crm_parallel_for(runtime, kick_part, &(bath_job){state, keep}, state->circles.count, GRAIN);
}

bool crm_bath_begin_step(const crm_runtime *runtime, crm_bath *bath, crm_state *state) {
    size_t ranks = state->circles.ids.count;
    if (!CRM_RESERVE(runtime, bath->old_v, ranks) || !CRM_RESERVE(runtime, bath->old_calm, ranks)) {
        return false;
    }
    kick(runtime, state, bath);
    return true;
}

void crm_bath_undo(const crm_bath *bath, crm_state *state) {
    crm_circles *all = &state->circles;
    for (size_t slot = 0; slot < all->count; slot++) {
        all->v[slot] = bath->old_v.items[all->rank[slot]];
        all->sleep_timer[slot] = bath->old_calm.items[all->rank[slot]];
    }
}

void crm_bath_end_step(const crm_runtime *runtime, crm_state *state) {
    kick(runtime, state, NULL);
}

void crm_bath_release(const crm_runtime *runtime, crm_bath *bath) {
    CRM_RELEASE(runtime, bath->old_v);
    CRM_RELEASE(runtime, bath->old_calm);
}
