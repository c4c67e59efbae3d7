/* Steps, the clock and events. */
#include "base/float_mode.h"
#include "world/world.h"

static void swap_events(carom_world *world) {
    crm_event_log newer = world->stepper.events;
    world->stepper.events = world->older_events;
    world->older_events = newer;
}

static carom_status step_once(carom_world *world) {
    crm_search_forget(&world->search);
    carom_status status = crm_step(&world->stepper, &world->state);
    if (status == CAROM_OK) {
        crm_world_tidy_id_table(world);
        return CAROM_OK;
    }
    bool explained = status == CAROM_ERROR_LIMIT && world->stepper.error;
    return crm_fail(world, status, explained ? world->stepper.error : carom_status_text(status));
}

static carom_status advance(carom_world *world, int64_t steps) {
    crm_world_catch_up(world);
    swap_events(world);
    world->stepper.events.count = 0;
    for (int64_t taken = 0; taken < steps; taken++) {
        carom_status status = step_once(world);
        if (status != CAROM_OK) {
            if (taken == 0) {
                swap_events(world);
            }
            return status;
        }
    }
    return CAROM_OK;
}

carom_status carom_world_advance(carom_world *world, int64_t steps) {
    if (!world || steps < 0) {
        return crm_refuse(world, "steps must be 0 or more");
    }
    crm_float_mode theirs = crm_float_mode_standard();
    carom_status status = advance(world, steps);
    crm_float_mode_restore(theirs);
    return status;
}

carom_status carom_world_step(carom_world *world) {
    return carom_world_advance(world, 1);
}

double carom_world_time(const carom_world *world) {
    return world ? crm_now(&world->state) : 0;
}

int64_t carom_world_steps(const carom_world *world) {
    return world ? world->state.steps : 0;
}

const carom_event *carom_world_events(const carom_world *world, int64_t *count) {
    if (count) {
        *count = world ? (int64_t)world->stepper.events.count : 0;
    }
    return world ? world->stepper.events.items : NULL;
}

const carom_vec *carom_world_event_velocities(const carom_world *world, int64_t *count) {
    carom_world_events(world, count);
    return world ? world->stepper.events.velocities : NULL;
}

carom_status carom_world_record(carom_world *world, int32_t types) {
    if (!world || (types & ~CAROM_EVENT_ALL)) {
        return crm_refuse(world, "types must be a set of CAROM_EVENT_*");
    }
    world->stepper.recorded = types;
    return CAROM_OK;
}
