/* The contact solver: it sets the held bodies' velocities once a substep. */
#ifndef CRM_CONTINUOUS_SUBSTEP_H
#define CRM_CONTINUOUS_SUBSTEP_H

#include "step/continuous/group.h"

/* Brings the held bodies to the present, ends the contacts that have opened, and takes the springs'
 * push back out of the velocities. */
void crm_substep_finish(crm_group *group);
/* Solves for the substep that starts now, and finds the events that the new velocities bring. */
void crm_substep_begin(crm_group *group);
/* Measures the contacts at the step's start, in place of finishing a substep. */
void crm_substep_prepare(crm_group *group);

/* One pass over all contacts; the spring pass comes with the warm one before it. Those that it
 * flags are appended to group->flagged. */
void crm_sweep_contacts(crm_group *group, crm_pass pass);
/* Scales back the impulses of a substep that would speed the group up. It also notes what each held
 * body has gained, and flags those that stray. */
void crm_curb_springs(crm_group *group);
/* Moves bodies a little apart where contacts have offsets, and gives them no speed. */
void crm_ease_overlaps(crm_group *group);

#endif
