/* Takes one group from the state, through the step, to its outcome. */
#ifndef CRM_CONTINUOUS_RUN_H
#define CRM_CONTINUOUS_RUN_H

#include "step/continuous/group.h"

/* Load a group in this order: its bodies by rank; then for each body in turn its links to bodies of
 * higher rank, and its ties; then resume its contacts, and run it. Without `linked`, it finds the
 * links itself. */
void crm_group_open(crm_group *group, size_t bodies);
void crm_group_add_body(crm_group *group, uint32_t body, uint32_t slot);
/* `link` is that of a tie to a circle. */
void crm_group_add_tie(crm_group *group, uint32_t body, const crm_tie *tie, uint32_t link);
void crm_group_resume_contacts(crm_group *group);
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
