#include "step/step.h"

#include "step/dynamics/merge.h"

carom_status crm_step(crm_stepper *stepper, crm_state *state) {
    stepper->pushes.count = 0;
    stepper->features = crm_features(state);
    bool warm = stepper->features & CRM_USES_BATH;
    if (!crm_circles_add_columns(stepper->runtime, &state->circles, crm_columns_for_step(state)) ||
        (warm && !crm_bath_begin_step(stepper->runtime, &stepper->bath, state))) {
        return CAROM_ERROR_MEMORY;
    }
    stepper->edited |= warm;
    carom_status status = state->settings.stepping == CAROM_STEPPING_DISCRETE
                              ? crm_step_discrete(stepper, state)
                              : crm_step_continuous(stepper, state);
    stepper->edited = status != CAROM_OK || warm;
    if (status != CAROM_OK) {
        if (warm) {
            crm_bath_undo(&stepper->bath, state);
        }
        return status;
    }
    if (warm) {
        crm_bath_end_step(stepper->runtime, state);
    }
    crm_motion_finish_step(state, &stepper->pushes);
    state->steps++;
    return CAROM_OK;
}

void crm_stepper_release(crm_stepper *stepper) {
    crm_discrete_release(stepper);
    crm_continuous_release(stepper);
    crm_merger_release(stepper);
    crm_event_log_release(stepper->runtime, &stepper->events);
    CRM_RELEASE(stepper->runtime, stepper->pushes);
    crm_bath_release(stepper->runtime, &stepper->bath);
}
