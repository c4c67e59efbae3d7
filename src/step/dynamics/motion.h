/* Where moving fixtures go in a step, leg by leg. */
#ifndef CRM_STEP_MOTION_H
#define CRM_STEP_MOTION_H

#include "store/state.h"

/* One leg of a fixture's way. Times count from the step's start. */
typedef struct crm_course {
    crm_leg leg;
    double travel;
    double from, until;
    double stop; /* the travel at which a stop ends the leg, or NaN */
} crm_course;

crm_course crm_course_first(const crm_state *state, const crm_fixture *fixture);
/* The course from `time` on, which is not before course->from. */
crm_course crm_course_at(const crm_state *state, const crm_fixture *fixture,
                         const crm_course *course, double time);
/* The course of a flipper or hinge whose spin has just been changed. */
crm_course crm_course_with_spin(const crm_state *state, const crm_fixture *fixture,
                                const crm_course *course, double spin);

/* How far a motion, which may be NULL, displaces its fixture by oscillating at a time on the clock.
 */
vec crm_oscillation(const carom_motion *motion, double time);

/* A flipper or hinge that circles have pushed off its own course. */
typedef struct crm_pushed {
    const crm_fixture *fixture;
    crm_course course;
} crm_pushed;

typedef CRM_ARRAY(crm_pushed) crm_pushes;

/* Moves all fixtures, and the controls, to the step's end. It needs no memory. */
void crm_motion_finish_step(crm_state *state, const crm_pushes *pushes);

#endif
