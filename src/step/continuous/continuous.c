#include "step/step.h"

carom_status crm_step_continuous(crm_stepper *stepper, crm_state *state) {
    return crm_step_discrete(stepper, state);
}

void crm_continuous_release(crm_stepper *stepper) {
    stepper->continuous = NULL;
}
