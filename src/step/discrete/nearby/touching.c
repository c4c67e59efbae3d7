#include "step/discrete/nearby/touching.h"

#include "step/dynamics/merge.h"

#include <string.h>

enum {
    GRAIN = 128,
    AHEAD = 8 /* pairs between a prefetch and its use */
};

typedef struct touching_job {
    crm_sweeps *sweeps;
    const crm_state *state;
    int32_t parts;
} touching_job;

static void sort_out(const touching_job *job, crm_pair_buffer *buffer, carom_pair pair) {
    const crm_state *state = job->state;
    const crm_circles *all = &state->circles;
    crm_touch_rule rule =
        crm_touch_between(state, all->extras[pair.a].kind, all->extras[pair.b].kind);
    int32_t action = rule.action;
    if (action == CAROM_TOUCH_MERGE || rule.min_ratio > 1 || rule.depth > 0) {
        crm_circle a = crm_circles_get(all, pair.a);
        crm_circle b = crm_circles_get(all, pair.b);
        action = crm_touch_action(state, &a, &b);
        pair = crm_keeps_id(&a, &b) ? pair : (carom_pair){pair.b, pair.a};
    }
    if (action != CAROM_TOUCH_PASS) {
        buffer->failed |= !CRM_PUSH(job->sweeps->runtime, buffer->touching[action], pair);
    }
}

static void sort_out_pairs(void *data, int32_t part) {
    const touching_job *job = data;
    const crm_pairs *pairs = &job->sweeps->pairs;
    size_t end = crm_part_start(pairs->count, part + 1, job->parts);
    for (size_t i = crm_part_start(pairs->count, part, job->parts); i < end; i++) {
        sort_out(job, &job->sweeps->buffers.items[part], pairs->items[i]);
    }
}

/* Turns the candidate pairs of this step into pairs of slots, in place, and puts off what is left
 * of each. */
static void take_candidates(const crm_sweeps *sweeps, crm_pair_buffer *buffer) {
    crm_candidates *due = &buffer->due[sweeps->age];
    size_t kept = 0;
    for (size_t i = 0; i < due->count; i++) {
        crm_candidate candidate = due->items[i];
        crm_candidate slots = {sweeps->slot_of.items[candidate.a],
                               sweeps->slot_of.items[candidate.b], candidate.last};
        if (slots.a == CRM_NO_SLOT || slots.b == CRM_NO_SLOT) {
            continue;
        }
        due->items[kept++] = slots;
        if (candidate.last > sweeps->age) {
            buffer->failed |= !CRM_PUSH(sweeps->runtime, due[1], candidate);
        }
    }
    due->count = kept;
}

static void test_candidates(void *data, int32_t part) {
    const touching_job *job = data;
    const crm_sweeps *sweeps = job->sweeps;
    const crm_circles *all = &job->state->circles;
    for (size_t number = part; number < sweeps->buffers.count; number += job->parts) {
        crm_pair_buffer *buffer = &sweeps->buffers.items[number];
        take_candidates(sweeps, buffer);
        const crm_candidates *due = &buffer->due[sweeps->age];
        for (size_t i = 0; i < due->count; i++) {
            if (i + AHEAD < due->count) {
                crm_prefetch_circle(all, due->items[i + AHEAD].a);
                crm_prefetch_circle(all, due->items[i + AHEAD].b);
            }
            carom_pair pair = {due->items[i].a, due->items[i].b};
            vec offset =
                vec_nearest_image(vec_sub(all->at[pair.a], all->at[pair.b]), sweeps->flight.period);
            if (crm_touches(offset, all->r[pair.a] + all->r[pair.b])) {
                sort_out(job, buffer, pair);
            }
        }
    }
}

static bool append_pairs(const crm_runtime *runtime, crm_pairs *to, const crm_pairs *more) {
    if (!CRM_RESERVE(runtime, *to, to->count + more->count)) {
        return false;
    }
    if (more->count) {
        memcpy(to->items + to->count, more->items, more->count * sizeof *more->items);
        to->count += more->count;
    }
    return true;
}

bool crm_find_touching(crm_sweeps *sweeps, const crm_state *state, crm_touching *touching) {
    const crm_runtime *runtime = sweeps->runtime;
    crm_pair_buffer *buffers = sweeps->buffers.items;
    bool exact = sweeps->horizon == 1;
    size_t work = exact ? sweeps->pairs.count : 0;
    for (size_t i = 0; i < sweeps->buffers.count; i++) {
        for (int action = 0; action < CRM_TOUCH_ACTIONS; action++) {
            buffers[i].touching[action].count = 0;
        }
        work += buffers[i].due[sweeps->age].count;
    }
    touching_job job = {sweeps, state, crm_parts(runtime, work, GRAIN)};
    crm_parallel(runtime, exact ? sort_out_pairs : test_candidates, &job, job.parts);
    bool ok = !buffers[0].failed;
    for (size_t i = 1; i < sweeps->buffers.count && ok; i++) {
        ok = !buffers[i].failed;
        for (int action = 0; action < CRM_TOUCH_ACTIONS && ok; action++) {
            ok = append_pairs(runtime, &buffers[0].touching[action], &buffers[i].touching[action]);
        }
    }
    const crm_pairs *lists = buffers[0].touching;
    *touching = (crm_touching){&lists[CAROM_TOUCH_MERGE], &lists[CAROM_TOUCH_BOUNCE],
                               &lists[CAROM_TOUCH_SENSE], &lists[CAROM_TOUCH_VANISH]};
    return ok;
}
