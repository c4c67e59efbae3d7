/* After the solver has set new velocities: cheap tests for the few bodies that may now have an
 * event within the substep. They append to group->flagged. */
#ifndef CRM_CONTINUOUS_LOOKOUT_H
#define CRM_CONTINUOUS_LOOKOUT_H

#include "step/continuous/links.h"

static inline bool crm_lookout_leaves_leash(const crm_kinetics *k, const crm_tether *tether,
                                            double span) {
    return !crm_leash_holds(tether, k->at) || !crm_leash_holds(tether, vec_step(k->at, k->v, span));
}

/* Whether a held body is about to leave its leash, or may cross a side. */
static inline bool crm_lookout_strays(const crm_group *group, uint32_t body, double span) {
    return crm_lookout_leaves_leash(&group->kinetics.items[body], &group->tethers.items[body],
                                    span) ||
           (group->setting->edged && group->bodies.items[body].by_side);
}

/* Flags a body of each link with no contact that may close. */
void crm_lookout_links(crm_group *group);
/* Flags each body that may sink to a fixture's hard floor. */
void crm_lookout_footings(crm_group *group);

#endif
