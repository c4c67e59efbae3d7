/* New sweeps for circles that have been disturbed. They lie all over memory, so each stage runs
 * over a batch of them, and fetches what the next will read. */
#include "step/nearby/dates.h"

enum {
    GRAIN = 64,
    BATCH = 32,
    AHEAD = 8,       /* circles between a prefetch and its use */
    SEARCH_COST = 24 /* a search costs as much for this many circles as one new sweep does */
};

typedef struct stray_job {
    crm_sweeps *sweeps;
    const crm_state *state;
    int32_t parts, wait;
    uint32_t first; /* of the new sweeps */
} stray_job;

static void retire(crm_sweeps *sweeps, const crm_u32s *gone) {
    for (size_t i = 0; i < gone->count; i++) {
        sweeps->slot_of.items[sweeps->sweep_of[gone->items[i]]] = CRM_NO_SLOT;
    }
}

static void make_sweeps(const stray_job *job, const crm_u32s *disturbed) {
    crm_sweeps *sweeps = job->sweeps;
    for (size_t i = 0; i < disturbed->count; i++) {
        if (i + AHEAD < disturbed->count) {
            crm_prefetch_flight(&job->state->circles, disturbed->items[i + AHEAD]);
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
        sweeps->strays.items[sweeps->strays.count++] =
            crm_flight_sweep(&sweeps->flight, job->state, slot, crm_span_left(sweeps));
    }
}

static bool shelve(const stray_job *job) {
    crm_sweeps *sweeps = job->sweeps;
    for (uint32_t i = 0; i < sweeps->strays.count; i++) {
        crm_disc disc = sweeps->strays.items[i];
        if (crm_shelf_add(sweeps->runtime, &sweeps->shelf, disc.at, disc.r, job->first + i) ==
            CRM_NO_HANDLE) {
            return false;
        }
    }
    return true;
}

static bool found_before(const crm_u32s *found, size_t place) {
    for (size_t i = 0; i < place; i++) {
        if (found->items[i] == found->items[place]) {
            return true;
        }
    }
    return false;
}

/* Of two sweeps on the shelf, the later one finds the earlier. */
static bool find_on_shelf(const crm_sweeps *sweeps, crm_lane *lane, crm_disc disc, uint32_t sweep,
                          uint32_t number) {
    lane->found.count = 0;
    bool ok = crm_shelf_find(sweeps->runtime, &sweeps->shelf, disc.at, disc.r, &lane->boxes,
                             &lane->found);
    for (size_t i = 0; i < lane->found.count && ok; i++) {
        carom_pair pair = {lane->found.items[i], number};
        ok = pair.a >= sweep || found_before(&lane->found, i) ||
             CRM_PUSH(sweeps->runtime, lane->neighbours, pair);
    }
    return ok;
}

/* Replaces the lane's neighbours with pairs of a sweep and the place of a stray in the batch. */
static bool find_neighbours(const stray_job *job, crm_lane *lane, uint32_t first, uint32_t count) {
    const crm_sweeps *sweeps = job->sweeps;
    const crm_disc *discs = sweeps->strays.items + first;
    lane->neighbours.count = 0;
    bool ok = true;
    for (uint32_t i = 0; i < count && ok; i++) {
        lane->found.count = 0;
        ok = crm_index_query(sweeps->index, discs[i].at, discs[i].r, &lane->found) == CAROM_OK;
        for (size_t k = 0; k < lane->found.count && ok; k++) {
            ok = CRM_PUSH(sweeps->runtime, lane->neighbours,
                          ((carom_pair){lane->found.items[k], i}));
        }
    }
    for (uint32_t i = 0; i < count && ok; i++) {
        ok = find_on_shelf(sweeps, lane, discs[i], job->first + first + i, i);
    }
    return ok;
}

static void date_neighbours(const stray_job *job, crm_lane *lane, uint32_t first) {
    const crm_sweeps *sweeps = job->sweeps;
    carom_pair *pairs = lane->neighbours.items;
    size_t kept = 0;
    for (size_t i = 0; i < lane->neighbours.count; i++) {
        pairs[kept] = (carom_pair){pairs[i].a, job->first + first + pairs[i].b};
        kept += sweeps->slot_of.items[pairs[i].a] != CRM_NO_SLOT;
    }
    for (size_t i = 0; i < kept && i < AHEAD; i++) {
        crm_prefetch_flight(&job->state->circles, sweeps->slot_of.items[pairs[i].a]);
    }
    crm_make_dates(sweeps, &job->state->circles, lane, pairs, kept, job->wait);
}

static void date_strays(void *data, int32_t part) {
    const stray_job *job = data;
    const crm_sweeps *sweeps = job->sweeps;
    crm_lane *lane = &sweeps->lanes.items[part];
    uint32_t first = (uint32_t)crm_part_start(sweeps->strays.count, part, job->parts);
    uint32_t end = (uint32_t)crm_part_start(sweeps->strays.count, part + 1, job->parts);
    for (; first < end && !lane->failed && lane->dates <= crm_most_dates(sweeps); first += BATCH) {
        lane->failed =
            !find_neighbours(job, lane, first, end - first < BATCH ? end - first : BATCH);
        date_neighbours(job, lane, first);
    }
}

static bool renew(stray_job *job, const crm_u32s *disturbed) {
    crm_sweeps *sweeps = job->sweeps;
    sweeps->strays.count = 0;
    if (!CRM_RESERVE(sweeps->runtime, sweeps->strays, disturbed->count)) {
        return false;
    }
    make_sweeps(job, disturbed);
    if (!shelve(job)) {
        return false;
    }
    job->parts = crm_parts(sweeps->runtime, sweeps->strays.count, GRAIN);
    crm_parallel(sweeps->runtime, date_strays, job, job->parts);
    return !crm_dates_failed(sweeps);
}

void crm_sweeps_renew(crm_sweeps *sweeps, const crm_state *state, const crm_u32s *disturbed,
                      const crm_u32s *gone, int32_t wait) {
    if (!sweeps->valid || wait > crm_span_left(sweeps)) {
        return;
    }
    retire(sweeps, gone);
    stray_job job = {sweeps, state, 1, wait, (uint32_t)sweeps->slot_of.count};
    if (disturbed->count > sweeps->indexed / SEARCH_COST + CRM_FEW / 4 ||
        sweeps->slot_of.count + disturbed->count > sweeps->indexed + crm_most_strays(sweeps) ||
        (disturbed->count && !renew(&job, disturbed))) {
        crm_sweeps_forget(sweeps);
    }
}
