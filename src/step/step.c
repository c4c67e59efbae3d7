#include "step/step.h"

#include "step/dynamics/merge.h"

carom_status crm_step(crm_stepper *stepper, crm_state *state) {
    stepper->pushes.count = 0;
    stepper->features = crm_features(state);
    if (!crm_circles_add_columns(stepper->runtime, &state->circles, crm_columns_for_step(state))) {
        return CAROM_ERROR_MEMORY;
    }
    carom_status status = state->settings.stepping == CAROM_STEPPING_DISCRETE
                              ? crm_step_discrete(stepper, state)
                              : crm_step_continuous(stepper, state);
    if (status == CAROM_OK) {
        crm_motion_finish_step(state, &stepper->pushes);
        state->steps++;
    }
    stepper->edited = status != CAROM_OK;
    return status;
}

void crm_stepper_release(crm_stepper *stepper) {
    crm_discrete_release(stepper);
    crm_continuous_release(stepper);
    crm_merger_release(stepper);
    crm_event_log_release(stepper->runtime, &stepper->events);
    CRM_RELEASE(stepper->runtime, stepper->pushes);
}
