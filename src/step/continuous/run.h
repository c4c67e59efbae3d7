/* Takes one group from the state, through the step, to its outcome. */
#ifndef CRM_CONTINUOUS_RUN_H
#define CRM_CONTINUOUS_RUN_H

#include "step/continuous/group.h"

/* A group is loaded in this order: its bodies, by rank; its pairings, which weaving turns into
 * links and contacts; its ties to fixtures. Weaving leaves what is in group->flagged. */
void crm_group_open(crm_group *group, size_t bodies);
void crm_group_add_body(crm_group *group, uint32_t body, uint32_t slot);
void crm_group_weave(crm_group *group);
void crm_group_add_tie(crm_group *group, uint32_t body, const crm_tie *tie);
/* Unless the pairings were all that there are, it finds the rest of the links itself. */
void crm_group_run(crm_group *group, bool linked);
/* Appends the bodies and their ties to the outcome. */
void crm_group_close(crm_group *group);

void crm_group_release(crm_group *group);

/* The fixture that a tie names, if it is still there and such a tie to it still makes sense. */
crm_fixture *crm_tie_fixture(const crm_state *state, const crm_tie *tie, uint32_t kind);
/* Whether a circle that nothing pulls or holds has as good as stopped. */
static inline bool crm_has_stopped(const carom_settings *settings, vec v, double r) {
    return vec_span(v) <= CRM_FLUSH * r * settings->drag;
}

#endif
