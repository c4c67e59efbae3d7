#include "world/check.h"
#include "world/world.h"

/* A press that falls exactly between two steps is still waiting, but already counts. */
static double *present_value(crm_state *state, int32_t control) {
    double *value = &state->controls[control];
    for (size_t i = 0; i < state->presses.count && state->presses.items[i].time <= crm_now(state);
         i++) {
        if (state->presses.items[i].control == control) {
            value = &state->presses.items[i].value;
        }
    }
    return value;
}

carom_status carom_world_press(carom_world *world, int32_t control, double value, double time) {
    const crm_press press = {time, value, control};
    const char *fault = crm_check_press(&press);
    if (!world || fault) {
        return crm_refuse(world, fault);
    }
    crm_state *state = &world->state;
    if (time <= crm_now(state)) {
        *present_value(state, control) = value;
        return CAROM_OK;
    }
    if (!CRM_RESERVE(&world->runtime, state->presses, state->presses.count + 1)) {
        return crm_no_memory(world);
    }
    size_t place = state->presses.count++;
    for (; place > 0 && state->presses.items[place - 1].time > time; place--) {
        state->presses.items[place] = state->presses.items[place - 1];
    }
    state->presses.items[place] = press;
    return CAROM_OK;
}

carom_status carom_world_get_control(carom_world *world, int32_t control, double *value) {
    if (!world || !value) {
        return crm_refuse(world, "value is NULL");
    }
    const char *fault = crm_check_press(&(crm_press){.control = control});
    if (fault) {
        return crm_refuse(world, fault);
    }
    *value = *present_value(&world->state, control);
    return CAROM_OK;
}
