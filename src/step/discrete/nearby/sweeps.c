#include "step/discrete/nearby/sweeps.h"

#include "step/discrete/nearby/candidates.h"
#include "step/dynamics/merge.h"

enum {
    GRAIN = 8192
};

typedef struct sweep_job {
    crm_sweeps *sweeps;
    const crm_state *state;
    int32_t parts;
} sweep_job;

static vec *centres(const crm_sweeps *sweeps) {
    return (vec *)(void *)sweeps->memory.items;
}

static double *radii(const crm_sweeps *sweeps) {
    return (double *)(centres(sweeps) + sweeps->indexed);
}

static double typical_sweep(const crm_sweeps *sweeps, crm_typical typical, int32_t horizon) {
    double time = (horizon - 1) * sweeps->flight.dt;
    return typical.r + 0.5 * time * (typical.speed + 0.75 * time * typical.acceleration);
}

/* Pairs grow with the square of a sweep's radius. With the longer look round each disturbed circle
 * that goes with it, one costs about twice what a circle does in a search. */
static int32_t choose_horizon(const crm_sweeps *sweeps, crm_typical typical) {
    double crowding = sweeps->crowding > 0 ? sweeps->crowding : 0.08 / (typical.r * typical.r);
    int32_t best = 1;
    double least = INFINITY;
    for (int32_t horizon = 1; horizon <= sweeps->longest_horizon; horizon += 1 + horizon / 8) {
        double r = typical_sweep(sweeps, typical, horizon);
        double pairs = crowding * r * r;
        double cost = (1 + 2 * pairs) / horizon + pairs / 16;
        if (cost < least && pairs < 0.5 * CRM_MOST_CROWDING) {
            least = cost;
            best = horizon;
        }
    }
    return best;
}

static void sweep_circles(void *data, crm_range range) {
    const sweep_job *job = data;
    const crm_sweeps *sweeps = job->sweeps;
    const crm_circles *all = &job->state->circles;
    int32_t span = crm_span_left(sweeps);
    vec *at = centres(sweeps);
    double *r = radii(sweeps);
    uint32_t end = (uint32_t)range.end;
    for (uint32_t slot = (uint32_t)range.first; slot < end; slot++) {
        crm_disc disc = span ? crm_look_ahead_sweep(&sweeps->flight, job->state, slot, span)
                             : (crm_disc){all->at[slot], all->r[slot]};
        at[slot] = disc.at;
        r[slot] = disc.r;
        sweeps->slot_of.items[slot] = sweeps->sweep_of[slot] = slot;
    }
}

/* Circles that pass through all others would only count towards the limit. */
static void leave_out(const sweep_job *job, const crm_u32s *gone) {
    const crm_circles *all = &job->state->circles;
    double *r = radii(job->sweeps);
    for (size_t i = 0; gone && i < gone->count; i++) {
        r[gone->items[i]] = -1;
    }
    bool inert[CAROM_MAX_KINDS];
    job->sweeps->partial = false;
    for (uint32_t kind = 0; kind < job->state->kinds.count; kind++) {
        inert[kind] = crm_is_inert(job->state, kind);
        job->sweeps->partial |= inert[kind];
    }
    for (size_t slot = 0; job->sweeps->partial && slot < all->count; slot++) {
        r[slot] = inert[all->extras[slot].kind] ? -1 : r[slot];
    }
}

static carom_status pair_sweeps(sweep_job *job, const crm_u32s *gone) {
    crm_sweeps *sweeps = job->sweeps;
    crm_look_ahead_tabulate(&sweeps->flight, sweeps->horizon);
    crm_parallel_for(sweeps->runtime, sweep_circles, job, sweeps->indexed, GRAIN);
    leave_out(job, gone);
    crm_discs discs = {.count = sweeps->indexed,
                       .at = centres(sweeps),
                       .r = radii(sweeps),
                       .origin = job->state->settings.min,
                       .period = sweeps->flight.period};
    carom_status status = crm_index_build(sweeps->index, &discs);
    size_t most =
        sweeps->horizon > 1 ? crm_most_candidates(sweeps) : crm_most_pairs(sweeps->indexed);
    return status ? status : crm_index_pairs(sweeps->index, most, &sweeps->pairs);
}

/* By turns, since removals scatter the last rows over the slots, which makes those dearer. */
static void schedule_pairs(void *data, int32_t part) {
    const sweep_job *job = data;
    const crm_pairs *pairs = &job->sweeps->pairs;
    for (size_t first = (size_t)part * GRAIN; first < pairs->count;
         first += (size_t)job->parts * GRAIN) {
        crm_add_candidates(job->sweeps, &job->state->circles, &job->sweeps->buffers.items[part],
                           pairs->items + first,
                           pairs->count - first < GRAIN ? pairs->count - first : GRAIN, 0);
    }
}

static bool clear_buffers(crm_sweeps *sweeps) {
    if (!CRM_EXTEND(sweeps->runtime, sweeps->buffers, sweeps->runtime->threads)) {
        return false;
    }
    for (size_t i = 0; i < sweeps->buffers.count; i++) {
        crm_pair_buffer *buffer = &sweeps->buffers.items[i];
        for (int32_t age = 0; age < CRM_LONGEST_LOOK_AHEAD; age++) {
            buffer->due[age].count = 0;
        }
        buffer->candidates = 0;
        buffer->failed = false;
    }
    return true;
}

bool crm_sweeps_reserve(crm_sweeps *sweeps, size_t count) {
    return CRM_RESERVE(sweeps->runtime, sweeps->memory,
                       count * (sizeof(vec) + sizeof(double) + sizeof(uint32_t)));
}

static bool make_room(crm_sweeps *sweeps, size_t count) {
    const crm_runtime *runtime = sweeps->runtime;
    if (!sweeps->index) {
        sweeps->index = crm_index_create(runtime);
        sweeps->longest_horizon = CRM_LONGEST_LOOK_AHEAD;
    }
    sweeps->indexed = sweeps->slot_of.count = count;
    if (!sweeps->index || !clear_buffers(sweeps) || !crm_sweeps_reserve(sweeps, count) ||
        !CRM_RESERVE(runtime, sweeps->slot_of, count + crm_most_renewed(sweeps))) {
        return false;
    }
    sweeps->sweep_of = (uint32_t *)(radii(sweeps) + count);
    return true;
}

carom_status crm_sweeps_search(crm_sweeps *sweeps, const crm_state *state, const crm_u32s *gone,
                               bool look_ahead) {
    sweeps->valid = false;
    if (!make_room(sweeps, state->circles.count)) {
        return CAROM_ERROR_MEMORY;
    }
    sweep_job job = {.sweeps = sweeps, .state = state};
    crm_typical typical = crm_look_ahead_begin(&sweeps->flight, state);
    sweeps->age = 0;
    sweeps->horizon = look_ahead ? choose_horizon(sweeps, typical) : 1;
    carom_status status = pair_sweeps(&job, gone);
    if (status == CAROM_ERROR_LIMIT && sweeps->horizon > 1) {
        sweeps->longest_horizon = sweeps->horizon = 1;
        status = pair_sweeps(&job, gone);
    }
    if (status) {
        return status;
    }
    double r = typical_sweep(sweeps, typical, sweeps->horizon);
    sweeps->crowding = (double)(sweeps->pairs.count + 1) / ((double)sweeps->indexed * r * r);

    if (sweeps->horizon > 1 && sweeps->pairs.count) {
        job.parts = crm_parts(sweeps->runtime, sweeps->pairs.count, GRAIN);
        crm_parallel(sweeps->runtime, schedule_pairs, &job, job.parts);
    }
    sweeps->valid = !crm_candidates_failed(sweeps);
    return sweeps->valid ? CAROM_OK : CAROM_ERROR_MEMORY;
}

void crm_sweeps_advance(crm_sweeps *sweeps) {
    if (sweeps->buffers.count < (size_t)sweeps->runtime->threads) {
        sweeps->valid = false;
    }
    if (sweeps->valid && ++sweeps->age == sweeps->horizon) {
        sweeps->valid = false;
        sweeps->longest_horizon = lesser(1.25 * sweeps->longest_horizon, CRM_LONGEST_LOOK_AHEAD);
    }
    if (sweeps->valid) {
        crm_look_ahead_advance(&sweeps->flight);
    }
}

void crm_sweeps_forget(crm_sweeps *sweeps) {
    if (sweeps->valid && sweeps->horizon > 1) {
        sweeps->longest_horizon = lesser(1.5 * (sweeps->age + 1), CRM_LONGEST_LOOK_AHEAD);
    }
    sweeps->valid = false;
}

static bool append_near(const crm_sweeps *sweeps, const crm_index *index, size_t its_first,
                        crm_disc disc, crm_u32s *slots) {
    size_t kept = slots->count;
    if (crm_index_query(index, disc.at, disc.r, slots) != CAROM_OK) {
        return false;
    }
    for (size_t i = kept; i < slots->count; i++) {
        slots->items[kept] = sweeps->slot_of.items[its_first + slots->items[i]];
        kept += slots->items[kept] != CRM_NO_SLOT;
    }
    slots->count = kept;
    return true;
}

bool crm_sweeps_near(const crm_sweeps *sweeps, const crm_state *state, vec at, double r,
                     crm_u32s *slots) {
    crm_disc seen = crm_look_ahead_observe(&sweeps->flight, &state->settings, at, r);
    return append_near(sweeps, sweeps->index, 0, seen, slots) &&
           (sweeps->slot_of.count == sweeps->indexed ||
            append_near(sweeps, sweeps->renewed_index, sweeps->indexed, seen, slots));
}

void crm_sweeps_release(crm_sweeps *sweeps) {
    const crm_runtime *runtime = sweeps->runtime;
    for (size_t i = 0; i < sweeps->buffers.count; i++) {
        crm_pair_buffer *buffer = &sweeps->buffers.items[i];
        for (int32_t age = 0; age < CRM_LONGEST_LOOK_AHEAD; age++) {
            CRM_RELEASE(runtime, buffer->due[age]);
        }
        CRM_RELEASE(runtime, buffer->found);
        CRM_RELEASE(runtime, buffer->neighbours);
        for (int action = 0; action < CRM_TOUCH_ACTIONS; action++) {
            CRM_RELEASE(runtime, buffer->touching[action]);
        }
    }
    crm_index_destroy(sweeps->index);
    crm_index_destroy(sweeps->renewed_index);
    CRM_RELEASE(runtime, sweeps->buffers);
    CRM_RELEASE(runtime, sweeps->memory);
    CRM_RELEASE(runtime, sweeps->slot_of);

    CRM_RELEASE(runtime, sweeps->pairs);
    CRM_RELEASE(runtime, sweeps->renewed_at);
    CRM_RELEASE(runtime, sweeps->renewed_r);
}
