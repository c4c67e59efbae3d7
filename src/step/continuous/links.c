#include "step/continuous/links.h"

/* Thousands of circles on one spot would need more; nothing real does. */
enum {
    MOST_LINKS = 1 << 22,
    MOST_LINKS_A_BODY = 64
};

static uint32_t add_link(crm_group *group, uint32_t a, uint32_t b, crm_link_type type) {
    uint32_t id = group->unused_links;
    if (id != CRM_NOBODY) {
        group->unused_links = group->links.items[id].next[0];
    } else if (group->links.count > MOST_LINKS + MOST_LINKS_A_BODY * group->bodies.count) {
        group->crowded = true;
        return CRM_NOBODY;
    } else if (CRM_KEEP(group, group->links, (crm_link){0})) {
        id = (uint32_t)group->links.count - 1;
    } else {
        return CRM_NOBODY;
    }
    crm_link *link = &group->links.items[id];
    link->type = (uint8_t)type;
    link->colour = CRM_NOBODY;
    link->part = NULL;
    link->in_watched = link->merges = link->sensed = link->shadowed = link->yielding = false;
    link->body[0] = a;
    link->body[1] = b;
    for (int end = 0; end < 2 && link->body[end] != CRM_NOBODY; end++) {
        crm_body *body = &group->bodies.items[link->body[end]];
        link->next[end] = body->first_link;
        body->first_link = id;
        if (body->held && (group->started || type == CRM_LINK_PASSING)) {
            crm_link_watch(group, id);
        }
    }
    return id;
}

uint32_t crm_link_circles(crm_group *group, uint32_t a, uint32_t b) {
    const crm_state *state = group->setting->state;
    int32_t action = state->kinds.count == 1
                         ? crm_touch_between(state, 0, 0).action
                         : crm_touch_between(state, group->bodies.items[a].extras.kind,
                                             group->bodies.items[b].extras.kind)
                               .action;
    if (action == CAROM_TOUCH_PASS) {
        return CRM_NOBODY;
    }
    uint32_t id = add_link(group, a < b ? a : b, a < b ? b : a, CRM_LINK_CIRCLE);
    if (id != CRM_NOBODY) {
        group->links.items[id].merges = action == CAROM_TOUCH_MERGE;
    }
    return id;
}

uint32_t crm_link_part(crm_group *group, uint32_t body, const crm_part *part, crm_link_type type) {
    uint32_t id = add_link(group, body, CRM_NOBODY, type);
    if (id != CRM_NOBODY) {
        group->links.items[id].part = part;
        group->bodies.items[body].passing += type == CRM_LINK_PASSING;
        group->bodies.items[body].ties += type == CRM_LINK_PASSING;
    }
    return id;
}

void crm_link_remove(crm_group *group, uint32_t id) {
    crm_link *links = group->links.items;
    crm_link *link = &links[id];
    for (int end = 0; end < 2 && link->body[end] != CRM_NOBODY; end++) {
        uint32_t body = link->body[end];
        uint32_t *entry = &group->bodies.items[body].first_link;
        while (*entry != id) {
            entry = &links[*entry].next[links[*entry].body[0] != body];
        }
        *entry = link->next[end];
    }
    group->bodies.items[link->body[0]].passing -= link->type == CRM_LINK_PASSING;
    group->bodies.items[link->body[0]].ties -= link->type == CRM_LINK_PASSING || link->sensed;
    link->type = CRM_LINK_UNUSED;
    link->next[0] = group->unused_links;
    group->unused_links = id;
}

void crm_link_watch(crm_group *group, uint32_t id) {
    crm_link *link = &group->links.items[id];
    if (!link->in_watched && !crm_link_rests(link)) {
        link->in_watched = CRM_KEEP(group, group->watched, crm_watch_of(group, id));
    }
}

bool crm_link_passes(const crm_group *group, uint32_t body, const crm_fixture *fixture) {
    if (group->bodies.items[body].passing) {
        CRM_EACH_LINK(group, body, id) {
            const crm_link *link = &group->links.items[id];
            if (link->type == CRM_LINK_PASSING && link->part->fixture == fixture) {
                return true;
            }
        }
    }
    return false;
}
