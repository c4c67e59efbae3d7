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

static inline crm_watch crm_watch_of(const crm_group *group, uint32_t id) {
    const uint32_t *ends = group->links.items[id].body;
    const crm_body *bodies = group->bodies.items;
    return (crm_watch){
        id, {ends[0], ends[1]}, ends[1] == CRM_NOBODY ? 0 : bodies[ends[0]].r + bodies[ends[1]].r};
}

/* Whether a link's two circles overlap by more than rounding could make them. */
static inline bool crm_link_overlaps(const crm_group *group, const crm_link *link) {
    double ra = group->bodies.items[link->body[0]].r;
    double rb = group->bodies.items[link->body[1]].r;
    vec offset = crm_group_offset(group, crm_body_flight(group, link->body[0]).at,
                                  crm_body_flight(group, link->body[1]).at);
    double deep = ra + rb - CRM_FLUSH * lesser(ra, rb);
    return vec_dot(offset, offset) < deep * deep;
}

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
