/* One step of a state, and the scratch memory that steps share. */
#ifndef CRM_STEP_STEP_H
#define CRM_STEP_STEP_H

#include "step/dynamics/bath.h"
#include "step/dynamics/motion.h"
#include "step/event_log.h"

/* All zeros but for `runtime` and `recorded` is a fresh one. Nothing in it decides a result. */
typedef struct crm_stepper {
    const crm_runtime *runtime;
    int32_t recorded;     /* a set of CAROM_EVENT_* */
    crm_event_log events; /* a step appends to these */
    uint32_t features;    /* crm_features, at the step's start */
    /* Set by whoever changes circles, kinds or settings between steps; cleared by the step. */
    bool edited;
    const char *error; /* why a step got CAROM_ERROR_LIMIT */
    crm_pushes pushes;
    crm_bath bath;
    struct crm_discrete *discrete;
    struct crm_merger *merger;
    struct crm_continuous *continuous;
} crm_stepper;

/* On failure the state and the events are as they were, though slots may have changed. */
carom_status crm_step(crm_stepper *stepper, crm_state *state);
void crm_stepper_release(crm_stepper *stepper);

/* The two kinds of step, with the same promise. Each moves the circles, renews the cached contacts
 * and adds to the counts; crm_step then moves the fixtures, the controls and the clock on. */
carom_status crm_step_discrete(crm_stepper *stepper, crm_state *state);
void crm_discrete_release(crm_stepper *stepper);
carom_status crm_step_continuous(crm_stepper *stepper, crm_state *state);
void crm_continuous_release(crm_stepper *stepper);

#endif
