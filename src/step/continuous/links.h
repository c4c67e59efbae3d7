/* Leashes, and the links from each body to all that it could meet while on its leash. */
#ifndef CRM_CONTINUOUS_LINKS_H
#define CRM_CONTINUOUS_LINKS_H

#include "step/continuous/group.h"

/* These give the new link, or CRM_NOBODY if the two pass each other or there is no room. */
uint32_t crm_link_circles(crm_group *group, uint32_t a, uint32_t b);
uint32_t crm_link_part(crm_group *group, uint32_t body, const crm_part *part, crm_link_type type);
/* Its contact must have been released. */
void crm_link_remove(crm_group *group, uint32_t id);
/* From now on each substep looks whether the link's bodies are about to meet. */
void crm_link_watch(crm_group *group, uint32_t id);
/* Whether the body is going through the fixture. */
bool crm_link_passes(const crm_group *group, uint32_t body, const crm_fixture *fixture);

/* Links a body to the fixtures that its leash lets it meet. */
void crm_leash_link_fixtures(crm_group *group, uint32_t body);
/* Puts a new leash round the body's coming path, and renews its links. */
void crm_leash_renew(crm_group *group, uint32_t body);
/* Works out when a body whose path has changed needs a new leash. */
void crm_leash_check(crm_group *group, uint32_t body);
/* Takes a body that is gone out of its neighbours' sight. */
void crm_leash_drop(crm_group *group, uint32_t body);

static inline bool crm_leash_holds(const crm_tether *tether, vec at) {
    vec out = vec_sub(at, tether->centre);
    return vec_dot(out, out) <= tether->leash * tether->leash;
}

#endif
