/* A batch's life, and questions about it. */
#include "world/batch/batch.h"

#include "world/check.h"
#include "world/copy.h"

void carom_actions_init(carom_actions *actions, size_t size) {
    const carom_actions defaults = {0};
    crm_sized_init(actions, size, &defaults, sizeof defaults);
}

void carom_observations_init(carom_observations *observations, size_t size) {
    const carom_observations defaults = {0};
    crm_sized_init(observations, size, &defaults, sizeof defaults);
}

void carom_batch_script_init(carom_batch_script *script, size_t size) {
    const carom_batch_script defaults = {0};
    crm_sized_init(script, size, &defaults, sizeof defaults);
}

carom_world *crm_batch_copy(const carom_world *world) {
    crm_runtime alone = world->runtime;
    alone.threads = alone.asked.threads = 1;
    alone.asked.parallel_for = NULL;
    carom_world *copy = crm_world_blank(&alone);
    if (!copy || !crm_state_copy(&alone, &copy->state, &world->state, false)) {
        carom_world_destroy(copy);
        return NULL;
    }
    copy->stepper.recorded = world->stepper.recorded;
    return copy;
}

static bool fill(carom_batch *batch, const carom_world *world, size_t count) {
    batch->origin = crm_batch_copy(world);
    if (!batch->origin || !CRM_RESERVE(&batch->runtime, batch->worlds, count) ||
        !CRM_RESIZE(&batch->runtime, batch->starts, count + 1)) {
        return false;
    }
    memset(batch->starts.items, 0, (count + 1) * sizeof *batch->starts.items);
    while (batch->worlds.count < count) {
        carom_world *copy = crm_batch_copy(world);
        if (!copy) {
            return false;
        }
        batch->worlds.items[batch->worlds.count++] = copy;
    }
    return true;
}

carom_status carom_batch_create(carom_batch **batch, carom_world *world, int64_t count) {
    if (!batch) {
        return crm_refuse(world, "batch is NULL");
    }
    *batch = NULL;
    if (!world || !crm_among(count, CAROM_MAX_BATCH_WORLDS + 1)) {
        return crm_refuse(world, "count must be from 0 to 1000000");
    }
    crm_world_catch_up(world);
    carom_batch *made = crm_allocate_zeroed(&world->runtime, 1, sizeof *made);
    if (!made) {
        return crm_no_memory(world);
    }
    made->runtime = world->runtime;
    crm_batch_fail(made, CAROM_OK, carom_status_text(CAROM_OK), CAROM_NONE);
    if (!fill(made, world, (size_t)count)) {
        carom_batch_destroy(made);
        return crm_no_memory(world);
    }
    *batch = made;
    return CAROM_OK;
}

void carom_batch_destroy(carom_batch *batch) {
    if (!batch) {
        return;
    }
    const crm_runtime runtime = batch->runtime;
    if (batch->script.release) {
        batch->script.release(batch->script.context);
    }
    for (size_t i = 0; i < batch->worlds.count; i++) {
        carom_world_destroy(batch->worlds.items[i]);
    }
    for (size_t i = 0; i < batch->parts.count; i++) {
        crm_event_log_release(&runtime, &batch->parts.items[i].events);
        crm_stepper_release(&batch->parts.items[i].spare);
    }
    carom_world_destroy(batch->origin);
    crm_free(&runtime, batch->worlds.items);
    crm_free(&runtime, batch->states.items);
    crm_free(&runtime, batch->parts.items);
    crm_event_log_release(&runtime, &batch->events);
    crm_free(&runtime, batch->starts.items);
    crm_free(&runtime, batch);
}

int64_t carom_batch_count(const carom_batch *batch) {
    return batch ? (int64_t)batch->worlds.count : 0;
}

carom_world *carom_batch_world(carom_batch *batch, int64_t index) {
    return batch && crm_among(index, batch->worlds.count) ? batch->worlds.items[index] : NULL;
}

const char *carom_batch_error(const carom_batch *batch) {
    return batch ? batch->error : "the batch is NULL";
}

int64_t carom_batch_error_index(const carom_batch *batch) {
    return batch ? batch->error_index : CAROM_NONE;
}

const carom_event *carom_batch_events(const carom_batch *batch, int64_t *count,
                                      const int64_t **starts) {
    if (count) {
        *count = batch ? (int64_t)batch->events.count : 0;
    }
    if (starts) {
        *starts = batch ? batch->starts.items : NULL;
    }
    return batch ? batch->events.items : NULL;
}

const carom_vec *carom_batch_event_velocities(const carom_batch *batch) {
    return batch ? batch->events.velocities : NULL;
}

carom_status carom_batch_set_script(carom_batch *batch, const carom_batch_script *script) {
    carom_batch_script whole;
    if (!batch || !CRM_TAKE(carom_batch_script_init, whole, script)) {
        return crm_batch_refuse(batch, CRM_UNFILLED(batch_script));
    }
    const crm_demand demands[] = {
        {!batch->script.step, "the batch has a script already"},
        {whole.step != NULL, "step is NULL"},
        {whole.state || !whole.state_size, "state is NULL"},
    };
    const char *fault = CRM_FIRST_UNMET(demands);
    if (fault) {
        return crm_batch_refuse(batch, fault);
    }
    size_t copies = batch->worlds.count + 1;
    batch->states.items = crm_reallocate(&batch->runtime, NULL, copies, whole.state_size);
    if (!batch->states.items) {
        return crm_batch_no_memory(batch);
    }
    batch->script = whole;
    for (size_t i = 0; whole.state_size && i < copies; i++) {
        memcpy(crm_batch_state(batch, i), whole.state, whole.state_size);
    }
    batch->script.state = crm_batch_state(batch, batch->worlds.count);
    return CAROM_OK;
}

carom_status carom_batch_get_script(carom_batch *batch, int64_t index, carom_batch_script *script) {
    if (!carom_batch_world(batch, index)) {
        return crm_batch_fail(batch, batch ? CAROM_ERROR_NOT_FOUND : CAROM_ERROR_ARGUMENT,
                              "there is no world with this index", CAROM_NONE);
    }
    carom_batch_script whole = batch->script;
    whole.state = crm_batch_state(batch, (size_t)index);
    return crm_sized_write(script, &whole, sizeof whole)
               ? CAROM_OK
               : crm_batch_refuse(batch, CRM_UNFILLED(batch_script));
}
