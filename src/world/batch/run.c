/* Stepping, resetting and trying: one task for each world, spread over the threads. */
#include "world/batch/batch.h"
#include "world/batch/cache.h"
#include "world/batch/rows.h"
#include "world/check.h"

enum {
    /* Worlds differ in cost, so a thread that is done early must find parts left to take. */
    PARTS_PER_THREAD = 32,
    /* Steps of one circle. Less work than this takes about as long as waking a thread. */
    LEAST_PART = 16,
    /* A world of more circles gains more from its own caches than from shared scratch memory. */
    MOST_SHARING = 256,
    FIT_THE_CACHE = 256 /* so few small worlds need no fetching ahead */
};

typedef struct job job;
/* On failure it sets the part's `error`. */
typedef carom_status (*world_task)(const job *call, size_t index, crm_batch_part *part);

struct job {
    carom_batch *batch;
    crm_batch_rows rows;
    size_t count;
    int64_t steps;
    const uint8_t *mask;
    bool from_origin; /* the actions are done to the origin's state, and not to the world's */
    int32_t parts;
    world_task task;
};

static void run_part(void *data, int32_t number) {
    const job *call = data;
    crm_batch_part *shared = &call->batch->parts.items[number];
    crm_batch_part part = {.events = shared->events, .spare = shared->spare};
    part.events.count = 0;
    part.end = crm_part_start(call->count, number + 1, call->parts);
    for (size_t i = crm_part_start(call->count, number, call->parts); i < part.end; i++) {
        const char *first_error = part.error;
        carom_status status = !call->mask || call->mask[i] ? call->task(call, i, &part) : CAROM_OK;
        if (part.status) {
            part.error = first_error;
        } else if (status) {
            part.status = status;
            part.error_index = (int64_t)i;
        }
    }
    *shared = part;
}

static carom_status run(job *call, world_task task) {
    carom_batch *batch = call->batch;
    call->task = task;
    crm_parallel(&batch->runtime, run_part, call, call->parts);
    for (int32_t i = 0; i < call->parts; i++) {
        const crm_batch_part *part = &batch->parts.items[i];
        if (part->status) {
            return crm_batch_fail(batch, part->status, part->error, part->error_index);
        }
    }
    return CAROM_OK;
}

static int32_t count_parts(const job *call) {
    const crm_runtime *runtime = &call->batch->runtime;
    double circles = (double)call->batch->origin->state.circles.count;
    double work = (double)call->count * ((double)call->steps + 1) * (circles + 1);
    double most = runtime->threads == 1 ? 1 : runtime->threads * PARTS_PER_THREAD;
    double parts = clamp(work / LEAST_PART, 1, most);
    return (int32_t)(call->count && parts > (double)call->count ? (double)call->count : parts);
}

static carom_status check_world(const job *call, size_t index, crm_batch_part *part) {
    const carom_batch *batch = call->batch;
    const carom_world *world = call->from_origin ? batch->origin : batch->worlds.items[index];
    return crm_batch_check(&call->rows, index, world, &part->error);
}

/* Checks all arguments, and finds the memory that the call as a whole needs. */
static carom_status prepare(job *call, const carom_actions *actions,
                            const carom_observations *observations) {
    carom_batch *batch = call->batch;
    const char *fault = crm_batch_rows_take(&call->rows, actions, observations);
    if (fault) {
        return crm_batch_refuse(batch, fault);
    }
    call->parts = count_parts(call);
    if (!CRM_RESERVE(&batch->runtime, batch->parts, call->parts) ||
        !CRM_RESERVE(&batch->runtime, batch->starts, call->count + 1)) {
        return crm_batch_no_memory(batch);
    }
    while (batch->parts.count < (size_t)call->parts) {
        batch->parts.items[batch->parts.count++] =
            (crm_batch_part){.spare.runtime = &batch->origin->runtime};
    }
    return actions ? run(call, check_world) : CAROM_OK;
}

static carom_status relay(crm_batch_part *part, const carom_world *world, carom_status status) {
    if (status) {
        bool explained = world && status == CAROM_ERROR_LIMIT;
        part->error = explained ? world->error : carom_status_text(status);
    }
    return status;
}

static bool append_events(const crm_runtime *runtime, crm_event_log *to,
                          const crm_event_log *more) {
    if (!crm_event_log_make_room(runtime, to, more->count)) {
        return false;
    }
    for (size_t i = 0; i < more->count; i++) {
        crm_event_log_append(to, &more->items[i], more->velocities[i]);
    }
    return true;
}

static bool is_at_rest(carom_world *world) {
    const crm_state *state = &world->state;
    if (state->presses.count || !carom_world_settled(world)) {
        return false;
    }
    for (size_t i = 0; i < state->fixtures.movers.count; i++) {
        CAROM_DECLARE(carom_fixture_state, mover);
        carom_world_get_fixture_state(world, state->fixtures.movers.items[i]->id, &mover);
        if (mover.enabled && (mover.spin != 0 || !vec_is_zero(mover.velocity))) {
            return false;
        }
    }
    return true;
}

/* Acts, steps and observes. It leaves the number of events in `starts`, for join_events. */
static carom_status play(const job *call, size_t index, crm_batch_part *part, carom_world *world,
                         void *state) {
    carom_batch *batch = call->batch;
    const carom_batch_script *script = &batch->script;
    size_t events_before = part->events.count;
    bool shares = world->state.circles.count <= MOST_SHARING;
    if (shares) {
        crm_batch_swap_scratch(world, &part->spare);
    }
    carom_status status = crm_batch_act(&call->rows, index, world);
    for (int64_t taken = 0; !status && taken < call->steps; taken++) {
        int32_t pending = 0;
        status = script->step ? script->step(script->context, state, world, &pending)
                              : carom_world_step(world);
        if (!status && !append_events(&batch->runtime, &part->events, &world->stepper.events)) {
            status = CAROM_ERROR_MEMORY;
        }
        if (call->from_origin && !pending && is_at_rest(world)) {
            break;
        }
    }
    if (shares) {
        crm_batch_swap_scratch(world, &part->spare);
    }
    batch->starts.items[index + 1] = (int64_t)(part->events.count - events_before);
    return relay(part, world, status ? status : crm_batch_observe(&call->rows, index, world));
}

static bool join_events(const job *call) {
    carom_batch *batch = call->batch;
    bool joined = true;
    batch->events.count = 0;
    for (int32_t i = 0; joined && i < call->parts; i++) {
        joined = append_events(&batch->runtime, &batch->events, &batch->parts.items[i].events);
    }
    batch->events.count = joined ? batch->events.count : 0;
    int64_t *starts = batch->starts.items;
    for (size_t i = 0; i < call->count; i++) {
        starts[i + 1] = joined ? starts[i] + starts[i + 1] : 0;
    }
    return joined;
}

static carom_status run_with_events(job *call, world_task task) {
    carom_status status = run(call, task);
    return join_events(call) || status ? status : crm_batch_no_memory(call->batch);
}

static carom_status step_world(const job *call, size_t index, crm_batch_part *part) {
    const carom_batch *batch = call->batch;
    if (call->count > FIT_THE_CACHE) {
        crm_batch_fetch_ahead(&batch->worlds.items[index], part->end - index);
    }
    return play(call, index, part, batch->worlds.items[index], crm_batch_state(batch, index));
}

carom_status carom_batch_step(carom_batch *batch, const carom_actions *actions, int64_t steps,
                              const carom_observations *observations) {
    if (!batch || steps < 0) {
        return crm_batch_refuse(batch, "steps must be 0 or more");
    }
    job call = {.batch = batch, .count = batch->worlds.count, .steps = steps};
    carom_status status = prepare(&call, actions, observations);
    return status ? status : run_with_events(&call, step_world);
}

static carom_status reset_world(const job *call, size_t index, crm_batch_part *part) {
    const carom_batch *batch = call->batch;
    carom_world *world = batch->worlds.items[index], *fresh = crm_batch_copy(batch->origin);
    if (!fresh) {
        return relay(part, NULL, CAROM_ERROR_MEMORY);
    }
    crm_world_take_state(world, fresh);
    carom_world_destroy(fresh);
    if (batch->script.state_size) {
        memcpy(crm_batch_state(batch, index), batch->script.state, batch->script.state_size);
    }
    carom_status status = crm_batch_act(&call->rows, index, world);
    return relay(part, world, status ? status : crm_batch_observe(&call->rows, index, world));
}

carom_status carom_batch_reset(carom_batch *batch, const uint8_t *mask,
                               const carom_actions *actions,
                               const carom_observations *observations) {
    if (!batch) {
        return CAROM_ERROR_ARGUMENT;
    }
    job call = {.batch = batch, .count = batch->worlds.count, .mask = mask, .from_origin = true};
    carom_status status = prepare(&call, actions, observations);
    return status ? status : run(&call, reset_world);
}

static carom_status try_variant(const job *call, size_t index, crm_batch_part *part) {
    carom_batch *batch = call->batch;
    size_t state_size = batch->script.state_size;
    carom_world *world = crm_batch_copy(batch->origin);
    void *state = crm_reallocate(&batch->runtime, NULL, 1, state_size);
    carom_status status = CAROM_OK;
    if (world && state) {
        if (state_size) {
            memcpy(state, batch->script.state, state_size);
        }
        status = play(call, index, part, world, state);
    } else {
        batch->starts.items[index + 1] = 0;
        status = relay(part, NULL, CAROM_ERROR_MEMORY);
    }
    crm_free(&batch->runtime, state);
    carom_world_destroy(world);
    return status;
}

carom_status carom_batch_try(carom_batch *batch, int64_t count, const carom_actions *actions,
                             int64_t max_steps, const carom_observations *observations) {
    if (!batch || !crm_among(count, CAROM_MAX_BATCH_WORLDS + 1)) {
        return crm_batch_refuse(batch, "count must be from 0 to 1000000");
    }
    if (!crm_among(max_steps, CAROM_MAX_PREDICTED_STEPS + 1)) {
        return crm_batch_refuse(batch, "max_steps must be from 0 to 100000000");
    }
    job call = {.batch = batch, .count = (size_t)count, .steps = max_steps, .from_origin = true};
    carom_status status = prepare(&call, actions, observations);
    return status ? status : run_with_events(&call, try_variant);
}
