/* New sweeps for circles that have been disturbed. They lie all over memory, so each stage runs
 * over a batch of them, and fetches what the next will read. */
#include "step/discrete/nearby/candidates.h"

enum {
    GRAIN = 64,
    PAIRS_AT_A_TIME = 256,
    AHEAD = 8,       /* circles between a prefetch and its use */
    SEARCH_COST = 24 /* a search costs as much for this many circles as one new sweep does */
};

typedef struct renewal_job {
    crm_sweeps *sweeps;
    const crm_state *state;
    int32_t parts, wait;
    uint32_t first; /* of the new sweeps */
} renewal_job;

static void retire(crm_sweeps *sweeps, const crm_u32s *gone) {
    for (size_t i = 0; i < gone->count; i++) {
        sweeps->slot_of.items[sweeps->sweep_of[gone->items[i]]] = CRM_NO_SLOT;
    }
}

static void number_sweeps(const renewal_job *job, const crm_u32s *disturbed) {
    crm_sweeps *sweeps = job->sweeps;
    for (size_t i = 0; i < disturbed->count; i++) {
        if (i + AHEAD < disturbed->count) {
            __builtin_prefetch(&sweeps->sweep_of[disturbed->items[i + AHEAD]]);
            __builtin_prefetch(
                &sweeps->slot_of.items[sweeps->sweep_of[disturbed->items[i + AHEAD / 2]]]);
        }
        uint32_t slot = disturbed->items[i];
        uint32_t old = sweeps->sweep_of[slot];
        if (old >= job->first || sweeps->slot_of.items[old] == CRM_NO_SLOT) {
            continue;
        }
        sweeps->slot_of.items[old] = CRM_NO_SLOT;
        sweeps->sweep_of[slot] = (uint32_t)sweeps->slot_of.count;
        sweeps->slot_of.items[sweeps->slot_of.count++] = slot;
    }
}

static void make_sweeps(void *data, int32_t part) {
    const renewal_job *job = data;
    const crm_sweeps *sweeps = job->sweeps;
    const uint32_t *slots = sweeps->slot_of.items;
    size_t count = sweeps->slot_of.count - job->first;
    size_t end = job->first + crm_part_start(count, part + 1, job->parts);
    for (size_t i = job->first + crm_part_start(count, part, job->parts); i < end; i++) {
        crm_prefetch_flight(&job->state->circles, slots[i + AHEAD < end ? i + AHEAD : i]);
        crm_disc disc =
            crm_look_ahead_sweep(&sweeps->flight, job->state, slots[i], crm_span_left(sweeps));
        sweeps->renewed_at.items[i - sweeps->indexed] = disc.at;
        sweeps->renewed_r.items[i - sweeps->indexed] = disc.r;
    }
}

/* Adds to the buffer's neighbours what an index finds round a batch of sweeps. Of two renewed
 * sweeps, the later one finds the earlier. */
static bool find_neighbours(const crm_sweeps *sweeps, crm_pair_buffer *buffer,
                            const crm_index *index, uint32_t its_first, uint32_t first,
                            uint32_t count) {
    size_t ends[CRM_INDEX_BATCH];
    size_t place = first - sweeps->indexed;
    buffer->found.count = 0;
    if (crm_index_candidates(index, sweeps->renewed_at.items + place,
                             sweeps->renewed_r.items + place, count, &buffer->found, ends) ||
        !CRM_RESERVE(sweeps->runtime, buffer->neighbours,
                     buffer->neighbours.count + buffer->found.count)) {
        return false;
    }
    size_t k = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (; k < ends[i]; k++) {
            carom_pair pair = {its_first + buffer->found.items[k], first + i};
            __builtin_prefetch(&sweeps->slot_of.items[pair.a]);
            buffer->neighbours.items[buffer->neighbours.count] = pair;
            buffer->neighbours.count += pair.a < pair.b;
        }
    }
    return true;
}

static void schedule_neighbours(const renewal_job *job, crm_pair_buffer *buffer) {
    const uint32_t *slots = job->sweeps->slot_of.items;
    carom_pair *pairs = buffer->neighbours.items;
    size_t kept = 0;
    for (size_t i = 0; i < buffer->neighbours.count; i++) {
        pairs[kept] = pairs[i];
        kept += slots[pairs[i].a] != CRM_NO_SLOT;
    }
    crm_add_candidates(job->sweeps, &job->state->circles, buffer, pairs, kept, job->wait);
    buffer->neighbours.count = 0;
}

static void pair_renewed(void *data, int32_t part) {
    const renewal_job *job = data;
    const crm_sweeps *sweeps = job->sweeps;
    crm_pair_buffer *buffer = &sweeps->buffers.items[part];
    size_t renewed = sweeps->slot_of.count - job->first;
    uint32_t first = job->first + (uint32_t)crm_part_start(renewed, part, job->parts);
    uint32_t end = job->first + (uint32_t)crm_part_start(renewed, part + 1, job->parts);
    for (; first < end && !buffer->failed && buffer->candidates <= crm_most_candidates(sweeps);
         first += CRM_INDEX_BATCH) {
        uint32_t count = end - first < CRM_INDEX_BATCH ? end - first : CRM_INDEX_BATCH;
        buffer->failed = !find_neighbours(sweeps, buffer, sweeps->index, 0, first, count) ||
                         !find_neighbours(sweeps, buffer, sweeps->renewed_index,
                                          (uint32_t)sweeps->indexed, first, count);
        if (buffer->neighbours.count >= PAIRS_AT_A_TIME) {
            schedule_neighbours(job, buffer);
        }
    }
    schedule_neighbours(job, buffer);
}

/* The renewed sweeps are few, so their index is simply built anew. */
static bool renew(renewal_job *job, const crm_u32s *disturbed) {
    crm_sweeps *sweeps = job->sweeps;
    size_t most = sweeps->slot_of.count - sweeps->indexed + disturbed->count;
    if (!sweeps->renewed_index) {
        sweeps->renewed_index = crm_index_create(sweeps->runtime);
    }
    if (!sweeps->renewed_index || !CRM_RESERVE(sweeps->runtime, sweeps->renewed_at, most) ||
        !CRM_RESERVE(sweeps->runtime, sweeps->renewed_r, most)) {
        return false;
    }
    number_sweeps(job, disturbed);
    job->parts = crm_parts(sweeps->runtime, sweeps->slot_of.count - job->first, GRAIN);
    crm_parallel(sweeps->runtime, make_sweeps, job, job->parts);
    crm_discs discs = {.count = sweeps->slot_of.count - sweeps->indexed,
                       .at = sweeps->renewed_at.items,
                       .r = sweeps->renewed_r.items,
                       .origin = job->state->settings.min,
                       .period = sweeps->flight.period};
    if (crm_index_build(sweeps->renewed_index, &discs) != CAROM_OK) {
        return false;
    }
    crm_parallel(sweeps->runtime, pair_renewed, job, job->parts);
    return !crm_candidates_failed(sweeps);
}

void crm_sweeps_renew(crm_sweeps *sweeps, const crm_state *state, const crm_u32s *disturbed,
                      const crm_u32s *gone, int32_t wait) {
    if (!sweeps->valid || wait > crm_span_left(sweeps)) {
        return;
    }
    retire(sweeps, gone);
    renewal_job job = {sweeps, state, 1, wait, (uint32_t)sweeps->slot_of.count};
    if (disturbed->count > sweeps->indexed / SEARCH_COST + CRM_FEW / 4 ||
        sweeps->slot_of.count + disturbed->count > sweeps->indexed + crm_most_renewed(sweeps) ||
        (disturbed->count && !renew(&job, disturbed))) {
        crm_sweeps_forget(sweeps);
    }
}
