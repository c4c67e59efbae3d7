#include "base/sort.h"
#include "step/continuous/links.h"

enum {
    FEW_BODIES = 24, /* up to here, looking at each beats a grid */
    FEW_LINKS = 8,   /* a leash that finds fewer may be twice as long next time */
    MANY_LINKS = 24  /* and with more, half as long */
};

/* In radii: the room that a leash leaves for small changes of path. */
#define SPARE_LEASH 0.1

static crm_box leash_box(const crm_group *group, uint32_t body) {
    const crm_tether *tether = &group->tethers.items[body];
    return box_around(tether->centre, tether->leash + group->bodies.items[body].r);
}

static bool leashes_meet(const crm_group *group, uint32_t a, uint32_t b) {
    const crm_tether *tethers = group->tethers.items;
    vec apart = crm_group_offset(group, tethers[a].centre, tethers[b].centre);
    double reach =
        tethers[a].leash + group->bodies.items[a].r + tethers[b].leash + group->bodies.items[b].r;
    return vec_dot(apart, apart) <= reach * reach;
}

/* A leash round a fast body may reach past a wrapped side, but the grid looks only one period on.
 */
static crm_box filed_box(const crm_group *group, uint32_t body) {
    crm_box box = leash_box(group, body);
    vec centre = group->tethers.items[body].centre;
    return box_shift(box, vec_sub(crm_wrap(&group->setting->state->settings, centre), centre));
}

static void file_leash(crm_group *group, uint32_t body) {
    crm_body *filed = &group->bodies.items[body];
    filed->handle =
        crm_box_grid_add(group->runtime, &group->leashes, filed_box(group, body), filed);
    group->failed |= filed->handle == CRM_NO_HANDLE;
}

void crm_leash_drop(crm_group *group, uint32_t body) {
    crm_body *filed = &group->bodies.items[body];
    if (filed->handle != CRM_NO_HANDLE) {
        crm_box_grid_remove(&group->leashes, filed->handle);
        filed->handle = CRM_NO_HANDLE;
    }
}

/* Lists in `keys` the bodies whose leashes may meet this one's. */
static void list_neighbours(crm_group *group, uint32_t body) {
    group->keys.count = 0;
    if (group->bodies.count <= FEW_BODIES) {
        for (uint32_t other = 0; other < group->bodies.count; other++) {
            CRM_KEEP(group, group->keys, other);
        }
        return;
    }
    if (group->leashes_filed) {
        crm_leash_drop(group, body);
        file_leash(group, body);
    } else {
        crm_box_grid_clear(&group->leashes);
        group->leashes_filed = true;
        for (uint32_t other = 0; other < group->bodies.count; other++) {
            if (!group->bodies.items[other].gone) {
                file_leash(group, other);
            }
        }
    }
    crm_box_items *found = &group->found.boxes;
    found->count = 0;
    group->failed |= !crm_box_grid_find_wrapped(
        group->runtime, &group->leashes, filed_box(group, body), group->setting->period, found);
    for (size_t i = 0; i < found->count; i++) {
        CRM_KEEP(group, group->keys, (const crm_body *)found->items[i] - group->bodies.items);
    }
    /* The grid's order depends on the groups that it served before. */
    crm_sort_keys(group->keys.items, group->keys.count);
}

/* Searches the links from `first` on, which the body had before it was given new ones. */
static bool has_part(const crm_group *group, uint32_t body, uint32_t first, const crm_part *part) {
    for (uint32_t id = first; id != CRM_NOBODY;) {
        const crm_link *link = &group->links.items[id];
        if (link->part == part && link->type != CRM_LINK_PASSING) {
            return true;
        }
        id = link->next[link->body[0] != body];
    }
    return false;
}

static bool near_side(const carom_settings *settings, crm_box box) {
    const bool past[] = {box.min.x <= settings->min.x, box.max.x >= settings->max.x,
                         box.min.y <= settings->min.y, box.max.y >= settings->max.y};
    bool near = false;
    for (int side = 0; side < 4; side++) {
        near |= past[side] && settings->sides[side] >= CAROM_BOUND_OPEN;
    }
    return near;
}

void crm_leash_link_fixtures(crm_group *group, uint32_t body) {
    const crm_setting *setting = group->setting;
    crm_body *own = &group->bodies.items[body];
    crm_box box = leash_box(group, body);
    uint32_t first = own->first_link;
    own->by_side = setting->edged && near_side(&setting->state->settings, box);
    group->failed |= !crm_fixtures_near(group->runtime, &setting->state->fixtures, box,
                                        setting->period, &group->found);
    for (size_t i = 0; i < group->found.count; i++) {
        const crm_part *part = group->found.items[i];
        if (crm_fixture_affects(part->fixture, own->extras.kind) &&
            !has_part(group, body, first, part)) {
            crm_link_part(group, body, part,
                          part->fixture->def.sensor ? CRM_LINK_SENSOR : CRM_LINK_SOLID);
        }
    }
}

/* Keeps what the body remembers, and the circles still in range, which it marks and counts. */
static size_t drop_old_links(crm_group *group, uint32_t body) {
    size_t kept = 0;
    group->bodies.items[body].mark = ++group->mark;
    for (uint32_t id = group->bodies.items[body].first_link, next = 0; id != CRM_NOBODY;
         id = next) {
        const crm_link *link = &group->links.items[id];
        next = link->next[link->body[0] != body];
        bool remembered = crm_link_rests(link) || link->sensed || link->type == CRM_LINK_PASSING;
        uint32_t other = crm_link_other(link, body);
        if (other != CRM_NOBODY && (remembered || leashes_meet(group, body, other))) {
            group->bodies.items[other].mark = group->mark;
            kept++;
        } else if (!remembered) {
            crm_link_remove(group, id);
        }
    }
    return kept;
}

static void cast_leash(crm_group *group, uint32_t body) {
    crm_body *own = &group->bodies.items[body];
    crm_tether *tether = &group->tethers.items[body];
    crm_flight flight = crm_body_flight(group, body);
    double left = group->setting->dt - group->now;
    double speed = vec_length(flight.v) + vec_length(flight.a) * left;
    double span = speed * left > own->stride ? own->stride / speed : left;
    vec way = vec_sub(crm_flight_at(&flight, span), flight.at);
    tether->centre = vec_step(flight.at, way, 0.5);
    tether->leash = 0.5 * vec_length(way) + 0.25 * vec_length(flight.a) * span * span +
                    SPARE_LEASH * own->r + 4 * DBL_EPSILON * vec_span(flight.at);
    own->leash_until = span < left ? group->now + span : INFINITY;
    vec from_first = crm_group_offset(group, tether->centre, group->setting->reach_at[own->slot]);
    own->extent = greater(own->extent, vec_length(from_first) + tether->leash + own->r);
}

void crm_leash_renew(crm_group *group, uint32_t body) {
    crm_body *own = &group->bodies.items[body];
    own->version++;
    cast_leash(group, body);
    size_t links = drop_old_links(group, body);
    list_neighbours(group, body);
    for (size_t i = 0; i < group->keys.count; i++) {
        uint32_t other = (uint32_t)group->keys.items[i];
        crm_body *theirs = &group->bodies.items[other];
        if (theirs->mark != group->mark && !theirs->gone && leashes_meet(group, body, other)) {
            theirs->mark = group->mark;
            links += crm_link_circles(group, body, other) != CRM_NOBODY;
        }
    }
    crm_leash_link_fixtures(group, body);
    links += group->found.count;
    group->work_left -= (int64_t)(4 + (group->keys.count + group->found.count) / 4);
    if (links < FEW_LINKS && own->leash_until < INFINITY) {
        own->stride *= 2;
    } else if (links > MANY_LINKS) {
        own->stride = greater(0.5 * own->stride, own->r);
    }
}

void crm_leash_check(crm_group *group, uint32_t body) {
    const crm_tether *tether = &group->tethers.items[body];
    crm_flight flight = crm_body_flight(group, body);
    double left = crm_body_horizon(group, body) - group->now;
    double *until = &group->bodies.items[body].leash_until;
    if (!crm_leash_holds(tether, flight.at)) {
        *until = group->now;
    } else if (crm_leash_holds(tether, crm_flight_at(&flight, left)) &&
               crm_leash_holds(tether, vec_step(flight.at, flight.v, 0.5 * left))) {
        *until = INFINITY;
    } else {
        vec out = vec_sub(flight.at, tether->centre);
        double pull = vec_length(flight.a);
        double speed = vec_length(flight.v) + pull * left;
        double room = 0.5 * (tether->leash * tether->leash - vec_dot(out, out));
        *until = group->now + crm_first_root(room, -vec_dot(out, flight.v),
                                             speed * speed + tether->leash * pull);
    }
}
